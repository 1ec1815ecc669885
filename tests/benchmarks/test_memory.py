"""The table's process over a week, with the console, the players' sign, a pit and a camera's link."""

import subprocess
import sys

import pytest

from tests.pit import sqlite_pit

MOST_MEGABYTES, MOST_GROWTH = 250, 1.03


@pytest.mark.timeout(1800)
def test_the_table_stays_small_and_flat_for_a_week(tmp_path):
    command = [sys.executable, "-m", "tests.benchmarks.a_week", tmp_path, sqlite_pit(tmp_path)]
    days = [line.split() for line in subprocess.check_output(command, text=True).splitlines()]
    sizes = [float(megabytes) for _, _, megabytes in days]
    print("\nResident memory at the end of each day, with two 1920x1080 windows")
    for (day, rounds, _), size in zip(days, sizes, strict=True):
        print(f"  {day}{int(rounds):8,} rounds {size:7.1f} MB   {size / sizes[0]:.3f}x")
    assert len({day for day, _, _ in days}) == 7
    assert max(sizes) < MOST_MEGABYTES
    assert max(sizes) <= MOST_GROWTH * sizes[0]
