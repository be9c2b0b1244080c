"""The JSON Schemas against the files that the program really reads and writes."""

import json
import re
from pathlib import Path

import pytest
from jsonschema import Draft202012Validator
from support import SOURCE, fogtrap, load, run, scenario

HORSES = {"count": 6, "rows": {"min": 2, "max": 9}, "cols": 5, "max_calls": "area"}


def validator(kind):
    schema = load(SOURCE / f"reports/schemas/{kind}.schema.json")
    Draft202012Validator.check_schema(schema)
    return Draft202012Validator(schema)


def check_output(kind, *call):
    written = json.loads(fogtrap(call[0], "-o", "-", *call[1:], expect=None).stdout)
    validator(kind).validate(written)
    return written


def external(case, **keys):
    Path("one.in").touch()
    judge = {"command": ["sh", "-c", "echo Score = 2.5 >&2"], "protocol": "plain"}
    return scenario("external", case, judge={**judge, "objective": "maximize"}, **keys)


def test_the_committed_files_and_the_manuals_scenarios_fit():
    files = [path for top in ["scenarios", "reports"] for path in (SOURCE / top).rglob("*.json")]
    documents = [load(path) for path in files if path.parent.name != "schemas"]
    for page in (SOURCE / "docs").glob("*.md"):
        blocks = re.findall(r'```json\n(\{\s*"version".*?)```', page.read_text(), re.S)
        documents += map(json.loads, blocks)
    assert len(documents) >= 3
    for document in documents:
        validator(document.get("kind", "scenario")).validate(document)


def test_reports_fit_and_so_do_their_setups():
    options = ["--shard", "1/2", "--seed", 1, "--repeat", 2, "--cpu-ms", 4000, "--case", "*"]
    horses = scenario("horse", HORSES, path="horses.json", reference=["@horse-reference-1"])
    for call in [
        [horses, *options, "--", "@horse-snake"],
        [horses, "--", "false"],
        ["cat-contest", "--case", "*/single", "--", "@cat-fence"],
        [external({"inputs": "*.in"}), "--", "true"],
    ]:
        report = check_output("report", "run", *call)
        setups = [case["setup"] for case in report["cases"]]
        game = report["scenario"]["game"]
        pasted = external(*setups) if game == "external" else scenario(game, *setups, path="again")
        validator("scenario").validate(load(pasted))


def test_a_merged_report_fits():
    horses = scenario("horse", HORSES)
    for index in (1, 2):
        fogtrap("run", horses, "--shard", f"{index}/2", "-o", index, "--", "@horse-snake")
    assert check_output("report", "merge", 1, 2)["complete"]


def test_comparisons_fit():
    horses = scenario("horse", HORSES)
    for name, solver in [("a", "@horse-reference-1"), ("b", "@horse-snake"), ("c", "false")]:
        fogtrap("run", horses, "-o", name, "--", solver, expect=None)
    check_output("comparison", "compare", "a", "b", "c", "a")
    check_output("comparison", "gate", "b", "--baseline", "a", "--tolerance", 1)
    check_output("comparison", "gate", "c", "--min-score", 50)
    check_output("comparison", "race", horses, "@horse-snake", "@horse-reference-1", "false")


def test_proofs_fit():
    call = ["prove", "cat", "--max-blocks"]
    check_output("proof", *call, 9, "--", "@cat-best")
    check_output("proof", *call, 9, "--max-games", 2, "--", "@cat-best")
    refuted = check_output("proof", *call, 8, "--cpu-ms", 4000, "--", "@cat-best")
    validator("scenario").validate(refuted["counterexample"])


def test_a_damaged_report_does_not_fit():
    report = run(scenario("cat", {"max_blocks": 9}), "@cat-best")
    for change in [{"verdict": "OK"}, {"verdict": "WA"}, {"score": 11}, {"extra": 1}]:
        damaged = {**report, "cases": [{**report["cases"][0], **change}]}
        assert not validator("report").is_valid(damaged)


CAT = {"max_blocks": 9}
HORSE = {"rows": 3, "cols": 3}


@pytest.mark.parametrize(
    "is_valid, game, case, keys",
    [
        (True, "cat", {**CAT, "id": 7, "seed": 2**53, "script": ["NW"]}, {"$schema": "x"}),
        (True, "horse", {**HORSE, "rows": 1000, "max_calls": 0, "reference_cost": 1.5}, {}),
        (True, "horse", {**HORSE, "horse": {"x": 3, "y": 1}, "description": "d"}, {"name": "n"}),
        (False, "cat", {}, {}),
        (False, "cat", {**CAT, "rows": 3}, {}),
        (False, "cat", {**CAT, "games": 10001}, {}),
        (False, "cat", {**CAT, "id": "a/b"}, {}),
        (False, "cat", {**CAT, "count": 0}, {}),
        (False, "cat", {**CAT, "reference_cost": 0}, {}),
        (False, "cat", {**CAT, "policy": "random", "script": ["E"]}, {}),
        (False, "cat", CAT, {"seed": 2**53 + 1}),
        (False, "cat", CAT, {"limits": {"cpu": 1}}),
        (False, "cat", CAT, {"judge": {"command": ["true"], "protocol": "plain"}}),
        (False, "horse", {**HORSE, "rows": 1001}, {}),
        (False, "horse", {**HORSE, "script": ["NE"]}, {}),
        (False, "horse", {**HORSE, "policy": "adversary", "horse": {"x": 1, "y": 1}}, {}),
        (False, "external", {"inputs": "*.json"}, {}),
    ],
)
def test_the_schema_and_the_program_agree_on_a_scenario(is_valid, game, case, keys):
    path = scenario(game, case, **keys)
    assert validator("scenario").is_valid(load(path)) == is_valid
    fogtrap("run", path, "--", "false", expect=1 if is_valid else 2)
