"""What approving a dealer's request would do, as far as the cards that are face up can tell."""

from dataclasses import dataclass

from dealer_assist.game.layout import Drawn, Ruling, lay_out
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import net, payouts
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.table import commands
from dealer_assist.table.view import CardView, Question, RoundView, View
from ui.console.wording import signed
from ui.pit.wording import card_text, place_text, request_text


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
    face = f"the {card_text(card.card)}" if card.card else "not showing"
    return f"Draw {card.draw} ({place_text(card.place).lower()}) is {face}."


def _effect(view: View, round: RoundView, fix: commands.Correction) -> str:
    nets = _nets_after(view, round, fix)
    if nets is None:
        return "The table lays the cards out again, so the money is not known yet."
    before = {hand.seat: hand.net or ZERO for hand in round.hands}
    moves = [
        f"Seat {seat} goes from {signed(was)} to {signed(nets.get(seat, ZERO))}."
        for seat, was in before.items()
        if was != nets.get(seat, ZERO)
    ]
    return " ".join(moves) or f"No money moves{'' if round.settled else ' yet'}."


def _nets_after(view: View, round: RoundView, fix: commands.Correction) -> dict[int, Money] | None:
    """None unless every card would stay where it is."""
    wagers = {hand.seat: hand.wager for hand in round.hands if hand.outcome != "returned"}
    decisions = {hand.seat: hand.decision for hand in round.hands if hand.decision}
    values = {card.draw: card.card for card in round.draws}
    match fix:
        case commands.VoidRound():
            return {}
        case commands.CorrectWager(seat=seat) if seat in wagers and fix.initial:
            wagers[seat] = Wager(fix.initial, fix.tie)
        case commands.CorrectDecision(seat=seat):
            decisions[seat] = Decision(fix.choice, fix.tie)
        case commands.ChangeCard(draw=draw):
            values[draw] = fix.card
        case _:
            return None
    line = [Drawn(card.draw, values[card.draw], _ruling(card)) for card in round.draws]
    layout = lay_out(view.rules, wagers, decisions, line)
    moved = layout.places != {card.draw: card.place for card in round.draws}
    reopened = round.settled and (layout.due or layout.deciding)
    if moved or reopened or round.rules_version != view.rules_version:
        return None
    settled = payouts(view.rules, wagers, decisions, layout)
    return {seat: net(settled, seat) for seat in wagers}


def _ruling(card: CardView) -> Ruling:
    kind = card.place.kind if card.place else "discard"
    return "burn" if kind == "burn" else "discard" if kind == "discard" else "dealt"
