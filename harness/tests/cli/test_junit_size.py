"""GitLab refuses a JUnit file of 30 MB. Long texts get there with few cases."""

from xml.etree import ElementTree

import pytest
from costs import save
from support import fogtrap, run, scenario

GITLAB_MOST = 30_000_000
LONG = '"' * 1667  # 10,002 bytes in XML


def exported(*runs):
    """The XML of a report that has each (count, verdict, changes) in turn."""
    report = run(scenario("cat", {"max_blocks": 9}), "@cat-best")
    (passed,) = report["cases"]
    report["cases"] = []
    for count, verdict, changes in runs:
        failure = {"verdict": verdict, "reason": "judge", "score": 0, "cost": None}
        case = {**passed, **({} if verdict == "AC" else failure), **changes}
        report["cases"] += [{**case, "id": f"{case['id']}/{verdict}/{i}"} for i in range(count)]
    done = fogtrap("export", save(report), "--format", "junit")
    assert len(done.stdout.encode()) < GITLAB_MOST
    root = ElementTree.fromstring(done.stdout)
    assert root.get("tests") == str(len(report["cases"]))
    return root, done.stderr


def test_a_file_that_fits_lists_everything():
    root, said = exported((2700, "AC", {"id": LONG}), (3, "WA", {"stderr": [LONG]}))
    assert len(list(root.iter("testcase"))) == 2703 and said == ""
    assert all(LONG in failure.text for failure in root.iter("failure"))


def test_passes_give_way_first():
    root, said = exported((3100, "AC", {"id": LONG}), (3, "WA", {"stderr": [LONG]}))
    assert [LONG in failure.text for failure in root.iter("failure")] == [True] * 3
    assert root.find(".//system-out").text.startswith("3100 cases") and "30 MB" in said


def test_details_give_way_before_names():
    root, _ = exported((3100, "WA", {"stderr": [LONG]}))
    failures = list(root.iter("failure"))
    assert len(failures) == 3100 and LONG in failures[0].text and not failures[-1].text


@pytest.mark.parametrize("last", ["WA", "JE"])
def test_failures_without_room_still_fail(last):
    root, _ = exported((3100, "TLE", {"message": LONG}), (2, last, {"message": LONG}))
    counted = {"failure": 0, "error": 0}
    for case in root.iter("testcase"):
        is_folded = case.get("name").startswith("(")
        counted[case[0].tag] += int(case[0].text.split()[0]) if is_folded else 1
    errors = 2 if last == "JE" else 0
    assert counted == {"failure": 3102 - errors, "error": errors}
    assert root.get("failures") == str(3102 - errors)


def test_too_many_groups_become_one_suite():
    lost = {"points": 1, "cases": [{"max_blocks": 1}]}
    report = run(scenario("cat", groups=[{"name": "g", **lost}]), "@cat-best", expect=1)
    names = [f"{i}{LONG}" for i in range(1600)]
    (group,), (case,) = report["summary"]["groups"], report["cases"]
    report["summary"]["groups"] = [{**group, "name": name} for name in names]
    report["summary"]["max_score"] = len(names)
    report["cases"] = [{**case, "id": f"c{i}", "group": name} for i, name in enumerate(names)]
    text = fogtrap("export", save(report), "--format", "junit").stdout
    (suite,) = ElementTree.fromstring(text)
    assert len(text) < GITLAB_MOST and len(suite.findall("testcase/failure")) == 1600
