"""Scenarios and solver commands as people write them, right and wrong."""

import json
import os
import shutil
from pathlib import Path

import pytest
from misbehaviours import EASY, WIN
from support import fogtrap, repeatable, run, scenario

PLAIN = """{
  "version": 1,
  "game": "horse",
  "groups": [
    {"name": "g", "points": 100, "cases": [
      {"id": "a", "rows": 10, "cols": 4, "max_moves": 1000, "policy": "walk"},
      {"id": "b", "rows": 3, "cols": 4, "horse": {"x": 4, "y": 3}, "script": ["E", "stay"]}
    ]}
  ]
}
"""


def edited(old, new):
    assert old in PLAIN
    return PLAIN.replace(old, new, 1).encode()


def play(text):
    Path("s.json").write_bytes(text)
    return repeatable(run("s.json", "@horse-snake"))


def refusal(source, *solver):
    """The message, once it is sure that nothing was played or written."""
    before = os.listdir()
    options = ["-o", "out.json", "--transcripts", "t"]
    done = fogtrap("run", source, *options, "--", *(solver or [WIN]), expect=2)
    assert done.stdout == "" and sorted(os.listdir()) == sorted(before)
    assert done.stderr.count("\n") == 1
    return done.stderr


SAME = {
    "byte-order mark": PLAIN.encode("utf-8-sig"),
    "CRLF": PLAIN.replace("\n", "\r\n").encode(),
    "sorted keys on one line": json.dumps(json.loads(PLAIN), sort_keys=True).encode(),
    "10.0": edited('"rows": 10', '"rows": 10.0'),
    "1e3": edited("1000", "1e3"),
    "version 1.0": edited('"version": 1', '"version": 1.0'),
    "Walk": edited("walk", "Walk"),
    "Horse": edited('"game": "horse"', '"game": "Horse"'),
    "script in another case": edited('"E", "stay"', '"e", "STAY"'),
    "default left out": edited(', "policy": "walk"', ""),
    "description": edited('"id": "a"', '"description": "туман", "id": "a"'),
    "$schema": edited('"version"', '"$schema": "scenario.schema.json", "version"'),
}


@pytest.mark.parametrize("name", SAME)
def test_spelling_changes_nothing(name):
    assert play(SAME[name]) == play(PLAIN.encode())


WRONG = {
    "comment": (edited('  "game"', '  // mine\n  "game"'), "s.json:3:", "comments"),
    "block comment": (edited('"game"', '/* mine */ "game"'), "s.json:3:", "comments"),
    "trailing comma": (edited('"walk"', '"walk",'), "s.json:6:", "trailing comma"),
    "trailing comma in array": (edited('"stay"]}', '"stay"]},'), "s.json:8:", "trailing comma"),
    "single quotes": (edited('"walk"', "'walk'"), "s.json:6:", "double quotes"),
    "escaped NUL": (edited('"walk"', r'"wa\u0000lk"'), "s.json:6:", "remove the"),
    "duplicate key": (edited('"cols": 4', '"rows": 4'), "s.json:6:", "duplicate"),
    "UTF-16": (PLAIN.encode("utf-16"), "s.json:1:", "UTF-16"),
    "UTF-16 without a mark": (PLAIN.encode("utf-16-be"), "s.json:1:", "UTF-16"),
    "Latin-1": (PLAIN.replace('"g"', '"é"').encode("latin-1"), "s.json:5:", "UTF-8"),
    "empty file": (b"", "s.json:1:", "empty"),
    "cut short": (PLAIN[:-4].encode(), "s.json:", "ends too early"),
    "not an object": (b"[]", "s.json", "object"),
    "unknown key": (edited("max_moves", "max_move"), "groups[0].cases[0]:", 'mean "max_moves"'),
    "unknown top key": (edited('"version"', '"sead": 1, "version"'), "s.json:", 'mean "seed"'),
    "unknown policy": (edited("walk", "wlak"), "groups[0].cases[0].policy:", 'mean "walk"'),
    "unknown game": (edited('"horse"', '"hors"'), "game:", 'mean "horse"'),
    "unknown word": (edited("stay", "NE"), "groups[0].cases[1].script[1]:", '"NE"'),
    "missing key": (edited('"rows": 3, ', ""), "groups[0].cases[1]:", '"rows" is missing'),
    "later version": (edited('"version": 1', '"version": 2'), "version:", "2"),
    "number in quotes": (edited('"rows": 10', '"rows": "10"'), "cases[0].rows:", "quotes"),
    "fraction": (edited('"rows": 10', '"rows": 2.5'), "cases[0].rows:", "whole number"),
    "null": (edited('"rows": 10', '"rows": null'), "cases[0].rows:", "null"),
    "reversed range": (edited("10,", '{"min": 5, "max": 4},'), "cases[0].rows:", "more than"),
    "empty group": (
        edited("    ]}", '    ]}, {"name": "h", "points": 1, "cases": []}'),
        "groups[1].cases:",
        "empty",
    ),
    "repeated id": (edited('"id": "b"', '"id": "a"'), "groups[0].cases[1]", '"a"'),
    "cell outside": (edited('"x": 4, "y": 3', '"x": 3, "y": 4'), "cases[1].horse:", "outside"),
    "policy and script": (edited('"script"', '"policy": "lazy", "script"'), "cases[1]:", "both"),
    "placed adversary": (
        edited('"script": ["E", "stay"]', '"policy": "adversary"'),
        "cases[1].horse:",
        "adversary",
    ),
    "valley too large": (edited('"rows": 10', '"rows": 1001'), "cases[0].rows:", "1000"),
    "too many cases": (edited('"id": "a"', '"count": 2000001'), "cases[0]", "2000000"),
    "too many in all": (edited('"id": "a"', '"count": 2000000'), "s.json:", "2000000"),
}


