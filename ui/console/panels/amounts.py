"""The wager pad: one seat's amounts, for the next round or in a correction.

Every key keeps its place at every seat, and none but the gold one closes the pad. So a second touch always
lands on the key that the dealer was looking at. Each key takes effect at once, a digit included.
"""

from abc import abstractmethod
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import partial
from typing import Literal

from dealer_assist.game.chips import COIN
from dealer_assist.game.money import LARGEST_AMOUNT, ZERO, Money
from dealer_assist.game.wagers import Wager
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.view import SeatView, View
from dealer_assist.table.views.quick_amounts import quick_side_amounts
from ui.console import keypad_map
from ui.console.page import GAP, Figure, Key, Page, Shorthand
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.entry import DIGITS, LONGEST_AMOUNT, WhichSeat
from ui.typed_amounts import THOUSAND, comma_of, echoed, point_of, read_amount
from ui.widgets.chips import chip_of, short_mark
from ui.widgets.keypad import BACK

Spot = Literal["initial", "tie", "for_dealer"]

_NAMES: dict[Spot, str] = {"initial": "Wager", "tie": "Tie Wager", "for_dealer": "For the dealer"}
_QUICK = len(keypad_map.QUICK_AMOUNTS)
_FIGURES = len(DIGITS) + 1
_PENNSYLVANIAS_KEYS = [Money.parse(chip) for chip in (1, "2.50", 5, 25, 100, 500, 1000, 5000)]


def seat_of(view: View, seat: int) -> SeatView:
    return next((each for each in view.seats if each.seat == seat), SeatView(seat, None, (), ZERO, False))


def quick_amounts(view: View, spot: Spot) -> Sequence[Money]:
    """The same at every seat. They change only with the limits or the chips."""
    if spot == "initial":
        return view.quick_amounts
    limits = view.limits
    least, most = (limits.tie_minimum, limits.tie_maximum) if spot == "tie" else (ZERO, limits.maximum)
    return quick_side_amounts(least, most, view.house.chips)


def _chips_to_add(view: View) -> list[Money]:
    """Smallest first. Where there are more than keys, coin and then the smallest are left to the digits."""
    chips, maximum = view.house.chips, view.limits.maximum
    if chips.by_custom:
        return [chip for chip in _PENNSYLVANIAS_KEYS if chip <= max(maximum, Money(100_00))]
    within = [chip for chip in chips.colours if chip <= max(maximum, chips.smallest)]
    return sorted(sorted(within, key=lambda chip: chips.colours[chip] == COIN)[:_FIGURES])


@dataclass(slots=True)
class Typing:
    """An amount from its first key until the dealer turns to something else."""

    before: Wager
    ends_with_enter: bool
    """It began with Other amount, as on the keypad, and not with a digit."""
    at: float
    """When its last key came."""
    text: str = ""
    amount: Money = ZERO
    unclear: str | None = None
    """Why the text is no amount. The seat then keeps what it had before."""
    stands: bool = False
    """The text has made a change, which its next digit amends."""
    held_back: bool = False
    """The amount is to be sent only once it is whole."""

    def read(self, text: str, at: float, amount_in: Callable[[str], Money]) -> None:
        self.text, self.at, self.amount, self.unclear, self.held_back = text, at, ZERO, None, False
        try:
            self.amount = amount_in(text) if text else ZERO
        except Mistake as mistake:
            self.unclear = str(mistake)


