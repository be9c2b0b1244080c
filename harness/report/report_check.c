#include "report/report_check.h"

#include <float.h>
#include <string.h>

#include "base/json.h"
#include "base/random.h"
#include "base/verdict.h"
#include "report/report.h"

enum type {
    TEXT,
    NUMBER,
    AMOUNT, /* a number that is not negative */
    COUNT,  /* a whole one */
    BOOLEAN,
    OBJECT,
};

enum {
    REQUIRED = 1,
    NULLABLE = 2,
    ARRAY = 4, /* of that type */
};

struct rule {
    const char *key;
    enum type type;
    int flags;
    const struct rule *members; /* ended by a zeroed one */
};

/* clang-format off */
static const struct rule scenario_rules[] = {
    {"name", TEXT, REQUIRED, NULL},
    {"game", TEXT, REQUIRED, NULL},
    {"seed", COUNT, REQUIRED, NULL},
    {"objective", TEXT, NULLABLE, NULL},
    {"digest", TEXT, REQUIRED, NULL},
    {0},
};
static const struct rule program_rules[] = {
    {"name", TEXT, REQUIRED, NULL},
    {"command", TEXT, ARRAY, NULL},
    {0},
};
static const struct rule group_rules[] = {
    {"name", TEXT, REQUIRED, NULL},
    {"score", AMOUNT, REQUIRED | NULLABLE, NULL},
    {"max_score", AMOUNT, REQUIRED, NULL},
    {"cases", COUNT, REQUIRED, NULL},
    {"passed", COUNT, REQUIRED, NULL},
    {"scoring", TEXT, 0, NULL},
    {0},
};
static const struct rule verdict_rules[] = {
#define X(name) {#name, COUNT, 0, NULL},
    VERDICTS(X)
#undef X
    {0},
};
static const struct rule summary_rules[] = {
    {"score", AMOUNT, REQUIRED, NULL},
    {"max_score", AMOUNT, REQUIRED, NULL},
    {"cases", COUNT, REQUIRED, NULL},
    {"passed", COUNT, REQUIRED, NULL},
    {"verdicts", OBJECT, REQUIRED, verdict_rules},
    {"groups", OBJECT, REQUIRED | ARRAY, group_rules},
    {0},
};
static const struct rule replay_rules[] = {
    {"id", TEXT, REQUIRED, NULL},
    {"moves", TEXT, REQUIRED, NULL},
    {0},
};
static const struct rule shard_rules[] = {
    {"index", COUNT, REQUIRED, NULL},
    {"count", COUNT, REQUIRED, NULL},
    {0},
};
static const struct rule run_rules[] = {
    {"started", TEXT, 0, NULL},
    {"host", TEXT, 0, NULL},
    {"jobs", COUNT, 0, NULL},
    {"version", TEXT, 0, NULL},
    {"scenario", TEXT, 0, NULL},
    {"repeat", COUNT, NULLABLE, NULL},
    {"cpu_ms", COUNT, NULLABLE, NULL},
    {"cases", TEXT, ARRAY | NULLABLE, NULL},
    {"fail_fast", BOOLEAN, 0, NULL},
    {"shard", OBJECT, NULLABLE, shard_rules},
    {"matched", COUNT, 0, NULL},
    {"total", COUNT, 0, NULL},
    {"solver_digest", TEXT, 0, NULL},
    {"reference_digest", TEXT, NULLABLE, NULL},
    {0},
};
static const struct rule head_rules[] = {
    {"scenario", OBJECT, REQUIRED, scenario_rules},
    {"solver", OBJECT, REQUIRED, program_rules},
    {"reference", OBJECT, NULLABLE, program_rules},
    {"complete", BOOLEAN, REQUIRED, NULL},
    {"summary", OBJECT, REQUIRED, summary_rules},
    {"replays", OBJECT, ARRAY, replay_rules},
    {"run", OBJECT, NULLABLE, run_rules},
    {0},
};
static const struct rule usage_rules[] = {
    {"cpu_ms", AMOUNT, REQUIRED, NULL},
    {"wall_ms", AMOUNT, 0, NULL},
    {"peak_rss_kb", AMOUNT, 0, NULL},
    {0},
};
static const struct rule case_rules[] = {
    {"id", TEXT, REQUIRED, NULL},
    {"group", TEXT, REQUIRED, NULL},
    {"setup", OBJECT, REQUIRED, NULL},
    {"verdict", TEXT, REQUIRED, NULL},
    {"reason", TEXT, NULLABLE, NULL},
    {"message", TEXT, NULLABLE, NULL},
    {"score", AMOUNT, REQUIRED, NULL},
    {"cost", NUMBER, REQUIRED | NULLABLE, NULL},
    {"reference_cost", NUMBER, NULLABLE, NULL},
    {"metrics", OBJECT, NULLABLE, NULL},
    {"usage", OBJECT, NULLABLE, usage_rules},
    {"dialogue", TEXT, ARRAY | NULLABLE, NULL},
    {"stderr", TEXT, ARRAY | NULLABLE, NULL},
    {0},
};
static const struct rule variant_rules[] = {
    {"name", TEXT, REQUIRED, NULL},
    {"outcome", TEXT, REQUIRED, NULL},
    {"ratio", NUMBER, NULLABLE, NULL},
    {"difference", NUMBER, NULLABLE, NULL},
    {"newly_failing", TEXT, ARRAY, NULL},
    {"newly_passing", TEXT, ARRAY, NULL},
    {"groups", OBJECT, ARRAY, NULL},
    {0},
};
static const struct rule comparison_rules[] = {
    {"metric", TEXT, REQUIRED, NULL},
    {"baseline", OBJECT, REQUIRED | NULLABLE, NULL},
    {"variants", OBJECT, REQUIRED | ARRAY, variant_rules},
    {0},
};
/* clang-format on */

