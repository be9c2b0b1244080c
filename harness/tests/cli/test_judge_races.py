"""The order in which judge and solver end never decides a verdict.

ci/stress-judges runs these under load, with FOGTRAP_RACE_ROUNDS cases for each race.
"""

import os
from collections import Counter

import pytest
from judging import CRASH, HANG, SPIN, external, ruling, shell
from support import run

ROUNDS = int(os.environ.get("FOGTRAP_RACE_ROUNDS", 4))
JUDGE = 'echo go; read -r word || reject; [ "$word" = right ] || reject; accept'
FLOOD = "head -c 300000 /dev/zero"
AC, WA, JE = ("AC", None), ("WA", "rejected"), ("JE", "judge")
RTE, CPU, WALL = ("RTE", "signal"), ("TLE", "cpu"), ("TLE", "wall")

RACES = {
    "wrong answer, then crash": (JUDGE, f"echo wrong; {CRASH}", WA),
    "wrong answer, then crash, slow judge": (f"sleep 0.05; {JUDGE}", f"echo wrong; {CRASH}", WA),
    "wrong answer, then crash, slow verdict": (
        "read -r word; sleep 0.05; reject",
        f"echo wrong; {CRASH}",
        WA,
    ),
    "crash, then the silence is rejected": (JUDGE, CRASH, RTE),
    "crash in the middle of a line": (JUDGE, f"printf wro; {CRASH}", RTE),
    "clean exit, then the silence is rejected": (JUDGE, "exit 0", WA),
    "rejected, then spins": (JUDGE, f"echo wrong; {SPIN}", WA),
    "rejected, then writes on": (JUDGE, "exec yes wrong", WA),
    "rejected, then dies writing": (JUDGE, f"echo wrong; cat; {FLOOD}; kill -PIPE $$", WA),
    "accepted, then crashes": (JUDGE, f"echo right; {CRASH}", RTE),
    "accepted, then spins": (JUDGE, f"echo right; {SPIN}", CPU),
    "accepted, then sleeps": (JUDGE, f"echo right; {HANG}", WALL),
    "accepted, then writes on": (JUDGE, f"echo right; {FLOOD}", AC),
    "judge writes after the solver has gone": (f"cat; {FLOOD} && echo && accept", "exit 0", AC),
    "judge writes after the solver crashed": (f"{FLOOD} && {JUDGE}", CRASH, RTE),
    "judge crashes": (f"read -r word; {CRASH}", f"echo right; {CRASH}", JE),
    "judge sleeps for ever": (HANG, "read -r word", JE),
    "judge spins": (SPIN, "read -r word", JE),
    "judge gives an unknown code": ("read -r word; exit 9", "echo right; read -r word", JE),
    "a child holds the pipe": ("cat > /dev/null; accept", "setsid sleep 1000 & echo right", AC),
    "a child holds the pipe after a crash": (JUDGE, f"sleep 1000 & {CRASH}", RTE),
    "the judge's child holds the pipe": (f"sleep 1000 & {JUDGE}", "echo right; cat", AC),
    "deadlock": (JUDGE, "read -r go; read -r more", ("TLE", "idle")),
}


@pytest.mark.parametrize("options", [(), ("--transcripts", "talk")], ids=["direct", "relayed"])
@pytest.mark.parametrize("race", RACES)
def test_race(race, options):
    judge, solver, expected = RACES[race]
    tight = {"cpu_ms": 40, "wall_ms": 150}
    limits = {"limits": tight} if expected in (CPU, WALL) else {}
    if judge in (HANG, SPIN):
        limits = {"judge_limits": tight}
    source = external(judge, count=ROUNDS, **limits)
    report = run(source, *shell(solver), options=("-j", 4, *options), expect=None)
    assert Counter(map(ruling, report["cases"])) == {expected: ROUNDS}
