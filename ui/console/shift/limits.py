"""The floor's change of limits, at once or at a set time."""

from datetime import UTC, datetime, time, timedelta, tzinfo
from functools import partial

from dealer_assist.game.money import Money
from dealer_assist.table.api import commands
from ui.console.page import Key, Page
from ui.console.panel_stack import Panel, PanelStack
from ui.console.panels.approval import ask_floor
from ui.console.panels.entry import AmountEntry, TimeEntry, numbered
from ui.console.shift.clock import table_time

_NAMES = {
    "minimum": "Minimum",
    "maximum": "Maximum",
    "tie_minimum": "Tie minimum",
    "tie_maximum": "Tie maximum",
}


def next_time(clock: time, now: datetime, zone: tzinfo | None) -> datetime:
    """When the table's wall clock next reads `clock`."""
    today = now.astimezone(zone).date()
    moments = (datetime.combine(today + timedelta(days), clock, zone).astimezone(UTC) for days in range(3))
    return next(moment for moment in moments if moment > now)


class ChangeLimits(Panel):
    def __init__(self, stack: PanelStack) -> None:
        super().__init__(stack)
        self._amounts: dict[str, Money] = {}
        self._at: datetime | None = None
        self._seated_keep = True

    def page(self) -> Page:
        view = self.stack.view
        names = [name for name in _NAMES if view.rules.tie_odds or not name.startswith("tie")]
        keys = numbered([*map(self._limit_key, names), *self._when_keys()])
        # With no amount changed, approving puts the present limits in place of those that were coming.
        refusal = None if self._amounts or view.coming_limits else "Change a limit first."
        label = "Call it off" if view.coming_limits and not self._amounts else "Floor approves"
        return Page(
            "Touch a limit to change it. Limits change only between rounds.",
            keys[: len(names)],
            keys[len(names) :],
            Key(label, self._approve, refusal=refusal),
        )

    def _limit_key(self, name: str) -> Key:
        stack, present = self.stack, getattr(self.stack.view.limits, name)
        wanted, spoken = self._amounts.get(name, present), stack.notation.spoken
        return Key(
            f"{_NAMES[name]} {spoken(wanted)}",
            lambda: stack.open(
                AmountEntry(stack, f"{_NAMES[name]}:", partial(self._amounts.__setitem__, name))
            ),
            note="" if wanted == present else f"was {spoken(present)}",
            tone="plain" if wanted == present else "chosen",
        )

    def _when_keys(self) -> list[Key]:
        stack, at = self.stack, self._at
        return [
            Key(
                "Now",
                partial(self._set_time, None),
                note="or once any notice has run",
                tone="plain" if at else "chosen",
            ),
            Key(
                f"At {at.astimezone(stack.zone):%H:%M}" if at else "At a set time",
                lambda: stack.open(TimeEntry(stack, "From what time? Key 2130 for 21:30.", self._set_time)),
                tone="chosen" if at else "plain",
            ),
            Key(
                "Seated players",
                self._swap_seated,
                note="keep the old minimum" if self._seated_keep else "take the new minimum",
            ),
        ]

    def _set_time(self, clock: time | None) -> None:
        self._at = None if clock is None else next_time(clock, table_time(self.stack.view), self.stack.zone)

    def _swap_seated(self) -> None:
        self._seated_keep = not self._seated_keep

    def _approve(self) -> None:
        fields = {**self._amounts, "at": self._at, "seated_keep_minimum": self._seated_keep}
        ask_floor(
            self.stack, lambda approver: commands.SetLimits.model_validate(fields | {"approver": approver})
        )
