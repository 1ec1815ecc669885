"""Three shifts at a live table, worked by people who keep their own books. Amounts are cents."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import pairwise
from random import Random

from hardware_sim.checker import Checker
from hardware_sim.dealer import Dealer
from hardware_sim.dealing import Tempo
from hardware_sim.faults import Fault
from hardware_sim.felt import Round
from hardware_sim.house import Json, written
from hardware_sim.rig import Rig
from hardware_sim.screen import FLOOR, Console, Screen
from hardware_sim.tray import Tray, keyed, worth

_MANAGER = {"badge": "M1", "pin": "480213"}
_SUPERVISORS = {"F1": "915037", "F2": "264880", "F3": "703159"}
_TURNS = [(floor, f"D{2 * shift + who}") for shift, floor in enumerate(_SUPERVISORS) for who in (1, 2, 1)]
"""Each shift has its supervisor, its dealer, and a relief who takes the middle turn."""

_SLIPS = (Fault.WRONG_AMOUNT, Fault.STALE_AMOUNT, Fault.WRONG_DECISION, Fault.MALFUNCTION, Fault.JAM)
_BUY_INS = (40_00, 100_00, 100_00, 200_00, 500_00)
_OVERPAY = 12_50


@dataclass(slots=True)
class Ledger:
    """What really happened, known without the table's help."""

    counts: list[int] = field(default_factory=list)
    fills: int = 0
    credits: int = 0
    drop_box: int = 0
    won_on_the_cards: int = 0
    overpaid: int = 0
    rounds: Counter[str] = field(default_factory=Counter)
    """By dealer, without void ones."""
    players_won: Counter[str] = field(default_factory=Counter)
    players_cash: Counter[str] = field(default_factory=Counter)


class _Supervised:
    """The console, where a call for the floor is answered by the supervisor on duty."""

    def __init__(self, console: Console) -> None:
        self._console, self.floor = console, _TURNS[0][0]

    @property
    def view(self) -> Json:
        return self._console.view

    def send(self, command: Json) -> list[Json]:
        if command.get("approver") == FLOOR:
            command = command | {"approver": {"badge": self.floor, "pin": _SUPERVISORS[self.floor]}}
        return self._console.send(command)

    def wait(self, seconds: float) -> None:
        self._console.wait(seconds)


class _Crew(Dealer):
    def hand_over(self, badge: str) -> None:
        shoe, burns = self._rig.shoe, self._rig.house.burn_new_dealer
        if len(shoe.cards) <= (shoe.behind_cover or 0) + burns:
            self._end_shoe()
        self._screen.do("sign_in", badge=badge)
        if self._screen.view["phase"] != "no_shoe":
            self._burn(burns)


class GamingDay:
    """`overpaying` is a dealer who now and then adds a little to a winning hand."""

    def __init__(
        self, rig: Rig, console: Console, checker: Checker, seed: int, overpaying: str | None
    ) -> None:
        self._rig, self._checker, self._overpaying = rig, checker, overpaying
        self._console = _Supervised(console)
        self._screen, self._chance = Screen(self._console), Random(f"floor {seed}")
        self._crew = _Crew(rig, self._console, seed, Tempo())
        self._tray, self._ledger = Tray(), Ledger()
        self._seated: dict[int, str | None] = {}

    def work(self, rounds_a_turn: int, watched: str | None, after_round: Callable[[], None]) -> Ledger:
        """The tray is counted as each shift ends, and around the turns of the `watched` dealer."""
        self._open()
        for (floor, dealer), (next_floor, relief) in pairwise([*_TURNS, ("", "")]):
            for _ in range(rounds_a_turn):
                felt = self._play_round(dealer)
                after_round()
                self._checker.round_ends(felt)
            if next_floor != floor:
                self._send_back_spare_chips()
            if relief and (next_floor != floor or watched in (dealer, relief)):
                self._count("count_tray")
            if relief:
                self._console.floor = next_floor
                self._crew.hand_over(relief)
        self._count("close_table")
        return self._ledger

    def enter_drop(self) -> None:
        """The count room opens the drop box, and books all of it to the current day."""
        self._screen.do("enter_drop", amount=written(self._ledger.drop_box), approver=_MANAGER)

    def _open(self) -> None:
        do = self._screen.do
        do("add_staff", name="Manager", role="manager", **_MANAGER)
        for badge, pin in _SUPERVISORS.items():
            do(
                "add_staff",
                badge=badge,
                name=f"Supervisor {badge[1:]}",
                role="floor",
                pin=pin,
                approver=_MANAGER,
            )
        for badge in sorted({dealer for _, dealer in _TURNS}):
            do("add_staff", badge=badge, name=f"Dealer {badge[1:]}", role="dealer", approver=FLOOR)
        do("sign_in", badge=_TURNS[0][1])
        self._count("open_table")
        do("register_cards", colours=["red", "blue"][: 1 + bool(self._rig.shuffler_driver)], approver=FLOOR)

    def _play_round(self, dealer: str) -> Round:
        ledger = self._ledger
        if self._chance.random() < 0.1 and self._rig.can_stage(slip := self._chance.choice(_SLIPS)):
            self._rig.staged.add(slip)
        felt = self._crew.play_round(self._checker.round_opens)
        ledger.rounds[dealer] += not felt.void
        for seat, hand in felt.hands.items():
            extra = (
                _OVERPAY if dealer == self._overpaying and hand.won > 0 and self._chance.random() < 0.3 else 0
            )
            self._tray.settle(hand.won + extra)
            self._tray.settle(hand.won_for_dealer)
            ledger.overpaid += extra
            ledger.won_on_the_cards -= hand.won + hand.won_for_dealer
            if player := self._seated.get(seat):
                ledger.players_won[player] += hand.won
        self._mind_players(felt)
        self._call_for_a_fill()
        return felt

    def _mind_players(self, felt: Round) -> None:
        for seat in sorted(self._seated.keys() - felt.hands.keys()):
            del self._seated[seat]
            self._screen.do("rate_player", seats=[seat])
        for seat in sorted(felt.hands.keys() - self._seated.keys()):
            cash = self._chance.choice(_BUY_INS)
            self._screen.do("buy_in", seat=seat, amount=written(cash))
            self._tray.pay(cash)
            self._ledger.drop_box += cash
            player = self._seated[seat] = self._chance.choice([None, f"{self._chance.randint(1001, 1012)}"])
            if player:
                self._screen.do("rate_player", seats=[seat], player=player)
                self._ledger.players_cash[player] += cash

    def _call_for_a_fill(self) -> None:
        if chips := self._tray.wanted():
            self._screen.do("fill", chips=keyed(chips), approver=FLOOR)
            self._tray.chips += chips
            self._ledger.fills += worth(chips)

    def _send_back_spare_chips(self) -> None:
        if chips := self._tray.spare():
            self._screen.do("credit", chips=keyed(chips), approver=FLOOR)
            self._tray.chips -= chips
            self._ledger.credits += worth(chips)

    def _count(self, do: str) -> None:
        self._screen.do(do, chips=keyed(self._tray.chips), approver=FLOOR)
        self._ledger.counts.append(worth(self._tray.chips))
