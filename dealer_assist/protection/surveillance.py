"""What the pit and surveillance are told of settled rounds. None of it reaches a table or stops a game."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.notation import Notation
from dealer_assist.protection.corrections import clustered_corrections
from dealer_assist.protection.facts import Concern, SeatRound
from dealer_assist.protection.late_changes import (
    favourable_late_bets,
    favourable_late_changes,
    lowered_losing_wagers,
)
from dealer_assist.protection.wins import unlikely_wins

_CHECKS = (
    unlikely_wins,
    favourable_late_changes,
    favourable_late_bets,
    lowered_losing_wagers,
    clustered_corrections,
)


def concerns(seats: Iterable[SeatRound]) -> list[Concern]:
    """From any tables and in any order, with the latest concern first.

    Give every seat of every round, since the uneventful ones say what is usual. A seat given twice for one
    round counts as it was given last, so a round settled again after a correction simply follows.
    """
    latest = {(seat.ref, seat.seat): seat for seat in seats}.values()
    found = [concern for alike in by_currency(latest).values() for concern in _in_one_currency(alike)]
    return sorted(found, key=lambda each: (each.rounds[-1], each.code, each.subject), reverse=True)


def _in_one_currency(seats: Sequence[SeatRound]) -> Iterator[Concern]:
    """No check is ever given two currencies, so none can add or compare them."""
    last = max(seats, key=lambda seat: seat.at)
    notation = Notation(last.currency, last.locale)
    for check in _CHECKS:
        yield from (replace(concern, currency=last.currency) for concern in check(seats, notation))
