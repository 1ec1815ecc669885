"""The camera's speed, its cost to the table, and what it catches of a simulated dealer's mistakes."""

import os
import time
from random import Random
from statistics import median, quantiles

import pytest

from dealer_assist.game.cards import DECK
from tests.drivers.camera import apart, studio
from tests.process import Headless
from ui.simulator.camera import SimulatedCamera

BUDGET_MS = 150
SLOWER_AT_MOST = 1.2
ROUNDS, TROUBLE = 1_000, 0.3
MINUTES = float(os.environ.get("CAMERA_MINUTES", "inf"))
"""Cuts the long run short, which then cannot pass."""


@pytest.mark.parametrize(("seats", "wars"), [(7, ()), (9, (2, 6, 0))], ids=["seven seats", "nine and a war"])
def test_a_whole_1080p_table_is_verified_within_the_budget(seats, wars):
    places = [*map(str, range(1, seats + 1)), "0", *(f"w{seat}" for seat in wars)]
    felt = " ".join(map("=".join, zip(places, Random(1).choices(DECK, k=len(places)), strict=True)))
    with apart.camera_process() as process:
        marks, (_, *seconds) = process.submit(studio.time_whole_table, felt, seats, 21).result()
    print(f"\n{len(places)} cards in {2 * seats + 2} areas:", end=" ")
    print(f"median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")
    assert marks == ["confirmed"] * len(places)
    assert median(seconds) * 1000 < BUDGET_MS


def card_times(folder, camera, watched):
    """From each card on the wire to its view, at a pace that keeps a camera reading all the time."""
    folder.mkdir()
    camera.calibrate(folder / "data")
    sections, times = {"camera": {"source": camera.url}} if watched else {}, []
    with Headless(folder, table={"seats": 7}, **sections) as table:
        if watched and table.view["devices"].get("camera") != "online":
            table.until(lambda line: line.get("devices", {}).get("camera") == "online")
        table.do("load_shoe")
        table.draw("2C")
        for seat in range(1, 8):
            table.do("wager", seat=seat, initial=10)
        for number in range(6):
            laid = []
            for place, card in zip("12345670", DECK[8 * number :], strict=False):
                laid.append(f"{place}={card}")
                camera.show(studio.scene(" ".join(laid)))
                time.sleep(0.15)
                began = time.perf_counter()
                table.draw(card)
                times.append((time.perf_counter() - began) * 1000)
            camera.show(studio.scene(""))
        assert table.view["devices"].get("camera") == ("online" if watched else None)
    return times


def test_the_tables_time_a_card_does_not_change_with_the_camera_on(tmp_path):
    times = {False: [], True: []}
    with SimulatedCamera(7, seed=1) as camera:
        for turn, watched in enumerate((False, True, True, False)):
            times[watched] += card_times(tmp_path / str(turn), camera, watched)
    for watched, each in times.items():
        print(f"\ncamera {'on ' if watched else 'off'}: {len(each)} cards,", end=" ")
        print(f"median {median(each):.2f} ms, p90 {quantiles(each, n=10)[-1]:.2f} ms", end="")
    assert median(times[True]) <= SLOWER_AT_MOST * median(times[False])


@pytest.mark.timeout(0)
def test_a_thousand_rounds_flag_the_mistakes_and_spare_the_honest(tmp_path):
    with apart.camera_process() as process:
        tally, amiss = process.submit(studio.deal, tmp_path, 2030, ROUNDS, TROUBLE, 60 * MINUTES).result()
    print("", *(f"{count:6,} {name}" for name, count in sorted(tally.items())), *amiss, sep="\n")
    assert tally["flagged"] >= 0.99 * tally["staged"]
    assert tally["honest flagged"] <= 1
    assert tally["rounds"] == ROUNDS
