/* Wins only if it has just three descriptors, no blocked signal and the default SIGPIPE. */
#include <fcntl.h>

#include "hedgehog.h"

int main(void)
{
    for (int fd = 3; fd < 1024; fd++)
        require(fcntl(fd, F_GETFD) < 0);
    sigset_t blocked;
    sigemptyset(&blocked);
    require(sigprocmask(SIG_BLOCK, NULL, &blocked) == 0 && sigisemptyset(&blocked));
    require(signal(SIGPIPE, SIG_DFL) == SIG_DFL && signal(SIGXFSZ, SIG_DFL) == SIG_DFL);
    win();
}
