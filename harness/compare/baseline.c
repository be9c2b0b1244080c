#include "compare/baseline.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"
#include "base/random.h"
#include "base/text.h"
#include "base/verdict.h"
#include "report/wording.h"

struct baseline_case {
    uint64_t id, setup;
    double value;
    bool passed, has_value;
    bool paired; /* in the latest pairing */
};

static uint64_t hash_id(const json_t *item)
{
    return hash_add(HASH_START, span_of(json_text_at(item, "id")));
}

static uint64_t hash_setup(const json_t *item)
{
    return json_hash(HASH_START, json_object_get(item, "setup"));
}

static int by_id(const void *one, const void *other)
{
    uint64_t a = ((const struct baseline_case *)one)->id;
    uint64_t b = ((const struct baseline_case *)other)->id;
    return (a > b) - (a < b);
}

static struct baseline_case *find(const struct baseline *baseline, const json_t *item)
{
    struct baseline_case key = {.id = hash_id(item)};
    return baseline->count ? bsearch(&key, baseline->cases, baseline->count, sizeof key, by_id)
                           : NULL;
}

/* Only hashes are kept, so a message that names a case reads the file again. */
static const json_t *read_again(const struct baseline *baseline, uint64_t id, struct error *error)
{
    json_t *item;
    report_rewind(baseline->reader);
    while (report_next(baseline->reader, &item, error) && item) {
        if (hash_id(item) == id)
            return item;
    }
    return NULL;
}

static bool fail_twice(const char *path, const json_t *item, struct error *error)
{
    return fail_input(error, "%s: the case %s is there twice", path, json_text_at(item, "id"));
}

static bool check_usable(const struct measure *measure, const char *path, const json_t *item,
                         struct error *error)
{
    const char *id = json_text_at(item, "id");
    if (strcmp(json_text_at(item, "verdict"), verdict_names[VERDICT_JE]) == 0)
        return fail_harness(error, "%s: %s is JE, which says nothing about the solver: %s", path,
                            id, json_text_at(item, "message"));
    if (measure->metric == METRIC_CPU && !json_is_object(json_object_get(item, "usage")))
        return fail_input(error, "%s: %s has no \"usage\", so there is no CPU time to compare",
                          path, id);
    return true;
}

static const json_t *scenario_of(const struct report_reader *reader)
{
    return json_object_get(report_reader_head(reader), "scenario");
}

bool baseline_open(struct baseline *baseline, const char *path, enum metric metric,
                   struct error *error)
{
    *baseline = (struct baseline){.path = path, .reader = report_open(path, error)};
    if (!baseline->reader)
        return false;
    baseline->measure = measure_of(metric, scenario_of(baseline->reader));

    /* The reader has checked this count against the cases. */
    const json_t *summary = json_object_get(report_reader_head(baseline->reader), "summary");
    size_t count = (size_t)json_number_at(summary, "cases");
    if (count == 0)
        return fail_input(error, "%s: the report has no cases", path);
    baseline->cases = must_calloc(count, sizeof *baseline->cases);
    while (baseline->count < count) {
        json_t *item;
        if (!report_next(baseline->reader, &item, error) ||
            !check_usable(&baseline->measure, path, item, error))
            return false;
        struct sample sample = measure_case(&baseline->measure, item);
        baseline->cases[baseline->count++] = (struct baseline_case){
            hash_id(item), hash_setup(item), sample.value, sample.passed, sample.has_value, false};
    }
    qsort(baseline->cases, count, sizeof *baseline->cases, by_id);
    for (size_t i = 1; i < count; i++) {
        if (baseline->cases[i].id == baseline->cases[i - 1].id)
            return fail_twice(path, read_again(baseline, baseline->cases[i].id, error), error);
    }
    return true;
}

void baseline_close(struct baseline *baseline)
{
    report_close(baseline->reader);
    free(baseline->cases);
}

/* The first key of `one` that has another value, or none, in `other`. */
static const char *differing_key(json_t *one, const json_t *other)
{
    const char *key;
    json_t *value;
    json_object_foreach (one, key, value) {
        if (!json_equal(value, json_object_get(other, key)))
            return key;
    }
    return NULL;
}

static void add_member(struct buffer *out, const json_t *object, const char *key)
{
    if (json_object_get(object, key))
        json_add_compact(out, json_object_get(object, key));
    else
        buffer_add_text(out, "absent");
}

static bool fail_other_setup(const struct baseline *baseline, const json_t *scenario,
                             const char *path, const json_t *item, struct error *error)
{
    json_t *ours = json_object_get(item, "setup");
    json_t *theirs = json_object_get(read_again(baseline, hash_id(item), error), "setup");
    const char *key = differing_key(ours, theirs);
    key = key ? key : differing_key(theirs, ours);
    struct buffer cause = {0};
    if (key) {
        buffer_printf(&cause, ": \"%s\" is ", key);
        add_member(&cause, ours, key);
        buffer_add_text(&cause, " here and ");
        add_member(&cause, theirs, key);
        buffer_add_text(&cause, " there");
    }
    double seed = json_number_at(scenario_of(baseline->reader), "seed");
    if (json_number_at(scenario, "seed") != seed)
        buffer_printf(&cause, "; the baseline was run with --seed %.0f", seed);
    else
        buffer_add_text(&cause, "; run both solvers on one version of the scenario");
    error_set(error, STATUS_BAD_INPUT, "%s does not pair with %s: %s has another setup%s", path,
              baseline->path, json_text_at(item, "id"), buffer_text(&cause));
    buffer_free(&cause);
    return false;
}

