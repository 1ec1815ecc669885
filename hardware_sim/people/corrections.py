"""Sets the screen against the felt, and puts the screen right with the table's own corrections.

The fixes are worked out from what differs, whatever mistakes led there, and again after each correction.
"""

from collections.abc import Iterator
from itertools import takewhile
from random import Random

from hardware_sim.equipment.shoe import DrawnCard, SimulatedShoe
from hardware_sim.felt import NO_BET, Bet, RealRound
from hardware_sim.house import Json, cents, hands_in_play, written
from hardware_sim.people.paying import Payer, has_difference
from hardware_sim.people.screen import Confused, DealerScreen

_MOST_CORRECTIONS = 40
_MOST_FIXES = 20
_REASONS = {
    "correct_wager": "Keyed wrongly",
    "skip_seat": "Seat skipped",
    "correct_decision": "Wrong key",
    "change_card": "Misread",
    "insert_card": "The shoe missed a card",
    "remove_card": "No card came out",
    "discard_card": "Dealt out of turn",
    "correct_burns": "Wrong number of burns",
    "correct": "Several mistakes",
}


class Corrector:
    def __init__(self, screen: DealerScreen, shoe: SimulatedShoe, payer: Payer, chance: Random) -> None:
        self._screen, self._shoe, self._payer, self._chance = screen, shoe, payer, chance
        self._latest = 0
        self._ghosts: list[int] = []
        """Cards on the screen that never left the shoe."""
        self._discarded: set[int] = set()
        self.burns_are_wrong = False
        self.forget()

    def forget(self) -> None:
        """Takes the screen as it stands."""
        self._latest = max([self._latest, *self._screen.draws])
        self._ghosts, self._discarded, self.burns_are_wrong = [], set(), False

    def recognise(self, drawn: DrawnCard | None) -> None:
        """Finds a card just drawn among the screen's new cards. Any other new one is no card at all."""
        new = self._new_draws()
        if drawn and new:
            drawn.draw = next((number for number in new if not new[number]["blank"]), max(new))
            del new[drawn.draw]
        self._ghosts += new

    def take_ghost(self) -> int | None:
        self.recognise(None)
        return self._ghosts.pop() if self._ghosts else None

    def open_round(self, felt: RealRound) -> None:
        """Touches a forgotten Load, and then Deal unless the cards have opened the round."""
        screen = self._screen
        if screen.round["number"] < felt.number and screen.view["phase"] == "no_shoe":
            screen.confirm_felt()
            screen.do("load_shoe")
        if screen.round["number"] < felt.number:
            self.rule_on_cards()
        if screen.round["number"] < felt.number:
            screen.do("deal")

    def rule_on_cards(self) -> None:
        """The dealer plays on after a false read. Any other alarm about the cards is left for a person."""
        for alert in self._screen.view["alerts"]:
            if alert["remedy"] == "rule_on_cards" and not (
                alert["code"] == "surplus_card" and self._shoe.misreported
            ):
                raise Confused(f"The table has stopped the game: {alert['text']}")
        if self._screen.alert("surplus_card"):
            self._screen.with_floor("rule_on_cards", "The shoe misread", ruling="play_on")

    def put_right(self, felt: RealRound, *, deal_is_out: bool = False, guesses: bool = False) -> None:
        """Corrects the round in hand until the screen matches it, in one go or a fix at a time.

        A wrong carried amount may be left, unless `guesses` says not or a difference hangs on it.
        """
        if felt.muddled:
            # A message that broke off is taken for an unread card some seconds later.
            self.recognise(None)
        self.open_round(felt)
        if felt.muddled or felt.guesses:
            noticed = {seat for seat in felt.guesses if guesses or self._chance.random() < 0.3}
            self._correct_until_it_matches(felt, noticed, deal_is_out)

    def _correct_until_it_matches(self, felt: RealRound, noticed: set[int], deal_is_out: bool) -> None:
        """`noticed` are the seats whose wrong carried amounts are to be put right too."""
        say_burns, at_once = self.burns_are_wrong, self._chance.random() < 0.5
        for _ in range(_MOST_CORRECTIONS):
            shown = self._screen.look_up(felt.number)
            noticed |= {hand["seat"] for hand in shown["hands"] if has_difference(hand)}
            seats, cards = list(self._seats(felt, shown, noticed)), list(self._cards(felt))
            # The burns can be named once the screen has the war and all its cards. Until the deal is out,
            # the table would only ask for those that it thinks are still due.
            has_the_war = not cards and all(fix["do"] != "correct_decision" for fix in seats)
            if say_burns and has_the_war and (deal_is_out or self._screen.round["settled"]):
                cards = [self._burns(felt, shown)]
            values = list(self._values(felt, shown))
            if not (fixes := seats + cards + values):
                self.burns_are_wrong &= not deal_is_out
                return
            if not (seats or cards or say_burns) and self._key_unread_card(shown, values[0]):
                self._payer.card_comes(felt)
                continue
            fixes = fixes[:_MOST_FIXES] if at_once else [self._any_one(fixes, shown)]
            # On wrong amounts, the differences on a seat's two wagers could cancel out and show as none.
            noticed |= self._correct(felt, shown, fixes)
            say_burns &= all(fix["do"] != "correct_burns" for fix in fixes)
        raise Confused(
            f"Round {felt.number} still differs from the felt after {_MOST_CORRECTIONS} corrections."
        )

    def has_other_wagers(self, felt: RealRound) -> bool:
        """Whether the screen's round has a seat, an amount or a decision that the felt's has not."""
        shown = self._screen.round
        if shown["number"] != felt.number:
            return True
        wagers = {seat: Bet.from_json(hand["wager"]) for seat, hand in hands_in_play(shown).items()}
        keyed = {seat: felt.as_keyed(seat) for seat in felt.hands}
        return wagers != {seat: hand.bet for seat, hand in keyed.items()} or any(
            decision_of(hand) != (real.choice, real.war_tie)
            for seat, hand in hands_in_play(shown).items()
            if (real := keyed[seat]).choice
        )

    def put_amounts_right(self, felt: RealRound) -> None:
        """For a round whose cards have been cleared away."""
        shown = self._screen.look_up(felt.number)
        if fixes := list(self._seats(felt, shown, set(felt.guesses))):
            self._correct(felt, shown, fixes)

    def void(self, felt: RealRound, reason: str) -> None:
        """Once the screen matches the felt, amounts and all, and its calls have been carried out."""
        self._correct(felt, self._screen.look_up(felt.number), [{"do": "void_round"}], reason)
        felt.give_all_back()

    def _new_draws(self) -> dict[int, Json]:
        new = {number: each for number, each in self._screen.draws.items() if number > self._latest}
        self._latest = max([self._latest, *new])
        return new

    def _seats(self, felt: RealRound, shown: Json, noticed: set[int]) -> Iterator[Json]:
        hands = hands_in_play(shown)
        for seat in sorted(hands.keys() - felt.hands.keys()):
            if seat in felt.skipped:
                yield {"do": "skip_seat", "seat": seat}
            else:
                yield {"do": "correct_wager", "seat": seat, **NO_BET.keyed}
        for seat, real in felt.hands.items():
            hand, keyed = hands.get(seat), felt.as_keyed(seat)
            if hand is None and self._chance.random() < 0.25 and real.bet.initial and not felt.seats_only:
                yield {"do": "correct_wager", "seat": seat, "initial": 0, "no_amount": True}
            elif (
                hand is None
                or Bet.from_json(hand["wager"]) != keyed.bet
                or seat in noticed & felt.guesses.keys()
            ):
                yield {"do": "correct_wager", "seat": seat, **real.bet.keyed}
            if hand and real.choice and decision_of(hand) != (real.choice, keyed.war_tie):
                yield {
                    "do": "correct_decision",
                    "seat": seat,
                    "choice": real.choice,
                    "tie": written(keyed.war_tie),
                }

    def _cards(self, felt: RealRound) -> Iterator[Json]:
        """An `insert_card` also holds the real card as `missed`, which is never sent."""
        for ghost in self._ghosts:
            yield {"do": "remove_card", "draw": ghost}
        missed: list[DrawnCard] = []
        for drawn in (*felt.drawn, None):
            if drawn and drawn.draw is None:
                missed.append(drawn)
                continue
            for each in missed:
                card = each.card if each.face_up else None
                yield {"do": "insert_card", "before": drawn and drawn.draw, "card": card, "missed": each}
            missed = []
        for drawn in felt.discards:
            if drawn.draw and drawn.draw not in self._discarded:
                yield {"do": "discard_card", "draw": drawn.draw}

    def _burns(self, felt: RealRound, shown: Json) -> Json:
        # The round's record opens with whatever was burned since the last one.
        own = {drawn.draw for drawn in felt.drawn}
        before = takewhile(lambda draw: draw not in own, (each["draw"] for each in shown["draws"]))
        burned = [drawn.draw for drawn in felt.drawn if drawn in felt.discards or not drawn.face_up]
        return {"do": "correct_burns", "burned": [*before, *burned]}

    def _values(self, felt: RealRound, shown: Json) -> Iterator[Json]:
        cards = {each["draw"]: each for each in shown["draws"] if each["face"] != "down"}
        for drawn in felt.drawn:
            if drawn.face_up and (seen := cards.get(drawn.draw)) and seen["card"] != drawn.card:
                if drawn.clean:
                    raise Confused(
                        f"The table was told {drawn.card} clearly, and the screen shows {seen['card']}."
                    )
                yield {"do": "change_card", "draw": drawn.draw, "card": drawn.card}

    def _key_unread_card(self, shown: Json, fix: Json) -> bool:
        """The oldest unread card takes its value with no correction."""
        unread = next((each for each in shown["draws"] if each["face"] == "unread"), None)
        if not unread or unread["draw"] != fix["draw"] or unread["place"]["kind"] == "discard":
            return False
        self._screen.do("card", card=fix["card"])
        return True

    def _any_one(self, fixes: list[Json], shown: Json) -> Json:
        """Any that can be made by itself: a round keeps at least one seat."""
        if len(hands_in_play(shown)) == 1:
            fixes = [
                fix for fix in fixes if fix["do"] != "skip_seat" and not NO_BET.keyed.items() <= fix.items()
            ]
        return self._chance.choice(fixes)

    def _correct(
        self, felt: RealRound, shown: Json, fixes: list[Json], reason: str | None = None
    ) -> set[int]:
        """Previews, answers "Have chips moved?" and commits. Gives the seats whose paid calls it changed."""
        inserted = [fix.pop("missed") for fix in fixes if fix["do"] == "insert_card"]
        fields: Json = dict(fixes[0]) if len(fixes) == 1 else {"do": "correct", "fixes": fixes}
        do, screen = fields.pop("do"), self._screen
        fields["round"] = felt.number
        asked: list[int] = []
        if self._payer.has_moved_chips(felt):
            asked = screen.preview(do, paid="not_yet", **fields)["ask_paid"]
        answers = self._payer.answer(felt, asked)
        preview = screen.correct(do, reason or _REASONS[do], paid=_paid(felt, answers, asked), **fields)

        amounts = {fix["seat"] for fix in fixes if fix["do"] == "correct_wager"}
        for seat in amounts:
            # Putting a carried amount right marks nothing done, whatever `paid` says.
            if felt.guesses.pop(seat, None) and seat not in asked:
                del answers[seat]
        if all(_restates(fix, felt, shown) for fix in fixes):
            answers = {}
        self._payer.answered(felt, answers, preview)
        self._note_cards(fixes, inserted)
        return {seat for seat in asked if answers.get(seat) == "screen"}

    def _note_cards(self, fixes: list[Json], inserted: list[DrawnCard]) -> None:
        removed = [fix["draw"] for fix in fixes if fix["do"] == "remove_card"]
        self._ghosts = [ghost for ghost in self._ghosts if ghost not in removed]
        self._discarded |= {fix["draw"] for fix in fixes if fix["do"] == "discard_card"}
        if inserted:
            new = self._new_draws()
            if len(new) != len(inserted):
                raise Confused(
                    f"The dealer inserted {len(inserted)} cards, and the screen has {len(new)} more."
                )
            for drawn, number in zip(inserted, new, strict=True):
                drawn.draw = number


def decision_of(hand: Json) -> tuple[str, int] | None:
    return hand["decision"] and (hand["decision"]["choice"], cents(hand["decision"]["tie"]))


def _restates(fix: Json, felt: RealRound, shown: Json) -> bool:
    """Whether a fix does no more than put carried amounts right."""
    hand = hands_in_play(shown).get(fix.get("seat", 0))
    if fix["do"] != "correct_wager" or hand is None or fix["seat"] not in felt.hands:
        return False
    wager = hand["wager"]
    changed = [kind for kind in ("initial", "tie", "for_dealer") if wager[kind] != fix[kind]]
    return all(wager.get(f"{kind}_origin") == "carried" for kind in changed)


def _paid(felt: RealRound, answers: dict[int, str], asked: list[int]) -> str | dict[int, str]:
    """One word answers the question for the whole table, so it must be true of the seats not asked too."""
    untold = any(felt.chips[seat].how for seat, answer in answers.items() if answer == "not_yet")
    if len(set(answers.values())) == 1 and not (asked and untold):
        return answers[1]
    return {seat: answer for seat, answer in answers.items() if answer != "nothing"}
