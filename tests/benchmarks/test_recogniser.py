"""How long the recogniser takes, on one core, over ten calibrated areas of a 1080p frame."""

from random import Random
from statistics import median

import pytest

from dealer_assist.game.cards import DECK
from tests.drivers.camera import apart
from tests.drivers.camera.felt import face, felt

BUDGET_MS = 150
CARD_HEIGHT = 130
AREAS = [(60 + n % 5 * 360, 160 + n // 5 * 440, 300, 300) for n in range(10)]


@pytest.mark.parametrize(
    ("cards_an_area", "corners"),
    [(1, 2), (1, 4), (2, 2)],
    ids=["a deal", "a deal, four corners", "ten wars"],
)
def test_ten_areas_are_read_within_the_budget(cards_an_area, corners):
    rng = Random(1)
    dealt = [rng.choices(DECK, k=cards_an_area) for _ in AREAS]
    laid = [
        (face(card, corners), left + 90 + 120 * n, top + 150, rng.uniform(-12, 12))
        for (left, top, _, _), cards in zip(AREAS, dealt, strict=True)
        for n, card in enumerate(cards)
    ]
    frame = felt((1920, 1080), laid, CARD_HEIGHT)
    with apart.camera_process() as process:
        runs = [process.submit(apart.read_areas, frame, AREAS, CARD_HEIGHT).result() for _ in range(21)]
    first, *times = (seconds * 1000 for _, seconds in runs)
    print(f"\n{len(laid)} cards, {corners} corners: median {median(times):.0f} ms,", end=" ")
    print(f"slowest {max(times):.0f} ms, first {first:.0f} ms")
    assert [[card.code for card in cards] for cards in runs[-1][0]] == dealt
    assert median(times) < BUDGET_MS
