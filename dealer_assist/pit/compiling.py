"""Reports from the pit's books, on one table or on all, for a day or a range."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime
from typing import TypeVar

from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.database import PitError
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.signing import SignedDay, signed_between
from dealer_assist.pit.status import LiveStatus
from dealer_assist.pit.summaries import read_and_keep, summaries_of
from dealer_assist.progress import Told
from dealer_assist.reports.adjustments import SIGNED_REPORTS, adjustments
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.compilation import Compilation, range_of, sheets_in
from dealer_assist.reports.records import batch_sheet
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.summaries import Summary, altered
from dealer_assist.settings.house import US_LOGGING_LEVEL
from dealer_assist.table.model.change import gaming_day_at

_T = TypeVar("_T")


def today_at(statuses: Sequence[LiveStatus]) -> date:
    """The latest of the live ones' gaming days, by the clock even for a table that is switched off."""
    now, live = datetime.now(UTC), [each for each in statuses if not each.view.practice]
    days = (
        max(each.day, gaming_day_at(now, each.timezone, each.day_starts)) if each.day_starts else each.day
        for each in live or statuses
    )
    return max(days, default=now.astimezone().date())


def unstated_logging_level(status: LiveStatus | None) -> Money:
    """A journal states none only in dollars, and the table's may by now be in another currency."""
    is_in_dollars = status and status.view.house.currency == DEFAULT_CURRENCY
    return status.cash_logging_level if status and is_in_dollars else US_LOGGING_LEVEL


@dataclass(frozen=True, slots=True)
class Compiler:
    pit: Pit
    told: Told = lambda _done, _total: None

    def compile(self, report: str, table: str | None, first: date, last: date) -> Compilation:
        """One day is read from its entries, with their hashes checked. A range uses the kept days."""
        days = range_of(first, last)
        if report == "batches":
            return self._batches(table, days)
        return self._compiled(report, table, days, self.read(report, table, days, afresh=first == last))

    def to_close(self, day: date) -> Compilation:
        """Quick enough to be read again after each drop."""
        return self._compiled("day", None, [day], self.read("day", None, [day], afresh=False))

    def read(self, report: str, table: str | None, days: Sequence[date], *, afresh: bool) -> list[Summary]:
        """With no table, of every live one."""
        statuses, reports = self.pit.statuses(table), SIGNED_REPORTS if report == "day" else [report]

        def of_a_table(table: str) -> Iterable[Summary | None]:
            level = unstated_logging_level(statuses.get(table))
            if afresh:
                return (read_and_keep(self.pit, self.pit.books(table), day, level) for day in days)
            return summaries_of(self.pit, table, days, reports, level)

        found = filter(None, self._day_by_day(table, days, of_a_table))
        return sorted(found, key=lambda summary: summary.day)

    def _batches(self, table: str | None, days: Sequence[date]) -> Compilation:
        def of_a_table(table: str) -> Iterable[Sheet]:
            books = self.pit.books(table)
            return (batch_sheet(read_batches(books.afresh(), day)) for day in days)

        sheets = sorted(self._day_by_day(table, days, of_a_table), key=lambda sheet: sheet.day)
        return Compilation("batches", days[0], days[-1], table, sheets, self._left_out(table))

    def _day_by_day(
        self, table: str | None, days: Sequence[date], of_a_table: Callable[[str], Iterable[_T]]
    ) -> list[_T]:
        """`of_a_table` gives one thing for each day."""
        tables, found = [table] if table else self.pit.tables(practice=False), []
        for each in tables:
            try:
                for thing in of_a_table(each):
                    found.append(thing)
                    self.told(len(found), len(tables) * len(days))
            except Mistake as mistake:
                if table or isinstance(mistake, PitError):
                    raise
                raise Mistake(f"{each}: {mistake}") from None
        return found

    def _left_out(self, table: str | None) -> list[str]:
        return [] if table else self.pit.tables(practice=True)

    def _compiled(
        self, report: str, table: str | None, days: Sequence[date], read: list[Summary]
    ) -> Compilation:
        now = Compilation(
            report, days[0], days[-1], table, sheets_in(read, report, days), self._left_out(table)
        )
        if table or report != "day" or not (signed := signed_between(self.pit, days[0], days[-1])):
            return now
        as_signed = [each for each in read if each.day not in signed]
        as_signed += [summary for day in signed.values() for summary in day.tables.values()]
        changes = self._adjustments(signed, read)
        return replace(
            now,
            sheets=sheets_in(sorted(as_signed, key=lambda each: (each.day, each.table)), report, days),
            signatures=list(map(_signature, signed.values())),
            adjustments=changes,
            adjusted=now.sheets if changes else (),
        )

    def _adjustments(self, signed: dict[date, SignedDay], read: list[Summary]) -> list[Record]:
        rewritten = set[tuple[str, date]]()
        for table in {summary.table for summary in read}:
            bases = {day: each.tables[table].basis for day, each in signed.items() if table in each.tables}
            rewritten.update((table, day) for day in altered(self.pit.books(table), bases))
        return [
            each
            for now in read
            if now.day in signed
            for each in adjustments(
                signed[now.day].tables.get(now.table), now, is_altered=(now.table, now.day) in rewritten
            )
        ]


def _signature(day: SignedDay) -> Record:
    hashes = [
        {"table": table, "journal": journal, "entry": head.seq, "head": head.hash}
        for table, summary in day.tables.items()
        for journal, head in summary.basis.heads.items()
    ]
    return {"day": day.day, "by": day.who, "at": day.at, "digest": day.digest, "hashes": hashes}
