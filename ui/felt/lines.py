"""What a seat's result says: one line a wager, each a thing for the dealer's hands to do."""

from dataclasses import dataclass, replace
from typing import Literal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.notation import Notation
from dealer_assist.game.payouts import Action, WagerKind
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import Call, ChipsAlert, HandView, RoundView, View
from ui.situation import awaiting_the_pit, hand_at, has_amount, is_guess, is_short, is_undecided
from ui.widgets.chips import Chip, chip_of
from ui.wording import signed, stakes

Kind = Literal["pay", "take", "push", "give", "due", "rest", "doubt", "note"]
"""Each has a shape and a colour of its own."""


@dataclass(frozen=True, slots=True)
class CallLine:
    kind: Kind
    word: str
    detail: str = ""
    amount: str = ""
    guess: bool = False
    chips: tuple[tuple[Chip, int], ...] = ()
    choice: bool = False
    """One of the things that a tied seat has yet to choose between."""
    facts: tuple[tuple[str, str], ...] = ()
    """Why, for a line that comes of what a sensor saw: each a label and an amount."""

    def __str__(self) -> str:
        comma = "," if self.amount and self.detail[-1:].isdigit() else ""
        call = " ".join(filter(None, (self.word, self.detail + comma, self.amount)))
        return ", ".join((*(" ".join(filter(None, fact)) for fact in self.facts), call))


_CALLS: dict[Action, tuple[Kind, str]] = {
    "pay": ("pay", "PAY"),
    "take": ("take", "TAKE"),
    "surrender": ("take", "TAKE"),
    "push": ("push", "PUSH"),
    "return": ("give", "RETURN"),
}
_WAGERS: dict[WagerKind, str] = {"initial": "", "tie": "tie", "war_tie": "war tie", "war": "war"}
_OUTCOMES = {
    "win": CallLine("pay", "WIN"),
    "lose": CallLine("take", "LOSE"),
    "tie": CallLine("due", "TIE"),
    "surrender": CallLine("take", "LOSE", "surrender"),
    "war_win": CallLine("pay", "WIN", "the war"),
    "war_lose": CallLine("take", "LOSE", "the war"),
    "war_tie": CallLine("pay", "WIN", "second tie"),
    "returned": CallLine("give", "RETURN"),
}
_LATE_BET = "LATE BET"
_NOT_IN_PLAY = CallLine("doubt", "NO BET", facts=((_LATE_BET, ""),))
_UNDOING = {
    **dict.fromkeys(("win", "war_win", "war_tie"), CallLine("take", "COLLECT", "the winnings")),
    **dict.fromkeys(("lose", "war_lose", "surrender"), CallLine("give", "GIVE BACK", "the loss")),
}


def is_long(amount: str) -> bool:
    """From a million or so, an amount leaves no room for words beside it."""
    return len(amount.rstrip("?")) >= len("1,000,000")


def live_lines(view: View, round_: RoundView, hand: HandView) -> tuple[CallLine, ...]:
    if round_.withheld and hand.outcome:
        return (CallLine("doubt", "CHECK SEATS"),)
    notation = view.house.notation
    lines = (
        *_without_amounts(hand),
        *_difference(hand.difference, notation, guess=is_guess(hand.wager)),
        *_difference(hand.difference_for_dealer, notation, "dealer’s"),
        *(_call(call, notation, _chips(view, round_, call)) for call in hand.calls if call.stake),
        *(_war(view.rules, hand, notation) if has_amount(hand.wager) else _choice(hand)),
        *_of_the_chips(hand, notation),
    )
    if not lines and (round_.corrected or round_.void) and hand.outcome:
        return (CallLine("note", "NOTHING DUE"),)
    return lines


def seat_lines(view: View, round_: RoundView, seat: int) -> tuple[CallLine, ...]:
    if seat in awaiting_the_pit(view, round_):
        return (CallLine("doubt", "WAIT", "asking the pit"),)
    if hand := hand_at(round_, seat):
        return live_lines(view, round_, hand)
    late = round_ is view.round and any(
        alert.code == "late_bet" and alert.seat == seat for alert in view.alerts
    )
    return (_NOT_IN_PLAY,) if late else ()


def left_to_do(view: View, round_: RoundView) -> tuple[tuple[int, CallLine], ...]:
    lines = ((hand.seat, line) for hand in round_.hands for line in seat_lines(view, round_, hand.seat))
    return tuple((seat, line) for seat, line in lines if line.kind != "note" and not line.facts)


def preview_lines(
    view: View, round_: RoundView, hand: HandView | None, answer: str | None
) -> tuple[CallLine, ...]:
    """`answer` is None while the seat's question is open. What is left to do is not known until then."""
    lines: tuple[CallLine, ...] = ()
    if hand and hand.net is None:
        lines = (CallLine("doubt", "UNKNOWN", "until the card is turned"),)
    elif hand:
        lines = outcome_lines(hand) if answer is None else live_lines(view, round_, hand)
    if answer is None:
        return (*lines, CallLine("doubt", "CHIPS MOVED?", guess=True))
    return (*lines, CallLine("note", "CHIPS", answer.lower())) if answer else lines


def draft_lines(was: Wager | None, notation: Notation) -> tuple[CallLine, ...]:
    if not (was and has_amount(was)):
        return (CallLine("note", "WAS in play" if was else "WAS empty"),)
    initial, tie = notation.spoken(was.initial), notation.spoken(was.tie)
    if was.tie and is_long(initial + tie):
        return CallLine("note", "WAS", amount=initial), CallLine("note", "WAS", "tie", tie)
    return (CallLine("note", "WAS", amount=stakes(was.initial, was.tie, notation)),)


