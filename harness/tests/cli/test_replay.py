"""`fogtrap replay` into a pipe."""

import json
import random
import shlex
import shutil
from pathlib import Path

import pytest
from pictures import HEXAGON, cat_position, horse_position, sends
from support import PROGRAMS, SOURCE, fogtrap, load, scenario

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


def run_offered(refusal, expect=0):
    """Runs the commands that it prints, and returns how many there were."""
    commands = [line for line in refusal.splitlines() if line.startswith("  fogtrap ")]
    for command in commands:
        fogtrap(*shlex.split(command)[1:], expect=expect)
    return len(commands)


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


@pytest.mark.parametrize(
    "text",
    [
        "cat(1,-1)\nblock(-1,0)\ncat(2,-2)\nblock(+5,5)",
        "cat(1, -1); block(-1, 0);\r\n  CAT ( 2 , -2 ) ;Block(5,5)  // last (so far)",
        "My game (1)\n```\ncat(1,-1),block(-1,0),cat(2,-2) block(5,5)\n```\n",
    ],
)
def test_the_visualizer_s_notation(text):
    output = replay("-", input=text)
    assert "no rule broken" in output and showing(hexagon(output), "c") == {(2, -2)}
    assert showing(hexagon(output), "#") == {(-1, 0), (5, 5)}


def test_the_output_of_pair():
    simulator = SOURCE / "scenarios/examples/horse_simulator.py"
    done = fogtrap("pair", f"python3 {simulator} --rows 4 --cols 5", "@horse-reference-1")
    lines = done.stdout.splitlines()
    mixed = ["7 7", *lines[:3], "debug: 1 1 0", "> 0 0 0", *lines[3:]]
    for output in typed(lines), typed(mixed):
        assert "no rule broken" in output and done.stderr.strip() in output
    assert "BLOCK r c" in faults(typed(["judge < CAT 0 1", "solver  >block(3,3)"]))[0]


@pytest.mark.parametrize(
    "blocks, solver, placed, fault",
    [
        (9, ["@cat-best"], 9, None),
        (8, ["@cat-best"], 8, "every block is placed"),
        (9, sends("BLOCK 9 9", "BLOCK 9 9"), 1, '"BLOCK 9 9"'),
    ],
)
def test_a_proof(blocks, solver, placed, fault):
    fogtrap("prove", "cat", "--max-blocks", blocks, "-o", "p.json", "--", *solver, expect=None)
    proof, output = load("p.json"), replay("p.json")
    assert proof["outcome"] in output and proof["message"] in output
    assert len(showing(hexagon(output), "#")) == placed
    assert [fault in line for line in faults(output)] == ([True] if fault else [])


def test_a_proof_without_a_game_says_how_to_get_one():
    refusal = fogtrap("replay", SOURCE / "harness/tests/released/proof.json", expect=2).stderr
    assert run_offered(refusal, expect=1) == 1
    assert "cat on (-4, 7)" in replay("new-proof.json").splitlines()[-3]
    Path("p.json").write_text(json.dumps({**load("new-proof.json"), "dialogue": ["<1 8", 5]}))
    assert "p.json: dialogue[1]" in fogtrap("replay", "p.json", expect=2).stderr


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


def test_it_takes_the_first_failure_else_the_greatest_loss():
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
    play("horse", [{**STILL, "count": 11}], *solver)
    Path("ran").unlink()
    replay("r.json")
    refusal = fogtrap("replay", "r.json", "--case", "g/1/11", expect=2).stderr
    assert not Path("ran").exists() and run_offered(refusal) == 1
    assert board(replay("r.json", "--case", "g/1/11")) == [". & .", ". . ."]

    transcript = Path("transcripts/g/1/11.interaction")
    transcript.write_text("<2 3\n<1 1\n>0 0 0\n<0 0 0\n")
    assert "went otherwise" in replay("r.json", "--case", "g/1/11")
    transcript.write_text("\n".join(MARKED))
    assert "another scenario" in fogtrap("replay", "r.json", "--case", "g/1/11", expect=2).stderr


def families(seed):
    """Of many sizes, so that they lose unlike numbers of moves."""
    draw = random.Random(seed)
    sizes = [draw.randint(2, 14) for _ in range(draw.choice([2, 4, 13]))]
    cases = [{"rows": size, "cols": size, "count": draw.randint(1, 12)} for size in sizes]
    return scenario("horse", *cases, reference=["@horse-reference-1"], seed=seed)


