"""The shortest tour: the rules that the two judges share.

An input holds N, and then N towns, one "x y" a line. The solver prints one line: the towns, from 1,
in the order in which it visits them. The score is the length of the round trip; less is better.
"""

import math


def score(problem: str, answer: str) -> tuple[int, str]:
    """The length and no complaint; or 0, which is how AtCoder's tools reject, and the reason."""
    count, *numbers = map(int, problem.split())
    towns = list(zip(numbers[::2], numbers[1::2]))
    if sorted(answer.split()) != sorted(str(town + 1) for town in range(count)):
        return 0, f"the tour must visit each of the towns 1..{count} once\n"
    tour = [towns[int(word) - 1] for word in answer.split()]
    return round(sum(map(math.dist, tour, tour[1:] + tour[:1]))), ""
