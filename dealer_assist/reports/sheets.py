"""A report as plain records: what JSON, CSV and a workbook hold, and what the pit adds up and keeps."""

import json
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from typing import Any

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.reports.house import CashLevels
from dealer_assist.settings.locales import Paper

Record = dict[str, Any]


@dataclass(frozen=True, slots=True)
class Sheet:
    """One report on one table's gaming day, in one currency."""

    about: Record
    """It begins the JSON object, and is in every row of the CSV."""
    whole: Record
    """The rest of the JSON object."""
    columns: Sequence[str]
    """Programs may count them, so a new one goes at the end."""
    rows: Sequence[Record]
    locale: str
    paper: Paper
    levels: CashLevels

    @property
    def table(self) -> str:
        return str(self.about["table"])

    @property
    def day(self) -> date:
        day: date = self.about["day"]
        return day

    @property
    def currency(self) -> str:
        return str(self.about["currency"])

    @property
    def notation(self) -> Notation:
        return Notation(self.currency, self.locale)

    @property
    def has_tray(self) -> bool:
        """Of a day's sheet: a shift began in it, so it has a win and a drop."""
        return bool(self.whole["shifts"])

    @property
    def has_business(self) -> bool:
        """A table that missed its count deals rounds in a day that has no shift."""
        return self.has_tray or bool(self.whole["rounds"] or self.whole["drops"])

    def listed(self, name: str) -> list[Record]:
        """One of its lists, with each record saying whose it is."""
        return [self.about | each for each in self.whole[name]]


def stored(value: object) -> str:
    """As JSON from which `unstored` gives the same amounts, dates and sheets back."""
    return json.dumps(value, default=_tagged, separators=(",", ":"))


def unstored(text: str) -> Any:
    return json.loads(text, object_hook=_untagged)


def _tagged(value: Money | date | Sheet) -> Record:
    match value:
        case Money():
            return {"$cents": value.cents}
        case datetime():
            return {"$time": value.isoformat()}
        case date():
            return {"$day": value.isoformat()}
    return {"$sheet": [getattr(value, name) for name in Sheet.__match_args__]}


def _untagged(record: Record) -> object:
    if len(record) != 1:
        return record
    match next(iter(record.items())):
        case "$cents", cents:
            return Money(cents)
        case "$time", time:
            return datetime.fromisoformat(time)
        case "$day", day:
            return date.fromisoformat(day)
        case "$sheet", [about, whole, columns, rows, locale, paper, levels]:
            return Sheet(about, whole, columns, rows, locale, paper, CashLevels(*levels))
    return record
