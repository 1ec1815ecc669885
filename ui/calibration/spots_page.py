"""The step for one camera's chip spots: a tap marks each, and the next is asked for."""

from math import dist

from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QHBoxLayout

from dealer_assist.config import OVERHEAD, Config, camera_name
from drivers.camera.chips import words
from drivers.camera.chips.findings import (
    perspective_of,
    pixels_a_chip,
    table_spots,
    too_few_pixels,
)
from drivers.camera.chips.setup import (
    NARROWEST_CHIP,
    READABLE_CHIP,
    WIDEST_CHIP,
    CameraSetup,
    ChipSpot,
    SpotMark,
)
from drivers.camera.preview_messages import Foot, Point, Request
from ui.calibration.controls import SpotKeys, key, show_key
from ui.calibration.page import Page
from ui.calibration.previews import Previews
from ui.calibration.spot_canvas import MarkingCanvas
from ui.calibration.work import Work
from ui.widgets import theme
from ui.wording import capital

_CHIP_IN_CARDS = 39 / 88
_SAME_SPOT = 0.6
"""In chip widths on the felt. Two spots cannot be nearer, since two chips cannot."""


class SpotsPage(Page[ChipSpot | None]):
    """Its step is None after the last spot. A low camera learns how large a chip is from the one there."""

    def __init__(self, number: int, config: Config, work: Work, previews: Previews) -> None:
        super().__init__(
            "Spots from above" if number == OVERHEAD else camera_name(number), config, work, previews
        )
        self.number, self._spots, self.step = number, table_spots(config), None
        self._taps: list[Point] = []
        """Those that the camera has yet to find a chip at."""
        self.canvas, self.grid = MarkingCanvas(), SpotKeys(self._spots, self.choose)
        self.skip_spot = key("Skip spot", lambda: self._skip(whole_seat=False))
        self.skip_seat = key("Skip seat", lambda: self._skip(whole_seat=True))
        self.clear = key("Clear all", self._clear)
        self.canvas.tapped.connect(self._tap)
        keys = QHBoxLayout()
        keys.setSpacing(4)
        for each in (self.skip_spot, self.skip_seat, self.clear):
            each.setMinimumHeight(40)
            keys.addWidget(each)
        self.main.addWidget(self.canvas, stretch=1)
        self.side.addLayout(self.grid, stretch=1)
        self.side.addStretch()
        self.side.addLayout(keys)

    @property
    def is_done(self) -> bool:
        """Once any seat is marked whole, since the rest may be left to other cameras."""
        unfinished = {spot.seat for spot in self._unmarked}
        return any(spot.seat not in unfinished for spot in self._spots)

    def enter(self) -> None:
        self._taps, self.step = [], None if self.is_done else self._unmarked[0]

    def choose(self, step: ChipSpot | None) -> None:
        self._taps = []
        super().choose(step)

    def requests(self) -> dict[int, Request]:
        return {self.number: Request(taps=tuple(self._taps))}

    def hear(self, number: int) -> None:
        feet = self.previews.answer(self.number).feet
        for tap, foot in list(zip(self._taps, feet, strict=False)):
            if self.step is None or not self._mark_chip(tap, foot):
                # Any taps that followed were meant for later spots.
                self.choose(self.step)
                return

    def refresh(self) -> None:
        camera, canvas = self._camera, self.canvas
        marked = {mark.spot for mark in camera.spots} if camera else set()
        poor = (
            {spot: int(px) for spot, px in pixels_a_chip(camera).items() if px < READABLE_CHIP}
            if camera
            else {}
        )
        canvas.show_picture(self.previews.pictures[self.number], self.previews.notice(self.number))
        canvas.camera, canvas.chosen, canvas.colours = camera, self.step, dict.fromkeys(poor, theme.RED)
        canvas.zoom_to(self.step.seat if self.step else None)
        canvas.update()
        for spot, each in self.grid.keys.items():
            text = f"{poor[spot]} px" if spot in poor else "✓" * (spot in marked)
            show_key(each, text, "warning" if spot in poor else "good", spot == self.step)
        for each in (self.skip_spot, self.skip_seat):
            each.setEnabled(self.step is not None)
        self.clear.setEnabled(bool(marked))
        self.instruct(*self._instructions(marked))

    @property
    def _camera(self) -> CameraSetup | None:
        """Marks for another view count for nothing, but are replaced only by the first new one."""
        drafted, picture = self.work.draft.chips.camera(self.number), self.previews.pictures[self.number]
        if picture.isNull():
            return drafted if drafted and not drafted.moved else None
        width, height = picture.width(), picture.height()
        if drafted and not drafted.moved and (drafted.width, drafted.height) == (width, height):
            return drafted
        return CameraSetup(
            number=self.number, width=width, height=height, examples=drafted.examples if drafted else ()
        )

    @property
    def _unmarked(self) -> list[ChipSpot]:
        marked = {mark.spot for mark in camera.spots} if (camera := self._camera) else set()
        return [spot for spot in self._spots if spot not in marked]

    def _tap(self, at: QPointF) -> None:
        tap, cards = (at.x(), at.y()), self.work.draft.cards
        if self.step is None:
            self.step = self._marked_at(tap)
            self.changed.emit()
        elif self.number != OVERHEAD:
            if trouble := self.previews.notice(self.number):
                self.said.emit(trouble)
                return
            self._taps.append(tap)
            self.changed.emit()
        elif cards and (cards.width, cards.height) == self.canvas.picture.size().toTuple():
            self._mark(Foot(*tap, cards.card_height * _CHIP_IN_CARDS))
        else:
            self.said.emit("Measure a card first, under Cards: it gives the size of a chip.")

    def _mark_chip(self, tap: Point, foot: Foot | None) -> bool:
        camera, later, news = self._camera, self._taps[1:], ""
        if foot and self._marked_at((foot.x, foot.y)) not in (None, self.step, self._marked_at(tap)):
            # The chip that was meant is hidden behind one that is marked already.
            foot = None
        if foot is None and camera and camera.spots:
            foot = Foot(*tap, perspective_of(camera).chip_width(*tap))
            news = f"No chip was found there, so {self.step} is marked where you tapped. Undo if need be."
        if foot is None or not NARROWEST_CHIP <= foot.width <= WIDEST_CHIP:
            self.said.emit(f"No chip was found there. Put one on {self.step}, and tap it.")
            return False
        if not self._mark(foot, news):
            return False
        self._taps = later
        return True

    def _mark(self, foot: Foot, news: str = "") -> bool:
        camera, spot = self._camera, self.step
        if camera is None or spot is None:
            return False
        x, y = min(max(foot.x, 0), camera.width - 1), min(max(foot.y, 0), camera.height - 1)
        if (other := self._marked_at((x, y))) and other != spot:
            self.said.emit(f"That is {other} already. Tap {spot}, or touch Undo if the other was a slip.")
            return False
        mark = SpotMark(
            seat=spot.seat, kind=spot.kind, x=round(x, 1), y=round(y, 1), chip_width=round(foot.width, 1)
        )
        marks = [*(each for each in camera.spots if each.spot != spot), mark]
        is_new = len(marks) > len(camera.spots)
        camera = camera.model_copy(update={"spots": tuple(sorted(marks, key=lambda each: each.spot))})
        # One mark says too little about the lens to judge it by.
        news = news or (len(marks) > 2 and too_few_pixels(camera)) or ""
        self.change(self.work.draft.with_camera(camera), lambda: self._after(spot) if is_new else None, news)
        return True

    def _marked_at(self, place: Point) -> ChipSpot | None:
        if not ((camera := self._camera) and camera.spots):
            return None
        lens = perspective_of(camera)
        apart = {mark.spot: dist(lens.on_felt(*place), lens.on_felt(mark.x, mark.y)) for mark in camera.spots}
        return min((spot for spot in apart if apart[spot] < _SAME_SPOT), key=apart.__getitem__, default=None)

    def _after(self, spot: ChipSpot) -> ChipSpot | None:
        later = self._spots[self._spots.index(spot) + 1 :]
        return next((each for each in self._unmarked if each in later), None)

    def _skip(self, whole_seat: bool) -> None:
        """It also takes away any mark that is there."""
        assert self.step
        step, draft = self.step, self.work.draft
        skipped = [spot for spot in self._spots if spot == step or (whole_seat and spot.seat == step.seat)]
        if (camera := self._camera) and any(mark.spot in skipped for mark in camera.spots):
            kept = tuple(mark for mark in camera.spots if mark.spot not in skipped)
            draft = draft.with_camera(camera.model_copy(update={"spots": kept}))
        self.change(draft, lambda: self._after(skipped[-1]))

    def _clear(self) -> None:
        assert self._camera
        draft = self.work.draft.with_camera(self._camera.model_copy(update={"spots": (), "felt": ""}))
        self.change(draft, lambda: self._spots[0], "Its spots are cleared. Undo brings them back.")

    def _instructions(self, marked: set[ChipSpot]) -> tuple[str, str]:
        spot, camera, drafted = (
            self.step,
            words.camera(self.number),
            self.work.draft.chips.camera(self.number),
        )
        if spot is None:
            seats = sorted({each.seat for each in marked})
            heading = f"{capital(camera)} covers {words.seats(seats) if seats else 'no seat'}"
            return heading, "To add or move a mark, touch its key and then the picture. Otherwise touch Next."
        if spot in marked:
            return f"Move {spot}", "Tap its new place, or touch Skip spot to leave it to another camera."
        where = "where the dealer puts the seat's winnings" if spot.kind == "paid" else "the spot"
        if self.number == OVERHEAD:
            advice = f"Tap the middle of {where}."
            start = "Optional: with these the table sees which seats are in play. Next does without."
        else:
            advice = f"Tap the chip {'on ' * (spot.kind != 'paid')}{where}."
            start = "First put one chip on the middle of every spot, and where each seat's winnings go."
            advice += " Skip any seat whose chips overlap."
            advice += " Where you stop, also mark the next seat's nearest spot." * bool(marked)
        advice += " Hold and slide to aim."
        if drafted and drafted.spots and not marked:
            start = (
                f"It has {'moved' if drafted.moved else 'another size of picture'}, so mark it again. {start}"
            )
        return f"Mark {spot}", advice if marked else f"{start} {advice}"
