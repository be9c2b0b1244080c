"""`fogtrap replay` into a pipe."""

import json
import shlex
from pathlib import Path

import pytest
from pictures import HEXAGON, cat_position, horse_position, sends
from support import PROGRAMS, fogtrap, load, scenario

STATEMENT = ["2 3", "1 2", "0 0 1", "0 1 0", "1 -1 0", "0 0 0", "1 0 1", "1 0 0"]
MARKED = [mark + line for mark, line in zip("<<><><><", STATEMENT)]
CORNERS = {"rows": 2, "cols": 3, "hedgehog": {"x": 1, "y": 1}, "horse": {"x": 2, "y": 1}}
STILL = {**CORNERS, "policy": "still"}


def play(game, cases, *solver, options=()):
    fogtrap("run", scenario(game, *cases), "-o", "r.json", *options, "--", *solver, expect=None)
    return load("r.json")


def replay(*arguments, **options):
    return fogtrap("replay", *arguments, **options).stdout


def typed(lines, *arguments):
    return replay("-", *arguments, input="\n".join(lines))


def board(output):
    return output.split("\n\n")[1].splitlines()


def faults(output):
    return [line for line in output.splitlines() if line.startswith("! ")]


def hexagon(output):
    rows = board(output)
    assert [len(row) - len(row.lstrip()) for row in rows] == [abs(r) for r in range(-19, 20)]
    return {
        (r, max(-19, -19 - r) + place): glyph
        for r, row in enumerate(rows, -19)
        for place, glyph in enumerate(row.split())
    }


def valley(output):
    rows = enumerate(board(output), 1)
    return {(x, y): glyph for y, row in rows for x, glyph in enumerate(row.split(), 1)}


def showing(cells, glyphs):
    return {cell for cell, glyph in cells.items() if glyph in glyphs}


def test_the_hexagon_agrees_with_a_plain_search_at_every_step():
    report = play("cat", [{"max_blocks": 20}], "@cat-best", options=["--transcripts", "t"])
    lines = Path("t/g/1.interaction").read_text().splitlines()
    for step in range(report["cases"][0]["cost"] + 1):
        cells = hexagon(replay("r.json", "--step", step))
        cat, blocks, ways = cat_position(lines[: 2 + 2 * step])
        assert cells.keys() == HEXAGON
        assert [showing(cells, glyph) for glyph in "c#,"] == [{cat}, blocks, ways]
    assert "trapped" in replay("r.json") and not faults(replay("r.json"))