/* A judge that gives no numbers has no objective, and that conflicts with none. */
static bool check_same_rules(const struct baseline *baseline, const json_t *scenario,
                             const char *path, struct error *error)
{
    static const char *const keys[] = {"game", "objective"};
    for (size_t i = 0; i < COUNT_OF(keys); i++) {
        const char *ours = json_text_at(scenario, keys[i]);
        const char *theirs = json_text_at(scenario_of(baseline->reader), keys[i]);
        if (*ours && *theirs && strcmp(ours, theirs) != 0)
            return fail_input(error, "%s does not pair with %s: the %s is %s here and %s there",
                              path, baseline->path, keys[i], ours, theirs);
    }
    return true;
}

static bool pair_case(struct baseline *baseline, const json_t *scenario, const char *path,
                      json_t *item, struct pairing *pairing, struct error *error)
{
    if (!check_usable(&baseline->measure, path, item, error))
        return false;
    struct sample sample = measure_case(&baseline->measure, item);
    struct baseline_case *twin = find(baseline, item);
    if (!sample.passed && (!twin || twin->passed) && !pairing->first_failure)
        pairing->first_failure = json_incref(item);
    if (!pairing->lowest_scoring ||
        json_number_at(item, "score") < json_number_at(pairing->lowest_scoring, "score")) {
        json_decref(pairing->lowest_scoring);
        pairing->lowest_scoring = json_incref(item);
    }
    if (!twin) {
        pairing->added++;
        pairing->added_failed += !sample.passed;
        return true;
    }
    if (twin->paired)
        return fail_twice(path, item, error);
    if (twin->setup != hash_setup(item))
        return fail_other_setup(baseline, scenario, path, item, error);
    twin->paired = true;
    pairing->missing--;
    paired_diff_add(&pairing->diff, json_text_at(item, "id"), json_text_at(item, "group"),
                    (struct sample){twin->value, twin->passed, twin->has_value}, sample);
    return true;
}

bool baseline_pair(struct baseline *baseline, struct report_reader *report, const char *path,
                   struct pairing *pairing, struct error *error)
{
    *pairing = (struct pairing){.diff = paired_diff_new(), .missing = baseline->count};
    const json_t *scenario = scenario_of(report);
    if (baseline->reader && !check_same_rules(baseline, scenario, path, error))
        return false;
    for (size_t i = 0; i < baseline->count; i++)
        baseline->cases[i].paired = false;
    json_t *item;
    do {
        if (!report_next(report, &item, error) ||
            (item && !pair_case(baseline, scenario, path, item, pairing, error)))
            return false;
    } while (item);

    if (pairing->diff.overall.cases > 0)
        return true;
    if (pairing->added == 0)
        return fail_input(error, "%s: the report has no cases", path);
    return !baseline->reader ||
           fail_input(error,
                      "%s does not pair with %s: they have no case id in common (the scenario is "
                      "%s here and %s there)",
                      path, baseline->path, json_text_at(scenario, "name"),
                      json_text_at(scenario_of(baseline->reader), "name"));
}

void pairing_free(struct pairing *pairing)
{
    paired_diff_free(&pairing->diff);
    json_decref(pairing->first_failure);
    json_decref(pairing->lowest_scoring);
}

bool baseline_check_covered(struct baseline *baseline, const struct pairing *pairing,
                            const char *path, struct error *error)
{
    if (pairing->missing == 0)
        return true;
    const struct baseline_case *missing = baseline->cases;
    while (missing->paired)
        missing++;
    const char *id = json_text_at(read_again(baseline, missing->id, error), "id");
    return fail_input(error,
                      "%s lacks %zu of the %zu cases in %s, such as %s; run all of them, or make "
                      "a new baseline",
                      path, pairing->missing, baseline->count, baseline->path, id);
}

static void move_note(json_t *notes, struct buffer *note)
{
    json_array_append_new(notes, text_to_json(buffer_span(note)));
    buffer_free(note);
}

static void note_unpaired(json_t *notes, size_t count, const char *with, const char *without)
{
    if (count == 0)
        return;
    struct buffer note = {0};
    buffer_add_text(&note, "Not compared: ");
    wording_add_cases(&note, (double)count);
    buffer_printf(&note, " that %s has and %s lacks.", with, without);
    move_note(notes, &note);
}

void baseline_add_notes(const struct baseline *baseline, const json_t *head, const char *path,
                        const struct pairing *pairing, json_t *notes)
{
    const json_t *theirs = report_reader_head(baseline->reader);
    note_unpaired(notes, pairing->missing, baseline->path, path);
    note_unpaired(notes, pairing->added, path, baseline->path);

    const char *doubt = NULL;
    if (baseline->measure.metric == METRIC_SCORE &&
        !json_equal(json_object_get(head, "reference"), json_object_get(theirs, "reference")))
        doubt = "were scored against different references";
    else if (baseline->measure.metric == METRIC_CPU &&
             strcmp(json_text_at(json_object_get(head, "run"), "host"),
                    json_text_at(json_object_get(theirs, "run"), "host")) != 0)
        doubt = "were timed on different machines";
    else if (pairing->missing + pairing->added == 0 &&
             strcmp(json_text_at(json_object_get(head, "scenario"), "digest"),
                    json_text_at(json_object_get(theirs, "scenario"), "digest")) != 0)
        doubt = "have the same cases, but the scenario changed between them: its limits, perhaps";
    if (doubt) {
        struct buffer note = {0};
        buffer_printf(&note, "%s and %s %s.", baseline->path, path, doubt);
        move_note(notes, &note);
    }
}
