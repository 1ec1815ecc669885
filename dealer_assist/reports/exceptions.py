"""What an auditor looks at first: whatever in a day was changed, taken back, refused or did not add up."""

from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import Notation
from dealer_assist.game.wagers import Wager
from dealer_assist.reports.batches import FLAGS
from dealer_assist.reports.chip_wording import chips_sentence
from dealer_assist.reports.corrections import CorrectionMade
from dealer_assist.reports.day import Day
from dealer_assist.reports.markers import Marker
from dealer_assist.reports.slips import Slip
from dealer_assist.table.api.commands import VoidRound
from dealer_assist.table.handlers.approval import PIT_PREFIX
from dealer_assist.table.model.batches import BatchHeld
from dealer_assist.table.model.shoe import CardsFlagged
from dealer_assist.table.model.staff import BadgeLocked

FROM_THE_FIGURES = ("tray_difference", "drop_differs")
"""The kinds that follow from the figures, and are nobody's act."""
_NOTICES = ("opener_differs", "pin_set", "restored")


@dataclass(frozen=True, slots=True)
class Irregularity:
    at: datetime
    kind: str
    amount: Money | None
    """For a change, by how much."""
    by: str | None
    """Who approved it, or else who did it."""
    text: str
    reason: str | None = None

    @property
    def badge(self) -> str:
        return (self.by or "").removeprefix(PIT_PREFIX)


def exceptions_of(day: Day) -> list[Irregularity]:
    """Of one part of a day, in the order of time."""
    notation = day.house.notation
    found = [*_of_the_drop(day), *_voids(day), *_of_the_tray(day), *_of_the_chips(day), *_alarms(day)]
    found += (each for made in day.corrections for each in _of_a_correction(made, notation))
    return sorted(found, key=lambda each: each.at)


def _of_the_drop(day: Day) -> Iterator[Irregularity]:
    booked, keyed = day.house.notation.booked, day.tray.buy_ins
    for drop in day.drops:
        if drop.replaces is not None:
            text = f"The drop was changed from {booked(drop.replaces)} to {booked(drop.amount)}."
            yield Irregularity(
                drop.at, "drop_changed", drop.amount - drop.replaces, drop.approver, text, drop.reason
            )
    for drop in day.drops[-1:]:
        if drop.amount != keyed:
            text = f"The count room's drop is {booked(drop.amount)}, and the buy-ins come to {booked(keyed)}."
            yield Irregularity(drop.at, "drop_differs", drop.amount - keyed, drop.approver, text)


def _voids(day: Day) -> Iterator[Irregularity]:
    booked = day.house.notation.booked
    for cash in day.buy_ins:
        if void := cash.voided:
            text = f"A buy-in of {booked(cash.amount)} at seat {cash.seat} was voided."
            yield Irregularity(void.at, "buy_in_voided", cash.amount, void.approver, text, void.reason)
    signed: list[Slip | Marker] = [*day.slips, *day.markers]
    for slip in signed:
        if void := slip.voided:
            text = f"{slip.kind.capitalize()} {slip.number}, of {booked(slip.amount)}, was voided."
            yield Irregularity(void.at, "slip_voided", slip.amount, void.approver, text, void.reason)


def _of_the_tray(day: Day) -> Iterator[Irregularity]:
    """With seats only, the cards give no win to set the tray against."""
    for shift in day.shifts:
        if shift.end and shift.difference and not shift.play.seats_only:
            how = day.house.notation.booked(abs(shift.difference))
            how += " over" if shift.difference > ZERO else " short"
            dealers = ", ".join(day.names.get(badge, badge) for badge in shift.dealers)
            text = f"The tray was {how} at {shift.end.kind} {shift.end.number}. On duty: {dealers}."
            yield Irregularity(shift.end.at, "tray_difference", shift.difference, shift.answerable, text)


def _of_the_chips(day: Day) -> Iterator[Irregularity]:
    for booked in day.chip_incidents:
        each = booked.incident
        said = chips_sentence(each.seat, each.spot, each.seen, each.due, day.house.notation)
        yield Irregularity(
            each.at, each.code, each.seen - each.due, booked.dealer, f"Round {each.round}. {said}"
        )


def _alarms(day: Day) -> Iterator[Irregularity]:
    for at, notice in day.notices:
        if notice.code in _NOTICES:
            yield Irregularity(at, notice.code, None, notice.by, notice.text)
    for at, alarm in day.alarms:
        match alarm:
            case BadgeLocked(badge):
                text = f"{day.names.get(badge, badge)}'s badge was locked after wrong PINs."
                yield Irregularity(at, "badge_locked", None, badge, text)
            case BatchHeld(batch, _, cause):
                yield Irregularity(at, "batch_held", None, None, f"The {batch} batch was held, as {cause}.")
            case CardsFlagged(code, batch):
                yield Irregularity(at, code, None, None, f"{FLAGS[code]}, from the {batch} batch.")


def _of_a_correction(made: CorrectionMade, notation: Notation) -> Iterator[Irregularity]:
    """One that a dealer may make alone, and that moves no money, is no exception."""
    by, gain = made.approver or made.made_by, ""
    if made.moved:
        gain = f" The house {'gains' if made.moved > ZERO else 'loses'} {notation.booked(abs(made.moved))}."
    for change in made.wagers:
        kind = "carried_lowered" if change.only_lowers_a_guess else "late_change"
        was, now = _stakes(change.before, notation), _stakes(change.after, notation)
        text = f"Round {made.round}: seat {change.seat} was changed from {was} to {now}."
        last = change is made.wagers[-1]
        yield Irregularity(made.at, kind, change.by, by, text + gain * last, made.reason)
    if VoidRound.do in made.fix:
        yield Irregularity(
            made.at, "round_voided", made.moved, by, f"Round {made.round} was voided.{gain}", made.reason
        )
    elif not made.wagers and (made.approver or made.moved):
        text = f"Round {made.round} was corrected: {made.fix.replace('_', ' ')}.{gain}"
        yield Irregularity(made.at, "round_corrected", made.moved, by, text, made.reason)


def _stakes(wager: Wager, notation: Notation) -> str:
    named = {"{}": wager.initial, "Tie {}": wager.tie, "{} for the dealer": wager.for_dealer}
    return (
        " + ".join(form.format(notation.spoken(amount)) for form, amount in named.items() if amount)
        or "no wager"
    )
