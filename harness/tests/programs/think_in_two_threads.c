/* Two threads use 300 ms of CPU time each, side by side. */
#include <pthread.h>

#include "hedgehog.h"

static void *think(void *unused)
{
    spin_for(CLOCK_THREAD_CPUTIME_ID, 300);
    return unused;
}

int main(void)
{
    pthread_t other;
    require(pthread_create(&other, NULL, think, NULL) == 0);
    think(NULL);
    pthread_join(other, NULL);
    win();
}
