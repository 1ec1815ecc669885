"""One seat's amounts, and its choice in a tie. A preset replaces an amount and a chip adds to it."""

from abc import abstractmethod
from collections.abc import Callable, Iterable
from dataclasses import replace
from functools import partial
from typing import Literal

from dealer_assist.game.money import LARGEST_AMOUNT, ZERO, Money
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import HandView, RoundView, SeatView, View
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.entry import AmountEntry, numbered

Spot = Literal["initial", "tie", "for_dealer"]

_NAMES: dict[Spot, str] = {"initial": "Wager", "tie": "Tie Wager", "for_dealer": "For the dealer"}
_PRESETS = 6
_ROUND_AMOUNTS = [
    Money.parse(amount) for amount in (1, 5, 10, 15, 25, 50, 100, 200, 500, 1000, 2000, 5000, 10_000)
]
_CHIPS = [Money.parse(chip) for chip in (1, "2.50", 5, 25, 100, 500, 1000, 5000)]


def seat_of(view: View, seat: int) -> SeatView:
    return next((each for each in view.seats if each.seat == seat), SeatView(seat, None, (), ZERO, False))


def presets(recent: Iterable[Money], least: Money, most: Money, count: int = _PRESETS) -> list[Money]:
    """Recent amounts, topped up with round ones. In order of size, so that they move about little."""
    likely = [*recent, least, *(amount for amount in _ROUND_AMOUNTS if least <= amount <= most)]
    return sorted(list(dict.fromkeys(filter(None, likely)))[:count])


def _tie_presets(view: View, seat: int, count: int = _PRESETS) -> list[Money]:
    return presets([seat_of(view, seat).last_tie], view.limits.tie_minimum, view.limits.tie_maximum, count)


class Amounts(Panel):
    def __init__(self, stack: PanelStack, seat: int, wager: Wager | None, spot: Spot = "initial") -> None:
        super().__init__(stack)
        self.seat, self.wager, self._spot = seat, wager or Wager(), spot
        self._chips_on_keypad = False

    @abstractmethod
    def change(self, wager: Wager) -> None: ...

    @abstractmethod
    def finish(self) -> None: ...

    def amounts_page(self, prompt: str, main: str, *extra: Key) -> Page:
        amount: Money = getattr(self.wager, self._spot)
        other = partial(
            AmountEntry, self.stack, f"Seat {self.seat}. {_NAMES[self._spot]}:", self._replace, self.seat
        )
        replacing = numbered(
            [
                Key(each.spoken, partial(self._replace, each), tone="chosen" if each == amount else "plain")
                for each in self._presets()
            ]
        )
        adding = [
            Key(f"Add {chip.spoken}", partial(self._set, amount + chip), counts=True, art=chip)
            for chip in _CHIPS
            if chip <= max(self.stack.view.limits.maximum, Money(100_00))
        ]
        if self._chips_on_keypad:
            adding = numbered(adding)
            replacing, extra = _off_keypad(replacing), tuple(_off_keypad(extra))
        none = Key("Leaves" if self._spot == "initial" else "None", self._clear, "0")
        chips = Key(
            "Chips", self._swap_keypad, "+", "on keypad", "chosen" if self._chips_on_keypad else "plain"
        )
        return Page(
            f"Seat {self.seat}. {prompt}{_NAMES[self._spot]}: {amount.spoken if amount else 'none'}",
            top=[*replacing, Key("Other amount", lambda: self.stack.open(other()), "."), none],
            bottom=[*adding, chips, *self._spot_keys(), *extra],
            main=Key(main, self.finish),
            seat=self.seat,
        )

    def _presets(self) -> list[Money]:
        view, limits = self.stack.view, self.stack.view.limits
        if self._spot == "tie":
            return _tie_presets(view, self.seat)
        if self._spot == "for_dealer":
            return presets((), Money(1_00), limits.maximum)
        return presets(seat_of(view, self.seat).usual, limits.minimum, limits.maximum)

    def _spot_keys(self) -> list[Key]:
        spots: dict[Spot, str] = {"tie": "/", "for_dealer": "9"}
        if not (self.stack.view.rules.tie_odds or self.wager.tie):
            del spots["tie"]
        return [
            Key(
                _NAMES[spot],
                partial(self._turn_to, spot),
                cap,
                tone="chosen" if spot == self._spot else "plain",
            )
            for spot, cap in spots.items()
        ]

    def _turn_to(self, spot: Spot) -> None:
        self._spot = "initial" if spot == self._spot else spot

    def _swap_keypad(self) -> None:
        self._chips_on_keypad = not self._chips_on_keypad

    def _set(self, amount: Money) -> None:
        if amount > LARGEST_AMOUNT:
            self.stack.say(f"An amount is {LARGEST_AMOUNT.spoken} at most.")
        else:
            amounts: dict[Spot, Money] = {spot: getattr(self.wager, spot) for spot in _NAMES} | {
                self._spot: amount
            }
            self.change(Wager(amounts["initial"], amounts["tie"], amounts["for_dealer"]))

    def _replace(self, amount: Money) -> None:
        self._set(amount)
        self.finish()

    def _clear(self) -> None:
        if self._spot == "initial":
            self.change(Wager())
            self.finish()
        else:
            self._replace(ZERO)


def _off_keypad(keys: Iterable[Key]) -> list[Key]:
    return [replace(key, cap=None) for key in keys]


class AskDecision(Panel):
    def __init__(
        self, stack: PanelStack, round_: RoundView, hand: HandView, then: Callable[[Decision], object]
    ) -> None:
        super().__init__(stack)
        self._round, self.hand, self._then = round_, hand, then

    def page(self) -> Page:
        view, seat = self.stack.view, self.hand.seat
        # The view has only today's rules. Under others, the preview refuses what they did not offer.
        other_rules = self._round.rules_version != view.rules_version
        refusal = None if view.rules.surrender or other_rules else "This house offers no surrender."
        choices = [
            self._key("War", Decision("war"), 1),
            replace(self._key("Surrender", Decision("surrender"), 2), refusal=refusal),
        ]
        ties = []
        if (view.rules.offers_war_tie or other_rules) and not self._round.seats_only:
            for cap, tie in enumerate(_tie_presets(view, seat, count=5), 3):
                ties.append(
                    replace(self._key(tie.spoken, Decision("war", tie), cap), note="war with Tie Wager")
                )
            ties.append(Key("Other amount", self._ask_amount, ".", "war with Tie Wager"))
        return Page(f"Seat {seat}. What did the player choose?", choices, ties, seat=seat)

    def _key(self, label: str, decision: Decision, cap: int) -> Key:
        chosen = decision == self.hand.decision
        return Key(label, partial(self._then, decision), str(cap), tone="chosen" if chosen else "plain")

    def _ask_amount(self) -> None:
        def to_war(tie: Money) -> None:
            self._then(Decision("war", tie))

        self.stack.open(
            AmountEntry(self.stack, f"Seat {self.hand.seat}. Tie Wager on the war:", to_war, self.hand.seat)
        )
