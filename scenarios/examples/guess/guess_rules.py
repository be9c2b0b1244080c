"""Guess the number: the rules that the three judges share.

An input file holds N and a secret in 1..N. The judge sends N. The solver sends one guess a line,
and hears "higher", "lower" or "correct". It has 50 guesses, and fewer are better.
"""

import re
import sys
from pathlib import Path

GUESSES_MAX = 50


class WrongAnswer(Exception):
    pass


def play(input_path: str) -> int:
    """Returns the guesses that the solver needed."""
    size, secret = map(int, Path(input_path).read_text().split())
    print(size, flush=True)
    for count in range(1, GUESSES_MAX + 1):
        line = sys.stdin.buffer.readline(100).decode(errors="replace")
        if not line:
            raise WrongAnswer(f"guess {count} never came")
        if not re.fullmatch(r"[0-9]+", line.strip()) or not 1 <= int(line) <= size:
            raise WrongAnswer(f"guess {count}: {line.strip()!r} is not a number in 1..{size}")
        if int(line) == secret:
            print("correct", flush=True)
            return count
        print("higher" if secret > int(line) else "lower", flush=True)
    raise WrongAnswer(f"{GUESSES_MAX} guesses did not find {secret}")
