#include "match/ruling.h"

#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/param.h>

#include "base/text.h"
#include "game/line.h"

enum {
    NUMBER_LINE_MAX = 256,
    MESSAGE_MAX = 900, /* bytes before cleaning, which can quadruple them */
    MESSAGE_LINES = 6,
    TESTLIB_POINTS = 7,
};

static void end_line(struct ruling *ruling)
{
    const char *line = buffer_text(&ruling->unfinished);
    int start = 0;
    if (ruling->protocol == PROTOCOL_TESTLIB)
        sscanf(line, " points%*[ \t]%n", &start);
    else if (ruling->protocol == PROTOCOL_PLAIN)
        sscanf(line, " %*1[Ss]core =%n", &start);
    if (start > 0) {
        ruling->gave_number = true;
        buffer_truncate(&ruling->number, 0);
        buffer_add_text(&ruling->number, line + start);
    }
    buffer_truncate(&ruling->unfinished, 0);
}

void ruling_hear(struct ruling *ruling, struct span bytes)
{
    const char *end = bytes.data + bytes.size;
    for (struct span piece; span_cut(&bytes, '\n', &piece);) {
        size_t room = NUMBER_LINE_MAX - ruling->unfinished.size;
        buffer_add(&ruling->unfinished, (struct span){piece.data, MIN(piece.size, room)});
        if (piece.data + piece.size < end)
            end_line(ruling);
    }
}

void ruling_quote_errors(struct ruling *ruling, struct span errors)
{
    if (ruling->message.size > 0)
        return;
    size_t lines = MESSAGE_LINES;
    while (lines > 1 && span_last_lines(errors, lines).size > MESSAGE_MAX)
        lines--;
    buffer_add(&ruling->message, span_last_lines(errors, lines));
}

enum answer ruling_answer(enum protocol protocol, const struct ending *ending,
                          const struct limits *limits)
{
    enum reason fault = ending_fault(ending, limits);
    int code = ending->exit_code;
    if (ending->signal || (fault != REASON_NONE && fault != REASON_EXIT_CODE))
        return ANSWER_BROKEN;
    if (protocol == PROTOCOL_KATTIS)
        return code == 42 ? ANSWER_ACCEPTS : code == 43 ? ANSWER_REJECTS : ANSWER_BROKEN;
    if (protocol == PROTOCOL_PLAIN)
        return code == 0 ? ANSWER_ACCEPTS : ANSWER_REJECTS;
    if (code == 0 || code == TESTLIB_POINTS)
        return ANSWER_ACCEPTS;
    return code == 1 || code == 2 || code == 4 || code == 8 ? ANSWER_REJECTS : ANSWER_BROKEN;
}

/* The judge's lines as one, cleaned, after ": ". */
static void add_words(struct buffer *out, struct span message)
{
    message = span_start(message, MESSAGE_MAX);
    const char *separator = ": ";
    for (struct span line; span_cut(&message, '\n', &line);) {
        line = line_trim(line);
        if (line.size > 0) {
            buffer_add_text(out, separator);
            text_add_clean(out, line);
            separator = " | ";
        }
    }
}

static void add_breakage(struct buffer *out, const struct ending *ending,
                         const struct limits *limits)
{
    enum reason fault = ending_fault(ending, limits);
    if (fault == REASON_CPU || fault == REASON_WALL) {
        buffer_printf(out, "ran past its limit of %" PRId64 " ms (judge.limits)",
                      fault == REASON_CPU ? limits->cpu_ms : limits->wall_ms);
    } else if (fault == REASON_MEMORY) {
        buffer_printf(out, "grew past its limit of %" PRId64 " MB (judge.limits)",
                      limits->memory_mb);
    } else {
        buffer_add_text(out, "ended with ");
        ending_describe(ending, out);
        buffer_add_text(out, ", which is no verdict");
    }
}

static void take_number(const struct ruling *ruling, struct outcome *outcome)
{
    const char *text = buffer_text(&ruling->number);
    if (!ruling->gave_number) {
        outcome_blame(outcome, REASON_JUDGE,
                      "the %s ended with exit code 7 but wrote no \"points X\" to standard error",
                      ruling->role);
        return;
    }
    char *end;
    outcome->facts.cost = strtod(text, &end);
    /* strchr finds the final NUL too. Words may follow the number, but "1,5" is not 1. */
    outcome->facts.has_cost =
        end != text && strchr(" \t\r\n", *end) && fabs(outcome->facts.cost) < 1e100;
    if (!outcome->facts.has_cost) {
        struct buffer quoted = {0};
        line_add_quoted(&quoted, line_trim(span_of(text)));
        outcome_blame(outcome, REASON_JUDGE, "the %s gave %s where a number belongs", ruling->role,
                      buffer_text(&quoted));
        buffer_free(&quoted);
    }
}

void ruling_conclude(struct ruling *ruling, const struct ending *ending,
                     const struct limits *limits, bool after_failure, struct outcome *outcome)
{
    end_line(ruling);
    enum answer answer = ruling_answer(ruling->protocol, ending, limits);
    struct buffer text = {0};
    buffer_printf(&text, "the %s ", ruling->role);
    if (answer == ANSWER_BROKEN)
        add_breakage(&text, ending, limits);
    else
        buffer_add_text(&text, answer == ANSWER_ACCEPTS ? "accepts" : "rejects");
    add_words(&text, buffer_span(&ruling->message));

    enum reason fault = outcome->facts.reason;
    if (answer == ANSWER_BROKEN) {
        outcome_blame(outcome, REASON_JUDGE, "%s", buffer_text(&text));
    } else if (answer == ANSWER_REJECTS && !after_failure) {
        outcome_blame(outcome, REASON_REJECTED, "%s", buffer_text(&text));
    } else if (fault == REASON_NONE) {
        buffer_truncate(&outcome->message, 0);
        buffer_add(&outcome->message, buffer_span(&text));
        if (ruling->protocol == PROTOCOL_TESTLIB ? ending->exit_code == TESTLIB_POINTS
                                                 : ruling->gave_number)
            take_number(ruling, outcome);
    } else if (answer == ANSWER_ACCEPTS || reason_verdict(fault) == VERDICT_RTE) {
        /* Where a limit cut the dialogue, what the judge says would differ from run to run. */
        buffer_printf(&outcome->message, "; %s", buffer_text(&text));
    }
    buffer_free(&text);
    ruling_free(ruling);
}

void ruling_free(struct ruling *ruling)
{
    buffer_free(&ruling->unfinished);
    buffer_free(&ruling->number);
    buffer_free(&ruling->message);
}
