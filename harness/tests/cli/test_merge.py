"""Shards, merged, are the report of one machine; anything else is refused."""

import json
import os
import random
from pathlib import Path

import pytest
from support import BUILD, fogtrap, load, repeatable, run, scenario

SNAKE = "@horse-snake"
WALK = {"rows": {"min": 2, "max": 9}, "cols": 7, "policy": "walk"}
REFERENCE = ["@horse-reference-1"]


def shards(count, *options, solver=(SNAKE,), prefix="s", only=None):
    paths = []
    for index in only or range(1, count + 1):
        paths.append(f"{prefix}{index}.json")
        shard = ["--shard", f"{index}/{count}", "-o", paths[-1]]
        done = fogtrap("run", "scenario.json", *shard, *options, "--", *solver, expect=None)
        assert done.returncode != 2, done.stderr
    return paths


def refusal(*paths):
    message = fogtrap("merge", *paths, "-o", "merged.json", expect=2).stderr
    assert not Path("merged.json").exists()
    return message


def assert_merges_to_one_run(paths, *options, solver=(SNAKE,), expect=0):
    merged = fogtrap("merge", *paths, "-o", "merged.json", expect=expect)
    whole = fogtrap(
        "run", "scenario.json", "-o", "one.json", *options, "--", *solver, expect=expect
    )
    assert repeatable(load("merged.json")) == repeatable(load("one.json"))
    assert merged.stdout == whole.stdout
    assert load("merged.json")["run"]["shard"] is None


def edit(path, change):
    report = load(path)
    change(report)
    Path(path).write_text(json.dumps(report))


def three_groups():
    """With failures, both scorings, and points that a report cannot hold exactly."""
    doomed = {"count": 30, **WALK, "max_moves": 12, "reference_cost": 3}
    groups = [
        {"name": "mean", "points": 100 / 3, "cases": [{"count": 17, **WALK}]},
        {"name": "min", "points": 100 / 3, "scoring": "min", "cases": [{"count": 9, **WALK}]},
        {"name": "short", "points": 100 / 3, "cases": [doomed]},
    ]
    scenario("horse", groups=groups, reference=REFERENCE)


@pytest.fixture(autouse=True)
def small_scenario():
    scenario("horse", {"count": 6, **WALK}, reference=REFERENCE)


@pytest.mark.parametrize(
    "count, options",
    [(1, []), (7, []), (3, ["--case", "*/1?", "--seed", 5, "--repeat", 2]), (4, ["--fail-fast"])],
)
def test_any_order_gives_the_report_of_one_machine(count, options):
    three_groups()
    paths = shards(count, *options)
    random.Random(count).shuffle(paths)
    assert_merges_to_one_run(paths, *options, expect=1)
    assert load("merged.json")["complete"] == (not options)
    assert load("merged.json")["summary"]["max_score"] == 100


def test_shards_are_balanced_within_each_group():
    three_groups()
    counts = [[group["cases"] for group in load(path)["summary"]["groups"]] for path in shards(4)]
    assert counts == [[5, 2, 7], [4, 3, 7], [4, 2, 8], [4, 2, 8]]


def test_shards_may_be_empty():
    paths = shards(8)
    assert load(paths[-1])["cases"] == []
    assert_merges_to_one_run(paths[::-1])


def test_shards_may_be_reformatted_and_piped():
    first, second = shards(2)
    text = json.dumps(load(first), indent=3, sort_keys=True)
    merged = fogtrap("merge", second, "-", "-o", "-", input=text).stdout
    assert repeatable(json.loads(merged)) == repeatable(run("scenario.json", SNAKE))


def test_a_repeated_shard_counts_once():
    paths = shards(3) + shards(3, prefix="again", only=[2])
    assert_merges_to_one_run([*paths, paths[0]])
    edit("again2.json", lambda report: report["cases"][1].update(cost=999))
    os.remove("merged.json")
    assert "2/3 is given twice with different results, as s2.json and again2.json" in refusal(
        *paths
    )


