"""The games that one seed gives. Users' baselines depend on them: if this fails, mend the code."""

import json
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
