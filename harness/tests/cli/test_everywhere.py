"""Every start of the horse at once."""

import json
import math
import re
from fractions import Fraction
from pathlib import Path
from statistics import fmean, stdev

import pytest
from horses import Horses, judge_everywhere, plus, reference_mean_cost, shades_of
from pictures import numbers, sends
from support import SOURCE, fogtrap, load, repeatable, run, run_reused, scenario

REFERENCE = "@horse-reference-1"
EVERYWHERE = {"horse": "everywhere"}
STILL = {"rows": 30, "cols": 30, "policy": "still", "hedgehog": {"x": 1, "y": 1}}
each_behaviour = pytest.mark.parametrize(
    "behaviour",
    [
        *({"policy": name} for name in ("still", "walk", "lazy", "bounce", "border")),
        {"script": ["E", "W"]},
        {"script": ["N", "stay", "W", "S", "S"]},
    ],
    ids=lambda behaviour: behaviour.get("policy") or "-".join(behaviour["script"]),
)


def costs(case, solver=REFERENCE):
    return [each["cost"] for each in run_reused(scenario("horse", case), solver)["cases"]]


def error_of(sample):
    return stdev(sample) / math.sqrt(len(sample))


def games(*cases, solver="@horse-snake"):
    """Each case with its moves and its answers. The report is r.json."""
    fogtrap("run", scenario("horse", *cases), "-o", "r.json", "--transcripts", "t", "--", solver)
    for case in load("r.json")["cases"]:
        lines = Path("t", case["id"] + ".interaction").read_text().splitlines()
        yield case, list(map(numbers, lines[2::2])), list(map(numbers, lines[3::2]))


def any_valley(most):
    return {"rows": {"min": 2, "max": most}, "cols": {"min": 2, "max": most}}


def test_one_still_case_is_the_mean_of_all_900_starts():
    starts = [{**STILL, "horse": {"x": x, "y": y}} for x, y in Horses(STILL).cells]
    report = run_reused(scenario("horse", {**STILL, **EVERYWHERE}, *starts), REFERENCE)
    everywhere, *singles = report["cases"]
    assert everywhere["cost"] == fmean(case["cost"] for case in singles) == 450.5
    assert everywhere["metrics"] == {"moves": 900, "calls": 900}
    assert everywhere["setup"]["horse"] == "everywhere"


@each_behaviour
def test_the_answers_and_the_cost_are_those_of_a_judge_in_exact_fractions(behaviour):
    cases = {"count": 20, **any_valley(6)}, {"rows": 11, "cols": 13}
    for case, moves, answers in games(*({**c, **EVERYWHERE, **behaviour} for c in cases)):
        expected, alive, _ = zip(*judge_everywhere(case["setup"], moves))
        assert tuple(answers) == expected
        assert case["cost"] == pytest.approx(1 + sum(alive), rel=1e-11)


@each_behaviour
def test_the_mean_on_a_tiny_valley_is_that_of_all_horses_and_paths(behaviour):
    case = {"rows": 3, "cols": 4, "hedgehog": {"x": 1, "y": 2}, **behaviour}
    sample = costs({"count": 200, **case, **EVERYWHERE})
    assert abs(fmean(sample) - reference_mean_cost(case)) < 3 * error_of(sample) + 1e-9


@each_behaviour
def test_the_mean_on_a_large_valley_is_that_of_single_starts(behaviour):
    case = {"rows": 14, "cols": 17, **behaviour}
    ours, singles = costs({"count": 40, **case, **EVERYWHERE}), costs({"count": 200, **case})
    assert abs(fmean(ours) - fmean(singles)) < 3 * math.hypot(error_of(ours), error_of(singles))


@each_behaviour
def test_every_transcript_is_a_legal_game_against_one_horse(behaviour):
    for case, moves, answers in games({"count": 20, **any_valley(12), **EVERYWHERE, **behaviour}):
        horses = Horses(case["setup"])
        fitting, hedgehog = set(horses.at_first()), tuple(map(case["setup"]["hedgehog"].get, "xy"))
        for move, ((*step, call), (found, *heard)) in enumerate(zip(moves, answers)):
            hedgehog = plus(hedgehog, step)
            fitting = {h for h in fitting if bool(call and h[0] == hedgehog) == bool(found)}
            if not found:
                futures = (horses.futures(horse, move) for horse in fitting)
                fitting = {each[tuple(heard)][1] for each in futures if tuple(heard) in each}
        assert fitting and answers[-1] == (1, 0, 0)


def test_one_seed_gives_the_pinned_costs():
    keys = [{"policy": name} for name in ("walk", "lazy", "bounce", "border")]
    cases = [{"rows": 30, "cols": 30, **EVERYWHERE, **each} for each in keys]
    report = run(scenario("horse", *cases, seed=2012), REFERENCE)
    assert [case["cost"] for case in report["cases"]] == [
        136.129408326,
        200.701073463,
        39.6372765199,
        52.7016371478,
    ]


@pytest.mark.parametrize("skipped, reason", [(None, "ok"), (0, "move-limit"), (467, "move-limit")])
def test_a_solver_that_never_calls_on_one_cell_of_900_fails_one_case(skipped, reason):
    steps = ["0 0"]
    for row in range(30):
        steps += ["-1 0" if row % 2 else "1 0"] * 29 + ["0 1"]
    moves = [f"{step} {int(place != skipped)}" for place, step in enumerate(steps[:900])]
    source = scenario("horse", {**STILL, **EVERYWHERE, "max_moves": 900})
    (case,) = run(source, *sends(*moves), expect=None)["cases"]
    assert (case["reason"] or "ok") == reason


