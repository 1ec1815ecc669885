"""Any shuffler, watched through its lamps: green on the port's CTS line and red on DSR.

Each byte received is one look at the two lines. Contacts bounce and lamps flash, so good news has to
last longer than bad: a flashing green is not green, and a flashing red is red.
"""

from dataclasses import dataclass

from dealer_assist.table.signals import ShufflerLamps, Signal
from drivers.driver import Health

CTS, DSR = 1, 2
BAD_NEWS_S = 0.15
GOOD_NEWS_S = 1.2


@dataclass(slots=True)
class _Lamp:
    good_when_lit: bool
    lit: bool | None = None
    _seen: bool | None = None
    _since: float = 0.0

    def look(self, seen: bool, now: float) -> None:
        if seen != self._seen:
            self._seen, self._since = seen, now
        if now - self._since >= (GOOD_NEWS_S if seen == self.good_when_lit else BAD_NEWS_S):
            self.lit = seen


class LampShuffler:
    _lamps: ShufflerLamps | None

    def __init__(self) -> None:
        self._health = Health("shuffler")
        self._forget()

    def connected(self, now: float) -> list[Signal]:
        return []

    def receive(self, data: bytes, now: float) -> list[Signal]:
        signals: list[Signal] = []
        for lines in data:
            self._green.look(bool(lines & CTS), now)
            self._red.look(bool(lines & DSR), now)
            if self._green.lit is None or self._red.lit is None:
                continue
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
        self._green, self._red = _Lamp(good_when_lit=True), _Lamp(good_when_lit=False)
        self._lamps = None
