"""Prints an input: generator.py SEED"""

import random
import sys

SIDE = 1000


def main(seed: int) -> None:
    chance = random.Random(seed)
    count = chance.randint(20, 50)
    print(count)
    for cell in chance.sample(range(SIDE * SIDE), count):
        print(*divmod(cell, SIDE))


if __name__ == "__main__":
    main(int(sys.argv[1]))
