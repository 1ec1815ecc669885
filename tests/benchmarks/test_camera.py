"""The camera's speed, and its cost to the table."""

import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles

import pytest

from dealer_assist.game.cards import DECK
from tests.drivers.camera import apart, studio
from tests.process import Headless
from ui.simulator.camera import SimulatedCamera

BUDGET_MS = 150
SLOWER_AT_MOST = 1.2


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


def open_table(stack, folder, **sections):
    folder.mkdir(exist_ok=True)
    table = stack.enter_context(Headless(folder, table={"seats": 7}, **sections))
    table.do("load_shoe")
    table.draw("2C")
    for seat in range(1, 8):
        table.do("wager", seat=seat, initial=10)
    return table


def card_times(table, camera, cards):
    """One round, from each card on the wire to its view, at a pace that keeps a camera reading throughout."""
    laid, times = [], []
    for place, card in zip("12345670", cards, strict=True):
        laid.append(f"{place}={card}")
        camera.show(studio.scene(" ".join(laid)))
        time.sleep(0.15)
        # Reads past the views that verdicts have caused, which is this program's work and not the table's.
        table.do("confirm_felt")
        began = time.perf_counter()
        table.draw(card)
        times.append((time.perf_counter() - began) * 1000)
    # Until the camera has confirmed them and gone back to rest.
    time.sleep(1.5)
    camera.show(studio.scene(""))
    return times


def test_the_tables_time_a_card_does_not_change_with_the_camera_on(tmp_path):
    times = {False: [], True: []}
    with ExitStack() as stack:
        camera = stack.enter_context(SimulatedCamera(7, seed=1))
        camera.calibrate(tmp_path / "on" / "data")
        tables = {
            False: open_table(stack, tmp_path / "off"),
            True: open_table(stack, tmp_path / "on", camera={"source": camera.urls[0]}),
        }
        if tables[True].view["devices"].get("camera") != "online":
            tables[True].until(lambda line: line.get("devices", {}).get("camera") == "online")
        for turn in range(16):
            watched, first = bool(turn % 2), 8 * (turn // 2 % 6)
            times[watched] += card_times(tables[watched], camera, DECK[first : first + 8])
        assert "confirmed" in str(tables[True].said)
    for watched, each in times.items():
        print(f"\ncamera {'on ' if watched else 'off'}: {len(each)} cards,", end=" ")
        print(f"median {median(each):.2f} ms, p90 {quantiles(each, n=10)[-1]:.2f} ms", end="")
    assert median(times[True]) <= SLOWER_AT_MOST * median(times[False])
