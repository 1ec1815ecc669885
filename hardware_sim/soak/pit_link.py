"""The real shipper and a SQLite pit, over a link that fails."""

from collections import Counter
from contextlib import ExitStack, closing
from datetime import datetime
from itertools import zip_longest
from random import Random
from typing import Any

from sqlalchemy import Executable, func, select

from dealer_assist.journal.database import reading
from dealer_assist.pit import schema
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.database import PitDatabase, PitError
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.setup import init_pit
from dealer_assist.pit.shipping.shipper import Shipper
from dealer_assist.pit.shipping.table_side import Reporter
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
        self._checker.read(self._one(select(schema.beats.c.status)), "a heartbeat")
        self._checker.check_freed(self._one(select(func.max(schema.hidden_cards.c.draw))) or 0, view)

    def check_copy(self) -> None:
        """Once the table is closed and everything is shipped."""
        journal = self._table.record.journal
        copy = Pit(self._database).copy(self._table.view.table)
        for own, copied in zip_longest(journal.rows(), copy.rows()):
            if own != copied:
                raise Discrepancy(f"The pit's copy differs from the journal at entry {(own or copied).seq}.")
        kept = {
            (each.draw, each.card, each.salt) for each in journal.secrets(1, self._table.state.play.last_draw)
        }
        with self._database.transaction() as connection:
            freed = set(
                map(tuple, connection.execute(select(*schema.hidden_cards.c["draw", "card", "salt"])))
            )
        if odd := kept ^ freed:
            raise Discrepancy(f"The pit's hidden cards differ from the vault at draw {min(odd)[0]}.")

    def _run(self, sql: str) -> None:
        with self._database.transaction() as connection:
            connection.exec_driver_sql(sql)

    def _one(self, query: Executable) -> Any:
        with self._database.transaction() as connection:
            return connection.scalar(query)
