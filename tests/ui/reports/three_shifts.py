"""Three shifts at a real live table, with a few slips, for its books to be set against the simulator's."""

from contextlib import closing
from itertools import pairwise
from random import Random

from dealer_assist.reports.books import Books
from dealer_assist.reports.results import results
from dealer_assist.table.api.lines import line
from hardware_sim.checker.checker import Checker
from hardware_sim.faults import Fault
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.floor import DEALERS, SUPERVISORS, FloorStaff
from hardware_sim.soak.audit import check_record
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game

TURNS = [(floor, DEALERS[2 * shift + who]) for shift, floor in enumerate(SUPERVISORS) for who in (0, 1, 0)]
"""Each shift has its supervisor, its dealer, and a relief who takes the middle turn."""

SLIPS = (Fault.WRONG_AMOUNT, Fault.STALE_AMOUNT, Fault.WRONG_DECISION, Fault.MALFUNCTION, Fault.JAM)
OVERPAY = 12_50


def work_a_day(config, seed, rounds_a_turn, *, overpaying=None, watched=None, count_drop=False):
    """`overpaying` is a dealer who now and then adds a little to a winning hand.

    The tray is counted as each shift ends, and around the turns of the `watched` dealer.
    """
    rig, checker, chance = Game(config.rules).rig(seed), Checker(), Random(f"slips {seed}")

    def play_round(badge):
        if chance.random() < 0.1 and rig.can_stage(slip := chance.choice(SLIPS)):
            rig.staged.add(slip)
        felt = crew.play_round(checker.round_opens)
        bench.read_journal()
        checker.round_ends(felt)
        for hand in felt.hands.values():
            if badge == overpaying and hand.won > 0 and chance.random() < 0.3:
                floor.overpay(OVERPAY)
        floor.settle(felt, badge)

    with closing(Bench(config, rig, checker, Random(f"day {seed}"))) as bench:
        floor = FloorStaff(bench, seed)
        crew = Dealer(rig, floor, seed, Tempo())
        floor.hire()
        floor.open(rig, DEALERS[0])
        for (supervisor, dealer), (next_supervisor, relief) in pairwise([*TURNS, ("", "")]):
            for _ in range(rounds_a_turn):
                play_round(dealer)
            if next_supervisor != supervisor:
                floor.send_back_spare_chips()
            if relief and (next_supervisor != supervisor or watched in (dealer, relief)):
                floor.count()
            if relief:
                floor.on_duty = next_supervisor
                crew.hand_over(relief)
        floor.close()
        if count_drop:
            floor.enter_drop()
        check_record(bench.table)
        checker.check_export(line("settled", each) for each in results(Books.of(bench.table.record.journal)))
    return floor.ledger
