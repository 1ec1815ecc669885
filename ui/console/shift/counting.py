"""Keying chips and coin by denomination, for a count or a slip."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game.chips import COIN, ChipSet, worth
from dealer_assist.game.money import Money
from dealer_assist.game.notation import DEFAULT_CURRENCY
from ui.console.keypad_map import CLEAR_ALL
from ui.console.page import ROW, Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.entry import DIGITS
from ui.console.sheets.rack import Rack, denomination_at, denominations
from ui.widgets.chips import chip_of
from ui.widgets.keypad import BACK

MOST_OF_ONE = 99_999

Chips = dict[Money, int]


def _rows(chips: ChipSet) -> list[list[Money]]:
    """The chips and the coin have a row of keys each, or two if one has no room left for the key to turn."""
    rows = []
    for is_coin in (False, True):
        values = [value for value, colour in chips.pieces if (colour == COIN) == is_coin]
        length = len(values) if len(values) < ROW else (len(values) + 1) // 2
        rows += [values[:length], values[length:]]
    return [row for row in rows if row]


class Counting(Panel):
    """The count is kept by the panel stack, so that a refusal, an alert or a round cannot lose it."""

    def __init__(self, stack: PanelStack, title: str, then: Callable[[Chips, str], object]) -> None:
        """`then` gets the count, and the floor's badge if that is what ended it."""
        super().__init__(stack)
        self._title, self._then = title, then
        self._chips = stack.counts.setdefault(title, {})
        self._cleared: Chips = {}
        self._values = denominations(stack.view.house.chips)
        self._chosen, self._keying = self._values[0], False
        if self._chips:
            stack.say("This count was begun earlier. Check it, or clear it.")

    def page(self) -> Page:
        chosen, stack = self._chosen, self.stack
        digits = [Key(digit, partial(self._type, int(digit)), digit, counts=True) for digit in DIGITS]
        back = Key("Erase", self._erase, BACK, counts=True) if self._keying else Key("Back", stack.back, BACK)
        return Page(
            f"{self._title}: {stack.notation.priced(worth(self._chips))} so far. How many {self._name()}?",
            top=self._denomination_keys(),
            bottom=[
                *digits,
                Key("Before", partial(self._step, -1), "/", counts=True),
                Key("Next", partial(self._step, 1), "+", counts=True),
            ],
            main=Key("Floor signs", self._finish),
            corner=[back, self._clear_key()],
            entry=str(self._chips.get(chosen, "")),
            on_code=self._finish,
            on_sheet=lambda x: self._choose(denomination_at(stack.view.house.chips, x)),
        )

    def sheet(self) -> Rack:
        chosen = self._chosen if self.stack.panels[-1] is self else None
        return Rack.of(self._title, self._chips, self.stack.view.house, chosen)

    def _name(self) -> str:
        value, house = self._chosen, self.stack.view.house
        colour, spoken = house.chips.colours[value], house.notation.spoken(value)
        if colour != COIN:
            return f"{spoken}s" if colour.startswith("#") else f"{colour} {spoken}s"
        in_cents = house.currency == DEFAULT_CURRENCY and value < Money(1_00)
        return f"{value.cents}-cent coins" if in_cents else f"coins of {spoken}"

    def _denomination_keys(self) -> list[Key]:
        house = self.stack.view.house
        rows = _rows(house.chips)
        at = next(at for at, row in enumerate(rows) if self._chosen in row)
        keys = [
            Key(
                f"Count {house.notation.spoken(value)}",
                partial(self._choose, value),
                note=house.notation.count(self._chips.get(value, 0)),
                tone="chosen" if value == self._chosen else "plain",
                counts=True,
                art=chip_of(house, value),
            )
            for value in rows[at]
        ]
        return [*keys, self._turn_key(rows[(at + 1) % len(rows)])] if rows[1:] else keys

    def _turn_key(self, row: list[Money]) -> Key:
        colours = self.stack.view.house.chips.colours
        now, then = ("Coin" if colours[value] == COIN else "Chips" for value in (self._chosen, row[0]))
        there = worth({value: count for value, count in self._chips.items() if value in row})
        label = f"Other {then.lower()}" if then == now else then
        return Key(label, partial(self._choose, row[0]), note=self.stack.notation.priced(there))

    def _clear_key(self) -> Key:
        if self._cleared and not self._chips:
            return Key("Put back", lambda: self._chips.update(self._cleared), CLEAR_ALL)
        return Key(
            "Clear all", self._clear, CLEAR_ALL, refusal=None if self._chips else "Nothing is keyed yet."
        )

    def _clear(self) -> None:
        self._cleared = dict(self._chips)
        self._chips.clear()
        self._choose(self._values[0])

    def _choose(self, chip: Money) -> None:
        self._chosen, self._keying = chip, False

    def _step(self, by: int) -> None:
        self._choose(self._values[(self._values.index(self._chosen) + by) % len(self._values)])

    def _type(self, digit: int) -> None:
        """The first digit replaces what was there."""
        count = digit + (10 * self._chips[self._chosen] if self._keying else 0)
        if count > MOST_OF_ONE:
            self.stack.refuse(f"A count is {self.stack.notation.count(MOST_OF_ONE)} at most.")
        else:
            self._set(count)

    def _erase(self) -> None:
        self._set(self._chips[self._chosen] // 10)

    def _set(self, count: int) -> None:
        self._keying = count > 0
        if count:
            self._chips[self._chosen] = count
        else:
            self._chips.pop(self._chosen, None)

    def _finish(self, badge: str = "") -> None:
        self._keying = False
        self._then(dict(self._chips), badge)
