import json
import shlex
from pathlib import Path

import pytest
from support import BUILD, fogtrap, load, run

BEST = shlex.quote(str(BUILD / "libexec/fogtrap/cat-best"))
FENCE = shlex.quote(str(BUILD / "libexec/fogtrap/cat-fence"))


def prove(blocks, *solver, options=(), expect):
    call = ["prove", "cat", "--max-blocks", blocks, "-o", "-", *options, "--", *solver]
    return json.loads(fogtrap(*call, expect=expect).stdout)


def shell(script):
    return ["sh", "-c", script]


def giving_up_at(cell, solver):
    """The solver, but for games in which the cat steps on that cell."""
    return shell(f"sed -u '/^CAT {cell}$/Q' | {solver}")


def test_cat_best_is_proved_with_nine_blocks():
    proof = prove(9, "@cat-best", options=["--counterexample", "loss.json"], expect=0)
    assert (proof["version"], proof["kind"], proof["outcome"]) == (1, "proof", "proved")
    assert (proof["games"], proof["worst_blocks"], proof["covered"]) == (48, 9, 1)
    assert not Path("loss.json").exists()


def test_the_cap_is_exact():
    assert prove(9, "@cat-best", options=["--max-games", 48], expect=0)["games"] == 48
    proof = prove(9, "@cat-best", options=["--max-games", 47], expect=4)
    assert (proof["outcome"], proof["reason"], proof["games"]) == ("undecided", "max-games", 47)


@pytest.mark.parametrize(
    "blocks, solver, reason",
    [
        (8, ["@cat-best"], "block-limit"),
        (9, shell("read limits; read cat; echo BLOCK ${cat#CAT}"), "illegal-move"),
        (9, shell(f"{BEST}; exit 3"), "exit-code"),
        (9, shell("while :; do :; done"), "cpu"),
    ],
)
def test_a_counterexample_plays_the_same_loss(blocks, solver, reason):
    options = ["--counterexample", "loss.json", "--cpu-ms", 300 if reason == "cpu" else 4000]
    proof = prove(blocks, *solver, options=options, expect=1)
    assert (proof["outcome"], proof["reason"]) == ("refuted", reason)
    assert proof["counterexample"] == load("loss.json")
    (case,) = run("loss.json", *solver, expect=1)["cases"]
    assert case["reason"] == proof["reason"]


def test_a_loss_in_any_one_opening_is_found():
    for cell in ["0 1", "-1 1", "-1 0", "0 -1", "1 -1", "1 0"]:
        solver = giving_up_at(cell, BEST)
        prove(9, *solver, options=["--counterexample", "loss.json"], expect=1)
        assert f"CAT {cell}" in str(run("loss.json", *solver, expect=1)["cases"][0]["dialogue"])


def test_a_loss_far_below_the_covered_depth_is_found_under_a_cap_whatever_the_jobs():
    solver = giving_up_at("-5 -11", FENCE)
    proofs = [prove(500, *solver, options=["--max-games", 1000, "-j", j], expect=1) for j in (1, 4)]
    assert proofs[0] == proofs[1]
    assert proofs[0]["games"] > 1
    assert len(proofs[0]["counterexample"]["groups"][0]["cases"][0]["script"]) >= 16


def test_a_fence_has_too_many_games():
    proof = prove(500, "@cat-fence", options=["--max-games", 200], expect=4)
    assert (proof["reason"], proof["games"]) == ("max-games", 200)
    assert 0 < proof["covered"] < 0.01 and proof["worst_blocks"] <= 114


def test_a_solver_that_wins_in_two_ways_is_never_proved():
    solver = shell(f"mkdir first 2>/dev/null && exec {FENCE}; exec {BEST}")
    proof = prove(500, *solver, options=["-j", 1], expect=4)
    assert (proof["outcome"], proof["reason"]) == ("undecided", "not-repeatable")
    assert "two ways" in proof["message"]


@pytest.mark.parametrize("once", ["exit 1", f"{{ {BEST}; exit 1; }}"])
def test_a_loss_that_does_not_come_again_is_no_counterexample(once):
    solver = shell(f"mkdir first 2>/dev/null && {once}; exec {BEST}")
    proof = prove(9, *solver, options=["--counterexample", "loss.json"], expect=4)
    assert (proof["reason"], proof["counterexample"]) == ("not-repeatable", None)
    assert "code 1" in proof["message"]
    assert not Path("loss.json").exists()


def test_each_game_has_a_process_and_all_have_the_counterexamples_seed():
    prove(9, *shell(f"echo $FOGTRAP_SOLVER_SEED >>seeds; exec {BEST}"), expect=0)
    seeds = Path("seeds").read_text().split()
    case = prove(8, "@cat-best", expect=1)["counterexample"]["groups"][0]["cases"][0]
    assert len(seeds) >= 48 and set(seeds) == {str(case["solver_seed"])}


def test_the_printed_command_and_the_printed_scenario_play_the_loss():
    call = ["prove", "cat", "--max-blocks", 8]
    shown = fogtrap(*call, "--counterexample", "a loss.json", "--", "@cat-best", expect=1).stdout
    assert "block-limit" in fogtrap(*shlex.split(shown.split("fogtrap")[-1]), expect=1).stdout
    shown = fogtrap(*call, "--", "@cat-best", expect=1).stdout
    assert json.loads(shown.splitlines()[-1]) == load("a loss.json")


@pytest.mark.parametrize(
    "call, cause",
    [
        ("horse --max-blocks 9 -- @cat-best", '"horse"'),
        ("cat -- @cat-best", "--max-blocks"),
        ("cat --max-blocks 0 -- @cat-best", "--max-blocks"),
        ("cat --max-blocks 9 --max-games 0 -- @cat-best", "--max-games"),
        ("cat --max-blocks 9", "@cat-best"),
        ("cat --max-blocks 9 -- ./absent", "./absent"),
        ("cat --max-blocks 8 --counterexample absent/loss.json -- @cat-best", "absent/loss.json"),
        ("cat --max-blocks 8 --counterexample proof.json -- @cat-best", "both"),
    ],
)
def test_a_wrong_call_writes_nothing(call, cause):
    assert cause in fogtrap("prove", "-o", "proof.json", *call.split(), expect=2).stderr
    assert not list(Path().iterdir())


@pytest.mark.parametrize("option", ["-o", "--counterexample"])
def test_no_output_replaces_the_solver(option):
    Path("mine.sh").write_text("exit 0\n")
    fogtrap("prove", "cat", "--max-blocks", 9, option, "mine.sh", "--", "sh", "mine.sh", expect=2)
    assert Path("mine.sh").read_text() == "exit 0\n"
