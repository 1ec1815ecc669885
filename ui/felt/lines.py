"""What a seat's result says: one line a wager, each a thing for the dealer's hands to do."""

from dataclasses import dataclass
from typing import Literal

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import Action, WagerKind
from dealer_assist.game.rules import Rules
from dealer_assist.table.api.view import Call, HandView, RoundView
from ui.wording import signed

Kind = Literal["pay", "take", "push", "give", "due", "doubt", "note"]
"""Each has a shape and a colour of its own."""


@dataclass(frozen=True, slots=True)
class CallLine:
    kind: Kind
    word: str
    detail: str = ""
    amount: str = ""
    guess: bool = False
    chips: tuple[tuple[Money, int], ...] = ()

    def __str__(self) -> str:
        comma = "," if self.amount and self.detail[-1:].isdigit() else ""
        return " ".join(filter(None, (self.word, self.detail + comma, self.amount)))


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
_UNDOING = {
    **dict.fromkeys(("win", "war_win", "war_tie"), CallLine("take", "COLLECT", "the winnings")),
    **dict.fromkeys(("lose", "war_lose", "surrender"), CallLine("give", "GIVE BACK", "the loss")),
}


def live_lines(rules: Rules, round_: RoundView, hand: HandView) -> tuple[CallLine, ...]:
    if round_.withheld and hand.outcome:
        return (CallLine("doubt", "CHECK SEATS"),)
    if round_.seats_only:
        lines = (*_without_amounts(hand), *_choice(hand))
    else:
        lines = (
            *_difference(hand.difference),
            *_difference(hand.difference_for_dealer, "dealer’s"),
            *map(_call, hand.calls),
            *_war(rules, hand),
        )
    if not lines and (round_.corrected or round_.void) and hand.outcome:
        return (CallLine("note", "NO CHANGE"),)
    return lines


def preview_lines(rules: Rules, round_: RoundView, hand: HandView) -> tuple[CallLine, ...]:
    if hand.net is None:
        return (CallLine("doubt", "UNKNOWN", "until the card is turned"),)
    return live_lines(rules, round_, hand)


def recall_lines(round_: RoundView, hand: HandView) -> tuple[CallLine, ...]:
    net = () if round_.seats_only or hand.net is None else (CallLine("note", "NET", amount=signed(hand.net)),)
    return (*outcome_lines(hand), *net) if hand.outcome else ()


def outcome_lines(hand: HandView) -> tuple[CallLine, ...]:
    if hand.outcome and hand.wager.tie_alone and hand.outcome != "returned":
        # Such a seat wagered on a tie and nothing else, so a higher card is a loss to it.
        return (CallLine("pay", "WIN", "Tie Wager") if hand.outcome == "tie" else _OUTCOMES["lose"],)
    return (_OUTCOMES[hand.outcome],) if hand.outcome else ()


def _without_amounts(hand: HandView) -> tuple[CallLine, ...]:
    if undoing := _UNDOING.get(hand.overturned or ""):
        return (undoing,) if hand.outcome == "returned" else (undoing, *outcome_lines(hand))
    return outcome_lines(hand) if hand.calls or hand.overturned or hand.outcome == "tie" else ()


def _difference(difference: Money, whose: str = "") -> tuple[CallLine, ...]:
    if difference > ZERO:
        return (CallLine("give", "GIVE BACK", whose, difference.spoken),)
    return (CallLine("take", "COLLECT", whose, abs(difference).spoken),) if difference else ()


def _call(call: Call) -> CallLine:
    kind, word = _CALLS[call.action]
    detail = (
        "dealer’s" if call.for_dealer else "",
        "half" if call.action == "surrender" else _WAGERS[call.wager],
        f"{call.odds}:1" if call.odds > 1 or (call.odds and call.carried) else "",
    )
    amount = call.amount.spoken + ("?" if call.carried else "")
    chips = () if call.for_dealer else tuple(call.chips.items())
    return CallLine(kind, word, " ".join(filter(None, detail)), amount, call.carried, chips)


def _war(rules: Rules, hand: HandView) -> tuple[CallLine, ...]:
    """What a tied seat may do, in the same weight for both: the console gives no advice."""
    guess = hand.wager.initial_origin == "carried"
    mark = "?" if guess else ""
    lines = [CallLine("due", "WAR", "due", hand.war_due.spoken + mark, guess)] if hand.war_due else []
    if hand.war_due and hand.wager.for_dealer:
        lines.append(CallLine("due", "WAR", "dealer’s", hand.wager.for_dealer.spoken))
    if hand.may_decide and hand.decision is None and rules.surrender:
        lines.append(CallLine("due", "SURRENDER", "back", hand.surrender_refund.spoken + mark, guess))
    if hand.outcome == "tie" and hand.decision and hand.decision.tie and len(hand.cards) < 2:
        lines.append(CallLine("note", "TIE WAGER", "on the war", hand.decision.tie.spoken))
    return tuple(lines) or _choice(hand)


def _choice(hand: HandView) -> tuple[CallLine, ...]:
    return (CallLine("note", "AT WAR"),) if hand.outcome == "tie" and hand.decision else ()
