"""The step for the bare felt, against which an empty spot and a moved camera are judged."""

from dataclasses import replace

from dealer_assist.config import Config
from drivers.camera.chips import words
from drivers.camera.preview_messages import Request
from ui.calibration.controls import key
from ui.calibration.page import ReadingPage
from ui.calibration.previews import Previews
from ui.calibration.work import Work


class FeltPage(ReadingPage[None]):
    def __init__(self, config: Config, work: Work, previews: Previews) -> None:
        super().__init__("Bare felt", config, work, previews)
        self.step, self._warned = None, False
        self.take = key("", lambda: self.when_at_rest(self._take), main=True)
        self.side.addWidget(self.take)
        self.side.addStretch()

    @property
    def is_done(self) -> bool:
        return bool(self.cameras) and all(camera.felt for camera in self.cameras)

    def enter(self) -> None:
        self._warned = False

    def requests(self) -> dict[int, Request]:
        """Without any old felt, which might be just what is wrong."""
        return {
            number: replace(
                request,
                spots=request.spots and request.spots.model_copy(update={"felt": ""}),
                felt=self.previews.is_waiting,
            )
            for number, request in super().requests().items()
        }

    def refresh(self) -> None:
        self.show_cameras()
        waiting = self.previews.is_waiting
        self.take.setText("Looking…" if waiting else "Show it again" if self.is_done else "The felt is bare")
        self.take.setEnabled(bool(self.cameras) and not waiting)
        if not self.cameras:
            self.instruct("No spots are marked", "The bare felt is needed only once a camera has spots.")
        elif self.is_done:
            advice = "Show it again only if the felt or the lamps change. Each ring should be on its spot."
            self.instruct("The cameras know the bare felt", advice)
        else:
            advice = (
                "Take off every chip and card, light the table as it is in play, and stand clear. Then touch "
                "The felt is bare. An empty spot and a camera that has moved are both told from this."
            )
            self.instruct("Clear the felt", advice)

    def _take(self) -> None:
        previews, draft = self.previews, self.work.draft
        readings = [each for camera in self.cameras for each in previews.readings(camera.number).items()]
        taken = sorted({spot for spot, reading in readings if reading.stacks})
        if taken and not self._warned:
            self._warned = True
            self.said.emit(
                f"There are chips on {words.listed(taken, 2)}. Clear the felt, and touch the key again."
            )
            return
        # A camera that has its felt keeps it while another is set up, since a new one would end its trust.
        for camera in [each for each in self.cameras if self.is_done or not each.felt]:
            draft = draft.with_camera(camera.model_copy(update={"felt": previews.answer(camera.number).felt}))
        self._warned = False
        self.change(draft, lambda: None, "The bare felt is kept. Touch Next.")
