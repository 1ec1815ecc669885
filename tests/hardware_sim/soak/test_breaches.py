"""What casinos have been fined for, staged by the simulator and caught by the real table."""

from contextlib import ExitStack, closing, suppress
from datetime import date
from random import Random

import pytest

from dealer_assist.game.presets import house_rules
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.books import Books
from dealer_assist.table.storage.record import read_record
from hardware_sim.checker.checker import Checker
from hardware_sim.faults import Fault
from hardware_sim.people.dealer import Dealer
from hardware_sim.people.dealing import Tempo
from hardware_sim.people.screen import FLOOR, Confused
from hardware_sim.soak.bench import Bench
from hardware_sim.soak.games import Game


class Casino:
    def __init__(self, folder, rules, stack):
        self.rig, self._checker = Game(rules).rig(seed=2), Checker()
        self._config = Game(rules).config(folder, practice=True)
        self.bench = stack.enter_context(closing(Bench(self._config, self.rig, self._checker, Random(1))))
        self._dealer, self._stack = Dealer(self.rig, self.bench, 1, Tempo()), stack

    def play_until(self, seen, rounds=60):
        for _ in range(rounds):
            with suppress(Confused):
                self._dealer.play_round(self._checker.round_opens)
            self.bench.read_journal()
            if seen():
                return
        pytest.fail("it was never caught")

    def blocking(self):
        return [alert["code"] for alert in self.bench.view["alerts"] if alert["blocking"]]

    def refusal(self, verb, **fields):
        return self.bench.send({"do": verb, **fields})[-1].get("reason", "")

    def journal(self):
        return self._stack.enter_context(read_record(self._config.data)).journal


@pytest.fixture
def casino(tmp_path):
    with ExitStack() as stack:
        yield lambda preset="pennsylvania", **rules: Casino(
            tmp_path, house_rules(preset, enforce_regulation=False, **rules), stack
        )


def test_sixteen_cards_left_behind_hold_the_batch_and_a_dealer_cannot_clear_it(casino):
    table = casino()
    table.rig.staged.add(Fault.CARDS_LEFT_BEHIND)
    table.play_until(lambda: table.rig.mislaid)
    table.bench.wait(60)
    [alert] = table.bench.view["alerts"]
    assert (alert["code"], "296 cards, not 312" in alert["text"]) == ("batch_count", True)
    assert "floor" in table.refusal("clear_batch", reason="It is always doing that")
    assert "held" in table.refusal("load_shoe")


def test_a_card_that_crosses_between_batches_holds_both(casino):
    table = casino()
    table.rig.staged.add(Fault.CARD_CROSSES)

    def holds():
        return [
            (entry.data["batch"], entry.data.get("counted")) for entry in table.journal().pick(["batch_held"])
        ]

    def both_are_held():
        # In about one shoe in seven, the card that crossed shows as a surplus first.
        table.refusal("rule_on_cards", ruling="play_on", reason="To see the count", approver=FLOOR)
        return len(holds()) > 1

    table.play_until(both_are_held)
    assert holds() == [("blue", 311), ("red", 313), ("blue", None)]


@pytest.mark.parametrize("fault", [Fault.SORT_MODE, Fault.NEW_DECKS])
def test_cards_in_order_stop_the_game_within_two_rounds(casino, fault):
    table = casino()
    table.rig.staged.add(fault)
    table.play_until(table.blocking, rounds=2)
    assert table.blocking() == ["ordered_cards"]
    assert "in order" in table.refusal("deal")


def test_a_false_shuffle_is_caught_against_the_same_batch_two_shoes_back(casino):
    table = casino(decks_per_shoe=2)
    table.rig.staged.add(Fault.FALSE_SHUFFLE)
    table.play_until(table.blocking)
    assert (table.blocking(), table.rig.shoes_filled) == (["repeated_cards"], 3)


def test_an_extra_card_is_caught_and_every_round_since_is_listed(casino):
    table = casino("macau", decks_per_shoe=1)
    table.rig.staged.add(Fault.EXTRA_CARD)
    table.play_until(table.blocking)
    assert table.blocking() == ["surplus_card"]
    [life] = read_batches(Books.of(table.journal()), date(2030, 1, 1)).lives
    assert len(life.faults[0].rounds) == table.bench.view["round"]["number"]


def test_nothing_is_dealt_after_a_replacement_of_the_wrong_rank(casino):
    table = casino()
    table.rig.staged.add(Fault.WRONG_REPLACEMENT)
    table.play_until(table.blocking, rounds=1)
    assert "not read as the same card" in table.refusal("deal")


def test_a_wager_raised_after_the_cards_keeps_its_old_amount_and_both_names(casino):
    table = casino()
    table.rig.staged.add(Fault.LATE_RAISE)
    table.play_until(lambda: table.rig.staged.happened)
    [entry] = Books.of(table.journal()).pick(["round_corrected"], round=table.bench.view["round"]["number"])
    seat = str(entry.data["fix"]["seat"])
    before, after = entry.data["wagers_before"][seat], entry.data["record"]["wagers"][seat]
    assert float(after["initial"]) - float(before["initial"]) == 10
    assert (after["initial_origin"], entry.actor, entry.data["approver"]) == ("late", "practice", "floor")
