"""`fogtrap run` with honest solvers: what it plays, scores and reports."""

import json
import os
import re
import subprocess
from pathlib import Path

import pytest
from misbehaviours import EASY, WIN, program
from processes import script
from support import FOGTRAP, fogtrap, load, repeatable, run, scenario

HORSE_POLICIES = ["still", "walk", "lazy", "bounce", "border", "adversary"]
SIDES = {"rows": {"min": 2, "max": 12}, "cols": {"min": 2, "max": 12}, "max_calls": "area"}
SOLVERS = {"horse": "@horse-snake", "cat": "@cat-fence"}


def mixed(game, count=5, **keys):
    if game == "horse":
        cases = [{"id": policy, "policy": policy, **SIDES} for policy in HORSE_POLICIES]
        cases.append({"id": "script", "script": ["E", "S", "stay"], **SIDES})
        keys["reference"] = ["@horse-reference-1"]
    else:
        cases = [
            {"id": "random", "games": 3, "max_blocks": 500},
            {"id": "adversary", "policy": "adversary", "max_blocks": 500},
            {"id": "script", "script": ["NE", "W"], "games": 2, "max_blocks": 500},
            {"id": "lost", "max_blocks": 5},
        ]
    return scenario(game, *({**case, "count": count} for case in cases), **keys)


def play(game, source, *options):
    return run(source, SOLVERS[game], options=options, expect=None)


def ids(report):
    return [case["id"] for case in report["cases"]]


def setups(report):
    return {case["id"]: case["setup"] for case in report["cases"]}


def transcripts(report, directory):
    return [Path(directory, f"{name}.interaction").read_text() for name in ids(report)]


def test_statement_example_line_for_line():
    cells = {"hedgehog": {"x": 1, "y": 2}, "horse": {"x": 2, "y": 1}}
    source = scenario("horse", {"rows": 2, "cols": 3, **cells, "script": ["E", "stay"]})
    solver = script(
        "solver",
        'hear() { read -r line; echo "$line" >> heard; }',
        "hear; hear; echo 0 0 1; hear; echo 1 -1 0; hear; echo 1 0 1; hear",
    )
    report = run(source, solver, options=["--transcripts", "t"])
    assert Path("heard").read_text() == "2 3\n1 2\n0 1 0\n0 0 0\n1 0 0\n"
    assert transcripts(report, "t") == [
        "<2 3\n<1 2\n>0 0 1\n<0 1 0\n>1 -1 0\n<0 0 0\n>1 0 1\n<1 0 0\n"
    ]
    (case,) = report["cases"]
    assert (case["cost"], case["metrics"]) == (3, {"moves": 3, "calls": 2})


@pytest.mark.parametrize("game", SOLVERS)
def test_jobs_and_pinning_change_nothing(game):
    source = mixed(game)
    alone = repeatable(play(game, source, "-j", 1))
    assert alone["summary"]["passed"] >= 15
    assert repeatable(play(game, source, "-j", 4)) == alone
    assert repeatable(play(game, source, "-j", 3, "--no-pin")) == alone


@pytest.mark.parametrize("game", SOLVERS)
def test_pasted_setup_plays_the_same_game(game):
    first = play(game, mixed(game, 2, seed=7), "--transcripts", "first")
    pasted = list(setups(first).values())
    second = play(game, scenario(game, *pasted, seed=8), "--transcripts", "second")
    assert list(setups(second).values()) == pasted
    assert transcripts(second, "second") == transcripts(first, "first")


def test_adding_a_case_moves_no_other():
    case = {"id": "kept", "count": 3, **SIDES}
    before = setups(play("horse", scenario("horse", case)))
    after = setups(play("horse", scenario("horse", {"id": "new", **SIDES}, {**case, "count": 4})))
    assert before.items() < after.items()
    assert len({setup["seed"] for setup in after.values()}) == 5


def test_seed_option_is_the_scenarios_seed():
    default = play("horse", mixed("horse", 1))
    overridden = play("horse", mixed("horse", 1), "--seed", 2**53)
    assert repeatable(overridden) == repeatable(play("horse", mixed("horse", 1, seed=2**53)))
    assert overridden["scenario"]["digest"] != default["scenario"]["digest"]
    assert all(setups(overridden)[name] != setup for name, setup in setups(default).items())


