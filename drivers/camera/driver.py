"""The overhead camera's frames in, verdicts and cards out. Importing this loads OpenCV."""

from dataclasses import replace
from pathlib import Path

from dealer_assist.config import OVERHEAD
from dealer_assist.table.api.signals import CardsLying, FeltVerdict, LinkStatus
from dealer_assist.table.storage.stills import Stills
from drivers.camera.as_the_shoe import FeltAsShoe
from drivers.camera.calibration import Calibration
from drivers.camera.capture import Frame
from drivers.camera.expectation import Expectation
from drivers.camera.felt_check import TROUBLES, FeltCheck
from drivers.camera.looking import Looker
from drivers.camera.messages import CameraSignal
from drivers.camera.poses import Picture
from drivers.camera.recogniser import Recogniser
from drivers.camera.verification import Verifier
from drivers.camera.watcher import Watcher

LOOK_SECONDS = 0.25
FAULT_SECONDS = 3
"""Someone may lean across the camera for this long before it is reported."""

_KEEPS_PLACES = ("card", "change_card")
"""Other proposals move cards along, as is right only where a shoe gave their order."""


class CameraDriver(Watcher):
    """Each signal is given only when it differs from the last of its kind."""

    def __init__(self, stills: Stills, data: Path, *, is_the_shoe: bool = False) -> None:
        super().__init__(stills, OVERHEAD)
        self._recogniser, self._verifier, self._data = Recogniser(), Verifier(), data
        self._shoe = FeltAsShoe() if is_the_shoe else None
        self._calibration: Calibration | None = None
        self._felt_and_looker: tuple[FeltCheck, Looker] | None = None
        self._faulty_since: float | None = None
        self._link: LinkStatus | None = None
        self._verdict, self._lying = FeltVerdict(0, ()), CardsLying(0, False, ())

    def calibrate(self, calibration: Calibration | None) -> None:
        if calibration != self._calibration:
            self._calibration, self._felt_and_looker = calibration, None
            if calibration:
                self._felt_and_looker = (
                    FeltCheck(calibration, self._data),
                    Looker(self._recogniser, calibration),
                )

    def expect(self, expected: Expectation, now: float) -> None:
        if self._shoe:
            self._shoe.expect(expected)
            # As with keyed cards, the screen has each only once it lies still.
            expected = replace(expected, keyed=True)
        super().expect(expected, now)
        self._verifier.expect(expected, now)

    def wants_a_look(self, now: float) -> bool:
        return self._shoe is not None or self._verifier.wants_a_look(now)

    def blind(self, trouble: str) -> list[CameraSignal]:
        self._verifier.lose_sight()
        if self._shoe:
            self._shoe.lose_sight()
        return [*self._status(LinkStatus("camera", online=False, trouble=trouble)), *self._cards_lying()]

    def _read(self, frame: Frame, now: float) -> list[CameraSignal]:
        picture, taken = frame
        height, width = picture.shape[:2]
        if self._felt_and_looker is None:
            return self.blind("The camera is not calibrated: run dealer-assist camera calibrate.")
        felt, looker = self._felt_and_looker
        if not looker.fits(picture):
            return self.blind(f"The camera's picture is now {width} by {height}: calibrate it again.")
        if fault := felt.see(picture, taken):
            self._faulty_since = taken if self._faulty_since is None else self._faulty_since
            return self.blind(TROUBLES[fault]) if taken - self._faulty_since >= FAULT_SECONDS else []
        self._faulty_since, looker.calibration = None, felt.calibration
        self._look(looker, frame, now)
        online = self._status(LinkStatus("camera", online=True))
        return [*self._cards_lying(), *online, *self._new_verdict(looker, picture, now)]

    def _look(self, looker: Looker, frame: Frame, now: float) -> None:
        verifier, shoe = self._verifier, self._shoe
        verifies = verifier.wants_a_look(now)
        if verifies or shoe:
            afresh = (verifier.in_question if verifies else set()) | (shoe.in_question if shoe else set())
            look = looker.look(frame.picture, afresh)
            if verifies:
                verifier.see(look, frame.taken)
            if shoe:
                shoe.see(look, looker.occupied, frame.taken)

    def _cards_lying(self) -> list[CameraSignal]:
        last, self._lying = self._lying, self._shoe.lying if self._shoe else self._lying
        return [] if self._lying == last else [self._lying]

    def _new_verdict(self, looker: Looker, picture: Picture, now: float) -> list[CameraSignal]:
        last, verdict = self._verdict, self._verifier.verdict(now)
        if self._shoe and verdict.proposal and verdict.proposal["do"] not in _KEEPS_PLACES:
            verdict = replace(verdict, proposal=None)
        if verdict.mismatch and last.mismatch and last.round == verdict.round:
            verdict = replace(verdict, still=last.still)
        elif verdict.mismatch:
            still = self._keep(looker.still(picture, self._verifier.disputed), verdict.round)
            verdict = replace(verdict, still=still)
        self._verdict = verdict
        return [] if verdict == last else [verdict]

    def _status(self, link: LinkStatus) -> list[CameraSignal]:
        last, self._link = self._link, link
        return [] if link == last else [link]
