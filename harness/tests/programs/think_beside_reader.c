/* Honest: one thread waits for the answer while another is slow to move. */
#include <pthread.h>

#include "hedgehog.h"

static void *move_later(void *unused)
{
    usleep(400000);
    say(WINNING_MOVE);
    return unused;
}

int main(void)
{
    pthread_t mover;
    hear(2);
    require(pthread_create(&mover, NULL, move_later, NULL) == 0);
    hear(1);
    pthread_join(mover, NULL);
}
