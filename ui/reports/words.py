"""Figures, times and people as a report prints them."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta, tzinfo
from decimal import Decimal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.reports.play import PlayTotals

UNKNOWN = "–"


@dataclass(frozen=True, slots=True)
class Words:
    names: Mapping[str, str]
    zone: tzinfo | None
    """None for this machine's own."""

    def who(self, badge: str | None) -> str:
        if not badge:
            return UNKNOWN
        return f"{self.names[badge]} ({badge})" if badge in self.names else badge

    def everyone(self, badges: Iterable[str]) -> str:
        return ", ".join(map(self.who, badges)) or UNKNOWN

    def time(self, moment: datetime) -> str:
        return f"{moment.astimezone(self.zone):%a %H:%M}"

    def second(self, moment: datetime) -> str:
        """Enough to find it on the video. The zone tells the two passes of a clock change apart."""
        return f"{moment.astimezone(self.zone):%Y-%m-%d %H:%M:%S %Z}"


def subject(table: str, day: date) -> str:
    return f"Table {table} · gaming day {day:%a} {day}"


def money(amount: Money | None) -> str:
    return UNKNOWN if amount is None else f"{Decimal(amount.cents) / 100:,.2f}"


def over_or_short(difference: Money | None) -> str:
    if not difference:
        return money(difference)
    return f"{money(abs(difference))} {'over' if difference > ZERO else 'short'}"


def percent(share: float | None) -> str:
    return UNKNOWN if share is None else f"{share:.1%}"


def pace(play: PlayTotals) -> str:
    return UNKNOWN if play.rounds_per_hour is None else f"{play.rounds_per_hour:,.0f}"


def hours(time: timedelta) -> str:
    return "{}:{:02}".format(*divmod(round(time / timedelta(minutes=1)), 60))


def band(play: PlayTotals) -> str:
    return " to ".join(map(money, play.band))


def counted(number: int, thing: str) -> str:
    return f"{number:,} {thing}{'s' * (number != 1)}"
