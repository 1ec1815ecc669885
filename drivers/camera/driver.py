"""The card check: the overhead camera's frames in, verdicts out. Importing this loads OpenCV."""

from dataclasses import replace

from dealer_assist.config import OVERHEAD
from dealer_assist.table.api.signals import FeltVerdict, LinkStatus
from dealer_assist.table.storage.stills import Stills
from drivers.camera.calibration import Calibration
from drivers.camera.capture import Frame
from drivers.camera.expectation import Expectation
from drivers.camera.looking import Looker
from drivers.camera.messages import CameraSignal
from drivers.camera.recogniser import Recogniser
from drivers.camera.verification import Verifier
from drivers.camera.watcher import Watcher

LOOK_SECONDS = 0.25


class CameraDriver(Watcher):
    """Each signal is given only when it differs from the last of its kind."""

    def __init__(self, stills: Stills) -> None:
        super().__init__(stills, OVERHEAD)
        self._recogniser, self._verifier = Recogniser(), Verifier()
        self._looker: Looker | None = None
        self._link: LinkStatus | None = None
        self._verdict = FeltVerdict(0, ())

    def calibrate(self, calibration: Calibration | None) -> None:
        if calibration is None:
            self._looker = None
        elif self._looker is None or self._looker.calibration != calibration:
            self._looker = Looker(self._recogniser, calibration)

    def expect(self, expected: Expectation, now: float) -> None:
        super().expect(expected, now)
        self._verifier.expect(expected, now)

    def wants_a_look(self, now: float) -> bool:
        return self._verifier.wants_a_look(now)

    def blind(self, trouble: str) -> list[CameraSignal]:
        self._verifier.lose_sight()
        return self._status(LinkStatus("camera", online=False, trouble=trouble))

    def _read(self, frame: Frame, now: float) -> list[CameraSignal]:
        (picture, taken), looker, verifier = frame, self._looker, self._verifier
        height, width = picture.shape[:2]
        if looker is None:
            return self.blind("The camera is not calibrated: run dealer-assist camera calibrate.")
        if not looker.fits(picture):
            return self.blind(f"The camera's picture is now {width} by {height}: calibrate it again.")
        if verifier.wants_a_look(now):
            verifier.see(looker.look(picture, verifier.in_question), taken)
        last, verdict = self._verdict, verifier.verdict(now)
        if verdict.mismatch and last.mismatch and last.round == verdict.round:
            verdict = replace(verdict, still=last.still)
        elif verdict.mismatch:
            still = self._keep(looker.still(picture, verifier.disputed), verdict.round)
            verdict = replace(verdict, still=still)
        self._verdict, signals = verdict, self._status(LinkStatus("camera", online=True))
        return signals if verdict == last else [*signals, verdict]

    def _status(self, link: LinkStatus) -> list[CameraSignal]:
        last, self._link = self._link, link
        return [] if link == last else [link]
