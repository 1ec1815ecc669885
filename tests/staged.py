"""A real table on a real SQLite file and a fake clock, played in the game's own verbs."""

import json
from contextlib import ExitStack, contextmanager
from datetime import UTC, datetime, timedelta
from functools import reduce

from dealer_assist.config import load_config
from dealer_assist.game.cards import Card
from dealer_assist.game.notation import PLAIN
from dealer_assist.table.api.commands import parse_command
from dealer_assist.table.api.inputs import Reconfigured, Tick
from dealer_assist.table.api.lines import lines_of
from dealer_assist.table.api.signals import CardRead, CardUnread, LinkStatus, ShufflerStatus
from dealer_assist.table.model.state import State
from dealer_assist.table.storage.upgrades import replayed
from dealer_assist.table.table import open_table
from tests.new_files import new_journal

FLOOR = {"badge": "floor", "pin": "0000"}
APPROVED = {"approver": FLOOR, "reason": "seen on the felt"}

IN_WON = {
    "table": {"minimum": 10_000, "maximum": 20_000_000},
    "house": {
        "name": "강변 카지노",
        "currency": "KRW",
        "locale": "ko_KR",
        "cash_report_level": 10_000_000,
        "chips": {1000: "white", 5000: "red", 10_000: "yellow", 100_000: "black", 1_000_000: "#7a1fa2"},
    },
}
"""Sections for `Staged` or `write_config`, as is IN_EUROS."""
IN_EUROS = {
    "table": {"minimum": 5, "maximum": 2_000},
    "house": {
        "name": "Spielbank Süd",
        "currency": "EUR",
        "locale": "de_DE",
        "cash_report_level": 2_000,
        "chips": {2.5: "pink", 5: "red", 10: "blue", 20: "yellow", 25: "green", 100: "black", 500: "purple"},
    },
}


def write_config(folder, **sections):
    """A table.toml for a nine-seat practice table. Each keyword is a section's settings, or a list."""
    table = {"id": "CW-01", "seats": 9, "quiet_seconds": 0, "practice": True, "timezone": "America/New_York"}
    # Tests deal the same few cards over and over.
    table["card_checks"] = not sections.get("table", {}).get("practice", True)
    defaults = {
        "table": table,
        "rules": {"preset": "pennsylvania"},
        "shoe": {"driver": "beetek", "port": str(folder / "shoe")},
        "shuffler": {"driver": "manual"},
    }
    lines = []
    for name in defaults | sections:
        given = sections.get(name, {})
        is_repeated = isinstance(given, list)
        for settings in given if is_repeated else [defaults.get(name, {}) | given]:
            lines.append(f"[[{name}]]" if is_repeated else f"[{name}]")
            lines += [f"{key} = {_toml(value)}" for key, value in settings.items()]
    (folder / "table.toml").write_text("\n".join(lines))
    return folder / "table.toml"


def _toml(value):
    if isinstance(value, dict):
        return "{" + ", ".join(f'"{key}" = {_toml(each)}' for key, each in value.items()) + "}"
    return json.dumps(value, ensure_ascii=False)


def replayed_whole(record):
    """The state from every entry, with no help from a snapshot or a balance."""
    return reduce(replayed, record.entries(), State())


class Staged:
    def __init__(self, folder, **sections):
        self.folder, self.now = folder, datetime(2030, 3, 1, 17, tzinfo=UTC)
        self.config = load_config(write_config(folder, **sections))
        self.said, self.settled, self.cycle = [], {}, 0
        self._running = ExitStack()
        new_journal(self.config.data)
        self.restart()

    def restart(self):
        self.stop()
        self.table = self._running.enter_context(open_table(self.config, self.now, durable=False))
        self.signal(LinkStatus("shoe", online=True))

    def stop(self):
        self._running.close()

    def lose_computer(self):
        """The old data folder is kept beside the table's, as a broken disk would be."""
        self.stop()
        self.config.data.rename(self.folder / f"lost-{self.table.state.house.journal}")
        self.now += timedelta(minutes=10)

    def reconfigure_stopped(self, **sections):
        self.config = load_config(write_config(self.folder, **sections))

    def reconfigure(self, **sections):
        self.reconfigure_stopped(**sections)
        self.signal(Reconfigured(self.config))

    def ask(self, verb, **fields):
        return self._heard(self.table.ask(parse_command(json.dumps({"do": verb, **fields})), self.now))

    def do(self, verb, **fields):
        report = self.ask(verb, **fields)
        assert report.refusal is None
        return report

    def refusal(self, verb, **fields):
        before = self.table.state, self.table.record.journal.head
        reason = self.ask(verb, **fields).refusal
        assert reason
        assert (self.table.state, self.table.record.journal.head) == before
        return reason

    def signal(self, given):
        return self._heard(self.table.step(given, self.now))

    def draw(self, cards):
        """Cards out of the shoe, such as "7D ? KS", where ? is one that it failed to read."""
        for card in cards.split():
            self.signal(CardUnread() if card == "?" else CardRead(Card(card)))

    def wait(self, **time):
        self.now += timedelta(**time)
        return self.signal(Tick())

    def start(self, **wagers):
        """Loads a shoe, burns for it, and sets wagers such as seat1=25 or seat2=(25, 5)."""
        self.do("load_shoe")
        self.draw("QS " * self.view.burns_due)
        for seat, amounts in wagers.items():
            initial, tie = amounts if isinstance(amounts, tuple) else (amounts, 0)
            self.do("wager", seat=int(seat[-1]), initial=initial, tie=tie)
        return self

    def shuffler(self, state, counted=0, fault=None):
        self.cycle += state == "SHUFFLING"
        self.signal(ShufflerStatus(state, self.cycle, counted, fault))

    def shuffle(self, counted=312):
        for state in ("EMPTY", "LOADED", "SHUFFLING", "READY"):
            self.shuffler(state, counted)

    @contextmanager
    def failing_disk(self):
        self.sql("PRAGMA query_only=ON")
        yield
        self.sql("PRAGMA query_only=OFF")

    def sql(self, statement):
        with self.table.record.journal.database.transaction() as connection:
            connection.exec_driver_sql(statement)

    @property
    def view(self):
        return self.table.view

    @property
    def alerts(self):
        return {alert.code: alert for alert in self.view.alerts}

    def nets(self, round):
        return {seat.seat: str(seat.net) for seat in self.settled[round].seats}

    def calls(self, round=None):
        """What the console tells the dealer, by seat."""
        told = {}
        for hand in (round or self.view.round).hands:
            words = [f"{call.action} {call.wager} {PLAIN.spoken(call.amount)}" for call in hand.calls]
            if hand.difference:
                action = "give" if hand.difference.cents > 0 else "collect"
                words.append(f"{action} {PLAIN.spoken(abs(hand.difference))}")
            if hand.difference_for_dealer:
                words.append(f"{hand.difference_for_dealer} for the dealer")
            if words:
                told[hand.seat] = ", ".join(words)
        return told

    def draw_of(self, card):
        return next(draw.draw for draw in self.view.round.draws if draw.card == card)

    def entries(self, kind):
        return [entry for entry in self.table.record.entries() if entry.kind == kind]

    def published(self):
        """Every line said and every entry stored, as one text."""
        return json.dumps(self.said) + "".join(row.body for row in self.table.record.journal.rows())

    def _heard(self, report):
        self.said += [*lines_of(report), report.refusal]
        self.settled |= {settled.round: settled for settled in report.settled}
        return report
