"""The headless table's time for a card and for a restart: new, with a million entries, and the bare path."""

import json
import os
import sqlite3
import subprocess
import sys
import time
import tty
from contextlib import ExitStack, closing, contextmanager
from datetime import UTC, datetime, timedelta
from random import Random
from statistics import median, quantiles

import pytest

from dealer_assist.config import load_config
from dealer_assist.game.cards import DECK
from dealer_assist.table.api import commands
from dealer_assist.table.api.signals import CardRead
from dealer_assist.table.handlers.decide import decide
from dealer_assist.table.model.change import Change
from dealer_assist.table.storage.record import BALANCE_EVERY, read_record
from dealer_assist.table.table import open_table
from tests.process import Headless
from tests.staged import write_config

ENTRIES, CARDS, WARM_UP, RESTARTS = 1_000_000, 1_000, 50, 9
TABLE = {"seats": 7, "card_checks": True, "stall_seconds": 3600}
RULES = {"card_hours": 0, "enforce_regulation": False}
WAGERS = [{"seat": seat, "initial": 25, "tie": 5 * (seat % 2)} for seat in range(1, 8)]
REST_SECONDS = 0.015
"""Before every card. A real one comes to a table that has gone idle."""

BARE_PATH = """
import os, serial, sqlite3, sys
port, database = serial.Serial(sys.argv[1]), sqlite3.connect(sys.argv[2], isolation_level=None)
database.executescript("PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE cards(message)")
os.write(1, b"ready\\n")
while message := port.read(1):
    message += port.read(port.in_waiting)
    database.execute("INSERT INTO cards VALUES (?)", (message,))
    os.write(1, message + b"\\n")
"""


def fill_journal(folder, entries=ENTRIES):
    """Really dealt, a round a minute until yesterday, but a shoe to a commit and with no view made."""
    config = load_config(write_config(folder, table=TABLE | {"card_checks": False}, rules=RULES))
    chance, now = Random(1), datetime.now(UTC) - timedelta(days=40)
    with open_table(config, now, durable=False) as table:
        for wager in WAGERS:
            table.ask(commands.SetWager(**wager), now)
        record, state = table.record, table.state
        while record.journal.head.seq < entries:
            now += timedelta(minutes=25)
            change, shoe = (
                Change(state, table.status, table.status, record, now),
                chance.sample(DECK * 6, 312),
            )
            decide(change, commands.LoadShoe())
            decide(change, CardRead(shoe.pop()))
            while len(shoe) > 78:
                decide(change, commands.Deal())
                while layout := change.state.layout:
                    decide(change, commands.AllToWar() if layout.deciding else CardRead(shoe.pop()))
            record.commit(change, "(shoe)")
            record.summarise(state := change.state, now, change.day)
        return record.journal.head.seq


