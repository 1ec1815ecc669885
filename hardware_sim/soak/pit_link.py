"""The real shipper and a SQLite pit, over a link that fails."""

from collections import Counter
from contextlib import ExitStack, closing
from datetime import datetime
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
from dealer_assist.table.table import Table
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.house import Json

_CUT = "CREATE TRIGGER IF NOT EXISTS cut AFTER {} BEGIN SELECT RAISE(FAIL, 'the link is down'); END"
# Early in a shipment, late in it, and at its very end.
_MOMENTS = ("INSERT ON entries", "INSERT ON hands", "UPDATE ON beats")


class PitLink:
    def __init__(self, table: Table, checker: Checker, chance: Random, suffered: Counter[str]) -> None:
        self._checker, self._chance, self._suffered = checker, chance, suffered
        address = PitAddress.parse("sqlite:///pit.sqlite", table.status.config.path.parent)
        init_pit(address)
        self._database = PitDatabase(address, patience=None)
        self._down = False
        self._ever_in_a_vault: set[tuple[int, str, str]] = set()
        self._once_lost: set[tuple[int, str, str]] = set()
        self._process = ExitStack()
        self.follow(table)

    def follow(self, table: Table) -> None:
        """A shipper ends with its table, and the next one remembers nothing."""
        self._process.close()
        self._table, self._reporter = table, Reporter(table)
        journal = self._process.enter_context(reading(table.status.config.data))
        self._shipper = self._process.enter_context(closing(Shipper(self._database, journal)))

    def close(self) -> None:
        self._process.close()
        self._database.close()

    def cut(self) -> None:
        if not self._down:
            self._down = True
            self._run(_CUT.format(self._chance.choice(_MOMENTS)))

    def restore(self) -> None:
        self._down = False
        self._run("DROP TRIGGER IF EXISTS cut")

    def ship(self, view: Json, now: datetime) -> None:
        """All that the link will take. What reaches the pit is output like any other."""
        try:
            while self._shipper.ship(self._reporter.status(now), now).more:
                pass
        except PitError:
            if not self._down:
                raise
            self._suffered["pit_outage"] += 1
            return
        journals = [journal for journal, _ in Pit(self._database).copy(view["table"]).stretches]
        beats, cards = schema.beats.c, schema.hidden_cards.c
        self._checker.read(self._one(select(beats.status).order_by(beats.at.desc())), "a heartbeat")
        last_freed = self._one(select(func.max(cards.draw)).where(cards.journal.in_(journals)))
        self._checker.check_freed(last_freed or 0, view)

    def catch_up(self, view: Json, now: datetime) -> None:
        self.restore()
        self.ship(view, now)

    def table_dies(self) -> None:
        kept = self._vault()
        self._once_lost |= self._ever_in_a_vault - kept
        self._ever_in_a_vault |= kept
        self._process.close()

    def record(self) -> list[Stretch]:
        return without_rewrites(record_for(self._database, self._table.view.table, practice=False))

    def books(self) -> Books:
        return Pit(self._database).books(self._table.view.table, checked=False)

    def check_copy(self) -> None:
        """Once the table is closed and everything is shipped."""
        copy = Pit(self._database).copy(self._table.view.table)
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
