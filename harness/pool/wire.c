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

void wire_put_settings(struct buffer *out, const struct pool_settings *settings)
{
    const struct scenario *scenario = settings->scenario;
    put_text(out, scenario->game->name);
    put_text(out, scenario->directory);
    PUT(out, scenario->limits);
    PUT(out, scenario->reference_limits);
    put_command(out, &scenario->reference);
    PUT(out, scenario->judge);
    put_command(out, &scenario->judge.command);
    put_command(out, &scenario->judge.checker);
    PUT(out, *settings);
}

struct pool_settings wire_get_settings(struct span bytes, struct scenario *scenario)
{
    *scenario = (struct scenario){.game = game_type_named(get_span(&bytes).data)};
    scenario->directory = get_copy(&bytes);
    GET(&bytes, scenario->limits);
    GET(&bytes, scenario->reference_limits);
    get_command(&bytes, &scenario->reference);
    GET(&bytes, scenario->judge);
    get_command(&bytes, &scenario->judge.command);
    get_command(&bytes, &scenario->judge.checker);
    struct pool_settings settings;
    GET(&bytes, settings);
    settings.scenario = scenario;
    return settings;
}

void wire_put_job(struct buffer *out, const struct job *job)
{
    put_command(out, job->solver ? job->solver : &(struct command){0});
    PUT(out, job->with_reference);
    PUT(out, job->item.reference_cost);
    put_text(out, job->transcript);
    put_text(out, job->keep);
    json_add_compact(out, job->item.setup);
}

struct job wire_get_job(struct span bytes, struct command *solver)
{
    get_command(&bytes, solver);
    struct job job = {.solver = solver->words ? solver : NULL};
    GET(&bytes, job.with_reference);
    GET(&bytes, job.item.reference_cost);
    job.transcript = get_copy(&bytes);
    job.keep = get_copy(&bytes);
    job.item.setup = json_loadb(bytes.data, bytes.size, 0, NULL);
    return job;
}

void wire_put_result(struct buffer *out, const struct job *job)
{
    const struct outcome *outcome = &job->outcome;
    PUT(out, job->item.reference_cost);
    PUT(out, outcome->facts);
    put_span(out, buffer_span(&outcome->message));
    put_span(out, buffer_span(&outcome->dialogue));
    put_span(out, buffer_span(&outcome->errors));
    put_span(out, buffer_span(&outcome->features));
    put_span(out, buffer_span(&outcome->moves));
    put_span(out, buffer_span(&job->warning));
}

void wire_get_result(struct span bytes, struct job *job)
{
    struct outcome *outcome = &job->outcome;
    GET(&bytes, job->item.reference_cost);
    GET(&bytes, outcome->facts);
    buffer_add(&outcome->message, get_span(&bytes));
    buffer_add(&outcome->dialogue, get_span(&bytes));
    buffer_add(&outcome->errors, get_span(&bytes));
    buffer_add(&outcome->features, get_span(&bytes));
    buffer_add(&outcome->moves, get_span(&bytes));
    buffer_add(&job->warning, get_span(&bytes));
}
