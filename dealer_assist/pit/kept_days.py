"""Finished days, kept as their sheets so that a long report need not read every entry again.

They are only a cache. A kept day is used only while the entries still agree with it, and a day's own report
and its signing always read the entries.
"""

from collections.abc import Collection, Iterator, Sequence
from datetime import date
from functools import cache
from hashlib import sha256
from pathlib import Path

from pydantic import TypeAdapter
from sqlalchemy import select

from dealer_assist.game.money import Money
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.schema import summaries
from dealer_assist.reports.books import Books
from dealer_assist.reports.sheets import stored, unstored
from dealer_assist.reports.summaries import Basis, Summary, has_entries_near, outdated, summarise


def summaries_of(
    pit: Pit,
    table: str,
    days: Sequence[date],
    reports: Collection[str],
    logging_level: Money,
) -> Iterator[Summary | None]:
    """With at least those reports' sheets. None stands for a day with no entries."""
    books = pit.books(table)
    kept = _kept(pit, table, days, reports)
    stale = outdated(books, {day: each.basis for day, each in kept.items()})
    for day in days:
        if day in kept and day not in stale:
            yield kept[day]
        elif has_entries_near(books, day):
            yield read_and_keep(pit, books.afresh(), day, logging_level)
        else:
            yield None


def read_and_keep(pit: Pit, books: Books, day: date, logging_level: Money) -> Summary:
    summary = summarise(books, day, logging_level)
    # Auditors rely on kept days, so one that a supervisor's computer added up is not kept.
    if summary.finished and (pit.me.audits or pit.me.table):
        whose, basis = {"table_id": summary.table, "day": day.isoformat()}, stored(summary.basis)
        texts = {report: stored(each) for report, each in summary.sheets.items()}
        rows = [
            whose | {"report": report, "code": _digest(basis, text), "basis": basis, "sheets": text}
            for report, text in texts.items()
        ]
        insert = pit.database.insert(summaries)
        renewed = {name: insert.excluded[name] for name in ("code", "basis", "sheets")}
        with pit.database.transaction() as connection:
            connection.execute(
                insert.on_conflict_do_update(index_elements=["table_id", "day", "report"], set_=renewed), rows
            )
    return summary


def _kept(pit: Pit, table: str, days: Sequence[date], reports: Collection[str]) -> dict[date, Summary]:
    columns = summaries.c
    wanted = columns.day.in_([day.isoformat() for day in days]), columns.report.in_(reports)
    with pit.database.transaction() as connection:
        rows = connection.execute(select(summaries).filter_by(table_id=table).where(*wanted)).all()
    kept: dict[date, Summary] = {}
    for row in rows:
        # One that is damaged, or from another version, is simply added up again.
        if row.code == _digest(row.basis, row.sheets):
            day = date.fromisoformat(row.day)
            summary = kept.setdefault(day, Summary(table, day, basis_in(unstored(row.basis)), {}))
            summary.sheets[row.report] = unstored(row.sheets)
    return {day: each for day, each in kept.items() if each.sheets.keys() == set(reports)}


def basis_in(fields: list[object]) -> Basis:
    """Raises ValueError unless each field is of its type."""
    return _basis_reader().validate_python(fields)


@cache
def _basis_reader() -> TypeAdapter[Basis]:
    return TypeAdapter(Basis)


def _digest(basis: str, sheets: str) -> str:
    return sha256(f"{_code_digest()}{basis}{sheets}".encode()).hexdigest()[:16]


@cache
def _code_digest() -> str:
    """A digest of our source, so that a day which another version added up is not used."""
    sources = sorted(Path(__file__).parents[1].rglob("*.py"), key=Path.as_posix)
    return sha256("".join(source.read_text(encoding="utf-8") for source in sources).encode()).hexdigest()[:16]
