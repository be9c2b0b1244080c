"""The games that one seed gives. Users' baselines depend on them: if this fails, mend the code."""

import json
from collections import Counter, defaultdict
from hashlib import sha256
from pathlib import Path

import pytest
from support import run, scenario

PINNED = json.loads((Path(__file__).parent / "frozen_games.json").read_text())


def play(game):
    """Each case's setup and the judge's lines, when the solver sends fixed moves."""
    case_keys, moves = PINNED[game]["cases"], PINNED[game]["moves"]
    source = scenario(game, *case_keys, seed=2012)
    report = run(source, "printf", r"%s\n", *moves, options=["--transcripts", "t"], expect=1)
    games = {}
    for case in report["cases"]:
        lines = Path("t", case["id"] + ".interaction").read_text().splitlines()
        said = ", ".join(line[1:] for line in lines if line.startswith("<"))
        games[case["id"]] = {"setup": case["setup"], "judge": said}
    return games


@pytest.mark.parametrize("game", ["cat", "horse"])
def test_one_seed_gives_the_pinned_games(game):
    assert play(game) == PINNED[game]["games"]


def digests(*solver):
    """For each family of cases, the total cost and a digest of every line that was said."""
    source = scenario("horse", *PINNED["references"]["cases"], seed=15)
    report = run(source, *solver, options=["--transcripts", "t"])
    costs, said = Counter(), defaultdict(sha256)
    for case in report["cases"]:
        family = case["id"].split("/")[1]
        costs[family] += case["cost"]
        said[family].update(Path("t", case["id"] + ".interaction").read_bytes())
    return {family: f"{costs[family]} {said[family].hexdigest()[:16]}" for family in costs}


@pytest.mark.parametrize("reference", ["@horse-reference-1", "@horse-reference-2"])
def test_a_reference_plays_the_pinned_games(reference):
    assert digests(reference) == PINNED["references"][reference]