def test_missing_shards_are_named():
    paths = shards(4)
    assert "shard 3/4 is missing" in refusal(paths[0], paths[1], paths[1], paths[3])
    assert "shards 1/4, 3/4 are missing" in refusal(paths[1], paths[3])
    assert "11/999999 and 999988 more are missing" in refusal(*shards(999999, only=[1]))


@pytest.mark.parametrize(
    "options, solver, cause",
    [
        (["--seed", 1], [SNAKE], "seeds: scenario.seed is 0 in s1.json but 1 in other2.json"),
        ([], REFERENCE, "solvers"),
        ([], [SNAKE, "--flag"], "solvers"),
        (["--name", "x"], [SNAKE], "solver names"),
        (["--repeat", 2], [SNAKE], "--repeat options"),
        (["--cpu-ms", 3000], [SNAKE], "--cpu-ms options"),
        (["--case", "*/2"], [SNAKE], "--case options"),
        (["--fail-fast"], [SNAKE], "--fail-fast options"),
    ],
)
def test_shards_of_another_run_are_refused(options, solver, cause):
    other = shards(2, *options, solver=solver, prefix="other", only=[2])
    assert f"the shards are of different {cause}" in refusal(*shards(2, only=[1]), *other)


def test_an_edited_scenario_or_another_split_is_refused():
    first = shards(2, only=[1])
    assert "different splits" in refusal(*first, *shards(3, only=[2]))
    scenario("horse", {"count": 6, **WALK, "cols": 8}, reference=REFERENCE)
    assert "different scenarios" in refusal(*first, *shards(2, only=[2]))


@pytest.mark.parametrize("rebuilt", ["solver", "judge"])
def test_a_program_rebuilt_between_shards_is_refused(rebuilt):
    for name in "solver", "judge", "a.in", "b.in":
        Path(name).write_text("#!/bin/sh\n")
        Path(name).chmod(0o755)
    scenario("external", {"inputs": "*.in"}, judge={"command": ["./judge"], "protocol": "plain"})
    assert_merges_to_one_run(shards(2, solver=["./solver"]), solver=["./solver"])
    os.remove("merged.json")
    Path(rebuilt).write_text("#!/bin/sh\ntrue\n")
    second = shards(2, solver=["./solver"], only=[2])
    assert f"different builds of the {rebuilt}" in refusal("s1.json", *second)


def test_shards_must_share_their_reference_report():
    fogtrap("run", "scenario.json", "-o", "j.json", "--", SNAKE)
    options = ["--reference-report", "j.json"]
    assert_merges_to_one_run(shards(2, *options), *options)
    os.remove("merged.json")
    edit("j.json", lambda report: report["cases"][1].update(cost=999))
    assert "different references" in refusal("s1.json", *shards(2, *options, only=[2]))


def test_damaged_shards_and_whole_reports_are_refused():
    first, second = shards(2)
    fogtrap("run", "scenario.json", "-o", "one.json", "--", SNAKE)
    assert "one.json: this is not a shard" in refusal(first, "one.json")
    edit(second, lambda report: report["cases"][0].update(group="other"))
    assert "s2.json: cases[0].group" in refusal(first, second)
    edit(second, lambda report: (report["cases"].pop(0), report["summary"].update(cases=2)))
    assert "s2.json: it holds 2 cases, but shard 2/2 has 3" in refusal(first, second)
    os.truncate(second, 700)
    assert "truncated" in refusal(first, second)
    assert "-o FILE" in fogtrap("merge", first, expect=2).stderr


def test_a_failed_reference_in_one_shard_exits_as_run_does():
    snake = f"{BUILD}/libexec/fogtrap/horse-snake"
    flaky = ["sh", "-c", f'[ "$FOGTRAP_SOLVER_SEED" != 1 ] && exec "{snake}"']
    scenario("horse", *({**WALK, "solver_seed": seed} for seed in range(4)), reference=flaky)
    assert_merges_to_one_run(shards(2), expect=3)