@pytest.mark.parametrize("policy", ["walk", "border", "adversary"])
def test_the_valley_agrees_with_a_plain_set(policy):
    case = {"rows": 7, "cols": 11, "policy": policy}
    report = play("horse", [case], "@horse-snake", options=["--transcripts", "t"])
    lines = Path("t/g/1.interaction").read_text().splitlines()
    cost = report["cases"][0]["cost"]
    for step in range(0, cost, cost // 8 + 1):
        output = replay("r.json", "--step", step)
        cells, (hedgehog, fog) = valley(output), horse_position(lines[: 2 + 2 * step])
        assert showing(cells, "@&") == {hedgehog}
        assert showing(cells, "?H") == fog - {hedgehog}
        assert f" {len(fog)} possible cell" in output
        # The transcript does not hold the horse's cell: it follows from where it was found.
        assert board(replay("t/g/1.interaction", "--step", step)) == board(output)


def test_a_won_game_has_its_own_step_before_the_next_opens():
    report = play("cat", [{"games": 2, "max_blocks": 20}], "@cat-best")
    steps = report["cases"][0]["metrics"]["blocks"] + 1
    outputs = [replay("r.json", "--step", step) for step in range(steps + 1)]
    first, last = [step for step, output in enumerate(outputs) if "judge: WIN" in output]
    assert last == steps and "game 2 of 2, block 0" in outputs[first + 1]
    assert not showing(hexagon(outputs[first + 1]), "#")


@pytest.mark.parametrize(
    "text",
    [
        "\n".join(STATEMENT),
        "\ufeff" + "\r\n\r\n".join(f" {line[0]}\t{line[1:]} " for line in MARKED),
        "\n".join(MARKED).translate(str.maketrans("<>", "><")),
        "My game\n" + "\n".join(f"12:00 said: {line}  # so" for line in STATEMENT),
        "\n".join(f"[9:15:00] game: {line}" for line in MARKED),
        "judge: {}\njudge: {}\n{}\n{}\nme: {}  judge: {}\nme:{} judge:{}".format(*STATEMENT),
    ],
)
def test_a_dialogue_as_people_write_it(text):
    Path("log.txt").write_bytes(text.encode())
    assert board(replay("log.txt", "--step", 1)) == [". ? H", "@ . ?"]
    assert board(replay("log.txt")) == [". . &", ". . ."]
    assert "no rule broken" in replay("log.txt")


def test_two_columns_in_any_letter_case_with_a_cat_that_strays():
    output = typed(["grader    solver", "2 500", "cat 0 1    Block 5 5", "CAT 0 0", "\tblock 1 1"])
    assert faults(output) == ['! step 1, line 4: "CAT 0 0" is not on a shortest way to the border']
    assert showing(hexagon(output), "c") == {(0, 0)}
    assert showing(hexagon(output), "#") == {(5, 5), (1, 1)}


def walk_east(steps):
    return [line for c in range(1, steps + 1) for line in (f"CAT 0 {c}", f"BLOCK -1 {-c}")]


@pytest.mark.parametrize(
    "dialogue, fault",
    [
        ("CAT 0 2", "not a step to a neighbour"),
        ("CAT 999999999999 -7", "off the board"),
        ("CAT 0 1;BLOCK 0 2;CAT 0 2", "onto a block"),
        ("CAT 0 1;CAT 0 2", "cannot pass"),
        ("CAT 0 1;BLOCK 0 1", "the cat is on"),
        ("CAT 0 1;BLOCK 20 0", "off the board"),
        ("CAT 0 1;BLOK 3 3;CAT 0 2", 'not "BLOCK r c"'),
        ("<CAT 0 1;>block 3 3", 'not "BLOCK r c"'),
        ("CAT 0 1;BLOCK 5 5;BLOCK 6 6", "out of turn"),
        ("CAT 0 1;BLOCK 5 5;WIN", "has a way out"),
        ("1 1;CAT 0 1;BLOCK 5 5", "every block is placed"),
        ("1 1;CAT 0 1;BLOCK 5 5;CAT 0 2", "after the last block"),
        (";".join(walk_east(18)), "the cat escapes"),
        (";".join(walk_east(18)) + ";CAT 0 19", "has escaped"),
        ("2 2;1 1;-1 0 0", "out of the valley"),
        ("2 2;1 1;2 0 0", "out of range"),
        ("2 2;1 1;0 0 0;0 1 1", "at most one step"),
        ("2 2;1 1;0 0 0;1 0 0", "without a call"),
        ("2 2;1 1;0 0 1;0 0 0;0 0 1;1 0 0", "cannot be"),
        ("2 2;1 1;0 0 0;0 1 0;0 0 0;0 1 0;0 0 0;0 1 0", "leaves no cell"),
        ("2 2;1 1;0 0 1;1 0 0;0 0 0", "follows the end"),
        ("<2 2;<1 1;>0 0 0;>0 0 0", "out of turn"),
        ("2 3;1 3", "outside the valley"),
    ],
)
def test_a_broken_rule_is_marked_once(dialogue, fault):
    (marked,) = faults(typed(dialogue.split(";")))
    assert fault in marked


def test_a_valley_too_large_to_draw():
    assert "line 1" in faults(typed(["99999 99999", "1 1", "0 0 1", "0 1 0"]))[0]


@pytest.mark.parametrize(
    "case, solver, fault",
    [
        (STILL, sends("0 1 0", "0 1 0"), 'step 2: "0 1 0" steps out'),
        ({**STILL, "max_calls": 1}, sends("0 0 1", "0 0 1"), 'step 2: "0 0 1" is a call past'),
        (STILL, [PROGRAMS / "win_then_talk"], 'step 2: "found it" follows the end'),
        (STILL, [PROGRAMS / "print_garbage"], r'step 1: "1\x00 \xff'),
        ({**STILL, "max_moves": 2}, sends("0 0 0", "0 0 0"), None),
        (STILL, [PROGRAMS / "win_then_crash"], None),
        (STILL, ["true"], None),
    ],
)
def test_a_failure_shows_its_message_and_its_offending_line(case, solver, fault):
    report = play("horse", [case], *solver)
    output = replay("r.json")
    assert report["cases"][0]["message"] in output and "\x1b" not in output
    assert [fault in line for line in faults(output)] == ([True] if fault else [])


def test_it_takes_the_first_failure_else_the_lowest_score():
    cases = [{**STILL, "reference_cost": cost} for cost in (3, 1, 2)]
    solver = sends("0 0 0", "0 0 0", "1 0 1")
    play("horse", cases, *solver)
    assert replay("r.json").startswith("g/2  AC  score 1, 3 moves against the reference's 1")
    assert replay("r.json", "--case", "g/[13]").startswith("g/3  AC")
    play("horse", cases + [{**STILL, "max_moves": 1, "count": 2}], *solver)
    assert replay("r.json").startswith("g/4/1  WA move-limit")
    assert replay("-", "--case", "g/1", input=Path("r.json").read_text()).startswith("g/1  AC")


def test_another_case_needs_the_transcript_that_the_printed_command_makes():
    solver = "sh", "-c", "echo >>ran; echo 1 0 1"
    play("horse", [{**STILL, "count": 6}], *solver)
    Path("ran").unlink()
    replay("r.json")
    refusal = fogtrap("replay", "r.json", "--case", "g/1/6", expect=2).stderr
    assert not Path("ran").exists()
    (command,) = [line for line in refusal.splitlines() if line.startswith("  fogtrap run")]
    fogtrap(*shlex.split(command)[1:])
    assert board(replay("r.json", "--case", "g/1/6")) == [". & .", ". . ."]

    transcript = Path("transcripts/g/1/6.interaction")
    transcript.write_text("<2 3\n<1 1\n>0 0 0\n<0 0 0\n")
    assert "went otherwise" in replay("r.json", "--case", "g/1/6")
    transcript.write_text("\n".join(MARKED))
    assert "another scenario" in fogtrap("replay", "r.json", "--case", "g/1/6", expect=2).stderr


def test_a_run_s_own_transcripts_are_found_and_finish_a_cut_game():
    solver = "sh", "-c", "yes 0 0 0 | head -n 100001; echo 1 0 1; cat >/dev/null"
    play("horse", [{**STILL, "max_moves": 200000}], *solver, options=["--transcripts", "kept"])
    assert "found on move 100002" in replay("r.json")
    Path("kept").rename("moved")
    assert "only the start" in replay("r.json") and "step 100000/100000" in replay("r.json")
    assert "found on move 100002" in replay("r.json", "--transcripts", "moved")


def test_moves_that_just_fill_the_bound_are_not_cut():
    play("horse", [{**STILL, "max_moves": 100000}], "yes", "0 0 0")
    assert replay("r.json").startswith("g/1  WA move-limit\n")


@pytest.mark.parametrize(
    "edit, complaint",
    [
        (lambda r: r["cases"][0]["setup"].update(rows=10**6), "r.json: case g/1: setup.rows"),
        (lambda r: r["replays"][0].update(moves="!"), "was the report edited"),
        (lambda r: r["replays"][0].update(moves="eF"), "was the report edited"),
        (lambda r: r["replays"][0].update(moves="Fe"), "was the report edited"),
        (lambda r: r["scenario"].update(game="external"), "only the built-in games"),
    ],
)
def test_an_edited_report_is_refused(edit, complaint):
    report = play("horse", [STILL], *sends("1 0 1"))
    edit(report)
    Path("r.json").write_text(json.dumps(report))
    assert complaint in fogtrap("replay", "r.json", expect=2).stderr


def test_wrong_calls():
    play("horse", [STILL], *sends("1 0 1"))
    Path("game.txt").write_text("\n".join(STATEMENT))
    Path("wide.txt").write_text("\n".join(STATEMENT), encoding="utf-16")
    Path("empty.txt").touch()
    for arguments, complaint in [
        (["missing"], "missing: cannot read it"),
        (["."], "directory"),
        (["empty.txt"], "neither a report nor a dialogue"),
        (["wide.txt"], "UTF-16"),
        (["scenario.json"], "is a scenario"),
        (["r.json", "--case", "h"], 'no case matches "h"'),
        (["game.txt", "--case", "h"], "goes with a report"),
        (["game.txt", "--step", "4"], "--step"),
    ]:
        done = fogtrap("replay", *arguments, expect=2)
        assert complaint in done.stderr and not done.stdout
