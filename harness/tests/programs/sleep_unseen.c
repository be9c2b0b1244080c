/* Hides its system calls from /proc, sleeps for so many milliseconds, and copies one line. */
#include <sys/prctl.h>

#include "hedgehog.h"

int main(int count, char **words)
{
    require(count == 2 && prctl(PR_SET_DUMPABLE, 0) == 0);
    usleep(strtoul(words[1], NULL, 10) * 1000);
    char line[64];
    require(fgets(line, sizeof line, stdin) != NULL);
    say(line);
}
