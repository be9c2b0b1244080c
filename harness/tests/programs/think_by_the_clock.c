/* Thinks for 400 ms, however little of a CPU it gets meanwhile. */
#include "hedgehog.h"

int main(void)
{
    spin_for(CLOCK_MONOTONIC, 400);
    win();
}
