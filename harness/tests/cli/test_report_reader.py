"""Reports are read in any layout, and a bad one is refused with its place. `export` shows both."""

import gzip
import json
import os
from pathlib import Path

import pytest
from support import fogtrap, load, scenario


@pytest.fixture
def report():
    scenario("horse", {"id": 'q"]}[{,', "count": 3, "rows": 4, "cols": 4, "policy": "walk"})
    fogtrap("run", "scenario.json", "--name", '}"\\', "-o", "r.json", "--", "@horse-snake")
    return load("r.json")


def rows(path, **options):
    lines = fogtrap("export", path, "--format", "csv", **options).stdout.splitlines()
    return [sorted(line.split(",")) for line in lines]


def refusal(content):
    Path("bad.json").write_bytes(content if isinstance(content, bytes) else content.encode())
    done = fogtrap("export", "bad.json", "--format", "csv", expect=2)
    assert done.stdout == ""
    return done.stderr


def test_layout_does_not_matter(report):
    expected = rows("r.json")
    reals = json.loads(json.dumps(report), parse_int=float)
    for text in [
        json.dumps(report, separators=(",", ":")),
        json.dumps(dict(reversed(report.items())), indent="\t"),
        "\ufeff" + json.dumps(reals, indent=2).replace("\n", "\r\n") + "\r\n",
        json.dumps({"later": [{"cases": []}], **report, "last": 1}),
    ]:
        Path("other.json").write_bytes(text.encode())
        assert rows("other.json") == expected
    assert rows("-", input=text) == rows("/dev/stdin", input=text) == expected


def test_escapes_may_straddle_the_read_buffer(report):
    for case in report["cases"]:
        case["message"] = '\\"}' * 50000
    Path("long.json").write_text(json.dumps(report))
    assert len(rows("long.json")) == 4


def test_every_truncation_is_refused(report):
    text = Path("r.json").read_text().rstrip()
    for size in [*range(1, len(text), 61), len(text) - 1]:
        message = refusal(text[:size])
        line = text[:size].count("\n") + 1
        assert f"bad.json:{line}:" in message and "ends too early" in message


def test_a_trailing_comma_gets_a_hint_at_any_depth(report):
    text = json.dumps(report)
    for end in "},\n]}", "}],\n}", ",\n}]}":
        message = refusal(text.removesuffix("}]}") + end)
        assert "bad.json:2:1: " in message and "remove the trailing comma" in message


def test_a_syntax_error_has_its_line_and_column(report):
    for indent in None, 2:
        text = json.dumps(report, indent=indent).replace('"AC",', "?,", 2).replace("?", '"AC"', 1)
        before = text[: text.index("?")].split("\n")
        assert f"bad.json:{len(before)}:{len(before[-1]) + 1}: invalid token" in refusal(text)


@pytest.mark.parametrize(
    "change, cause",
    [
        (lambda r: r.update(version=2), "version: this fogtrap reads version 1"),
        (lambda r: r.update(kind="proof"), "this is a proof, not a report"),
        (lambda r: r.pop("summary"), 'the key "summary" is missing'),
        (lambda r: r.pop("cases"), 'the key "cases" is missing'),
        (lambda r: r.update(cases=3), "cases: expected an array"),
        (lambda r: r["cases"].pop(), "cases: it holds 2, but the summary counts 3"),
        (lambda r: r["cases"][2].update(cost="7"), "cases[2].cost: expected a number"),
        (lambda r: r["cases"][1].update(verdict="ac"), 'cases[1].verdict: expected "AC"'),
        (lambda r: r["solver"].update(command=[1]), "solver.command[0]: expected a string"),
    ],
)
def test_a_wrong_field_is_named(report, change, cause):
    change(report)
    assert f"bad.json: {cause}" in refusal(json.dumps(report))


def test_other_files_are_told_apart(report):
    text = json.dumps(report)
    for content, cause in [
        ("", "the file is empty"),
        (Path("scenario.json").read_text(), "this is a scenario"),
        ("group score passed\n", "a report is the JSON that `-o FILE` writes"),
        (text + text, "`fogtrap merge` joins reports"),
        (text[:-1] + ', "cases": []}', 'the key "cases" is there twice'),
        (text.encode("utf-16"), "UTF-16"),
        (gzip.compress(text.encode()), "compressed"),
    ]:
        assert cause in refusal(content)
    os.mkdir("folder")
    assert "Is a directory" in fogtrap("export", "folder", "--format", "csv", expect=2).stderr
