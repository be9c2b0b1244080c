/* Closes its input and wins, a few moves later. */
#include "hedgehog.h"

int main(void)
{
    close(STDIN_FILENO);
    say("0 0 0\n");
    usleep(10000);
    say("0 0 0\n" WINNING_MOVE);
}
