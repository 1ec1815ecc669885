"""One camera's reading of the chips at a running table. Importing this loads OpenCV."""

from dataclasses import replace

from dealer_assist.config import OVERHEAD, camera_name
from dealer_assist.game.chips import ChipSet
from dealer_assist.table.api.signals import ChipStill
from dealer_assist.table.storage.stills import Stills
from drivers.camera.capture import Frame
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import CALIBRATE, CameraSetup, ChipSpot
from drivers.camera.chips.spots import CameraSpots
from drivers.camera.chips.still import still_of
from drivers.camera.expectation import Expectation
from drivers.camera.messages import CameraSignal, SeatAlert, SpotsSeen, Upset
from drivers.camera.watcher import Watcher

STILL_SECONDS = 3
"""An alert that has stood this long gets a still."""


class SpotsDriver(Watcher):
    def __init__(self, stills: Stills, number: int) -> None:
        super().__init__(stills, number)
        self._number = number
        self._spots: CameraSpots | None = None
        self._calibrated_for: object = None
        self._mistake: str | None = None
        self._told: dict[ChipSpot, Reading] | None = None
        self._told_upset = False
        self._alerts: dict[SeatAlert, float] = {}
        self._pictures: dict[SeatAlert, bytes] = {}
        self._kept: set[SeatAlert] = set()

    def calibrate(self, camera: CameraSetup | None, chips: ChipSet, mistake: str | None = None) -> None:
        """`mistake` is why chips.json cannot be read."""
        self._mistake = mistake
        if (camera, chips) != self._calibrated_for:
            self._calibrated_for, self._told_upset = (camera, chips), False
            self._spots = CameraSpots(camera, chips) if camera and camera.spots and camera.felt else None

    def expect(self, expected: Expectation, now: float) -> None:
        # A low camera may see nothing of a deal to the other end of the table, and is not frozen for that.
        seats = self._spots.layout.seats if self._spots else ()
        cards = tuple(card for card in expected.cards if card.place.seat in seats)
        super().expect(replace(expected, cards=cards, round=expected.round if cards else 0), now)

    def watch(self, alerts: tuple[SeatAlert, ...], now: float) -> None:
        """Those that stand, and that this camera is to keep a still of."""
        self._alerts = {alert: self._alerts.get(alert, now) for alert in alerts}
        self._pictures = {alert: jpeg for alert, jpeg in self._pictures.items() if alert in alerts}
        self._kept &= set(alerts)

    def wants_a_look(self, now: float) -> bool:
        return self._spots is not None

    def blind(self, trouble: str) -> list[CameraSignal]:
        if self._spots:
            self._spots.lose_sight()
        # The card check reports the overhead camera's picture.
        return self._seen(0, None if self._number == OVERHEAD else trouble)

    def _read(self, frame: Frame, now: float) -> list[CameraSignal]:
        if (spots := self._spots) is None:
            unmarked = f"{camera_name(self._number)} is not calibrated: {CALIBRATE}."
            return self._seen(0, self._mistake or (None if self._number == OVERHEAD else unmarked))
        spots.see(frame)
        upset: Upset | None = "moved" if spots.has_moved else None if spots.fits(frame.picture) else "resized"
        # It is sent only once. A repeat could arrive after a new calibration, and mark that as moved too.
        news, self._told_upset = None if self._told_upset else upset, upset is not None
        return [*self._seen(spots.seen_at, spots.trouble, news), *self._stills_due(spots, frame, now)]

    def _seen(self, taken: float, trouble: str | None, upset: Upset | None = None) -> list[CameraSignal]:
        last, self._told = self._told, self._spots.readings if self._spots else {}
        readings = None if self._told == last else tuple(map(_without_layers, self._told.items()))
        return [SpotsSeen(self._number, taken, readings, trouble, upset)]

    def _stills_due(self, spots: CameraSpots, frame: Frame, now: float) -> list[ChipStill]:
        """The picture is taken as soon as the spot can be seen, since its chips may soon be picked up."""
        stills = []
        for alert, since in self._alerts.items():
            # Only a frame that was read is known to have no card where the picture is sharp.
            if alert in self._kept or alert.seat not in spots.layout.seats or spots.seen_at != frame.taken:
                continue
            has_stood = now - since >= STILL_SECONDS
            reading = spots.readings.get(ChipSpot(alert.seat, alert.spot), Reading(None))
            if alert not in self._pictures and (has_stood or reading.lies is not None):
                self._pictures[alert] = still_of(frame.picture, spots, ChipSpot(alert.seat, alert.spot))
            if has_stood:
                self._kept.add(alert)
                if name := self._keep(self._pictures.pop(alert), alert.round):
                    stills.append(ChipStill(alert.round, alert.seat, name))
        return stills


def _without_layers(item: tuple[ChipSpot, Reading]) -> tuple[ChipSpot, Reading]:
    """Only enrolment needs them, and the table's process should have little to parse."""
    spot, reading = item
    return spot, replace(reading, stacks=tuple(replace(stack, layers=()) for stack in reading.stacks))
