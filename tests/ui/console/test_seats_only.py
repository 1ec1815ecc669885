"""With no amounts, a correction must still say what to undo, and call nothing twice."""

import pytest

from tests.dealer_assist.table.muddle import Muddle
from tests.staged import APPROVED, FLOOR
from ui.felt.lines import live_lines

SEEDS = range(40)
WORTH = {"win": 10, "war_win": 10, "war_tie": 20, "lose": -10, "war_lose": -20, "surrender": -5}
"""On a wager of 10."""


@pytest.fixture
def table(stage):
    table = stage()
    table.do("seats_only", on=True)
    table.start(seat1=1, seat2=1).draw("2D KS 9C")
    return table


def words(table, round_):
    return {hand.seat: [*map(str, live_lines(table.view, round_, hand))] for hand in round_.hands}


def test_a_result_that_is_overturned_is_undone_first(table):
    assert words(table, table.view.round) == {1: ["LOSE"], 2: ["WIN"]}
    table.do("change_card", draw=table.draw_of("2D"), card="QD", **APPROVED)
    assert words(table, table.view.round) == {1: ["GIVE BACK the loss", "WIN"], 2: ["NOTHING DUE"]}


def test_a_void_undoes_each_result(table):
    table.do("void_round", **APPROVED)
    assert words(table, table.view.round) == {1: ["GIVE BACK the loss"], 2: ["COLLECT the winnings"]}


def test_a_void_before_the_result_returns_each_wager(table):
    table.draw("3D 4D")
    table.do("void_round", **APPROVED)
    assert words(table, table.view.round) == {1: ["RETURN"], 2: ["RETURN"]}


def test_an_earlier_round_lists_only_what_has_just_changed(table):
    table.do("deal")
    table.draw("3D 4D 5D")
    table.do("skip_seat", round=1, seat=1, **APPROVED)
    assert words(table, table.view.earlier) == {1: ["GIVE BACK the loss"], 2: ["NOTHING DUE"]}
    assert table.do("recall", round=1).recall.hands[0].outcome == "returned"
    table.do("void_round", round=1, **APPROVED)
    assert words(table, table.view.earlier) == {1: ["NOTHING DUE"], 2: ["COLLECT the winnings"]}


def test_a_change_in_the_number_of_wars_is_called(stage):
    table = stage(rules={"preset": "macau", "second_tie": "war_again", "war_burn": 0})
    table.do("seats_only", on=True)
    table.start(seat1=1).draw("7D 7C")
    table.do("all_to_war")
    table.draw("9H 9S AH 3S")
    table.do("pause", reason="Keeps the round on the screen", approver=FLOOR)
    table.do("change_card", draw=table.draw_of("9H"), card="QH", **APPROVED)
    table.do("confirm_felt")
    assert words(table, table.view.round) == {1: ["COLLECT the winnings", "WIN the war"]}


class Watched(Muddle):
    """Notes what every view tells the dealer to hand over, where every wager is 10."""

    def __init__(self, table, seed):
        super().__init__(table, seed, amounts=[10])
        self.told = []

    def follow(self, act, command=None):
        act()
        for round_ in filter(None, (self.table.view.earlier, self.table.view.round)):
            if round_.corrected:
                self.told.append({hand.seat: self.to_hand_over(round_, hand) for hand in round_.hands})

    def to_hand_over(self, round_, hand):
        if not round_.seats_only:
            signs = {"pay": 1, "take": -1, "surrender": -1}
            return (
                hand.difference.cents + sum(signs.get(c.action, 0) * c.amount.cents for c in hand.calls)
            ) / 100
        said = {line.word for line in live_lines(self.table.view, round_, hand)}
        undone = WORTH[hand.overturned] if said & {"COLLECT", "GIVE BACK"} else 0
        return (WORTH[hand.outcome] if said & {"WIN", "LOSE"} else 0) - undone


def test_the_words_come_to_what_a_table_with_amounts_calls_after_any_muddle(stage):
    rules = {"preset": "macau", "second_tie": "pays_double", "war_burn": 1, "card_hours": 0}
    tables = [stage(table={"stall_seconds": 600}, rules=rules).start() for _ in range(2)]
    tables[1].do("seats_only", on=True)
    for seed in SEEDS:
        with_amounts, without = muddles = [Watched(table, seed) for table in tables]
        for muddle in muddles:
            for seat in (1, 2):
                muddle.table.do("wager", seat=seat, initial=10)
            muddle.go_wrong()
            muddle.finish()
        assert without.told == with_amounts.told, f"seed {seed}"
