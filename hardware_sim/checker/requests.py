"""Checks that the table decides each of the pit's requests once, and does just what it answers.

It works out each answer as the request reaches the table. A failing disk may put the table's answer off, but
does not change the order, so the screen is compared again once the disk works.
"""

from dataclasses import dataclass

from hardware_sim.checker.calls import NO_CHANGE, Discrepancy
from hardware_sim.house import Json, alert_in

_LEFT_BY_A_DENIAL = ("round", "outstanding", "held_cards", "markers", "batches")


@dataclass(slots=True)
class _Request:
    command: Json
    expires: bool
    """Before it can reach the table."""
    due: str | None = None
    """The right answer, once it has arrived."""
    is_decided: bool = False


class RequestCheck:
    def __init__(self) -> None:
        self.limits: Json = {}
        """Those that the pit has set since the opener, once they are in force."""
        self._requests: dict[str, _Request] = {}
        self._coming_limits: Json = {}
        self._paused = False
        self._question: tuple[int, Json] | None = None
        self._view: Json = {"round": None, "question": None}

    def sent(self, request: str, command: Json, *, expires: bool) -> None:
        self._requests[request] = _Request(command, expires)

    def arrives(self, request: str) -> Json:
        """Gives the command that the table should now carry out: for an approval, the dealer's own."""
        sent = self._requests[request]
        command, do = sent.command, sent.command["do"]
        if sent.due:
            return NO_CHANGE
        is_too_late = do == "answer_dealer" and command["question"] != (self._question or [None])[0]
        if sent.expires or is_too_late or (do == "resume" and not self._paused):
            sent.due = "refused"
            return NO_CHANGE
        sent.due = "done"
        if do == "set_limits":
            self._coming_limits = {name: command[name] for name in ("minimum", "maximum")}
        elif do == "answer_dealer" and self._question:
            asked, self._question = self._question[1], None
            return asked | {"approver": "the pit"} if command["approve"] else command
        else:
            self._paused = do == "pause"
        return command

    def see(self, view: Json, command: Json) -> None:
        """`command` is what caused the view, or empty."""
        before, self._view = self._view, view
        if command.get("do") == "answer_dealer":
            for part in _LEFT_BY_A_DENIAL:
                if view[part] != before[part]:
                    raise Discrepancy(f"The pit's denial changed the table's {part}.")
        if alert_in(view, "storage_failed"):
            return
        if command.get("do") == "resume":
            self._paused = False
        if self._paused != (alert_in(view, "paused") is not None):
            raise Discrepancy(f"The table {'is not' if self._paused else 'is'} paused.")
        was_paused = before["round"] and alert_in(before, "paused")
        if self._paused and was_paused and view["round"]["number"] > before["round"]["number"]:
            raise Discrepancy(f"Round {view['round']['number']} opened while the table was paused.")
        self._check_limits(view, before)

    def _check_limits(self, view: Json, before: Json) -> None:
        """New ones wait for the open round, and for nothing else."""
        playing, shown = _open_round(view), view["limits"].items()
        if playing and playing == _open_round(before) and view["limits"] != before["limits"]:
            raise Discrepancy(f"The limits changed in the middle of round {playing}.")
        if self._coming_limits and (not playing or self._coming_limits.items() <= shown):
            self.limits, self._coming_limits = self._coming_limits, {}
        if view["phase"] == "closed":
            self.limits = {}
        if not self.limits.items() <= shown:
            raise Discrepancy(f"The limits are {view['limits']}, and the pit set {self.limits}.")

    def command_done(self, command: Json) -> None:
        """A question stands until it is answered or withdrawn, or the floor signs for the same thing."""
        shown = self._view["question"]
        if command["do"] == "ask_pit" and "command" in command and shown:
            self._question = shown["number"], command["command"]
        elif command["do"] == "ask_pit" or "approver" in command:
            self._question = None
        if (shown and shown["number"]) != (self._question and self._question[0]):
            raise Discrepancy(f"After {command['do']}, the table is still asking the pit {shown}.")

    def read_answer(self, answer: Json) -> None:
        """The data of a `pit_request_answered` entry."""
        sent = self._requests[answer["request"]]
        if sent.is_decided:
            raise Discrepancy(f"The pit's request to {sent.command['do']} was decided twice.")
        sent.is_decided = True
        _compare(sent, "refused" if "refusal" in answer else "done", answer.get("refusal"), "journal")

    def read_outcome(self, request: str, outcome: str, refusal: str | None) -> None:
        """As the pit lists it, just after a shipment from a table whose disk works."""
        sent = self._requests[request]
        if sent.due or outcome in ("done", "refused"):
            _compare(sent, outcome, refusal, "pit")


def _compare(sent: _Request, outcome: str, refusal: str | None, where: str) -> None:
    if outcome != sent.due:
        should = sent.due or "waiting"
        raise Discrepancy(f"The {where} has {sent.command} as {outcome}, not {should}. {refusal or ''}")


def _open_round(view: Json) -> int | None:
    return view["round"]["number"] if view["round"] and not view["round"]["settled"] else None
