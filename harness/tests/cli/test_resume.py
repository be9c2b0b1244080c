"""Nothing is lost: journals, interruptions, full disks and rival runs."""

import os
import resource
import signal
from pathlib import Path

import pytest
from misbehaviours import LOOSE
from processes import alive_here, script, started, wait_until
from support import BUILD, fogtrap, load, repeatable, run, scenario

CASES = 12
JOURNAL = Path("out.json.partial")
REPORT = Path("out.json")


@pytest.fixture(autouse=True)
def solver_and_scenario():
    """Case k has the solver seed k. It is logged in `played`, and waits while `hold-k` exists."""
    script(
        "solver",
        "echo $FOGTRAP_SOLVER_SEED >> played",
        "while [ -e hold-$FOGTRAP_SOLVER_SEED ]; do touch held; sleep 0.02; done",
        "[ $FOGTRAP_SOLVER_SEED = 2 ] && echo nonsense",
        f"exec '{BUILD}/libexec/fogtrap/horse-snake'",
    )
    bulky = {"rows": 5, "cols": 6, "script": ["E", "S", "W", "N"] * 150}
    cases = [{**bulky, "solver_seed": seed} for seed in range(CASES)]
    scenario("horse", *cases, limits=LOOSE, reference=["@horse-reference-1"])


def arguments(*options):
    return ["run", "scenario.json", "-j", 1, "-o", REPORT, *options, "--", "./solver"]


def take_played():
    played = Path("played")
    seeds = [int(word) for word in played.read_text().split()] if played.exists() else []
    played.unlink(missing_ok=True)
    return seeds


def unbroken():
    report = repeatable(run("scenario.json", "./solver", expect=1))
    take_played()
    return report


def wait_for_hold(case):
    """Until the cases before that one are in the journal, after its first line."""
    wait_until(Path("held").exists)
    wait_until(lambda: JOURNAL.read_bytes().count(b"\n") > case)


def interrupt_at(case, number=signal.SIGINT, options=()):
    Path(f"hold-{case}").touch()
    with started(*arguments(*options)) as process:
        wait_for_hold(case)
        process.send_signal(number)
        said = process.communicate(timeout=60)[0]
    wait_until(lambda: alive_here() == [])
    os.remove(f"hold-{case}")
    os.remove("held")
    take_played()
    return said


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_resume_plays_only_what_is_left(number):
    REPORT.write_text("the old report")
    said = interrupt_at(5, number)
    assert number == signal.SIGKILL or "--resume" in said
    assert REPORT.read_text() == "the old report"
    fogtrap(*arguments("--resume"), expect=1)
    assert take_played() == list(range(5, CASES))
    assert repeatable(load(REPORT)) == unbroken()
    assert sorted(os.listdir()) == ["out.json", "scenario.json", "solver"]


def test_resume_forgives_a_solver_that_the_scheduler_reached_first():
    dying = "[ -e preempted ] && [ $FOGTRAP_SOLVER_SEED = 1 ] && kill $$\nexec "
    Path("solver").write_text(Path("solver").read_text().replace("exec ", dying))
    expected = unbroken()
    Path("preempted").touch()
    interrupt_at(4)
    Path("preempted").unlink()
    fogtrap(*arguments("--resume"), expect=1)
    assert repeatable(load(REPORT)) == expected


def test_resume_twice():
    interrupt_at(3, signal.SIGKILL)
    interrupt_at(8, signal.SIGKILL, ["--resume"])
    fogtrap(*arguments("--resume"), expect=1)
    assert take_played() == list(range(8, CASES))
    assert repeatable(load(REPORT)) == unbroken()