def worth_watching(cases):
    def loss(case):
        return case["cost"] - case["reference_cost"]

    losses = sorted((case for case in cases if loss(case) > 0), key=loss, reverse=True)
    ranks = [
        sum(c["family"] == case["family"] for c in losses[:i]) for i, case in enumerate(losses)
    ]
    spread = [losses[i] for i in sorted(range(len(losses)), key=ranks.__getitem__)]
    lowest = sorted(cases, key=lambda case: (case["score"], -case["cost"] / case["reference_cost"]))
    return list(dict.fromkeys(case["id"] for case in spread[:10] + lowest[:5]))


@pytest.mark.parametrize("seed", range(6))
def test_the_greatest_losses_are_kept_over_families_and_through_shards(seed):
    source, shards = families(seed), [f"{i}.json" for i in (1, 2, 3)]
    fogtrap("run", source, "-o", "r.json", "--", "@horse-snake")
    report = load("r.json")
    kept = worth_watching(report["cases"])
    assert [game["id"] for game in report["replays"]] == kept
    assert replay("r.json").startswith(f"{kept[0]}  AC")
    for i, shard in enumerate(shards, 1):
        fogtrap("run", source, "--shard", f"{i}/3", "-o", shard, "--", "@horse-snake")
    assert json.loads(fogtrap("merge", *shards, "-o", "-").stdout)["replays"] == report["replays"]

    older = load("1.json")
    lost = older["replays"]
    Path("1.json").write_text(json.dumps({**older, "replays": []}))
    merged = json.loads(fogtrap("merge", *shards, "-o", "-").stdout)
    assert merged["replays"] == [game for game in report["replays"] if game not in lost]


def play_two(cases, first, second, options=()):
    for name, solver in ("a.json", first), ("b.json", second):
        play("horse", cases, *solver, options=options)
        Path("r.json").rename(name)


def test_two_solvers_side_by_side_from_where_they_part():
    play_two([STILL], sends("0 0 0", "1 0 1"), sends("0 0 0", "0 1 0", "1 0 0", "0 -1 1"))
    output = replay("a.json", "b.json")
    assert output.startswith("A: a.json  g/1  AC") and "They part at step 2." in output
    assert board(output) == ["A         B", ". & .  |  ? H ?", ". . .  |  @ ? ?"]
    output = replay("a.json", "b.json", "--step", 4)
    assert "A: step 2/2" in output and "B: step 4/4" in output
    assert "the same game" in replay("a.json", "a.json")


def test_two_reports_open_on_the_case_where_they_differ_most():
    cases = [{**STILL, "horse": {"x": x, "y": 1}, "max_moves": 4} for x in (1, 2, 3)]
    first = sends("0 0 1", "1 0 1", "1 0 1")
    play_two(cases, first, sends("1 0 1", "1 0 1", "-1 0 0", "-1 0 1"))
    assert "g/1  AC" in replay("a.json", "b.json")
    play_two(cases, first, sends("1 0 1", "-1 0 1", "0 0 0", "0 -1 0"))
    assert faults(replay("a.json", "b.json"))[0].startswith('! B: step 4: "0 -1 0" steps out')


def test_two_reports_say_how_to_get_the_moves_that_they_lack():
    first = "sh", "-c", "echo '0  0 0'; echo 1 0 1; cat >/dev/null"
    play_two([{**STILL, "count": 11}], first, sends("0 0 0", "0 0 0", "1 0 1"))
    call = "a.json", "b.json", "--case", "g/1/11"
    assert run_offered(fogtrap("replay", *call, expect=2).stderr) == 2
    assert "They part at step 2." in replay(*call) and "otherwise" not in replay(*call)

    # One solver's transcript in the usual place must not pass for the other's.
    Path("transcripts-a").rename("transcripts")
    shutil.rmtree("transcripts-b")
    refusal = fogtrap("replay", *call, expect=2).stderr
    assert "b.json keeps no moves" in refusal and run_offered(refusal) == 1
    assert "They part at step 2." in replay(*call)


def test_two_reports_must_share_the_case():
    play_two([STILL, STILL], sends("1 0 1"), sends("1 0 1"))
    play("horse", [{**STILL, "rows": 3}], *sends("1 0 1"))
    assert "not the same game" in fogtrap("replay", "a.json", "r.json", expect=2).stderr
    assert "does not" in fogtrap("replay", "a.json", "r.json", "--case", "g/2", expect=2).stderr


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
