"""What approving a dealer's request would do, as far as the cards that are face up can tell."""

from dataclasses import dataclass

from dealer_assist.game.layout import Drawn, Ruling, lay_out
from dealer_assist.game.money import ZERO
from dealer_assist.game.payouts import Payout, net, payouts
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api import commands
from dealer_assist.table.api.view import CardView, Question, RoundView, View
from ui.wording import card_name, place_name, request_text, signed


@dataclass(frozen=True, slots=True)
class Asked:
    what: str
    effect: str = ""
    draws: frozenset[int] = frozenset()
    """To ring on the felt."""


def asked(view: View, question: Question) -> Asked:
    try:
        fix = commands.read_command(question.command)
    except Mistake:
        fix = None
    if not isinstance(fix, commands.Correction) or fix.round is None:
        return Asked(request_text(question.command))
    round = view.round
    if round is None or round.number != fix.round:
        return Asked(request_text(question.command), f"It is about an earlier round: {fix.round}.")
    named = [card for card in round.draws if card.draw == getattr(fix, "draw", None)]
    return Asked(
        request_text(question.command, {hand.seat: hand.wager for hand in round.hands}),
        " ".join([*map(_lies, named), _effect(view, round, fix)]),
        frozenset(card.draw for card in named),
    )


def _lies(card: CardView) -> str:
    face = f"the {card_name(card.card)}" if card.card else "not showing"
    return f"Draw {card.draw} ({place_name(card.place)}) is {face}."


def _effect(view: View, round: RoundView, fix: commands.Correction) -> str:
    before, after = _settled(view, round, None), _settled(view, round, fix)
    if after is None:
        return "The table lays the cards out again, so the money is not known yet."
    moves = []
    for hand in round.hands:
        seat, was = hand.seat, hand.net or ZERO
        if was != (now := net(after, seat)):
            moves.append(f"Seat {seat} goes from {signed(was)} to {signed(now)}.")
        if before is None:
            moves += [f"Seat {seat}'s wager for the dealer may change."] if hand.wager.for_dealer else []
        elif (was := net(before, seat, for_dealer=True)) != (now := net(after, seat, for_dealer=True)):
            moves.append(f"Seat {seat}'s wager for the dealer goes from {signed(was)} to {signed(now)}.")
    return " ".join(moves) or f"No money moves{'' if round.settled else ' yet'}."


def _settled(view: View, round: RoundView, fix: commands.Correction | None) -> tuple[Payout, ...] | None:
    """None unless every card would stay where it is."""
    wagers = {hand.seat: hand.wager for hand in round.hands if hand.outcome != "returned"}
    decisions = {hand.seat: hand.decision for hand in round.hands if hand.decision}
    values = {card.draw: card.card for card in round.draws}
    match fix:
        case commands.VoidRound():
            return ()
        case commands.CorrectWager(seat=seat) if seat in wagers and fix.initial:
            wagers[seat] = Wager(
                fix.initial, fix.tie, wagers[seat].for_dealer if fix.for_dealer is None else fix.for_dealer
            )
        case commands.CorrectDecision(seat=seat):
            decisions[seat] = Decision(fix.choice, fix.tie)
        case commands.ChangeCard(draw=draw):
            values[draw] = fix.card
        case commands.Correction():
            return None
    line = [Drawn(card.draw, values[card.draw], _ruling(card)) for card in round.draws]
    layout = lay_out(view.rules, wagers, decisions, line)
    moved = layout.places != {card.draw: card.place for card in round.draws}
    reopened = round.settled and (layout.due or layout.deciding)
    if moved or reopened or round.rules_version != view.rules_version:
        return None
    return payouts(view.rules, wagers, decisions, layout)


def _ruling(card: CardView) -> Ruling:
    kind = card.place.kind if card.place else "discard"
    return "burn" if kind == "burn" else "discard" if kind == "discard" else "dealt"
