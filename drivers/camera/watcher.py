"""What the card check and the chips' reading share. Importing this loads OpenCV: see the package's note."""

import logging
from abc import ABC, abstractmethod
from collections.abc import Sequence
from datetime import UTC, datetime, timedelta

from dealer_assist.config import camera_name
from dealer_assist.table.storage.stills import Stills
from drivers.camera.capture import Frame
from drivers.camera.expectation import Expectation
from drivers.camera.health import PictureHealth
from drivers.camera.looking import thumbnail
from drivers.camera.messages import CameraSignal

log = logging.getLogger(__name__)

_THUMBNAIL_WIDTH, _ENOUGH_COLUMNS = 96, 1280


class Watcher(ABC):
    """Frames in, signals out. It has no thread or camera of its own, so a simulation can drive it."""

    def __init__(self, stills: Stills, number: int) -> None:
        self._stills, self._health = stills, PictureHealth(camera_name(number))
        self._clock_ahead = timedelta()

    @property
    def table_time(self) -> datetime:
        """Stills expire by it, so that a jump of the computer's clock deletes none."""
        return datetime.now(UTC) - self._clock_ahead

    def expect(self, expected: Expectation, now: float) -> None:
        self._clock_ahead = timedelta(seconds=expected.clock_ahead)
        self._health.expect(expected, now)

    def see(self, frame: Frame, now: float) -> Sequence[CameraSignal]:
        step = max(1, frame.picture.shape[1] // _ENOUGH_COLUMNS)
        small = thumbnail(frame.picture[::step, ::step], frame.picture.shape[1] // step // _THUMBNAIL_WIDTH)
        trouble = self._health.trouble(small, frame.taken)
        return self.blind(trouble) if trouble else self._read(frame, now)

    @abstractmethod
    def wants_a_look(self, now: float) -> bool:
        """Otherwise a frame a second is enough."""

    @abstractmethod
    def blind(self, trouble: str) -> Sequence[CameraSignal]:
        """There is no picture worth reading."""

    @abstractmethod
    def _read(self, frame: Frame, now: float) -> Sequence[CameraSignal]: ...

    def _keep(self, jpeg: bytes, round: int) -> str | None:
        try:
            return self._stills.keep(jpeg, round, self.table_time)
        except OSError as error:
            log.warning("The still of round %d could not be saved: %s.", round, error.strerror)
            return None
