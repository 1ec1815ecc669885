"""One report over several tables or days."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import date
from operator import itemgetter

from dealer_assist.mistakes import Mistake
from dealer_assist.reports.records import COLUMNS
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.summaries import Summary, days_from
from dealer_assist.reports.totals import totals_of

MOST_DAYS = 366
LISTS = {
    "day": "days",
    "shift": "shifts",
    "dealer": "dealers",
    "player": "players",
    "batches": "batches",
    "exceptions": "exceptions",
    "cash": "cash",
}
"""Each report's list in the JSON."""


def range_of(first: date, last: date) -> Sequence[date]:
    if last < first:
        raise Mistake(f"The range ends on {last}, before it begins on {first}.")
    if (last - first).days >= MOST_DAYS:
        raise Mistake(f"A report covers at most {MOST_DAYS} days.")
    return days_from(first, last)


def sheets_in(summaries: Iterable[Summary], report: str, days: Sequence[date]) -> list[Sheet]:
    """A range has no row for a day on which a table was closed."""
    every = [sheet for summary in summaries for sheet in summary.sheets[report]]
    if report != "day" or len(days) == 1:
        return every
    return [sheet for sheet in every if sheet.has_business]


@dataclass(frozen=True, slots=True)
class Compilation:
    report: str
    first: date
    last: date
    table: str | None
    """None for the whole floor."""
    sheets: Sequence[Sheet]
    """By day, and then by table. Those of a signed day are as they were signed."""
    left_out: Sequence[str] = ()
    """The practice tables."""
    signatures: Sequence[Record] = ()
    adjustments: Sequence[Record] = ()
    adjusted: Sequence[Sheet] = ()
    """If there are adjustments, every sheet as the books now stand."""

    @property
    def may_be_signed(self) -> bool:
        return self.report == "day" and self.table is None

    @property
    def as_they_stand(self) -> Sequence[Sheet]:
        return self.adjusted or self.sheets

    def in_currency(self, currency: str) -> "Compilation":
        return replace(
            self,
            sheets=[each for each in self.sheets if each.currency == currency],
            adjustments=[each for each in self.adjustments if each["currency"] == currency],
            adjusted=[each for each in self.adjusted if each.currency == currency],
        )

    @property
    def columns(self) -> Sequence[str]:
        return [*COLUMNS[self.report], *("signed", "adjusted") * self.may_be_signed]

    @property
    def rows(self) -> list[Record]:
        """The CSV's."""
        rows = [sheet.about | row for sheet in self.sheets for row in sheet.rows]
        if not self.may_be_signed:
            return self._without_repeats(rows)
        signed, changed = (
            {each["day"] for each in self.signatures},
            {(each["day"], each["table"]) for each in self.adjustments},
        )
        return [
            row | {"signed": row["day"] in signed, "adjusted": (row["day"], row["table"]) in changed}
            for row in rows
        ]

    @property
    def records(self) -> list[Record]:
        """The JSON's."""
        if self.report == "day":
            return [sheet.about | sheet.whole for sheet in self.sheets]
        return self._without_repeats(
            [each for sheet in self.sheets for each in sheet.listed(LISTS[self.report])]
        )

    @property
    def totals(self) -> list[Record]:
        return totals_of(self.report, self.sheets)

    def _without_repeats(self, records: list[Record]) -> list[Record]:
        """A batch may last into the next day, and a correction is in its round's day and in its own."""
        if self.report not in ("exceptions", "batches"):
            return records
        once: dict[str, Record] = {}
        for each in records:
            once.setdefault(repr([value for name, value in each.items() if name != "day"]), each)
        return sorted(once.values(), key=itemgetter("at" if self.report == "exceptions" else "day"))
