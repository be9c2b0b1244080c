/* Gives up cleanly after one move. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    say("0 0 1\n");
    hear(1);
}
