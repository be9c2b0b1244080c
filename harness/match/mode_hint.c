#include "match/mode_hint.h"

#include <string.h>

#define FOR_BATCH "if the problem is not interactive, set judge.mode to \"batch\""
#define FOR_WRAPPER "if the judge starts the solver itself, set judge.mode to \"wrapper\""

static bool says(const struct outcome *outcome, const char *words)
{
    return strcasestr(buffer_text(&outcome->message), words) != NULL;
}

static bool has_printed(const struct judge_files *files)
{
    struct stat status;
    return files->printed && stat(files->printed, &status) == 0 && status.st_size > 0;
}

static const char *find_hint(const struct outcome *outcome, const struct judge_files *files,
                             const struct external_pass *pass)
{
    enum judge_mode mode = files->judge->mode;
    if (mode != MODE_WRAPPER &&
        (says(outcome, "failed to execute") || says(outcome, "Exec format error") ||
         says(outcome, "Permission denied")))
        return FOR_WRAPPER;
    if (says(outcome, "usage:") || says(outcome, "must be run with the following arguments"))
        return "the judge may need another judge.mode (interactive, batch or wrapper), or "
               "judge.args";
    /* It cannot mean the pipe, whose end it was not given. */
    if (mode == MODE_INTERACTIVE && !pass->saw_end &&
        (says(outcome, "unexpected end of file") || says(outcome, "unexpected EOF")))
        return "the judge may be reading an output file: " FOR_BATCH;
    if (mode == MODE_BATCH && files->judge->protocol != PROTOCOL_ATCODER && has_printed(files))
        return "the judge wrote to its standard output, which nobody reads in batch mode: if that "
               "was for the solver, set judge.mode to \"interactive\"";
    return NULL;
}

void mode_hint_add(struct outcome *outcome, const struct judge_files *files,
                   const struct external_pass *pass)
{
    enum reason reason = outcome->facts.reason;
    if (reason == REASON_IDLE && files->judge->mode == MODE_INTERACTIVE && pass->judge_was_mute &&
        !pass->clogged) {
        buffer_truncate(&outcome->message, 0);
        buffer_add_text(
            &outcome->message,
            "solver and judge wait for each other, and the judge has sent nothing: " FOR_BATCH
            "; " FOR_WRAPPER "; otherwise whoever speaks first must end the line and flush it");
    }
    const char *hint = reason == REASON_JUDGE || reason == REASON_REJECTED
                           ? find_hint(outcome, files, pass)
                           : NULL;
    if (hint)
        buffer_printf(&outcome->message, "; %s", hint);
}
