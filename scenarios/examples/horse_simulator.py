"""A small judge for the hedgehog in the fog, to copy and change.

Try it with: fogtrap pair 'python3 horse_simulator.py' '@horse-reference-1'
"""

import argparse
import random
import sys

MOVES_MAX = 10000
STEPS = [(1, 0), (-1, 0), (0, 1), (0, -1)]


def read_move() -> tuple[int, int, int]:
    line = sys.stdin.readline()
    if not line:
        sys.exit("the solver left before it found the horse")
    words = line.split()
    if len(words) != 3 or not set(words) <= {"-1", "0", "1"} or words[2] == "-1":
        sys.exit(f"{line.strip()!r} is not a move: send dx dy call")
    return int(words[0]), int(words[1]), int(words[2])


def play(rows: int, cols: int, chance: random.Random) -> int:
    """Returns the moves that the hedgehog needed."""

    def is_inside(x: int, y: int) -> bool:
        return 1 <= x <= cols and 1 <= y <= rows

    x, y = chance.randint(1, cols), chance.randint(1, rows)
    horse_x, horse_y = chance.randint(1, cols), chance.randint(1, rows)
    print(rows, cols)
    print(x, y, flush=True)

    for move in range(1, MOVES_MAX + 1):
        dx, dy, call = read_move()
        x, y = x + dx, y + dy
        if not is_inside(x, y):
            sys.exit(f"move {move} leaves the valley")
        if call and (x, y) == (horse_x, horse_y):
            print(1, 0, 0, flush=True)
            return move
        dx, dy = chance.choice([s for s in STEPS if is_inside(horse_x + s[0], horse_y + s[1])])
        horse_x, horse_y = horse_x + dx, horse_y + dy
        print(0, dx, dy, flush=True)
    sys.exit(f"the horse is not found after {MOVES_MAX} moves")


def main() -> None:
    parser = argparse.ArgumentParser(description="Plays a horse that walks at random.")
    parser.add_argument("--rows", type=int, default=3)
    parser.add_argument("--cols", type=int, default=4)
    parser.add_argument("--seed", type=int, default=0)
    options = parser.parse_args()
    if min(options.rows, options.cols) < 2:
        parser.error("the valley is at least 2 by 2")
    moves = play(options.rows, options.cols, random.Random(options.seed))
    print(f"found on move {moves}", file=sys.stderr)


if __name__ == "__main__":
    main()