def test_the_limits_hold_for_the_last_horse():
    limits = {"max_calls": 900}, {"max_calls": 899}, {"max_moves": 900}, {"max_moves": 899}
    source = scenario("horse", *({**STILL, **EVERYWHERE, **limit} for limit in limits))
    cases = run(source, REFERENCE, expect=1)["cases"]
    assert [case["cost"] for case in cases] == [450.5, None, 450.5, None]
    assert [case["reason"] for case in cases[1::2]] == ["call-limit", "move-limit"]


@pytest.mark.parametrize(
    "keys, complaint",
    [
        ({"rows": 100, "cols": 101}, "at most 10000 cells, and 100 x 101 has 10100"),
        ({"rows": {"min": 2, "max": 1000}, "cols": 11}, "1000 x 11 has 11000"),
        ({"policy": "adversary"}, "the adversary has no fixed cell"),
        ({"horse": "anywhere"}, "everywhere"),
    ],
)
def test_a_bad_case_is_refused_before_any_game(keys, complaint):
    source = scenario("horse", STILL, {**STILL, **EVERYWHERE, **keys})
    done = fogtrap("run", source, "--", "touch", "started", expect=2)
    assert "cases[1].horse: " in done.stderr and complaint in done.stderr
    assert not Path("started").exists()


def test_the_largest_valley_is_played():
    assert costs({**STILL, "rows": 100, "cols": 100, "horse": " Everywhere "}) == [5000.5]


def test_fractions_are_scored_alike_by_a_reference_its_report_and_shards():
    source = scenario("horse", {"count": 60, **any_valley(9), **EVERYWHERE}, reference=[REFERENCE])
    whole = run(source, "@horse-snake")
    for case in whole["cases"]:
        ratio = Fraction(str(case["reference_cost"])) / Fraction(str(case["cost"]))
        assert case["score"] == min(10, math.floor(10 * ratio**2 + Fraction(1, 2)))
    assert len({case["score"] for case in whole["cases"]}) > 4

    fogtrap("run", source, "-o", "j.json", "--", REFERENCE)
    taken = run(source, "@horse-snake", options=["--reference-report", "j.json"])
    assert repeatable(taken)["cases"] == repeatable(whole)["cases"]
    for part in "12":
        fogtrap("run", source, "--shard", f"{part}/2", "-o", f"{part}.json", "--", "@horse-snake")
    fogtrap("merge", "2.json", "1.json", "-o", "merged.json")
    assert repeatable(load("merged.json")) == repeatable(whole)


@pytest.mark.parametrize("policy", ["walk", "border"])
def test_replay_shades_the_cells_and_says_the_chance_of_being_unfound(policy):
    ((case, moves, _),) = games({"rows": 7, "cols": 9, "policy": policy, **EVERYWHERE})
    for step, (_, alive, by_cell) in enumerate(judge_everywhere(case["setup"], moves[:-1]), 1):
        text = fogtrap("replay", "r.json", "--case", case["id"], "--step", step).stdout
        rows = re.findall(r"^ *((?:[-.+*#@H&] ){8}[-.+*#@H&])$", text, re.M)
        assert len(rows) == 7 and "likeliest" in text
        shades = shades_of(by_cell)
        for x, y in Horses(case["setup"]).cells:
            assert rows[y - 1][2 * x - 2] in ".-+*#"[shades.get((x, y), 0)] + "@H&"
        assert float(re.search(r"([\d.]+)% unfound", text)[1]) == pytest.approx(
            100 * alive, abs=0.1
        )


def test_replay_refuses_kept_moves_that_do_not_give_the_cost():
    ((case, _, _),) = games({"rows": 4, "cols": 5, **EVERYWHERE})
    fogtrap("replay", "r.json", "--case", case["id"])
    report = load("r.json")
    report["cases"][0]["cost"] += 1e-6
    Path("r.json").write_text(json.dumps(report))
    assert "edited" in fogtrap("replay", "r.json", "--case", case["id"], expect=2).stderr


def test_horse_expected_is_a_quarter_of_horse_contest_with_every_start():
    contest, expected = (
        load(SOURCE / f"scenarios/horse-{n}.json") for n in ("contest", "expected")
    )
    uneven = {"large/adversary": 6, "large/30x30-adversary": 1}  # together a quarter of 29
    for group in contest["groups"]:
        group["cases"] = [case for case in group["cases"] if "horse" not in case]
        for case in group["cases"]:
            quarter = pytest.approx(case["count"] / 4, abs=0.5)
            case["count"] = uneven.get(f"{group['name']}/{case['id']}", quarter)
            case.update({} if case.get("policy") == "adversary" else EVERYWHERE)
    assert expected["groups"] == contest["groups"]


def test_horse_expected_ranks_the_bundled_solvers_by_their_costs():
    names = "@horse-best", REFERENCE, "@horse-snake"
    reports = [run_reused("horse-expected", name) for name in names]
    best, middle, worst = (sum(case["cost"] for case in each["cases"]) for each in reports)
    assert best < middle < worst
    best, middle, worst = (each["summary"]["score"] for each in reports)
    assert best > middle > worst
