"""The supervisor at the pit's desk, who answers the dealer and sends the table requests of their own."""

from random import Random

from dealer_assist.pit.staffing import Staffing, change_roster
from dealer_assist.table.api.commands import read_command
from hardware_sim.checker.checker import Checker, Discrepancy
from hardware_sim.house import Json, Scale, written
from hardware_sim.people.screen import FLOOR, DealerScreen
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.pit_link import PitLink

# As shares of the trouble.
_QUESTIONS, _ORDERS = 1 / 2, 1 / 15
"""Of what the floor could sign for, and of rounds."""
_OUTAGES, _RESTARTS, _SHIPPER_RESTARTS, _EXPIRIES = 1 / 20, 1 / 5, 1 / 5, 1 / 6
"""Of the supervisor's own requests."""

_ASKABLE = (
    "correct", "correct_wager", "correct_decision", "correct_burns", "skip_seat", "change_card",
    "insert_card", "remove_card", "discard_card", "void_round",
    "clear_batch", "hand_shuffle", "rule_on_cards", "marker", "repay_marker", "pass_marker",
)  # fmt: skip
_ANSWERS = ("approved", "approved", "approved", "denied", "left to lapse")
_MINIMUMS, _MAXIMUMS = (5_00, 10_00, 25_00), (100_00, 250_00, 500_00)

# The pit goes by the real clock, which must not decide anything here. So a request lasts either for a day,
# or for less time than it takes on the way.
_A_DAY, _TOO_SHORT, _QUICKEST, _SLOWEST = 86_400, 1, 2, 20
_MOST_TRIES = 10


