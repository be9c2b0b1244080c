"""`fogtrap slurm` against the real Slurm that ci/slurm-test starts."""

import json
import os
import signal
import subprocess
import time
from pathlib import Path

import pytest
from support import BUILD, FOGTRAP, fogtrap, load, repeatable, scenario

if not os.environ.get("FOGTRAP_PRIVATE_SLURM"):
    pytest.skip("these cancel jobs, so only ci/slurm-test may run them", allow_module_level=True)

CASES = 30
# Notes each start. While hold.TASK exists, that task hangs in its sixth case and gives its id;
# while kill.TASK exists, it dies.
SOLVER = f"""#!/bin/sh
task=$SLURM_ARRAY_TASK_ID
echo >>"starts.$task"
if [ -e "hold.$task" ] && [ "$(wc -l <"starts.$task")" -gt 5 ]; then
    echo "$SLURM_TASK_PID" >held.new && mv held.new held && exec sleep 100
fi
[ -e "kill.$task" ] && kill -9 "$SLURM_TASK_PID"
exec '{BUILD}/libexec/fogtrap/horse-snake'
"""
CALL = ["slurm", "scenario.json", "--shards", "3", "-o", "r.json"]
SHARDS = Path("r.json.shards")


def tool(*words):
    return subprocess.run(words, check=True, capture_output=True, text=True).stdout.strip()


def wait_until(condition):
    deadline = time.monotonic() + 90
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.1)


def starts(task):
    return len(Path(f"starts.{task}").read_text())


def prepare():
    case = {"count": CASES, "rows": 6, "cols": 6, "policy": "walk"}
    scenario("horse", case, reference=["@horse-reference-1"], limits={"wall_ms": 200000})
    Path("solver").write_text(SOLVER)
    Path("solver").chmod(0o755)


