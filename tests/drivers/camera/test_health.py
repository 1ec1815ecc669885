from dataclasses import replace

import numpy as np
import pytest

from dealer_assist.game.layout import Place
from drivers.camera import health
from drivers.camera.expectation import Expectation, ExpectedCard
from drivers.camera.health import PictureHealth

DARK, FROZEN = f"The camera's {health.DARK}", f"The camera's {health.FROZEN}"
FELT = np.full((54, 96), 90, np.uint8)
WITH_A_CARD = FELT.copy()
WITH_A_CARD[10:16, 10:14] = 240


def dealt(count, **more):
    return Expectation(1, tuple(ExpectedCard(n, Place("seat", 0, n + 1), None) for n in range(count)), **more)


def test_a_quiet_table_is_not_frozen():
    health = PictureHealth()
    health.expect(dealt(2), 0)
    assert {health.trouble(FELT, second) for second in range(3_600)} == {None}


@pytest.mark.parametrize("noise", [0, 3])
def test_a_picture_that_stands_still_while_cards_are_dealt_is_frozen_until_it_moves(noise):
    health = PictureHealth()
    health.trouble(FELT, 0)
    health.expect(dealt(2), 1)
    health.expect(dealt(3), 2)
    frames = [(FELT + noise, 3), (FELT, 5), (WITH_A_CARD, 6)]
    assert [health.trouble(*frame) for frame in frames] == [None, FROZEN, None]


def test_keying_cards_that_lie_still_is_no_freeze_but_a_whole_round_of_it_is():
    health = PictureHealth()
    health.trouble(FELT, 0)
    for count in range(4):
        health.expect(dealt(count, keyed=True), count)
    assert health.trouble(FELT, 20) is None
    health.expect(replace(dealt(0, keyed=True), round=2), 30)
    assert health.trouble(FELT, 40) == FROZEN


def test_darkness_is_reported_once_it_lasts():
    health = PictureHealth()
    frames = [(FELT // 8, 0), (FELT, 1), (FELT // 8, 2), (FELT // 8, 3), (FELT // 8, 4), (FELT, 5)]
    assert [health.trouble(*frame) for frame in frames] == [None, None, None, None, DARK, None]
