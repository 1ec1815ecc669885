"""The real shipper and a SQLite pit, over a link that fails."""

from collections import Counter, deque
from collections.abc import Iterator
from contextlib import ExitStack, closing
from datetime import datetime, timedelta
from itertools import zip_longest
from random import Random
from typing import Any

from sqlalchemy import Executable, func, select

from dealer_assist.journal.database import reading
from dealer_assist.journal.stretches import Stretch
from dealer_assist.pit import schema
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.copies import without_rewrites
from dealer_assist.pit.database import PitDatabase, PitError
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.restoring import record_for
from dealer_assist.pit.setup import init_pit
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.table_side import Reporter
from dealer_assist.reports.books import Books
from dealer_assist.table.api.inputs import FromPit
from dealer_assist.table.table import Table
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.house import Json

URL = "sqlite:///pit.sqlite"
_CUT = "CREATE TRIGGER IF NOT EXISTS cut AFTER {} BEGIN SELECT RAISE(FAIL, 'the link is down'); END"
# Early in a shipment, late in it, and at its very end.
_MOMENTS = ("INSERT ON entries", "INSERT ON hands", "UPDATE ON beats")


class PitLink:
    def __init__(self, table: Table, checker: Checker, chance: Random, suffered: Counter[str]) -> None:
        self._checker, self._chance, self._suffered = checker, chance, suffered
        address = PitAddress.parse(URL, table.status.config.path.parent)
        init_pit(address)
        self._database = PitDatabase(address, patience=None)
        self.desk = Pit(self._database, "Pit boss")
        self.is_down = False
        self.knows_this_computer = False
        """Until it does, it would address a request to the last one."""
        self._on_the_way: deque[tuple[datetime, FromPit]] = deque()
        self._ever_in_a_vault: set[tuple[int, str, str]] = set()
        self._once_lost: set[tuple[int, str, str]] = set()
        self._process = ExitStack()
        self.follow(table)

    def follow(self, table: Table) -> None:
        """A shipper ends with its table, and whatever it had fetched is lost."""
        self._table, self._reporter = table, Reporter(table)
        self._on_the_way.clear()
        self.restart_shipper()

    def restart_shipper(self) -> None:
        """The new one remembers nothing."""
        self._process.close()
        journal = self._process.enter_context(reading(self._table.status.config.data))
        self._shipper = self._process.enter_context(closing(Shipper(self._database, journal)))

    def close(self) -> None:
        self._process.close()
        self._database.close()

    def cut(self) -> None:
        if not self.is_down:
            self.is_down = True
            self._run(_CUT.format(self._chance.choice(_MOMENTS)))

    def restore(self) -> None:
        self.is_down = False
        self._run("DROP TRIGGER IF EXISTS cut")

    def ship(self, view: Json, now: datetime) -> bool:
        """False if the link failed before the end. What reaches the pit is output like any other."""
        more = True
        try:
            while more:
                shipped = self._shipper.ship(self._reporter.status(now), now)
                self._on_the_way += ((now, each) for each in shipped.for_the_table)
                more = shipped.more
        except PitError:
            if not self.is_down:
                raise
            self._suffered["pit_outage"] += 1
            return False
        self.knows_this_computer = True
        journals = [journal for journal, _ in self.desk.copy(view["table"]).stretches]
        beats, cards = schema.beats.c, schema.hidden_cards.c
        self._checker.read(self._one(select(beats.status).order_by(beats.at.desc())), "a heartbeat")
        last_freed = self._one(select(func.max(cards.draw)).where(cards.journal.in_(journals)))
        self._checker.check_freed(last_freed or 0, view)
        return True

    @property
    def is_carrying(self) -> bool:
        return bool(self._on_the_way)

    def arrivals(self, now: datetime, seconds_on_the_way: float) -> Iterator[FromPit]:
        """What the shipper fetched at least that long ago, in order."""
        while self._on_the_way and now - self._on_the_way[0][0] >= timedelta(seconds=seconds_on_the_way):
            yield self._on_the_way.popleft()[1]

    def catch_up(self, view: Json, now: datetime) -> None:
        self.restore()
        self.ship(view, now)

    def table_dies(self) -> None:
        kept, self.knows_this_computer = self._vault(), False
        self._once_lost |= self._ever_in_a_vault - kept
        self._ever_in_a_vault |= kept
        self._process.close()

    def record(self) -> list[Stretch]:
        return without_rewrites(record_for(self._database, self._table.view.table, practice=False))

    def books(self) -> Books:
        return self.desk.books(self._table.view.table, checked=False)

    def check_copy(self) -> None:
        """Once the table is closed and everything is shipped."""
        copy = self.desk.copy(self._table.view.table)
        for own, copied in zip_longest(self._table.record.journal.rows(), copy.rows()):
            if own != copied:
                raise Discrepancy(f"The pit's copy differs from the journal at entry {(own or copied).seq}.")
        with self._database.transaction() as connection:
            freed = set(
                map(tuple, connection.execute(select(*schema.hidden_cards.c["draw", "card", "salt"])))
            )
        kept = self._vault()
        # A dead computer's hidden cards may have reached the pit, or been lost with it. An old backup can
        # bring one back after its release, and then only the table has it.
        if odd := (kept ^ freed) - (self._ever_in_a_vault - kept) - self._once_lost:
            raise Discrepancy(f"The pit's hidden cards differ from the vault at draw {min(odd)[0]}.")

    def _vault(self) -> set[tuple[int, str, str]]:
        secrets = self._table.record.journal.secrets(1, self._table.state.play.last_draw)
        return {(each.draw, each.card, each.salt) for each in secrets}

    def _run(self, sql: str) -> None:
        with self._database.transaction() as connection:
            connection.exec_driver_sql(sql)

    def _one(self, query: Executable) -> Any:
        with self._database.transaction() as connection:
            return connection.scalar(query)