@pytest.fixture(autouse=True)
def in_prepared_directory(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    prepare()
    yield
    tool("scancel", "--partition=main")
    wait_until(lambda: not tool("squeue", "--noheader"))


def assert_as_one_run(*solver, options=(), expect=0):
    fogtrap("run", "scenario.json", "-o", "one.json", *options, "--", *solver, expect=expect)
    assert repeatable(load("r.json")) == repeatable(load("one.json"))
    assert not SHARDS.exists()


def start_and_hold():
    """Returns the call and its array's id once shard 2 hangs halfway and the others are done."""
    Path("hold.2").touch()
    call = subprocess.Popen([FOGTRAP, *CALL, "--", "./solver"], stderr=subprocess.PIPE, text=True)
    wait_until(lambda: all(map(Path.exists, [Path("held"), SHARDS / "1.json", SHARDS / "3.json"])))
    wait_until(lambda: (SHARDS / "2.json.partial").read_text().count("\n") == 1 + 5)
    Path("hold.2").unlink()
    return call, (SHARDS / "job").read_text().strip()


def finish(call, expect):
    errors = call.communicate(timeout=120)[1]
    assert call.returncode == expect, errors
    return errors


def assert_only_the_held_case_was_repeated():
    assert [starts(task) for task in (1, 2, 3)] == [10, 11, 10]
    assert_as_one_run("./solver")


def test_a_killed_task_continues_from_its_journal():
    call, _ = start_and_hold()
    os.kill(int(Path("held").read_text()), signal.SIGKILL)
    assert "Shard 2 was killed (FAILED, signal 9)" in finish(call, 0)
    assert_only_the_held_case_was_repeated()


def test_a_requeued_task_continues_from_its_journal():
    call, job = start_and_hold()
    tool("scontrol", "requeue", f"{job}_2")
    assert finish(call, 0).count("Submitted") == 1
    assert_only_the_held_case_was_repeated()


def test_a_cancelled_task_is_named_and_the_same_command_finishes_it():
    call, job = start_and_hold()
    tool("scancel", f"{job}_2")
    errors = finish(call, 3)
    assert f"Shard 2/3 did not finish (CANCELLED); its log is {SHARDS.resolve()}/2.log" in errors
    assert not Path("r.json").exists()
    assert "Submitted 1 of 3" in fogtrap(*CALL, "--", "./solver").stderr
    assert_only_the_held_case_was_repeated()


def test_a_task_that_always_dies_is_given_up_and_another_solver_starts_over():
    Path("kill.3").touch()
    errors = fogtrap(*CALL, "--", "./solver", expect=3).stderr
    assert errors.count("Submitted") == 3
    assert "Shard 3/3 did not finish (FAILED, signal 9)" in errors

    Path("kill.3").unlink()
    Path("solver").write_text(SOLVER + "# changed\n")
    refusal = fogtrap(*CALL, "--resume", "--", "./solver", expect=2).stderr
    assert "the solver's program has changed" in refusal
    assert "Submitted 3 of 3" in fogtrap(*CALL, "--", "./solver").stderr
    assert_as_one_run("./solver")


def test_interrupt_cancels_this_array_and_nothing_else(monkeypatch):
    other = tool("sbatch", "--parsable", "--job-name=fogtrap", "--wrap=sleep 100")
    with monkeypatch.context() as patch:
        patch.setenv("SCANCEL_STATE", "PENDING")
        patch.setenv("SQUEUE_PARTITION", "elsewhere")
        call, _ = start_and_hold()
    call.send_signal(signal.SIGINT)
    finish(call, 130)
    wait_until(lambda: tool("squeue", "--noheader", "--format=%i") == other)
    fogtrap(*CALL, "--", "./solver")
    assert_only_the_held_case_was_repeated()


def test_an_array_that_lost_its_submitter_is_rejoined():
    call, job = start_and_hold()
    assert "another `fogtrap slurm`" in fogtrap(*CALL, "--", "./solver", expect=2).stderr
    call.kill()
    finish(call, -signal.SIGKILL)
    assert "still in the queue" in fogtrap(*CALL, "--", "@horse-snake", expect=2).stderr
    call = subprocess.Popen([FOGTRAP, *CALL, "--", "./solver"], stderr=subprocess.PIPE, text=True)
    assert f"Job {job} is still in the queue" in call.stderr.readline()
    os.kill(int(Path("held").read_text()), signal.SIGKILL)
    finish(call, 0)
    assert_only_the_held_case_was_repeated()


def test_a_stale_id_is_not_taken_for_a_strangers_job():
    Path("kill.3").touch()
    fogtrap(*CALL, "--", "./solver", expect=3)
    Path("kill.3").unlink()
    other = tool("sbatch", "--parsable", "--array=1-3", "--hold", "--wrap=true")
    (SHARDS / "job").write_text(other)
    assert "still in the queue" not in fogtrap(*CALL, "--", "./solver").stderr


@pytest.mark.parametrize("directory", ["a b'c\"$HOME %j `x`", "back\\slash"])
def test_odd_paths_and_arguments_arrive_unchanged(directory, monkeypatch):
    Path(directory).mkdir()
    monkeypatch.chdir(directory)
    prepare()
    words = ["two words", "it's", '"q"', "$HOME", "$(false)", "*", "", ":", "a\r\n#SBATCH -H\n"]
    Path("echo.py").write_text("import json, sys; json.dump(sys.argv[1:], open('words', 'w'))")
    solver = ["/usr/bin/python3", "echo.py", *words]
    options = ["--case", "g/1/1?", "--name", "-my $olver", "--seed", "7", "--fail-fast"]
    fogtrap(*CALL, *options, "--", *solver, expect=1)
    assert json.loads(Path("words").read_text()) == words
    assert_as_one_run(*solver, options=options, expect=1)


@pytest.mark.parametrize("options", [["--sbatch", "-c 3"], ["-j", "3"]])
def test_tasks_use_the_granted_cpus_and_the_users_options(options):
    fogtrap(*CALL, *options, "--sbatch", "-J 'my run' --array=%1", "--", "@horse-snake")
    assert load("r.json")["run"]["jobs"] == 3
    listed = tool("squeue", "--noheader", "--states=all", "--name=my run", "--format=%C")
    assert set(listed.split()) == {"3"}


def test_what_the_cluster_refuses_leaves_nothing_behind():
    errors = fogtrap(*CALL, "--sbatch", "-p nowhere", "--", "./solver", expect=2).stderr
    assert "invalid partition" in errors
    assert "at most 10" in fogtrap(*CALL, "--shards", 11, "--", "./solver", expect=2).stderr
    assert sorted(os.listdir()) == ["scenario.json", "solver"]
    fogtrap(*CALL, "--shards", 10, "--", "./solver")


def test_a_directory_of_the_users_is_left_alone():
    SHARDS.mkdir()
    (SHARDS / "1.json").write_text("mine")
    assert "in the way" in fogtrap(*CALL, "--", "./solver", expect=2).stderr
    assert (SHARDS / "1.json").read_text() == "mine"
