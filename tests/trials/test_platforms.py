"""What can be checked here of systems that the tests do not run on."""

import subprocess
import sys

import pytest


@pytest.mark.parametrize("platform", ["win32", "darwin"])
def test_the_source_calls_nothing_that_the_system_lacks(platform, tmp_path):
    mypy = [sys.executable, "-m", "mypy", "--platform", platform, "--cache-dir", tmp_path]
    done = subprocess.run(mypy, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout
