"""Closing a gaming day: entering each table's drop, and signing the figures."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import UTC, date, datetime
from hashlib import sha256
from typing import NamedTuple

from sqlalchemy import select

from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.drops import drops_of
from dealer_assist.pit.kept_days import basis_in
from dealer_assist.pit.pit import Pit, one_line
from dealer_assist.pit.schema import drops, signed_days
from dealer_assist.reports.adjustments import SIGNED_REPORTS, figures_of
from dealer_assist.reports.cash import read_drops
from dealer_assist.reports.parts import books_in
from dealer_assist.reports.sheets import Sheet, stored, unstored
from dealer_assist.reports.summaries import Summary
from dealer_assist.table.api.fields import LONGEST_REASON
from dealer_assist.table.model.chips import check_in_currency

_ONLY_AN_AUDITOR = "Only an auditor enters drops and signs the day."
_HAS_A_DROP = "{} already has a drop for that day. Read the day again, and give a reason."


@dataclass(frozen=True, slots=True)
class SignedDay:
    day: date
    who: str
    at: datetime
    digest: str
    """Of all that was signed, as it is stored."""
    tables: dict[str, Summary]


class Drop(NamedTuple):
    table: str
    currency: str
    amount: Money


def signed_between(pit: Pit, first: date, last: date) -> dict[date, SignedDay]:
    query = select(signed_days).where(signed_days.c.day.between(first.isoformat(), last.isoformat()))
    with pit.database.transaction() as connection:
        rows = connection.execute(query.order_by(signed_days.c.day)).all()
    found = {}
    for written, figures, who, at in rows:
        day = date.fromisoformat(written)
        try:
            tables = {
                table: Summary(table, day, basis_in(basis), sheets)
                for table, basis, sheets in unstored(figures)
            }
        except (ValueError, TypeError, RecursionError):
            raise Mistake(f"What {who} signed for {day} cannot be read.") from None
        found[day] = SignedDay(day, who, at, sha256(figures.encode()).hexdigest(), tables)
    return found


def enter_drops(pit: Pit, day: date, entered: Sequence[Drop], reason: str | None) -> None:
    """All of them or none."""
    pit.allow(pit.me.audits, _ONLY_AN_AUDITOR)
    reason = one_line(reason, "A reason", LONGEST_REASON) if reason else None
    for drop in entered:
        if not reason and read_drops(books_in(pit.books(drop.table), day, drop.currency), day, drop.currency):
            raise Mistake(_HAS_A_DROP.format(drop.table))
    with pit.database.in_turn() as connection:
        if not reason and connection.scalar(select(signed_days.c.who).filter_by(day=day.isoformat())):
            raise Mistake("That day is signed, so a new drop needs a reason.")
        for table, currency, amount in entered:
            check_in_currency(currency, amount)
            earlier = drops_of(connection, table)
            # Another auditor may have entered one since the books were read.
            if not reason and any((each.day, each.currency) == (day, currency) for each in earlier):
                raise Mistake(_HAS_A_DROP.format(table))
            last = max((each.at for each in earlier), default=None)
            row = {"table_id": table, "day": day.isoformat(), "currency": currency, "amount": amount.cents}
            signature = {"who": pit.me.name, "at": next(pit.database.times_after(last))}
            connection.execute(drops.insert().values(**row, reason=reason, **signature))


def why_not_signed(sheets: Sequence[Sheet]) -> str | None:
    """From the day sheets of the live tables."""
    used = [sheet for sheet in sheets if sheet.has_tray]
    lacks: Mapping[str, list[str]] = {
        "Not counted yet": [sheet.table for sheet in used if sheet.whole["win"] is None],
        "No drop yet": [sheet.table for sheet in used if sheet.whole["drop_is_estimate"]],
    }
    said = [f"{what}: {', '.join(dict.fromkeys(tables))}." for what, tables in lacks.items() if tables]
    return " ".join(said) or (
        None if any(sheet.has_business for sheet in sheets) else "No table was open in that gaming day."
    )


def sign_day(pit: Pit, day: date, read: Sequence[Summary], seen: Sequence[Sheet]) -> None:
    """`read` has just been read from the entries. `seen` are the day sheets that the signer was shown."""
    pit.allow(pit.me.audits, _ONLY_AN_AUDITOR)
    sheets = [sheet for summary in read for sheet in summary.sheets["day"]]
    if why := why_not_signed(sheets):
        raise Mistake(why)
    if figures_of(sheets) != figures_of(seen):
        raise Mistake("The figures have changed since they were shown. Look at them again before you sign.")
    figures = [
        [each.table, each.basis, {name: each.sheets[name] for name in SIGNED_REPORTS}] for each in read
    ]
    row = {"day": day.isoformat(), "figures": stored(figures), "who": pit.me.name, "at": datetime.now(UTC)}
    with pit.database.in_turn() as connection:
        if first := connection.scalar(select(signed_days.c.who).filter_by(day=row["day"])):
            raise Mistake(f"{first} has already signed that day.")
        connection.execute(signed_days.insert().values(row))
