/* trivial_solver MOVES: stands for MOVES - 1 moves and then calls, on a horse that shares its cell.
 * One read and one write a move, which is the least that any solver does. */
#include <stdlib.h>
#include <unistd.h>

int main(int count, char **arguments)
{
    char line[64];
    long moves = count > 1 ? atol(arguments[1]) : 1;
    for (long move = 1; move <= moves; move++) {
        if (read(STDIN_FILENO, line, sizeof line) <= 0 ||
            write(STDOUT_FILENO, move < moves ? "0 0 0\n" : "0 0 1\n", 6) != 6)
            return 1;
    }
    return read(STDIN_FILENO, line, sizeof line) > 0 ? 0 : 1;
}
