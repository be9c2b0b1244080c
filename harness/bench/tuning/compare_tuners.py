"""Prints the tables on tuning in docs/measurements.md."""

import argparse
import importlib
import json
from collections import defaultdict
from dataclasses import replace
from functools import partial
from pathlib import Path
from statistics import median
from typing import Callable

from horse import CONSTANTS, Horse
from own import setting_of, simulate
from peers import Tuner, set_ups, start_of
from problems import FLAT, FORMULAS, Formula, Setting

BUDGET, HORSE_BUDGET = 6000, 1500
SET_UPS = set_ups([20, 60, 200], [(3, "F-test"), (10, "F-test"), (10, "t-test"), (20, "t-test")])
HORSE_SET_UPS = set_ups([15, 50, 100], [(5, "F-test"), (5, "t-test")])

Means = dict[tuple[str, str], list[float]]  # by tuner and set-up, one for each seed


def cached(path: Path, compute: Callable[[], float]) -> float:
    if not path.exists():
        path.parent.mkdir(exist_ok=True)
        path.write_text(json.dumps(compute()))
    return float(path.read_text())


def peer_means(build: Path, name: str, problem: Formula | Horse, seeds: range) -> Means:
    budget, peers = (HORSE_BUDGET, HORSE_SET_UPS) if name in CONSTANTS else (BUDGET, SET_UPS)

    def reach(tuner: Tuner, seed: int) -> float:
        return problem.mean(tuner(problem, budget, seed))

    means: Means = defaultdict(list)
    for seed in seeds:
        for key, tuner in peers.items():
            path = build / "tuning-peers" / " ".join([name, *key, str(seed)])
            means[key].append(cached(path, partial(reach, tuner, seed)))
    return means


def own_best(build: Path, problem: Formula | Horse, seed: int) -> Setting:
    if isinstance(problem, Horse):
        return setting_of(problem.tune(HORSE_BUDGET, seed))
    return setting_of(simulate(build, problem, BUDGET, seed))


def rank_sum_p(ours: list[float], theirs: list[float]) -> float:
    return float(importlib.import_module("scipy.stats").mannwhitneyu(ours, theirs).pvalue)


def print_distances(build: Path, names: list[str], seeds: range) -> None:
    print(
        "| problem | the start | fogtrap | TPE | irace | random search | p |\n" + "|---" * 7 + "|"
    )
    for name in names:
        problem: Formula | Horse = Horse(build, name) if name in CONSTANTS else FORMULAS[name]
        means = peer_means(build, name, problem, seeds)
        own = [problem.mean(own_best(build, problem, seed)) for seed in seeds]
        optimum = min(own + sum(means.values(), [])) if name in CONSTANTS else 100
        rows = [(problem.mean(start_of(problem)), ""), (median(own), "")]
        for tuner in "TPE", "irace", "random":
            rows.append(
                min((median(means[key]), f" ({key[1]})") for key in means if key[0] == tuner)
            )
        cells = [f"{mean / optimum - 1:.2%}{note}".replace("inf%", "fails") for mean, note in rows]
        cells.append(f"{rank_sum_p(own, min(means.values(), key=median)):.3f}")
        print("|", " | ".join([name, *cells]), "|", flush=True)


def print_honesty(build: Path, trials: int) -> None:
    print("\n| problem | budget | claims a gain | interval covers the truth | names a parameter |")
    print("|---" * 5 + "|")
    for name, problem, budget in [
        ("nothing matters", FLAT, 150),
        ("nothing matters", FLAT, 400),
        ("nothing matters, twice the noise", replace(FLAT, noise=0.5), 150),
        ("smooth", FORMULAS["smooth"], 400),
    ]:
        claims = covers = names = compared = 0
        for seed in range(trials):
            tuning = simulate(build, problem, budget, seed)
            found = tuning["confirmation"]
            truth = problem.mean(setting_of(tuning)) / problem.mean(setting_of(tuning, "start"))
            claims += found["outcome"] == "better"
            names += any(one["worst_mean"] is not None for one in tuning["parameters"])
            if found["cases"]:  # else the start won, and there is nothing to cover
                compared += 1
                covers += found["interval"][0] <= truth <= found["interval"][1]
        coverage = f"{covers / compared:.1%} of {compared}"
        cells = [name, str(budget), f"{claims / trials:.1%}", coverage, f"{names / trials:.1%}"]
        print("|", " | ".join(cells), "|", flush=True)


def main() -> None:
    names = [*FORMULAS, *CONSTANTS]
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path, help="a developer build; it keeps the peers' results")
    parser.add_argument("--problems", nargs="*", choices=names, default=names)
    parser.add_argument("--seeds", type=int, default=10)
    parser.add_argument("--trials", type=int, default=500, help="for the error rates")
    options = parser.parse_args()
    print_distances(options.build, options.problems, range(1, options.seeds + 1))
    if options.trials:
        print_honesty(options.build, options.trials)


if __name__ == "__main__":
    main()
