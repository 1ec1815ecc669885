"""A table with no reading shoe, filmed through H.264."""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tests.drivers.camera import studio

ROUNDS = int(os.environ.get("CAMERA_ROUNDS", "1000"))
SEEDS = (2131, 2132)


@pytest.mark.timeout(0)
def test_a_thousand_rounds_settle_rightly_and_nearly_all_with_no_card_keyed(tmp_path):
    with ProcessPoolExecutor(len(SEEDS), get_context("spawn")) as pool:
        jobs = [
            pool.submit(studio.deal_with_no_shoe, tmp_path / str(seed), seed, ROUNDS // len(SEEDS), True)
            for seed in SEEDS
        ]
        tallies, delays = zip(*(job.result() for job in jobs), strict=True)
    tally, seconds = sum(tallies, Counter()), sorted(each for some in delays for each in some)
    soon = sum(each <= 1 for each in seconds)
    print(f"\n{dict(tally)}\n{soon} of {len(seconds)} calls came within 1 s.")
    print(f"The median was {seconds[len(seconds) // 2]:.2f} s, and the longest {seconds[-1]:.2f} s.")
    assert tally["keyed"] <= 0.01 * tally["rounds"]
    assert soon >= 0.99 * len(seconds)
