"""A plain judge: plain_judge.py INPUT"""

import sys

from guess_rules import WrongAnswer, play


def main(input_path: str) -> int:
    try:
        print(f"Score = {play(input_path)}", file=sys.stderr)
    except WrongAnswer as wrong:
        print(wrong, file=sys.stderr)
        return 1
    return 0


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
