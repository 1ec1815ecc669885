"""How soon a card at any of 500 tables is on the pit screen, and whether the window keeps answering."""

import os
import time
from contextlib import closing
from itertools import pairwise
from statistics import median, quantiles

import pytest
from PySide6.QtCore import QEventLoop, Qt, QTimer

from tests.benchmarks.pit_floor import TABLES, busy_floor
from ui.pit.window import PitWindow
from ui.widgets.application import collected_on_this_thread
from ui.widgets.theme import apply_theme

P99_SECONDS, LONGEST_P99_STALL = 0.25, 0.1
FRAME_MS = 16


def spread(seconds):
    figures = {"median": median(seconds), "p99": quantiles(seconds, n=100)[98], "worst": max(seconds)}
    return figures["p99"], ", ".join(f"{name} {each * 1000:.0f} ms" for name, each in figures.items())


@pytest.mark.timeout(900)
def test_a_card_at_any_of_500_tables_reaches_the_window(qapp, qtbot):
    """A card counts once its tile is in the list, and the window has painted whatever of that is in sight."""
    apply_theme(qapp)
    with busy_floor() as floor, closing(PitWindow(floor.url)) as window, collected_on_this_thread():
        window.resize(1920, 1080)
        window.show()
        window.sign_in_screen.enter()
        qtbot.waitUntil(
            lambda: bool(window.main_screen and window.main_screen.floor.tiles.items.rows), timeout=60_000
        )
        tiles, loop, frames, shown = window.main_screen.floor.tiles, QEventLoop(), [], {}
        assert len(tiles.items.rows) == TABLES

        def painted():
            qapp.sendPostedEvents(window, 0)
            for tile in (face.tile for face in tiles.items.rows):
                if shown.get(tile.table) is not tile:
                    shown[tile.table] = tile
                    floor.saw(tile.status.view)

        def frame():
            frames.append(time.perf_counter())
            if floor.all_seen:
                loop.quit()

        window.main_screen.session.changed.connect(painted)
        clock = QTimer(interval=FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        clock.timeout.connect(frame)
        floor.start()
        clock.start()
        loop.exec()
        clock.stop()
    (delay, delays), (stall, stalls) = spread(floor.delays), spread([b - a for a, b in pairwise(frames)])
    print(f"\n{TABLES} tables, {len(floor.delays):,} cards, to the window: {delays}")
    print(f"Between ticks of a {FRAME_MS} ms timer: {stalls}; load {os.getloadavg()[0]:.1f}")
    assert delay < P99_SECONDS
    assert stall < LONGEST_P99_STALL
