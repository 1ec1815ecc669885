"""Reports from the pit's books, on one table or on all, for a day or a range."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import nullcontext, suppress
from dataclasses import dataclass, replace
from datetime import date
from operator import attrgetter
from typing import TypeVar

from dealer_assist.journal.entries import Broken
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.database import PitError
from dealer_assist.pit.kept_days import read_and_keep, summaries_of
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.signing import SignedDay, signed_between
from dealer_assist.progress import Told
from dealer_assist.reports.adjustments import SIGNED_REPORTS, adjustments, unattributed
from dealer_assist.reports.batches import read_batches_on
from dealer_assist.reports.compilation import Compilation, range_of, sheets_in
from dealer_assist.reports.records import batch_sheet
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.summaries import Summary, altered
from dealer_assist.reports.totals import grouped
from dealer_assist.settings.house import US_LOGGING_LEVEL

_T = TypeVar("_T")


@dataclass(frozen=True, slots=True)
class Compiler:
    pit: Pit
    told: Told = lambda _done, _total: None

    def compile(self, report: str, table: str | None, first: date, last: date) -> Compilation:
        """One day is read from its entries, with their hashes checked. A range uses the kept days."""
        days = range_of(first, last)
        if report == "batches":
            return self._batches(table, days)
        signed = signed_between(self.pit, first, last) if report == "day" and table is None else {}
        # What was signed can still be shown when a journal can no longer be read.
        read = self.read(
            report, table, days, afresh=first == last, skip_broken=first == last and bool(signed)
        )
        return self._compiled(report, table, days, read, signed)

    def to_close(self, day: date) -> Compilation:
        """For the Close day page. It uses kept days, so it is quick to read after each drop."""
        signed = signed_between(self.pit, day, day)
        return self._compiled(
            "day", None, [day], self.read("day", None, [day], afresh=False, skip_broken=bool(signed)), signed
        )

    def read(
        self, report: str, table: str | None, days: Sequence[date], *, afresh: bool, skip_broken: bool = False
    ) -> list[Summary]:
        """With no `table`, of every live one. With `afresh`, from the entries and not the kept days."""
        statuses, reports = self.pit.statuses(table), SIGNED_REPORTS if report == "day" else [report]

        def of_a_table(table: str) -> Iterable[Summary | None]:
            level = statuses[table].unstated_logging_level if table in statuses else US_LOGGING_LEVEL
            with suppress(Broken) if skip_broken else nullcontext():
                if afresh:
                    yield from (read_and_keep(self.pit, self.pit.books(table), day, level) for day in days)
                else:
                    yield from summaries_of(self.pit, table, days, reports, level)

        found = filter(None, self._day_by_day(table, days, of_a_table))
        return sorted(found, key=lambda summary: summary.day)

    def _batches(self, table: str | None, days: Sequence[date]) -> Compilation:
        def of_a_table(table: str) -> Iterable[Sheet]:
            return map(batch_sheet, read_batches_on(self.pit.books(table, checked=len(days) == 1), days))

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
        self,
        report: str,
        table: str | None,
        days: Sequence[date],
        read: list[Summary],
        signed: dict[date, SignedDay],
    ) -> Compilation:
        now = Compilation(
            report, days[0], days[-1], table, sheets_in(read, report, days), self._left_out(table)
        )
        if not signed:
            return now
        as_signed = [each for each in read if each.day not in signed]
        as_signed += [summary for day in signed.values() for summary in day.tables.values()]
        changes, readable = self._adjustments(signed, read), {(each.table, each.day) for each in read}
        unread = [each for each in as_signed if (each.table, each.day) not in readable]
        return replace(
            now,
            sheets=sheets_in(sorted(as_signed, key=lambda each: (each.day, each.table)), report, days),
            signatures=list(map(_signature, signed.values())),
            adjustments=changes,
            adjusted=[*now.sheets, *sheets_in(unread, report, days)] if changes else (),
        )

    def _adjustments(self, signed: dict[date, SignedDay], read: list[Summary]) -> list[Record]:
        changed = {(each.table, each.day): each for each in self._altered(signed, read)}
        sound = (now for now in read if now.day in signed and (now.table, now.day) not in changed)
        text = "The pit's copy of this journal is no longer what was signed. Run dealer-assist pit verify."
        return [
            *(each for now in sound for each in adjustments(signed[now.day].tables.get(now.table), now)),
            *(unattributed(each, "record_altered", text) for each in changed.values()),
        ]

    def _altered(self, signed: dict[date, SignedDay], read: list[Summary]) -> Iterator[Summary]:
        """The signed days that could not be read again, or whose hashes have changed."""
        every = [
            each
            for day in signed.values()
            for each in day.tables.values()
            if each.sheets["day"][-1].has_business
        ]
        readable = {(each.table, each.day) for each in read}
        for table, days in grouped(every, attrgetter("table")).items():
            bases = {each.day: each.basis for each in days if (table, each.day) in readable}
            sound = bases.keys() - altered(self.pit.books(table), bases) if bases else set()
            yield from (each for each in days if each.day not in sound)


def _signature(day: SignedDay) -> Record:
    hashes = [
        {"table": table, "journal": journal, "entry": head.seq, "head": head.hash}
        for table, summary in day.tables.items()
        for journal, head in summary.basis.heads.items()
    ]
    return {"day": day.day, "by": day.who, "at": day.at, "digest": day.digest, "hashes": hashes}
