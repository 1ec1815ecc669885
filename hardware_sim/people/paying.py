"""The dealer's hands on the chips: obeying the screen or paying the felt, and saying afterwards which.

Every chip that moves is counted in the round's `chips`, for the checker. Once the screen matches the felt
the dealer does whatever it calls, so a wrong call moves the wrong chips.
"""

from collections.abc import Collection
from random import Random

from hardware_sim.felt import Bet, RealHand, RealRound, SeatChips, Stack
from hardware_sim.house import Json, cents
from hardware_sim.people.screen import DealerScreen

ROUNDS_REMEMBERED = 60
_DIFFERENCE = "difference"
_NEED_AN_AMOUNT = (("tie", False), ("war_tie", False), ("initial", True), ("war", True))
"""With seats only, these stacks get no call."""
_SIGNS = {"pay": 1, "take": -1, "surrender": -1, "push": 0, "return": 0}


class Payer:
    def __init__(self, screen: DealerScreen, chance: Random) -> None:
        self._screen, self._chance = screen, chance
        self._rounds: dict[int, RealRound] = {}
        self._volunteers = self._answers_for_all = False

    def round_opens(self, felt: RealRound) -> None:
        self._rounds = {n: each for n, each in self._rounds.items() if n > felt.number - ROUNDS_REMEMBERED}
        self._rounds[felt.number] = felt
        # A program may answer unasked. The console answers only if asked, for those seats or for all.
        style = self._chance.randrange(3)
        self._volunteers, self._answers_for_all = style == 0, style == 1

    def card_comes(self, felt: RealRound) -> None:
        """Whatever the screen calls after this card has not been obeyed."""
        for chips in felt.chips.values():
            if chips.how == "screen":
                chips.how = None

    def pay_the_felt(self, felt: RealRound, seat: int) -> None:
        chips, gains = felt.chips[seat], felt.hands[seat].gains if seat in felt.hands else {}
        chips.moved, chips.carried_out, chips.how = gains, dict(gains), "felt"

    def settle_unchecked(self, felt: RealRound) -> None:
        """A deal is out and the screen may be wrong. The dealer waits, obeys it, or pays the felt."""
        habits = self._chance.choice((["wait"], ["obey"], ["felt"], ["obey", "felt", "wait"]))
        shown = self._screen.round
        hands = {hand["seat"]: hand for hand in shown["hands"]} if shown["number"] == felt.number else {}
        for seat in sorted(felt.hands.keys() | hands.keys()):
            habit = self._chance.choice(habits)
            if habit == "felt":
                self.pay_the_felt(felt, seat)
            elif habit == "obey" and seat in hands and _is_plausible(felt, shown, hands[seat]):
                _obey(felt, hands[seat])

    def keep_up(self, felt: RealRound) -> None:
        """In the middle of a round, obeys the screen at each seat where it matches the felt."""
        shown = self._screen.round
        if shown["number"] == felt.number:
            for hand in shown["hands"]:
                if _matches(felt, shown, hand) and _is_plausible(felt, shown, hand):
                    _obey(felt, hand)

    def settle_differences(self, felt: RealRound) -> None:
        """A correction in the middle of a war may leave one, which is settled before the next card."""
        shown = self._screen.round
        if shown["number"] == felt.number and any(map(has_difference, shown["hands"])):
            self.finish(felt)

    def finish(self, felt: RealRound) -> None:
        """The screen has been put right, so the dealer does all that is left on it, for any round."""
        self._screen.confirm_felt()
        view = self._screen.view
        for shown in (*view["outstanding"], view["round"]):
            if real := self._rounds.get(shown["number"]):
                for hand in shown["hands"]:
                    _obey(real, hand)
                # In an open round, a difference left on the screen would be mixed with the war's.
                differs = any(map(has_difference, shown["hands"]))
                if (differs and not shown["settled"]) or (real.muddled and self._chance.random() < 0.3):
                    self._touch_done(real)
        for chips in felt.chips.values():
            chips.how = "screen"

    def has_moved_chips(self, felt: RealRound) -> bool:
        return any(chips.how for chips in felt.chips.values())

    def answer(self, felt: RealRound, asked: Collection[int]) -> dict[int, str]:
        """The truth about each seat's chips, for a correction's `paid`."""
        shown = self._screen.round
        for hand in shown["hands"] if shown["number"] == felt.number else ():
            # A seat that was obeyed may have a new call since, such as a forgotten Tie Wager or a surrender.
            chips = felt.chips[hand["seat"]]
            if chips.how == "screen" and _is_plausible(felt, shown, hand):
                _obey(felt, hand)
            elif chips.how == "screen" and _has_only_new_calls(chips, hand):
                chips.how = None
        answers, for_all = {}, self._volunteers or (self._answers_for_all and bool(asked))
        for seat in range(1, self._screen.view["limits"]["seats"] + 1):
            chips = felt.chips[seat]
            untouched = "nothing" if self._volunteers and not chips.moved else "not_yet"
            answers[seat] = chips.how if chips.how and (for_all or seat in asked) else untouched
        return answers

    def answered(self, felt: RealRound, answers: dict[int, str], preview: Json) -> None:
        """The console now knows what was done, so whatever it calls at those seats is still to do."""
        if not (shown := preview["round"]):
            return
        right = {hand["seat"] for hand in shown["hands"] if _matches(felt, shown, hand)}
        for seat, answer in answers.items():
            chips = felt.chips[seat]
            if answer == "screen":
                chips.how = None
            if answer == "screen" or (answer == "felt" and seat in right):
                _forget_calls(chips)
            elif answer == "felt":
                chips.carried_out = dict(chips.moved)

    def _touch_done(self, felt: RealRound) -> None:
        self._screen.do("calls_done", round=felt.number)
        for chips in felt.chips.values():
            _forget_calls(chips)