def test_solver_gets_the_callers_surroundings_and_a_seed_of_its_own():
    solver = script("solver", 'echo "$FOGTRAP_SOLVER_SEED $GREETING $1" > seen', f"exec '{WIN}'")
    os.mkdir("elsewhere")
    source = scenario("horse", EASY, path="elsewhere/s.json")
    environment = {**os.environ, "GREETING": "hello", "FOGTRAP_SOLVER_SEED": "stale"}
    fogtrap("run", source, "-o", "out.json", "--", solver, "-j  *", env=environment)
    setup = load("out.json")["cases"][0]["setup"]
    assert Path("seen").read_text() == f"{setup['solver_seed']} hello -j  *\n"
    assert setup["solver_seed"] != setup["seed"]


def after_vain_moves(count, call=0):
    return ["sh", "-c", f"yes 0 0 {call} | head -n {count}; echo 1 0 1"]


@pytest.mark.parametrize("vain, reason", [(9999, None), (10000, "move-limit")])
def test_move_limit_at_its_edge(vain, reason):
    (case,) = run(scenario("horse", EASY), *after_vain_moves(vain), expect=None)["cases"]
    assert (case["reason"], case["metrics"]["moves"]) == (reason, 10000)


@pytest.mark.parametrize("vain, reason", [(3, None), (4, "call-limit")])
def test_call_limit_at_its_edge(vain, reason):
    source = scenario("horse", {**EASY, "max_calls": "area"})
    assert run(source, *after_vain_moves(vain, 1), expect=None)["cases"][0]["reason"] == reason


def test_block_limit_at_its_edge():
    case = {"seed": 3, "max_blocks": 500}
    needed = play("cat", scenario("cat", case))["cases"][0]["cost"]
    source = scenario("cat", {**case, "max_blocks": needed}, {**case, "max_blocks": needed - 1})
    assert [case["reason"] for case in play("cat", source)["cases"]] == [None, "block-limit"]


def test_groups_earn_their_points_by_min_or_mean():
    cases = [{**EASY, "reference_cost": cost} for cost in (2, 3, 9)] + [EASY]
    groups = [
        {"name": "mean", "points": 40, "cases": cases},
        {"name": "min", "points": 60, "scoring": "min", "cases": cases},
    ]
    report = run(scenario("horse", groups=groups), *after_vain_moves(3))
    assert [case["score"] for case in report["cases"]] == [3, 6, 10, 10] * 2
    assert [group["score"] for group in report["summary"]["groups"]] == [29, 18]
    assert (report["summary"]["score"], report["summary"]["max_score"]) == (47, 100)


def test_one_lost_cat_case_costs_the_whole_group():
    summary = play("cat", mixed("cat", 1))["summary"]
    assert (summary["score"], summary["passed"], summary["verdicts"]["WA"]) == (0, 3, 1)


