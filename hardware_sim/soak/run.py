"""Shift after shift at one live table, with everything going wrong. The same seed replays it exactly."""

import logging
from collections import Counter
from collections.abc import Callable
from contextlib import ExitStack, closing
from pathlib import Path
from random import Random

from hardware_sim.checker.checker import Checker
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.felt import RealRound
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.floor import DEALERS, SUPERVISORS, FloorStaff
from hardware_sim.soak.audit import check_books, check_record
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game, any_game
from hardware_sim.soak.pit_link import PitLink

LONGEST_SHIFT = 1_200
"""In places dealt to, so a large table plays fewer rounds than a small one. Each shift has its own game."""
_ROUND_SECONDS = 20

# As shares of the trouble.
_RESTARTS, _FAILING_DISKS, _PIT_OUTAGES, _REVIEWS = 1 / 30, 1 / 10, 1 / 60, 1 / 20


class SoakFailed(Exception):
    """It names the seed and the round."""


def soak(
    folder: Path,
    seed: int,
    rounds: int,
    *,
    game: Game | None = None,
    trouble: float = 0.3,
    dealt: Callable[[], None] = lambda: None,
) -> Counter[str]:
    """Deals on a new journal in `folder`, staging a fault or a mistake in about `trouble` of the rounds.

    Gives back how often each thing happened. A shorter run of a seed is the start of a longer one.
    """
    with ExitStack() as opened:
        run = _Run(folder, seed, game, trouble, opened)
        try:
            run.play(rounds, dealt)
        except Exception as error:
            lately = ", ".join(fault.name.lower() for fault in run.rig.staged.latest) or "none"
            where = f"Seed {seed}, after {run.tally['round']} good rounds (latest faults: {lately})"
            raise SoakFailed(f"{where}. {error}") from error
    return run.tally


class _LogReader(logging.Handler):
    def __init__(self, checker: Checker) -> None:
        super().__init__()
        self._checker = checker

    def emit(self, record: logging.LogRecord) -> None:
        self._checker.read(self.format(record), "the log")


class _Run:
    def __init__(self, folder: Path, seed: int, game: Game | None, trouble: float, opened: ExitStack) -> None:
        self._folder, self._only_game, self._trouble = folder, game, trouble
        self._chance, self._checker = Random(f"soak {seed}"), Checker()
        log, reader = logging.getLogger("dealer_assist"), _LogReader(self._checker)
        log.addHandler(reader)
        opened.callback(log.removeHandler, reader)
        self._choose_game()
        bench = Bench(self._game.config(folder), self.rig, self._checker, self._chance)
        self._bench, self.tally = opened.enter_context(closing(bench)), bench.suffered
        self._floor = FloorStaff(bench, seed)
        self._pit = opened.enter_context(
            closing(PitLink(bench.table, self._checker, self._chance, self.tally))
        )
        bench.on_start = self._pit.follow

    def play(self, rounds: int, dealt: Callable[[], None]) -> None:
        bench, floor, chance = self._bench, self._floor, self._chance
        floor.hire()
        while True:
            length = chance.randint(1, LONGEST_SHIFT // (self._game.seats + 1))
            self._work_a_shift(min(length, rounds - self.tally["round"]), dealt)
            if self.tally["round"] == rounds:
                break
            self._choose_game()
            bench.restart_later(chance.uniform(0, 24 * 3600), self._game.config(self._folder), self.rig)
        self._pit.mend()
        self._pit.ship(bench.view, bench.now)
        check_record(bench.table, self._checker)
        check_books(bench.table, self._checker, floor.ledger)
        self._pit.check_copy()

    def _choose_game(self) -> None:
        self._game = self._only_game or any_game(self._chance)
        self.rig = self._game.rig(self._chance.getrandbits(64))

    def _work_a_shift(self, rounds: int, dealt: Callable[[], None]) -> None:
        rig, floor, chance = self.rig, self._floor, self._chance
        # A breach stops the game, and is meant to.
        faults = [fault for fault in Fault if rig.can_stage(fault) and fault.part != "breach"]
        floor.on_duty, badge = chance.choice(list(SUPERVISORS)), chance.choice(DEALERS)
        rig.shoe.switch_on()
        floor.open(rig, badge)
        quiet = self._bench.table.status.config.table.quiet_seconds
        dealer, before = Dealer(rig, floor, chance.getrandbits(64), Tempo(quiet_seconds=quiet)), None
        for _ in range(rounds):
            self._make_trouble(faults)
            if chance.random() < 0.01:
                dealer.hand_over(badge := chance.choice([other for other in DEALERS if other != badge]))
                self.tally["relief"] += 1
            felt = dealer.play_round(self._checker.round_opens)
            self._check(felt)
            floor.settle(felt, badge)
            if before and not before.void and chance.random() < self._trouble * _REVIEWS:
                floor.review(before)
                self._check(before)
                self.tally["review"] += 1
            if chance.random() < 0.005:
                floor.count()
            self._mind_pit()
            self.tally.update(round=1, hand=len(felt.hands), war=len(felt.dealer) > 1, void=felt.void)
            before = felt
            dealt()
        floor.send_back_spare_chips()
        floor.close()
        self.tally.update({fault.name.lower(): count for fault, count in rig.staged.happened.items()})
        self.tally.update(shift=1, shoe=rig.shoes_filled)

    def _make_trouble(self, faults: list[Fault]) -> None:
        chance, trouble = self._chance, self._trouble
        if chance.random() < trouble:
            _stage(chance.choice(faults), self.rig, chance)
        if chance.random() < trouble * _RESTARTS:
            self._bench.restart_in(chance.uniform(0, _ROUND_SECONDS))
        if chance.random() < trouble * _FAILING_DISKS:
            self._bench.fail_disk_in(chance.uniform(0, _ROUND_SECONDS))
        if chance.random() < trouble * _PIT_OUTAGES:
            self._pit.cut()

    def _check(self, felt: RealRound) -> None:
        self._bench.read_journal()
        self._checker.round_ends(felt)

    def _mind_pit(self) -> None:
        """A real shipper goes at every card. Letting entries gather is far quicker."""
        if self._chance.random() < 0.015:
            self._pit.ship(self._bench.view, self._bench.now)
        elif self._chance.random() < 0.01:
            self._pit.mend()


def _stage(fault: Fault, rig: Rig, chance: Random) -> None:
    """Lets some chances go by where there are many, so that it strikes anywhere in a round or a shuffle."""
    many = fault.part != "dealer" and fault not in (Fault.UNREAD_COVER_CARD, Fault.MISCOUNT)
    at_a_card = fault in (Fault.EXPOSED_CARD, Fault.SKIPPED_SEAT, Fault.MALFUNCTION, Fault.CARDS_FACE_UP)
    rig.staged.add(fault, after=chance.randrange(12 if many or at_a_card else 1))
