/* Sleeps while a grandchild in a session of its own burns the CPU. */
#include "hedgehog.h"

int main(void)
{
    if (fork() == 0) {
        setsid();
        if (fork() == 0)
            spin();
        _exit(0);
    }
    doze();
}
