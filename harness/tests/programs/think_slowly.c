/* Honest, but pauses for longer than it takes to call a solver idle. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    usleep(400000);
    say(WINNING_MOVE);
    hear(1);
}
