"""The bundled solvers keep the promises of docs/solvers.md."""

import json
import re
import subprocess
from collections import Counter
from functools import cache
from math import sqrt
from pathlib import Path
from statistics import mean, stdev

import pytest
from support import BUILD, SOURCE, fogtrap, load, run, run_reused, scenario

REFERENCE = "@horse-reference-1"
HORSE_SOLVERS = ["horse-best", "horse-snake", "horse-reference-1", "horse-reference-2"]
LARGE = {"rows": 30, "cols": 30, "max_calls": "area"}
SMALL = {"rows": {"min": 2, "max": 10}, "cols": {"min": 2, "max": 10}, "max_calls": "area"}

# Enough to tell the targets apart; solvers/results.py plays more.
COUNTS = {"walk": 400, "lazy": 400, "bounce": 600, "border": 200}


def costs(solver, *cases):
    """Every case must pass."""
    return [case["cost"] for case in run_reused(scenario("horse", *cases), solver)["cases"]]


@cache
def large_costs(solver, policy):
    return costs(solver, {**LARGE, "policy": policy, "count": COUNTS[policy]})


def cells(rows, cols):
    return [{"x": x, "y": y} for y in range(1, rows + 1) for x in range(1, cols + 1)]


def cost_of_a_still_horse(solver, rows, cols, x, y):
    case = {"rows": rows, "cols": cols, "policy": "still", "hedgehog": {"x": x, "y": y}}
    return costs(solver, {**case, "horse": "everywhere"})[0]


@pytest.mark.parametrize(
    "policy, known", [("walk", 162), ("lazy", 198), ("bounce", 40), ("border", 41)]
)
def test_reference_matches_an_independent_model(policy, known):
    moves = large_costs(REFERENCE, policy)
    assert mean(moves) == pytest.approx(known, abs=3 * stdev(moves) / sqrt(len(moves)))


def test_reference_wastes_few_moves_on_a_still_horse():
    assert cost_of_a_still_horse(REFERENCE, 30, 30, 12, 17) == pytest.approx(452, rel=0.01)


def test_reference_scores_100_against_itself():
    report = run("horse-contest", REFERENCE, options=["--case", "*10"])
    assert {case["group"] for case in report["cases"]} == {"small", "large"}
    assert {case["score"] for case in report["cases"]} == {10}
    mixed = scenario("horse", {**SMALL, "count": 20}, reference=[REFERENCE])
    assert run(mixed, REFERENCE)["summary"]["score"] == 100


@pytest.mark.parametrize(
    "policy, target", [("walk", 0.85), ("lazy", 0.93), ("bounce", 0.93), ("border", 0.93)]
)
def test_horse_best_beats_the_reference(policy, target):
    assert sum(large_costs("@horse-best", policy)) <= target * sum(large_costs(REFERENCE, policy))


def family_totals(solver):
    """Over the families of horse-expected, with more cases where games are short or close."""
    source = load(SOURCE / "scenarios/horse-expected.json")
    del source["reference"]
    for group in source["groups"]:
        for case in group["cases"]:
            usual = 100 if group["name"] == "small" else 12
            case["count"] = {"2x30": 1500, "30x2": 1500, "2x2": 200}.get(case["id"], usual)
    Path("families.json").write_text(json.dumps(source))
    totals = Counter()
    for case in run_reused("families.json", solver)["cases"]:
        totals[case["family"]] += case["cost"]
    return totals


def test_the_planner_has_no_weak_family():
    limits = {family: 1.03 * total for family, total in family_totals(REFERENCE).items()}
    assert {"large/pacing", "small/adversary"} < set(limits)
    for solver in ["@horse-reference-2", "@horse-best"]:
        totals = family_totals(solver)
        assert [family for family in limits if totals[family] > limits[family]] == [], solver


def test_horse_best_given_the_reference_s_constants_is_the_reference():
    table = (SOURCE / "solvers/horse/planner/constants.def").read_text()
    rows = [row.split(", ") for row in re.findall(r"^CONSTANT\((.*?)\)", table, re.MULTILINE)]
    settings = [f"{name}={reference}" for name, _, _, reference, _ in rows]
    source = scenario("horse", {**LARGE, "count": 20}, reference=["@horse-reference-2"])
    for extra, is_same in [([], True), (["inside_worth=9"], False)]:
        cases = run(source, "@horse-best", *settings, *extra)["cases"]
        assert all(case["cost"] == case["reference_cost"] for case in cases) == is_same


