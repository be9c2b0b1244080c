#include "report/report.h"

#include "base/json.h"
#include "base/text.h"
#include "stats/score.h"

json_t *report_head(const struct scenario *scenario, json_t *solver, json_t *reference)
{
    json_t *groups = json_array();
    for (size_t i = 0; i < scenario->group_count; i++) {
        const struct group *group = &scenario->groups[i];
        json_array_append_new(groups, json_pack("{sssisosisiss}", "name", group->name, "score", 0,
                                                "max_score", json_number(group->points), "cases", 0,
                                                "passed", 0, "scoring",
                                                group->scores_by_min ? "min" : "mean"));
    }
    json_t *described = json_pack("{sssssIssss}", "name", scenario->name, "game",
                                  scenario->game ? scenario->game->name : "external", "seed",
                                  (json_int_t)scenario->seed, "objective",
                                  scenario->judge.maximize ? "maximize" : "minimize", "digest",
                                  scenario->digest.text);
    return json_pack("{sisssososo?sbs{so}}", "version", REPORT_VERSION, "kind", "report",
                     "scenario", described, "solver", solver, "reference", reference, "complete",
                     false, "summary", "groups", groups);
}

static json_t *lines_to_json(const struct buffer *text)
{
    json_t *lines = json_array();
    for (struct span rest = buffer_span(text), line; span_cut(&rest, '\n', &line);) {
        line.size -= line.size > 0 && line.data[line.size - 1] == '\r';
        json_array_append_new(lines, text_to_json(line));
    }
    return lines;
}

static json_t *metrics_to_json(const struct game_type *game, const int64_t *metrics)
{
    json_t *object = json_object();
    for (size_t i = 0; game && game->metric_names[i]; i++)
        json_put(object, game->metric_names[i], json_integer(metrics[i]));
    return object;
}

static json_t *usage_to_json(const struct usage *usage)
{
    json_t *object = json_object();
    json_put(object, "cpu_ms", json_number((double)usage->cpu_us / 1000));
    json_put(object, "wall_ms", json_number((double)usage->wall_us / 1000));
    json_put(object, "peak_rss_kb", json_integer(usage->peak_rss_kb));
    return object;
}

json_t *report_case(const struct scenario *scenario, const struct scenario_case *item,
                    const struct outcome *outcome)
{
    const struct outcome_facts *facts = &outcome->facts;
    bool passed = facts->reason == REASON_NONE, has_cost = passed && facts->has_cost;
    int score = passed ? SCORE_FULL : 0;
    if (has_cost && item->has_reference_cost)
        score = roi_score(facts->cost, item->reference_cost, scenario->judge.maximize);

    json_t *object = json_object();
    json_put(object, "id", json_string(item->id));
    json_put(object, "group", json_string(item->group->name));
    json_put(object, "setup", json_incref(item->setup));
    json_put(object, "verdict", json_string(verdict_names[reason_verdict(facts->reason)]));
    json_put(object, "reason", passed ? json_null() : json_string(reason_name(facts->reason)));
    json_put(object, "message", text_to_json(buffer_span(&outcome->message)));
    json_put(object, "score", json_integer(score));
    json_put(object, "cost", has_cost ? json_number(facts->cost) : json_null());
    json_put(object, "reference_cost",
             item->has_reference_cost ? json_number(item->reference_cost) : json_null());
    json_put(object, "metrics", metrics_to_json(scenario->game, facts->metrics));
    json_put(object, "usage", usage_to_json(&facts->usage));
    if (!passed) {
        json_put(object, "dialogue", lines_to_json(&outcome->dialogue));
        json_put(object, "stderr", lines_to_json(&outcome->errors));
    }
    return object;
}

static void add_word(struct buffer *out, const char *before, const char *word)
{
    buffer_add_text(out, before);
    text_add_shell_word(out, word);
}

static void add_override(struct buffer *out, const char *option, const json_t *value)
{
    if (json_is_number(value))
        buffer_printf(out, " %s %.0f", option, json_number_value(value));
}

void report_add_again(struct buffer *out, const json_t *head, const char *id, const char *options)
{
    const json_t *run = json_object_get(head, "run"), *scenario = json_object_get(head, "scenario");
    const char *source = json_text_at(run, "scenario");
    add_word(out, "fogtrap run ", *source ? source : json_text_at(scenario, "name"));
    add_override(out, "--seed", json_object_get(run, "seed"));
    add_override(out, "--repeat", json_object_get(run, "repeat"));
    add_override(out, "--cpu-ms", json_object_get(run, "cpu_ms"));

    struct buffer glob = {0};
    text_add_glob_literal(&glob, id);
    add_word(out, " --case ", buffer_text(&glob));
    buffer_free(&glob);

    buffer_printf(out, "%s --", options);
    const json_t *words = json_object_get(json_object_get(head, "solver"), "command");
    for (size_t i = 0; i < json_array_size(words); i++) {
        const char *word = json_string_value(json_array_get(words, i));
        add_word(out, " ", word ? word : "");
    }
}
