"""Three shifts at a live table, with a few slips and nothing worse."""

from collections.abc import Callable
from itertools import pairwise
from random import Random

from hardware_sim.checker import Checker
from hardware_sim.dealer import Dealer
from hardware_sim.dealing import Tempo
from hardware_sim.faults import Fault
from hardware_sim.felt import Round
from hardware_sim.floor import DEALERS, SUPERVISORS, Floor
from hardware_sim.rig import Rig

_TURNS = [(floor, DEALERS[2 * shift + who]) for shift, floor in enumerate(SUPERVISORS) for who in (0, 1, 0)]
"""Each shift has its supervisor, its dealer, and a relief who takes the middle turn."""

_SLIPS = (Fault.WRONG_AMOUNT, Fault.STALE_AMOUNT, Fault.WRONG_DECISION, Fault.MALFUNCTION, Fault.JAM)
_OVERPAY = 12_50


class GamingDay:
    """`overpaying` is a dealer who now and then adds a little to a winning hand."""

    def __init__(self, rig: Rig, floor: Floor, checker: Checker, seed: int, overpaying: str | None) -> None:
        self._rig, self._floor, self._checker, self._overpaying = rig, floor, checker, overpaying
        self._crew, self._chance = Dealer(rig, floor, seed, Tempo()), Random(f"slips {seed}")

    def work(self, rounds_a_turn: int, watched: str | None, after_round: Callable[[], None]) -> None:
        """The tray is counted as each shift ends, and around the turns of the `watched` dealer."""
        floor = self._floor
        floor.hire()
        floor.open(self._rig, DEALERS[0])
        for (supervisor, dealer), (next_supervisor, relief) in pairwise([*_TURNS, ("", "")]):
            for _ in range(rounds_a_turn):
                felt = self._play_round(dealer)
                after_round()
                self._checker.round_ends(felt)
            if next_supervisor != supervisor:
                floor.send_back_spare_chips()
            if relief and (next_supervisor != supervisor or watched in (dealer, relief)):
                floor.count()
            if relief:
                floor.on_duty = next_supervisor
                self._crew.hand_over(relief)
        floor.close()

    def _play_round(self, dealer: str) -> Round:
        if self._chance.random() < 0.1 and self._rig.can_stage(slip := self._chance.choice(_SLIPS)):
            self._rig.staged.add(slip)
        felt = self._crew.play_round(self._checker.round_opens)
        for hand in felt.hands.values():
            if dealer == self._overpaying and hand.won > 0 and self._chance.random() < 0.3:
                self._floor.overpay(_OVERPAY)
        self._floor.settle(felt, dealer)
        return felt
