"""Scores an output, as the tool of that name does in AtCoder's contests: vis.py INPUT OUTPUT"""

import sys
from pathlib import Path

from tour_rules import score


def main(input_path: str, output_path: str) -> None:
    answer = Path(output_path).read_text(errors="replace")
    length, complaint = score(Path(input_path).read_text(), answer)
    print(f"{complaint}Score = {length}")


if __name__ == "__main__":
    if len(sys.argv) != 3:
        sys.exit("usage: vis.py INPUT OUTPUT")
    main(*sys.argv[1:])
