"""Sets the screen against the felt, and puts the screen right with the table's own corrections."""

from collections.abc import Callable
from functools import partial
from itertools import takewhile
from typing import Any

from hardware_sim.equipment.shoe import DrawnCard, SimulatedShoe
from hardware_sim.felt import RealRound
from hardware_sim.people.screen import Confused, DealerScreen


class Corrector:
    def __init__(self, screen: DealerScreen, shoe: SimulatedShoe) -> None:
        self._screen, self._shoe = screen, shoe
        self._latest = 0
        self._ghosts: list[int] = []
        self._due: list[Callable[[], None]] = []
        self._amounts_due: list[Callable[[], None]] = []
        self.burns_are_wrong = False
        self.forget()

    def forget(self) -> None:
        """Takes the screen as it stands."""
        self._latest = max([self._latest, *self._screen.draws])
        self._ghosts, self._due, self._amounts_due, self.burns_are_wrong = [], [], [], False

    def recognise(self, drawn: DrawnCard | None) -> None:
        """Finds a card just drawn among the screen's new cards. Any other new one is no card at all."""
        new = {number: each for number, each in self._screen.draws.items() if number > self._latest}
        self._latest = max([self._latest, *new])
        if drawn and new:
            drawn.draw = next((number for number in new if not new[number]["blank"]), max(new))
            del new[drawn.draw]
        self._ghosts += new

    def take_ghost(self) -> int | None:
        self.recognise(None)
        return self._ghosts.pop() if self._ghosts else None

    def owe(self, felt: RealRound, do: str, reason: str, **fields: Any) -> None:
        """Notes a correction to make when the mistake is noticed."""
        felt.muddled = True
        self._due.append(partial(self._screen.correct, do, reason, round=felt.number, **fields))

    def owe_amount(self, felt: RealRound, seat: int) -> None:
        """It comes before any other correction, since the chips are in front of whoever reads the call."""
        felt.muddled = True
        true = {"round": felt.number, "seat": seat, **felt.hands[seat].bet.keyed}
        self._amounts_due.append(partial(self._screen.correct, "correct_wager", "Keyed wrongly", **true))

    def owe_discard(self, felt: RealRound, drawn: DrawnCard, reason: str) -> None:
        felt.muddled = True
        self._due.append(
            lambda: self._screen.correct("discard_card", reason, round=felt.number, draw=drawn.draw)
        )

    def open_round(self, felt: RealRound) -> None:
        """Presses `deal`, unless the cards have already opened the round."""
        if self._screen.round["number"] < felt.number:
            self.rule_on_cards()
        if self._screen.round["number"] < felt.number:
            self._screen.do("deal")

    def rule_on_cards(self) -> None:
        """The dealer plays on after a false read. Any other alarm about the cards is left for a person."""
        for alert in self._screen.view["alerts"]:
            if alert["remedy"] == "rule_on_cards" and not (
                alert["code"] == "surplus_card" and self._shoe.misreported
            ):
                raise Confused(f"The table has stopped the game: {alert['text']}")
        if self._screen.alert("surplus_card"):
            self._screen.with_floor("rule_on_cards", "The shoe misread", ruling="play_on")

    def mend(self, felt: RealRound, *, deal_is_out: bool = False) -> None:
        """First the amounts, then which cards came out, then where they went, and last what they are."""
        screen = self._screen
        if felt.muddled:
            # A message that broke off is taken for an unread card some seconds later.
            self.recognise(None)
        self.open_round(felt)
        correct = partial(screen.correct, round=felt.number)
        while self._amounts_due:
            self._amounts_due.pop()()
        while self._ghosts:
            correct("remove_card", "No card came out", draw=self._ghosts.pop())
        following = None
        for drawn in reversed(felt.drawn):
            if drawn.draw is None:
                card = drawn.card if drawn.face_up else None
                correct("insert_card", "The shoe missed a card", before=following, card=card)
                self.recognise(drawn)
            following = drawn.draw
        while self._due:
            self._due.pop(0)()
        # Until the deal is out, the table would only ask for the burns that it thinks are still due.
        if self.burns_are_wrong and (deal_is_out or screen.round["settled"]):
            self._say_which_were_burned(felt)
            self.burns_are_wrong = not deal_is_out
        if not self.burns_are_wrong:
            shown = screen.draws
            for drawn in felt.drawn:
                if drawn.face_up and shown.get(drawn.draw or 0, {}).get("card") != drawn.card:
                    self._mend_value(felt, drawn)
                    shown = screen.draws

    def _say_which_were_burned(self, felt: RealRound) -> None:
        # The round's record opens with whatever was burned since the last one.
        first = felt.drawn[0].draw
        recorded = (each["draw"] for each in self._screen.recall(felt.number)["draws"])
        burned = [*takewhile(lambda draw: draw != first, recorded)]
        burned += [drawn.draw for drawn in felt.drawn if drawn.draw and not drawn.face_up]
        self._screen.correct("correct_burns", "Wrong number of burns", round=felt.number, burned=burned)

    def _mend_value(self, felt: RealRound, drawn: DrawnCard) -> None:
        shown = self._screen.draws.get(drawn.draw or 0)
        if shown is None or shown["face"] == "down":
            return
        if drawn.clean:
            raise Confused(f"The table was told {drawn.card} clearly, and the screen shows {shown['card']}.")
        if shown["face"] == "unread" and shown["place"]["kind"] != "discard":
            self._screen.do("card", card=drawn.card)
        else:
            self._screen.correct(
                "change_card", "Misread", round=felt.number, draw=drawn.draw, card=drawn.card
            )
