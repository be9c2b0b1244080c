import os
import subprocess
from pathlib import Path

import pytest
from support import BUILD, FOGTRAP, fogtrap


def test_list_describes_every_bundled_name():
    rows = [line.split() for line in fogtrap("list").stdout.splitlines() if line.startswith(" ")]
    scenarios = {path.stem for path in (BUILD / "share/fogtrap/scenarios").iterdir()}
    solvers = {f"@{path.name}" for path in (BUILD / "libexec/fogtrap").iterdir()}
    assert {row[0] for row in rows} == scenarios | solvers
    assert [row for row in rows if len(row) == 1] == []


@pytest.mark.parametrize("language", ["c", "python"])
@pytest.mark.parametrize("game, case", [("cat", "roomy/single"), ("horse", "large/30x30/1")])
def test_the_commands_that_init_prints_work(game, case, language):
    steps = fogtrap("init", game, "--language", language).stdout.split("Score it:")[1]
    steps = steps.replace(" -- ", f" --case {case} -- ")
    path = f"{FOGTRAP.parent}:{os.environ['PATH']}"
    subprocess.run(["sh", "-ec", steps], env={**os.environ, "PATH": path}, check=True)


def test_init_overwrites_nothing():
    Path("cat.c").write_text("mine")
    assert "kept the cat.c" in fogtrap("init", "cat").stdout
    assert Path("cat.json").exists()
    Path("cat.json").unlink()
    Path("cat.json").symlink_to("elsewhere")
    assert "overwrites nothing" in fogtrap("init", "cat", expect=2).stderr
    assert Path("cat.c").read_text() == "mine" and not Path("elsewhere").exists()


def test_init_suggests_a_game():
    assert 'did you mean "horse"' in fogtrap("init", "hors", expect=2).stderr
    assert not list(Path().iterdir())