@pytest.mark.parametrize(
    "rows, cols, x, y", [(30, 30, 12, 17), (7, 5, 3, 7), (5, 6, 1, 2), (3, 2, 2, 2), (2, 9, 9, 1)]
)
def test_horse_best_never_wastes_a_move_on_a_still_horse(rows, cols, x, y):
    cost = cost_of_a_still_horse("@horse-best", rows, cols, x, y)
    assert cost == pytest.approx((rows * cols + 1) / 2)


def test_horse_best_finds_the_adversary_in_1000_moves():
    starts = cells(30, 30)[::29]
    cases = [{**LARGE, "policy": "adversary", "hedgehog": start} for start in starts]
    assert max(costs("@horse-best", *cases)) <= 1000


@pytest.mark.parametrize("solver", ["@horse-best", "@horse-snake"])
def test_contrary_horses_are_found_within_the_limits(solver):
    scripts = ["E W", "N S", "E S W N", "E E W stay", "N N N S S S", "E" + " stay" * 400]
    costs(solver, *({**LARGE, "script": script.split(), "count": 8} for script in scripts))


def test_horse_best_plays_the_largest_valley():
    vast = {"rows": 1000, "cols": 1000, "max_calls": "area"}
    costs("@horse-best", *({**vast, "policy": policy} for policy in ["bounce", "border"]))
    roaming = scenario("horse", {**vast, "policy": "walk", "max_moves": 5000})
    assert run(roaming, "@horse-best", expect=1)["cases"][0]["reason"] == "move-limit"


def talk(solver, said, *arguments, **environment):
    command = [BUILD / "libexec/fogtrap" / solver, *arguments]
    return subprocess.run(
        command, input=said, env=environment, capture_output=True, text=True, timeout=60
    )


@pytest.mark.parametrize("solver", HORSE_SOLVERS)
def test_a_judge_that_lies_is_reported(solver):
    two_steps_east_in_two_columns = "2 2\n1 1\n0 1 0\n0 1 0\n"
    done = talk(solver, two_steps_east_in_two_columns)
    assert done.returncode == 1 and "no horse fits" in done.stderr


@pytest.mark.parametrize("solver", HORSE_SOLVERS)
def test_one_process_plays_each_case_as_a_fresh_one_does(solver):
    policies = ["walk", "still", "bounce", "lazy", "adversary", "border"]
    cases = [{**SMALL, "policy": policy} for policy in policies] + [{**SMALL, "script": ["E", "W"]}]
    report = run(scenario("horse", *cases * 5), f"@{solver}", options=["--transcripts", "t"])
    said = moves = ""
    for case in report["cases"]:
        lines = Path("t", case["id"] + ".interaction").read_text().splitlines(keepends=True)
        said += f"{case['setup']['solver_seed']}\n"
        said += "".join(line[1:] for line in lines if line[0] == "<")
        moves += "".join(line[1:] for line in lines if line[0] == ">")
    done = talk(solver, said, FOGTRAP_REUSE="1")
    assert (done.returncode, done.stdout) == (0, moves)


@pytest.mark.parametrize(
    "argument, message",
    [
        ("horizon=0.5", 'horizon must be a number from 1 to 100, not "0.5"'),
        *((f"delay={text}", "delay must be a number") for text in ["", "3x", "nan", "1e9"]),
        *((word, "sets no constant. They are:\n  ") for word in ["delay", "dela=1", "--help"]),
    ],
)
def test_horse_best_refuses_a_wrong_constant(argument, message):
    done = talk("horse-best", "2 2\n1 1\n", argument)
    assert (done.returncode, done.stdout) == (2, "") and message in done.stderr


def test_cat_fence_earns_the_first_subtask_only():
    assert run("cat-contest", "@cat-fence", expect=1)["summary"]["score"] == 35


def test_cat_best_scores_100():
    report = run("cat-contest", "@cat-best")
    assert report["summary"]["score"] == 100
    assert {case["cost"] for case in report["cases"]} == {9}


def test_cat_best_is_proved_at_9_blocks():
    done = fogtrap("prove", "cat", "--max-blocks", 9, "-o", "-", "--", "@cat-best")
    proof = json.loads(done.stdout)
    assert (proof["outcome"], proof["worst_blocks"]) == ("proved", 9)
