/* Writes that many megabytes to standard error, in one line, and wins. */
#include "hedgehog.h"

int main(int count, char **arguments)
{
    static char chunk[MEGABYTE];
    require(count == 2);
    memset(chunk, 'x', sizeof chunk);
    for (long left = strtol(arguments[1], NULL, 10); left > 0; left--)
        require(fwrite(chunk, sizeof chunk, 1, stderr) == 1);
    win();
}
