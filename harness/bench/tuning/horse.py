"""A real solver as a tuning problem: some of the horse planner's constants.

Every game is played by the real fogtrap."""

import json
import math
import subprocess
from dataclasses import dataclass
from pathlib import Path
from statistics import fmean
from typing import Any

from problems import Parameter, Setting

CASES = 5  # in each scenario
TEST_CASES = 1500
CONSTANTS = {
    "small": [
        Parameter("follow_up_share", 0, 2),
        Parameter("call_bonus", 0, 10),
        Parameter("neighbour_bonus", -1, 1),
        Parameter("king_move_cost", 0, 10),
        Parameter("inside_worth", 0, 10),
        Parameter("delay", 0.1, 100, log=True),
    ],
    "larger": [
        Parameter("remoteness_cost", 0, 1),
        Parameter("king_move_cost", 0, 10),
        Parameter("rook_step_cost", 0, 10),
        Parameter("inside_worth", 0, 10),
        Parameter("entry_bonus", 0, 10),
        Parameter("trip_loss", 0, 10),
    ],
}


@dataclass(frozen=True)
class Horse:
    build: Path
    name: str  # of a scenario here

    @property
    def parameters(self) -> list[Parameter]:
        return CONSTANTS[self.name]

    def fogtrap(self, command: str, seed: int, *words: str) -> Any:
        scenario = Path(__file__).with_name(f"{self.name}.json")
        call = [str(self.build / "bin/fogtrap"), command, str(scenario), "--seed", str(seed)]
        call += ["-j", "1", "--no-pin", "--reuse", "-o", "-", *words]
        done = subprocess.run(call, capture_output=True, text=True)
        if done.returncode > 1:
            raise RuntimeError(done.stderr)
        return json.loads(done.stdout)

    def costs(self, setting: Setting, seeds: range) -> list[float]:
        values = [f"{one.name}={value}" for one, value in zip(self.parameters, setting)]
        repeat = str(len(seeds) // CASES)
        report = self.fogtrap("run", seeds.start, "--repeat", repeat, "--", "@horse-best", *values)
        return [case["cost"] if case["verdict"] == "AC" else math.inf for case in report["cases"]]

    def mean(self, setting: Setting) -> float:
        """On cases that no tuner plays."""
        return fmean(self.costs(setting, range(TEST_CASES)))

    def tune(self, budget: int, seed: int) -> Any:
        values = " ".join(f"{one.name}={{{one.name}}}" for one in self.parameters)
        ranges = [word for one in self.parameters for word in ("-P", one.name, one.range())]
        return self.fogtrap("tune", seed, f"@horse-best {values}", *ranges, "--budget", str(budget))
