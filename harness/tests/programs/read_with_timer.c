/* Only reads, while a timer's signal costs it 3% of a CPU, as a profiler's would. */
#include "hedgehog.h"

static void on_tick(int number)
{
    (void)number;
    spin_for(CLOCK_MONOTONIC, 3);
}

int main(void)
{
    timer_t timer;
    struct sigevent event = {.sigev_notify = SIGEV_SIGNAL, .sigev_signo = SIGPROF};
    struct timespec period = {.tv_nsec = 100000000};
    signal(SIGPROF, on_tick);
    timer_create(CLOCK_MONOTONIC, &event, &timer);
    timer_settime(timer, 0, &(struct itimerspec){period, period}, NULL);
    hear(3);
}
