"""Which alerts the pit sees, and in what order."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import timedelta
from enum import IntEnum
from typing import NamedTuple

from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.floor import Floor
from ui.request_wording import request_text
from ui.wording import span

DEALERS_OWN_TIME = timedelta(seconds=30)
"""A dealer clears most prompts at once. If the pit saw each one, it would learn to ignore the list."""
TO_PUT_CHIPS_RIGHT = timedelta(seconds=10)
"""Shorter, so that the floor can reach the table while the chips are still on the felt."""


class Rank(IntEnum):
    INTEGRITY = 0
    CALL = 1
    STOPPED = 2
    CHIPS = 3
    CASH = 4
    FAULT = 5
    REVIEW = 6
    NOTICE = 7


_DEALERS_OWN = ("unread_card", "check_felt", "decision_due", "reshuffle_due", "shuffler_waiting")
_CODES = {
    Rank.INTEGRITY: "storage_failed history_changed two_tables entries_lost record_in_pit "
    "ordered_cards repeated_cards surplus_card batch_count",
    Rank.CALL: "pit_asked floor_called",
    Rank.STOPPED: "table_silent pins_lost no_approver",
    Rank.CHIPS: "mispay late_bet",
    Rank.CASH: "cash_logging cash_report opener_differs tray_difference",
    Rank.FAULT: "badge_locked clock_jumped camera_poor",
    Rank.REVIEW: "table_win player_win late_changes late_bets lowered_wagers clustered_corrections "
    "pin_set restored not_on_roster",
    Rank.NOTICE: "paused pit_denied limits_changing rules_pending chips_pending batch_check "
    "count_due cards_expiring session_over pins_to_set",
}
_RANKS = {code: rank for rank, codes in _CODES.items() for code in codes.split()}


class Ranked(NamedTuple):
    alert: PitAlert
    rank: Rank
    age: str
    practice: bool

    @property
    def is_grave(self) -> bool:
        """A live table waits, or cannot be trusted, until someone answers."""
        return self.rank <= Rank.STOPPED and not (self.practice or self.alert.acknowledged)


def ranked(floor: Floor, others: Iterable[PitAlert], lag: timedelta) -> list[Ranked]:
    """The unacknowledged first; then live tables, the gravest, what stops play, the oldest."""
    return sorted(
        _shown(floor, {alert.key: alert for alert in (*floor.alerts, *others)}.values(), lag),
        key=lambda each: (
            bool(each.alert.acknowledged),
            each.practice,
            each.rank,
            not each.alert.blocking,
            each.alert.since,
        ),
    )


def _shown(floor: Floor, alerts: Iterable[PitAlert], lag: timedelta) -> Iterator[Ranked]:
    for alert in alerts:
        age, tile = floor.now + lag - alert.since, floor.tiles.get(alert.table)
        if alert.code in _DEALERS_OWN and age < DEALERS_OWN_TIME:
            continue
        if alert.may_be_put_right and age < TO_PUT_CHIPS_RIGHT:
            continue
        view = tile.status.view if tile else None
        if alert.code == "pit_asked" and view and view.question:
            asks = request_text(view.question.command, view.house.notation, markers=view.markers)
            alert = replace(alert, text=f"The dealer asks: {asks}")
        elif alert.code == "floor_called":
            alert = replace(alert, text="The dealer is calling the floor.")
        rank = _RANKS.get(alert.code, Rank.STOPPED if alert.blocking else Rank.FAULT)
        yield Ranked(alert, rank, span(age), bool(view and view.practice))
