"""How cases are spread over workers, and workers over CPUs."""

import os
from pathlib import Path

from misbehaviours import EASY
from support import fogtrap, load, run, scenario

FIND = "read size; read cell; echo 1 0 1; read answer"


def cpus_of_solver(*options):
    run(scenario("horse", EASY), "sh", "-c", f"env -i nproc > cpus; {FIND}", options=options)
    return int(Path("cpus").read_text())


def test_a_solver_has_one_cpu_unless_pinning_is_off():
    assert cpus_of_solver() == 1
    assert cpus_of_solver("--no-pin") == len(os.sched_getaffinity(0))


def test_jobs_and_pinning_stay_within_the_affinity_mask():
    cpu = max(os.sched_getaffinity(0))
    solver = f"grep Cpus_allowed_list /proc/self/status > allowed; {FIND}"
    arguments = ["run", scenario("horse", EASY), "-o", "report.json", "--", "sh", "-c", solver]
    fogtrap(*arguments, preexec_fn=lambda: os.sched_setaffinity(0, {cpu}))
    assert load("report.json")["run"]["jobs"] == 1
    assert Path("allowed").read_text().split()[1] == str(cpu)


def test_a_slow_case_holds_up_no_other():
    """The first case can end only after the last has begun."""
    cases = [{**EASY, "solver_seed": 1}, {**EASY, "count": 50}, {**EASY, "solver_seed": 2}]
    solver = (
        "case $FOGTRAP_SOLVER_SEED in 1) until [ -e last ]; do sleep 0.05; done;; 2) : > last;; "
        f"esac; {FIND}"
    )
    source = scenario("horse", *cases, limits={"wall_ms": 30000})
    assert run(source, "sh", "-c", solver, options=["-j", 2])["summary"]["passed"] == 52
