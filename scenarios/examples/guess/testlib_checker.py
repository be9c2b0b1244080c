"""A checker in testlib's convention: testlib_checker.py INPUT OUTPUT ANSWER

The interactor left the number of guesses in OUTPUT; here it becomes the case's points.
"""

import sys
from pathlib import Path

POINTS = 7


def main(_input_path: str, output_path: str, _answer_path: str) -> int:
    print(f"points {int(Path(output_path).read_text())}", file=sys.stderr)
    return POINTS


if __name__ == "__main__":
    sys.exit(main(*sys.argv[1:]))
