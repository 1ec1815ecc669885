"""A process that builds reports. On a thread they would hold Python's lock, and the window would stutter."""

import json
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from functools import partial
from queue import SimpleQueue
from threading import Lock
from typing import Any, Concatenate, NamedTuple, ParamSpec, TypeVar, cast

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit, open_pit
from dealer_assist.processes import Child, Parent
from dealer_assist.progress import Reached, Told

_P = ParamSpec("_P")
_T = TypeVar("_T")
_PATIENCE_SECONDS = 60


class Login(NamedTuple):
    url: str
    name: str | None
    password: str | None


class ReportWorker:
    """Its process is started by the first question, and by the next question after it has ended."""

    def __init__(self, login: Login, *, gives_way: bool = False) -> None:
        self._opening, self._gives_way = json.dumps(login).encode(), gives_way
        self._child: Child | None = None
        self._answers: SimpleQueue[bytes | None] = SimpleQueue()
        self._asking, self._starting, self._asked, self._closed = Lock(), Lock(), 0, False

    def ask(self, work: Callable[Concatenate[Pit, _P], _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Waits for the answer, so never call it on the GUI thread."""
        return self.follow(lambda _done, _total: None, _without_progress, work, args, kwargs)

    def follow(
        self, told: Told, work: Callable[Concatenate[Pit, Told, _P], _T], *args: _P.args, **kwargs: _P.kwargs
    ) -> _T:
        """The same, for work that says how far it has got. `told` hears that on the calling thread."""
        with self._asking:
            # Questions are numbered, so that one whose message arrives twice is answered only once.
            self._asked += 1
            answers = self._send(b64encode(pickle.dumps((self._asked, work, args, kwargs))))
            while isinstance(answer := _next_in(answers), Reached):
                told(*answer)
        if isinstance(answer, Mistake):
            raise answer
        return cast(_T, answer)

    def give_up(self) -> None:
        """Ends whatever it is doing. The question then fails."""
        self._stop(self._answers)

    def close(self) -> None:
        self._closed = True
        self.give_up()

    def _send(self, question: bytes) -> SimpleQueue[bytes | None]:
        with self._starting:
            if self._closed:
                raise Mistake("You have signed out.")
            if self._child is None:
                answers = self._answers = SimpleQueue()
                ended = partial(self._stop, answers)
                child = Child(__name__, self._opening, answers.put, ended, gives_way=self._gives_way)
                self._child = child.__enter__()
            self._child.tell(lambda: question)
            return self._answers

    def _stop(self, answers: SimpleQueue[bytes | None]) -> None:
        """A process that died is not restarted: it would redo its last question, which may save a file."""
        with self._starting:
            if self._child and answers is self._answers:
                self._child.stop()
                self._child = None
            answers.put(None)


def _next_in(answers: SimpleQueue[bytes | None]) -> object:
    if (line := answers.get()) is None:
        raise Mistake("The process that reads the books stopped. Try again.")
    return pickle.loads(b64decode(line))


def _without_progress(pit: Pit, _: Told, work: Callable[..., _T], args: Any, kwargs: Any) -> _T:
    return work(pit, *args, **kwargs)


def main() -> None:
    parent, answered = Parent(), 0
    login = json.loads(parent.opening)

    def tell(answer: object) -> None:
        parent.tell(b64encode(pickle.dumps(answer)))

    while line := parent.latest():
        number, work, args, kwargs = pickle.loads(b64decode(line))
        if number > answered:
            try:
                with open_pit(*login, patience=_PATIENCE_SECONDS) as pit:
                    tell(work(pit, lambda done, total: tell(Reached(done, total)), *args, **kwargs))
            except Mistake as mistake:
                tell(Mistake(str(mistake)))
            answered = number


if __name__ == "__main__":
    main()