@pytest.mark.parametrize("name", WRONG)
def test_mistake_is_placed_and_explained(name):
    text, place, cause = WRONG[name]
    Path("s.json").write_bytes(text)
    message = refusal("s.json")
    assert "s.json" in message and place in message and cause in message


@pytest.mark.parametrize(
    "source, cause",
    [("missing.json", "no such file"), (".", "directory"), ("horse-contets", "horse-contest")],
)
def test_scenario_that_cannot_be_read(source, cause):
    assert cause in refusal(source)


def test_names_and_paths_in_any_script():
    os.mkdir("мои задачи")
    shutil.copy(WIN, "мои задачи/模範 解")
    groups = [{"name": "большой луг", "points": 1, "cases": [{**EASY, "id": "霧 1"}]}]
    source = scenario("horse", path="мои задачи/ёж 1.json", groups=groups, reference=["./模範 解"])
    options = ["-o", "отчёт 1.json", "--transcripts", "記 録", "--case", "*/霧 ?"]
    done = fogtrap("run", source, *options, "--", "мои задачи/模範 解", env={"LC_ALL": "C"})
    assert "большой луг" in done.stdout
    report = json.loads(Path("отчёт 1.json").read_text())
    assert (report["scenario"]["name"], report["cases"][0]["reference_cost"]) == ("ёж 1", 1)
    assert Path("記 録/большой луг/霧 1.interaction").exists()


@pytest.mark.parametrize(
    "name", ["..", ".", "", "../x", "a/../../../x", "/x", "a\x1b[2J", "x" * 300]
)
@pytest.mark.parametrize("key", ["name", "id"])
def test_name_that_is_no_file_name_is_refused(key, name):
    case = {**EASY, "id": name if key == "id" else "a", "count": 1}
    groups = [{"name": name if key == "name" else "g", "points": 1, "cases": [case]}]
    message = refusal(scenario("horse", groups=groups))
    assert f".{key}:" in message and "\x1b" not in message


@pytest.mark.parametrize(
    "content, mode, cause",
    [
        (None, 0, "No such file"),
        (b"#!/bin/sh\n", 0o644, "not executable"),
        (b"#!/no/such/python\n", 0o755, "/no/such/python"),
        (b"#!/usr/bin/env pythno\n", 0o755, "pythno"),
        (b"#!/bin/sh\r\n", 0o755, "carriage return"),
        (b"print(1, 0, 1)\n", 0o755, "#!"),
        (b"\xef\xbb\xbf#!/bin/sh\n", 0o755, "byte-order mark"),
        (b"", 0o755, "empty"),
    ],
)
def test_solver_that_cannot_start_is_said_once(content, mode, cause):
    if content is not None:
        Path("solver").write_bytes(content)
        Path("solver").chmod(mode)
    message = refusal(scenario("horse", {**EASY, "count": 20}), "./solver")
    assert "./solver" in message and cause in message


def test_binary_for_another_machine_is_said_once():
    Path("solver").write_bytes(b"\xcf\xfa\xed\xfe" + bytes(100))
    Path("solver").chmod(0o755)
    done = fogtrap(
        "run",
        scenario("horse", {**EASY, "count": 20}),
        "-o",
        "out.json",
        "--",
        "./solver",
        expect=2,
    )
    assert done.stderr.count("./solver") == 1 and sorted(os.listdir()) == [
        "scenario.json",
        "solver",
    ]


@pytest.mark.parametrize(
    "word, advice",
    [("mine", '"./mine"'), ("@horse-snak", "horse-snake"), ("python3 a.py", "words"), ("", "")],
)
def test_solver_that_is_not_found(word, advice):
    shutil.copy(WIN, "mine")
    assert advice in refusal(scenario("horse", EASY), word)


@pytest.mark.parametrize("ending", [[], ["--"]])
def test_no_solver_suggests_one(ending):
    assert "@horse" in fogtrap("run", scenario("horse", EASY), *ending, expect=2).stderr


def test_largest_scenario_is_accepted():
    source = scenario("horse", {**EASY, "id": "a", "count": 2000000})
    assert run(source, WIN, options=["--case", "g/a/2000000"])["summary"]["passed"] == 1
    assert "2000000" in fogtrap("run", source, "--repeat", 2, "--", WIN, expect=2).stderr


def test_largest_valley_is_played():
    cells = {"hedgehog": {"x": 1, "y": 1}, "horse": {"x": 1000, "y": 1000}}
    source = scenario("horse", {"rows": 1000, "cols": 1000, "policy": "still", **cells})
    assert run(source, "sh", "-c", "yes 1 1 1 | head -n 999")["cases"][0]["cost"] == 999
