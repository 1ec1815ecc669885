"""Shift after shift at one live table, with everything going wrong. The same seed replays it exactly."""

import logging
from collections import Counter, deque
from collections.abc import Callable
from contextlib import ExitStack, closing
from dataclasses import replace
from pathlib import Path
from random import Random

from dealer_assist.config import Config, PitConfig
from dealer_assist.reports.books import Books
from dealer_assist.table.model.change import gaming_day
from hardware_sim.checker.checker import Checker
from hardware_sim.checker.markers import check_listed
from hardware_sim.equipment.rig import Rig
from hardware_sim.faults import Fault
from hardware_sim.felt import RealRound
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import MOST_MISTAKES, Tempo
from hardware_sim.people.floor import SUPERVISORS, FloorStaff
from hardware_sim.people.lending import Lender
from hardware_sim.people.paying import ROUNDS_REMEMBERED
from hardware_sim.people.screen import DealerScreen
from hardware_sim.soak.audit import check_books, check_record
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game, any_game
from hardware_sim.soak.houses import any_house
from hardware_sim.soak.pit_link import URL, PitLink
from hardware_sim.soak.sensor import SensedConsole
from hardware_sim.soak.supervisor import Supervisor
from hardware_sim.soak.technician import Technician

LONGEST_SHIFT = 200
"""In rounds. Each shift has its own game."""
_ROUND_SECONDS = 20

# As shares of the trouble.
_RESTARTS, _FAILING_DISKS, _PIT_OUTAGES, _REVIEWS = 1 / 30, 1 / 10, 1 / 60, 1 / 20
_BACKUPS, _LOST_COMPUTERS = 1 / 100, 1 / 100
_EMPTY_STARTS, _LEAVERS = 1 / 4, 1 / 2
"""Of shifts."""
_FEWEST_DEALERS = 3

_MARKERS = 1 / 6
"""Of rounds."""
_NEW_CHIPS = _CHIP_SENSORS = 1 / 3
"""Of shifts whose game is left to chance."""