def decision_lines(decision: Decision, notation: Notation) -> tuple[CallLine, ...]:
    return (CallLine("note", f"NOW {decision.choice}"), *_war_tie(decision, notation))


def recall_lines(hand: HandView, notation: Notation) -> tuple[CallLine, ...]:
    net = (
        (CallLine("note", "NET", amount=signed(hand.net, notation)),)
        if hand.net is not None and has_amount(hand.wager)
        else ()
    )
    return (*outcome_lines(hand), *net) if hand.outcome else ()


def outcome_lines(hand: HandView) -> tuple[CallLine, ...]:
    if hand.outcome and hand.wager.tie_alone and hand.outcome != "returned":
        # Such a seat wagered on a tie and nothing else, so a higher card is a loss to it.
        return (CallLine("pay", "WIN", "Tie Wager") if hand.outcome == "tie" else _OUTCOMES["lose"],)
    return (_OUTCOMES[hand.outcome],) if hand.outcome else ()


def _without_amounts(hand: HandView) -> tuple[CallLine, ...]:
    """A seat with no amount is told in words: what to undo, if anything, and then its result."""
    undoing = _UNDOING.get(hand.overturned or "")
    due = hand.calls or hand.overturned or hand.outcome == "tie"
    said = due and not has_amount(hand.wager) and not (undoing and hand.outcome == "returned")
    if said and is_undecided(hand):
        return (*([undoing] if undoing else []), replace(_OUTCOMES["tie"], choice=True))
    return (*([undoing] if undoing else []), *(outcome_lines(hand) if said else ()))


def _difference(
    difference: Money, notation: Notation, whose: str = "", guess: bool = False
) -> tuple[CallLine, ...]:
    amount = notation.spoken(abs(difference)) + ("?" if guess else "")
    if difference > ZERO:
        return (CallLine("give", "GIVE BACK", whose, amount, guess),)
    return (CallLine("take", "COLLECT", whose, amount, guess),) if difference else ()


def _of_the_chips(hand: HandView, notation: Notation) -> tuple[CallLine, ...]:
    if not (alert := hand.chips_alert):
        return ()
    seen, due = notation.spoken(alert.seen), notation.spoken(alert.due)
    if alert.code == "late_bet":
        return (_late_bet(alert, hand.wager, notation),)
    guess = any(call.carried and call.action == "pay" for call in hand.calls)
    mark = "?" if guess else ""
    amount, facts = notation.spoken(abs(alert.seen - alert.due)) + mark, (("paid", seen), ("due", due + mark))
    if is_short(alert):
        # Most of these are a payment that is half made.
        return (CallLine("rest", "ADD", amount=amount, guess=guess, facts=facts),)
    return (CallLine("doubt", "TAKE BACK", amount=amount, guess=guess, facts=facts),)


def _late_bet(alert: ChipsAlert, wager: Wager, notation: Notation) -> CallLine:
    """The chips may have been put back since, so it says what counts and asks for none to be moved."""
    guess = bool(alert.due) and wager.is_carried(alert.spot)
    mark = "?" if guess else ""
    what = _LATE_BET if alert.spot == "initial" else f"LATE {alert.spot.upper()} BET"
    facts = ((what + mark, ""), ("seen", notation.spoken(alert.seen)))
    if not alert.due:
        return replace(_NOT_IN_PLAY, facts=facts)
    return CallLine("doubt", "SETTLE ON", amount=notation.spoken(alert.due) + mark, guess=guess, facts=facts)


def _chips(view: View, round_: RoundView, call: Call) -> tuple[tuple[Chip, int], ...]:
    """A round that was played in other chips is told by its amounts alone."""
    house = view.house
    ours = round_.currency == house.currency and call.chips.keys() <= house.chips.colours.keys()
    if call.for_dealer or not ours:
        return ()
    return tuple((chip_of(house, value), count) for value, count in call.chips.items())


def _call(call: Call, notation: Notation, chips: tuple[tuple[Chip, int], ...]) -> CallLine:
    kind, word = _CALLS[call.action]
    detail = (
        "dealer’s" if call.for_dealer else "",
        "half" if call.action == "surrender" else _WAGERS[call.wager],
        f"{call.odds}:1" if call.odds > 1 or (call.odds and call.carried) else "",
    )
    amount = notation.spoken(call.amount) + ("?" if call.carried else "")
    return CallLine(kind, word, " ".join(filter(None, detail)), amount, call.carried, chips)


def _war(rules: Rules, hand: HandView, notation: Notation) -> tuple[CallLine, ...]:
    """What a tied seat may do, in the same weight for both: the console gives no advice."""
    guess = hand.wager.initial_origin == "carried"
    mark = "?" if guess else ""
    undecided = is_undecided(hand)
    war = CallLine("due", "WAR", "due", notation.spoken(hand.war_due) + mark, guess, choice=undecided)
    lines = [war] if hand.war_due else []
    if hand.war_due and hand.wager.for_dealer:
        lines.append(CallLine("due", "WAR", "dealer’s", notation.spoken(hand.wager.for_dealer)))
    if undecided and rules.surrender:
        back = notation.spoken(hand.surrender_refund) + mark
        lines.append(CallLine("due", "SURRENDER", "back", back, guess, choice=True))
    if hand.outcome == "tie" and hand.decision and len(hand.cards) < 2:
        lines += _war_tie(hand.decision, notation)
    return tuple(lines) or _choice(hand)


def _war_tie(decision: Decision, notation: Notation) -> tuple[CallLine, ...]:
    return (
        (CallLine("note", "TIE WAGER", "on the war", notation.spoken(decision.tie)),) if decision.tie else ()
    )


def _choice(hand: HandView) -> tuple[CallLine, ...]:
    return (CallLine("note", "AT WAR"),) if hand.outcome == "tie" and hand.decision else ()
