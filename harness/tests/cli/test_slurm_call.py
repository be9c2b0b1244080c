"""What `fogtrap slurm` refuses before it needs a cluster. ci/slurm-test has the rest."""

import os

import pytest
from support import fogtrap

GOOD = ["horse-contest", "--shards", 2, "-o", "r.json"]


@pytest.mark.parametrize(
    "arguments, cause",
    [
        (GOOD, "sbatch: command not found"),
        (["horse-contest", "-o", "r.json"], "needs --shards N"),
        (["horse-contest", "--shards", 2], "needs -o FILE"),
        (["/dev/null", *GOOD[1:]], "it must be a file"),
        ([*GOOD, "--shards", 0], "--shards: expected a whole number"),
        ([*GOOD, "--case", "nothing"], "nothing"),
        ([*GOOD, "--reference-report", "absent.json"], "absent.json"),
        ([*GOOD, "--sbatch", "-t 5 --array=1-9"], "leave out --array=1-9"),
        ([*GOOD, "--sbatch", "-W"], "leave out -W"),
        ([*GOOD, "--sbatch", "-J 'open"], "quote is never closed"),
    ],
)
def test_refusal_names_the_cause_and_writes_nothing(arguments, cause):
    no_slurm = {**os.environ, "PATH": os.getcwd()}
    done = fogtrap("slurm", *arguments, "--", "@horse-snake", expect=2, env=no_slurm)
    assert cause in done.stderr
    assert os.listdir() == []
