"""Child processes that are started again when they die, and that end with their parent however it ends.

The parent holds the only writing end of the child's standard input. The system closes it when the parent
dies, even by SIGKILL, and the child leaves when it reads that end.
"""

import logging
import os
import subprocess
import sys
import threading
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from typing import IO, Generic, Self, TypeVar

log = logging.getLogger(__name__)

FIRST_RETRY_SECONDS, LONGEST_RETRY_SECONDS = 0.5, 30
LONGEST_LOG_LINE = 2_000
_NICENESS = 15

_T = TypeVar("_T")


class _Latest(Generic[_T]):
    """A mailbox for one: what is put replaces what nobody took."""

    def __init__(self) -> None:
        self._changed = threading.Condition()
        self._held: _T | None = None

    def put(self, value: _T) -> None:
        with self._changed:
            self._held = value
            self._changed.notify()

    def take(self, seconds: float | None = None) -> _T | None:
        with self._changed:
            self._changed.wait_for(lambda: self._held is not None, seconds)
            value, self._held = self._held, None
            return value


class Child:
    """The parent's side. `module` is run with `python -m`, and makes a `Parent`. A message is one line.

    `opening` goes to each new process, and stays out of the process listing. `hear` gets the child's
    messages on a thread of their own, and `ended` is called there after each process's last message.
    What the child writes to standard error goes to this process's log. One that `gives_way` has a low
    priority.
    """

    def __init__(
        self,
        module: str,
        opening: bytes,
        hear: Callable[[bytes], None],
        ended: Callable[[], None] = lambda: None,
        *,
        gives_way: bool = False,
    ) -> None:
        self._gives_way = gives_way
        self._module, self._opening, self._hear, self._ended = module, opening, hear, ended
        self._message: Callable[[], bytes] | None = None
        self._due: _Latest[bool] = _Latest()
        self._process: subprocess.Popen[bytes] | None = None
        self._starting, self._ending = threading.Lock(), threading.Event()
        self._keeper = threading.Thread(target=self._keep, name=module, daemon=True)

    def __enter__(self) -> Self:
        self._keeper.start()
        return self

    def __exit__(self, *_: object) -> None:
        self.stop()

    def tell(self, message: Callable[[], bytes]) -> None:
        """Never blocks. The message is made on another thread, and only if no later one replaces it.

        A new process is told the latest again, so a child must expect to hear a message twice.
        """
        self._message = message
        self._due.put(True)

    def stop(self, grace_seconds: float = 0) -> None:
        """Kills the child, unless it leaves by itself in that time."""
        with self._starting:
            self._ending.set()
        if process := self._process:
            with suppress(subprocess.TimeoutExpired):
                process.wait(grace_seconds)
            process.kill()
            process.wait()

    def _keep(self) -> None:
        retry = FIRST_RETRY_SECONDS
        while True:
            began = time.monotonic()
            try:
                ending = f"ended with status {self._run()}"
            except OSError as error:
                ending = f"could not start: {error.strerror}"
            self._ended()
            if self._ending.is_set():
                return
            if time.monotonic() - began > LONGEST_RETRY_SECONDS:
                retry = FIRST_RETRY_SECONDS
            log.warning("%s %s. It starts again in %g s.", self._module, ending, retry)
            if self._ending.wait(retry):
                return
            retry = min(2 * retry, LONGEST_RETRY_SECONDS)

    def _run(self) -> int:
        with self._starting:
            if self._ending.is_set():
                return 0
            process = self._process = _start(self._module, self._gives_way)
        assert process.stdout
        pumps = [
            threading.Thread(target=pump, args=[end], name=self._module, daemon=True)
            for pump, end in ((self._feed, process.stdin), (self._log, process.stderr))
        ]
        for thread in pumps:
            thread.start()
        with process.stdout as messages:
            for line in messages:
                self._pass_on(line)
        status = process.wait()
        self._due.put(False)
        for thread in pumps:
            thread.join()
        return status

    def _pass_on(self, line: bytes) -> None:
        try:
            # A line with no end was cut short by the child's death.
            if line.endswith(b"\n"):
                self._hear(line[:-1])
        except Exception:
            log.exception("A message from %s failed", self._module)

    def _feed(self, pipe: IO[bytes]) -> None:
        """The one place that can block on a child that has stopped reading."""
        assert self._process
        with suppress(OSError), pipe:
            _write(pipe, self._opening)
            while self._process.poll() is None:
                if message := self._message:
                    _write(pipe, message())
                self._due.take()

    def _log(self, pipe: IO[bytes]) -> None:
        with pipe:
            while line := pipe.readline(LONGEST_LOG_LINE):
                logging.getLogger(self._module).warning("%s", line.decode(errors="replace").rstrip())


def _start(module: str, gives_way: bool) -> subprocess.Popen[bytes]:
    """In a process group of its own, so that it does not get the terminal's Ctrl-C.

    A new session would do that too, but Linux would then ignore the child's low priority.
    """
    # -P keeps the current folder off the import path.
    command, pipe = [sys.executable, "-P", "-m", module], subprocess.PIPE
    if sys.platform == "win32":
        flags = subprocess.CREATE_NEW_PROCESS_GROUP | subprocess.BELOW_NORMAL_PRIORITY_CLASS * gives_way
        return subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, creationflags=flags)
    process = subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, process_group=0)
    if gives_way:
        # From here and not in the child, whose imports take a second or two of processor time.
        with suppress(OSError):
            os.setpriority(os.PRIO_PROCESS, process.pid, _NICENESS)
    return process


class Parent:
    """The child's side. Once this is made, the process ends the moment that its parent has gone."""

    def __init__(self) -> None:
        # Whatever a library prints goes to the log, and cannot be taken for a message.
        self._out = os.fdopen(os.dup(sys.stdout.fileno()), "wb")
        os.dup2(sys.stderr.fileno(), sys.stdout.fileno())
        # On Windows, loading a library such as NumPy hangs while another thread waits on standard input.
        messages = os.dup(sys.stdin.fileno())
        os.dup2(nothing := os.open(os.devnull, os.O_RDONLY), sys.stdin.fileno())
        os.close(nothing)
        logging.basicConfig(level=logging.WARNING, format="%(message)s")
        self._inbox: _Latest[bytes] = _Latest()
        lines = _lines_until_orphaned(messages)
        self.opening = next(lines)
        threading.Thread(target=self._read, args=[lines], name="parent", daemon=True).start()

    def latest(self, seconds: float | None = None) -> bytes | None:
        """The latest message that has not been taken, or None if there is none in that time."""
        return self._inbox.take(seconds)

    def tell(self, message: bytes) -> None:
        _write(self._out, message)

    def _read(self, lines: Iterator[bytes]) -> None:
        for line in lines:
            self._inbox.put(line)


def _lines_until_orphaned(descriptor: int) -> Iterator[bytes]:
    with open(descriptor, "rb") as source:
        yield from (line[:-1] for line in source if line.endswith(b"\n"))
    os._exit(0)


def _write(pipe: IO[bytes], message: bytes) -> None:
    pipe.write(message + b"\n")
    pipe.flush()
