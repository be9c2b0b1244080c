#include "pool/player.h"

#include <fcntl.h>
#include <inttypes.h>
#include <malloc.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>
#include <sys/resource.h>

#include "base/json.h"
#include "base/memory.h"
#include "match/match.h"
#include "os/files.h"

enum {
    PEAK_SLACK_PAGES = 128,
    PARKED_KB_MAX = 1 << 20,
    MORE_PROCESSES_MAX = 4,
    EXIT_GRACE_US = 500000,
    RECHECK_FIRST = 2,
    RECHECK_FACTOR = 4,
    /* A tuning tries many commands on a few cases each, and early rechecks would undo its gain. */
    COMMANDS_RECHECKED_EARLY = 8,
    RECHECK_FIRST_LATE = 32,
};

struct reused_command {
    char *words; /* quoted */
    struct piped_process process;
    struct proc_sample at_first; /* of the process, after its first case */
    size_t passes, next_recheck;
    bool has_waited; /* some process of it has passed a case and waited for another */
    bool is_trusted; /* to know the protocol: it has moved in a second case, or was cleared */
};

/* A program's peak of memory starts as ours, so whatever a long game made us take is given back,
 * and forgotten, before the next starts. We cannot have grown by more pages than we have touched.
 */
static void forget_peak(struct player *player)
{
    struct rusage usage;
    getrusage(RUSAGE_SELF, &usage);
    if (usage.ru_minflt - player->faults < PEAK_SLACK_PAGES)
        return;
    player->faults = usage.ru_minflt;
#ifdef __GLIBC__ /* musl gives memory back by itself */
    malloc_trim(0);
#endif
    int fd = open("/proc/self/clear_refs", O_WRONLY | O_CLOEXEC);
    write_all(fd, span_of("5"));
    close_once(&fd);
}

static bool is_parked(const struct reused_command *command)
{
    return command->process.tree.pid != 0;
}

static void retire(struct reused_command *command, int64_t deadline_us)
{
    if (!is_parked(command))
        return;
    piped_process_retire(&command->process, deadline_us);
    piped_process_free(&command->process);
    command->process = (struct piped_process){0};
}

/* Those that have died, whose ids could go to new processes, and those past the budget. */
static void retire_unfit(struct player *player)
{
    int64_t kb = 0;
    for (size_t i = 0; i < player->count; i++) {
        struct reused_command *command = player->commands[i];
        kb += i > 0 ? command->process.at_rest.largest_rss_kb : 0;
        if (command->process.tree.exited || kb > PARKED_KB_MAX)
            retire(command, now_us() + EXIT_GRACE_US);
    }
}

static void prepare_start(struct player *player, const json_t *setup, bool says_reuse)
{
    /* setenv would keep every value that it was ever given. */
    static char seed[64], reuse[] = "FOGTRAP_REUSE=1";
    snprintf(seed, sizeof seed, "FOGTRAP_SOLVER_SEED=%" PRId64,
             json_integer_at(setup, "solver_seed"));
    putenv(seed);
    if (says_reuse)
        putenv(reuse);
    else
        unsetenv("FOGTRAP_REUSE");
    retire_unfit(player);
    forget_peak(player);
}

/* Replaces the outcome. */
static void play(struct player *player, const struct turn_to_play *turn, struct piped_process *kept,
                 struct outcome *outcome)
{
    struct capture capture;
    outcome_free(outcome);
    if (player->supervisor->cancelled)
        return;
    if (!kept || kept->tree.pid == 0 || kept->tree.exited)
        prepare_start(player, turn->setup, kept || turn->feigns_reuse);
    capture_open(&capture, turn->transcript, turn->keep);
    match_play(&(struct match){.supervisor = player->supervisor,
                               .scenario = player->scenario,
                               .solver = turn->command,
                               .limits = turn->limits,
                               .setup = turn->setup,
                               .capture = &capture,
                               .outcome = outcome,
                               .kept = kept});
    capture_close(&capture, outcome);
}

