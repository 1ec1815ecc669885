"""A dealer's request, and what the table says approving it would do, in the pit's words."""

from dataclasses import dataclass

from dealer_assist.table.api.view import CardView, Effect, Question, View
from ui.wording import card_name, place_name, request_text, signed


@dataclass(frozen=True, slots=True)
class Asked:
    what: str
    effect: str = ""
    draws: frozenset[int] = frozenset()
    """To ring on the felt."""


def asked(view: View, question: Question) -> Asked:
    command, round = question.command, view.round
    if "round" not in command:
        return Asked(request_text(command))
    moves = " ".join(map(_moves, question.effects))
    if round is None or round.number != command["round"]:
        about = f"It is about an earlier round: {command['round']}."
        return Asked(request_text(command), f"{about} {moves or 'No money moves.'}")
    draws = {fix.get("draw") for fix in command.get("fixes", [command])}
    named = [card for card in round.draws if card.draw in draws]
    return Asked(
        request_text(command, {hand.seat: hand.wager for hand in round.hands}),
        " ".join([*map(_lies, named), moves or f"No money moves{'' if round.settled else ' yet'}."]),
        frozenset(card.draw for card in named),
    )


def _lies(card: CardView) -> str:
    face = f"the {card_name(card.card)}" if card.card else "not showing"
    return f"Draw {card.draw} ({place_name(card.place).lower()}) is {face}."


def _moves(effect: Effect) -> str:
    whose = f"Seat {effect.seat}" + ("'s wager for the dealer" if effect.for_dealer else "")
    if effect.after is None:
        return f"{whose} goes from {signed(effect.before)} to a result that is not known yet."
    return f"{whose} goes from {signed(effect.before)} to {signed(effect.after)}."