@contextmanager
def bare_path(folder):
    """A pty, one durable commit and one line, in one thread."""
    wire, far_end = os.openpty()
    tty.setraw(far_end)
    command = [sys.executable, "-c", BARE_PATH, os.ttyname(far_end), folder / "bare.sqlite"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as process:
        process.stdout.readline()
        try:
            yield wire, process.stdout
        finally:
            process.kill()
    os.close(wire)
    os.close(far_end)


def timed(wire, lines, card):
    """Milliseconds until the card's last line has been read, and that line."""
    time.sleep(REST_SECONDS)
    started = time.perf_counter()
    os.write(wire, f"[Game]<Card:{card}>".encode())
    while (line := lines.readline()).startswith(b'{"type":"settled"'):
        pass
    return (time.perf_counter() - started) * 1000, line


def dealing(table, seed=2):
    """Deals for ever, and gives each card's time."""
    chance = Random(seed)
    table.do("confirm_felt")
    for wager in WAGERS:
        table.do("wager", **wager)
    while True:
        shoe = chance.sample(DECK * 6, 312)
        table.do("load_shoe")
        while len(shoe) > 78 or table.view["phase"] != "betting" or table.view["held"]:
            if table.view["phase"] == "decision":
                table.do("all_to_war")
            taken, line = timed(table.shoe, table.lines, shoe.pop())
            table.said.append(json.loads(line))
            assert (table.view["cards_drawn"], table.view["held"] < 2) == (312 - len(shoe), True)
            yield taken


@pytest.fixture(scope="module")
def tables(tmp_path_factory):
    new, old = tmp_path_factory.mktemp("new"), tmp_path_factory.mktemp("old")
    entries = fill_journal(old)
    os.sync()
    with ExitStack() as running:
        yield {
            name: running.enter_context(Headless(folder, table=TABLE, rules=RULES))
            for name, folder in (("empty journal", new), (f"{entries:,} entries", old))
        }
    (old / "data" / "journal.sqlite").unlink()


@pytest.mark.timeout(1200)
def test_a_restart_takes_little_longer_with_a_million_entries(tables):
    seconds = {name: [] for name in tables}
    for _ in range(RESTARTS):
        for name, table in tables.items():
            table.kill()
            started = time.perf_counter()
            table.start()
            seconds[name].append(time.perf_counter() - started)
    new, old = map(median, seconds.values())
    print(f"\nFrom SIGKILL to a view with the shoe online, median of {RESTARTS} (the aim is about 2 s)")
    for name, each in seconds.items():
        print(f"  {name:<20} {median(each):5.2f} s   {median(each) / new:.2f}x")
    assert old <= 1.5 * new


def since_balance(table):
    with read_record(table.config.parent / "data") as record:
        return record.since_balance()


@pytest.mark.timeout(1200)
def test_a_start_with_no_snapshot_takes_little_longer_with_a_million_entries(tables):
    """As after an upgrade, and at the worst moment: just before the next balance is due."""
    seconds = {name: [] for name in tables}
    *_, old = tables.values()
    # Not the shoes that the next test deals, or the table would rightly stop them as repeats.
    cards = dealing(old, seed=3)
    while (
        not BALANCE_EVERY - 300 < since_balance(old) < BALANCE_EVERY - 100
        or old.view["phase"] != "betting"
        or old.view["held"]
    ):
        next(cards)
    for _ in range(RESTARTS):
        for name, table in tables.items():
            before = table.view
            table.kill()
            with closing(sqlite3.connect(table.config.parent / "data" / "journal.sqlite")) as file, file:
                file.execute("DELETE FROM snapshot")
            started = time.perf_counter()
            table.start()
            seconds[name].append(time.perf_counter() - started)
            assert (table.view["cards_drawn"], table.view["seats"]) == (
                before["cards_drawn"],
                before["seats"],
            )
    empty, full = map(median, seconds.values())
    print(
        f"\nFrom no snapshot to a view, {since_balance(old):,} entries after a balance, median of {RESTARTS}"
    )
    for name, each in seconds.items():
        print(f"  {name:<20} {median(each):5.2f} s   {median(each) / empty:.2f}x")
    assert full <= 1.7 * empty


@pytest.mark.timeout(1200)
def test_a_card_takes_three_times_the_bare_path_and_no_longer_with_a_million_entries(tables, tmp_path):
    times = {name: [] for name in ("bare path", *tables)}
    with bare_path(tmp_path) as bare:
        turns = [iter(lambda: timed(*bare, "9H")[0], None), *map(dealing, tables.values())]
        for _ in range(WARM_UP + CARDS):
            for taken, turn in zip(times.values(), turns, strict=True):
                taken.append(next(turn))
    times = {name: taken[WARM_UP:] for name, taken in times.items()}
    least, new, old = map(median, times.values())
    print(f"\nCard on the wire to its view line: {CARDS:,} cards each, seven seats")
    for name, taken in times.items():
        middle, p99 = median(taken), quantiles(taken, n=100)[-1]
        print(f"  {name:<20} median {middle:5.2f} ms   p99 {p99:5.2f} ms   {middle / least:.2f}x")
    print(f"  a million entries against none: {old / new:.2f}x")
    assert old <= 1.1 * new
    assert new <= 3 * least
