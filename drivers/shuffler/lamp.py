"""Any shuffler, watched through its lamps: green on the port's CTS line and red on DSR.

Each byte received is one look at the two lines. Contacts bounce and lamps flash, so good news (green
on, or red off) must last longer than bad before it is believed. A flashing green then counts as dark, and a
flashing red as lit. A steady red that goes out and soon comes back is a new fault, since the floor may have
cleared the batch in between.
"""

from dataclasses import dataclass

from dealer_assist.table.api.signals import ShufflerLamps, Signal
from drivers.driver import LinkHealth

CTS, DSR = 1, 2
BAD_NEWS_S = 0.15
GOOD_NEWS_S = 1.2
_DARK = ShufflerLamps(green=False, red=False)


@dataclass(slots=True)
class _Lamp:
    lights_in: float
    darkens_in: float
    lit: bool | None = None
    was_lit_for: float = 0.0
    _seen: bool | None = None
    _since: float = 0.0
    _changed_at: float = 0.0

    def look(self, seen: bool, now: float) -> None:
        if seen != self._seen:
            self._seen, self._since = seen, now
        if seen != self.lit and now - self._since >= (self.lights_in if seen else self.darkens_in):
            if self.lit:
                self.was_lit_for = now - self._changed_at
            self.lit, self._changed_at = seen, now


class LampShuffler:
    _lamps: ShufflerLamps | None

    def __init__(self) -> None:
        self._health = LinkHealth("shuffler")
        self._forget()

    def connected(self, now: float) -> list[Signal]:
        return []

    def receive(self, data: bytes, now: float) -> list[Signal]:
        signals: list[Signal] = []
        for lines in data:
            blinking = self._red.lit and not self._red_flash.lit
            self._green.look(bool(lines & CTS), now)
            self._red.look(bool(lines & DSR), now)
            self._red_flash.look(bool(lines & DSR), now)
            if self._green.lit is None or self._red.lit is None:
                continue
            if (
                self._lamps
                and blinking
                and self._red_flash.lit
                and self._red_flash.was_lit_for >= GOOD_NEWS_S
            ):
                self._lamps = _DARK
                signals.append(_DARK)
            lamps = ShufflerLamps(self._green.lit, self._red.lit)
            if lamps != self._lamps:
                self._lamps = lamps
                signals += [*self._health.up(), lamps]
        return signals

    def idle(self, now: float) -> list[Signal]:
        return []

    def outgoing(self, now: float) -> bytes:
        return b""

    def dropped(self, trouble: str | None) -> list[Signal]:
        self._forget()
        return self._health.down(trouble)

    def _forget(self) -> None:
        self._green, self._red = _Lamp(GOOD_NEWS_S, BAD_NEWS_S), _Lamp(BAD_NEWS_S, GOOD_NEWS_S)
        self._red_flash = _Lamp(BAD_NEWS_S, BAD_NEWS_S)
        self._lamps = None
