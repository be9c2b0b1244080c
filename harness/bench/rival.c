/* What fogtrap is timed against: no rules, no limits, no report.
 *
 *     rival floor JOBS CASES SOLVER ARG...   one pinned process a job, which judges by itself
 *     rival replay FILE JOBS CASES SOLVER... the same, saying what the judge said in a transcript
 *     rival judge SOLVER ARG...              judges one case; for xargs
 *     rival interactor                       judges on its own streams; an external judge
 *     rival wire SOLVER ARG...               joins an interactor and the solver by pipes; for xargs
 */
#include <fcntl.h>
#include <sched.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

static bool trade_lines(int from_solver, int to_solver)
{
    char line[64];
    bool fine = write(to_solver, "2 2\n1 1\n", 8) == 8;
    for (bool called = false; fine && !called;) {
        fine = read(from_solver, line, sizeof line) == 6;
        called = fine && line[4] == '1';
        fine = fine && write(to_solver, called ? "1 0 0\n" : "0 0 0\n", 6) == 6;
    }
    return fine;
}

static char script[1 << 20]; /* the judge's lines, with a NUL wherever the solver answers */

static bool read_script(const char *path)
{
    FILE *file = fopen(path, "r");
    char line[64], *end = script;
    while (file && end < script + sizeof script - 2 * sizeof line && fgets(line, sizeof line, file))
        end = line[0] == '<' ? stpcpy(end, line + 1) : end + 1;
    return file && fclose(file) == 0;
}

static bool replay_script(int from_solver, int to_solver)
{
    char line[64];
    for (const char *next = script;;) {
        ssize_t size = (ssize_t)strlen(next);
        if (write(to_solver, next, size) != size)
            return false;
        next += size + 1;
        if (!*next)
            return true;
        if (read(from_solver, line, sizeof line) <= 0)
            return false;
    }
}

static bool start(char **command, int input, int output)
{
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, input, STDIN_FILENO);
    posix_spawn_file_actions_adddup2(&actions, output, STDOUT_FILENO);
    pid_t pid;
    bool started = posix_spawn(&pid, command[0], &actions, NULL, command, environ) == 0;
    posix_spawn_file_actions_destroy(&actions);
    close(input);
    close(output);
    return started;
}

static bool await_successes(int children)
{
    bool fine = true;
    for (int status; children > 0; children--)
        fine &= wait(&status) > 0 && status == 0;
    return fine;
}

/* With no interactor, this process is the judge. */
static bool play(char **solver, char **interactor)
{
    int input[2], output[2];
    if (pipe2(input, O_CLOEXEC) != 0 || pipe2(output, O_CLOEXEC) != 0 ||
        !start(solver, input[0], output[1]))
        return false;
    if (interactor)
        return start(interactor, output[0], input[1]) && await_successes(2);
    bool fine = (*script ? replay_script : trade_lines)(output[0], input[1]);
    close(input[1]);
    close(output[0]);
    return await_successes(1) && fine;
}

static bool pin_to_nth_cpu(int nth)
{
    cpu_set_t cpus;
    if (sched_getaffinity(0, sizeof cpus, &cpus) != 0)
        return false;
    int cpu = 0;
    for (nth %= CPU_COUNT(&cpus); !CPU_ISSET(cpu, &cpus) || nth-- > 0;)
        cpu++;
    CPU_ZERO(&cpus);
    CPU_SET(cpu, &cpus);
    return sched_setaffinity(0, sizeof cpus, &cpus) == 0;
}

static bool play_floor(int jobs, int cases, char **solver)
{
    for (int job = 0; job < jobs; job++) {
        if (fork() != 0)
            continue;
        bool fine = pin_to_nth_cpu(job);
        for (int next = job; fine && next < cases; next += jobs)
            fine = play(solver, NULL);
        _exit(!fine);
    }
    return await_successes(jobs);
}

int main(int count, char **arguments)
{
    const char *mode = count > 1 ? arguments[1] : "";
    if (strcmp(mode, "floor") == 0 && count > 4)
        return !play_floor(atoi(arguments[2]), atoi(arguments[3]), arguments + 4);
    if (strcmp(mode, "replay") == 0 && count > 5)
        return !read_script(arguments[2]) ||
               !play_floor(atoi(arguments[3]), atoi(arguments[4]), arguments + 5);
    if (strcmp(mode, "judge") == 0 && count > 2)
        return !play(arguments + 2, NULL);
    if (strcmp(mode, "wire") == 0 && count > 2)
        return !play(arguments + 2, (char *[]){arguments[0], "interactor", NULL});
    if (strcmp(mode, "interactor") == 0)
        return !trade_lines(STDIN_FILENO, STDOUT_FILENO);
    return 2;
}
