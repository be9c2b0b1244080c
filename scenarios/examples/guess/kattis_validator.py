"""A Kattis output validator: kattis_validator.py INPUT ANSWER FEEDBACK_DIRECTORY/"""

import sys
from pathlib import Path

from guess_rules import WrongAnswer, play

ACCEPTED, REJECTED = 42, 43


def main(input_path: str, _answer_path: str, feedback: str) -> int:
    message = Path(feedback, "judgemessage.txt")
    try:
        guesses = play(input_path)
    except WrongAnswer as wrong:
        message.write_text(f"{wrong}\n")
        return REJECTED
    message.write_text(f"found with guess {guesses}\n")
    Path(feedback, "score.txt").write_text(f"{guesses}\n")
    return ACCEPTED


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
