"""What the chip cameras make of the touch benchmark's table, filmed by the simulator.

The rounds are dealt at tables of 100, each with its own seed and its own set-up, on all the cores. Set
CHIP_ROUNDS and CHIP_SEED to deal others, and CHIP_CROPS to a folder to keep a picture of all that went amiss.
"""

import os
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context

import pytest

from tests.drivers.camera import chip_studio

ROUNDS, SEED = int(os.environ.get("CHIP_ROUNDS", "1000")), int(os.environ.get("CHIP_SEED", "2100"))
CAMERAS = tuple(map(int, os.environ.get("CHIP_CAMERAS", "1 2").split()))
"""0 is the overhead one, which nearly doubles the time."""
ROUNDS_A_TABLE = 100


@pytest.mark.timeout(0)
def test_filmed_rounds_are_read_with_no_touch_and_only_the_dishonest_are_flagged(tmp_path_factory):
    tally, crops = Counter(), os.environ.get("CHIP_CROPS")
    with ProcessPoolExecutor(mp_context=get_context("spawn")) as processes:
        tables = [
            processes.submit(
                chip_studio.deal,
                tmp_path_factory.mktemp("table"),
                SEED + number,
                min(ROUNDS_A_TABLE, ROUNDS - dealt),
                CAMERAS,
                crops,
            )
            for number, dealt in enumerate(range(0, ROUNDS, ROUNDS_A_TABLE))
        ]
        for table in tables:
            counts, amiss = table.result()
            tally.update(counts)
            print("", *amiss, f"{tally['rounds']:,} rounds so far: {summary(tally)}", sep="\n", flush=True)
    print("", *(f"{count:6,} {name}" for name, count in sorted(tally.items())), sep="\n")
    assert tally["sure"] >= 0.95 * tally["wagers"] > 0
    assert tally["wrong"] <= tally["sure"] / 1_000
    assert tally["touches"] <= tally["rounds"]
    assert tally["flagged in time"] >= 0.95 * tally["staged"] > 0
    assert tally["honest flagged"] <= 1


def summary(tally):
    return (
        f"{tally['sure'] / tally['wagers']:.1%} of {tally['wagers']:,} wagers sure, {tally['wrong']} wrong; "
        f"{tally['touches'] / tally['rounds']:.2f} touches a round; "
        f"{tally['flagged in time']} of {tally['staged']} mispays and late bets flagged within 2 s; "
        f"{tally['honest flagged']} of {tally['honest']} honest rounds flagged"
    )
