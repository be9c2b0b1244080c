#include "os/process_tree.h"

#include <fcntl.h>
#include <sys/param.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/files.h"
#include "os/spawn.h"

enum {
    ERRORS_KEPT = 4096,
    ERRORS_FLOOD = 32768,
    SETTLE_CPU_US = 50000,
    SETTLE_US = 1000000,
    SAMPLE_GAP_MAX_US = 250000, /* after a longer one, we were starved or suspended ourselves */
};

bool party_start(struct party *party, const struct command *command, int input, int output)
{
    int errors[2];
    if (fstat(input, &party->input) != 0 || pipe2(errors, O_CLOEXEC) != 0)
        return false;
    party->sampled_us = now_us();
    party->pid = spawn(command, (int[]){input, output, errors[1]});
    close_once(&errors[1]);
    if (party->pid < 0) {
        close_once(&errors[0]);
        return false;
    }
    party->error_pipe = watch_of(&party->stage->loop, errors[0]);
    watch_for(&party->error_pipe, UV_READABLE);
    party->ending = (struct ending){.usage = party->ending.usage};
    party->exited = false;
    party->was_charged = true;
    party->stuck_since_us = 0;
    party->stage->parties[party->role] = party;
    party->stage->childless = false;
    return true;
}

bool party_is_active(const struct party *party)
{
    return party->stage->parties[party->role] == party;
}

struct party *party_owning(const struct stage *stage, pid_t child)
{
    struct party *solver = stage->parties[ROLE_SOLVER], *judge = stage->parties[ROLE_JUDGE];
    if (!solver || !judge)
        return solver ? solver : judge;
    return child == judge->pid || getpgid(child) == judge->pid ? judge : solver;
}

static bool belongs(pid_t child, void *context)
{
    struct party *party = context;
    return party_owning(party->stage, child) == party;
}

static int64_t microseconds(struct timeval time)
{
    return time.tv_sec * 1000000 + time.tv_usec;
}

static void note_usage(struct party *party, int64_t living_cpu_us, int64_t rss_kb)
{
    struct usage *usage = &party->ending.usage;
    usage->cpu_us = MAX(usage->cpu_us, party->reaped_cpu_us + living_cpu_us);
    usage->peak_rss_kb = MAX(usage->peak_rss_kb, rss_kb);
}

void party_note_reaped(struct party *party, pid_t child, int status, const struct rusage *usage)
{
    party->reaped_cpu_us += microseconds(usage->ru_utime) + microseconds(usage->ru_stime);
    note_usage(party, 0, usage->ru_maxrss);
    if (child == party->pid && !party->exited) {
        party->exited = true;
        party->ending.signal = WIFSIGNALED(status) ? WTERMSIG(status) : 0;
        party->ending.exit_code = WIFEXITED(status) ? WEXITSTATUS(status) : 0;
    }
}

bool party_read_errors(struct party *party)
{
    struct span bytes = watch_read(&party->error_pipe);
    if (party->hear_errors)
        party->hear_errors(party->listener, bytes);
    party->stage->errors_flood |= bytes.size >= ERRORS_FLOOD;
    size_t kept = MIN(bytes.size, ERRORS_KEPT);
    buffer_add(&party->errors, (struct span){bytes.data + bytes.size - kept, kept});
    buffer_keep_last(&party->errors, ERRORS_KEPT);
    return bytes.size > 0;
}

struct survey party_survey(struct party *party, bool find_holders)
{
    struct survey survey = survey_take(belongs, party, &party->input, find_holders);
    note_usage(party, survey.cpu_us, survey.largest_rss_kb);
    /* It may be asleep only because we have not read its standard error yet. */
    survey.running |= survey.writes && watch_holds_bytes(&party->error_pipe);
    return survey;
}

static void advance_wall(struct party *party, bool charged)
{
    struct usage *usage = &party->ending.usage;
    int64_t now = now_us(), passed = now - party->sampled_us;
    party->wall_ceiling_us += passed;
    usage->wall_us +=
        usage->cpu_us - party->sampled_cpu_us + (charged ? MIN(passed, SAMPLE_GAP_MAX_US) : 0);
    usage->wall_us = MIN(usage->wall_us, party->wall_ceiling_us);
    party->sampled_us = now;
    party->sampled_cpu_us = usage->cpu_us;
    party->was_charged = charged;
}

bool party_keeps_limits(struct party *party, bool charged)
{
    const struct usage *usage = &party->ending.usage;
    advance_wall(party, charged);
    if (usage->wall_us > party->limits.wall_ms * 1000)
        party->ending.stopped_for = REASON_WALL;
    return party->ending.stopped_for == REASON_NONE &&
           usage->cpu_us <= party->limits.cpu_ms * 1000 &&
           usage->peak_rss_kb <= party->limits.memory_mb * 1024;
}

/* A survey is no snapshot: it can find two busy processes asleep, one after the other. */
bool party_stays_stuck(struct party *party, bool stuck)
{
    if (!stuck || party->stuck_cpu_us != party->ending.usage.cpu_us)
        party->stuck_since_us = 0;
    party->stuck_cpu_us = party->ending.usage.cpu_us;
    if (stuck && party->stuck_since_us == 0)
        party->stuck_since_us = now_us();
    return stuck && now_us() - party->stuck_since_us >= DEADLOCK_MS * 1000;
}

void party_let_settle(struct party *party)
{
    int64_t deadline = now_us() + SETTLE_US, cpu_deadline = INT64_MAX;
    struct stage *stage = party->stage;
    while (party_is_active(party) && !party->exited && !stage->dismissed) {
        if (!party_survey(party, false).running || !party_keeps_limits(party, false))
            return;
        cpu_deadline = MIN(cpu_deadline, party->ending.usage.cpu_us + SETTLE_CPU_US);
        if (party->ending.usage.cpu_us >= cpu_deadline || now_us() >= deadline)
            return;
        stage_hurry(stage);
        do
            stage_wait(stage);
        while (!stage->sample_due && !party->exited);
    }
}

static void on_reaped(pid_t child, int status, const struct rusage *usage, void *party)
{
    party_note_reaped(party, child, status, usage);
}

void party_stop(struct party *party)
{
    struct stage *stage = party->stage;
    if (!party_is_active(party))
        return;
    bool was_alive = !party->exited;
    if (!stage->childless)
        family_end(belongs, on_reaped, party);
    party->ending.killed = was_alive && (party->ending.signal == SIGKILL || !party->exited);
    advance_wall(party, party->was_charged);

    while (party_read_errors(party))
        continue;
    watch_close(&party->error_pipe);
    stage->parties[party->role] = NULL;
    if (!stage->parties[ROLE_SOLVER] && !stage->parties[ROLE_JUDGE])
        uv_timer_stop(&stage->timer);
}
