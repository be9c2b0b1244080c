/* Starts a child, one in a new session and an orphan, all holding its streams and deaf to
 * SIGTERM. Then it wins or, given an argument, creates that file and hangs. */
#include <fcntl.h>

#include "hedgehog.h"

int main(int count, char **arguments)
{
    signal(SIGTERM, SIG_IGN);
    signal(SIGINT, SIG_IGN);
    signal(SIGHUP, SIG_IGN);
    int ready[2];
    require(pipe(ready) == 0);
    for (int kind = 0; kind < 3; kind++) {
        if (fork() != 0)
            continue;
        if (kind > 0)
            setsid();
        if (kind > 1 && fork() != 0)
            _exit(0);
        close(ready[1]);
        doze();
    }
    close(ready[1]);
    require(read(ready[0], &(char){0}, 1) == 0);
    if (count == 2) {
        require(creat(arguments[1], 0666) >= 0);
        doze();
    }
    win();
}
