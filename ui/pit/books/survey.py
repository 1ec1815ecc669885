"""What only shows across many rounds or many tables: concerns, a tray that differs, and a player's cash."""

import time
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from datetime import date, datetime
from typing import NamedTuple

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import DEFAULT_CURRENCY
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.status import LiveStatus
from dealer_assist.protection.facts import Concern, RoundRef, SeatRound, worded
from dealer_assist.protection.surveillance import concerns
from dealer_assist.reports.books import Books, read_heading
from dealer_assist.reports.day import Day, read_day
from dealer_assist.reports.records import day_sheets
from dealer_assist.reports.seat_rounds import seat_rounds
from dealer_assist.reports.sheets import Sheet
from dealer_assist.reports.summaries import ONE_DAY
from dealer_assist.table.model.tray import DropEntered
from ui.pit.cash_alerts import CashKey, PlayersCash, cash_at_several_tables

_REST_SECONDS = 0.1
"""A pause between tables, since the database does half the work and does not share this low priority."""


@dataclass(frozen=True, slots=True)
class SurveyFinding:
    alert: PitAlert
    rounds: tuple[RoundRef, ...] = ()
    """To review on video."""


@dataclass(frozen=True, slots=True)
class Survey:
    findings: list[SurveyFinding] = field(default_factory=list)
    cash: dict[CashKey, PlayersCash] = field(default_factory=dict)


class Surveyed(NamedTuple):
    """What the survey needs to know of a table."""

    today: date
    logging_level: Money
    difference_level: Money
    currency: str

    @classmethod
    def of(cls, status: LiveStatus) -> "Surveyed":
        levels = status.unstated_logging_level, status.tray_difference_level
        return cls(status.day, *levels, status.view.house.currency)


def survey(pit: Pit, tables: Mapping[str, Surveyed], now: datetime) -> Survey:
    """Of each table's gaming day and the one before."""
    seats, cash, found = list[SeatRound](), list[Sheet](), list[SurveyFinding]()
    for turn, (table, terms) in enumerate(sorted(tables.items())):
        if turn:
            time.sleep(_REST_SECONDS)
        try:
            books, days = pit.books(table, checked=False), [terms.today - ONE_DAY, terms.today]
            if read_heading(books).practice:
                continue
            seats += seat_rounds(books, days)
            for day in (read_day(books, each) for each in sorted({*days, *_days_of_new_drops(books, now)})):
                cash += day_sheets("cash", day, terms.logging_level) if day.day in days else []
                found += (SurveyFinding(alert) for part in day.parts for alert in _differences(part, terms))
        except Mistake as mistake:
            text = f"Its rounds are left out of the surveillance checks. {mistake}"
            key = f"{table}:not_surveyed:{terms.today}"
            found.append(SurveyFinding(PitAlert(key, table, "not_surveyed", text, now)))
    return Survey([*found, *map(finding_of, concerns(seats))], cash_at_several_tables(cash))


def _days_of_new_drops(books: Books, now: datetime) -> set[date]:
    """The days whose drop was entered in the last 24 hours. Friday's may not be counted until Monday."""
    entered = [(entry.at, drop.day) for entry, drop in books.events(DropEntered) if not drop.in_pit_at]
    entered += ((drop.at, drop.day) for drop in books.pit_drops)
    return {day for at, day in entered if abs(now - at) < ONE_DAY}


def _differences(day: Day, terms: Surveyed) -> Iterator[PitAlert]:
    """Each shift's as it is counted. Then the day's, if small ones or the count room's drop add to it."""
    # The level is stated in the table's present currency, and says nothing of an earlier one.
    level, notation = terms.difference_level if day.currency == terms.currency else ZERO, day.house.notation

    def alert(at: datetime, difference: Money, when: str) -> PitAlert:
        how = "over" if difference > ZERO else "short"
        text = f"The tray is {worded(abs(difference), notation)} {how} {when}."
        return PitAlert(
            f"{day.table}:tray_difference:{at.isoformat()}:{difference}",
            day.table,
            "tray_difference",
            text,
            at,
        )

    told = []
    for shift in day.shifts:
        if shift.end and shift.difference and abs(shift.difference) > level and not shift.play.seats_only:
            told.append(shift.difference)
            dealers = ", ".join(day.names.get(badge, badge) for badge in shift.dealers)
            yield alert(
                shift.end.at, shift.difference, f"at {shift.end.kind} {shift.end.number}, with {dealers}"
            )
    difference, has_amounts = day.tray.difference, not any(shift.play.seats_only for shift in day.shifts)
    if difference and abs(difference) > level and abs(difference - total(told)) > level and has_amounts:
        at = max([*(shift.end.at for shift in day.shifts if shift.end), *(drop.at for drop in day.drops)])
        by_the_drop = ", by the count room's drop" * bool(day.drops)
        yield alert(at, difference, f"for the gaming day {notation.day(day.day)}{by_the_drop}")


def finding_of(concern: Concern) -> SurveyFinding:
    """Its key, and so its acknowledgement, holds until the concern takes in a round of a later date."""
    last = concern.rounds[-1]
    # A dollar alert's key has no currency, so that one acknowledged before an upgrade stays so.
    currency = f":{concern.currency}" * (concern.currency != DEFAULT_CURRENCY)
    key = f"{concern.code}:{concern.subject}:{last.at.date()}{currency}"
    return SurveyFinding(PitAlert(key, last.table, concern.code, concern.evidence, last.at), concern.rounds)
