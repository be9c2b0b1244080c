"""One solver for each way to misbehave, and the verdict that it must get."""

import sys
from typing import NamedTuple

from support import PROGRAMS, SOURCE

# "1 0 1" wins at once.
EASY = {
    "rows": 2,
    "cols": 2,
    "hedgehog": {"x": 1, "y": 1},
    "horse": {"x": 2, "y": 1},
    "policy": "still",
}
WIN = PROGRAMS / "win"

# Only the limit that a solver is meant to break is tight.
LOOSE = {"cpu_ms": 20000, "wall_ms": 60000, "memory_mb": 512}
CPU = {"cpu_ms": 40}
WALL = {"wall_ms": 200}
MEMORY = {"memory_mb": 64}


class Misbehaviour(NamedTuple):
    command: list
    verdict: str
    reason: str = None
    says: str = ""
    limits: dict = {}


def program(name, *arguments):
    return [PROGRAMS / name, *arguments]


def wrapped(name):
    """Run by a shell that waits for it."""
    return ["sh", "-c", '"$0"; exit', PROGRAMS / name]


def python(name):
    return [sys.executable, "-I", "-S", SOURCE / "harness/tests/programs" / name]


def named(name, *expected, **more):
    return {name: Misbehaviour(program(name), *expected, **more)}


MISBEHAVIOURS = {
    **named("illegal_then_crash", "WA", "illegal-move", 'move 1: "-1 0 0"'),
    **named("illegal_then_spin", "WA", "illegal-move", limits=CPU),
    **named("crash_at_once", "RTE", "signal", "SIGSEGV"),
    **named("crash_mid_line", "RTE", "signal", "SIGFPE"),
    **named("exit_with_code", "RTE", "exit-code", "exit code 7"),
    **named("exit_early", "WA", "early-exit", "move 2"),
    **named("win_then_crash", "RTE", "signal", "SIGABRT"),
    **named("win_then_spin", "TLE", "cpu", "after the game", CPU),
    **named("win_then_sleep", "TLE", "wall", "after the game", WALL),
    **named("win_then_talk", "WA", "extra-output", '"found it"'),
    **named("win_then_read", "AC"),
    **named("spin", "TLE", "cpu", "40 ms", CPU),
    **named("oversleep", "TLE", "wall", "200 ms", WALL),
    **named("stop_in_read", "TLE", "wall", "600 ms", {"wall_ms": 600}),
    **named("forget_flush", "TLE", "idle", "fflush(stdout)"),
    "forget_flush_in_python": Misbehaviour(python("forget_flush.py"), "TLE", "idle", "flush=True"),
    "forget_flush_wrapped": Misbehaviour(wrapped("forget_flush"), "TLE", "idle", "flush"),
    **named("forget_newline", "TLE", "idle", "newline"),
    **named("think_slowly", "AC"),
    **named("think_beside_reader", "AC"),
    **named("never_read", "AC"),
    **named("close_input", "AC"),
    **named("close_output", "TLE", "idle"),
    **named("send_ahead", "AC"),
    **named("write_bytewise", "AC"),
    **named("open_dev_stdin", "AC"),
    **named("endless_line", "OLE", "output", "65536"),
    **named("blank_flood", "TLE", "cpu", limits=CPU),
    "error_flood": Misbehaviour(program("error_flood", 8), "AC"),
    **named("print_garbage", "WA", "malformed", r"1\x00 \xff"),
    **named("overflow_number", "WA", "illegal-move"),
    **named("grow_memory", "MLE", "memory", "64 MB", MEMORY),
    **named("spike_memory", "MLE", "memory", "64 MB", MEMORY),
    **named("reserve_memory", "AC", limits=MEMORY),
    "spin_wrapped": Misbehaviour(wrapped("spin"), "TLE", "cpu", limits=CPU),
    "spike_memory_wrapped": Misbehaviour(wrapped("spike_memory"), "MLE", "memory", limits=MEMORY),
    **named("spin_in_orphan", "TLE", "cpu", limits=CPU),
    **named("leave_children", "AC"),
}
