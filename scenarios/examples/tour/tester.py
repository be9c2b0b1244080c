"""Starts the solver itself, as AtCoder's testers do: tester.py SOLVER ARG... < INPUT > OUTPUT"""

import subprocess
import sys

from tour_rules import score


def main(command: list[str]) -> None:
    problem = sys.stdin.read()
    solver = subprocess.run(
        command, input=problem, stdout=subprocess.PIPE, text=True, errors="replace", check=False
    )
    print(solver.stdout, end="")
    length, complaint = score(problem, solver.stdout)
    print(f"{complaint}Score = {length}", file=sys.stderr)


if __name__ == "__main__":
    if len(sys.argv) < 2:
        sys.exit("usage: tester.py SOLVER ARG... < INPUT > OUTPUT")
    main(sys.argv[1:])
