"""A process for long folds. On a thread they would hold Python's lock, and the window would stutter."""

import multiprocessing
import os
import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from multiprocessing.process import BaseProcess
from threading import Lock
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit, open_pit

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Login(NamedTuple):
    url: str
    name: str | None
    password: str | None


class ReportWorker:
    """Started by the first question, and again if it dies. It leaves when its parent's pipe closes."""

    def __init__(self, login: Login, niceness: int = 0) -> None:
        self._login, self._niceness = login, niceness
        self._running: tuple[BaseProcess, Connection] | None = None
        self._asking, self._starting, self._closed = Lock(), Lock(), False

    def ask(self, work: Callable[Concatenate[Pit, _P], _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Waits for the answer, so never call it on the GUI thread."""
        with self._asking:
            try:
                pipe = self._pipe()
                pipe.send((work, args, kwargs))
                answer: _T | Mistake = pipe.recv()
            except (EOFError, OSError):
                self._stop()
                raise Mistake("The process that reads the books stopped. Try again.") from None
        if isinstance(answer, Mistake):
            raise answer
        return answer

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        with self._starting:
            if self._running:
                self._running[0].kill()
            self._running = None

    def _pipe(self) -> Connection:
        with self._starting:
            if self._closed:
                raise Mistake("You have signed out.")
            if self._running is None:
                context = multiprocessing.get_context("spawn")
                ours, theirs = context.Pipe()
                process = context.Process(
                    target=_serve, args=(theirs, self._login, self._niceness), daemon=True
                )
                with theirs:
                    process.start()
                self._running = process, ours
            return self._running[1]


def _serve(pipe: Connection, login: Login, niceness: int) -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    os.nice(niceness)
    with suppress(EOFError, ConnectionError):
        while True:
            work, args, kwargs = pipe.recv()
            try:
                with open_pit(*login) as pit:
                    answer = work(pit, *args, **kwargs)
            except Mistake as mistake:
                answer = Mistake(str(mistake))
            pipe.send(answer)
