"""External judges and solvers as shell scripts, so that a test shows both sides at a glance."""

import os
from pathlib import Path

from support import SOURCE, run, scenario

EXAMPLES = SOURCE / "scenarios" / "examples"
EXITS = {"kattis": (42, 43), "testlib": (0, 1), "plain": (0, 1), "atcoder": (0, 1)}
AC, WA, JE = ("AC", None), ("WA", "rejected"), ("JE", "judge")

CRASH = "kill -SEGV $$"
SPIN = "while :; do :; done"
HANG = "exec sleep 1000"


def shell(script):
    """The judge's files become $1, $2 and $3."""
    return ["sh", "-c", script, "sh"]


def external(script, protocol="kattis", count=1, limits=None, reference=None, **judge):
    """Writes a scenario of `count` inputs. In the script, `accept` and `reject` end the judge."""
    Path("data").mkdir(exist_ok=True)
    for number in range(1, count + 1):
        Path(f"data/{number}.in").write_text(f"{number}\n")
    endings = "accept() { exit %d; }; reject() { exit %d; }; " % EXITS[protocol]
    if "judge_limits" in judge:
        judge["limits"] = judge.pop("judge_limits")
    keys = {"limits": limits, "reference": reference}
    return scenario(
        "external",
        {"inputs": "data/*.in"},
        judge={"command": shell(endings + script), "protocol": protocol, **judge},
        **{key: value for key, value in keys.items() if value},
    )


def play(judge, solver, options=(), **keys):
    """The report's entry for one case between two scripts."""
    (case,) = run(external(judge, **keys), *shell(solver), options=options, expect=None)["cases"]
    return case


def ruling(case):
    return case["verdict"], case["reason"]


def is_alive(pid_file):
    try:
        os.kill(int(Path(pid_file).read_text()), 0)
    except ProcessLookupError:
        return False
    return True
