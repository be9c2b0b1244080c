"""Other tuners. Each has the whole budget for its search, and plays settings on shared cases."""

import importlib
import math
import random
import subprocess
import warnings
from functools import partial
from pathlib import Path
from statistics import fmean
from typing import Any, Callable, Protocol

from problems import Parameter, Setting


class Problem(Protocol):
    @property
    def parameters(self) -> list[Parameter]:
        ...

    def costs(self, setting: Setting, seeds: range) -> list[float]:
        ...


def block(seed: int, number: int, size: int) -> range:
    first = seed * 10**6 + number * size
    return range(first, first + size)


def start_of(problem: Problem) -> Setting:
    return [parameter.start() for parameter in problem.parameters]


def random_search(problem: Problem, budget: int, seed: int, cases: int) -> Setting:
    draw = random.Random(seed)
    settings = [start_of(problem)]
    while len(settings) < budget // cases:
        settings.append([parameter.at(draw.random()) for parameter in problem.parameters])
    return min(settings, key=lambda setting: fmean(problem.costs(setting, block(seed, 0, cases))))


def tpe(problem: Problem, budget: int, seed: int, cases: int, multivariate: bool) -> Setting:
    optuna = importlib.import_module("optuna")
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    warnings.simplefilter("ignore", optuna.exceptions.ExperimentalWarning)

    def suggest(trial: Any, one: Parameter) -> Any:
        if one.kind == "list":
            return trial.suggest_categorical(one.name, range(int(one.high) + 1))
        method = trial.suggest_int if one.kind == "whole" else trial.suggest_float
        return method(one.name, one.low, one.high, log=one.log)

    def objective(trial: Any) -> float:
        setting = [suggest(trial, parameter) for parameter in problem.parameters]
        return fmean(problem.costs(setting, block(seed, 0, cases)))

    sampler = optuna.samplers.TPESampler(seed=seed, multivariate=multivariate)
    study = optuna.create_study(sampler=sampler)
    study.enqueue_trial({parameter.name: parameter.start() for parameter in problem.parameters})
    study.optimize(objective, n_trials=budget // cases)
    return [study.best_params[parameter.name] for parameter in problem.parameters]


def irace(problem: Problem, budget: int, seed: int, cases: int, test: str) -> Setting:
    """An instance is a block of cases. A failure costs much, since irace charges for a rejected
    setting (Inf) too, and gives up if a race has only those."""
    rows = []
    for one in problem.parameters:
        kind = {"real": "r", "whole": "i", "list": "c"}[one.kind] + ",log" * one.log
        rows.append(f'{one.name} "" {kind} ({one.range().replace("..", ",").split(":")[0]})')
    start = " ".join(f"{value:.4g}" for value in start_of(problem))
    script = Path(__file__).with_name("irace.R")
    words = ["Rscript", str(script), "\n".join(rows), start, str(budget // cases), str(seed), test]
    with subprocess.Popen(words, stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True) as r:
        assert r.stdin and r.stdout
        for line in r.stdout:
            verb, *values = line.split() or [""]
            if verb == "best":
                return list(map(float, values))
            if verb == "play":
                seeds = block(seed, int(values[0]), cases)
                cost = fmean(problem.costs(list(map(float, values[1:])), seeds))
                print(cost if math.isfinite(cost) else 1000, file=r.stdin, flush=True)
    raise RuntimeError("irace gave no result")


Tuner = Callable[[Problem, int, int], Setting]


def set_ups(trials: list[int], races: list[tuple[int, str]]) -> dict[tuple[str, str], Tuner]:
    """By tuner and set-up. The numbers are of the cases in a trial, or in an instance of irace."""
    found: dict[tuple[str, str], Tuner] = {}
    for cases in trials:
        found["TPE", f"{cases}"] = partial(tpe, cases=cases, multivariate=False)
        found["TPE", f"{cases}, multivariate"] = partial(tpe, cases=cases, multivariate=True)
        found["random", f"{cases}"] = partial(random_search, cases=cases)
    for cases, test in races:
        found["irace", f"{cases}, {test}"] = partial(irace, cases=cases, test=test)
    return found
