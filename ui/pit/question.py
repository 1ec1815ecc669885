"""A dealer's request, and what the table says approving it would do, in the pit's words."""

from dataclasses import dataclass

from dealer_assist.game.by_currency import by_currency
from dealer_assist.game.money import total
from dealer_assist.game.notation import Notation
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api.commands import Marker
from dealer_assist.table.api.view import CardView, Effect, Question, View
from dealer_assist.table.model.supervision import PitAsked
from ui.request_wording import request_lines, request_text
from ui.wording import CHIPS_MOVED, card_name, place_name, seats_name, signed


@dataclass(frozen=True, slots=True)
class Asked:
    what: str
    effect: str = ""
    draws: frozenset[int] = frozenset()
    """To ring on the felt."""


def asked(view: View, question: Question) -> Asked:
    command, round, notation = question.command, view.round, view.house.notation
    if "round" not in command:
        owes = _owed_at(view, command["seat"]) if command.get("do") == Marker.do else ""
        return Asked(request_text(command, notation, markers=view.markers), owes)
    moves = " ".join(_moves(effect, notation) for effect in question.effects)
    if round is None or round.number != command["round"]:
        about = f"It is about an earlier round: {command['round']}."
        return Asked(_correction(question, notation), f"{about} {moves or 'No money moves.'}")
    draws = {fix.get("draw") for fix in command.get("fixes", [command])}
    named = [card for card in round.draws if card.draw in draws]
    return Asked(
        _correction(question, notation, {hand.seat: hand.wager for hand in round.hands}),
        " ".join([*map(_where_it_lies, named), moves or f"No money moves{'' if round.settled else ' yet'}."]),
        frozenset(card.draw for card in named),
    )


def as_it_was_asked(question: PitAsked, notation: Notation) -> str:
    """For the record, once the table has moved on."""
    where = [f"It is about round {round}."] if (round := question.command.get("round")) else []
    moves = (_moves(effect, notation) for effect in question.effects)
    return " ".join([request_text(question.command, notation), *where, *moves])


def _owed_at(view: View, seat: int) -> str:
    owed = [
        view.house.notation.in_currency(currency).priced(total(marker.owed for marker in markers))
        for currency, markers in by_currency(each for each in view.markers if seat in each.seats).items()
    ]
    return f"The player owes {' and '.join(owed) or 'nothing'} at this table so far."


def _correction(question: Question, notation: Notation, wagers: dict[int, Wager] | None = None) -> str:
    return "\n".join([*request_lines(question.command, notation, wagers), *_chips_moved(question)])


def _chips_moved(question: Question) -> list[str]:
    """The dealer's answer, at the seats where it matters."""
    if not (paid := question.command.get("paid")):
        return []
    seats: dict[str, list[int]] = {}
    for effect in question.effects:
        answer = paid.get(str(effect.seat)) if isinstance(paid, dict) else paid
        seats.setdefault(CHIPS_MOVED.get(answer or "nothing", CHIPS_MOVED["not_yet"]), []).append(effect.seat)
    return [f"Have chips moved at {seats_name(those)}? {said}." for said, those in seats.items()]


def _where_it_lies(card: CardView) -> str:
    face = f"the {card_name(card.card)}" if card.card else "not showing"
    return f"Draw {card.draw} ({place_name(card.place).lower()}) is {face}."


def _moves(effect: Effect, notation: Notation) -> str:
    whose = f"Seat {effect.seat}" + ("'s wager for the dealer" if effect.for_dealer else "")
    after = "a result that is not known yet" if effect.after is None else signed(effect.after, notation)
    return f"{whose} goes from {signed(effect.before, notation)} to {after}."
