#include "history/history_view.h"

#include <inttypes.h>
#include <math.h>
#include <string.h>
#include <sys/param.h>
#include <time.h>

#include "base/figure.h"
#include "base/json.h"
#include "base/memory.h"
#include "base/text.h"
#include "view/csv.h"

enum {
    COMMIT_DIGITS = 7,
    NOTE_BYTES_SHOWN = 200,
    TURNS_NAMED = 5,
};

/* The runs of one set of cases, oldest first. */
struct series {
    LIST(struct past_run) runs;
    bool has_one_name;
};

static const char *short_commit(const struct past_run *run, struct arena *arena)
{
    const char *commit = run->commit ? run->commit : "";
    size_t digits = strspn(commit, "0123456789abcdef");
    return arena_printf(arena, "%.*s%s", (int)MIN(digits, COMMIT_DIGITS), commit, commit + digits);
}

static const char *short_note(const struct past_run *run, struct arena *arena)
{
    struct buffer note = {0};
    text_add_excerpt(&note, span_of(run->note ? run->note : ""), NOTE_BYTES_SHOWN);
    return arena_take(arena, &note);
}

/* "@12, commit 1a2b3c4 (wider beam)". */
static const char *describe(const struct past_run *run, struct arena *arena)
{
    const char *note = short_note(run, arena);
    return arena_printf(arena, "@%" PRId64 "%s%s%s%s%s", run->number,
                        run->commit ? ", commit " : "", short_commit(run, arena), *note ? " (" : "",
                        note, *note ? ")" : "");
}

static const char *age_of(const struct past_run *run, struct arena *arena)
{
    static const struct {
        const char *name;
        double seconds;
    } units[] = {{"d", 86400}, {"h", 3600}, {"min", 60}, {"s", 1}};
    double age = fmax((double)time(NULL) - (double)run->time, 0);
    size_t at = 0;
    while (at + 1 < COUNT_OF(units) && age < 2 * units[at].seconds)
        at++;
    return arena_printf(arena, "%.0f %s", floor(age / units[at].seconds), units[at].name);
}

static enum tone step_tone(const struct run_step *step)
{
    return step->outcome == RATED_BETTER  ? TONE_GOOD
           : step->outcome == RATED_WORSE ? TONE_BAD
                                          : TONE_PLAIN;
}

static bool is_turn(const struct past_run *run)
{
    return step_tone(&run->step) != TONE_PLAIN;
}

static enum tone run_tone(const struct past_run *run)
{
    return run->unjudged > 0 ? TONE_WARNING : run->best ? TONE_STRONG : step_tone(&run->step);
}

static const char *marks_of(const struct past_run *run, struct arena *arena)
{
    if (run->unjudged > 0)
        return "JE";
    return arena_printf(arena, "%s%s%s", is_turn(run) ? rating_names[run->step.outcome] : "",
                        is_turn(run) && run->best ? ", " : "", run->best ? "best" : "");
}

static void add_run(struct document *document, const struct series *series,
                    const struct past_run *run, bool for_terminal)
{
    struct arena *arena = &document->arena;
    bool is_ratio = !isnan(run->step.ratio);
    double change = !run->step.present ? NAN : is_ratio ? run->step.ratio : run->step.difference;
    const char *note = short_note(run, arena);
    document_add_row(document, run_tone(run));
    document_add_cell(document, "%" PRId64, run->number);
    document_add_cell(document, "%s",
                      !run->started  ? ""
                      : for_terminal ? age_of(run, arena)
                                     : run->started);
    document_add_cell(document, "%s", short_commit(run, arena));
    document_add_cell(document, "%s", figure_score(run->score, run->max_score).text);
    document_add_cell(document, "%s", figure_number(run->mean_cost).text);
    document_add_cell(document, isnan(run->relative) ? "-" : "%.2f", run->relative);
    document_add_cell(document, "%" PRId64, run->failed);
    document_add_cell(document, "%s", figure_change(change, is_ratio).text);
    document_add_cell(document, "%s", marks_of(run, arena));
    document_add_cell(document, "%s%s%s", series->has_one_name ? "" : run->name,
                      series->has_one_name || !*note ? "" : ": ", note);
}

