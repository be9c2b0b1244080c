import json
import os
import resource
import shutil
import signal
import subprocess
import tempfile
from pathlib import Path

import pytest
from misbehaviours import EASY, LOOSE, WIN, program
from processes import alive_here, children_of, script, started, wait_until
from support import FOGTRAP, fogtrap, load, run, scenario


@pytest.fixture
def bystander():
    """A process of ours, in the process group that fogtrap is started from."""
    with subprocess.Popen(["cat"], stdin=subprocess.PIPE, cwd="/") as process:
        yield process
        assert process.poll() is None


def hanging_run():
    source = scenario("horse", {**EASY, "count": 4}, limits=LOOSE)
    return started("run", source, "-j", 2, "--", *program("leave_children", "hanging"))


def test_nothing_outlives_its_own_case(bystander):
    """Each solver fails if its worker still has a child from the case before."""
    solver = script(
        "solver",
        "read children < /proc/$PPID/task/$PPID/children",
        '[ "$children" = $$ ] || exit 1',
        f"exec '{program('leave_children')[0]}'",
    )
    run(scenario("horse", {**EASY, "count": 5}), solver, options=["-j", 1])
    assert alive_here() == []


def test_nothing_outlives_a_case_that_is_stopped(bystander):
    source = scenario("horse", EASY, limits={"wall_ms": 200})
    run(source, *program("leave_children", "hanging"), expect=1)
    assert alive_here() == []


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGHUP])
@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_nothing_outlives_an_interrupted_run(number, send):
    with hanging_run() as process:
        wait_until(Path("hanging").exists)
        send(process.pid, number)
        assert process.wait(60) == 130
        assert alive_here() == []


@pytest.mark.parametrize("send", [os.kill, os.killpg])
def test_workers_clean_up_after_a_killed_run(send):
    with hanging_run() as process:
        wait_until(Path("hanging").exists)
        send(process.pid, signal.SIGKILL)
        wait_until(lambda: alive_here() == [])


def test_solver_that_kills_its_group_hits_only_itself(bystander):
    report = run(scenario("horse", {**EASY, "count": 3}), "sh", "-c", "kill -KILL 0", expect=1)
    assert [case["reason"] for case in report["cases"]] == ["signal"] * 3


def test_child_inherited_from_a_wrapper_is_left_alone():
    """After `helper & exec fogtrap`, the helper is fogtrap's child."""
    line = 'sleep 300 >&- 2>&- & echo $! > helper; exec "$@"'
    command = [FOGTRAP, "run", scenario("horse", EASY), "--", *program("leave_children")]
    subprocess.run(["sh", "-c", line, "sh", *command], check=True, stdout=subprocess.DEVNULL)
    helper = int(Path("helper").read_text())
    assert alive_here() == [helper]
    os.kill(helper, signal.SIGKILL)


def test_solver_inherits_only_its_three_streams():
    source = scenario("horse", {**EASY, "count": 4})
    with open("unrelated", "w") as unrelated:
        options = ["-o", "out.json", "--transcripts", "t", "-j", 2]
        fogtrap(
            "run",
            source,
            *options,
            "--",
            *program("check_inheritance"),
            pass_fds=[unrelated.fileno()],
        )


@pytest.mark.parametrize("closed", ["<&-", ">&-", "<&- >&- 2>&-"])
def test_caller_may_close_its_streams(closed):
    command = [FOGTRAP, "run", scenario("horse", EASY), "-o", "out.json", "--", WIN]
    subprocess.run(["sh", "-c", f'exec "$@" {closed}', "sh", *command], timeout=60)
    assert load("out.json")["summary"]["passed"] == 1


def test_dead_worker_is_a_judge_error_and_leaves_nothing():
    solver = script(
        "solver",
        f"[ -e hanging ] && exec '{WIN}'",
        f"exec '{program('leave_children')[0]}' hanging",
    )
    source = scenario("horse", {**EASY, "count": 4}, limits=LOOSE)
    with started("run", source, "-j", 1, "-o", "out.json", "--", solver) as process:
        wait_until(Path("hanging").exists)
        (worker,) = children_of(process.pid)
        os.kill(worker, signal.SIGKILL)
        assert process.wait(60) == 3
    assert [case["reason"] for case in load("out.json")["cases"]] == ["harness", None, None, None]
    assert alive_here() == []


@pytest.mark.parametrize("name", ["crash_at_once", "exit_early", "forget_flush"])
def test_failing_reference_is_a_judge_error(name):
    source = scenario("horse", EASY, reference=[str(*program(name))])
    (case,) = run(source, WIN, expect=3)["cases"]
    assert (case["verdict"], case["reason"]) == ("JE", "reference")


def check_blames_no_solver(done):
    assert done.returncode in (0, 3), done
    if done.stdout:
        verdicts = {case["verdict"] for case in json.loads(done.stdout)["cases"]}
        assert verdicts <= {"AC", "JE"} and ("JE" in verdicts) == (done.returncode == 3)
    else:
        assert done.returncode == 3 and done.stderr
    return done.returncode


def limited(kind, most):
    return lambda: resource.setrlimit(kind, (most, most))


def test_running_out_of_descriptors_is_a_judge_error():
    arguments = ["run", scenario("horse", {**EASY, "count": 3}), "-j", 2, "-o", "-", "--", WIN]
    codes = [
        check_blames_no_solver(
            fogtrap(*arguments, expect=None, preexec_fn=limited(resource.RLIMIT_NOFILE, most))
        )
        for most in [*range(5, 30), 64]
    ]
    assert (codes[0], codes[-1]) == (3, 0)


@pytest.fixture
def run_unprivileged():
    """Runs a copy of fogtrap as a user that is not root, in a directory open to that user."""
    user = {"user": 70000 + os.getpid(), "group": 65534} if os.getuid() == 0 else {}
    with tempfile.TemporaryDirectory() as directory:
        os.chmod(directory, 0o777)
        os.chdir(directory)
        for path in FOGTRAP, *program("leave_children"), *program("forget_flush"), WIN:
            shutil.copy(path, ".")
        os.chmod(scenario("horse", {**EASY, "count": 3}), 0o644)
        # The leak check at exit needs a process of its own.
        environment = {**os.environ, "ASAN_OPTIONS": "detect_leaks=0", "TMPDIR": directory}
        yield lambda solver, report="-", **options: subprocess.run(
            ["./fogtrap", "run", "scenario.json", "-j", "2", "-o", report, "--", solver],
            capture_output=True,
            env=environment,
            timeout=60,
            **user,
            **options,
        )


def test_root_is_not_needed(run_unprivileged):
    assert run_unprivileged("./leave_children").returncode == 0
    assert alive_here() == []
    assert json.loads(run_unprivileged("./forget_flush").stdout)["cases"][0]["reason"] == "idle"


def test_directory_without_write_permission_is_refused(run_unprivileged):
    os.mkdir("closed", 0o555)
    done = run_unprivileged("./win", "closed/out.json")
    assert done.returncode == 2 and b"Permission denied" in done.stderr


def test_running_out_of_processes_is_a_judge_error(run_unprivileged):
    codes = [
        check_blames_no_solver(
            run_unprivileged("./win", preexec_fn=limited(resource.RLIMIT_NPROC, most))
        )
        for most in range(1, 6)
    ]
    assert codes[0] == 3
