"""A window's side of the cameras' preview processes: each one's latest picture, and what it made of it."""

import time
from base64 import b64decode
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass, replace
from functools import partial

from PySide6.QtCore import QObject, Qt, Signal
from PySide6.QtGui import QImage

from dealer_assist.config import Config, camera_name
from dealer_assist.processes import Child
from drivers.camera.calibration import calibrating
from drivers.camera.chips.readings import Reading
from drivers.camera.chips.setup import ChipSpot
from drivers.camera.messages import OPENING, Opening, has_stopped
from drivers.camera.preview_messages import PREVIEW, REQUEST, Preview, Request

_LAG_SECONDS = 1
"""A frame may show the felt as it was this long before it arrived."""
_PATIENCE_SECONDS = 4
"""For every spot to come to rest. One that has not is unsure."""


@dataclass(frozen=True, slots=True)
class _Wait:
    numbers: tuple[int, ...]
    since: float
    done: Callable[[], None]
    failed: Callable[[str], None]


class Previews(QObject):
    heard = Signal(int)
    """That camera has sent something."""
    _arrived = Signal(int, object, object)

    def __init__(self, config: Config, numbers: Iterable[int]) -> None:
        super().__init__()
        self.latest = dict.fromkeys(numbers, Preview())
        self.pictures = {number: QImage() for number in self.latest}
        self._requests = dict.fromkeys(self.latest, Request())
        self._wait: _Wait | None = None
        self._children = {
            number: Child(
                "drivers.camera.preview",
                OPENING.dump_json(Opening.of(config, number)),
                partial(self._unpack, number),
                partial(self._ended, number),
            )
            for number in self.latest
        }
        self._data = config.data
        self._arrived.connect(self._take, Qt.ConnectionType.QueuedConnection)

    @contextmanager
    def running(self) -> Iterator[None]:
        with calibrating(self._data), ExitStack() as stack:
            for child in self._children.values():
                stack.enter_context(child)
            # Whatever is still on its way would reach a window that no longer holds the lock.
            stack.callback(self._leave)
            yield

    def ask(self, requests: Mapping[int, Request]) -> None:
        """A camera that is left out sends only its picture."""
        for number, last in self._requests.items():
            request = replace(requests.get(number, Request()), number=last.number)
            if request != last:
                self._requests[number] = request = replace(request, number=last.number + 1)
                self._children[number].tell(partial(REQUEST.dump_json, request))

    def answer(self, number: int) -> Preview:
        """Empty until that camera has answered what it was last asked."""
        latest = self.latest[number]
        return latest if latest.request == self._requests[number].number else Preview()

    def readings(self, number: int) -> dict[ChipSpot, Reading]:
        return dict(self.answer(number).readings)

    def notice(self, number: int) -> str:
        waiting = f"Waiting for {camera_name(number).lower()}." * self.pictures[number].isNull()
        return self.latest[number].trouble or waiting

    @property
    def is_waiting(self) -> bool:
        return self._wait is not None

    def when_at_rest(
        self, numbers: Iterable[int], done: Callable[[], None], failed: Callable[[str], None]
    ) -> None:
        """Calls `done` once those cameras have read the felt as it is now, or `failed` with why not."""
        self._wait = _Wait(tuple(numbers), time.monotonic() + _LAG_SECONDS, done, failed)

    def stop_waiting(self) -> None:
        self._wait = None

    def _leave(self) -> None:
        self._wait = None
        self.blockSignals(True)

    def _unpack(self, number: int, line: bytes) -> None:
        """Off the window's thread, since a 4K picture takes a while to decode."""
        preview = PREVIEW.validate_json(line)
        picture = QImage.fromData(b64decode(preview.jpeg)) if preview.jpeg else None
        self._arrived.emit(number, replace(preview, jpeg=""), picture)

    def _ended(self, number: int) -> None:
        trouble = has_stopped(number)
        self._arrived.emit(number, Preview(trouble, request=self._requests[number].number), None)

    def _take(self, number: int, preview: Preview, picture: QImage | None) -> None:
        self.latest[number] = preview
        if picture is not None:
            self.pictures[number] = picture
        if wait := self._wait:
            answers = [self.answer(each) for each in wait.numbers]
            if trouble := next((answer.trouble for answer in answers if answer.trouble), None):
                self._wait = None
                wait.failed(trouble)
            elif all(_is_at_rest(answer, wait.since) for answer in answers):
                self._wait = None
                wait.done()
        self.heard.emit(number)


def _is_at_rest(preview: Preview, since: float) -> bool:
    moving = any(reading.why == "moving" for _, reading in preview.readings)
    return preview.taken > since + _PATIENCE_SECONDS * moving