static void add_table(struct document *document, const struct series *series, bool for_terminal)
{
    document_add_table(document, (const struct column[]){
                                     {"run", COLUMN_FIGURE},
                                     {for_terminal ? "age" : "started",
                                      for_terminal ? COLUMN_FIGURE : COLUMN_NAME},
                                     {"commit", COLUMN_NAME},
                                     {"score", COLUMN_FIGURE},
                                     {"mean cost", COLUMN_FIGURE},
                                     {"relative", COLUMN_FIGURE},
                                     {"failed", COLUMN_FIGURE},
                                     {"step", COLUMN_FIGURE},
                                     {"", COLUMN_WORDS},
                                     {series->has_one_name ? "note" : "solver: note", COLUMN_NAME},
                                     {0}});
    size_t count = series->runs.count;
    for (size_t i = 0; i < count; i++)
        add_run(document, series, &series->runs.items[for_terminal ? i : count - 1 - i],
                for_terminal);
}

/* The place from which on the turns are named: only the latest, so that the plot stays legible. */
static size_t first_named_turn(const struct series *series)
{
    size_t at = series->runs.count;
    for (size_t turns = 0; at > 0 && turns < TURNS_NAMED;)
        turns += is_turn(&series->runs.items[--at]);
    return at;
}

static void add_turns(struct document *document, const struct series *series)
{
    for (size_t i = series->runs.count, first = first_named_turn(series); i-- > first;) {
        const struct past_run *run = &series->runs.items[i];
        if (is_turn(run))
            document_say(document, step_tone(&run->step), "It turned at %s. %s",
                         describe(run, &document->arena), run->step.sentence);
    }
}

/* Each bar is the interval of the step, laid round the run's own mean: cases differ far more than
 * runs do, so an interval of the mean alone would hide every change. */
static double bar_end(const struct run_step *step, size_t end, double mean)
{
    double at = isnan(step->ratio) ? mean + step_bound(step, end) - step->difference
                                   : mean * (step_bound(step, end) / step->ratio);
    return isfinite(at) ? at : NAN;
}

static void add_point(struct document *document, const struct past_run *run, size_t place, double y,
                      bool is_named)
{
    struct arena *arena = &document->arena;
    const struct run_step *step = &run->step;
    struct plot_point *point = document_add_point(document, (double)place, y, run_tone(run),
                                                  "%s. %s", describe(run, arena), step->sentence);
    if (step->present && !isnan(run->mean_cost)) {
        point->low = bar_end(step, 0, y);
        point->high = bar_end(step, 1, y);
    }
    if (run->best || (is_named && is_turn(run)))
        point->flag = arena_printf(arena, "%s%s%s", short_commit(run, arena),
                                   run->commit ? " " : "", marks_of(run, arena));
}

static void add_plot(struct document *document, const struct series *series)
{
    const struct past_run *runs = series->runs.items;
    struct axis x = {.title = "run", .kind = AXIS_LISTED};
    bool has_costs = false;
    for (size_t i = 0; i < series->runs.count; i++) {
        LIST_ADD(&document->arena, x.names,
                 arena_printf(&document->arena, "@%" PRId64, runs[i].number));
        has_costs |= !isnan(runs[i].mean_cost);
    }
    const char *caption =
        arena_printf(&document->arena,
                     "Mean cost, %s is better. A bar is the 95%% interval of the step to a run.",
                     runs[0].objective == OBJECTIVE_MAXIMIZE ? "higher" : "lower");
    document_add_plot(
        document, has_costs ? caption : "Score.", x,
        (struct axis){.title = has_costs ? metric_noun(METRIC_COST, runs[0].game) : "score"})
        ->is_joined = true;
    for (size_t i = 0, first = first_named_turn(series); i < series->runs.count; i++)
        add_point(document, &runs[i], i, has_costs ? runs[i].mean_cost : runs[i].score, i >= first);
}

