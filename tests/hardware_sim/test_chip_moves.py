"""The simulated people and their real chips, at a real table that a faultless sensor tells of them."""

from collections import Counter
from contextlib import closing
from random import Random

import pytest

from dealer_assist.game.presets import house_rules
from dealer_assist.table.api.signals import LinkStatus
from hardware_sim.checker.checker import Checker
from hardware_sim.faults import Fault
from hardware_sim.felt import Bet
from hardware_sim.house import written
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game
from hardware_sim.spots import RealSpots
from hardware_sim.stacks import SPOTS

SEATS = 7


class SensedTable(Bench):
    """Tells the table what lies on the spots, and of a payout once the dealer has finished making it."""

    def __init__(self, folder, seed, preset="pennsylvania"):
        game = Game(house_rules(preset), SEATS)
        self.rig = game.rig(seed)
        self.spots = self.rig.spots = RealSpots(self.rig.house.chips, seed)
        self.keyed, self.alerts, self._told, self._paid = Counter(), set(), {}, {}
        self.is_blind = False
        super().__init__(game.config(folder, practice=True), self.rig, Checker(), Random(seed))
        self._tell(self.table.step(LinkStatus("chip_cameras", True), self.now))
        self.rig.shoe.switch_on()
        self.dealer = Dealer(self.rig, self, seed, Tempo())

    def send(self, command):
        self.keyed[command.get("choice", command["do"])] += 1
        return super().send(command)

    def wait(self, seconds):
        super().wait(min(seconds, 0.9))
        if not self.is_blind:
            self._sense()
        if seconds > 0.9:
            self.wait(seconds - 0.9)

    def play(self):
        self._told = {}
        return self.dealer.play_round(self._checker.round_opens)

    def _sense(self):
        for seat in range(1, SEATS + 1):
            lies = {spot: written(self.spots.worth(seat, spot)) for spot in SPOTS}
            lies |= {spot: None for at, spot in self.spots.covered if at == seat}
            if self._paid.get(seat, [None])[0] != lies["paid"]:
                self._paid[seat] = lies["paid"], self.rig.seconds
            if self.spots.worth(seat, "paid") and self.rig.seconds < self._paid[seat][1] + 1.4:
                del lies["paid"]
            if self._told.get(seat) != lies:
                self._told[seat] = lies
                assert Bench.send(self, {"do": "chips_seen", "seat": seat, **lies})[-1]["type"] == "done"
        self.alerts |= {(each["code"], each["seat"]) for each in self.view["alerts"] if each.get("seat")}


@pytest.fixture
def table(tmp_path):
    with closing(SensedTable(tmp_path, seed=1)) as table:
        yield table


def test_a_dealer_whose_screen_reads_the_chips_keys_only_surrenders(table):
    table.play()
    table.keyed.clear()
    rounds = [table.play() for _ in range(8)]
    assert any(len(felt.dealer) > 1 for felt in rounds)
    assert (set(table.keyed) - {"surrender"}, table.alerts) == (set(), set())


def test_a_dealer_keys_just_the_seats_that_a_blind_sensor_has_left_wrong(table):
    before = table.play()
    table.is_blind = True
    shown = {each["seat"]: each["wager"] and Bet.from_json(each["wager"]) for each in table.view["seats"]}
    table.keyed.clear()
    after = table.play()
    bets = {seat: hand.bet for seat, hand in after.hands.items()}
    wrong = [seat for seat, bet in shown.items() if bet != bets.get(seat)]
    assert 0 < table.keyed["wager"] == len(wrong) < len(before.hands)


@pytest.mark.parametrize(
    ("fault", "code", "is_more"),
    [
        (Fault.OVERPAYMENT, "mispay", True),
        (Fault.UNDERPAYMENT, "mispay", False),
        (Fault.LATE_BET, "late_bet", True),
        (Fault.PINCHED_BET, "late_bet", False),
    ],
)
def test_a_staged_fault_moves_wrong_chips_at_the_seat_that_is_recorded(table, fault, code, is_more):
    table.rig.staged.add(fault)
    felt = next(felt for felt in (table.play() for _ in range(20)) if table.spots.mishaps)
    [mishap] = table.spots.mishaps
    assert (mishap.fault, mishap.round, mishap.lay > mishap.due) == (fault, felt.number, is_more)
    assert table.alerts == {(code, mishap.seat)}


def test_an_amount_goes_stale_only_behind_a_players_hands(table):
    table.play()
    table.rig.staged.add(Fault.STALE_AMOUNT)
    assert any(table.play() and table.rig.staged.happened[Fault.STALE_AMOUNT] for _ in range(10))
