#include "view/report_view.h"

#include <inttypes.h>

#include "base/figure.h"

enum {
    FAILURES_SHOWN = 3
};

static void add_opening(struct document *document, const struct report *report)
{
    const struct totals *totals = &report->summary.totals;
    int64_t unjudged = report->summary.verdicts.of[VERDICT_JE],
            failed = totals->cases - totals->passed - unjudged;
    document_add(document, BLOCK_TITLE, TONE_STRONG, "%s on %s", report->solver.name,
                 report->scenario.name);
    document_say(document, TONE_FAINT, "%s game, seed %" PRId64 "%s%s%s", report->scenario.game,
                 report->scenario.seed, report->reference.present ? ", reference " : "",
                 report->reference.present ? report->reference.name : "",
                 report->scenario.objective == OBJECTIVE_MAXIMIZE ? ", higher is better" : "");
    document_say(document,
                 failed     ? TONE_BAD
                 : unjudged ? TONE_WARNING
                            : TONE_GOOD,
                 "Score %s, with %" PRId64 " of %s passed.",
                 figure_score(totals->score, totals->max_score).text, totals->passed,
                 figure_count((double)totals->cases, "case").text);
    if (!report->complete)
        document_say(document, TONE_WARNING, "Only part of the scenario was played.");
    for (size_t i = 0; i < report->run.warnings.count; i++)
        document_say(document, TONE_WARNING, "%s", report->run.warnings.items[i]);
    if (unjudged > 0)
        document_say(document, TONE_WARNING,
                     "JE is not the solver's fault, so this score does not count.");
}

static void add_totals(struct document *document, const char *name, const struct totals *totals,
                       enum tone tone)
{
    struct row *row = document_add_row(document, tone);
    LIST_ADD(&document->arena, row->bar,
             totals->max_score > 0 ? totals->score / totals->max_score : 0);
    document_add_cell(document, "%s", name);
    document_add_cell(document, "%s", figure_score(totals->score, totals->max_score).text);
    document_add_cell(document, "%" PRId64 " / %" PRId64, totals->passed, totals->cases);
}

static void add_groups(struct document *document, const struct summary *summary)
{
    document_add_section(document, "groups", "Groups");
    document_add_table(document, (const struct column[]){{"group", COLUMN_NAME},
                                                         {"score", COLUMN_FIGURE},
                                                         {"passed", COLUMN_FIGURE},
                                                         {0}});
    for (size_t i = 0; i < summary->groups.count; i++) {
        const struct group_summary *group = &summary->groups.items[i];
        if (group->totals.cases > 0)
            add_totals(document, group->name, &group->totals, TONE_PLAIN);
    }
    add_totals(document, "total", &summary->totals, TONE_STRONG);
}

static enum tone tone_of(enum verdict verdict)
{
    return verdict == VERDICT_JE ? TONE_WARNING : TONE_BAD;
}

static void add_verdicts(struct document *document, const struct summary *summary)
{
    document_add_section(document, "verdicts", "Verdicts");
    document_add_table(document, (const struct column[]){{"verdict", COLUMN_WORDS},
                                                         {"reason", COLUMN_NAME},
                                                         {"cases", COLUMN_FIGURE},
                                                         {0}});
    for (size_t i = 0; i < summary->reasons.count; i++) {
        const struct reason_count *count = &summary->reasons.items[i];
        struct row *row = document_add_row(document, tone_of(count->verdict));
        LIST_ADD(&document->arena, row->bar, (double)count->cases / (double)summary->totals.cases);
        document_add_cell(document, "%s", verdict_names[count->verdict]);
        document_add_cell(document, "%s", count->reason);
        document_add_cell(document, "%" PRId64, count->cases);
    }
}

static void add_failures(struct document *document, const struct report *report)
{
    const struct summary *summary = &report->summary;
    document_add_section(document, "failures", "The first failures");
    for (size_t i = 0; i < summary->first_failures.count; i++) {
        const struct case_result *result = &summary->first_failures.items[i];
        document->adds_details = i >= FAILURES_SHOWN;
        document_say(document, tone_of(result->verdict), "%s: %s", result->id,
                     case_result_describe(result, &document->arena));
        if (i >= FAILURES_SHOWN)
            continue;
        document->adds_details = true;
        document_add_listing(document, "dialogue", result->dialogue);
        document->adds_details = false;
        document_add_listing(document, "stderr", result->errors);
        document_add_command(document, "again",
                             report_again(report, result->id, "", &document->arena));
    }
    document->adds_details = false;
    int64_t count = summary->totals.cases - summary->totals.passed;
    if (count > FAILURES_SHOWN)
        document_say(document, TONE_PLAIN, "In all, %" PRId64 " cases did not pass.", count);
}

struct document report_view(const struct report *report)
{
    struct document document = {0};
    add_opening(&document, report);
    add_groups(&document, &report->summary);
    if (report->summary.first_failures.count > 0) {
        add_verdicts(&document, &report->summary);
        add_failures(&document, report);
    }
    return document;
}
