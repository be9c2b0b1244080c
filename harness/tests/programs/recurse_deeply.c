/* Needs 48 MB of stack, and then 64 threads that each need 3 MB, or as many KB as it is told. */
#include <pthread.h>

#include "hedgehog.h"

static size_t descend(size_t kilobytes) /* NOLINT(misc-no-recursion) */
{
    volatile char frame[1024];
    frame[0] = 1;
    return (kilobytes ? descend(kilobytes - 1) : 0) + frame[0];
}

static void *descend_in_thread(void *kilobytes)
{
    descend(*(size_t *)kilobytes);
    return NULL;
}

int main(int count, char **words)
{
    descend(48 << 10);
    size_t shallow = 0, deep = count > 1 ? strtoul(words[1], NULL, 10) : 3 << 10;
    pthread_t threads[64];
    for (int i = 0; i < 64; i++)
        require(pthread_create(&threads[i], NULL, descend_in_thread, i ? &shallow : &deep) == 0);
    for (int i = 0; i < 64; i++)
        pthread_join(threads[i], NULL);
    win();
}
