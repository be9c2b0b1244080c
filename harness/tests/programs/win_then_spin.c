/* Wins, then loops for ever. */
#include "hedgehog.h"

int main(void)
{
    win();
    spin();
}
