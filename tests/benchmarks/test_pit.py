"""How soon the pit hears of a card on a floor of 500 tables, and how fast a table catches up."""

import gc
import os
import time
from contextlib import closing
from datetime import timedelta
from statistics import median, quantiles

import pytest

from dealer_assist.pit.pit import open_pit
from tests.benchmarks.pit_floor import ROUND_SECONDS, TABLES, busy_floor, deal, full_table
from tests.pit import Shipping, login, postgres_pit
from tests.postgres import running_postgres

P99_SECONDS, BACKLOG_SECONDS = 0.25, 5
COVER_CARD_AT = 234


@pytest.mark.timeout(900)
def test_a_card_at_any_of_500_tables_reaches_the_pits_reader():
    looks = []
    with busy_floor() as floor, open_pit(floor.url) as pit, closing(pit.watch()) as watcher:
        seen = watcher.look()
        assert len(seen.tiles) == TABLES
        # What is loaded for good need not be searched for garbage in the middle of a look.
        gc.freeze()
        floor.start()
        while not floor.all_seen:
            watcher.wait(1)
            began = time.perf_counter()
            before, seen = seen.tiles, watcher.look()
            looks.append(time.perf_counter() - began)
            for table, tile in seen.tiles.items():
                if tile is not before[table]:
                    floor.saw(tile.status.view)
        assert sum(tile.totals.rounds for tile in seen.tiles.values()) == TABLES
    p99 = quantiles(floor.delays, n=100)[98]
    print(
        f"\n{TABLES} tables, {len(floor.delays):,} cards: median {median(floor.delays) * 1000:.0f} ms, "
        f"p99 {p99 * 1000:.0f} ms, worst {max(floor.delays) * 1000:.0f} ms; "
        f"a look takes {median(looks) * 1000:.0f} ms; load {os.getloadavg()[0]:.1f}"
    )
    assert p99 < P99_SECONDS


@pytest.mark.timeout(900)
def test_a_days_backlog_from_one_table(tmp_path):
    table = full_table(tmp_path)
    for round in range(24 * 3600 // ROUND_SECONDS):
        if table.view.cards_drawn > COVER_CARD_AT:
            table.do("cover_card")
            table.start()
        table.now += timedelta(seconds=ROUND_SECONDS)
        deal(table, round)
        table.said.clear()
    head = table.table.record.journal.head
    with (
        running_postgres() as server,
        Shipping(table, url := login(postgres_pit(server), "cw01", table="CW-01")) as shipping,
    ):
        began = time.perf_counter()
        shipping.ship()
        seconds = time.perf_counter() - began
        with open_pit(url) as pit:
            assert pit.copy("CW-01").head == head
    table.stop()
    print(
        f"\n{len(table.settled):,} rounds, {head.seq:,} entries: {seconds:.1f} s; "
        f"load {os.getloadavg()[0]:.1f}"
    )
    assert seconds < BACKLOG_SECONDS
