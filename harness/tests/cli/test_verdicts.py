"""ci/stress runs the first test with many more cases and jobs."""

import os
import re
import signal
import subprocess
import time
from collections import Counter
from pathlib import Path

import pytest
from misbehaviours import EASY, LOOSE, MISBEHAVIOURS, WIN, program
from processes import alive_here, script, started, wait_until
from support import FOGTRAP, PROGRAMS, fogtrap, load, run, scenario

CASES = int(os.environ.get("FOGTRAP_STRESS_CASES", 3))
JOBS = int(os.environ.get("FOGTRAP_STRESS_JOBS", 3))


def easy(count=1, **limits):
    return scenario("horse", {**EASY, "count": count}, limits={**LOOSE, **limits})


@pytest.mark.parametrize("name", MISBEHAVIOURS)
def test_misbehaviour(name):
    command, verdict, reason, says, limits = MISBEHAVIOURS[name]
    cases = run(easy(CASES, **limits), *command, options=["-j", JOBS], expect=None)["cases"]
    assert Counter((c["verdict"], c["reason"]) for c in cases) == {(verdict, reason): CASES}
    assert len({case["message"] for case in cases}) == 1
    assert says in (cases[0]["message"] or "")
    assert {case["score"] for case in cases} == {10 if verdict == "AC" else 0}
    assert all((case["cost"] is None) == (verdict != "AC") for case in cases)
    assert alive_here() == []


def test_failed_case_keeps_dialogue_and_standard_error():
    solver = script("solver", "echo 0 0 1", "echo thinking >&2", "echo oops")
    (case,) = run(easy(), solver, expect=1)["cases"]
    assert case["dialogue"] == ["<2 2", "<1 1", ">0 0 1", "<0 0 0", ">oops"]
    assert case["stderr"] == ["thinking"]


def test_run_goes_on_after_a_failure():
    solver = script("solver", '[ "$FOGTRAP_SOLVER_SEED" = 2 ] && kill -SEGV $$', f"exec '{WIN}'")
    source = scenario("horse", *({**EASY, "solver_seed": seed} for seed in (1, 2, 3)))
    report = run(source, solver, options=["-j", 1], expect=1)
    assert [case["verdict"] for case in report["cases"]] == ["AC", "RTE", "AC"]


def test_growing_solver_is_stopped_on_the_way():
    (case,) = run(easy(memory_mb=64), *program("grow_memory"), expect=1)["cases"]
    assert 64 * 1024 < case["usage"]["peak_rss_kb"] < 1024 * 1024


def test_waiting_for_the_cpu_is_not_wall_time():
    """Sixteen solvers share one CPU, so each is on it for a sixteenth of the time."""
    cpu = {min(os.sched_getaffinity(0))}
    arguments = ["run", easy(16, cpu_ms=40, wall_ms=300), "-j", 16, "-o", "out.json"]
    fogtrap(
        *arguments,
        "--",
        *program("spin"),
        expect=1,
        preexec_fn=lambda: os.sched_setaffinity(0, cpu),
    )
    assert {case["reason"] for case in load("out.json")["cases"]} == {"cpu"}


def test_time_that_the_whole_job_is_suspended_is_not_wall_time():
    """As when a scheduler preempts it."""
    solver = script("solver", "echo $PPID $$ > ids", "kill -STOP $PPID $$", f"exec '{WIN}'")
    with started("run", easy(wall_ms=1000), "--", solver) as process:
        wait_until(lambda: Path("ids").exists() and Path("ids").read_text())
        ids = [int(word) for word in Path("ids").read_text().split()]
        wait_until(lambda: ") T " in Path(f"/proc/{ids[1]}/stat").read_text())
        time.sleep(1.2)
        for pid in ids:
            os.kill(pid, signal.SIGCONT)
            time.sleep(0.05)
        assert process.wait(60) == 0


def test_solver_under_address_sanitizer_passes():
    source = Path(__file__).parent.parent / "programs" / "win.c"
    subprocess.run(["gcc", "-D_GNU_SOURCE", "-fsanitize=address", source, "-o", "win"], check=True)
    assert run(easy(memory_mb=64), "./win")["summary"]["passed"] == 1


def test_flood_is_not_kept():
    """The solver looks at its worker's peak after a gigabyte of errors and many blank lines."""
    solver = script(
        "solver",
        "yes '' | head -c 30000000",
        f"'{PROGRAMS}/error_flood' 1024",
        "grep VmHWM /proc/$PPID/status > peak",
    )
    assert run(easy(), solver)["summary"]["passed"] == 1
    assert int(Path("peak").read_text().split()[1]) < 25000


@pytest.mark.parametrize("on_terminal", [False, True])
def test_solver_output_cannot_steer_the_terminal(on_terminal):
    ours, theirs = os.openpty() if on_terminal else os.pipe()
    command = [FOGTRAP, "run", easy(), "--name", "a\x1b[2Jb", "--", *program("print_garbage")]
    assert subprocess.run(command, stdout=theirs, stderr=theirs).returncode == 1
    os.write(theirs, b"END")
    shown = b""
    while not shown.endswith(b"END"):
        shown += os.read(ours, 65536)
    os.close(ours)
    os.close(theirs)
    assert rb"\x1b[2J" in shown
    own_styles = r"\x1b\[[0-9;]*[mK]|\r" if on_terminal else "^"
    assert not re.search(r"[\0-\t\v-\x1f\x7f-\x9f]", re.sub(own_styles, "", shown.decode()))