static void add_series(struct document *document, const struct series *series, bool for_terminal)
{
    const struct past_run *last = &series->runs.items[series->runs.count - 1];
    const char *title = arena_printf(
        &document->arena, "%s%s%s, %s%s, seed %" PRId64, series->has_one_name ? last->name : "",
        series->has_one_name ? " on " : "", last->scenario, last->complete ? "" : "only ",
        figure_count((double)last->cases, "case").text, last->seed);
    document_add_section(document, arena_printf(&document->arena, "run-%" PRId64, last->number),
                         title);
    /* A terminal shows no headings. */
    if (for_terminal)
        document_say(document, TONE_STRONG, "%s", title);
    if (!for_terminal && series->runs.count > 1) {
        add_plot(document, series);
        add_turns(document, series);
    }
    add_table(document, series, for_terminal);
}

/* The series of the latest run comes first. Returns how many there are. */
static size_t gather_series(struct series *all, const struct history *history, struct arena *arena)
{
    json_t *places = arena_keep(arena, json_object());
    for (size_t i = history->runs.count; i-- > 0;) {
        const char *case_set = history->runs.items[i].case_set;
        if (!json_object_get(places, case_set))
            json_put(places, case_set, json_integer((json_int_t)json_object_size(places)));
    }
    for (size_t i = 0; i < history->runs.count; i++) {
        const struct past_run *run = &history->runs.items[i];
        struct series *series = &all[json_integer_at(places, run->case_set)];
        series->has_one_name =
            series->runs.count == 0 ||
            (series->has_one_name && strcmp(series->runs.items[0].name, run->name) == 0);
        LIST_ADD(arena, series->runs, *run);
    }
    return json_object_size(places);
}

struct document history_view(const struct history *history, bool for_terminal)
{
    struct document document = {0};
    struct series *all = arena_alloc(&document.arena, history->runs.count, sizeof *all);
    size_t count = gather_series(all, history, &document.arena);
    if (!for_terminal)
        document_add(&document, BLOCK_TITLE, TONE_STRONG, "History of %s",
                     figure_count((double)history->runs.count, "run").text);
    if (count == 0)
        document_say(&document, TONE_PLAIN, "No run has been recorded yet.");
    for (size_t i = 0; i < count; i++)
        add_series(&document, &all[for_terminal ? count - 1 - i : i], for_terminal);
    return document;
}

struct document standing_view(const struct past_run *run, const struct run_step *against_best)
{
    struct document document = {0};
    if (!run->step.present)
        document_say(&document, TONE_PLAIN, "Recorded as @%" PRId64 ", %s.", run->number,
                     run->unjudged > 0 ? "but not ranked, because of the JE"
                                       : "the first run of these cases");
    else
        document_say(&document, step_tone(&run->step), "%s: %s",
                     against_best->present ? "Previous"
                     : run->best           ? "New best"
                                           : "Previous and best",
                     run->step.sentence);
    if (against_best->present)
        document_say(&document, step_tone(against_best), "%s: %s", run->best ? "New best" : "Best",
                     against_best->sentence);
    return document;
}

void history_write_csv(FILE *out, const struct history *history)
{
    struct buffer row = {0};
    fputs("number,started,name,note,commit,scenario,cases,failed,score,mean_cost,relative,case_set,"
          "complete,best,previous,outcome,ratio,difference,low,high\n",
          out);
    for (size_t i = 0; i < history->runs.count; i++) {
        const struct past_run *run = &history->runs.items[i];
        const struct run_step *step = &run->step;
        csv_add_number(&row, (double)run->number);
        const char *texts[] = {run->started, run->name, run->note, run->commit, run->scenario};
        for (size_t at = 0; at < COUNT_OF(texts); at++)
            csv_add_text(&row, texts[at]);
        const double numbers[] = {(double)run->cases, (double)run->failed, run->score,
                                  run->mean_cost, run->relative};
        for (size_t at = 0; at < COUNT_OF(numbers); at++)
            csv_add_number(&row, numbers[at]);
        csv_add_text(&row, run->case_set);
        csv_add_number(&row, run->complete);
        csv_add_number(&row, run->best);
        csv_add_number(&row, step->present ? (double)step->previous : NAN);
        csv_add_text(&row, step->present ? rating_names[step->outcome] : NULL);
        const double changes[] = {step->ratio, step->difference, step_bound(step, 0),
                                  step_bound(step, 1)};
        for (size_t at = 0; at < COUNT_OF(changes); at++)
            csv_add_number(&row, changes[at]);
        csv_put_row(out, &row);
    }
    buffer_free(&row);
}
