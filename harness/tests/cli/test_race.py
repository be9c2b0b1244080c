import json
import math
from pathlib import Path

import pytest
from costs import comparison
from scipy import integrate, stats
from support import BUILD, PROGRAMS, fogtrap, scenario

REFERENCE, SNAKE = "@horse-reference-1", "@horse-snake"
SOLVERS = BUILD / "libexec" / "fogtrap"


def walks(count, side=30, **keys):
    return scenario("horse", {"count": count, "rows": side, "cols": side}, **keys)


def judged(count, objective="minimize"):
    """Case N's input is N. A solver prints its cost, or `none`; one that prints nothing fails."""
    for number in range(count):
        Path(f"{number:03}.in").write_text(f"{number}\n")
    Path("judge.sh").write_text(
        'cat "$1"; read -r cost || exit 1\n'
        '[ "$cost" = crash ] && kill -9 $$\n'
        '[ "$cost" = none ] || echo "Score = $cost" >&2\n'
    )
    Path("say.sh").write_text('read -r n; eval "$1"\n')
    judge = {"command": ["sh", "judge.sh"], "protocol": "plain", "objective": objective}
    return scenario("external", {"inputs": "*.in"}, judge=judge)


def saying(script):
    return f"sh say.sh '{script}'"


def ranked(found):
    return [row["name"] for row in found["race"]["ranking"]]


def test_the_snake_loses_early_and_alike_for_any_number_of_jobs():
    found = comparison("race", walks(20000), REFERENCE, SNAKE, "-j", 1)
    assert found["race"]["winner"] == REFERENCE and ranked(found) == [REFERENCE, SNAKE]
    assert found["variants"][0]["outcome"] == "worse"
    assert found["variants"][0]["cases"] == found["race"]["cases_played"] <= 500
    assert comparison("race", walks(20000), REFERENCE, SNAKE, "-j", 5) == found


def test_the_first_cases_come_evenly_from_every_group():
    groups = [
        {"name": name, "points": 1, "cases": [{"count": count, "rows": 30, "cols": 30}]}
        for name, count in [("a", 1000), ("b", 3000), ("c", 1000)]
    ]
    Path("s.json").write_text(json.dumps({"version": 1, "game": "horse", "groups": groups}))
    found = comparison("race", "s.json", SNAKE, REFERENCE)["variants"][0]
    shares = [found["cases"] * share for share in (0.2, 0.6, 0.2)]
    assert [group["cases"] for group in found["groups"]] == pytest.approx(shares, abs=3)


def test_an_undecided_race_says_how_many_more_cases():
    arguments = "race", walks(20, 10), f"{PROGRAMS}/random-hunter {{s}} blind", "-L", "s", "a,b"
    race = comparison(*arguments)["race"]
    assert (race["winner"], race["cases_played"]) == (None, 20)
    assert f"about {race['more_cases']} more cases" in fogtrap(*arguments).stdout


def test_identical_commands_are_the_same():
    found = comparison("race", walks(30, 5), SNAKE, SNAKE)
    assert found["variants"][0]["outcome"] == "same" and ranked(found) == [SNAKE, SNAKE + " #2"]
    assert (found["race"]["winner"], found["race"]["more_cases"]) == (None, None)


def test_a_failing_command_stops_early_and_is_explained():
    done = fogtrap("race", walks(1000, 5), "false", SNAKE)
    assert "false first fails at g/1/1, RTE" in done.stdout
    assert f"{SNAKE} wins, after 11 of 1000 cases" in done.stdout


def test_the_reference_plays_a_case_once_and_only_for_scores():
    log = f'echo "$FOGTRAP_SOLVER_SEED" >> played; exec {SOLVERS}/horse-reference-1'
    source = walks(10, 8, reference=["sh", "-c", log])
    fogtrap("race", source, "false", SNAKE, REFERENCE)
    assert not Path("played").exists()
    found = comparison("race", source, "false", SNAKE, REFERENCE, "--metric", "score")
    played = Path("played").read_text().split()
    assert len(played) == len(set(played)) == 10
    cases = json.loads(fogtrap("run", source, "-o", "-", "--", SNAKE).stdout)["cases"]
    means = {row["name"]: row["mean"] for row in found["race"]["ranking"]}
    assert means == {"false": 0, SNAKE: sum(case["score"] for case in cases) / 10, REFERENCE: 10}


@pytest.mark.parametrize("objective, winner", [("minimize", "-1.5"), ("maximize", "2.5")])
def test_parameters_multiply_and_the_objective_decides(objective, winner):
    lists = "-L", "a", "-1,2,0", "-L", "b", "5,25"
    found = comparison("race", judged(40, objective), saying("echo {a}.{b}"), *lists)
    assert found["baseline"]["name"] == saying("echo -1.5") and len(found["variants"]) == 5
    assert found["race"]["winner"] == saying(f"echo {winner}")
    means = [row["mean"] for row in found["race"]["ranking"]]
    assert means == sorted(means, reverse=objective == "maximize")


def test_failures_rank_before_cost():
    cheap, sound = saying("[ $n = 0 ] || echo 1"), saying("echo 9")
    found = comparison("race", judged(30), cheap, sound)
    assert ranked(found) == [sound, cheap] and found["race"]["cases_played"] == 30
    assert found["variants"][0]["newly_passing"] == ["g/000"]


def test_a_comparison_with_the_baseline_ends_when_that_stops():
    found = comparison("race", judged(20), saying("echo 9"), saying("echo 1"), saying("echo 1"))
    first, _, baseline = found["race"]["ranking"]
    assert baseline["cases"] < first["cases"] == 20 and found["race"]["winner"] is None
    for variant in found["variants"]:
        assert (variant["cases"], variant["outcome"]) == (baseline["cases"], "better")


def test_passes_without_a_cost():
    found = comparison("race", judged(5), saying("echo none"), saying("echo  none"))
    assert (found["variants"][0]["outcome"], found["variants"][0]["ratio"]) == ("same", None)


def test_a_judge_error_ends_the_race():
    commands = saying("echo 1"), saying("echo crash")
    assert "JE" in fogtrap("race", judged(5), *commands, "-o", "out.json", expect=3).stderr
    assert not Path("out.json").exists()


def test_the_interval_ends_where_scipys_likelihood_ratio_reaches_twenty():
    commands = saying("echo 0"), saying("echo $((n % 7 - 3))")
    found = comparison("race", judged(40), *commands)["variants"][0]
    changes = [number % 7 - 3 for number in range(40)]
    t = abs(stats.ttest_1samp(changes, found["interval"][1]).statistic)

    def likelihood(effect):
        return stats.nct.pdf(t, 39, effect * math.sqrt(40)) * stats.norm.pdf(effect, scale=1 / 4)

    assert integrate.quad(likelihood, -1.5, 2)[0] / stats.t.pdf(t, 39) == pytest.approx(20, 1e-5)


@pytest.mark.parametrize(
    "arguments, reason",
    [
        ([], "two commands"),
        ([SNAKE], "two commands"),
        ([SNAKE, "./absent"], "./absent"),
        ([SNAKE, ""], "empty"),
        ([SNAKE, REFERENCE, "-L", "d", "1,2"], "no command has {d}"),
        ([SNAKE + " {d}", "-L", "d", "1,2", "-L", "d", "3"], "twice"),
        ([SNAKE + " {d}", "-L", "d", ",".join(map(str, range(257)))], "at most 256"),
        ([SNAKE, REFERENCE, "--metric", "scor"], '"score"'),
    ],
)
def test_wrong_calls(arguments, reason):
    assert reason in fogtrap("race", walks(5), *arguments, expect=2).stderr
