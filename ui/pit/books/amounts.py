"""A disputed round's money, seat by seat: what was wagered, first called, finally owed and moved."""

from collections.abc import Iterable, Iterator
from datetime import datetime
from itertools import zip_longest
from typing import NamedTuple

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import Notation
from dealer_assist.game.payouts import Payout
from dealer_assist.pit.round_record import RoundRecord
from dealer_assist.table.model.calls import Key
from dealer_assist.table.model.play_events import RoundSettled
from ui.reports.document import Grid
from ui.wording import moment, money

EXPLAINED = (
    "Each amount is for the whole round, and does not count the player's own stake coming back. Moved is "
    "what the table's calls told the dealer to do, once the dealer confirmed them or play went on. Any "
    "other payment that a sensor saw is under What happened. A seen amount was read from the chips. "
    "A carried amount was taken from the round before, and the dealer settles what really "
    "lies there, so putting one right changes Moved too."
)
_WAGERS = {"initial": "Initial", "war": "War", "tie": "Tie", "war_tie": "Tie on the war"}


def amounts(record: RoundRecord) -> Grid:
    """A wager for the dealer has a row of its own, since it is not the player's gain or loss."""
    calls, notation, rows = record.calls, record.notation, []
    every = (record.round.payouts, calls.first, calls.done)
    for seat, tip in sorted({(payout.seat, payout.for_dealer) for each in every for payout in each}):
        owed, first, done = ([p for p in each if (p.seat, p.for_dealer) == (seat, tip)] for each in every)
        # With seats only, or a seat put in with its amount to follow, every stake is nothing.
        has_amounts = any(payout.stake for payout in (*owed, *first, *done))
        cells = [
            _wagered(owed, notation) or "Nothing",
            _result(first, notation) if first else "No call",
            _result(owed, notation) if owed else "Nothing",
            f"{_passed(_net(done), tip, notation)}, {_basis(record, seat)}"
            if done
            else "Nothing" + " yet" * bool(owed),
            _passed(_net(owed) - _net(done), tip, notation),
        ]
        unknown = ["No amount was kept", "", "", "", ""]
        rows.append([_seat_name(seat, tip), *(cells if has_amounts else unknown)])
    columns = ["Seat", "Wagered", "First called", "Finally owed", "Moved", "Still to move"]
    return Grid("Amounts", columns, rows)


def putting_right(record: RoundRecord) -> Iterator[Grid]:
    """Each payment that a correction called for because chips had already moved. Moved has only the sum."""
    wagers = {entry.key for _, entries in record.calls.shown for entry in entries}
    rows = [
        row
        for seat, tip in sorted({(seat, tip) for seat, _, tip in wagers})
        for row in _payments(record, seat, tip)
    ]
    if rows:
        yield Grid("Payments after a correction", ["Seat", "Time", "Had moved", "Payment", "Made"], rows)


class _Difference(NamedTuple):
    """For the wagers of one seat that were settled wrongly: the gain that each had, and should have."""

    at: datetime
    done: dict[Key, Money]
    due: dict[Key, Money]

    def is_met_by(self, gains: dict[Key, Money]) -> bool:
        return all(gains.get(key, ZERO) == gain for key, gain in self.due.items())


def _payments(record: RoundRecord, seat: int, for_dealer: bool) -> Iterator[list[str]]:
    differences = list(_differences(record, seat, for_dealer))
    for each, following in zip_longest(differences, differences[1:]):
        if following:
            made = "Yes" if each.is_met_by(following.done) else "Corrected again"
        elif each.is_met_by(_by_wager(record.calls.done)):
            made = f"Yes, {_basis(record, seat)}"
        else:
            made = "Not yet" if each.is_met_by(_by_wager(record.round.payouts)) else "Corrected again"
        was = total(each.done.values())
        amount = total(each.due.values()) - was
        payment = f"{'Give back' if amount > ZERO else 'Collect'} {money(abs(amount), record.notation)}"
        had_moved = _passed(was, for_dealer, record.notation)
        yield [_seat_name(seat, for_dealer), moment(each.at), had_moved, payment, made]


def _differences(record: RoundRecord, seat: int, for_dealer: bool) -> Iterator[_Difference]:
    last = None
    for at, entries in record.calls.shown:
        own = [each for each in entries if (each.seat, each.key[2]) == (seat, for_dealer)]
        done = _by_wager(each.done for each in own if each.done)
        shown = _by_wager(each.shown for each in own if each.shown)
        due = {key: shown.get(key, ZERO) for key in done}
        # One that is still to be made is shown again with the round's next calls.
        if total(due.values()) != total(done.values()) and (done, due) != last:
            yield _Difference(at, done, due)
        last = done, due


def _by_wager(payouts: Iterable[Payout]) -> dict[Key, Money]:
    return {payout.key: payout.net for payout in payouts}


def _basis(record: RoundRecord, seat: int) -> str:
    return "confirmed" if seat in record.calls.confirmed else "presumed"


def _seat_name(seat: int, for_dealer: bool) -> str:
    return f"{seat}" + ", for the dealer" * for_dealer


def _net(payouts: Iterable[Payout]) -> Money:
    return total(payout.net for payout in payouts)


def _wagered(payouts: list[Payout], notation: Notation) -> str:
    stakes = {payout.wager: payout.stake for payout in payouts if payout.stake}
    return ", ".join(
        f"{name} {money(stakes[kind], notation)}" for kind, name in _WAGERS.items() if kind in stakes
    )


def _result(payouts: list[Payout], notation: Notation) -> str:
    if gain := _net(payouts):
        return f"{'Wins' if gain > ZERO else 'Loses'} {money(abs(gain), notation)}"
    return "Returned" if all(payout.action == "return" for payout in payouts) else "Even"


def _passed(gain: Money, for_dealer: bool, notation: Notation) -> str:
    if not gain:
        return "Nothing"
    winner = "the dealer" if for_dealer else "the player"
    return f"{money(abs(gain), notation)} to {winner if gain > ZERO else 'the house'}"


def changes(settled: RoundSettled, notation: Notation) -> Iterator[str]:
    """Each seat's whole result comes first, since the difference alone reads as a win or a loss."""
    for seat, difference in settled.gains.items():
        if difference:
            now = (settled.record.booked or {}).get(seat, ZERO)
            is_now = _said(now, notation, "wins {} in all", "loses {} in all", "is even")
            was = _said(now - difference, notation, "winning {}", "losing {}", "being even")
            by = notation.spoken(abs(difference))
            yield f"Seat {seat} {is_now}, instead of {was}: a difference of {by}."


def _said(gain: Money, notation: Notation, won: str, lost: str, even: str) -> str:
    return (won if gain > ZERO else lost if gain else even).format(notation.spoken(abs(gain)))
