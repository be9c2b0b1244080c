import shlex
import signal
import subprocess
import sys
import time
from pathlib import Path

import pytest
from judging import CRASH, EXAMPLES, HANG, is_alive, shell
from support import FOGTRAP, fogtrap

SIMULATOR = shlex.join([sys.executable, str(EXAMPLES / "horse_simulator.py")])


def pair(judge, solver, *options, expect=0):
    commands = [shlex.join(shell(script)) for script in (judge, solver)]
    return fogtrap("pair", *options, *commands, expect=expect)


def start(judge, solver):
    commands = [shlex.join(shell(script)) for script in (judge, solver)]
    return subprocess.Popen([FOGTRAP, "pair", *commands], stdout=subprocess.PIPE, text=True)


def test_the_example_simulator():
    done = fogtrap("pair", SIMULATOR, "@horse-reference-1")
    assert done.stdout.startswith("judge  < 3 4\n") and "judge  < 1 0 0\n" in done.stdout
    assert f"found on move {done.stdout.count('solver > ')}\n" == done.stderr
    assert "is not a move" in fogtrap("pair", SIMULATOR, "echo 2 0 0", expect=1).stderr


def test_it_shows_who_said_what_and_how_each_ended():
    done = pair(r"printf 'a \033[2J\r\n'; read -r x; printf $x", "read -r x; echo b; echo c >&2")
    assert done.stdout.splitlines() == [
        r"judge  < a \x1b[2J",
        "solver > b",
        "judge  < b",
        "the judge ended with exit code 0",
        "the solver ended with exit code 0",
    ]
    assert done.stderr == "c\n"


def test_either_side_can_fail_it():
    assert "the judge ended with exit code 4" in pair("exit 4", "cat", expect=1).stdout
    assert "the solver ended with signal SIGSEGV" in pair("cat", CRASH, expect=1).stdout


def test_a_closed_stream_reaches_the_other_side():
    assert "judge  < 2\n" in pair("wc -l", "seq 2; exec >&-; cat > /dev/null").stdout


def test_a_deadlock_is_named():
    assert "flush" in pair("read -r x", "read -r x", "--wait-ms", 10**6, expect=1).stdout
    polls = f"{sys.executable} -S -c 'import select; select.select([0], [], [])'"
    assert "deadlock" in pair("read -r x", polls, "--wait-ms", 200, expect=1).stdout


def test_a_slow_side_is_no_deadlock():
    pair("sleep 0.4; echo go; cat", "read -r x", "--wait-ms", 300)


@pytest.mark.parametrize("solver", [HANG, "exec yes"])
def test_a_side_that_outlives_the_other_is_stopped(solver):
    done = pair("true", solver, "--wait-ms", 200, expect=1)
    assert "the solver was stopped: it outlived the judge" in done.stdout


@pytest.mark.parametrize("words", [["./absent", "true"], ["true", "'open"], ["true", ""], ["true"]])
def test_a_wrong_call(words):
    assert fogtrap("pair", *words, expect=2).stdout == ""


def test_a_file_that_cannot_be_executed():
    Path("garbage").write_bytes(b"\0\1\2")
    Path("garbage").chmod(0o755)
    assert "./garbage: cannot run it" in fogtrap("pair", "cat", "./garbage", expect=2).stderr


def test_it_leaves_no_process():
    pair("cat", "setsid sleep 1000 & echo $! > child.pid")
    assert not is_alive("child.pid")


@pytest.mark.parametrize("ending, status", [(signal.SIGINT, 130), (signal.SIGKILL, -9)])
def test_the_dialogue_is_live_and_a_signal_ends_everything(ending, status):
    with start(f"setsid sleep 1000 & echo $! > child.pid; printf ready; {HANG}", HANG) as process:
        assert process.stdout.readline() == "judge  < ready\n"
        process.send_signal(ending)
        assert process.wait(60) == status
        process.stdout.read()
    assert not is_alive("child.pid")


def test_it_stops_when_nobody_reads_the_dialogue():
    with start("exec yes", "exec cat > /dev/null") as process:
        process.stdout.readline()
        process.stdout.close()
        assert process.wait(60) == 3


def test_an_interrupt_works_while_the_dialogue_is_held_up():
    with start("echo $$ > judge.pid; exec yes", "exec cat > /dev/null") as process:
        process.stdout.readline()
        time.sleep(0.1)
        process.send_signal(signal.SIGINT)
        assert process.wait(60) == 130
    assert not is_alive("judge.pid")


def test_the_programs_get_the_default_for_sigpipe():
    assert "signal SIGPIPE" in pair("true", "kill -PIPE $$", expect=1).stdout
