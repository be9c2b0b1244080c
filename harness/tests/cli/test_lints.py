"""The project's own checks can fail."""

import shutil
import subprocess
from pathlib import Path

import pytest
from support import SOURCE


@pytest.mark.parametrize(
    "text, fault",
    [
        ('#include "base/json.h"', None),
        ('#include "os/files.h"', "does not let stats/ include os/files.h"),
        ('#include "base/../os/files.h"', "does not let stats/"),
        ("struct span {", "span is also defined in harness/base/buffer.h"),
    ],
)
def test_the_layers(text, fault):
    shutil.copytree(SOURCE / "harness/base", "harness/base")
    shutil.copytree(SOURCE / "docs", "docs")
    Path("harness/stats").mkdir()
    Path("harness/stats/new.c").write_text(text)
    done = subprocess.run([SOURCE / "ci/lint-layers", "."], capture_output=True, text=True)
    assert (done.returncode == 1 and fault in done.stderr) if fault else done.returncode == 0
