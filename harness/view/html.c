/* page/types.d.ts describes the data. */
#include "view/html.h"

#include <string.h>

#include "base/json.h"
#include "base/text.h"
#include "report/recorded_game.h"
#include "report/report.h"

#define DATA_START "<script id=\"data\" type=\"application/json\">"
#define DATA_PLACEHOLDER "null"

/* Made by page/embed.cmake; NUL-ended. */
extern const unsigned char html_page[];

/* A report may have been edited, so its strings are cleaned again. Returns a new value. */
static json_t *cleaned(json_t *value)
{
    if (json_is_string(value))
        return text_to_json((struct span){json_string_value(value), json_string_length(value)});
    json_t *copy = json_copy(value), *member;
    const char *key;
    size_t i;
    json_object_foreach (value, key, member)
        json_object_set_new(copy, key, cleaned(member));
    json_array_foreach (value, i, member)
        json_array_set_new(copy, i, cleaned(member));
    return copy;
}

/* Leaves out nulls. */
static void copy_members(json_t *to, const json_t *from, const char *const *keys)
{
    for (; *keys; keys++) {
        json_t *member = json_object_get(from, *keys);
        if (member && !json_is_null(member))
            json_put(to, *keys, cleaned(member));
    }
}

static void add_case(struct buffer *data, const json_t *head, const json_t *item)
{
    json_t *row = json_object();
    copy_members(
        row, item,
        (const char *const[]){"id", "group", "verdict", "score", "cost", "reference_cost", NULL});
    copy_members(row, json_object_get(item, "usage"), (const char *const[]){"cpu_ms", NULL});
    if (strcmp(json_text_at(item, "verdict"), verdict_names[VERDICT_AC]) != 0) {
        struct buffer again = {0};
        report_add_again(&again, head, json_text_at(item, "id"), "");
        copy_members(row, item,
                     (const char *const[]){"reason", "message", "dialogue", "stderr", NULL});
        json_put(row, "again", text_to_json(buffer_span(&again)));
        buffer_free(&again);
    }
    json_add_compact(data, row);
    json_decref(row);
}

static json_t *legal_steps(const struct replay *replay)
{
    json_t *steps = json_array();
    struct buffer lines = {0};
    const struct replay_fault *fault = replay->faults, *faults_end = fault + replay->fault_count;
    for (size_t step = 0; step <= replay->last_step; step++) {
        for (size_t at = replay_step_start(replay, step); at < replay->steps[step].end; at++) {
            const struct transcript_line *line = &replay->dialogue.lines[at];
            if (fault < faults_end && fault->line == line) {
                fault++;
                continue;
            }
            buffer_printf(&lines, "%s%c", lines.size > 0 ? "\n" : "", line->side);
            text_add_clean(&lines, line->text);
        }
        json_array_append_new(steps, json_string(buffer_text(&lines)));
        buffer_truncate(&lines, 0);
    }
    buffer_free(&lines);
    return steps;
}

static json_t *replay_to_json(const struct replay *replay, const json_t *item, bool cut)
{
    json_t *faults = json_array(), *events = json_array();
    for (const struct replay_fault *at = replay->faults; at < replay->faults + replay->fault_count;
         at++)
        json_array_append_new(faults,
                              json_pack("{sIss}", "step", (json_int_t)at->step, "text", at->text));
    for (size_t step = 0; step <= replay->last_step; step++) {
        if (replay->steps[step].event)
            json_array_append_new(events, json_integer((json_int_t)step));
    }
    return json_pack("{sosOsosososb}", "id", cleaned(json_object_get(item, "id")), "setup",
                     replay->setup, "steps", legal_steps(replay), "faults", faults, "events",
                     events, "cut", cut);
}

/* `replays` is an object, by case id. */
static bool add_film_if_kept(json_t *replays, struct replay_case source, struct error *error)
{
    const char *id = json_text_at(source.item, "id"), *moves = replay_kept_moves(source.head, id);
    if (!moves || !replay_game(source.head))
        return true;
    struct replay replay;
    bool cut, made = replay_from_moves(&replay, source, moves, &cut, error);
    if (made)
        json_object_set_new(replays, id, replay_to_json(&replay, source.item, cut));
    replay_free(&replay);
    return made;
}

/* The report lists its replays with the worst first. */
static json_t *in_report_order(const json_t *replays, const json_t *head)
{
    json_t *ordered = json_array(), *replay;
    size_t i;
    json_array_foreach (json_object_get(head, "replays"), i, replay)
        json_array_append(ordered, json_object_get(replays, json_text_at(replay, "id")));
    return ordered;
}

/* Case by case, since a tree of them all would take ten times the room of its text. */
static bool add_report(struct buffer *data, struct report_reader *reader, struct error *error)
{
    const json_t *head = report_reader_head(reader);
    const struct game_type *game = replay_game(head);
    json_t *page = json_object(), *replays = json_object(), *run = json_object(), *item;
    copy_members(page, head,
                 (const char *const[]){"kind", "scenario", "solver", "reference", "complete",
                                       "summary", NULL});
    copy_members(run, json_object_get(head, "run"),
                 (const char *const[]){"started", "version", NULL});
    json_put(page, "run", run);
    json_put(page, "cost_unit", json_string(game ? game->cost_unit : "cost"));

    buffer_add_text(data, "{\"cases\":[");
    bool read;
    for (const char *gap = "\n"; (read = report_next(reader, &item, error)) && item; gap = ",\n") {
        buffer_add_text(data, gap);
        add_case(data, head, item);
        struct replay_case source = {report_reader_name(reader), head, item};
        read = add_film_if_kept(replays, source, error);
        if (!read)
            break;
    }
    buffer_add_text(data, "]\n");
    json_put(page, "replays", in_report_order(replays, head));
    json_decref(replays);

    /* The other members join the same object: their opening brace becomes a comma. */
    size_t brace = data->size;
    json_add_compact(data, page);
    data->data[brace] = ',';
    json_decref(page);
    return read;
}

/* Only "<" can end a script element, or change how its end is found; in JSON it is always inside a
 * string, where it has an escape. */
static void write_script_data(FILE *out, struct span json)
{
    const char *gap = "";
    for (struct span piece; span_cut(&json, '<', &piece); gap = "\\u003c") {
        fputs(gap, out);
        fwrite(piece.data, 1, piece.size, out);
    }
}

bool html_write(FILE *out, struct report_reader *reader, struct error *error)
{
    json_t *head = report_reader_head(reader);
    struct buffer data = {0};
    bool read = true;
    if (strcmp(json_text_at(head, "kind"), "report") == 0) {
        read = add_report(&data, reader, error);
    } else {
        json_t *comparison = cleaned(head);
        json_add_compact(&data, comparison);
        json_decref(comparison);
    }
    if (read) {
        const char *page = (const char *)html_page;
        const char *slot = strstr(page, DATA_START DATA_PLACEHOLDER) + strlen(DATA_START);
        fwrite(page, 1, slot - page, out);
        write_script_data(out, buffer_span(&data));
        fputs(slot + strlen(DATA_PLACEHOLDER), out);
    }
    buffer_free(&data);
    return read;
}
