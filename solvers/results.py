#!/usr/bin/python3
"""Plays the bundled solvers, and prints the table of results in docs/solvers.md."""

import argparse
import json
import subprocess
import sys
import tempfile
from collections import defaultdict
from pathlib import Path
from statistics import mean
from typing import Any

Json = dict[str, Any]

REFERENCE = "@horse-reference-1"
HORSE_SOLVERS = ["@horse-snake", REFERENCE, "@horse-best"]
CAT_SOLVERS = ["@cat-fence", "@cat-best"]
MOVING = ["walk", "lazy", "bounce", "border"]
COUNT = 2000


def horse_rows() -> dict[str, list[Json]]:
    large: Json = {"rows": 30, "cols": 30, "max_calls": "area"}
    small: Json = {
        "rows": {"min": 2, "max": 10},
        "cols": {"min": 2, "max": 10},
        "max_calls": "area",
    }
    cells = [{"x": x, "y": y} for y in range(1, 31) for x in range(1, 31)]
    still = {**large, "policy": "still", "hedgehog": {"x": 12, "y": 17}}
    rows: dict[str, list[Json]] = {}
    rows["30 × 30, `still`"] = [{**still, "horse": cell} for cell in cells]
    for policy in MOVING:
        rows[f"30 × 30, `{policy}`"] = [{**large, "policy": policy, "count": COUNT}]
    rows["30 × 30, `adversary`"] = [
        {**large, "policy": "adversary", "hedgehog": cell} for cell in cells
    ]
    for policy in ["still", *MOVING, "adversary"]:
        rows[f"sides 2–10, `{policy}`"] = [{**small, "policy": policy, "count": COUNT}]
    return rows


def cat_rows() -> dict[str, list[Json]]:
    return {
        "cat, `random`": [{"max_blocks": 500, "policy": "random", "count": COUNT}],
        "cat, `adversary`": [{"max_blocks": 500, "policy": "adversary"}],
    }


def play(fogtrap: Path, game: str, rows: dict[str, list[Json]], solver: str) -> list[list[int]]:
    """The costs of each row's cases. Exits if any case fails."""
    groups = [
        {"name": f"row{number}", "points": 1, "cases": cases}
        for number, cases in enumerate(rows.values())
    ]
    with tempfile.NamedTemporaryFile("w", suffix=".json") as file:
        json.dump({"version": 1, "game": game, "seed": 1, "groups": groups}, file)
        file.flush()
        command = [str(fogtrap), "run", file.name, "-o", "-", "--", solver]
        done = subprocess.run(command, stdout=subprocess.PIPE, check=False)
    if done.returncode != 0:
        sys.exit(f"{solver}: fogtrap run exited with {done.returncode}")
    costs = defaultdict(list)
    for case in json.loads(done.stdout)["cases"]:
        costs[case["group"]].append(case["cost"])
    return list(costs.values())


def print_row(*cells: object) -> None:
    print("|", " | ".join(map(str, cells)), "|")


def print_game(fogtrap: Path, game: str, rows: dict[str, list[Json]], solvers: list[str]) -> None:
    """The last two solvers are the baseline and the best; the cat has no third."""
    results = [play(fogtrap, game, rows, solver) for solver in solvers]
    for label, *costs in zip(rows, *results):
        cells = [f"{mean(each):.1f} ({max(each)})" for each in costs]
        padding = [""] * (len(HORSE_SOLVERS) - len(cells))
        print_row(label, len(costs[0]), *padding, *cells, f"{sum(costs[-1]) / sum(costs[-2]):.3f}")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", nargs="?", type=Path, default=Path(__file__).parents[1] / "build")
    fogtrap = parser.parse_args().build.resolve() / "bin" / "fogtrap"
    if not fogtrap.exists():
        sys.exit(f"{fogtrap} does not exist; build it first")
    print_row("against", "cases", "snake", "baseline", "best", "best / baseline")
    print("|---|--:|--:|--:|--:|--:|")
    print_game(fogtrap, "cat", cat_rows(), CAT_SOLVERS)
    print_game(fogtrap, "horse", horse_rows(), HORSE_SOLVERS)


if __name__ == "__main__":
    main()
