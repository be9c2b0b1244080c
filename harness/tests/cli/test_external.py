"""External judges: conventions, bytes, clocks, files and passes."""

import sys
from pathlib import Path

import pytest
from judging import AC, CRASH, EXAMPLES, HANG, JE, WA, external, is_alive, play, ruling, shell
from support import fogtrap, load, repeatable, run, scenario

GUESS = EXAMPLES / "guess"
BOTH_WIRINGS = pytest.mark.parametrize(
    "options", [(), ("--transcripts", "talk")], ids=["direct", "relayed"]
)
GIVE_NUMBER = {
    "kattis": 'echo %s > "$3score.txt"; accept',
    "testlib": "echo points %s well done >&2; exit 7",
    "plain": "echo Score = %s >&2; accept",
}
COST_IS_WHAT_THE_SOLVER_SAYS = "read -r cost || reject; " + GIVE_NUMBER["plain"] % "$cost"


def python(code):
    return f"exec {sys.executable} -S -c '{code}'"


@pytest.mark.parametrize("protocol", ["kattis", "testlib", "plain"])
def test_the_guessing_example(protocol):
    source = GUESS / f"{protocol}.json"
    options = ("--case", "*/hundred")
    (case,) = run(source, sys.executable, GUESS / "solver.py", options=options)["cases"]
    assert (case["id"], case["cost"], case["score"]) == ("secret/hundred", 3, 10)  # 50, 25, 37
    (case,) = run(source, "yes", "0", options=options, expect=1)["cases"]
    assert ruling(case) == WA and "guess 1: '0' is not a number in 1..100" in case["message"]


@pytest.mark.parametrize(
    "protocol, verdicts",
    [
        ("kattis", {42: "AC", 43: "WA", 0: "JE", 1: "JE"}),
        ("testlib", {0: "AC", 1: "WA", 2: "WA", 4: "WA", 8: "WA", 3: "JE", 5: "WA", 7: "JE"}),
        ("plain", {0: "AC", 1: "WA", 42: "WA", 139: "WA"}),
    ],
)
def test_exit_codes(protocol, verdicts):
    for code, verdict in verdicts.items():
        assert play(f"exit {code}", "true", protocol=protocol)["verdict"] == verdict, code
    assert ruling(play(CRASH, "true", protocol=protocol)) == JE


def test_kattis_arguments():
    judge = """case $3 in /*/) ;; *) exit 1;; esac; [ -z "$(ls -A "$3")" ] && [ -f "$2" ] || exit 1
               echo $(cat "$1" "$2") > "$3judgemessage.txt"; accept"""
    source = external(judge, count=2)
    Path("data/2.ans").write_text("two")
    messages = [case["message"] for case in run(source, "true", options=("-j", 1))["cases"]]
    assert messages == ["the judge accepts: 1", "the judge accepts: 2 two"]


def test_the_judge_starts_beside_the_scenario_and_leaves_no_files(monkeypatch):
    source = Path(external('[ -f scenario.json ] && touch "$3litter" && accept')).resolve()
    Path("elsewhere/scratch").mkdir(parents=True)
    monkeypatch.chdir("elsewhere")
    monkeypatch.setenv("TMPDIR", "scratch")
    run(source, "test", "-d", "scratch")
    assert not list(Path("scratch").iterdir())


@pytest.mark.parametrize("protocol", GIVE_NUMBER)
def test_numbers(protocol):
    numbers = {"12": 12, "0.25": 0.25, "-3.5": -3.5, "1.5e3": 1500, "+2E-2": 0.02, "0": 0}
    numbers |= {"1,5": None, "nan": None, "1e999": None, "many": None}
    source = external(GIVE_NUMBER[protocol] % '$(cat "$1")', protocol, 0, objective="maximize")
    for place, text in enumerate(numbers):
        Path(f"data/{place}.in").write_text(text)
    cases = run(source, "true", expect=3)["cases"]
    assert [case["cost"] for case in cases] == list(numbers.values())
    assert all((case["verdict"] == "JE") == (case["cost"] is None) for case in cases)


def test_the_number_is_found_in_any_amount_of_standard_error():
    judge = "echo Score = 1 >&2; echo Score = 5 >&2; seq 100000 >&2"
    assert play(judge, "true", protocol="plain", objective="minimize")["cost"] == 5


@pytest.mark.parametrize("ending, solver", [("reject", "true"), ("accept", CRASH)])
def test_a_failed_case_earns_nothing(ending, solver):
    case = play(f'echo 9 > "$3score.txt"; {ending}', solver, objective="maximize")
    assert (case["cost"], case["score"]) == (None, 0)


def test_a_number_needs_an_objective():
    source = external(GIVE_NUMBER["plain"] % 3, "plain")
    done = fogtrap("run", source, "-o", "out.json", "--", "true", expect=2)
    assert "judge.objective" in done.stderr and not list(Path().glob("out.json*"))


