"""Keying chips and coin by denomination, for a count or a slip."""

from collections.abc import Callable
from functools import partial

from dealer_assist.game.chips import CHIP_COLOURS, worth
from dealer_assist.game.money import Money
from ui.console.keypad_map import CLEAR_ALL
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.entry import DIGITS
from ui.console.sheets.rack import CHIPS, COINS, DENOMINATIONS, Rack, denomination_at
from ui.widgets.keypad import BACK

MOST_OF_ONE = 99_999

Chips = dict[Money, int]


class Counting(Panel):
    """The count is kept by the panel stack, so that a refusal, an alert or a round cannot lose it."""

    def __init__(self, stack: PanelStack, title: str, then: Callable[[Chips, str], object]) -> None:
        """`then` gets the count, and the floor's badge if that is what ended it."""
        super().__init__(stack)
        self._title, self._then = title, then
        self._chips = stack.counts.setdefault(title, {})
        self._cleared: Chips = {}
        self._chosen, self._keying = DENOMINATIONS[0], False
        if self._chips:
            stack.say("This count was begun earlier. Check it, or clear it.")

    def page(self) -> Page:
        chosen, stack = self._chosen, self.stack
        name = f"{CHIP_COLOURS[chosen]} {chosen.spoken}s" if chosen in CHIPS else f"{chosen.cents}-cent coins"
        digits = [Key(digit, partial(self._type, int(digit)), digit, counts=True) for digit in DIGITS]
        back = Key("Erase", self._erase, BACK, counts=True) if self._keying else Key("Back", stack.back, BACK)
        return Page(
            f"{self._title}: ${worth(self._chips).spoken} so far. How many {name}?",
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
            on_sheet=lambda x: self._choose(denomination_at(x)),
        )

    def sheet(self) -> Rack:
        chosen = self._chosen if self.stack.panels[-1] is self else None
        return Rack(self._title, f"${worth(self._chips).spoken}", dict(self._chips), chosen)

    def _denomination_keys(self) -> list[Key]:
        shown, name, others = (CHIPS, "Coin", COINS) if self._chosen in CHIPS else (COINS, "Chips", CHIPS)
        rest = worth({chip: count for chip, count in self._chips.items() if chip in others})
        keys = [
            Key(
                f"Count {chip.spoken}",
                partial(self._choose, chip),
                note=f"{self._chips.get(chip, 0):,}",
                tone="chosen" if chip == self._chosen else "plain",
                counts=True,
                art=chip,
            )
            for chip in shown
        ]
        return [*keys, Key(name, partial(self._choose, others[0]), note=f"${rest.spoken}")]

    def _clear_key(self) -> Key:
        if self._cleared and not self._chips:
            return Key("Put back", lambda: self._chips.update(self._cleared), CLEAR_ALL)
        return Key(
            "Clear all", self._clear, CLEAR_ALL, refusal=None if self._chips else "Nothing is keyed yet."
        )

    def _clear(self) -> None:
        self._cleared = dict(self._chips)
        self._chips.clear()
        self._choose(DENOMINATIONS[0])

    def _choose(self, chip: Money) -> None:
        self._chosen, self._keying = chip, False

    def _step(self, by: int) -> None:
        self._choose(DENOMINATIONS[(DENOMINATIONS.index(self._chosen) + by) % len(DENOMINATIONS)])

    def _type(self, digit: int) -> None:
        """The first digit replaces what was there."""
        count = digit + (10 * self._chips[self._chosen] if self._keying else 0)
        if count > MOST_OF_ONE:
            self.stack.refuse(f"A count is {MOST_OF_ONE:,} at most.")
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