def test_journal_cut_anywhere_resumes():
    """A kill at any moment leaves some beginning of the journal."""
    expected = unbroken()
    interrupt_at(4)
    whole = JOURNAL.read_bytes()
    ends = [at + 1 for at, byte in enumerate(whole) if byte == ord("\n")]
    for size in 0, 1, ends[0] - 1, ends[0], ends[0] + 1, ends[2] - 40, ends[2] - 1, ends[2]:
        JOURNAL.write_bytes(whole[:size])
        fogtrap(*arguments("--resume"), expect=1)
        kept = max(whole[:size].count(b"\n") - 1, 0)
        assert take_played() == list(range(kept, CASES)), size
        assert repeatable(load(REPORT)) == expected, size


def test_resume_without_a_journal_plays_everything():
    fogtrap(*arguments("--resume"), expect=1)
    assert take_played() == list(range(CASES))


def rebuild_solver():
    with open("solver", "a") as file:
        file.write("# rebuilt\n")
    return []


def edit_scenario():
    Path("scenario.json").write_text(
        Path("scenario.json").read_text().replace('"rows": 5', '"rows": 4')
    )
    return []


@pytest.mark.parametrize(
    "change, named",
    [
        (rebuild_solver, "solver"),
        (edit_scenario, "scenario"),
        (lambda: ["--seed", 5], "scenario"),
        (lambda: ["--cpu-ms", 50], "scenario"),
        (lambda: ["--case", "g/1*"], "case"),
    ],
)
def test_journal_of_another_run_is_refused_and_kept(change, named):
    interrupt_at(3)
    journal = JOURNAL.read_bytes()
    assert named in fogtrap(*arguments("--resume", *change()), expect=2).stderr
    assert take_played() == [] and JOURNAL.read_bytes() == journal and not REPORT.exists()


def test_second_run_at_the_same_file_is_refused():
    Path("hold-3").touch()
    with started(*arguments()) as first:
        wait_for_hold(3)
        for options in [], ["--resume"]:
            assert "another" in fogtrap(*arguments(*options), expect=2).stderr
        os.remove("hold-3")
        assert first.wait(60) == 1
    assert take_played() == list(range(CASES))
    assert repeatable(load(REPORT)) == unbroken()


def test_full_disk_keeps_the_old_report_and_the_finished_cases():
    """A limit on file size stands in for the disk."""
    expected = unbroken()
    fogtrap(*arguments(), expect=1)
    size = REPORT.stat().st_size
    # A warning about a busy machine may have made that report longer than the next.
    for room in 100, size // 2, size - 1000:
        REPORT.write_text("the old report")
        done = fogtrap(
            *arguments(),
            expect=3,
            preexec_fn=lambda: resource.setrlimit(resource.RLIMIT_FSIZE, (room, room)),
        )
        assert "out.json" in done.stderr and REPORT.read_text() == "the old report"
        assert list(Path().glob(".*")) == []
        take_played()
        fogtrap(*arguments("--resume"), expect=1)
        assert room == 100 or 0 not in take_played()
        assert repeatable(load(REPORT)) == expected


def test_full_device_is_not_success():
    done = fogtrap("run", "scenario.json", "-o", "/dev/full", "--", "@horse-snake", expect=3)
    assert "No space left" in done.stderr


@pytest.mark.parametrize(
    "option, path",
    [
        ("-o", "missing/out.json"),
        ("-o", "."),
        ("-o", "solver/out.json"),
        ("-o", "x" * 256),
        ("-o", ""),
        ("--transcripts", "solver/transcripts"),
        ("--transcripts", "solver"),
    ],
)
def test_unwritable_path_is_refused_before_the_run(option, path):
    fogtrap("run", "scenario.json", option, path, "--", "./solver", expect=2)
    assert sorted(os.listdir()) == ["scenario.json", "solver"]


def test_report_keeps_its_link_and_mode():
    Path("real.json").touch(0o640)
    REPORT.symlink_to("real.json")
    fogtrap(*arguments(), expect=1)
    assert REPORT.is_symlink() and REPORT.stat().st_mode & 0o777 == 0o640
    assert load("real.json")["summary"]["cases"] == CASES