static bool check_members(const struct field *object, const struct rule *rules);

static bool check_value(struct field field, const struct rule *rule)
{
    const char *text;
    double number;
    int64_t count;
    switch (rule->type) {
    case TEXT:
        return field_string(field, &text);
    case NUMBER:
        return field_number(field, -DBL_MAX, DBL_MAX, &number);
    case AMOUNT:
        return field_number(field, 0, DBL_MAX, &number);
    case COUNT:
        return field_integer(field, 0, SEED_MAX, &count);
    case BOOLEAN:
        return json_is_boolean(field.value) || field_fail(field, "expected true or false");
    case OBJECT:
        return check_members(&field, rule->members);
    }
    return false;
}

static bool check_member(struct field field, const struct rule *rule)
{
    if (!field.value)
        return !(rule->flags & REQUIRED) || field_required(field);
    if (json_is_null(field.value) && (rule->flags & NULLABLE))
        return true;
    if (!(rule->flags & ARRAY))
        return check_value(field, rule);
    if (!json_is_array(field.value))
        return field_list(field);
    for (size_t i = 0; i < json_array_size(field.value); i++) {
        if (!check_value(field_item(&field, i), rule))
            return false;
    }
    return true;
}

static bool check_members(const struct field *object, const struct rule *rules)
{
    if (!field_object(*object, NULL, NULL))
        return false;
    for (; rules && rules->key; rules++) {
        if (!check_member(field_key(object, rules->key), rules))
            return false;
    }
    return true;
}

bool report_check_kind(const struct field *head, bool takes_comparison)
{
    const char *kind = json_text_at(head->value, "kind");
    if (!*kind && json_object_get(head->value, "groups"))
        return field_fail(*head, "this is a scenario, not a report; `fogtrap run SCENARIO -o FILE` "
                                 "writes one");
    if (!*kind)
        return field_fail(*head, "this is not a fogtrap report: it has no \"kind\"");
    if (strcmp(kind, "report") != 0 && !(takes_comparison && strcmp(kind, "comparison") == 0))
        return field_fail(*head, "this is a %.40s, not a report", kind);
    struct field written = field_key(head, "version");
    int64_t version = 0;
    return field_required(written) && field_integer(written, 1, SEED_MAX, &version) &&
           (version == REPORT_VERSION ||
            field_fail(written, "this fogtrap reads version %d; the file needs a newer one",
                       REPORT_VERSION));
}

bool report_check_head(const struct field *head)
{
    return check_members(head, head_rules);
}

bool report_check_case(const struct field *item)
{
    struct field written = field_key(item, "verdict");
    int verdict = 0;
    if (!check_members(item, case_rules) || !field_choice(written, verdict_names, &verdict))
        return false;
    return strcmp(json_string_value(written.value), verdict_names[verdict]) == 0 ||
           field_fail(written, "expected \"%s\"", verdict_names[verdict]);
}

bool report_check_comparison(const struct field *head)
{
    return check_members(head, comparison_rules);
}
