#include "match/request_pace.h"

#include <sys/param.h>

#include "os/traffic.h"

void request_pace_note(struct request_pace *pace, const struct process_pair *pair)
{
    const struct process_tree *judge = &pair->trees[ROLE_JUDGE],
                              *solver = &pair->trees[ROLE_SOLVER];
    const struct usage *used = &judge->ending.usage;
    if (used->cpu_us < judge->limits.cpu_ms * 500 && used->wall_us < judge->limits.wall_ms * 500)
        return;
    struct byte_counts before = pace->before,
                       now = {
                           .sent = process_tree_is_active(solver) ? traffic_of(solver->pid).written
                                                                  : before.sent,
                           .unread = (int64_t)channel_unread(&pair->from[ROLE_SOLVER]),
                           .judge_read = traffic_of(judge->pid).read,
                           .answers = (int64_t)channel_unread(&pair->from[ROLE_JUDGE]),
                       };
    bool reads =
        now.unread < before.unread ||
        (now.sent - now.unread > before.sent - before.unread && now.judge_read > before.judge_read);
    /* A judge with a buffer reads seldom, so its answers to a solver that has filled the pipe
     * count. */
    bool answers =
        now.unread > 0 && pair->samples[ROLE_SOLVER].writes && now.answers > before.answers;
    if (pace->started && (reads || answers)) {
        pace->gap_us = used->wall_us - pace->last_us;
        pace->last_us = used->wall_us;
        pace->steps++;
    }
    pace->started = true;
    pace->before = now;
}

bool request_pace_is_kept(const struct request_pace *pace, const struct process_tree *judge)
{
    int64_t now = judge->ending.usage.wall_us;
    return pace->steps >= 2 && now - pace->last_us <= MAX(now / 5, 2 * pace->gap_us);
}
