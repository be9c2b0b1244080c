import shlex
import subprocess
from pathlib import Path

import pytest
from costs import FAIL, NO_COST, comparison, report
from support import FOGTRAP, fogtrap, scenario

NOISY = [50, 150] * 10


def gate(old, new, *options, expect, **keys):
    paths = report("new", new, **keys), "--baseline", report("old", old, **keys)
    return fogtrap("gate", *paths, *options, expect=expect)


@pytest.mark.parametrize(
    "old, new, options, keys, code",
    [
        ([9] * 5, [9] * 5, ["--strict"], {}, 0),
        ([9] * 5, [8] * 5, ["--strict"], {}, 0),
        ([9] * 5, [10] * 5, [], {"game": "cat"}, 1),
        ([9] * 5, [10] * 5, ["--tolerance", 11], {}, 1),
        ([9] * 5, [10] * 5, ["--tolerance", 12, "--strict"], {}, 0),
        ([9] * 5, [10] * 5, ["--strict"], {"objective": "maximize"}, 0),
        ([10] * 5, [9] * 5, [], {"objective": "maximize"}, 1),
        ([-2.5] * 5, [-2] * 5, ["--tolerance", 19], {}, 1),
        ([-2.5] * 5, [-2] * 5, ["--tolerance", 21], {}, 0),
        ([NO_COST] * 5, [NO_COST] * 5, ["--strict"], {"objective": None}, 0),
        ([9] * 5, [NO_COST] * 5, ["--strict"], {}, 4),
        ([100] * 20, NOISY, [], {}, 0),
        ([100] * 20, NOISY, ["--strict"], {}, 4),
        ([100] * 20, NOISY, ["--strict", "--tolerance", 50], {}, 0),
        ([9], [10], ["--strict"], {}, 4),
        ([9, FAIL], [9, FAIL], ["--strict"], {}, 0),
        ([9, FAIL], [9, FAIL], ["--min-score", 51], {}, 1),
        ([9, FAIL, FAIL], [FAIL, 1, 1], [], {}, 1),
        ([9], [9, 9], ["--strict"], {}, 0),
        ([9], [9, FAIL], [], {}, 1),
        ([9, 9], [9], [], {}, 2),
        ([9], [], [], {}, 2),
        ([], [9], [], {}, 2),
        ([9, 9], [9, "JE"], [], {}, 3),
        ([9, "JE"], [9, 9], [], {}, 3),
    ],
)
def test_exit_codes(old, new, options, keys, code):
    gate(old, new, *options, expect=code, **keys)


def test_without_a_baseline():
    path = report("new", [1, 1, 1, FAIL])
    assert "1 case fails: g/4, WA move-limit: it went" in fogtrap("gate", path, expect=1).stdout
    assert comparison("gate", path, "--min-score", 75)["gate"]["outcome"] == "passed"
    assert "--case g/4" in fogtrap("gate", path, "--min-score", 75.01, expect=1).stdout
    fogtrap("gate", path, "--tolerance", 5, expect=2)
    fogtrap("gate", report("fine", [1]))
    fogtrap("gate", report("broken", [1, "JE"]), "--min-score", 0, expect=3)


def test_it_never_passes_on_less_than_a_whole_report():
    whole = report("whole", [1, 2, 3])
    text = whole.read_text()
    for size in 0, len(text) // 2, len(text) - 1:
        Path("cut.json").write_text(text[:size])
        fogtrap("gate", "cut.json", expect=2)
        fogtrap("gate", whole, "--baseline", "cut.json", expect=2)
    fogtrap("gate", "absent.json", expect=2)
    fogtrap("gate", whole, "--baseline", "", expect=2)
    shard = report("shard", [1, 2], edit=lambda r: r.update(complete=False))
    assert "only some" in fogtrap("gate", shard, expect=2).stderr
    assert "such as g/3" in fogtrap("gate", shard, "--baseline", whole, expect=2).stderr
    fogtrap("gate", shard, "--baseline", shard)


def test_when_it_cannot_tell_it_says_so():
    assert "cannot tell" in gate([100] * 20, NOISY, expect=0).stdout
    found = comparison("gate", "new.json", "--baseline", "old.json")
    assert found["gate"]["outcome"] == found["variants"][0]["outcome"] == "undecided"


def test_the_worst_case_follows_the_objective():
    assert "--case g/2 " in gate([50] * 9, [60, 65, 49] * 3, expect=1).stdout
    done = gate([50] * 9, [40, 51, 35] * 3, expect=1, objective="maximize")
    assert "--case g/3 " in done.stdout


def test_its_advice_works():
    source = scenario("horse", {"count": 300, "rows": 20, "cols": 20})
    fogtrap("run", source, "-o", "the baseline.json", "--", "@horse-reference-1")
    fogtrap("run", source, "-o", "new.json", "--", "@horse-snake")
    call = "gate", "new.json", "--baseline", "the baseline.json"
    shown = fogtrap(*call, expect=1).stdout
    assert "more moves" in shown
    lines = [shlex.split(line) for line in shown.splitlines()[-3::2]]
    assert lines[0][:2] == ["fogtrap", "run"] and lines[0][-1] == "@horse-snake"
    subprocess.run([FOGTRAP, *lines[0][1:]], check=True)
    subprocess.run(lines[1], check=True)
    fogtrap(*call, "--strict")
