#include "pool/workers.h"

#include <stdlib.h>
#include <sys/mman.h>
#include <sys/wait.h>
#include <unistd.h>

#include "base/memory.h"
#include "os/descendants.h"
#include "os/files.h"
#include "os/watch.h"
#include "pool/worker.h"

static void on_worker_exit(uv_process_t *process, int64_t exit_code, int signal)
{
    struct crew *crew = process->data;
    struct member *member = crew->members;
    while (member->process != process)
        member++;
    *member = (struct member){.ending = {.signal = signal, .exit_code = (int)exit_code}};
    crew->ended++;
    uv_close((uv_handle_t *)process, free_handle);
}

bool crew_start(struct crew *crew, int slot, struct error *error)
{
    char slot_text[16], parent_text[16];
    snprintf(slot_text, sizeof slot_text, "%d", slot);
    snprintf(parent_text, sizeof parent_text, "%d", getpid());
    uv_stdio_container_t streams[] = {
        [STDERR_FILENO] = {UV_INHERIT_FD, {.fd = STDERR_FILENO}},
        [WIRE_QUEUE_FD] = {UV_INHERIT_FD, {.fd = crew->queue}},
        [WIRE_BOARD_FD] = {UV_INHERIT_FD, {.fd = crew->board_fd}},
    };
    /* Detached, so that Ctrl-C reaches only the parent, and a kill of its group leaves the worker
     * to clean up. */
    uv_process_options_t options = {
        .file = "/proc/self/exe",
        .args = (char *[]){"fogtrap", WORKER_ARGUMENT, slot_text, parent_text, NULL},
        .flags = UV_PROCESS_DETACHED,
        .stdio = streams,
        .stdio_count = COUNT_OF(streams),
        .exit_cb = on_worker_exit,
    };
    crew->board->held[slot] = 0;
    uv_process_t *process = must_malloc(sizeof *process);
    int failure = uv_spawn(crew->loop, process, &options);
    if (failure) {
        uv_close((uv_handle_t *)process, free_handle);
        return fail_harness(error, "cannot start a worker: %s", uv_strerror(failure));
    }
    process->data = crew;
    crew->members[slot].process = process;
    crew->ended--;
    return true;
}

static bool post_plan(struct crew *crew, const struct plan *plan)
{
    static const struct board empty;
    struct buffer bytes = {0};
    buffer_add(&bytes, (struct span){(const char *)&empty, sizeof empty});
    wire_put_plan(&bytes, plan);
    crew->board_fd = memfd_create("fogtrap", MFD_CLOEXEC);
    bool written = crew->board_fd >= 0 && write_all(crew->board_fd, buffer_span(&bytes));
    buffer_free(&bytes);
    void *board =
        written ? mmap(NULL, sizeof empty, PROT_READ | PROT_WRITE, MAP_SHARED, crew->board_fd, 0)
                : MAP_FAILED;
    crew->board = board == MAP_FAILED ? NULL : board;
    return crew->board != NULL;
}

bool crew_open(struct crew *crew, uv_loop_t *loop, int queue, const struct plan *plan, int size,
               struct error *error)
{
    *crew =
        (struct crew){.loop = loop, .queue = queue, .board_fd = -1, .size = size, .ended = size};
    crew->members = must_calloc(size, sizeof *crew->members);
    proc_read(getpid(), getpid(), "children", &crew->strangers);
    if (!family_adopt_orphans(error))
        return false;
    if (!post_plan(crew, plan))
        return fail_errno(error, "the workers' plan", "share it");
    for (int slot = 0; slot < size; slot++) {
        if (!crew_start(crew, slot, error))
            return false;
    }
    return true;
}

/* A shell that execs us leaves us its children, and they may leave us theirs. Those are in our
 * session, or were there at the start; a worker's never are. */
static bool is_orphan(pid_t child, void *context)
{
    const struct crew *crew = context;
    for (int slot = 0; slot < crew->size; slot++) {
        if (crew->members[slot].process && crew->members[slot].process->pid == child)
            return false;
    }
    pid_t stranger;
    for (const char *list = buffer_text(&crew->strangers); family_next_id(&list, &stranger);) {
        if (stranger == child || getsid(stranger) == getsid(child))
            return false;
    }
    return getsid(child) != getsid(0);
}

void crew_end_orphans(struct crew *crew)
{
    family_end(is_orphan, NULL, crew);
}

/* A SIGCONT to a worker that is exiting could cancel the stop that LeakSanitizer waits for. */
static void wake_if_stopped(uv_process_t *worker)
{
    siginfo_t stop = {0};
    if (waitid(P_PID, worker->pid, &stop, WSTOPPED | WNOHANG | WNOWAIT) == 0 && stop.si_pid != 0)
        uv_process_kill(worker, SIGCONT);
}

void crew_close(struct crew *crew)
{
    bool all_tidy = true;
    for (int slot = 0; slot < crew->size; slot++) {
        if (crew->members[slot].process) {
            uv_process_kill(crew->members[slot].process, SIGTERM);
            wake_if_stopped(crew->members[slot].process);
        }
    }
    while (crew->ended < crew->size)
        uv_run(crew->loop, UV_RUN_ONCE);
    for (int slot = 0; slot < crew->size; slot++)
        all_tidy &= !crew->members[slot].ending.signal && !crew->members[slot].ending.exit_code;
    if (!all_tidy)
        crew_end_orphans(crew);
    if (crew->board)
        munmap(crew->board, sizeof *crew->board);
    close_once(&crew->queue);
    close_once(&crew->board_fd);
    buffer_free(&crew->strangers);
    free(crew->members);
}