@pytest.mark.parametrize(
    "objective, scores",
    [
        ("minimize", {"5": 10, "10": 10, "20": 3, "12.5": 6, "-1": 10}),
        ("maximize", {"20": 10, "10": 10, "5": 3, "0": 0, "-1": 0}),
    ],
)
def test_scores_against_a_reference(objective, scores):
    keys = {"protocol": "plain", "objective": objective, "reference": ["echo", "10"]}
    for cost, score in scores.items():
        assert play(COST_IS_WHAT_THE_SOLVER_SAYS, f"echo {cost}", **keys)["score"] == score, cost


def test_both_sides_words_reach_the_report_as_text():
    case = play(r"cat; printf 'no \033[31m\377\nluck\n' >&2; reject", "echo oops >&2")
    assert case["message"] == r"the judge rejects: no \x1b[31m\xff | luck"
    assert "oops" in str(case["stderr"])
    case = play("cat; echo silence >&2; reject", "exit 5")
    assert case["message"] == "ended with exit code 5; the judge rejects: silence"


@pytest.mark.parametrize(
    "checker, expected, cost",
    [
        ('[ "$(cat "$1" "$2" "$3" | xargs)" = "1 said" ]', AC, None),
        ("echo points 2.5 >&2; exit 7", AC, 2.5),
        ("exit 2", WA, None),
        ("exit 3", JE, None),
        (HANG, JE, None),
    ],
)
def test_the_checker_has_the_final_word(checker, expected, cost):
    keys = {"checker": shell(checker), "objective": "maximize", "judge_limits": {"wall_ms": 200}}
    case = play('cat > "$2"', "echo said", protocol="testlib", **keys)
    assert (ruling(case), case["cost"]) == (expected, cost)
    assert "the checker" in case["message"]


@pytest.mark.parametrize("judge, solver, verdict", [("reject", ":", "WA"), (":", CRASH, "RTE")])
def test_the_checker_cannot_save_a_failed_case(judge, solver, verdict):
    assert play(judge, solver, protocol="testlib", checker=["true"])["verdict"] == verdict


def passes(last):
    return f"""read -r pass < "$1"; echo $pass; read -r word; [ "$word" = $pass ] || reject
               echo $pass >> "$3judgemessage.txt"
               [ $pass = {last} ] || echo $((pass + 1)) > "$3nextpass.in"; accept"""


def test_another_pass_starts_both_programs_again():
    case = play(passes(3), "head -n 1", options=("--transcripts", "talk"))
    assert case["message"] == "the judge accepts: 1 | 2 | 3 (pass 3)"
    assert Path("talk/g/1.interaction").read_text() == "<1\n>1\n---\n<2\n>2\n---\n<3\n>3\n"
    case = play(passes(3), "echo 1")
    assert ruling(case) == WA and "(pass 2)" in case["message"]


def test_passes_have_a_limit():
    assert ruling(play(passes(32), "head -n 1")) == AC
    case = play(passes(33), "head -n 1")
    assert ruling(case) == JE and "32 passes" in case["message"]


@BOTH_WIRINGS
@pytest.mark.parametrize(
    "judge, solver",
    [
        ("cat blob; exec >&-; cmp - blob", "cat > copy; cat copy"),
        ("head -c 3000000 > copy; cat copy", "cat blob; cmp - blob"),
        ("cat blob & head -c 3000000 | cmp - blob", "cat"),
        ("head -c 900000 blob; head -c 900000 | cmp -n 900000 - blob", "cat"),
        ("exec >&-; cmp - blob", "cat; cat blob"),
        ("cat blob; cmp - blob", "exec <&-; cat blob"),
        ("exec <&-; cat blob", "cat blob; cmp - blob"),
    ],
    ids=["judge first", "solver first", "echo", "ahead", "mute", "deaf solver", "deaf judge"],
)
def test_bytes_pass_unchanged(judge, solver, options):
    Path("blob").write_bytes((bytes(range(256)) * 9 + b"\r\n\0" * 232) * 1000)
    assert ruling(play(judge, solver, options, protocol="plain")) == AC


@BOTH_WIRINGS
def test_two_writers_are_a_deadlock_of_their_own_kind(options):
    flood = "head -c 3000000 /dev/zero"
    case = play(f"{flood}; cat; reject", flood, options)
    assert ruling(case) == ("TLE", "idle") and "neither reads" in case["message"]


def test_a_transcript_has_prompts_and_long_lines():
    judge = "printf 'name? '; read -r name; head -c 200000 /dev/zero | tr '\\0' x; echo; accept"
    case = play(judge, "head -c 6 >&2; echo me; wc -c; exit 1", ("--transcripts", "talk"))
    lines = Path("talk/g/1.interaction").read_text().splitlines()
    assert lines == ["<name? ", ">me", "<" + "x" * 200000, ">200001"]
    assert ">me" in str(case["dialogue"])


