"""What the camera catches of a simulated dealer's mistakes."""

import os

import pytest

from tests.drivers.camera import apart, studio

ROUNDS, TROUBLE = 1_000, 0.3
MINUTES = float(os.environ.get("CAMERA_MINUTES", "inf"))
"""Cuts the long run short, which then cannot pass."""


@pytest.mark.timeout(0)
def test_a_thousand_rounds_flag_the_mistakes_and_spare_the_honest(tmp_path):
    with apart.camera_process() as process:
        tally, amiss = process.submit(studio.deal, tmp_path, 2030, ROUNDS, TROUBLE, 60 * MINUTES).result()
    print("", *(f"{count:6,} {name}" for name, count in sorted(tally.items())), *amiss, sep="\n")
    assert tally["flagged"] >= 0.99 * tally["staged"]
    assert tally["honest flagged"] <= 1
    assert tally["rounds"] == ROUNDS
