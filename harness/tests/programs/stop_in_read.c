/* Is suspended while it waits for an answer, which then lies unread. */
#include "hedgehog.h"

int main(void)
{
    hear(2);
    if (fork() == 0) {
        usleep(20000);
        kill(getppid(), SIGSTOP);
        usleep(20000);
        say("0 0 0\n");
        _exit(0);
    }
    hear(1);
    doze();
}
