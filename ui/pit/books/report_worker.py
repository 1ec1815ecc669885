"""A process that builds reports. On a thread they would hold Python's lock, and the window would stutter."""

import json
import os
import pickle
from base64 import b64decode, b64encode
from collections.abc import Callable
from queue import SimpleQueue
from threading import Lock
from typing import Concatenate, NamedTuple, ParamSpec, TypeVar

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit, open_pit
from dealer_assist.processes import Child, Parent

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Login(NamedTuple):
    url: str
    name: str | None
    password: str | None


class ReportWorker:
    """Its process is started by the first question, and by the next question after it dies."""

    def __init__(self, login: Login, niceness: int = 0) -> None:
        self._opening = json.dumps([login, niceness]).encode()
        self._child: Child | None = None
        self._answers: SimpleQueue[bytes | None] = SimpleQueue()
        self._asking, self._starting, self._asked, self._closed = Lock(), Lock(), 0, False

    def ask(self, work: Callable[Concatenate[Pit, _P], _T], *args: _P.args, **kwargs: _P.kwargs) -> _T:
        """Waits for the answer, so never call it on the GUI thread."""
        with self._asking:
            # The number tells a question that is asked again from a message that is heard twice.
            self._asked += 1
            question = b64encode(pickle.dumps((self._asked, work, args, kwargs)))
            with self._starting:
                if self._closed:
                    raise Mistake("You have signed out.")
                if self._child is None:
                    self._answers = SimpleQueue()
                    self._child = Child(__name__, self._opening, self._answers.put, self._stop).__enter__()
                self._child.tell(lambda: question)
            if (line := self._answers.get()) is None:
                raise Mistake("The process that reads the books stopped. Try again.")
        answer: _T | Mistake = pickle.loads(b64decode(line))
        if isinstance(answer, Mistake):
            raise answer
        return answer

    def close(self) -> None:
        self._closed = True
        self._stop()

    def _stop(self) -> None:
        """A process that died is not restarted: it would redo its last question, which may save a file."""
        with self._starting:
            if self._child:
                self._child.stop()
            self._child = None
            self._answers.put(None)


def main() -> None:
    parent, answered = Parent(), 0
    login, niceness = json.loads(parent.opening)
    os.nice(niceness)
    while line := parent.latest():
        number, work, args, kwargs = pickle.loads(b64decode(line))
        if number > answered:
            try:
                with open_pit(*login) as pit:
                    answer = work(pit, *args, **kwargs)
            except Mistake as mistake:
                answer = Mistake(str(mistake))
            parent.tell(b64encode(pickle.dumps(answer)))
            answered = number


if __name__ == "__main__":
    main()
