"""A judge to start from: put your own problem here. It gets an input file as its argument.

The file holds FLOORS, EGGS and the secret: the highest floor, 0 to FLOORS, from which an egg does
not break. The judge sends "FLOORS EGGS". The solver sends "drop FLOOR" and hears "safe" or "broke",
while it has eggs, and ends with "answer FLOOR". Fewer moves are better.
"""

import re
import sys
from pathlib import Path


def main() -> None:
    floors, eggs, secret = map(int, Path(sys.argv[1]).read_text().split())
    print(floors, eggs, flush=True)  # standard output goes to the solver

    # sys.exit with a text rejects the solver, and the text becomes the case's message.
    for move in range(1, floors + 2):
        line = sys.stdin.buffer.readline(100).decode(errors="replace").strip()
        parts = re.fullmatch(r"(drop|answer)\s+([0-9]+)", line)
        if not parts:
            sys.exit(f"move {move}: expected drop FLOOR or answer FLOOR, not {line!r}")
        floor = int(parts[2])
        if parts[1] == "answer":
            if floor != secret:
                sys.exit(f"the answer is {secret}, not {floor}")
            print(f"Score = {move}", file=sys.stderr)  # the case's cost; exit 0 accepts
            return
        if eggs == 0:
            sys.exit(f"move {move}: no egg is left")
        if not 1 <= floor <= floors:
            sys.exit(f"move {move}: there is no floor {floor}")
        eggs -= floor > secret
        print("broke" if floor > secret else "safe", flush=True)
    sys.exit("more drops than floors")


if __name__ == "__main__":
    main()
