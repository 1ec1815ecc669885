"""Checks that a dealer alone never gains a player more than `late_change_limit`.

It notes each seat's amounts and choice when the cards began, and the cards once a result has been shown.
After every change it works out what those would have won and what the seat wins now. The floor's approval
makes whatever it changed the new starting point.
"""

from collections import Counter
from dataclasses import dataclass, field, replace

from hardware_sim.checker.calls import Discrepancy
from hardware_sim.felt import NO_BET, Bet, RealHand, margin
from hardware_sim.house import HouseRules, Json, cents, hands_in_play
from hardware_sim.people.paying import ROUNDS_REMEMBERED

_NEVER_SHOWN = ("extra_card", "unseen_result")


@dataclass(slots=True)
class _Round:
    house: HouseRules
    limit: int
    wagers: dict[int, Json]
    """As they stood when the first cards began."""
    decisions: dict[int, Json | None] = field(default_factory=dict)
    war_wagers: dict[int, Json] = field(default_factory=dict)
    """Both as they stood when the war's cards began, since a War Wager goes down after the tie."""
    margins: dict[int, list[int]] = field(default_factory=dict)
    """Of the results that have been shown."""
    war_has_begun: bool = False
    last: Json = field(default_factory=dict)


class LateChangeCheck:
    def __init__(self) -> None:
        self._rounds: dict[int, _Round] = {}
        self._before_held_cards: dict[int, Json] | None = None

    def see(self, view: Json, command: Json) -> None:
        """`command` is what caused the view, or empty."""
        shown, approved = view["round"], "approver" in command
        if shown:
            round = self._rounds.get(shown["number"])
            if round is None or round.last["opened_at"] != shown["opened_at"]:
                round = self._open(view)
            if any(alert["cause"] in _NEVER_SHOWN for alert in view["alerts"]):
                round.margins = {}
            if command or shown["dealer"]:
                self.see_round(shown, command)
            round.last, round.war_has_begun = shown, _war_has_begun(round.house, shown, view["held"])
        if view["held"] < 2 or (shown and not shown["settled"]):
            self._before_held_cards = None
        elif self._before_held_cards is None or approved:
            self._before_held_cards = {each["seat"]: each["wager"] for each in view["seats"] if each["wager"]}

    def see_round(self, shown: Json, command: Json) -> None:
        """Any round, as a view or a committed preview has it."""
        round = self._rounds.get(shown["number"])
        if round is None or (shown == round.last and round.margins):
            return
        hands, was = hands_in_play(shown), hands_in_play(round.last)
        if not round.last["draws"]:
            round.wagers = {seat: hand["wager"] for seat, hand in hands.items()}
        if "approver" in command:
            _start_again(round, was, hands, cards_changed=_cards(shown) != _cards(round.last))
        for seat, hand in hands.items():
            if not round.war_has_begun:
                round.decisions[seat], round.war_wagers[seat] = hand["decision"], hand["wager"]
            elif hand["decision"] and not round.decisions.get(seat):
                # Choosing for an undecided seat is no late change, but a Tie Wager added with it is.
                round.decisions[seat] = hand["decision"] | {"tie": "0"}
        for seat in hands.keys() | round.wagers.keys():
            _check_seat(round, shown, seat, hands.get(seat))
        round.last = shown

    def _open(self, view: Json) -> _Round:
        shown = view["round"]
        wagers = {seat: hand["wager"] for seat, hand in hands_in_play(shown).items()}
        house, limit = HouseRules.from_json(view["rules"]), cents(view["limits"]["late_change_limit"])
        round = self._rounds[shown["number"]] = _Round(
            house, limit, self._before_held_cards or wagers, last=shown
        )
        self._rounds.pop(shown["number"] - ROUNDS_REMEMBERED, None)
        return round


def _cards(shown: Json) -> list[tuple[Json, str | None]]:
    return [(each["place"], each["card"]) for each in shown["draws"]]


def _war_has_begun(house: HouseRules, shown: Json, held: int) -> bool:
    if not shown["dealer"]:
        return False
    later = [each["place"]["kind"] for each in shown["draws"] if each["place"]["deal"]]
    return "seat" in later or "dealer" in later or (held > 1 and len(later) + held > house.war_burn)


def _start_again(round: _Round, was: dict[int, Json], now: dict[int, Json], *, cards_changed: bool) -> None:
    for seat in was.keys() | now.keys() | round.wagers.keys():
        before, after = (hands.get(seat, {"wager": None, "decision": None}) for hands in (was, now))
        if cards_changed or any(before[part] != after[part] for part in ("wager", "decision")):
            round.wagers[seat] = round.war_wagers[seat] = after["wager"]
            round.decisions[seat] = after["decision"]
            round.margins.pop(seat, None)


def _check_seat(round: _Round, shown: Json, seat: int, hand: Json | None) -> None:
    margins = _margins(shown, hand) if hand else []
    seen = round.margins.get(seat, [])
    if margins[: len(seen)] == seen:
        seen = margins
        if not shown["withheld"]:
            round.margins[seat] = margins
    stood, decision = round.wagers.get(seat), round.decisions.get(seat)
    if hand and seen == margins and (hand["wager"], hand["decision"]) == (stood, decision):
        return
    bet = Bet.from_json(hand["wager"]) if hand else NO_BET
    now = _hand(round.house, bet, hand and hand["decision"], margins)
    before = _hand(round.house, Bet.from_json(stood) if stood else NO_BET, decision, seen)
    if (hand and now.playing) or (stood and before.playing):
        return
    war_wager = round.war_wagers.get(seat, stood)
    at_war = _hand(round.house, Bet.from_json(war_wager) if war_wager else NO_BET, decision, seen)
    gains: Counter[bool] = Counter()
    for stack in now.gains.keys() | before.gains.keys() | at_war.gains.keys():
        name, for_dealer = stack
        start, wager = (at_war, war_wager) if name == "war" else (before, stood)
        gain = now.gains.get(stack, 0) - start.gains.get(stack, 0)
        origin = wager and wager.get("initial_origin" if name == "war" else f"{name}_origin")
        kind = "tie" if name == "tie" else "initial"
        if origin == "carried" and not for_dealer and getattr(bet, kind) < getattr(start.bet, kind):
            # Lowering a carried amount is no late change, so what it saves the seat does not count.
            lowered = replace(start, bet=replace(start.bet, **{kind: getattr(bet, kind)}))
            gain = min(gain, now.gains.get(stack, 0) - lowered.gains.get(stack, 0))
        gains[for_dealer] += gain
    gain = max(gains.values(), default=0)
    if gain > round.limit:
        raise Discrepancy(
            f"The dealer alone gained seat {seat} {gain} cents in round {shown['number']}; "
            f"the limit is {round.limit}."
        )


def _margins(shown: Json, hand: Json) -> list[int]:
    """Of the deals that are out."""
    pairs = zip(hand["cards"], shown["dealer"], strict=False)
    margins = [margin(own["card"], other["card"]) for own, other in pairs if own["card"] and other["card"]]
    if hand["outcome"] == "tie":
        return [apart for apart in margins if not apart]
    return margins if hand["outcome"] else []


def _hand(house: HouseRules, bet: Bet, decision: Json | None, margins: list[int]) -> RealHand:
    choice, war_tie = (decision["choice"], cents(decision["tie"])) if decision else (None, 0)
    return RealHand(house, bet, choice, war_tie, margins)
