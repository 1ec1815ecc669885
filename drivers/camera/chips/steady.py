"""What the table is told of one spot as hands come and go. It has no pictures, I/O or clock of its own.

A hand that passes must not make a wager flicker, so the last reading is held for a moment. But the hand may
be changing the chips, so a held reading is `unsettled`. If the first card comes then, the table takes the
wager as carried, and calls no change to it late.
"""

from dealer_assist.table.api.signals import SpotKind, SpotReading

HOLD_SECONDS = 3


class SteadySpot:
    def __init__(self, kind: SpotKind) -> None:
        self.lies: SpotReading = None
        self._kind = kind
        self._held_since: float | None = None

    @property
    def unsettled(self) -> bool:
        return self._kind in ("initial", "tie") and self._held_since is not None

    def follow(self, lies: SpotReading, now: float) -> None:
        if self._says_less(lies):
            self._held_since = now if self._held_since is None else self._held_since
            if now - self._held_since < HOLD_SECONDS:
                return
        self.lies, self._held_since = lies, None

    def _says_less(self, lies: SpotReading) -> bool:
        # The dealer may be adding to a payment, which must not stand as short meanwhile.
        if lies == self.lies or (self._kind == "paid" and self.lies):
            return False
        return lies is None or (lies == "some" and bool(self.lies))