def has_difference(hand: Json) -> bool:
    return bool(cents(hand["difference"]) or cents(hand["difference_for_dealer"]) or hand["overturned"])


def _has_only_new_calls(chips: SeatChips, hand: Json) -> bool:
    called = {(call["wager"], call["for_dealer"]) for call in hand["calls"]}
    return bool(called) and called.isdisjoint(chips.carried_out) and not has_difference(hand)


def _forget_calls(chips: SeatChips) -> None:
    chips.carried_out = {stack: gain for stack, gain in chips.carried_out.items() if stack in chips.uncalled}


def _matches(felt: RealRound, shown: Json, hand: Json) -> bool:
    """Whether the screen has this seat's cards, result and amounts as they are, or as they were carried."""
    if hand["seat"] not in felt.hands:
        return False
    real = felt.as_keyed(hand["seat"])
    cards = [[each["card"] for each in cards] for cards in (hand["cards"], shown["dealer"])]
    return (
        cards == [real.cards, felt.dealer]
        and hand["outcome"] == real.outcome
        and Bet.from_json(hand["wager"]) == real.bet
    )


def _is_plausible(felt: RealRound, shown: Json, hand: Json) -> bool:
    """Whether a dealer could obey at this seat without seeing that the screen is wrong."""
    real = felt.hands.get(hand["seat"])
    if real is None or not hand["calls"] or hand["outcome"] == "returned" or has_difference(hand):
        return False
    if (len(hand["cards"]), len(shown["dealer"])) != (len(real.cards), len(felt.dealer)):
        return False
    if felt.chips[hand["seat"]].how == "felt":
        return False
    # To settle a stack that has no call, the dealer looks at the cards.
    if any(_uncalled(felt, hand).values()) and not _matches(felt, shown, hand):
        return False
    # A carried Tie Wager that is not on the felt is passed over, if all else is right.
    absent = [call for call in hand["calls"] if not real.stake((call["wager"], call["for_dealer"]))]
    return not absent or (all(call["carried"] for call in absent) and _matches(felt, shown, hand))


def _uncalled(felt: RealRound, hand: Json) -> dict[Stack, int]:
    """The gains on stacks that the screen knows nothing of, such as a Tie Wager beside a carried amount."""
    seat, gains = hand["seat"], felt.hands[hand["seat"]].gains
    if felt.seats_only:
        return {stack: gains.get(stack, 0) for stack in _NEED_AN_AMOUNT}
    if seat in felt.guesses and not cents(hand["wager"]["tie"]):
        return {stack: gain for stack, gain in gains.items() if stack[0] == "tie"}
    return {}


def _obey(felt: RealRound, hand: Json) -> None:
    chips, real = felt.chips[hand["seat"]], felt.hands.get(hand["seat"])
    chips.how = "screen"
    due = {
        (_DIFFERENCE, False): cents(hand["difference"]),
        (_DIFFERENCE, True): cents(hand["difference_for_dealer"]),
    }
    if real and hand["overturned"]:
        now, before = (real.worth(hand[key], real.bet.initial) for key in ("outcome", "overturned"))
        due[_DIFFERENCE, False] += sum(now.values()) - sum(before.values())
    else:
        for call in hand["calls"]:
            due[call["wager"], call["for_dealer"]] = _gain(
                call, real, guessed=call["carried"] or felt.seats_only
            )
    for stack, gain in due.items():
        if (gain or stack[0] != _DIFFERENCE) and chips.carried_out.get(stack) != gain:
            chips.moved[stack] = chips.moved.get(stack, 0) + gain
            chips.carried_out[stack] = gain
    if real:
        uncalled = _uncalled(felt, hand)
        chips.moved |= uncalled
        chips.carried_out |= uncalled
        chips.uncalled |= uncalled.keys()


def _gain(call: Json, real: RealHand | None, *, guessed: bool) -> int:
    """A call on a carried amount, or on none, is settled at its odds on the stake that lies there."""
    sign = _SIGNS[call["action"]]
    stake = real.stake((call["wager"], call["for_dealer"])) if real else 0
    if not (guessed and real) or stake == cents(call["stake"]):
        return sign * cents(call["amount"])
    if call["action"] == "surrender":
        return real.worth("surrender", stake)["initial"]
    return sign * stake * (int(call["odds"]) if call["action"] == "pay" else 1)
