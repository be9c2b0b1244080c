#include "pool/kept_solvers.h"

#include <stdlib.h>
#include <string.h>

#include "base/memory.h"

enum {
    IDLE_KB_MAX = 1 << 20,
    MORE_PROCESSES_MAX = 4,
    EXIT_GRACE_US = 500000,
};

bool kept_solver_is_parked(const struct kept_solver *solver)
{
    return solver->process.tree.pid != 0;
}

bool kept_solver_leaks(const struct kept_solver *solver, const struct limits *limits)
{
    const struct proc_sample *first = &solver->at_first, *now = &solver->process.at_rest;
    return now->largest_rss_kb > (first->largest_rss_kb + limits->memory_mb * 1024) / 2 ||
           now->processes > first->processes + MORE_PROCESSES_MAX || now->children > 1;
}

static void retire_by(struct kept_solver *solver, int64_t deadline_us)
{
    if (!kept_solver_is_parked(solver))
        return;
    piped_process_retire(&solver->process, deadline_us);
    piped_process_free(&solver->process);
}

void kept_solver_retire(struct kept_solver *solver)
{
    retire_by(solver, now_us() + EXIT_GRACE_US);
}

void kept_solvers_trim(struct kept_solvers *all)
{
    int64_t idle_kb = 0;
    for (size_t i = 0; i < all->count; i++) {
        struct kept_solver *solver = all->items[i];
        idle_kb += i > 0 ? solver->process.at_rest.largest_rss_kb : 0;
        if (solver->process.tree.exited || idle_kb > IDLE_KB_MAX)
            kept_solver_retire(solver);
    }
}

static void forget_last(struct kept_solvers *all, int64_t deadline_us)
{
    struct kept_solver *solver = all->items[--all->count];
    retire_by(solver, deadline_us);
    free(solver->words);
    free(solver);
}

struct kept_solver *kept_solvers_find(struct kept_solvers *all, const struct command *command)
{
    struct buffer words = {0};
    command_add_quoted(&words, command);
    size_t at = 0;
    while (at < all->count && strcmp(all->items[at]->words, words.data) != 0)
        at++;
    if (at == KEPT_SOLVERS_MAX) {
        forget_last(all, now_us() + EXIT_GRACE_US);
        at--;
    }
    if (at == all->count) {
        all->items[all->count++] = must_calloc(1, sizeof **all->items);
        all->items[at]->words = buffer_detach(&words);
    }
    buffer_free(&words);
    struct kept_solver *found = all->items[at];
    for (; at > 0; at--)
        all->items[at] = all->items[at - 1];
    return all->items[0] = found;
}

void kept_solvers_close(struct kept_solvers *all)
{
    int64_t deadline_us = now_us() + EXIT_GRACE_US;
    for (size_t i = 0; i < all->count; i++) {
        if (kept_solver_is_parked(all->items[i]))
            watch_close(&all->items[i]->process.input);
    }
    while (all->count > 0)
        forget_last(all, deadline_us);
}
