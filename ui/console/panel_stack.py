"""What the dealer is in the middle of: a stack of panels over the live view, and the way to the table."""

from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import Future
from dataclasses import fields
from datetime import tzinfo
from math import inf
from operator import attrgetter
from time import monotonic
from typing import Any

from PySide6.QtCore import QObject, Qt, QTimer, Signal

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.table.api.commands import Command
from dealer_assist.table.api.inputs import Input
from dealer_assist.table.api.view import HandView, Report, RoundView, View
from ui.console.late_keys import LateKeys
from ui.console.page import Page
from ui.console.sheets.sheet import Sheet
from ui.felt.scene import Scene
from ui.situation import just_surrendered, open_round

Answer = Callable[[Report], object]

REACTION_SECONDS = 0.5
"""A press that comes sooner was meant for what was there before."""
_NOTICE_MILLISECONDS = 6_000


class Panel(ABC):
    """One step of a task, in the keys under the felt. It never covers a seat or holds up a card."""

    outlasts_alerts = False
    """An alert takes this panel's strip, and leaves its keys as they are."""
    gives_way_to_play = False
    """While it is on top, a card or a tie ends its task."""

    def __init__(self, stack: "PanelStack") -> None:
        self.stack = stack

    @abstractmethod
    def page(self) -> Page: ...

    def scene(self) -> Scene | None:
        """What the felt shows for this panel and those opened from it; None to leave it as it is."""
        return None

    def sheet(self) -> Sheet | None:
        """What lies on an idle felt for this panel and those opened from it."""
        return None

    def follow(self, before: View) -> None:
        """The view has changed. Every open panel hears of it, not only the top one."""
        return

    def closed(self) -> None:
        """It has left the stack, by whatever way."""
        return


