#include "os/supervisor.h"

#include <errno.h>
#include <signal.h>
#include <sys/prctl.h>
#include <sys/signalfd.h>
#include <sys/time.h>
#include <sys/wait.h>
#include <unistd.h>

#include "os/process_tree.h"

int64_t now_us(void)
{
    return (int64_t)(uv_hrtime() / 1000);
}

static void on_sample_due(uv_timer_t *timer)
{
    ((struct stage *)timer->data)->sample_due = true;
    uv_stop(timer->loop); /* or libuv, which runs overdue timers first, would then go to sleep */
}

static volatile sig_atomic_t alarm_rang;

static void on_alarm(int number)
{
    (void)number;
    alarm_rang = true;
}

bool stage_open(struct stage *stage, pid_t parent, struct error *error)
{
    *stage = (struct stage){0};
    sigset_t signals;
    sigemptyset(&signals);
    sigaddset(&signals, SIGPIPE);
    sigaddset(&signals, SIGXFSZ);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    sigemptyset(&signals);
    sigaddset(&signals, SIGCHLD);
    sigaddset(&signals, SIGHUP);
    sigaddset(&signals, SIGINT);
    sigaddset(&signals, SIGTERM);
    sigprocmask(SIG_BLOCK, &signals, NULL);
    sigaction(SIGALRM, &(struct sigaction){.sa_handler = on_alarm}, NULL);

    /* A core dump of a large solver would run into the wall limit. */
    setrlimit(RLIMIT_CORE, &(struct rlimit){0, 0});
    prctl(PR_SET_PDEATHSIG, SIGTERM);
    stage->dismissed = getppid() != parent;
    if (!family_adopt_orphans(error))
        return false;

    int failure = uv_loop_init(&stage->loop);
    int fd = failure ? -1 : signalfd(-1, &signals, SFD_CLOEXEC);
    if (fd < 0)
        return fail_harness(error, "cannot start a worker: %s",
                            uv_strerror(failure ? failure : -errno));
    stage->signals = watch_of(&stage->loop, fd);
    watch_for(&stage->signals, UV_READABLE);
    uv_timer_init(&stage->loop, &stage->timer);
    stage->timer.data = stage;
    return true;
}

void stage_close(struct stage *stage)
{
    watch_close(&stage->signals);
    uv_close((uv_handle_t *)&stage->timer, NULL);
    uv_run(&stage->loop, UV_RUN_NOWAIT);
    uv_loop_close(&stage->loop);
}

static void reap(struct stage *stage)
{
    for (;;) {
        /* Peek first: only an unreaped child still shows its process group. */
        siginfo_t child = {0};
        stage->childless = waitid(P_ALL, 0, &child, WEXITED | WNOHANG | WNOWAIT | __WALL) != 0;
        if (child.si_pid == 0)
            return;
        struct party *party = party_owning(stage, child.si_pid);
        int status;
        struct rusage usage;
        if (wait4(child.si_pid, &status, __WALL, &usage) > 0 && party)
            party_note_reaped(party, child.si_pid, status, &usage);
    }
}

static void take_signals(struct stage *stage)
{
    struct signalfd_siginfo signals[4];
    ssize_t size = read(stage->signals.fd, signals, sizeof signals);
    stage->signals.ready = false;
    for (ssize_t i = 0; i < size / (ssize_t)sizeof *signals; i++)
        stage->dismissed |= signals[i].ssi_signo != SIGCHLD;
    reap(stage);
}

static void start_timer(struct stage *stage, uint64_t first_ms)
{
    uv_update_time(&stage->loop);
    uv_timer_start(&stage->timer, on_sample_due, first_ms, SAMPLE_MS);
}

void stage_hurry(struct stage *stage)
{
    start_timer(stage, 1);
}

static void take_events(struct stage *stage, uv_run_mode mode)
{
    uv_run(&stage->loop, mode);
    for (int role = 0; role < ROLE_COUNT; role++) {
        if (stage->parties[role] && stage->parties[role]->error_pipe.ready)
            party_read_errors(stage->parties[role]);
    }
    if (stage->signals.ready)
        take_signals(stage);
}

void stage_wait(struct stage *stage)
{
    if (!uv_is_active((uv_handle_t *)&stage->timer))
        start_timer(stage, SAMPLE_MS);
    stage->sample_due = false;
    take_events(stage, UV_RUN_ONCE);
}

/* The alarm repeats, so one that rings just before the read is only a sample missed. */
void stage_sprint(struct stage *stage, bool on)
{
    struct timeval period = {.tv_usec = on ? SAMPLE_MS * 1000 : 0};
    setitimer(ITIMER_REAL, &(struct itimerval){period, period}, NULL);
    alarm_rang = stage->sample_due = false;
}

void stage_glance(struct stage *stage)
{
    stage->sample_due = alarm_rang;
    if (stage->sample_due) {
        alarm_rang = false;
        take_events(stage, UV_RUN_NOWAIT);
    }
}
