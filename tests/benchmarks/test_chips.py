"""The chip cameras' speed, and their cost to the table."""

import time
from contextlib import ExitStack
from random import Random
from statistics import median, quantiles

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.game.chips import PENNSYLVANIA
from hardware_sim.stacks import set_down
from hardware_sim.video.scene import Lying, Scene
from tests.benchmarks.test_camera import SLOWER_AT_MOST
from tests.drivers.camera import apart, chip_studio
from tests.process import Headless
from ui.simulator.camera import SimulatedCamera

BUDGET_MS = 250
SEATS = range(1, 8)


def test_nine_seats_on_two_4k_frames_are_read_within_the_budget():
    with apart.camera_process() as process:
        (_, *seconds), laid, right = process.submit(chip_studio.time_nine_seats, 21).result()
    print(f"\n{right} of {laid} amounts sure and right:", end=" ")
    print(f"median {median(seconds) * 1000:.0f} ms, slowest {max(seconds) * 1000:.0f} ms")
    assert right > laid / 2
    assert median(seconds) * 1000 < BUDGET_MS


def open_table(stack, folder, **sections):
    folder.mkdir()
    table = stack.enter_context(Headless(folder, table={"seats": 7}, **sections))
    table.do("load_shoe")
    table.draw("2C")
    return table


def card_times(table, cameras, cards, chance):
    """One round, from each card on the wire to its view, with new stacks to read and hands passing."""
    stacks = tuple(set_down(seat, "initial", [[5_00] * chance.randint(1, 6)], chance)[0] for seat in SEATS)
    cameras.show(Scene(stacks=stacks))
    for stack in stacks:
        table.do("wager", seat=stack.seat, initial=5 * len(stack.chips))
    time.sleep(1)
    laid, times = [], []
    for seat, card in zip((*SEATS, 0), cards, strict=True):
        laid.append(Lying(card, (seat, 0)))
        cameras.show(Scene(tuple(laid), stacks))
        time.sleep(0.3)
        # Reads past the views that the cameras have caused, which is this program's work and not the table's.
        table.do("confirm_felt")
        began = time.perf_counter()
        table.draw(card)
        times.append((time.perf_counter() - began) * 1000)
    time.sleep(1)
    return times


def test_the_tables_time_a_card_does_not_change_with_the_chip_cameras_on(tmp_path):
    """The two tables take turns. The filming goes on for both, and so does the watched table's reading."""
    times, chance = {False: [], True: []}, Random(1)
    with ExitStack() as stack:
        cameras = stack.enter_context(SimulatedCamera(7, 1, PENNSYLVANIA))
        overhead, *low = ({"source": url} for url in cameras.urls)
        tables = {
            False: open_table(stack, tmp_path / "off"),
            True: open_table(stack, tmp_path / "on", camera=overhead, chip_cameras=low),
        }
        stack.enter_context(cameras.calibrated(load_config(tables[True].config)))
        tables[True].until(lambda line: line.get("devices", {}).get("chip_cameras") == "online")
        for turn in range(16):
            watched, first = bool(turn % 2), 8 * (turn // 2 % 6)
            times[watched] += card_times(tables[watched], cameras, DECK[first : first + 8], chance)
        assert "'initial_origin': 'seen'" in str(tables[True].said)
    for watched, each in times.items():
        print(f"\nchip cameras {'on ' if watched else 'off'}: {len(each)} cards,", end=" ")
        print(f"median {median(each):.2f} ms, p90 {quantiles(each, n=10)[-1]:.2f} ms", end="")
    assert median(times[True]) <= SLOWER_AT_MOST * median(times[False])
