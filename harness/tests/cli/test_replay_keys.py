"""`fogtrap replay` on a terminal: a private tmux server."""

import shlex
import subprocess
import tempfile
import time
from pathlib import Path

import pytest
from pictures import WINS_TWO_CAT_GAMES, sends
from support import FOGTRAP, fogtrap, scenario

PATIENCE_SECONDS = 60


class Terminal:
    def __init__(self, socket):
        self.socket = socket
        shell = "env", "PS1=ready$ ", "HISTFILE=", "bash", "--norc"
        self.tmux("-f", "/dev/null", "new-session", "-d", "-x", "80", "-y", "24", *shell)
        self.shows("ready$")

    def tmux(self, *words):
        return subprocess.check_output(["tmux", "-S", self.socket, *words], text=True)

    def keys(self, *keys):
        self.tmux("send-keys", *keys)

    def shows(self, *texts):
        deadline = time.monotonic() + PATIENCE_SECONDS
        while True:
            screen = self.tmux("capture-pane", "-p")
            if all(text in screen for text in texts):
                return screen
            assert time.monotonic() < deadline, screen
            time.sleep(0.01)

    def replay(self, arguments="walk.txt", before=""):
        self.keys(f"{before} {shlex.quote(str(FOGTRAP))} replay {arguments}", "Enter")
        self.shows("q quit")


@pytest.fixture
def terminal():
    """With walk.txt: across a 200 x 200 valley and on into the wall, which is step 200."""
    turns = ["1 1 0", "0 0 0"] * 200 + ["0 0 0", "0 0 0"] * 50
    Path("walk.txt").write_text("\n".join(["200 200", "1 1", *turns]))
    with tempfile.TemporaryDirectory() as short_path:
        terminal = Terminal(f"{short_path}/tmux")
        yield terminal
        terminal.tmux("kill-server")


def test_keys_step_and_jump_and_the_window_follows(terminal):
    terminal.replay()
    for keys, step in [
        (["Right", "Right", "Left"], 1),
        (["Down", "NPage"], 111),
        (["Up"], 101),
        (["End", "Right"], 250),
        (["Home", "PPage"], 0),
        (["1", "5", "9", "BSpace", "0", "Enter"], 150),
        (["n"], 200),
    ]:
        terminal.keys(*keys)
        screen = terminal.shows(f"step {step}/250", "q quit")
        assert sum("@" in row and "hedgehog" not in row for row in screen.splitlines()) == 1
    terminal.shows('! step 200, line 401: "1 1 0" steps out of the valley')
    terminal.tmux("resize-window", "-x", "30", "-y", "6")
    terminal.shows("? ? ? @\nstep 200/250")


def test_playing_runs_to_the_end_and_stops(terminal):
    terminal.replay("- --step 100 <walk.txt")
    terminal.keys("Space")
    terminal.shows("playing 8 a second")
    terminal.keys("Space")
    terminal.shows("space play")
    terminal.keys(*"+" * 6)
    terminal.shows("step 250/250", "space play")


def test_two_games_step_together_each_in_its_own_window(terminal):
    case = {"rows": 99, "cols": 99, "hedgehog": {"x": 50, "y": 50}, "horse": {"x": 1, "y": 1}}
    source = scenario("horse", {**case, "policy": "still", "max_moves": 40})
    for name, move in ("a.json", "1 1 0"), ("b.json", "-1 1 0"):
        fogtrap("run", source, "-o", name, "--", *sends(*["0 0 0"] * 3, *[move] * 37), expect=1)
    terminal.replay("a.json b.json")
    for keys, step in ([], 4), (["End"], 40), (["p"], 4), (["Left"], 3):
        terminal.keys(*keys)
        screen = terminal.shows(f"A: step {step}/40", f"B: step {step}/40", "q quit")
        assert "They part at step 4." in screen
        halves = zip(*(row.split("|") for row in screen.splitlines() if "|" in row))
        assert ["".join(half).count("@") for half in halves] == [1, 1]


def test_a_cat_case_starts_at_the_game_that_it_lost(terminal):
    source = scenario("cat", {"games": 9, "max_blocks": 20})
    fogtrap("run", source, "-o", "r.json", "--", *WINS_TWO_CAT_GAMES, expect=1)
    terminal.replay("r.json")
    terminal.shows("game 3 of 9, block 0")


@pytest.mark.parametrize("key, code", [("q", 0), ("C-c", 130)])
def test_the_terminal_is_given_back(terminal, key, code):
    terminal.replay(before="stty -g >before;")
    terminal.keys("C-z")
    terminal.shows("Stopped")
    terminal.keys("fg; echo exit $? $(stty -g | cmp - before)done", "Enter")
    terminal.shows("step 0/250")
    terminal.keys(key)
    assert "step 0/250" not in terminal.shows(f"exit {code} done")
    assert terminal.tmux("display", "-p", "#{cursor_flag}#{wrap_flag}") == "11\n"


@pytest.mark.parametrize("value, coloured", [("", True), ("1", False)])
def test_no_color(terminal, value, coloured):
    terminal.replay(before=f"NO_COLOR={value}")
    assert ("\x1b[" in terminal.tmux("capture-pane", "-p", "-e")) == coloured