@pytest.mark.parametrize(
    "delay",
    [
        "sleep 0.5",
        "timeout 0.5 sh -c 'while :; do :; done'",
        f"({python('import select; select.poll().poll(500)')})",
    ],
    ids=["sleeps", "computes", "polls"],
)
def test_the_judges_time_is_not_the_solvers(delay):
    limits = {"cpu_ms": 100, "wall_ms": 200}
    assert ruling(play(f"{delay}; echo go; accept", "read -r go", limits=limits)) == AC


def test_the_solvers_time_is_not_the_judges():
    assert ruling(play("cat; accept", "sleep 0.5", judge_limits={"wall_ms": 200})) == AC


def test_memory_is_each_sides_own():
    hog = f"({python('bytes(1) * 80_000_000')})"
    small = {"memory_mb": 50}
    assert ruling(play(f"{hog}; accept", "cat", limits=small)) == AC
    assert ruling(play("cat; reject", hog, limits=small)) == ("MLE", "memory")
    assert ruling(play(f"{hog}; accept", "cat", judge_limits=small)) == JE


def test_sides_that_poll_for_input():
    poll = python("import select, sys; select.select([0], [], []); sys.exit(%d)")
    assert ruling(play(poll % 43, CRASH)) == ("RTE", "signal")
    case = play(poll % 43, "read -r go", judge_limits={"wall_ms": 600})
    assert ruling(case) == ("TLE", "idle")
    case = play("cat; reject", poll % 0, limits={"wall_ms": 300})
    assert ruling(case) == ("TLE", "wall") and "flush" in case["message"]


def test_a_judge_with_a_restless_thread_gets_the_end_of_its_input():
    code = """import os, threading, time
def tick():
    while True:
        until = time.thread_time() + 0.002
        while time.thread_time() < until: pass
        time.sleep(0.04)
threading.Thread(target=tick, daemon=True).start()
os.read(0, 1); os._exit(43)"""
    assert ruling(play(python(code), CRASH, judge_limits={"wall_ms": 3000})) == ("RTE", "signal")


def test_nothing_is_left_alive():
    leave = "setsid sleep 1000 & echo $! > %s"
    play(f"{leave % 'judge.pid'}; cat; accept", leave % "solver.pid")
    assert not is_alive("judge.pid") and not is_alive("solver.pid")


def test_input_names_and_the_digest():
    source = external('[ "$(cat "$2")" = yes ] && accept', count=0)
    for name in ["two words", "ёжик", "a.b"]:
        Path(f"data/{name}.in").write_text("1")
        Path(f"data/{name}.ans").write_text("yes")
    first = run(source, "true")
    assert [case["id"] for case in first["cases"]] == ["g/a.b", "g/two words", "g/ёжик"]
    assert repeatable(run(source, "true", options=("-j", 1))) == repeatable(first)
    Path("data/ёжик.in").write_text("2")
    assert run(source, "true")["scenario"]["digest"] != first["scenario"]["digest"]


def test_a_setup_pasted_into_a_scenario_plays_the_same_case():
    source = external("accept", count=0)
    Path("data/[odd]*.in").write_text("1")
    (case,) = run(source, "true")["cases"]
    again = scenario("external", case["setup"], judge=load(source)["judge"])
    assert [item["setup"] for item in run(again, "true")["cases"]] == [case["setup"]]


def test_a_pattern_must_match():
    done = fogtrap("run", external("accept", count=0), "--", "true", expect=2)
    assert "data/*.in" in done.stderr


@pytest.mark.parametrize("command", [["./absent"], ["./garbage"], ["python3", "absent.py"]])
def test_a_judge_that_cannot_start(command):
    Path("garbage").write_bytes(b"\0\1\2")
    Path("garbage").chmod(0o755)
    source = external("accept", "plain", command=command)
    done = fogtrap("run", source, "-o", "out.json", "--", "true", expect=2)
    assert command[-1] in done.stderr and not list(Path().glob("out.json*"))


def test_an_input_that_vanishes_is_not_the_solvers_fault():
    source = external('cat "$1" && rm data/2.in', "plain", count=2)
    report = run(source, "true", options=("-j", 1), expect=3)
    assert [ruling(case) for case in report["cases"]] == [AC, ("JE", "harness")]


def test_resume_plays_only_what_is_missing():
    judge = """cat "$1" >> played; [ $(cat "$1") = 3 ] && mkdir once || accept
               kill -INT $(cut -d ' ' -f 4 /proc/$PPID/stat); exec sleep 1000"""
    call = ("run", external(judge, count=4), "-j", 1, "-o", "out.json")
    fogtrap(*call, "--", "true", expect=130)
    Path("played").unlink()
    fogtrap(*call, "--resume", "--", "true")
    assert load("out.json")["summary"]["passed"] == 4
    assert "1" not in Path("played").read_text()


def test_a_transcript_keeps_lines_whole_while_both_sides_stream():
    play("seq 100000 & head -n 100000 >&2; accept", "cat", ("--transcripts", "talk"))
    lines = Path("talk/g/1.interaction").read_text().splitlines()
    for mark in "<>":
        assert [line[1:] for line in lines if line[0] == mark] == [
            str(n + 1) for n in range(100000)
        ]