class WagerPad(Panel):
    def __init__(self, stack: PanelStack, seat: int, wager: Wager | None, spot: Spot = "initial") -> None:
        super().__init__(stack)
        self.seat, self.wager, self._spot = seat, wager or Wager(), spot
        self.awaits: Literal["amount", "figures", "seat", "new seat"] = "amount"
        """What the keypad's digits are taken for."""
        self.typing: Typing | None = None
        self.as_found: Wager | None = None
        """The wager as the dealer found it, if a sensor has changed it since.

        A player doubles 25, and the dealer reaches for Double. If 50 is seen first, that must not make 100.
        """

    @property
    def text(self) -> str:
        return self.typing.text if self.typing else ""

    @property
    def unclear(self) -> str | None:
        return self.typing.unclear if self.typing else None

    @property
    def ends_with_enter(self) -> bool:
        return bool(self.typing and self.typing.ends_with_enter)

    @abstractmethod
    def change(self, wager: Wager, *, amends: bool) -> bool:
        """Says whether there is now a step to take back. With `amends` it replaces the last such step."""

    @abstractmethod
    def take_back(self) -> None:
        """Undoes the last change."""

    @abstractmethod
    def why_no_move(self) -> str | None: ...

    @abstractmethod
    def move(self, to: int) -> None: ...

    @abstractmethod
    def go_to(self, seat: int, spot: Spot = "initial") -> None: ...

    def pad_page(self, main: Key, undo: Key, last_on_top: Key, last_below: Key, prompt: str = "") -> Page:
        return Page(
            self._prompt(prompt),
            top=[*self._amount_keys(), *self._spot_keys(), last_on_top],
            bottom=[*self._figure_keys(), self._chips_key(), last_below],
            main=replace(main, refusal=self.unclear or main.refusal),
            corner=[self._back_key(undo)],
            unseen=self._keypad_keys(),
            entry=echoed(self.text, self.stack.notation) if self.awaits == "figures" else None,
            seat=self.seat,
            on_felt=lambda seat, _: self._touch_seat(seat) if seat else None,
            on_text=self._type,
            with_menu=True,
        )

    def leave(self) -> None:
        self.stack.back()

    def closed(self) -> None:
        self.rest()

    def rest(self) -> None:
        """The way out of typing. The seat is dealt with, so the keypad's next digit is another seat."""
        typing = self.drop_typing()
        if typing and typing.unclear:
            self.stack.refuse(f"Seat {self.seat} has not changed. {typing.unclear}")
        elif typing and typing.held_back:
            self.change(self._with(typing.amount), amends=False)

    def drop_typing(self) -> Typing | None:
        """For when something else takes the typed amount's place."""
        typing, self.typing, self.awaits = self.typing, None, "seat"
        if typing:
            self.typing_changed()
        return typing

    def typing_changed(self) -> None:
        """A key has been typed or erased, or the typing has ended."""

    def may_stand(self, amount: Money) -> bool:
        """Whether this amount, which may be only the first digits, may stand until the rest come."""
        return True

    def can_make(self, amount: Money) -> bool:
        return self.stack.view.house.chips.can_make(amount)

    def turn_to(self, spot: Spot) -> None:
        self.rest()
        self._spot, self.awaits = "initial" if spot == self._spot else spot, "amount"

    def type_another(self, *, ends_with_enter: bool = True) -> Typing:
        self.rest()
        self.awaits, self.typing = "figures", Typing(self.wager, ends_with_enter, self.stack.now())
        return self.typing

    @property
    def _amount(self) -> Money:
        amount: Money = getattr(self.wager, self._spot)
        return self.typing.amount if self.typing and self.typing.held_back else amount

    @property
    def _start(self) -> Money:
        """What Halve, Double and the chips start from."""
        held_back = self.typing and self.typing.held_back
        return getattr(self.as_found, self._spot) if self.as_found and not held_back else self._amount

    def _prompt(self, prompt: str) -> str:
        if self.awaits == "new seat":
            return f"Seat {self.seat}’s player moves. Touch the new seat."
        amount = self.stack.notation.spoken(self._amount) if self._amount else "none"
        return f"Seat {self.seat}. {self.unclear or f'{prompt}{_NAMES[self._spot]}: {amount}'}"

    # The keys

    def _amount_keys(self) -> list[Key]:
        amount, quick = self._start, quick_amounts(self.stack.view, self._spot)
        nothing = None if amount else "There is no amount here yet. Key one first."
        notation = self.stack.notation
        keys = [
            Key(
                notation.spoken(each),
                partial(self._set, each),
                cap,
                tone="chosen" if each == self._amount else "amount",
                art=Shorthand(short_mark(each, notation)),
            )
            for each, cap in zip(quick, keypad_map.QUICK_AMOUNTS, strict=False)
        ]
        half = Money(amount.cents // 2)
        of = f"of {short_mark(amount, notation)}" if amount and amount != self._amount else ""
        keys += [
            *[GAP] * (_QUICK - len(keys)),
            Key(
                "Halve",
                partial(self._set, half),
                keypad_map.HALVE,
                of,
                refusal=nothing or self._why_no_half(),
            ),
            Key("Double", partial(self._set, amount * 2), keypad_map.DOUBLE, of, refusal=nothing),
            Key(
                "Move",
                self._ask_new_seat,
                keypad_map.MOVE,
                tone="chosen" if self.awaits == "new seat" else "plain",
                refusal=self.why_no_move(),
            ),
        ]
        none = Key("Leaves" if self._spot == "initial" else "None", self._clear, keypad_map.NONE)
        return [
            *(key if self.awaits == "amount" else replace(key, cap=None) for key in keys),
            replace(none, cap=None) if self.awaits == "figures" else none,
        ]

    def _why_no_half(self) -> str | None:
        amount, spoken = self._start, self.stack.notation.spoken
        if amount.cents % 2:
            return f"{spoken(amount)} has no exact half."
        if not self.can_make(Money(amount.cents // 2)):
            return f"The chips cannot make half of {spoken(amount)}."
        return None

    def _spot_keys(self) -> list[Key]:
        def key(spot: Spot, cap: str | None) -> Key:
            chosen = spot == self._spot
            return Key(_NAMES[spot], partial(self.turn_to, spot), cap, tone="chosen" if chosen else "plain")

        tie = key("tie", None if self.awaits == "seat" else keypad_map.TIE_WAGER)
        return [
            tie if self.stack.view.rules.tie_odds or self.wager.tie else GAP,
            key("for_dealer", keypad_map.FOR_THE_DEALER),
        ]

    def _figure_keys(self) -> list[Key]:
        view, notation = self.stack.view, self.stack.notation
        if self.stack.chips_on_the_pad:
            keys = [
                Key(
                    f"Add {notation.spoken(chip)}",
                    partial(self._set, self._start + chip),
                    counts=True,
                    art=chip_of(view.house, chip),
                )
                for chip in _chips_to_add(view)
            ]
            return [*keys, *[GAP] * (_FIGURES - len(keys))]
        typing = self.awaits == "figures"
        keys = [
            Key(f"Digit {digit}", partial(self._type, digit), counts=True, art=Figure(digit))
            for digit in DIGITS
        ]
        mark = point_of(notation)
        point = Key(
            mark if mark == THOUSAND else "Point", partial(self._type, mark), counts=True, art=Figure(mark)
        )
        return [*keys, point if typing else self._other_amount_key()]

    def _other_amount_key(self) -> Key:
        return Key("Other amount", self.type_another, keypad_map.OTHER_AMOUNT)

    def _chips_key(self) -> Key:
        def swap() -> None:
            self.stack.chips_on_the_pad = not self.stack.chips_on_the_pad

        return Key("Digits" if self.stack.chips_on_the_pad else "Chips", swap)

    def _keypad_keys(self) -> list[Key]:
        if self.awaits == "figures":
            notation = self.stack.notation
            typed = {digit: digit for digit in DIGITS} | {".": point_of(notation), ",": comma_of(notation)}
            return [Key(text, partial(self._type, text), cap, counts=True) for cap, text in typed.items()]
        seats = () if self.awaits == "amount" else self.stack.view.seats
        keys = [self._other_amount_key(), *(self.seat_key(each.seat) for each in seats)]
        if self.awaits == "seat" and self.stack.view.rules.tie_odds:
            which = WhichSeat(self.stack, "Tie Wager: which seat?", partial(self.go_to, spot="tie"))
            keys.append(Key("Tie Wager", partial(self.stack.open, which), keypad_map.TIE_WAGER))
        return keys

    def seat_key(self, seat: int) -> Key:
        return Key(f"Seat {seat}", partial(self._touch_seat, seat), str(seat), counts=True)

    def _back_key(self, undo: Key) -> Key:
        if self.text:
            return Key("Erase", lambda: self._retype(self.text[:-1]), BACK, counts=True)
        return undo if self.awaits == "seat" else Key("Back", self.leave, BACK)

    # What they do

    def _touch_seat(self, seat: int) -> None:
        if self.awaits == "new seat" and seat != self.seat:
            self.rest()
            self.move(seat)
        else:
            self.go_to(seat)

    def _ask_new_seat(self) -> None:
        self.rest()
        self.awaits = "new seat"

    def _with(self, amount: Money) -> Wager:
        amounts = {spot: getattr(self.wager, spot) for spot in _NAMES} | {self._spot: amount}
        return Wager(amounts["initial"], amounts["tie"], amounts["for_dealer"])

    def _set(self, amount: Money) -> None:
        if amount > LARGEST_AMOUNT:
            self.rest()
            self.stack.refuse(f"An amount is {self.stack.notation.spoken(LARGEST_AMOUNT)} at most.")
        else:
            self.drop_typing()
            self.change(self._with(amount), amends=False)

    def _clear(self) -> None:
        self.drop_typing()
        self.change(Wager() if self._spot == "initial" else self._with(ZERO), amends=False)

    def _type(self, character: str) -> None:
        # Text that is cut off here is no amount any more, so nothing is taken for less than was typed.
        self._retype((self.text + character)[: LONGEST_AMOUNT + 1])

    def _retype(self, text: str) -> None:
        typing = self.typing or self.type_another(ends_with_enter=False)
        typing.read(text, self.stack.now(), self._wager_in)
        self.typing_changed()
        if typing.amount and self.may_stand(typing.amount):
            typing.stands = self.change(self._with(typing.amount), amends=typing.stands)
        else:
            self.hold_back(typing)

    def _wager_in(self, text: str) -> Money:
        """The 2 of 20,000 is no wager yet, so the table never hears of it."""
        notation, smallest = self.stack.notation, self.stack.view.house.chips.smallest
        if not (amount := read_amount(text, notation)):
            raise Mistake("A wager is more than 0. Key the rest, or erase it.")
        if self.can_make(amount):
            return amount
        if amount < smallest:
            raise Mistake(f"Key the rest. The smallest chip is {notation.spoken(smallest)}.")
        raise Mistake(f"The chips cannot make {notation.spoken(amount)}. Key the rest, or erase it.")

    def hold_back(self, typing: Typing) -> None:
        """The first digits of an amount must not stand in place of the whole."""
        typing.held_back = bool(typing.amount)
        if typing.stands:
            self.take_back()
            self.wager, typing.stands = typing.before, False
