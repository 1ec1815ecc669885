"""Keying a card in two touches: its rank, then its suit."""

from collections.abc import Callable
from functools import partial
from typing import Literal

from dealer_assist.game.cards import RANKS, Card
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.widgets.cards import rank_label
from ui.wording import SUIT_NAMES

_RANK_CAPS = dict(zip(RANKS, "234567890/.+1", strict=True))
_SUITS: tuple[Literal["C", "D", "H", "S"], ...] = ("C", "D", "H", "S")


class CardPad:
    """Ranks and suits have a row each, so that a double tap on a rank can never land on a suit."""

    def __init__(self, then: Callable[[Card], object]) -> None:
        self._then = then
        self.rank: str | None = None

    def ranks(self, refusal: str | None = None, *, on_keypad: bool = True) -> list[Key]:
        return [
            Key(
                rank_label(rank),
                partial(self.choose, rank),
                _RANK_CAPS[rank] if on_keypad and not self.rank else None,
                tone="chosen" if rank == self.rank else "plain",
                refusal=refusal,
                counts=True,
            )
            for rank in RANKS
        ]

    def suits(self) -> list[Key]:
        return [
            Key(
                SUIT_NAMES[suit].capitalize(),
                partial(self._finish, suit),
                str(number) if self.rank else None,
                refusal=None if self.rank else "Key the rank first.",
                art=suit,
            )
            for number, suit in enumerate(_SUITS, 1)
        ]

    def choose(self, rank: str | None) -> None:
        self.rank = rank

    def type(self, character: str) -> None:
        """From a full keyboard: KS, TD or 10D."""
        letter = character.upper().replace("0", "T")
        if letter in RANKS:
            self.rank = letter
        elif letter in _SUITS and self.rank:
            self._finish(letter)

    def _finish(self, suit: str) -> None:
        card, self.rank = Card(f"{self.rank}{suit}"), None
        self._then(card)


class AskCard(Panel):
    def __init__(
        self, stack: PanelStack, prompt: str, then: Callable[[Card], object], instead: Key | None = None
    ) -> None:
        super().__init__(stack)
        self._prompt, self._pad, self._instead = prompt, CardPad(then), instead

    def page(self) -> Page:
        pad = self._pad
        return Page(
            f"{self._prompt} Rank, then suit.", pad.ranks(), pad.suits(), self._instead, on_text=pad.type
        )