class PanelStack(QObject):
    changed = Signal()
    cards_moved = Signal()
    """In place of `changed`, when no task is open and all but the cards and the prompt stays as it is."""
    refused = Signal()
    _answered = Signal(object, object)

    def __init__(
        self,
        parent: QObject,
        view: View,
        submit: Callable[[Command], Future[Report]],
        report: Callable[[Input], object],
        zone: tzinfo | None,
    ) -> None:
        super().__init__(parent)
        self.view, self.zone, self._submit, self.report = view, zone, submit, report
        self.panels: list[Panel] = []
        self.notice: str | None = None
        self.fault: str | None = None
        """A software fault. Unlike a notice, it stays until someone says that it has been seen."""
        self.unanswered = 0
        self.counts: dict[str, dict[Money, int]] = {}
        """Counts of chips that are begun and not yet signed, by what they are for."""
        self.once_pit_approves: Answer | None = None
        self.dealt_during_task = False
        self.chips_on_the_pad = False
        """The dealer would rather add chips than type digits."""
        self.late_keys: LateKeys | None = None
        self._switched_at: dict[tuple[int, str], float] = {}
        self._notice_timer = QTimer(self, singleShot=True, interval=_NOTICE_MILLISECONDS)
        self._notice_timer.timeout.connect(lambda: self.say(None))
        self._answered.connect(self._hear, Qt.ConnectionType.QueuedConnection)

    @property
    def notation(self) -> Notation:
        return self.view.house.notation

    def now(self) -> float:
        return monotonic()

    def follow(self, view: View) -> None:
        before, self.view, idle = self.view, view, len(self.panels) == 1
        if view.seats is not before.seats and not self.unanswered:
            self._switched_at |= dict.fromkeys(_spots_in_play(before) ^ _spots_in_play(view), self.now())
        self.dealt_during_task |= view.cards_drawn > before.cards_drawn
        if view.rules is not before.rules and not view.rules.has_money_of(before.rules):
            # Whatever is half keyed is in the old money.
            self.home()
            if any(self.counts.values()):
                self.say("The chips have changed, so the unsigned count is dropped. Key it again.")
            self.counts.clear()
        if self.panels[-1].gives_way_to_play and _play_needs_the_keys(before, view):
            self.home()
        for panel in list(self.panels):
            if panel in self.panels:
                panel.follow(before)
        stopped = any(alert.blocking and alert not in before.alerts for alert in view.alerts)
        if stopped and not self.panels[-1].outlasts_alerts:
            # Whatever stops the game must not wait behind a panel for its turn in the strip.
            self.home()
        (self.cards_moved if idle and _only_cards_moved(before, view) else self.changed).emit()

    def has_just_switched(self, seat: int, spot: str) -> bool:
        """Whether a sensor has just put that wager on or off. A touch meant to do the same would undo it."""
        return self.now() - self._switched_at.get((seat, spot), -inf) < REACTION_SECONDS

    def scene(self) -> Scene | None:
        return next(filter(None, (panel.scene() for panel in reversed(self.panels))), None)

    def sheet(self) -> Sheet | None:
        """None in a round, or once a card is drawn during the task, since a sheet covers the seats."""
        in_a_task = len(self.panels) > 1
        if open_round(self.view) or self.view.held or (in_a_task and self.dealt_during_task) or self.scene():
            return None
        return next(filter(None, (panel.sheet() for panel in reversed(self.panels))), None)

    def open(self, panel: Panel) -> None:
        self.dealt_during_task &= len(self.panels) > 1
        self.panels.append(panel)

    def end_with(self, panel: Panel) -> None:
        """Opens a task's last panel, from which there is no way back into it."""
        self.open(panel)
        self._remove(slice(1, -1))

    def close(self, panel: Panel) -> None:
        """Closes it, and whatever was opened from it. One that is already closed stays so."""
        if panel in self.panels:
            self._remove(slice(self.panels.index(panel), None))

    def back(self) -> None:
        self.close(self.panels[-1])

    def home(self) -> None:
        self._remove(slice(1, None))

    def say(self, notice: str | None) -> None:
        self.notice = notice
        if notice:
            self._notice_timer.start()
        self.changed.emit()

    def refuse(self, reason: str | None) -> None:
        self.say(reason)
        self.refused.emit()

    def clear_fault(self) -> None:
        self.fault = None

    def send(self, command: Command, done: Answer | None = None, refused: Answer | None = None) -> None:
        """Never waits. A refusal is shown to the dealer, unless `refused` is there to deal with it."""
        self.unanswered += 1
        self._submit(command).add_done_callback(lambda future: self._answered.emit(future, (done, refused)))

    def finish(self, command: Command, said: str | None = None) -> None:
        """Sends the command that ends a task. `said` tells that it is done, where the felt will not."""
        self.home()
        self.send(command, (lambda _: self.say(said)) if said else None)

    def done(self, said: str | None) -> None:
        self.home()
        self.say(said)

    def _remove(self, which: slice) -> None:
        leaving = self.panels[which]
        del self.panels[which]
        for panel in leaving:
            panel.closed()

    def _hear(self, future: Future[Report], answers: tuple[Answer | None, Answer | None]) -> None:
        self.unanswered -= 1
        report, (done, refused) = future.result(), answers
        if answer := refused if report.refusal else done:
            answer(report)
            self.changed.emit()
        elif report.refusal:
            self.refuse(report.refusal)


def _spots_in_play(view: View) -> set[tuple[int, str]]:
    playing = {each.seat: each.wager for each in view.seats if each.wager}
    return {(seat, "initial") for seat in playing} | {(seat, "tie") for seat in playing if playing[seat].tie}


def _play_needs_the_keys(before: View, after: View) -> bool:
    return after.cards_drawn > before.cards_drawn or after.phase == "decision" != before.phase


def _all_but(kind: type[Any], *names: str) -> Callable[[object], object]:
    """By exclusion, so that a field which the view gains is never overlooked."""
    return attrgetter(*(field.name for field in fields(kind) if field.name not in names))


_TABLE = _all_but(View, "cards_drawn", "held", "held_cards", "round")
_ROUND = _all_but(RoundView, "dealer", "hands", "draws", "due", "burned", "burns_due")
_HAND = _all_but(HandView, "cards")


def _only_cards_moved(before: View, after: View) -> bool:
    """Most cards change only the cards on the felt and the prompt, so nothing else need be redrawn."""
    # Where cards are keyed by hand, or a surrender can still be taken back, a card can change the keys too.
    if after.keyed_cards or after.check or just_surrendered(before) or not (before.round and after.round):
        return False
    return (
        _TABLE(before) == _TABLE(after)
        and _ROUND(before.round) == _ROUND(after.round)
        and list(map(_HAND, before.round.hands)) == list(map(_HAND, after.round.hands))
    )
