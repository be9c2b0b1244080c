#include "game/replay.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

#include "base/memory.h"
#include "game/line.h"

static struct span in_capitals(struct span text, struct buffer *room)
{
    buffer_truncate(room, 0);
    buffer_add(room, text);
    for (size_t i = 0; i < room->size; i++)
        room->data[i] = (char)toupper((unsigned char)room->data[i]);
    return buffer_span(room);
}

static const struct game_type *game_that_opens(const struct dialogue *dialogue, size_t at)
{
    struct buffer rooms[2] = {0};
    struct span first = in_capitals(dialogue->remarks[at].text, &rooms[0]), second = span_of("");
    if (at + 1 < dialogue->count)
        second = in_capitals(dialogue->remarks[at + 1].text, &rooms[1]);
    const struct game_type *const *type = game_types;
    while (*type && !(*type)->picture->recognises(first, second))
        type++;
    buffer_free(&rooms[0]);
    buffer_free(&rooms[1]);
    return *type;
}

/* Drops the headings that come before the opening. A marked line is no heading. */
static bool find_opening(struct film *film)
{
    struct dialogue *dialogue = &film->dialogue;
    for (size_t at = 0; at < dialogue->count; at++) {
        film->game = game_that_opens(dialogue, at);
        if (film->game) {
            dialogue->count -= at;
            memmove(dialogue->remarks, dialogue->remarks + at,
                    dialogue->count * sizeof *dialogue->remarks);
            return true;
        }
        if (dialogue->remarks[at].side != SIDE_UNKNOWN)
            break;
    }
    return false;
}

/* The judge speaks first, so a log whose opening has the solver's mark uses the marks the other way
 * round. */
static void turn_marks_if_reversed(struct dialogue *dialogue)
{
    if (dialogue->remarks[0].side != SIDE_SOLVER)
        return;
    for (size_t i = 0; i < dialogue->count; i++) {
        enum side *side = &dialogue->remarks[i].side;
        if (*side != SIDE_UNKNOWN)
            *side = *side == SIDE_JUDGE ? SIDE_SOLVER : SIDE_JUDGE;
    }
}

/* Letter case is free in what people type, but a transcript may end because of it. */
static struct span words_of(const struct film *film, size_t at, struct buffer *room)
{
    struct span text = film->dialogue.remarks[at].text;
    return film->ends_verbatim && at + 1 == film->dialogue.count ? text : in_capitals(text, room);
}

static void close_scene(struct film *film)
{
    if (!film->scene)
        return;
    if (film->game->picture->release)
        film->game->picture->release(film->scene);
    buffer_free(&film->scene->fault);
    free(film->scene);
    film->scene = NULL;
}

static void note_fault(struct film *film, const struct remark *remark)
{
    struct buffer *fault = &film->scene->fault, text = {0};
    if (fault->size == 0)
        return;
    if (remark) {
        line_add_quoted(&text, remark->text);
        buffer_add_byte(&text, ' ');
    }
    buffer_add(&text, buffer_span(fault));
    buffer_truncate(fault, 0);
    film->faults[film->fault_count++] =
        (struct film_fault){film->last_step, remark, buffer_detach(&text)};
    film->steps[film->last_step].landmark = true;
}

static void cut_into_steps(struct film *film)
{
    const struct picture_type *picture = film->game->picture;
    struct buffer room = {0};
    film->steps = must_calloc(film->dialogue.count + 1, sizeof *film->steps);
    film->faults = must_calloc(film->dialogue.count + 1, sizeof *film->faults);
    film->scene = picture->open(film->setup);
    for (size_t at = 0; at < film->dialogue.count; at++) {
        struct remark *remark = &film->dialogue.remarks[at];
        struct span words = words_of(film, at, &room);
        if (remark->side == SIDE_UNKNOWN)
            remark->side = picture->speaker(film->scene, words);
        film->last_step += remark->side == SIDE_SOLVER || film->scene->won;
        picture->hear(film->scene, remark->side, words);
        film->steps[film->last_step].end = at + 1;
        film->steps[film->last_step].landmark |= film->scene->won;
        note_fault(film, remark);
    }
    picture->conclude(film->scene, film->setup);
    note_fault(film, NULL);
    close_scene(film);
    buffer_free(&room);
}

bool film_make(struct film *film, struct buffer *text, const json_t *setup)
{
    *film = (struct film){.text = *text, .setup = setup ? json_deep_copy(setup) : json_object()};
    *text = (struct buffer){0};
    film->dialogue = dialogue_split(buffer_span(&film->text));
    if (!find_opening(film))
        return false;
    turn_marks_if_reversed(&film->dialogue);
    film->ends_verbatim = film->dialogue.remarks[film->dialogue.count - 1].side == SIDE_SOLVER;
    cut_into_steps(film);
    return true;
}

size_t film_step_start(const struct film *film, size_t step)
{
    return step == 0 ? 0 : film->steps[step - 1].end;
}

/* Going back starts over: hearing a line is cheap, and keeping a scene a step is not. */
void film_seek(struct film *film, size_t step)
{
    if (step < film->step)
        close_scene(film);
    size_t at = film->scene ? film->steps[film->step].end : 0;
    if (!film->scene)
        film->scene = film->game->picture->open(film->setup);
    struct buffer room = {0};
    for (; at < film->steps[step].end; at++) {
        film->game->picture->hear(film->scene, film->dialogue.remarks[at].side,
                                  words_of(film, at, &room));
        buffer_truncate(&film->scene->fault, 0);
    }
    buffer_free(&room);
    film->step = step;
}

size_t film_landmark(const struct film *film, int direction)
{
    size_t end = direction > 0 ? film->last_step : 0, step = film->step;
    while (step != end) {
        step += direction;
        if (film->steps[step].landmark)
            break;
    }
    return step;
}

void film_free(struct film *film)
{
    close_scene(film);
    for (size_t i = 0; i < film->fault_count; i++)
        free(film->faults[i].text);
    free(film->faults);
    free(film->steps);
    free(film->dialogue.remarks);
    buffer_free(&film->text);
    json_decref(film->setup);
    *film = (struct film){0};
}
