"""The last step: what the cameras read at every spot, why any is unsure, and what the set-up still lacks."""

from collections.abc import Iterator, Mapping

from PySide6.QtCore import QPointF, Qt
from PySide6.QtWidgets import QFrame, QScrollArea, QScroller, QSizePolicy

from dealer_assist.config import OVERHEAD, Config
from dealer_assist.game.money import Money
from drivers.camera.chips import words
from drivers.camera.chips.findings import obstacles, table_spots, warnings
from drivers.camera.chips.readings import WHY_UNSURE, Reading, cross_checked
from drivers.camera.chips.setup import CameraSetup, ChipSetup, ChipSpot
from ui.calibration.controls import SpotKeys, Tone, label, show_key
from ui.calibration.page import ReadingPage
from ui.calibration.previews import Previews
from ui.calibration.spot_canvas import above
from ui.calibration.work import Work
from ui.widgets import theme
from ui.widgets.chips import short_mark
from ui.wording import capital

_COLOURS = {"good": theme.GREEN, "warning": theme.AMBER, "plain": theme.SILVER, "faint": theme.FAINT}
_NOTES_HEIGHT = 66


class CheckPage(ReadingPage[ChipSpot | None]):
    """Its step is the spot that is looked at closely."""

    def __init__(self, config: Config, work: Work, previews: Previews) -> None:
        super().__init__("Check", config, work, previews)
        self.step = None
        self.grid = SpotKeys(
            table_spots(config), lambda spot: self.choose(None if spot == self.step else spot)
        )
        self.notes = label("news")
        self.notes.setAlignment(Qt.AlignmentFlag.AlignTop)
        self._found: tuple[ChipSetup | None, list[str]] = None, []
        scrolled = QScrollArea(widgetResizable=True)
        scrolled.setFrameShape(QFrame.Shape.NoFrame)
        scrolled.setWidget(self.notes)
        scrolled.setMinimumHeight(_NOTES_HEIGHT)
        scrolled.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Ignored)
        QScroller.grabGesture(scrolled.viewport(), QScroller.ScrollerGestureType.TouchGesture)
        self.main.addWidget(scrolled, stretch=1)
        self.side.addLayout(self.grid, stretch=1)
        self.side.addStretch()

    @property
    def is_done(self) -> bool:
        return False

    def enter(self) -> None:
        self.step = None

    def refresh(self) -> None:
        self.show_cameras()
        each = {camera.number: self.previews.readings(camera.number) for camera in self.cameras}
        readings = cross_checked(list(each.values()))
        # Where only the overhead camera is sure, the technician needs to know why the low ones are not.
        low = cross_checked([own for number, own in each.items() if number != OVERHEAD])
        readings |= {spot: reading for spot, reading in low.items() if readings[spot].why == "overhead"}
        for camera in self.cameras:
            self._show_camera(camera, each[camera.number])
        for spot, shown in self.grid.keys.items():
            text, tone = self._summary(readings[spot]) if spot in readings else ("", "plain")
            show_key(shown, text, tone, spot == self.step)
            shown.setEnabled(spot in readings)
        self.notes.setText("\n".join([*self._findings(), *_reasons(readings)]))
        if self.step in readings:
            seen = [
                f"{capital(words.camera(number))}: {self._in_full(own[self.step])}."
                for number, own in each.items()
                if self.step in own
            ]
            self.instruct(
                capital(str(self.step)), " ".join([*seen, "Touch its key again to see every seat."])
            )
        else:
            advice = (
                "Put chips on any spot: green is sure, and amber is not. Touch a reading for a closer look."
            )
            self.instruct("Check the live readings", advice)

    def _show_camera(self, camera: CameraSetup, readings: Mapping[ChipSpot, Reading]) -> None:
        canvas, step = self.canvases[camera.number], self.step
        canvas.chosen, canvas.tags, colours = step, [], {}
        for mark in camera.spots:
            if reading := readings.get(mark.spot):
                text, tone = self._summary(reading)
                colours[mark.spot] = _COLOURS[tone]
                if reading.lies and reading.why != "overhead":
                    places = map(above, reading.stacks)
                    place = min(places, key=QPointF.y, default=QPointF(mark.x, mark.y))
                    canvas.tags.append((place, text, _COLOURS[tone]))
        canvas.colours = colours
        if step:
            canvas.frame([spot for spot in readings if spot.seat == step.seat])
            canvas.setVisible(step in readings)

    def _summary(self, reading: Reading) -> tuple[str, Tone]:
        if isinstance(reading.lies, Money):
            spoken = self.config.house.notation.spoken(reading.lies)
            text = spoken if len(spoken) < 7 else short_mark(reading.lies, self.config.house.notation)
            return (text, "good") if reading.lies else ("empty", "faint")
        return ("chips", "good") if reading.why == "overhead" else ("?", "warning")

    def _in_full(self, reading: Reading) -> str:
        if reading.why:
            return (
                "chips lie there" if reading.why == "overhead" else f"unsure, since {WHY_UNSURE[reading.why]}"
            )
        return self.config.house.notation.spoken(reading.at_least) if reading.lies else "empty"

    def _findings(self) -> list[str]:
        chips = self.work.draft.chips
        if self._found[0] is not chips:
            self._found = chips, [*obstacles(chips, self.config), *warnings(chips, self.config)]
        return self._found[1]


def _reasons(readings: Mapping[ChipSpot, Reading]) -> Iterator[str]:
    for why, reason in WHY_UNSURE.items():
        spots = [spot for spot, reading in readings.items() if reading.why == why]
        if spots and why != "overhead":
            yield f"Unsure of {words.listed(spots, 3)}: {reason}."
