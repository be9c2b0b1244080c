"""Goes to the nearest town each time. The optional argument is how often to try to shorten the tour
by turning a part of it round."""

import math
import os
import random
import sys


def main(tries: int) -> None:
    towns = [tuple(map(int, input().split())) for _ in range(int(input()))]

    def distance(one: int, other: int) -> float:
        return math.dist(towns[one], towns[other])

    tour, left = [0], list(range(1, len(towns)))
    while left:
        tour.append(min(left, key=lambda town: distance(tour[-1], town)))
        left.remove(tour[-1])

    chance = random.Random(os.environ.get("FOGTRAP_SOLVER_SEED", "0"))
    for _ in range(tries):
        start, end = sorted(chance.sample(range(1, len(tour) + 1), 2))
        a, b, c, d = tour[start - 1], tour[start], tour[end - 1], tour[end % len(tour)]
        if distance(a, c) + distance(b, d) < distance(a, b) + distance(c, d):
            tour[start:end] = reversed(tour[start:end])
    print(*(town + 1 for town in tour))


if __name__ == "__main__":
    main(int(sys.argv[1]) if len(sys.argv) > 1 else 0)
