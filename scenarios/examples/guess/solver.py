"""Guesses the number. The optional argument is where to cut the range: 0.5 halves it."""

import sys


def main(cut: float) -> None:
    low, high = 1, int(input())
    while True:
        guess = low + int((high - low) * cut)
        print(guess, flush=True)
        reply = input()
        if reply == "correct":
            return
        low, high = (guess + 1, high) if reply == "higher" else (low, guess - 1)


if __name__ == "__main__":
    main(float(sys.argv[1]) if len(sys.argv) > 1 else 0.5)
