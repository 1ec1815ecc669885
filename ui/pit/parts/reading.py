"""A long reading of the books for one page, in a process of its own, and its progress bar."""

from collections.abc import Callable
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from PySide6.QtWidgets import QProgressBar

from dealer_assist.pit.pit import Pit
from dealer_assist.progress import Told
from ui.pit.background import Latest
from ui.pit.session import PitSession

_P = ParamSpec("_P")
_T = TypeVar("_T")


class Reading(QProgressBar):
    def __init__(self, session: PitSession, failed: Callable[[str], object]) -> None:
        super().__init__(textVisible=False)
        self._background, self._worker = session.background, session.new_worker()
        self._latest = Latest(session.background, partial(self._finish, failed))
        self.setAccessibleName("Reading the books")
        policy = self.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.setSizePolicy(policy)
        self.hide()

    @property
    def busy(self) -> bool:
        return self._latest.busy

    def run(
        self,
        done: Callable[[_T], object],
        work: Callable[Concatenate[Pit, Told, _P], _T],
        *args: _P.args,
        **kwargs: _P.kwargs,
    ) -> None:
        """It takes the place of any reading that is still going on."""
        if self.busy:
            self._worker.give_up()
        self.setRange(0, 0)
        self.show()
        asking = partial(self._worker.follow, self._told, work, *args, **kwargs)
        self._latest.run(asking, partial(self._finish, done))

    def cancel(self) -> None:
        if self.busy:
            self._worker.give_up()
            self._latest.run(lambda: None, lambda _: self.hide())

    def _told(self, done: int, total: int) -> None:
        self._background.post(partial(self._reach, done, total))

    def _reach(self, done: int, total: int) -> None:
        self.setRange(0, total)
        self.setValue(done)

    def _finish(self, then: Callable[[_T], object], result: _T) -> None:
        self.hide()
        then(result)
