"""From what each camera sees of the spots to what the table hears. It runs in the table's process.

It has no pictures, thread or clock of its own. Times are on the monotonic clock, which the cameras'
processes share.
"""

from collections.abc import Iterator
from dataclasses import dataclass, field
from math import inf

from dealer_assist.config import OVERHEAD, Config
from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import ChipsRead, ChipTrust, LinkStatus, Signal, SpotKind
from dealer_assist.table.api.view import View
from drivers.camera.chips.kept_trust import KeptTrust
from drivers.camera.chips.readings import Reading, cross_checked
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.chips.steady import SteadySpot
from drivers.camera.messages import SeatAlert, SpotsSeen

FRESH_SECONDS = 1.5
"""A camera that has read no frame this new sees nothing."""
REPEAT_SECONDS = 5

_FILE_SECONDS = 1
_BLIND = Reading(None, "no_picture")


@dataclass(slots=True)
class _Camera:
    readings: dict[ChipSpot, Reading] = field(default_factory=dict)
    taken: float = -inf
    trouble: str | None = None
    is_fresh: bool = False


class ChipWatch:
    def __init__(self, config: Config) -> None:
        self.readings: dict[ChipSpot, Reading] = {}
        """Cross-checked, and not yet steadied."""
        self._low = [number for number in config.cameras if number != OVERHEAD]
        self._kept, self._file_due = KeptTrust(config), -inf
        self._cameras: dict[int, _Camera] = {}
        self._spots: dict[ChipSpot, SteadySpot] = {}
        self._view: View | None = None
        self._photographers: dict[SeatAlert, int] = {}
        self._has_news = False
        self._trust: ChipTrust | None = None
        self._link: LinkStatus | None = None
        self._told: dict[int, tuple[ChipsRead, float]] = {}

    def hear(self, view: View) -> None:
        if self._view is None or _stage(view) != _stage(self._view):
            # The table keeps a reading for one round only, so every seat is reported again.
            self._told, self._file_due = {}, -inf
        self._view = view
        self._photographers = {
            alert: self._photographers[alert] if alert in self._photographers else self._best_placed(alert)
            for alert in _seat_alerts(view)
        }

    def alerts_for(self, camera: int) -> tuple[SeatAlert, ...]:
        return tuple(alert for alert, number in self._photographers.items() if number == camera)

    def see(self, seen: SpotsSeen) -> None:
        camera = self._cameras.setdefault(seen.camera, _Camera())
        camera.taken, camera.trouble = seen.taken, seen.trouble
        if seen.readings is not None:
            camera.readings, self._has_news = dict(seen.readings), True
        if seen.upset:
            self._kept.upset(seen.camera, seen.upset)

    def signals(self, now: float) -> list[Signal]:
        """Whatever has changed, or is due to be repeated."""
        if self._view is None:
            return []
        if now >= self._file_due:
            self._file_due = now + _FILE_SECONDS
            self._kept.follow(self._view.house.chips, self._view.house.currency)
        if status := list(self._status()):
            # A change of trust or of the link may make the table drop its readings, so they are sent again.
            self._told = {}
        self._follow_spots(now)
        return [*status, *self._seats(now)]

    def _status(self) -> Iterator[Signal]:
        if self._low and self._kept.trust != self._trust:
            self._trust = self._kept.trust
            yield self._trust
        trouble = next((each.trouble for _, each in sorted(self._cameras.items()) if each.trouble), None)
        link = LinkStatus("chip_cameras", trouble is None, trouble)
        # With only an overhead camera, this link is not reported until something is wrong with its spots.
        is_known = bool(self._low) and self._cameras.keys() >= set(self._low)
        if link != self._link and (trouble or is_known or self._link):
            self._link = link
            yield link

    def _follow_spots(self, now: float) -> None:
        for camera in self._cameras.values():
            was_fresh, camera.is_fresh = camera.is_fresh, now - camera.taken <= FRESH_SECONDS
            self._has_news |= camera.is_fresh != was_fresh
        cameras = self._cameras.values()
        if self._has_news:
            self._has_news = False
            self.readings = cross_checked(
                [each.readings if each.is_fresh else dict.fromkeys(each.readings, _BLIND) for each in cameras]
            )
            self._spots = {spot: self._spots.get(spot) or SteadySpot(spot.kind) for spot in self.readings}
        for spot, steady in self._spots.items():
            steady.follow(self.readings[spot].lies, now)

    def _seats(self, now: float) -> Iterator[ChipsRead]:
        trusted = self._trust is not None and self._trust.trusted
        for seat in dict.fromkeys(spot.seat for spot in self._spots):
            own = {spot.kind: steady for spot, steady in self._spots.items() if spot.seat == seat}
            unsettled = frozenset(kind for kind, steady in own.items() if steady.unsettled)
            paid = self.readings.get(ChipSpot(seat, "paid"))
            in_sight = paid.at_least if paid and paid.why == "behind" else None
            lies = {kind: steady.lies for kind, steady in own.items()}
            read = ChipsRead(seat, lies, trusted, unsettled, in_sight)
            last, at = self._told.get(seat, (None, -inf))
            if read != last or now - at >= REPEAT_SECONDS:
                self._told[seat] = read, now
                yield read

    def _best_placed(self, alert: SeatAlert) -> int:
        """One that has counted the chips if any has, and a low one rather than the overhead one."""

        def merit(number: int) -> tuple[bool, bool, bool, bool]:
            camera = self._cameras[number]
            reading = camera.readings.get(ChipSpot(alert.seat, alert.spot))
            has_counted = reading is not None and isinstance(reading.lies, Money)
            return reading is not None, camera.is_fresh, has_counted, number != OVERHEAD

        return max(self._cameras, key=merit, default=OVERHEAD)


def _stage(view: View) -> object:
    round = view.round
    outcomes = round and (round.number, round.settled, round.void, [hand.outcome for hand in round.hands])
    return view.phase == "closed", view.house, outcomes


def _seat_alerts(view: View) -> Iterator[SeatAlert]:
    for alert in view.alerts:
        if view.round and alert.seat:
            spot: SpotKind = "paid" if alert.code == "mispay" else "initial"
            for hand in view.round.hands:
                if hand.seat == alert.seat and hand.chips_alert and hand.chips_alert.code == alert.code:
                    spot = hand.chips_alert.spot
            yield SeatAlert(view.round.number, alert.seat, spot)
