/* Leaves the valley, then loops for ever. */
#include "hedgehog.h"

int main(void)
{
    say(ILLEGAL_MOVE);
    spin();
}
