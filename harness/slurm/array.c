#include "slurm/array.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>

#include "slurm/tool.h"

/* From squeue(1). Any other state counts as active, a new one included. */
static const char *const final_states[] = {
    "BOOT_FAIL",     "CANCELLED", "COMPLETED", "DEADLINE", "FAILED", "NODE_FAIL",
    "OUT_OF_MEMORY", "PREEMPTED", "REVOKED",   "TIMEOUT",  NULL,
};

static bool is_final(const char *state)
{
    const char *const *final = final_states;
    while (*final && strcmp(*final, state) != 0)
        final++;
    return *final != NULL;
}

bool array_parse(struct job_array *array, const char *text)
{
    /* A site's plugin may print lines of its own first. */
    const char *line = span_last_lines(span_of(text), 1).data;
    *array = (struct job_array){0};
    return sscanf(line, "%23[0-9];%63s", array->id, array->cluster) >= 1;
}

static long setting(const char *config, const char *name)
{
    const char *at = strstr(config, name);
    if (!at)
        return -1;
    at += strlen(name);
    return strtol(at + strspn(at, " ="), NULL, 10);
}

long array_size_limit(void)
{
    struct buffer config = {0};
    struct error ignored;
    tool_run((const char *[]){"scontrol", "show", "config", NULL}, &config, &ignored);
    long size = setting(buffer_text(&config), "\nMaxArraySize");
    long tasks = setting(buffer_text(&config), "max_array_tasks");
    buffer_free(&config);
    long greatest_index = size > 0 ? size - 1 : size;
    return tasks > 0 && tasks < greatest_index ? tasks : greatest_index;
}

/* A line for each task. Slurm forgets a job some minutes after its end; that gives no lines. */
static bool list_tasks(const struct job_array *array, const char *format, struct buffer *lines,
                       struct error *error)
{
    const char *words[] = {
        "squeue",       "--noheader",   "--all",
        "--array",      "--states=all", format,
        "--jobs",       array->id,      *array->cluster ? "--clusters" : NULL,
        array->cluster, NULL,
    };
    return tool_run(words, lines, error) || strstr(error->text, "Invalid job id");
}

bool array_is_active(const struct job_array *array, const char *script, bool *active,
                     struct error *error)
{
    struct buffer lines = {0};
    bool listed = list_tasks(array, "--format=%T %o", &lines, error);
    *active = false;
    for (struct span rest = buffer_span(&lines), line, state; span_cut(&rest, '\n', &line);) {
        if (!span_cut(&line, ' ', &state) || !span_is(line, script))
            continue;
        char name[32];
        snprintf(name, sizeof name, "%.*s", (int)state.size, state.data);
        *active |= !is_final(name);
    }
    buffer_free(&lines);
    return listed;
}

/* Slurm 23.02 and later print "EXIT:SIGNAL"; earlier ones, the number that waitpid gave. */
static void parse_ending(const char *text, struct task *task)
{
    char *end;
    int first = (int)strtol(text, &end, 10);
    if (*end == ':') {
        task->exit_code = first;
        task->signal = (int)strtol(end + 1, NULL, 10);
    } else if (WIFSIGNALED(first)) {
        task->signal = WTERMSIG(first);
    } else {
        task->exit_code = WEXITSTATUS(first);
    }
}

bool array_poll(const struct job_array *array, struct task *tasks, size_t count,
                struct error *error)
{
    struct buffer lines = {0};
    bool listed =
        list_tasks(array, "--Format=ArrayTaskID:12,State:24,exit_code:12,Reason:63", &lines, error);
    for (size_t i = 0; listed && i < count; i++)
        tasks[i].active = false;
    for (char *rest = lines.data, *line; (line = strsep(&rest, "\n"));) {
        struct task task = {0};
        char *fields, status[16];
        size_t index = strtoul(line, &fields, 10);
        if (index < 1 || index > count ||
            sscanf(fields, "%31s %15s %63[^ ,]", task.state, status, task.reason) < 2)
            continue;
        parse_ending(status, &task);
        task.active = !is_final(task.state);
        tasks[index - 1] = task;
    }
    buffer_free(&lines);
    return listed;
}

bool array_cancel(const struct job_array *array, struct error *error)
{
    const char *here[] = {"scancel", "--quiet", array->id, NULL};
    const char *there[] = {"scancel", "--quiet", "--clusters", array->cluster, array->id, NULL};
    struct buffer output = {0};
    bool cancelled = tool_run(*array->cluster ? there : here, &output, error);
    buffer_free(&output);
    return cancelled;
}

bool task_was_killed(const struct task *task)
{
    if (strcmp(task->state, "FAILED") == 0)
        return task->signal || task->exit_code == STATUS_INTERRUPTED;
    return is_final(task->state) && strcmp(task->state, "CANCELLED") != 0 &&
           strcmp(task->state, "COMPLETED") != 0 && strcmp(task->state, "DEADLINE") != 0;
}

void task_describe(const struct task *task, struct buffer *out)
{
    /* A task that is cancelled before it starts leaves no record. */
    buffer_add_text(out, is_final(task->state) ? task->state : "gone from the queue");
    if (strcmp(task->state, "FAILED") != 0)
        return;
    if (task->signal)
        buffer_printf(out, ", signal %d", task->signal);
    else
        buffer_printf(out, ", exit code %d", task->exit_code);
}
