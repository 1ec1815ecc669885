"""The real table and its journal on a fake clock, where it can be restarted and its disk made to fail."""

import json
from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from math import inf
from random import Random

from argon2 import PasswordHasher
from sqlalchemy import select

from dealer_assist.config import Config
from dealer_assist.journal.schema import credentials, snapshot
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.api.inputs import FromPit, PitRequest, Reconfigured, Tick
from dealer_assist.table.api.lines import answer_to, texts_of
from dealer_assist.table.api.view import Report
from dealer_assist.table.storage.record import Record
from dealer_assist.table.table import Table, open_table
from hardware_sim.checker.calls import NO_CHANGE
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.checker.chips import TableMoney
from hardware_sim.equipment.rig import Rig
from hardware_sim.house import Json, chips_of
from hardware_sim.soak.wires import Wires

_OPENING_TIME = datetime(2030, 1, 1, 12, tzinfo=UTC)
_STEP_SECONDS, _TICK_SECONDS = 2, 4
_FAILING_DISK = "CREATE TEMP TRIGGER failing AFTER INSERT ON {} BEGIN SELECT RAISE(FAIL, 'disk is full'); END"
# A hash carries its own cost, and the real one would take longer than the round that needs the floor.
_CHEAP = PasswordHasher(time_cost=1, memory_cost=8, parallelism=1)


class Bench:
    """It is the simulated dealer's console. Everything that the table says also goes to the checker."""

    view: Json

    def __init__(self, config: Config, rig: Rig, checker: Checker, chance: Random) -> None:
        self.suffered: Counter[str] = Counter()
        self.on_start: Callable[[Table], None] = lambda _: None
        self._config, self._rig, self._checker, self._chance = config, rig, checker, chance
        self._seconds = self._ticked_at = 0.0
        self._restart_at = self._disk_fails_at = self._disk_recovers_at = inf
        self._instead: Callable[[], None] | None = None
        self._entries_read = 0
        self._alerts: set[str] = set()
        self._process = ExitStack()
        self._start()

    def close(self) -> None:
        self._process.close()

    def restart_in(self, seconds: float, instead: Callable[[], None] | None = None) -> None:
        """`instead` stops and starts the table in a way of its own."""
        self._restart_at = min(self._restart_at, self._seconds + seconds)
        self._instead = instead or self._instead

    def restart_later(self, seconds: float, config: Config, rig: Rig) -> None:
        """The machine is off for that long, and comes back to other settings and other equipment."""
        self._seconds += seconds
        self._config, self._rig, self._instead = config, rig, None
        self._restart()

    def edit_settings(self, config: Config) -> None:
        """table.toml changes under the running table."""
        self._config = config
        self._tell_checker_the_settings()
        self._tell(self.table.step(Reconfigured(config), self.now))

    def fail_disk_in(self, seconds: float) -> None:
        self._disk_fails_at = min(self._disk_fails_at, self._seconds + seconds)

    def send(self, command: Json) -> list[Json]:
        self._mind_disk()
        report = self.table.ask(parse_command(json.dumps(command)), self.now)
        if "pin" in command and not report.refusal:
            self._cheapen_pin(command["badge"], command["pin"])
        return [*self._tell(report, command), self._checker.hear(json.dumps(answer_to(report)), command)]

    def take_from_pit(self, given: FromPit) -> None:
        command = self._checker.requests.arrives(given.id) if isinstance(given, PitRequest) else NO_CHANGE
        report = self.table.step(given, self.now)
        self._tell(report, command)
        self.read_journal()
        if "approver" in command:
            self._checker.hear(json.dumps(answer_to(report)), command)

    def wait(self, seconds: float) -> None:
        self._carry()
        while seconds > 0:
            step = min(seconds, _STEP_SECONDS)
            seconds, self._seconds = seconds - step, self._seconds + step
            self._rig.run(step)
            self._mind_disk()
            # Cards that a failing disk has not yet taken are only in memory, and a restart would lose them.
            if self._seconds >= self._restart_at and not self.table.status.storage_failure:
                restart, self._instead = self._instead or self._restart, None
                restart()
            self._carry()
            if self._seconds - self._ticked_at >= _TICK_SECONDS:
                self._ticked_at = self._seconds
                self._tell(self.table.step(Tick(), self.now))

    def read_journal(self) -> None:
        for row in self.table.record.journal.rows(after=self._entries_read):
            self._checker.read_entry(row.body)
            self._entries_read = row.seq

    @property
    def now(self) -> datetime:
        return _OPENING_TIME + timedelta(seconds=self._seconds)

    @property
    def disk_is_troubled(self) -> bool:
        return min(self._disk_fails_at, self._disk_recovers_at) < inf or bool(
            self.table.status.storage_failure
        )

    def _tell_checker_the_settings(self) -> None:
        house, minimum = self._config.house, self._config.table.minimum
        chips = chips_of(house.model_dump(mode="json"))
        self._checker.chips.configured = TableMoney(house.currency, chips, house.locale, minimum.cents)

    def _start(self) -> None:
        self._tell_checker_the_settings()
        self.table = self._process.enter_context(open_table(self._config, self.now, durable=False))
        self.on_start(self.table)
        self._wires = Wires(self._config, self._rig, self._chance)
        self._tell(Report(view=self.table.view))
        self._carry()

    def _restart(self) -> None:
        with self.stopped():
            self.suffered["restart"] += 1

    @contextmanager
    def stopped(self) -> Iterator[Config]:
        """The table starts again on leaving, from whatever is then in its data folder."""
        if Record(self.table.record.journal).state() != self.table.state:
            raise Discrepancy("The snapshot and the entries after it do not give the live state.")
        self.read_journal()
        with self.table.record.journal.database.transaction() as connection:
            self._checker.read_snapshot(connection.scalar(select(snapshot.c.state)) or "{}")
        self._process.close()
        self._restart_at = self._disk_recovers_at = inf
        yield self._config
        if not self._config.data.exists():
            self._entries_read = 0
        self._start()

    def _cheapen_pin(self, badge: str, pin: str) -> None:
        with self.table.record.journal.database.transaction() as connection:
            connection.execute(credentials.update().filter_by(badge=badge).values(pin_hash=_CHEAP.hash(pin)))

    def _carry(self) -> None:
        for signal in self._wires.carry(self.table.order, self._seconds):
            self._tell(self.table.step(signal, self.now))

    def _mind_disk(self) -> None:
        if self._seconds >= self._disk_recovers_at:
            self._disk_recovers_at, sql = inf, "DROP TRIGGER failing"
        elif self._seconds >= self._disk_fails_at and self._disk_recovers_at == inf:
            self._disk_fails_at, self._disk_recovers_at = inf, self._seconds + self._chance.uniform(1, 6)
            # A card goes to the vault after its entries are written, so that failure must take them back.
            sql = _FAILING_DISK.format(self._chance.choice(("entries", "vault")))
        else:
            return
        with self.table.record.journal.database.transaction() as connection:
            connection.exec_driver_sql(sql)

    def _tell(self, report: Report, command: Json | None = None) -> list[Json]:
        lines = [self._checker.hear(text.decode(), command) for text in texts_of(report)]
        for each in lines:
            if each["type"] == "view":
                raised = {alert["code"] for alert in each["alerts"]}
                for code in raised - self._alerts:
                    self.suffered[f"alert {code}"] += 1
                self.view, self._alerts = each, raised
        if lines and self.view["held"]:
            self.read_journal()
        return lines