_AT_ANY_CARD = (
    Fault.EXPOSED_CARD, Fault.SKIPPED_SEAT, Fault.MALFUNCTION, Fault.CARDS_FACE_UP, Fault.LATE_CHANGE,
)  # fmt: skip
_MISTAKES_IN_A_ROUND = (
    Fault.PLAYER_MOVED, Fault.SEAT_NOT_KEYED, Fault.SEAT_NOT_CLEARED, Fault.WRONG_AMOUNT, Fault.STALE_AMOUNT,
    Fault.MISREAD_CARD, Fault.MISSED_CARD, Fault.UNREAD_CARD, Fault.WRONG_DECISION,
    Fault.LATE_CHANGE, Fault.LATE_WAR_TIE,
)  # fmt: skip
"""The ordinary ones, which are staged on top of any other fault."""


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
    """Deals on a new journal in `folder`, with up to three faults in about `trouble` of the rounds.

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
        self._houses, self._credit = Random(f"houses {seed}"), Random(f"markers {seed}")
        self._house, self._sensors = any_house(self._houses), Random(f"sensors {seed}")
        self._choose_game()
        bench = Bench(self._config(self._game), self.rig, self._checker, self._chance)
        self._bench, self.tally = opened.enter_context(closing(bench)), bench.suffered
        self._pit = opened.enter_context(
            closing(PitLink(bench.table, self._checker, self._chance, self.tally))
        )
        bench.on_start = self._pit.follow
        self._desk = Random(f"pit {seed}")
        self._supervisor = Supervisor(bench, self._pit, self._checker, self._desk, trouble)
        self._floor = FloorStaff(self._supervisor, seed)
        self._screen, self._lender = DealerScreen(self._floor), Lender(self._floor, self._credit, self.tally)
        self._mishaps = Random(f"computers {seed}")
        self._technician = Technician(
            bench, self._pit, self._floor, self._lender, self._checker, self._mishaps
        )

    def play(self, rounds: int, dealt: Callable[[], None]) -> None:
        bench, floor, chance = self._bench, self._floor, self._chance
        floor.hire()
        while True:
            length = chance.randint(1, LONGEST_SHIFT)
            changes = not self._only_game and self._houses.random() < _NEW_CHIPS
            # Mostly table.toml is changed before one of the rounds, and else while the table is off.
            new_chips_at = self._houses.randrange(length + length // 4 + 1) if changes else None
            self._work_a_shift(min(length, rounds - self.tally["round"]), new_chips_at, dealt)
            if self.tally["round"] == rounds:
                break
            if self._mishaps.random() < self._trouble * _EMPTY_STARTS:
                self._technician.start_empty()
            if new_chips_at is not None and new_chips_at >= length:
                self._choose_house()
            self._choose_game()
            bench.restart_later(chance.uniform(0, 24 * 3600), self._config(self._game), self.rig)
        if self._technician.record_is_only_in_pit:
            self._technician.replace_computer()
        self._pit.catch_up(bench.view, bench.now)
        check_record(bench.table)
        today = gaming_day(bench.now, bench.table.status.config.table)
        own = Books.of(bench.table.record.journal, checked=False)
        check_books(own, today, self._checker, floor, self._lender)
        self._pit.check_copy()
        check_books(self._pit.books(), today, self._checker, floor, self._lender)
        self.tally["correction"] = self._checker.previews.compared

    def _config(self, game: Game) -> Config:
        return replace(game.config(self._folder), pit=PitConfig(url=URL))

    def _choose_house(self) -> None:
        before, self._house = self._house, any_house(self._houses, self._house)
        self.tally[
            "new chips" if self._house.config.currency == before.config.currency else "new currency"
        ] += 1

    def _choose_game(self) -> None:
        self._game = self._only_game or any_game(self._chance, self._house)
        if not self._only_game:
            self._game = replace(self._game, chip_sensor=self._sensors.random() < _CHIP_SENSORS)
        self.rig = self._game.rig(self._chance.getrandbits(64))

    def _work_a_shift(self, rounds: int, new_chips_at: int | None, dealt: Callable[[], None]) -> None:
        rig, floor, chance = self.rig, self._floor, self._chance
        # A breach stops the game, and is meant to.
        faults = [fault for fault in Fault if rig.can_stage(fault) and fault.part != "breach"]
        floor.on_duty, badge = chance.choice(list(SUPERVISORS)), chance.choice(floor.dealers)
        rig.shoe.switch_on()
        floor.open(rig, badge)
        self._mind_leavers(badge)
        quiet = self._bench.table.status.config.table.quiet_seconds
        if self._game.seats_only != self._bench.view["seats_only"]:
            self._screen.do("seats_only", on=self._game.seats_only)
        self._sensor = SensedConsole(floor, self._sensors, self.tally) if self._game.chip_sensor else None
        dealer = Dealer(
            rig, self._sensor or floor, chance.getrandbits(64), Tempo(quiet_seconds=quiet), lax=True
        )
        since_count: deque[RealRound] = deque(maxlen=ROUNDS_REMEMBERED // 2)
        before = None
        for played in range(rounds):
            if played == new_chips_at:
                self._choose_house()
                self._bench.edit_settings(self._config(replace(self._game, house=self._house)))
            self._make_trouble(faults)
            if chance.random() < 0.025 or floor.nobody_is_signed_in:
                dealer.hand_over(badge := chance.choice([other for other in floor.dealers if other != badge]))
                self.tally["relief"] += 1
            if self._credit.random() < _MARKERS:
                self._lender.come_in(self._credit.uniform(0, _ROUND_SECONDS / 2))
            faults_before = rig.staged.happened.total()
            felt = dealer.play_round(self._wagers_are_down, after=self._checker.last_number_used)
            if struck := min(rig.staged.happened.total() - faults_before, MOST_MISTAKES):
                self.tally[f"{struck} faults in a round" if struck > 1 else "1 fault in a round"] += 1
            self._check(felt)
            floor.settle(felt, badge)
            since_count.append(felt)
            self._look_back(dealer, before, since_count)
            if chance.random() < 0.005:
                floor.count()
                since_count.clear()
            self._mind_pit()
            self.tally.update(round=1, hand=len(felt.hands), war=len(felt.dealer) > 1, void=felt.void)
            self.tally.update(seats_only=felt.seats_only)
            before = felt
            dealt()
        self._lender.before_the_closer()
        self._supervisor.before_the_closer(self._screen)
        floor.send_back_spare_chips()
        floor.close()
        self.tally.update({fault.name.lower(): count for fault, count in rig.staged.happened.items()})
        self.tally.update(shift=1, shoe=rig.shoes_filled)
        self.tally[f"shift in {floor.currency}"] += 1

    def _mind_leavers(self, dealing: str) -> None:
        dealers = self._floor.dealers
        if self._desk.random() < self._trouble * _LEAVERS and len(dealers) > _FEWEST_DEALERS:
            dealers.remove(leaver := self._desk.choice([badge for badge in dealers if badge != dealing]))
            self._supervisor.disable(leaver, self._screen)
        self._floor.turn_away_leavers()

    def _wagers_are_down(self, felt: RealRound) -> None:
        self._checker.round_opens(felt)
        if self._sensor:
            self._sensor.wagers_are_down(felt)

    def _look_back(self, dealer: Dealer, before: RealRound | None, since_count: deque[RealRound]) -> None:
        """The floor may review the round before, and the dealer may put a carried amount right.

        One put right after a count would show in the books as a difference on both sides of the count.
        """
        floor, chance = self._floor, self._chance
        may_review = before and not before.void and (not before.guesses or before in since_count)
        if before and may_review and chance.random() < self._trouble * _REVIEWS:
            floor.review(before, dealer)
            self._check(before)
            self.tally["review"] += 1
        for felt in since_count:
            if felt.guesses and chance.random() < (0.3 if felt is since_count[-1] else 0.03):
                with floor.revising(felt):
                    dealer.put_amounts_right(felt)
                self._check(felt)
                self.tally["carried amount put right later"] += 1

    def _make_trouble(self, faults: list[Fault]) -> None:
        chance, trouble = self._chance, self._trouble
        if chance.random() < trouble:
            ordinary = [fault for fault in _MISTAKES_IN_A_ROUND if fault in faults]
            more = chance.sample(ordinary, min(chance.randrange(MOST_MISTAKES), len(ordinary)))
            # Those that have yet to strike come first, so that a short run sees every one.
            known = self.rig.staged.happened.keys() | self.rig.staged.waiting.keys()
            untried = [fault for fault in faults if fault not in known and not self.tally[fault.name.lower()]]
            for fault in (chance.choice(untried or faults), *more):
                _stage(fault, self.rig, chance)
        if chance.random() < trouble * _RESTARTS:
            self._bench.restart_in(chance.uniform(0, _ROUND_SECONDS))
        if chance.random() < trouble * _FAILING_DISKS:
            self._bench.fail_disk_in(chance.uniform(0, _ROUND_SECONDS))
        if chance.random() < trouble * _PIT_OUTAGES:
            self._pit.cut()
        self._mind_computer()

    def _mind_computer(self) -> None:
        mishaps, technician = self._mishaps, self._technician
        if mishaps.random() < self._trouble * _BACKUPS:
            technician.back_up()
        if mishaps.random() < self._trouble * _LOST_COMPUTERS:
            if mishaps.random() < 0.3 and not technician.record_is_only_in_pit:
                self._bench.restart_in(
                    mishaps.uniform(0, _ROUND_SECONDS), technician.move_to_another_computer
                )
            elif self._bench.view["round"] and not self._bench.disk_is_troubled:
                technician.replace_computer()

    def _check(self, felt: RealRound) -> None:
        self._bench.read_journal()
        self._checker.round_ends(felt)
        check_listed(self._bench.view["markers"], self._lender.unpaid, self._floor.rated)

    def _mind_pit(self) -> None:
        """A real shipper goes at every card. Letting entries gather is far quicker."""
        if self._chance.random() < 0.015:
            self._pit.ship(self._bench.view, self._bench.now)
        elif self._chance.random() < 0.01:
            self._pit.restore()
        self._supervisor.after_a_round(self._screen, self._floor.scale)


def _stage(fault: Fault, rig: Rig, chance: Random) -> None:
    """Lets some chances go by where there are many, so that it strikes anywhere in a round or a shuffle."""
    many = fault.part != "dealer" and fault not in (Fault.UNREAD_COVER_CARD, Fault.MISCOUNT)
    rig.staged.add(fault, after=chance.randrange(8 if many or fault in _AT_ANY_CARD else 1))
