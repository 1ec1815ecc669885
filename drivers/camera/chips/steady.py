"""What the table is told of one spot as hands come and go. It has no pictures, I/O or clock of its own.

A hand that passes must not make a wager flicker, so the last reading is held for a moment. But the hand may
be changing the chips, so a held reading is `unsettled`, and the table does not take it as seen if the first
card comes then. Likewise a change is late only if the chips were seen untouched until that card was drawn.
"""

from math import inf

from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import SpotKind, SpotReading

HOLD_SECONDS = 3

_REACH_SECONDS = 0.25
"""A hand that is not yet at a spot cannot change its chips in less than this."""


class SteadySpot:
    def __init__(self, kind: SpotKind) -> None:
        self._kind, self._is_a_wager = kind, kind in ("initial", "tie")
        self._lies: SpotReading = None
        self._held_since: float | None = None
        self._seen_at = -inf
        self._first_card_at: float | None = None
        self._before_the_card: SpotReading = None
        self._after_the_card: Money | None = None

    @property
    def lies(self) -> SpotReading:
        """An amount that may have come just before the first card or just after is not given as sure."""
        is_news = self._first_card_at is not None and self._lies != self._before_the_card
        if is_news and isinstance(self._lies, Money) and self._after_the_card in (None, self._lies):
            return "some" if self._lies else None
        return self._lies

    @property
    def unsettled(self) -> bool:
        return self._is_a_wager and self._held_since is not None

    def follow(self, lies: SpotReading, taken: float, now: float, first_card_at: float | None) -> None:
        """`taken` is no later than the frames that were read. `first_card_at` is None between rounds."""
        if self._is_a_wager and first_card_at != self._first_card_at:
            self._first_card_at, self._before_the_card, self._after_the_card = first_card_at, self._lies, None
            self._note_what_lay_at_the_card()
        if self._says_less(lies):
            self._held_since = now if self._held_since is None else self._held_since
            if now - self._held_since < HOLD_SECONDS:
                return
        self._lies, self._seen_at, self._held_since = lies, taken, None
        self._note_what_lay_at_the_card()

    def _note_what_lay_at_the_card(self) -> None:
        """The first sure amount that is recent enough. Any change from that is late."""
        is_recent = self._first_card_at is not None and self._seen_at >= self._first_card_at - _REACH_SECONDS
        if is_recent and self._after_the_card is None and isinstance(self._lies, Money):
            self._after_the_card = self._lies

    def _says_less(self, lies: SpotReading) -> bool:
        # The dealer may be adding to a payment, which must not stand as short meanwhile.
        if lies == self._lies or (self._kind == "paid" and self._lies):
            return False
        return lies is None or (lies == "some" and bool(self._lies))
