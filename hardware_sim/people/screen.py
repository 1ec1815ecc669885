"""The console as the simulated dealer uses it: JSON commands in, JSON lines out, and nothing else."""

from collections.abc import Callable
from typing import Any, Protocol

from hardware_sim.house import Json, alert_in

FLOOR = {"badge": "floor", "pin": "0000"}
"""The supervisor of every practice table."""


class Confused(Exception):
    """The table did something that the dealer, who knows the rules, did not expect."""


class JsonConsole(Protocol):
    @property
    def view(self) -> Json:
        """The latest `view` line."""

    def send(self, command: Json) -> list[Json]:
        """The lines that the command caused, ending in `done` or `refused`."""

    def wait(self, seconds: float) -> None:
        """Lets time pass for the table and the equipment."""


class DealerScreen:
    def __init__(self, console: JsonConsole) -> None:
        self._console = console
        self.wait = console.wait

    @property
    def view(self) -> Json:
        return self._console.view

    @property
    def round(self) -> Json:
        """The open round, or else the last."""
        return self.view["round"] or {"number": 0, "settled": True, "draws": []}

    @property
    def draws(self) -> dict[int, Json]:
        """The cards on show, face up or down, by their numbers and in the order drawn."""
        cards = self.round["draws"] + self.view["burned_cards"] + self.view["held_cards"]
        return {each["draw"]: each for each in cards}

    def recall(self, number: int) -> Json:
        return self.do("recall", round=number)[-2]

    def look_up(self, number: int) -> Json:
        return self.round if self.round["number"] == number else self.recall(number)

    def alert(self, code: str) -> Json | None:
        return alert_in(self.view, code)

    def until(self, condition: Callable[[], object], patience: float) -> bool:
        glance = 0.005
        while not condition():
            if patience <= 0:
                return False
            self.wait(glance)
            patience, glance = patience - glance, min(glance * 2, 0.5)
        return True

    def expect(self, what: str, condition: Callable[[], object], patience: float = 5) -> None:
        if not self.until(condition, patience):
            raise Confused(f"The dealer waited in vain for {what}.")

    def await_the_journal(self) -> None:
        self.expect("the journal to work again", lambda: not self.alert("storage_failed"), 60)

    def attempt(self, do: str, **fields: Any) -> list[Json]:
        """Presses the key again if the table could not record it."""
        while (lines := self._console.send({"do": do, **fields}))[-1]["type"] == "refused":
            if not self.alert("storage_failed"):
                break
            self.await_the_journal()
        return lines

    def tries(self, do: str, **fields: Any) -> bool:
        """Whether the table took it."""
        return bool(self.attempt(do, **fields)[-1]["type"] == "done")

    def do(self, do: str, **fields: Any) -> list[Json]:
        lines = self.attempt(do, **fields)
        if lines[-1]["type"] == "refused":
            raise Confused(f"The table refused {do}: {lines[-1]['reason']}")
        return lines

    def with_floor(self, do: str, reason: str, **fields: Any) -> None:
        self.do(do, reason=reason, approver=FLOOR, **fields)

    def do_late(self, do: str, **fields: Any) -> None:
        """While a card is held, a wager may be a late change. If it is refused, the floor signs for it."""
        if not self.view["held"]:
            self.do(do, **fields)
        elif not self.tries(do, **fields):
            self.do(do, approver=FLOOR, **fields)

    def preview(self, do: str, **fields: Any) -> Json:
        return next(line for line in self.do(do, preview=True, **fields) if line["type"] == "preview")

    def correct(self, do: str, reason: str, paid: object = "not_yet", **fields: Any) -> Json:
        """Looks at the preview first, and calls the floor only if that says to. Gives the preview."""
        preview = self.preview(do, paid=paid, **fields)
        if preview["needs_floor"]:
            self.with_floor(do, reason, paid=paid, **fields)
        else:
            self.do(do, paid=paid, **fields)
        return preview

    def confirm_felt(self) -> None:
        if self.alert("check_felt"):
            self.do("confirm_felt")
