"""An interactor in testlib's convention: testlib_interactor.py INPUT OUTPUT ANSWER"""

import sys
from pathlib import Path

from guess_rules import WrongAnswer, play

OK, WRONG_ANSWER = 0, 1


def main(input_path: str, output_path: str, _answer_path: str) -> int:
    try:
        guesses = play(input_path)
    except WrongAnswer as wrong:
        print(f"wrong answer {wrong}", file=sys.stderr)
        return WRONG_ANSWER
    Path(output_path).write_text(f"{guesses}\n")
    return OK


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
