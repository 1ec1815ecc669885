from itertools import combinations, pairwise
from math import prod

import numpy as np
import pytest

from drivers.camera.chips.counting import GAPS, LOGIT_LIMITS, WIDEST_GAP, Placings


def marked(rows, length):
    logits = np.full(length, -8.0)
    logits[list(rows)] = 6
    return logits


@pytest.mark.parametrize("seed", range(5))
def test_the_chances_are_those_of_trying_every_placing(seed):
    logits = np.random.default_rng(seed).normal(2, 2, 13)

    def weight(rows):
        gaps = [WIDEST_GAP - (lower - upper) for upper, lower in pairwise(rows)]
        return np.mean([prod(pitch[gaps]) for pitch in GAPS]) * np.exp(logits[list(rows)].sum())

    weights = np.array([sum(map(weight, combinations(range(13), count))) for count in range(7)])
    assert Placings(logits).chances[:7] == pytest.approx(weights / weights.sum(), abs=1e-6)


def test_a_faint_chip_is_counted_by_its_gap_but_not_at_the_end_of_a_stack():
    logits = marked([20, 27, 41, 48], 80)
    logits[[34, 55]] = -0.5
    placings = Placings(logits)
    assert (placings.chances.argmax(), placings.rows(5).tolist()) == (5, [48, 41, 34, 27, 20])


@pytest.mark.parametrize("logit", [-1000, *LOGIT_LIMITS, 1000])
def test_no_answer_of_the_network_overflows_the_sum(logit):
    assert Placings(np.full(480, logit)).chances.sum() == pytest.approx(1)
