/* trivial_solver MOVES: stands for MOVES - 1 moves and then calls, on a horse that shares its cell.
 * One read and one write a move, which is the least that any solver does. */
#include <stdbool.h>
#include <stdlib.h>
#include <unistd.h>

/* Under --reuse the seed comes in one piece with the opening. */
static bool hear(void)
{
    char lines[64];
    return read(STDIN_FILENO, lines, sizeof lines) > 0;
}

int main(int count, char **arguments)
{
    long moves = count > 1 ? atol(arguments[1]) : 1;
    while (hear()) {
        for (long move = 1; move <= moves; move++) {
            if (write(STDOUT_FILENO, move < moves ? "0 0 0\n" : "0 0 1\n", 6) != 6 || !hear())
                return 1;
        }
        if (!getenv("FOGTRAP_REUSE"))
            break;
    }
    return 0;
}
