"""Standard output and error for a running table, which must never wait for whoever reads them."""

import atexit
import io
import os
import select
import stat
import sys
import threading
import time
from collections import deque
from collections.abc import Sequence
from contextlib import suppress
from pathlib import Path
from queue import Full, Queue
from tempfile import TemporaryFile
from typing import IO, NamedTuple

MOST_IN_MEMORY = 1_000_000
"""Bytes."""
MOST_COMPLAINTS = 1_000
_VIEW = b'{"type":"view"'
_CHUNK = 65_536
_RETRY_SECONDS = 0.2
_LAST_COMPLAINT_SECONDS = 1


class Text(NamedTuple):
    data: bytes
    is_view: bool = False
    """A later view makes it needless."""


class Backlog:
    """What a reader has yet to be given, in order.

    When that outgrows memory, every view but the latest is dropped, and the rest moves to a nameless file.
    """

    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._recent: deque[Text] = deque()
        self._recent_bytes = 0
        self._file: IO[bytes] | None = None
        self._taken = self._stored = 0

    def __bool__(self) -> bool:
        return bool(self._recent) or self._taken < self._stored

    @property
    def is_full(self) -> bool:
        """Only if the disk has no room either."""
        return self._recent_bytes > MOST_IN_MEMORY

    def add(self, text: Text) -> None:
        self._recent.append(text)
        self._recent_bytes += len(text.data)
        if self.is_full:
            self._drop_old_views()
            with suppress(OSError):
                self._move_to_disk()
            self._recent_bytes = sum(len(text.data) for text in self._recent)

    def take(self) -> bytes:
        if not self._file or not self._stored:
            data = self._recent.popleft().data
            self._recent_bytes -= len(data)
            return data
        self._file.seek(self._taken)
        data = self._file.read(min(_CHUNK, self._stored - self._taken))
        self._taken += len(data)
        if self._taken == self._stored:
            self._file.close()
            self._file, self._taken, self._stored = None, 0, 0
        return data

    def _drop_old_views(self) -> None:
        latest = next((text for text in reversed(self._recent) if text.is_view), None)
        self._recent = deque(text for text in self._recent if not text.is_view or text is latest)

    def _move_to_disk(self) -> None:
        self._file = self._file or TemporaryFile(dir=self._folder, buffering=0)  # noqa: SIM115
        data = b"".join(text.data for text in self._recent)
        self._file.seek(self._stored)
        if self._file.write(data) == len(data):
            self._stored += len(data)
            self._recent.clear()


class Output:
    """Writes at once where a pipe has room. Otherwise a thread of its own waits for the reader."""

    def __init__(self, descriptor: int, folder: Path) -> None:
        self._descriptor, self._without_waiting = descriptor, _reopened_without_waiting(descriptor)
        self._backlog, self._changed = Backlog(folder), threading.Condition()
        self._writing = self._failing = False
        threading.Thread(target=self._pump, name="output", daemon=True).start()

    def write(self, lines: Sequence[bytes]) -> None:
        """Never blocks. The lines have no endings."""
        with self._changed:
            if self._without_waiting is not None and self.is_delivered:
                data = b"\n".join((*lines, b""))
                try:
                    sent = os.write(self._without_waiting, data)
                except OSError:
                    sent = 0
                if sent == len(data):
                    return
                # Part of it may be out already, so none of the rest can be dropped.
                self._backlog.add(Text(data[sent:]))
            else:
                for line in lines:
                    self._backlog.add(Text(line + b"\n", line.startswith(_VIEW)))
            self._changed.notify_all()

    @property
    def is_delivered(self) -> bool:
        return not (self._writing or self._backlog)

    def wait_for_room(self) -> None:
        with self._changed:
            self._changed.wait_for(lambda: not self._backlog.is_full)

    def wait_for_reader(self, seconds: float) -> bool:
        """Whether the waiting is over: all is delivered, or the output is closed."""
        with self._changed:
            return self._changed.wait_for(lambda: self.is_delivered or self._failing, seconds)

    def _pump(self) -> None:
        while True:
            with self._changed:
                self._changed.wait_for(lambda: bool(self._backlog))
                data, self._writing = self._backlog.take(), True
            self._deliver(data)
            with self._changed:
                self._writing = False
                self._changed.notify_all()

    def _deliver(self, data: bytes) -> None:
        while data:
            try:
                data, self._failing = data[os.write(self._descriptor, data) :], False
            except BlockingIOError:
                select.select([], [self._descriptor], [])
            except OSError:
                # A named pipe may get another reader, and a full disk may get room.
                with self._changed:
                    self._failing = True
                    self._changed.notify_all()
                time.sleep(_RETRY_SECONDS)


def _reopened_without_waiting(descriptor: int) -> int | None:
    """Setting the flag on the descriptor itself would set it for every process that shares it."""
    if sys.platform == "linux" and stat.S_ISFIFO(os.fstat(descriptor).st_mode):
        with suppress(OSError):
            return os.open(f"/proc/self/fd/{descriptor}", os.O_WRONLY | os.O_NONBLOCK)
    return None


class NonBlockingStderr(io.TextIOBase):
    """Stands in for `sys.stderr`. What a reader is too far behind for is dropped."""

    def __init__(self, descriptor: int) -> None:
        self._descriptor = descriptor
        self._waiting: Queue[str | None] = Queue(MOST_COMPLAINTS)
        self._thread = threading.Thread(target=self._pump, name="complaints", daemon=True)
        self._thread.start()
        atexit.register(self._finish)

    def write(self, text: str) -> int:
        with suppress(Full):
            self._waiting.put_nowait(text)
        return len(text)

    def _finish(self) -> None:
        with suppress(Full):
            self._waiting.put(None, timeout=_LAST_COMPLAINT_SECONDS)
            self._thread.join(_LAST_COMPLAINT_SECONDS)

    def _pump(self) -> None:
        while (text := self._waiting.get()) is not None:
            data = text.encode(errors="backslashreplace")
            with suppress(OSError):
                while data:
                    data = data[os.write(self._descriptor, data) :]