class Supervisor:
    """It is also the floor's console, where a question to the pit may take the place of a signature."""

    def __init__(self, bench: Bench, pit: PitLink, checker: Checker, chance: Random, trouble: float) -> None:
        self._bench, self._pit, self._check = bench, pit, checker.requests
        self._chance, self._trouble, self._tally = chance, trouble, bench.suffered
        self._open: dict[str, str] = {}
        """What each request is to do, until the pit has the table's answer."""
        self._seconds_on_the_way: float = _QUICKEST
        self._usual_limits: Json | None = None

    @property
    def view(self) -> Json:
        return self._bench.view

    def send(self, command: Json) -> list[Json]:
        if "approver" in command and command["do"] in _ASKABLE and self._dealer_would_ask():
            unsigned = {name: value for name, value in command.items() if name != "approver"}
            if self._ask(unsigned):
                return [{"type": "done"}]
        return self._bench.send(command)

    def wait(self, seconds: float) -> None:
        """Requests arrive in an open round or after one, so no pause comes between wagers and cards."""
        self._bench.wait(seconds)
        if self.view["round"] and not self.view["round"]["settled"]:
            self._hand_over(self._seconds_on_the_way)

    def after_a_round(self, screen: DealerScreen, scale: Scale) -> None:
        """Leaves the table free to deal."""
        if self._open:
            self._follow_up(screen)
        if self._chance.random() < self._trouble * _ORDERS and self._pit.knows_this_computer:
            self._send_into_trouble(self._any_order(scale))

    def before_the_closer(self, screen: DealerScreen) -> None:
        """Puts the limits back, and sees every request decided."""
        if self._usual_limits:
            self._pit.catch_up(self.view, self._bench.now)
            self._request({"do": "set_limits", **self._usual_limits})
            self._usual_limits = None
        for _ in range(_MOST_TRIES):
            if not self._open:
                return
            self._pit.restore()
            self._settle_open_requests(screen)
            self._resume(screen)
        raise Discrepancy(f"The pit's request to {min(self._open.values())} is never decided.")

    def disable(self, badge: str, screen: DealerScreen) -> None:
        """On the roster, which this starts if there is none."""
        self._pit.catch_up(self.view, self._bench.now)
        change_roster(self._pit.desk, Staffing.read(self._pit.desk).switching(badge, enabled=False))
        self._ship()
        self._hand_over(0)
        screen.await_the_journal()
        self._tally["leaver disabled"] += 1

    def _dealer_would_ask(self) -> bool:
        """No time passes during a question, so nothing but an earlier answer may be on its way."""
        is_clear = set(self._open.values()) <= {"answer_dealer"} and not self._bench.disk_is_troubled
        return self._chance.random() < self._trouble * _QUESTIONS and is_clear

    def _ask(self, command: Json) -> bool:
        """True if the pit has approved it, and else the floor must sign."""
        if self._bench.send({"do": "ask_pit", "command": command})[-1]["type"] == "refused":
            return False
        how = self._answer() if self._ship() else "unheard"
        self._tally[f"pit question {how}"] += 1
        if how != "approved" and self._chance.random() < 0.5:
            self._bench.send({"do": "ask_pit"})
        return how == "approved"

    def _answer(self) -> str:
        """One that is left to lapse is approved too late, once the floor has come."""
        table, how = self.view["table"], self._chance.choice(_ANSWERS)
        if not (asked := self._pit.desk.statuses(table)[table].view.question):
            raise Discrepancy("The dealer's question did not reach the pit.")
        self._request({"do": "answer_dealer", "question": asked.number, "approve": how != "denied"})
        if how == "left to lapse":
            return how
        if not self._ship():
            return "cut off"
        self._hand_over(0)
        return how

    def _any_order(self, scale: Scale) -> Json:
        pick = self._chance.choice
        do = pick(("pause", "pause", "resume", "set_limits", "set_limits"))
        if do != "set_limits":
            return {"do": do, "reason": "Checking the cards"} if do == "pause" else {"do": do}
        limits = self.view["limits"]
        self._usual_limits = self._usual_limits or {name: limits[name] for name in ("minimum", "maximum")}
        least, most = (written(scale.like(pick(amounts))) for amounts in (_MINIMUMS, _MAXIMUMS))
        return {"do": do, "minimum": least, "maximum": most}

    def _send_into_trouble(self, command: Json) -> None:
        """A restart of the table loses what was on its way. One of the shipper alone sends it twice."""
        chance = self._chance
        if chance.random() < _OUTAGES:
            self._pit.cut()
        self._request(command, expires=chance.random() < _EXPIRIES)
        self._seconds_on_the_way = chance.uniform(_QUICKEST, _SLOWEST)
        if not self._ship():
            self._tally["pit request in an outage"] += 1
        elif chance.random() < _SHIPPER_RESTARTS:
            self._pit.restart_shipper()
            self._ship()
            self._tally["pit request sent twice"] += 1
        elif chance.random() < _RESTARTS:
            self._bench.restart_in(chance.uniform(0, _SLOWEST))
            self._tally["pit request before a restart"] += 1

    def _follow_up(self, screen: DealerScreen) -> None:
        self._hand_over(self._seconds_on_the_way)
        # A request that a failing disk holds up may yet pause the table.
        screen.await_the_journal()
        if not (self._pit.is_down or self._pit.is_carrying):
            self._read_outcomes()
        self._resume(screen)

    def _resume(self, screen: DealerScreen) -> None:
        """From the pit, and else at the table."""
        if not screen.alert("paused"):
            return
        if screen.tries("deal"):
            raise Discrepancy("The table opened a round while it was paused.")
        if self._pit.knows_this_computer:
            self._request({"do": "resume"})
            self._settle_open_requests(screen)
        if screen.alert("paused"):
            screen.do("resume", approver=FLOOR)

    def _settle_open_requests(self, screen: DealerScreen) -> None:
        self._ship()
        self._bench.wait(_QUICKEST)
        self._hand_over(_QUICKEST)
        screen.await_the_journal()
        self._read_outcomes()

    def _read_outcomes(self) -> None:
        for request in self._pit.desk.requests(self._open) if self._ship() else ():
            self._check.read_outcome(request.id, request.outcome, request.refusal)
            if request.outcome in ("done", "refused"):
                self._tally[f"pit {self._open.pop(request.id)} {request.outcome}"] += 1

    def _request(self, command: Json, *, expires: bool = False) -> None:
        seconds = _TOO_SHORT if expires else _A_DAY
        request = self._pit.desk.send(self.view["table"], read_command(command), round=None, seconds=seconds)
        self._check.sent(request, command, expires=expires)
        self._open[request] = command["do"]
        self._tally["pit request"] += 1

    def _ship(self) -> bool:
        return self._pit.ship(self.view, self._bench.now)

    def _hand_over(self, seconds_on_the_way: float) -> None:
        for given in self._pit.arrivals(self._bench.now, seconds_on_the_way):
            self._bench.take_from_pit(given)