def test_reference_plays_the_same_case():
    source = mixed("horse")
    itself = run(source, "@horse-reference-1")
    assert itself["summary"]["score"] == 100
    for case, own in zip(play("horse", source)["cases"], itself["cases"]):
        j, s = own["cost"], case["cost"]
        assert case["reference_cost"] == j
        assert case["score"] == min(10, (20 * j * j + s * s) // (2 * s * s))


def test_reference_report_replaces_the_reference():
    source = scenario("horse", {**EASY, "count": 2}, reference=[str(*program("crash_at_once"))])
    earlier = scenario("horse", {**EASY, "count": 2}, path="earlier.json")
    fogtrap("run", earlier, "-o", "j.json", "--", *after_vain_moves(1))
    options = ["--reference-report", "j.json"]
    cases = run(source, *after_vain_moves(3), options=options)["cases"]
    assert [(case["reference_cost"], case["score"]) for case in cases] == [(2, 3)] * 2
    for other_games in ["--repeat", 2], ["--seed", 1]:
        assert (
            "j.json" in fogtrap("run", source, *options, *other_games, "--", WIN, expect=2).stderr
        )


def test_case_option_picks_without_changing_the_games():
    source = mixed("horse", 2)
    whole, part = play("horse", source), play("horse", source, "--case", "g*y/2", "--case", "*lk/*")
    assert ids(part) == ["g/walk/1", "g/walk/2", "g/lazy/2", "g/adversary/2"]
    assert setups(part).items() < setups(whole).items()
    assert whole["complete"] and not part["complete"]
    assert "g/wlak" in fogtrap("run", source, "--case", "g/wlak", "--", WIN, expect=2).stderr


def test_shards_share_out_the_cases():
    source = mixed("horse", 1)
    shards = [play("horse", source, "--shard", f"{index}/3") for index in (1, 2, 3)]
    assert sorted(sum(map(ids, shards), [])) == sorted(ids(play("horse", source)))
    assert shards[1]["run"]["shard"] == {"index": 2, "count": 3} and not shards[1]["complete"]


def test_repeat_multiplies_counts():
    source = scenario("horse", {"id": "a", "count": 2, **SIDES}, {"id": "b", **SIDES})
    more = play("horse", source, "--repeat", 2)
    assert ids(more) == ["g/a/1", "g/a/2", "g/a/3", "g/a/4", "g/b"]
    assert setups(play("horse", source)).items() < setups(more).items()


@pytest.mark.parametrize("jobs", [1, 4])
def test_fail_fast_ends_at_the_first_failure(jobs):
    lost = {**EASY, "max_calls": 0}
    source = scenario("horse", {**EASY, "count": 5}, lost, {**lost, "count": 50})
    report = run(source, WIN, options=["--fail-fast", "-j", jobs], expect=1)
    assert [case["verdict"] for case in report["cases"]] == ["AC"] * 5 + ["WA"]
    assert not report["complete"]


def test_cpu_option_and_name():
    options = ["--cpu-ms", 30, "--name", "ёжик 2"]
    report = run(scenario("horse", EASY), *program("spin"), options=options, expect=1)
    assert "30 ms" in report["cases"][0]["message"]
    assert report["solver"] == {"name": "ёжик 2", "command": [str(*program("spin"))]}


def test_summary_gives_a_command_that_plays_the_failure_again():
    case = {"id": "it's [a] *", "count": 2, "max_blocks": 3}
    source = scenario("cat", case, {"max_blocks": 500}, path="my cats.json")
    options = ["--seed", 9, "--repeat", 2, "-o", "first.json"]
    shown = fogtrap("run", source, *options, "--", "@cat-fence", expect=1).stdout
    assert "WA block-limit" in shown
    again = re.findall(r"again: fogtrap run (.*)", shown)[0]
    subprocess.run(["bash", "-c", f'"$0" run -o again.json {again}', FOGTRAP], capture_output=True)
    assert repeatable(load("again.json"))["cases"] == repeatable(load("first.json"))["cases"][:1]


def test_dash_puts_only_json_on_standard_output():
    done = fogtrap("run", scenario("horse", EASY), "-o", "-", "--", WIN)
    assert json.loads(done.stdout)["kind"] == "report" and "100" in done.stderr
    assert os.listdir() == ["scenario.json"]


@pytest.mark.parametrize(
    "options",
    [
        ["-j", "0"],
        ["-j", "two"],
        ["--seed", "-1"],
        ["--seed", 2**53 + 1],
        ["--repeat", "0"],
        ["--cpu-ms", "1.5"],
        ["--shard", "0/2"],
        ["--shard", "3/2"],
        ["--shard", "2"],
        ["--failfast"],
        ["--resume"],
    ],
)
def test_wrong_option_is_named(options):
    done = fogtrap("run", scenario("horse", EASY), *options, "--", WIN, expect=2)
    assert options[0].lstrip("-") in done.stderr and done.stdout == ""


def test_the_report_never_replaces_the_script_that_an_interpreter_runs():
    Path("mine.sh").write_text("exit 0\n")
    done = fogtrap("run", "cat-contest", "-o", "mine.sh", "--", "sh", "mine.sh", expect=2)
    assert "would overwrite the input mine.sh" in done.stderr
    assert Path("mine.sh").read_text() == "exit 0\n"
