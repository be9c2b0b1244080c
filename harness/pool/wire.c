#include "pool/wire.h"

#include <stdlib.h>
#include <string.h>

#include "base/json.h"
#include "base/memory.h"

#define PUT(out, value) buffer_add(out, (struct span){(const char *)&(value), sizeof(value)})
#define GET(bytes, value) memcpy(&(value), take(bytes, sizeof(value)), sizeof(value))

static const char *take(struct span *bytes, size_t size)
{
    bytes->data += size;
    bytes->size -= size;
    return bytes->data - size;
}

static void put_span(struct buffer *out, struct span span)
{
    PUT(out, span.size);
    buffer_add(out, span);
}

static struct span get_span(struct span *bytes)
{
    size_t size;
    GET(bytes, size);
    return (struct span){take(bytes, size), size};
}

/* NULL stays NULL. */
static void put_text(struct buffer *out, const char *text)
{
    put_span(out, (struct span){text ? text : "", text ? strlen(text) + 1 : 0});
}

static const char *get_text(struct span *bytes)
{
    struct span text = get_span(bytes);
    return text.size > 0 ? text.data : NULL;
}

static char *get_copy(struct span *bytes)
{
    const char *text = get_text(bytes);
    return text ? must_strdup(text) : NULL;
}

static void put_command(struct buffer *out, const struct command *command)
{
    size_t count = 0;
    while (command->words && command->words[count])
        count++;
    PUT(out, count);
    for (char **word = command->words; word && *word; word++)
        put_text(out, *word);
    put_text(out, command->path);
    put_text(out, command->directory);
}

static void get_command(struct span *bytes, struct command *command)
{
    size_t count;
    GET(bytes, count);
    command->words = count > 0 ? must_calloc(count + 1, sizeof *command->words) : NULL;
    for (size_t i = 0; i < count; i++)
        command->words[i] = get_copy(bytes);
    command->path = get_copy(bytes);
    command->directory = get_copy(bytes);
}

void wire_put_plan(struct buffer *out, const struct plan *plan)
{
    const struct scenario *scenario = plan->scenario;
    put_text(out, scenario->game ? scenario->game->name : "");
    put_text(out, scenario->directory);
    PUT(out, scenario->limits);
    PUT(out, scenario->reference_limits);
    put_command(out, &scenario->reference);
    PUT(out, scenario->judge);
    put_command(out, &scenario->judge.command);
    put_command(out, &scenario->judge.checker);
    PUT(out, *plan);
    for (size_t i = 0; i < plan->solver_count; i++)
        put_command(out, &plan->solvers[i]);
}

void wire_get_plan(struct span bytes, struct plan_copy *copy)
{
    struct scenario *scenario = &copy->scenario;
    *scenario = (struct scenario){.game = game_type_named(get_span(&bytes).data)};
    scenario->directory = get_copy(&bytes);
    GET(&bytes, scenario->limits);
    GET(&bytes, scenario->reference_limits);
    get_command(&bytes, &scenario->reference);
    GET(&bytes, scenario->judge);
    get_command(&bytes, &scenario->judge.command);
    get_command(&bytes, &scenario->judge.checker);
    GET(&bytes, copy->plan);
    copy->solvers = must_calloc(copy->plan.solver_count, sizeof *copy->solvers);
    for (size_t i = 0; i < copy->plan.solver_count; i++)
        get_command(&bytes, &copy->solvers[i]);
    copy->plan.scenario = scenario;
    copy->plan.solvers = copy->solvers;
}

void plan_copy_free(struct plan_copy *copy)
{
    for (size_t i = 0; i < copy->plan.solver_count; i++)
        command_free(&copy->solvers[i]);
    free(copy->solvers);
    scenario_free(&copy->scenario);
}

void wire_put_job(struct buffer *out, const struct job *job)
{
    PUT(out, job->solver);
    PUT(out, job->with_reference);
    put_text(out, job->transcript);
    json_add_compact(out, job->setup);
}

void wire_get_job(struct span bytes, struct job *job)
{
    GET(&bytes, job->solver);
    GET(&bytes, job->with_reference);
    job->transcript = get_text(&bytes);
    job->setup = json_loadb(bytes.data, bytes.size, 0, NULL);
}

void wire_put_result(struct buffer *out, const struct result *result)
{
    const struct outcome *outcome = &result->outcome;
    PUT(out, result->has_reference_cost);
    PUT(out, result->reference_cost);
    PUT(out, outcome->facts);
    put_span(out, buffer_span(&outcome->message));
    put_span(out, buffer_span(&outcome->dialogue));
    put_span(out, buffer_span(&outcome->errors));
    put_span(out, buffer_span(&outcome->moves));
}

void wire_get_result(struct span bytes, struct result *result)
{
    struct outcome *outcome = &result->outcome;
    GET(&bytes, result->has_reference_cost);
    GET(&bytes, result->reference_cost);
    GET(&bytes, outcome->facts);
    buffer_add(&outcome->message, get_span(&bytes));
    buffer_add(&outcome->dialogue, get_span(&bytes));
    buffer_add(&outcome->errors, get_span(&bytes));
    buffer_add(&outcome->moves, get_span(&bytes));
}
