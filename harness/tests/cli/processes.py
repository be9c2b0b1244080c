"""For tests that act on fogtrap while it runs."""

import contextlib
import os
import signal
import subprocess
import time
from pathlib import Path

from support import FOGTRAP


def wait_until(condition):
    deadline = time.monotonic() + 60
    while not condition():
        assert time.monotonic() < deadline, "waited in vain"
        time.sleep(0.01)


def alive_here():
    """The other processes in this test's own directory: what it started, however detached."""
    found = []
    for link in Path("/proc").glob("[0-9]*"):
        with contextlib.suppress(OSError):
            if int(link.name) != os.getpid() and os.readlink(link / "cwd") == os.getcwd():
                found.append(int(link.name))
    return found


def children_of(pid):
    return [int(word) for word in Path(f"/proc/{pid}/task/{pid}/children").read_text().split()]


@contextlib.contextmanager
def started(*arguments):
    """fogtrap in the background, as a shell with job control would start it."""

    def hear_signals():
        for number in signal.SIGINT, signal.SIGHUP:
            signal.signal(number, signal.SIG_DFL)

    with subprocess.Popen(
        [FOGTRAP, *map(str, arguments)],
        stdout=subprocess.PIPE,
        stderr=subprocess.STDOUT,
        text=True,
        start_new_session=True,
        preexec_fn=hear_signals,
    ) as process:
        try:
            yield process
        finally:
            process.kill()


def script(path, *lines):
    Path(path).write_text("\n".join(["#!/bin/sh", *lines, ""]))
    Path(path).chmod(0o755)
    return f"./{path}"
