/* For solvers that misbehave on the case of cli/misbehaviours.py, where one move wins. */
#ifndef FOGTRAP_TESTS_PROGRAMS_HEDGEHOG_H
#define FOGTRAP_TESTS_PROGRAMS_HEDGEHOG_H

#include <signal.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#define WINNING_MOVE "1 0 1\n"
#define ILLEGAL_MOVE "-1 0 0\n"
#define MEGABYTE ((size_t)1 << 20)

static inline void require(int condition)
{
    if (!condition)
        exit(9);
}

static inline void hear(int lines)
{
    char line[64];
    while (lines-- > 0)
        require(fgets(line, sizeof line, stdin) != NULL);
}

static inline void say(const char *text)
{
    fputs(text, stdout);
    fflush(stdout);
}

static inline void win(void)
{
    hear(2);
    say(WINNING_MOVE);
    hear(1);
}

static inline _Noreturn void spin(void)
{
    for (volatile unsigned turns = 0;; turns++)
        continue;
}

static inline void spin_for(clockid_t clock, long milliseconds)
{
    struct timespec start, now;
    clock_gettime(clock, &start);
    do
        clock_gettime(clock, &now);
    while ((now.tv_sec - start.tv_sec) * 1000 + (now.tv_nsec - start.tv_nsec) / 1000000 <
           milliseconds);
}

/* Long enough for any test, and short enough that a failed test leaves nothing for long. */
static inline _Noreturn void doze(void)
{
    sleep(300);
    exit(9);
}

static inline void *map(size_t size, int flags)
{
    void *block =
        mmap(NULL, size, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS | flags, -1, 0);
    require(block != MAP_FAILED);
    return block;
}

#endif