void player_play_fresh(struct player *player, const struct turn_to_play *turn,
                       struct outcome *outcome)
{
    play(player, turn, NULL, outcome);
}

static void forget_last(struct player *player, int64_t deadline_us)
{
    struct reused_command *command = player->commands[--player->count];
    retire(command, deadline_us);
    free(command->words);
    free(command);
}

/* Finds or adds it, and moves it to the front. */
static struct reused_command *look_up(struct player *player, const struct command *wanted)
{
    struct buffer words = {0};
    command_add_quoted(&words, wanted);
    size_t at = 0;
    while (at < player->count && strcmp(player->commands[at]->words, words.data) != 0)
        at++;
    if (at == PLAYER_COMMANDS_MAX) {
        forget_last(player, now_us() + EXIT_GRACE_US);
        at--;
    }
    if (at == player->count) {
        player->commands[player->count++] = must_malloc(sizeof **player->commands);
        bool is_early = player->ever_met++ < COMMANDS_RECHECKED_EARLY;
        *player->commands[at] =
            (struct reused_command){.words = buffer_detach(&words),
                                    .next_recheck = is_early ? RECHECK_FIRST : RECHECK_FIRST_LATE};
    }
    buffer_free(&words);
    struct reused_command *found = player->commands[at];
    for (; at > 0; at--)
        player->commands[at] = player->commands[at - 1];
    return player->commands[0] = found;
}

/* Whether it has used up half the memory that its first case left it, or gathers processes. An
 * orphan is enough, since the next match could not tell whose it is. */
static bool leaks(const struct reused_command *command, const struct limits *limits)
{
    const struct proc_sample *first = &command->at_first, *now = &command->process.at_rest;
    return now->largest_rss_kb > (first->largest_rss_kb + limits->memory_mb * 1024) / 2 ||
           now->processes > first->processes + MORE_PROCESSES_MAX || now->children > 1;
}

static bool is_limit(enum reason reason)
{
    return reason_verdict(reason) == VERDICT_TLE || reason == REASON_MEMORY;
}

/* How the fresh play differs, or NULL. A limit need not stop a solver at the same move twice. */
static const char *difference_of(const struct outcome *kept, const struct outcome *fresh)
{
    size_t shared = MIN(kept->moves.size, fresh->moves.size);
    bool was_stopped = is_limit(kept->facts.reason) || is_limit(fresh->facts.reason);
    if (reason_verdict(fresh->facts.reason) == VERDICT_JE)
        return NULL;
    /* Memory that earlier cases left behind is a leak, and has changed no result. */
    if (kept->facts.reason != fresh->facts.reason && kept->facts.reason != REASON_MEMORY)
        return "another verdict";
    if (memcmp(buffer_text(&kept->moves), buffer_text(&fresh->moves), shared) != 0 ||
        (!was_stopped && kept->moves.size != fresh->moves.size))
        return "other moves";
    return was_stopped || span_is(buffer_span(&kept->features), buffer_text(&fresh->features))
               ? NULL
               : "other features";
}

/* For a command whose first case failed in one way with the extra line and not in that way without.
 * Chance can do that once in four, so it must happen again and again; fewer times where each costs
 * a time limit. */
static bool is_upset_by_seed_line(struct player *player, struct reused_command *command,
                                  struct turn_to_play turn, const struct outcome *first)
{
    bool is_slow = first->facts.reason == REASON_CPU || first->facts.reason == REASON_WALL;
    int repeats = !is_slow ? 7 : first->moves.size > 0 ? 3 : 1;
    struct outcome kept = {0}, fresh = {0};
    bool upset = true;
    turn.transcript = turn.keep = NULL;
    while (upset && repeats-- > 0) {
        play(player, &turn, &command->process, &kept);
        retire(command, now_us() + EXIT_GRACE_US);
        play(player, &turn, NULL, &fresh);
        upset = kept.facts.reason != REASON_NONE && kept.facts.reason != fresh.facts.reason;
    }
    outcome_free(&kept);
    outcome_free(&fresh);
    return upset;
}

