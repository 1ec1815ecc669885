"""What the pit and surveillance are told of settled rounds. None of it reaches a table or stops a game."""

from collections.abc import Iterable

from dealer_assist.protection.corrections import clustered_corrections
from dealer_assist.protection.facts import Concern, SeatRound
from dealer_assist.protection.late_changes import favourable_late_changes
from dealer_assist.protection.wins import unlikely_wins


def concerns(seats: Iterable[SeatRound]) -> list[Concern]:
    """From any tables and in any order, with the latest concern first.

    Give every seat of every round, since the uneventful ones say what is usual. A seat given twice for one
    round counts as it was given last, so a round settled again after a correction simply follows.
    """
    latest = list({(seat.ref, seat.seat): seat for seat in seats}.values())
    found = [*unlikely_wins(latest), *favourable_late_changes(latest), *clustered_corrections(latest)]
    return sorted(found, key=lambda each: (each.rounds[-1], each.code, each.subject), reverse=True)
