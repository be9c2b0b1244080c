"""Reports with chosen costs, for the commands that compare them."""

import json
from pathlib import Path

from support import fogtrap

FAIL = "WA"
NO_COST = None


def case_of(number, cost, group):
    passed = not isinstance(cost, str)
    return {
        "id": f"{group}/{number}",
        "group": group,
        "setup": {"seed": number},
        "verdict": "AC" if passed else cost,
        "reason": None if passed else "judge" if cost == "JE" else "move-limit",
        "message": "" if passed else "it went wrong",
        "score": 10 if passed else 0,
        "cost": cost if passed else None,
        "usage": {"cpu_ms": 1},
    }


def report(name, costs, groups="g", edit=None, **scenario):
    """Writes NAME.json. A cost may be a verdict. Cases take the letters of `groups` in turn."""
    cases = [case_of(i + 1, cost, groups[i % len(groups)]) for i, cost in enumerate(costs)]
    passed = sum(case["verdict"] == "AC" for case in cases)
    keys = {"name": "s", "game": "horse", "seed": 0, "objective": "minimize", "digest": "0"}
    whole = {
        "version": 1,
        "kind": "report",
        "scenario": {**keys, **scenario},
        "solver": {"name": name, "command": [f"./{name}"]},
        "reference": None,
        "complete": True,
        "summary": {
            "score": 100 * passed / max(1, len(cases)),
            "max_score": 100,
            "cases": len(cases),
            "passed": passed,
            "verdicts": {},
            "groups": [],
        },
        "cases": cases,
    }
    if edit:
        edit(whole)
    path = Path(f"{name}.json")
    path.write_text(json.dumps(whole))
    return path


def comparison(*arguments, expect=0):
    return json.loads(fogtrap(*arguments, "-o", "-", expect=expect).stdout)