/* A solver that skips what it does not expect can win its first case without knowing the protocol.
 * But then it also plays as usual with the variable and no extra line. */
static bool ignores_variable(struct player *player, struct turn_to_play turn,
                             const struct outcome *fresh)
{
    struct outcome probe = {0};
    turn.transcript = turn.keep = NULL;
    turn.feigns_reuse = true;
    play(player, &turn, NULL, &probe);
    bool ignores = probe.moves.size > 0 && probe.facts.reason == fresh->facts.reason;
    outcome_free(&probe);
    return ignores;
}

static void refuse(const struct reused_command *command, const char *symptom, const char *detail,
                   struct outcome *outcome)
{
    outcome_blame(
        outcome, REASON_HARNESS,
        "%.200s does not know the protocol of --reuse: %s%s. With FOGTRAP_REUSE=1 each case "
        "opens with one more line, the solver's seed, and after a case the solver reads the "
        "next such line, until its input ends. Add that loop (the starters of `fogtrap init` have "
        "it), "
        "or leave out --reuse",
        command->words, symptom, detail);
    outcome->facts.unstartable = true;
}

static void play_again(struct player *player, struct reused_command *command,
                       const struct turn_to_play *turn, bool was_used, struct outcome *outcome,
                       struct buffer *difference)
{
    struct outcome kept = *outcome;
    *outcome = (struct outcome){0};
    play(player, turn, NULL, outcome);
    enum reason reason = kept.facts.reason;
    const char *how = difference_of(&kept, outcome);
    bool failed_alone = how && reason != REASON_NONE && reason != outcome->facts.reason;
    bool fails_second = failed_alone && was_used && !command->is_trusted;
    command->is_trusted |= fails_second;
    if (failed_alone && !command->has_waited &&
        is_upset_by_seed_line(player, command, *turn, &kept))
        refuse(command, "it plays properly only without the extra line; with it, ",
               buffer_text(&kept.message), outcome);
    else if (fails_second && (reason == REASON_EARLY_EXIT || reason == REASON_IDLE ||
                              ignores_variable(player, *turn, outcome)))
        refuse(command, "it makes no move in a second case", "", outcome);
    else if (how && difference)
        buffer_add_text(difference, how);
    else if (reason == REASON_NONE) /* so that one case does not have start-up in its time */
        outcome->facts.usage = kept.facts.usage;
    outcome_free(&kept);
}

void player_play_reused(struct player *player, const struct turn_to_play *turn,
                        struct outcome *outcome, struct buffer *difference)
{
    struct reused_command *command = look_up(player, turn->command);
    bool was_used = is_parked(command) && !command->process.tree.exited;
    play(player, turn, &command->process, outcome);
    bool passed = outcome->facts.reason == REASON_NONE;
    command->has_waited |= is_parked(command);
    command->is_trusted |= was_used && outcome->moves.size > 0;
    if (!was_used)
        command->at_first = command->process.at_rest;
    if (is_parked(command) && leaks(command, &turn->limits))
        retire(command, now_us() + EXIT_GRACE_US);

    command->passes += passed;
    bool is_due = was_used && command->passes >= command->next_recheck;
    if (is_due)
        command->next_recheck = command->passes * RECHECK_FACTOR;
    if (passed && !command->has_waited)
        refuse(command, "it exits after one case", "", outcome);
    else if (passed ? is_due : reason_verdict(outcome->facts.reason) != VERDICT_JE)
        play_again(player, command, turn, was_used, outcome, difference);
}

void player_close(struct player *player)
{
    int64_t deadline_us = now_us() + EXIT_GRACE_US;
    for (size_t i = 0; i < player->count; i++) {
        if (is_parked(player->commands[i]))
            watch_close(&player->commands[i]->process.input);
    }
    while (player->count > 0)
        forget_last(player, deadline_us);
}
