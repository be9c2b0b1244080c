/* Sends 10,000 moves before it reads, with far too little room for the answers. */
#include <fcntl.h>

#include "hedgehog.h"

int main(void)
{
    require(fcntl(STDIN_FILENO, F_SETPIPE_SZ, 4096) > 0);
    for (int move = 1; move < 10000; move++)
        fputs("0 0 0\n", stdout);
    say(WINNING_MOVE);
    hear(2 + 10000);
}
