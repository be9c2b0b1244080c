"""What a history of 1,000 runs costs; docs/measurements.md has the method."""

import os
import sqlite3
import statistics
import sys
import tempfile
from contextlib import closing
from pathlib import Path

from bench import measure, spread

RUNS = 1000
ROUNDS = 15
DATABASE = Path(".fogtrap/history.db")


def fill_with_copies() -> None:
    """Repeats runs 2 and 3, since playing a thousand would take an hour."""
    with closing(sqlite3.connect(DATABASE)) as database, database:
        for table in "runs", "results", "steps", "reports", "packed_costs":
            key, *others = (row[1] for row in database.execute(f"PRAGMA table_info({table})"))
            values = ", ".join("?1 - 1" if name == "previous" else name for name in others)
            database.executemany(
                f"INSERT INTO {table} SELECT ?1, {values} FROM {table} WHERE {key} = 2 + ?1 % 2",
                [(number,) for number in range(4, RUNS + 1)],
            )
        database.execute("UPDATE runs SET time = number")


def main() -> None:
    fogtrap = str(Path(sys.argv[1]).resolve() / "bin/fogtrap")

    def run(solver: str, *options: str) -> float:
        return measure([fogtrap, "run", "horse-contest", *options, "--", solver]).seconds

    with tempfile.TemporaryDirectory() as directory:
        os.chdir(directory)
        measure([fogtrap, "history", "--init"])
        empty = DATABASE.stat().st_size
        for solver in "@horse-snake", "@horse-reference-1", "@horse-snake":
            run(solver)
        fill_with_copies()
        os.sync()
        size = DATABASE.stat().st_size
        plain, recorded, reused, reused_recorded, tables = [], [], [], [], []
        for _ in range(ROUNDS):
            tables.append(measure([fogtrap, "history", "-o", "history.json"]))
            plain.append(run("@horse-snake", "--no-history"))
            recorded.append(run("@horse-snake"))
            reused.append(run("@horse-snake", "--reuse", "--no-history"))
            reused_recorded.append(run("@horse-snake", "--reuse"))
        measure([fogtrap, "history", "--remove", *map(str, range(1, RUNS + 2 * ROUNDS + 1))])
        rows = {
            "a run that is not recorded, seconds": f"{statistics.median(plain):.2f}",
            "a recorded run, over that": spread(recorded, plain),
            "a `--reuse` run, not recorded, seconds": f"{statistics.median(reused):.2f}",
            "a recorded `--reuse` run, over that": spread(reused_recorded, reused),
            "`history -o`, seconds": f"{statistics.median(each.seconds for each in tables):.2f}",
            "`history -o`, MB of memory": f"{max(each.peak_mb for each in tables):.0f}",
            "on disk, MB": f"{size / 1e6:.0f}",
            "on disk after `--remove` of all, kB": f"{DATABASE.stat().st_size / 1e3:.0f}",
            "on disk when new, kB": f"{empty / 1e3:.0f}",
        }
        print(f"| with {RUNS:,} runs of `horse-contest` stored | |\n|---|---|")
        for name, figure in rows.items():
            print(f"| {name} | {figure} |")


if __name__ == "__main__":
    main()
