"""A guided remedy for each thing that can go wrong in a round. Every one ends in a preview."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game.cards import Card
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import CardView, HandView
from ui.console.page import Key
from ui.console.panels.amounts import Spot
from ui.console.panels.card_pad import AskCard
from ui.console.panels.decision import AskDecision
from ui.console.panels.preview import Confirm
from ui.console.panels.steps import AskAmounts, Case, PickBurns, PickCard, PickSeat
from ui.situation import hand_at, open_round

Remedy = Callable[[Case], None]

ANY_AMOUNT = Money(1_00)
"""Puts a seat in play at a table that keeps no amounts."""


def _playing(case: Case, fits: Callable[[HandView], object] = lambda _: True) -> list[int]:
    return [hand.seat for hand in (case.round.hands if case.round else ()) if fits(hand)]


def _in_play(hand: HandView | None) -> bool:
    return hand is not None and hand.outcome != "returned"


def _face_up(draw: CardView) -> bool:
    return draw.face != "down"


# Seats and wagers


def correct_amounts(case: Case, seat: int, spot: Spot = "initial") -> None:
    played = _in_play(hand_at(case.round, seat))

    def preview(wager: Wager) -> None:
        correction = commands.CorrectWager(
            seat=seat, initial=wager.initial, tie=wager.tie, for_dealer=wager.for_dealer
        )
        case.preview(correction, "Wrong amount on the console" if played else "Seat missing from the console")

    if case.round and case.round.seats_only:
        preview(Wager(ZERO if played else ANY_AMOUNT))
    else:
        case.stack.open(AskAmounts(case, seat, spot, preview))


def wrong_amount(case: Case) -> None:
    seats = _playing(case) if case.round and not case.round.seats_only else []
    case.stack.open(
        PickSeat(case, "Touch the seat whose amount is wrong.", seats, partial(correct_amounts, case))
    )


def seat_missing(case: Case) -> None:
    empty = [seat.seat for seat in case.stack.view.seats if seat.seat not in _playing(case, _in_play)]
    prompt = "Touch the seat that played and is not on the screen."
    case.stack.open(PickSeat(case, prompt, empty, partial(correct_amounts, case)))


def empty_seat_on(case: Case) -> None:
    def preview(seat: int) -> None:
        case.preview(commands.CorrectWager(seat=seat, initial=ZERO), "Empty seat left on the console")

    case.stack.open(
        PickSeat(case, "Touch the seat that is on the screen and had no wager.", _playing(case), preview)
    )


def seat_skipped(case: Case) -> None:
    def preview(seat: int) -> None:
        case.preview(commands.SkipSeat(seat=seat), "Seat skipped in the deal")

    case.stack.open(
        PickSeat(case, "Touch the seat that had a wager and got no card.", _playing(case), preview)
    )


def wrong_decision(case: Case) -> None:
    def preview(seat: int, decision: Decision) -> None:
        correction = commands.CorrectDecision(seat=seat, choice=decision.choice, tie=decision.tie)
        case.preview(correction, "Wrong decision keyed")

    def ask(seat: int) -> None:
        if case.round and (hand := hand_at(case.round, seat)):
            case.stack.open(AskDecision(case.stack, case.round, hand, partial(preview, seat)))

    decided = _playing(case, lambda hand: hand.decision)
    case.stack.open(PickSeat(case, "Touch the seat whose decision is wrong.", decided, ask))


# Cards


def misread_card(case: Case) -> None:
    def preview(draw: int, card: Card) -> None:
        case.preview(commands.ChangeCard(draw=draw, card=card), "Card misread")

    def ask(draw: int) -> None:
        case.stack.open(AskCard(case.stack, "What is on the felt?", partial(preview, draw)))

    case.stack.open(PickCard(case, "Touch the card that differs from the felt.", ask, _face_up))


def missed_card(case: Case) -> None:
    def preview(before: int | None, card: Card | None) -> None:
        correction, reason = commands.InsertCard(before=before, card=card), "Card missed by the shoe"
        if before is None and case.is_latest and not open_round(case.stack.view):
            # It came after the last round was over, so it is no part of that round.
            case.stack.open(Confirm(case.stack, correction, reason, None))
        else:
            case.preview(correction, reason)

    def ask(before: int | None) -> None:
        burn = Key("It was a burn", partial(preview, before, None))
        case.stack.open(AskCard(case.stack, "Which card was missed?", partial(preview, before), burn))

    prompt = "Touch the card that came out just after the missed one."
    case.stack.open(PickCard(case, prompt, ask, main=Key("It came last", partial(ask, None))))


def no_card(case: Case) -> None:
    _one_card(case, "Touch the card that never left the shoe.", commands.RemoveCard, "Read with no card")


def was_cover_card(case: Case) -> None:
    remove = partial(commands.RemoveCard, cover_card=True)
    _one_card(case, "Touch the card that was the cover card.", remove, "Cover card read as a card")


def exposed_card(case: Case) -> None:
    prompt = "Draw it, if it is still in the shoe. Then touch the exposed card, to burn it."
    _one_card(case, prompt, commands.DiscardCard, "Card exposed or found face up")


def card_to_empty_seat(case: Case) -> None:
    prompt = "Touch the card that went to a seat with no wager, to burn it."
    _one_card(case, prompt, commands.DiscardCard, "Card dealt to a seat with no wager")


def wrong_burns(case: Case) -> None:
    def preview(burned: tuple[int, ...]) -> None:
        case.preview(commands.CorrectBurns(burned=burned), "Wrong number of cards burned")

    case.stack.open(PickBurns(case, preview))


def drawn_early(case: Case) -> None:
    """The table holds such a card by itself, so all that is left is to say that the felt agrees."""
    case.stack.finish(commands.ConfirmFelt())
    case.stack.say("Keep it face down. It is the next card.")


def _one_card(case: Case, prompt: str, correction: Callable[..., commands.Correction], reason: str) -> None:
    case.stack.open(PickCard(case, prompt, lambda draw: case.preview(correction(draw=draw), reason)))


# The whole round


def malfunction(case: Case) -> None:
    case.preview(commands.VoidRound(), "Malfunction")


def several_face_up(case: Case) -> None:
    def end_the_shoe() -> None:
        if "cover_card" not in case.stack.view.refusals:
            case.stack.send(commands.CoverCard())

    case.preview(commands.VoidRound(), "Several cards face up in the shoe", end_the_shoe)
