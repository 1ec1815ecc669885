"""The step in which the low cameras are shown each of the house's denominations."""

from dealer_assist.config import Config
from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from drivers.camera.chips import words
from drivers.camera.chips.findings import low_cameras, unshown
from drivers.camera.chips.setup import CameraSetup
from ui.calibration.controls import ChipKeys, key, show_key
from ui.calibration.learning import learnt, where_to_show
from ui.calibration.page import ReadingPage
from ui.calibration.previews import Previews
from ui.calibration.spot_canvas import above
from ui.calibration.work import Work
from ui.widgets import theme


class ChipsPage(ReadingPage[Money | None]):
    """Its step is None once every one has been shown."""

    def __init__(self, config: Config, work: Work, previews: Previews) -> None:
        super().__init__("Chips", config, work, previews)
        self.step, self.grid = None, ChipKeys(config, self.choose)
        self.learn = key("", lambda: self.when_at_rest(self._learn), main=True)
        self.side.addWidget(self.learn)
        self.side.addLayout(self.grid, stretch=1)
        self.side.addStretch()

    @property
    def cameras(self) -> list[CameraSetup]:
        return low_cameras(self.work.draft.chips, self.config)

    @property
    def is_done(self) -> bool:
        return not self._unshown

    def enter(self) -> None:
        self.step = min(self._unshown, default=None)

    def choose(self, step: Money | None) -> None:
        self.previews.stop_waiting()
        super().choose(step)

    def refresh(self) -> None:
        self.show_cameras()
        spots, left = where_to_show(self.work.draft.chips, self.config), self._unshown
        for camera in self.cameras:
            canvas, readings = self.canvases[camera.number], self.previews.readings(camera.number)
            canvas.colours = {
                mark.spot: theme.GOLD if mark.spot in spots else theme.FAINT for mark in camera.spots
            }
            canvas.tags = [
                (above(stack), f"{stack.count} high", theme.GREEN)
                if stack.count
                else (above(stack), "?", theme.AMBER)
                for reading in readings.values()
                for stack in reading.stacks
            ]
        for value, each in self.grid.keys.items():
            text = self.config.house.notation.spoken(value) + " ✓" * (value not in left)
            show_key(each, text, "plain" if value in left else "good", value == self.step)
        chip, waiting = (
            "" if self.step is None else words.chip(self.step, self.config),
            self.previews.is_waiting,
        )
        self.learn.setText("Looking…" if waiting else f"Learn the {chip}" if chip else "Learn")
        has_felt = all(camera.felt for camera in self.cameras)
        self.learn.setEnabled(bool(chip and self.cameras) and has_felt and not waiting)
        if not self.cameras:
            self.instruct("Mark the spots first", "A chip camera is shown the chips on its own spots.")
        elif not has_felt:
            self.instruct("Show the bare felt first", "Without it, a printed ring could be learnt as a chip.")
        elif not chip:
            self.instruct(
                "Every chip has been shown", "To show one again, touch its key. Otherwise touch Next."
            )
        else:
            where = words.listed(spots)
            if all(spot.kind == "initial" for spot in spots):
                where = f"the Initial Wager of {words.seats([spot.seat for spot in spots])}"
            advice = f"Put a stack of five on {where}, and no other chip on any spot. Then touch Learn."
            self.instruct(f"Show the {chip}", advice + f" {len(left)} to go." * bool(left))

    @property
    def _unshown(self) -> list[Money]:
        return unshown(self.work.draft.chips, self.config)

    def _learn(self) -> None:
        assert self.step is not None
        value, draft = self.step, self.work.draft
        readings = {camera.number: self.previews.readings(camera.number) for camera in self.cameras}
        try:
            chips = learnt(draft.chips, value, readings, self.config)
        except Mistake as mistake:
            self.said.emit(str(mistake))
            return

        def next_step() -> Money | None:
            return min(self._unshown, key=lambda each: (each < value, each), default=None)

        self.change(draft.with_chips(chips), next_step, f"The {words.chip(value, self.config)} is learnt.")
