"""A floor of tables in a process of its own: real shippers, each replaying a journal at a real pace.

Every table deals one full round in `ROUND_SECONDS`, and they are spread evenly over that time.
"""

import gc
import json
import resource
import shutil
import subprocess
import sys
import tempfile
import time
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import contextmanager
from dataclasses import replace
from datetime import UTC, datetime
from pathlib import Path
from random import Random

from dealer_assist.game.cards import DECK
from dealer_assist.journal.database import FILE_NAME
from dealer_assist.journal.database import Database as JournalFile
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.enrolment import enrol
from dealer_assist.pit.members import PitMember
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.table_side import Reporter
from dealer_assist.pit.status import HEARTBEAT_SECONDS
from dealer_assist.table.loop import LAG_SECONDS
from tests.pit import postgres_pit
from tests.postgres import running_postgres
from tests.staged import Staged

TABLES, ROUND_SECONDS, CARD_SECONDS = 500, 30, 0.7
SEATS = 7
DIFFERENT_ROUNDS, THREADS = 10, 4
PASSWORD = "a table's"


def deal(staged, seed, after_each_card=lambda: None):
    """One round from a shuffled shoe, in which every tied seat goes to war."""
    cards, rounds = iter(Random(seed).sample(DECK, len(DECK))), len(staged.settled)
    while len(staged.settled) == rounds:
        if staged.view.phase == "decision":
            staged.do("all_to_war")
        staged.draw(next(cards))
        after_each_card()


def full_table(folder):
    staged = Staged(folder, rules={"enforce_regulation": False, "card_hours": 0})
    return staged.start(**{f"seat{seat}": (25, 5 * (seat % 2)) for seat in range(1, SEATS + 1)})


def _recorded(folder, seed):
    """A table's data folder after one round, with its status before the round and after each card."""
    folder.mkdir()
    staged = full_table(folder)
    reporter = Reporter(staged.table)
    statuses = [reporter.status(staged.now)]
    deal(staged, seed, lambda: statuses.append(reporter.status(staged.now)))
    staged.stop()
    return staged.config.data, statuses


class _Replayed:
    """A shipper goes only as far as the status that it is given, so the journal can be written beforehand."""

    def __init__(self, number, folder, recorded, owner):
        self.name, (data, statuses) = f"CW-{number:03}", recorded
        self._statuses = [replace(status, view=replace(status.view, table=self.name)) for status in statuses]
        opens = number * ROUND_SECONDS / TABLES
        self.cards = [
            (opens + card * CARD_SECONDS, status.view.cards_drawn) for card, status in enumerate(statuses[1:])
        ]
        enrol(owner, PitMember(self.name, "table", self.name), PASSWORD)
        journal = JournalFile(shutil.copy(data / FILE_NAME, folder / self.name), "query_only=ON")
        self._shipper = Shipper(PitDatabase(owner.address.signed_in(self.name, PASSWORD), 60), journal)
        for _ in ("its entries so far", "and a heartbeat"):
            self.ship(-1)

    def timetable(self, seconds):
        """Its cards, and a heartbeat whenever it has been quiet for long enough."""
        first, last = self.cards[0][0], self.cards[-1][0]
        beats = range(HEARTBEAT_SECONDS, int(seconds), HEARTBEAT_SECONDS)
        quiet = [first - gap for gap in beats] + [last + gap for gap in beats]
        return [at + LAG_SECONDS for at, _ in self.cards] + [at for at in quiet if 0 <= at <= seconds]

    def ship(self, elapsed):
        drawn = sum(at <= elapsed for at, _ in self.cards)
        self._shipper.ship(self._statuses[drawn], datetime.now(UTC))


def _play(tables, start, seconds):
    timetable = ((at, table) for table in tables for at in table.timetable(seconds))
    for at, table in sorted(timetable, key=lambda due: due[0]):
        time.sleep(max(0, start + at - time.monotonic()))
        table.ship(time.monotonic() - start)


def _main(folder):
    resource.setrlimit(resource.RLIMIT_NOFILE, (8 * TABLES, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))
    rounds = [_recorded(folder / f"round-{seed}", seed) for seed in range(DIFFERENT_ROUNDS)]
    owner = PitDatabase(PitAddress.parse(input()), 60)
    tables = [_Replayed(n, folder, rounds[n % len(rounds)], owner) for n in range(TABLES)]
    # On a real floor, no shipper waits while the garbage of 499 others is collected.
    gc.freeze()
    print(json.dumps({table.name: table.cards for table in tables}), flush=True)
    start, seconds = float(input()), max(table.cards[-1][0] for table in tables)
    with ThreadPoolExecutor(THREADS) as pool:
        list(pool.map(lambda share: _play(tables[share::THREADS], start, seconds), range(THREADS)))


class BusyFloor:
    """A card's delay runs from when it was due to be drawn, so a shipper that falls behind counts in full."""

    def __init__(self, url, process):
        self.url, self._process, self.delays = url, process, []
        print(url, file=process.stdin, flush=True)
        self._unseen = {table: deque(cards) for table, cards in json.loads(process.stdout.readline()).items()}

    def start(self):
        self._start = time.monotonic() + 0.5
        print(self._start, file=self._process.stdin, flush=True)

    def saw(self, view):
        cards = self._unseen[view.table]
        while cards and cards[0][1] <= view.cards_drawn:
            self.delays.append(time.monotonic() - self._start - cards.popleft()[0])

    @property
    def all_seen(self):
        assert not self._process.poll(), "The floor failed."
        return not any(self._unseen.values())


@contextmanager
def busy_floor():
    with running_postgres(max_connections=TABLES + 50) as server, tempfile.TemporaryDirectory() as folder:
        command, pipe, root = (
            [sys.executable, "-m", __name__, folder],
            subprocess.PIPE,
            Path(__file__).parents[2],
        )
        with subprocess.Popen(command, stdin=pipe, stdout=pipe, text=True, cwd=root) as process:
            try:
                yield BusyFloor(postgres_pit(server), process)
            finally:
                process.kill()


if __name__ == "__main__":
    _main(Path(sys.argv[1]))
