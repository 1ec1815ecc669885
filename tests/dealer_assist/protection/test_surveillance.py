from dataclasses import replace
from itertools import product
from math import exp, log, sqrt
from random import Random

import pytest

from dealer_assist.game.money import ZERO, Money, total
from dealer_assist.game.notation import PLAIN
from dealer_assist.game.odds import exact_odds
from dealer_assist.game.presets import PRESETS, house_rules
from dealer_assist.protection import wins
from dealer_assist.protection.evidence import NO_STRETCH, heaviest_stretch
from dealer_assist.protection.facts import LateChange
from dealer_assist.protection.surveillance import concerns
from tests.dealer_assist.game.felt import wager
from tests.dealer_assist.protection.floor import RULES, Table, voided

ALONE, PAIR = {1: wager(25)}, {1: wager(25), 2: wager(25)}
FULL = {seat: wager(25) for seat in range(1, 8)}


@pytest.fixture
def table():
    return Table(Random(1))


def raised(seats):
    return {(concern.code, concern.subject) for concern in concerns(seats)}


def only(code, seats):
    (concern,) = (concern for concern in concerns(seats) if concern.code == code)
    return concern


def wins_at(seat):
    return lambda nets: nets[seat] > ZERO


def loses_at(seat):
    return lambda nets: nets[seat] < ZERO


def test_no_rounds_are_no_concern():
    assert concerns([]) == []


def test_the_heaviest_stretch_is_found_wherever_it_lies():
    assert heaviest_stretch([1, -5, 2, -1, 3, -9, 3]) == (4, 2, 5)
    assert heaviest_stretch([-1, 0]) == NO_STRETCH


class TestWins:
    def test_a_player_who_cannot_lose(self, table):
        seats = table.play(40, ALONE, only_if=wins_at(1))
        seats = [replace(seat, net=Money(2500)) for seat in seats]
        assert only("player_win", seats).evidence == (
            "Player P1 won 1,000 in 40 rounds, where the odds expect a loss of 23.30, "
            "and luck does that less than once in 1,000,000 rounds."
        )
        assert only("table_win", seats).evidence.startswith(
            "Table CW1 lost 1,000 in 40 rounds, where the odds expect a win of 23.30,"
        )

    def test_a_table_that_cannot_lose(self, table):
        concern = only("table_win", table.play(40, ALONE, only_if=loses_at(1)))
        assert concern.evidence.startswith("Table CW1 won ")

    def test_a_crooked_hour_is_found_in_an_honest_day_with_its_largest_wins(self, table):
        seats = table.play(300, PAIR)
        seats += table.play(30, PAIR, only_if=wins_at(2))
        seats += table.play(20, {1: wager(25), 2: wager(60)}, only_if=wins_at(2))
        concern = only("player_win", seats + table.play(300, PAIR))
        assert concern.subject == "player P2"
        assert [ref.number for ref in concern.rounds] == list(range(331, 351))

    def test_a_player_is_followed_from_table_to_table_but_a_seat_is_not(self):
        tables = [Table(Random(n), f"CW{n}") for n in range(3)]
        seats = [seat for table in tables for seat in table.play(14, ALONE, only_if=wins_at(1))]
        assert raised(seats) == {("player_win", "player P1")}
        assert raised([replace(seat, player=None) for seat in seats]) == set()

    def test_an_unrated_player_is_named_by_the_seat(self, table):
        table.players = {1: None}
        concern = only("player_win", table.play(40, ALONE, only_if=wins_at(1)))
        assert concern.evidence.startswith("Seat 1 at table CW1 won ")

    @pytest.mark.parametrize("stake", [1, 25, 5000, 1_000_000, 100_000_000_000])
    def test_the_size_of_the_stakes_makes_no_difference(self, table, stake):
        seats = table.play(32, {1: wager(stake)}, only_if=lambda nets: nets[1] == Money.parse(stake))
        assert not concerns(seats[:20])
        assert ("player_win", "player P1") in raised(seats)

    def test_a_few_tie_wagers_are_luck_whatever_a_normal_curve_says(self, table):
        def ties(count):
            return table.play(count, {1: wager(5, 100)}, only_if=lambda nets: nets[1] > Money(500_00))

        seats = ties(4)
        deviation = sqrt(len(seats) * exact_odds(RULES).tie.variance) * 100_00
        assert total(seat.net for seat in seats).cents > 6 * deviation
        assert not concerns(seats)
        assert ("player_win", "player P1") in raised(seats + ties(6))

    def test_a_few_large_wins_among_small_wagers_are_luck(self, table):
        seats = table.play(200, {1: wager(5)}) + table.play(6, {1: wager(10_000)}, only_if=wins_at(1))
        assert not concerns(seats)

    def test_a_full_table_that_wins_together_is_not_seven_coincidences(self, table):
        seats = table.play(6, FULL, only_if=lambda nets: min(nets.values()) > ZERO)
        assert not concerns(seats)

    def test_rounds_with_no_money_in_them_count_for_nothing(self, table):
        won = table.play(40, ALONE, only_if=wins_at(1))
        assert not concerns([replace(seat, initial=ZERO, net=ZERO) for seat in won])
        assert "player_win" not in {code for code, _ in raised([replace(seat, void=True) for seat in won])}

    def test_a_round_settled_again_counts_once_as_it_ended(self, table):
        won = table.play(40, ALONE, only_if=wins_at(1))
        assert not concerns(won[:15] * 3)
        assert not concerns(won + [replace(seat, net=-seat.net) for seat in won[::2]])

    @pytest.mark.parametrize("preset", PRESETS)
    @pytest.mark.parametrize("second_tie", ["pays_double", "war_again"])
    def test_an_honest_game_under_any_rules_is_no_concern(self, preset, second_tie):
        rules = house_rules(preset, enforce_regulation=False, second_tie=second_tie)
        table = Table(Random(2), rules=rules)
        assert not concerns(table.play(150, {1: wager(25, 5 * bool(rules.tie_odds)), 2: wager(100)}))

    @pytest.mark.parametrize("tilt", [2.0**-13, -(2.0**-13), 2.0**-10])
    def test_a_seat_is_weighed_by_its_exact_odds(self, table, tilt):
        (seat,) = table.deal({1: wager(25, 5)})
        odds = exact_odds(RULES)
        means = [
            sum(
                float(first.chance * second.chance)
                * exp(tilt * (2500 * first.net + 500 * (-1 if first.outcome in ("win", "lose") else 10)))
                * exp(tilt * 200 * second.net)
                for first, second in product(choice.endings, odds.war_tie.endings)
            )
            for choice in (odds.war, odds.surrender)
        ]
        stakes = wins._stakes([replace(seat, war_tie=Money(200))])
        assert wins._par(stakes, tilt) == pytest.approx(log(max(means)))

    def test_a_full_table_is_weighed_as_real_cards_fall(self, table):
        rounds, tilt = [table.deal(FULL) for _ in range(2500)], 2.0**-14
        mean = sum(exp(tilt * sum(seat.net.cents for seat in seats)) for seats in rounds) / len(rounds)
        together = wins._par(wins._stakes(rounds[0]), tilt)
        apart = len(FULL) * wins._par(wins._stakes(rounds[0][:1]), tilt)
        assert log(mean) == pytest.approx(together, abs=0.04)
        assert together > apart + 0.1


class TestLateChanges:
    @staticmethod
    def raising_winners(wagers, nets):
        return {1: wager(50)} if nets[1] > ZERO else {}

    def test_wagers_raised_only_when_they_have_won(self, table):
        seats = table.play(60, PAIR, late=self.raising_winners)
        changed = [seat for seat in seats if seat.late]
        concern = only("late_changes", seats)
        assert concern.evidence == (
            f"Wagers changed after the cards favoured player P1 in {len(changed)} of {len(changed)} rounds, "
            f"for a gain of {PLAIN.spoken(total(seat.late.gain for seat in changed))} in all, with dealer D1."
        )
        assert concern.rounds == tuple(seat.ref for seat in changed)

    def test_it_takes_ten_in_a_row(self, table):
        seats = table.play(10, ALONE, only_if=wins_at(1), late=self.raising_winners)
        assert not concerns(seats[:9])
        assert raised(seats) == {("late_changes", "player P1")}

    def test_but_only_three_tie_wagers_put_down_on_a_tie(self, table):
        late = LateChange(ZERO, Money(500), Money(5000))
        seats = [replace(seat, tie=late.tie, late=late) for seat in table.play(3, ALONE)]
        assert not concerns(seats[:2])
        assert raised(seats) == {("late_changes", "player P1")}

    def test_a_few_against_the_player_do_not_hide_it(self, table):
        def mostly(wagers, nets):
            return {1: wager(50)} if nets[1] > ZERO or table.random.random() < 0.15 else {}

        assert ("late_changes", "player P1") in raised(table.play(150, ALONE, late=mostly))

    def test_changes_that_are_blind_to_the_cards_are_no_concern(self, table):
        assert not concerns(table.play(60, ALONE, late=lambda *_: {1: wager(50)}))

    def test_taking_off_a_carried_tie_wager_nearly_always_gains_and_is_no_concern(self, table):
        seats = table.play(60, {1: wager(25, 5)}, late=lambda *_: ALONE)
        assert sum(seat.late.gain > ZERO for seat in seats) > 50
        assert not concerns(seats)

    def test_several_seats_in_one_round_count_once(self, table):
        table.players = dict.fromkeys(FULL, "P1")
        seats = table.play(
            3,
            FULL,
            only_if=lambda nets: min(nets.values()) > ZERO,
            late=lambda *_: dict.fromkeys(FULL, wager(50)),
        )
        assert not concerns(seats)


class TestCorrections:
    @staticmethod
    def corrected(seats, every, *, players=None):
        return [
            replace(seat, correction_gain=ZERO)
            if seat.round % every == 0 and (players is None or seat.player in players)
            else seat
            for seat in seats
        ]

    def test_one_dealer_with_one_player(self, table):
        concern = only("clustered_corrections", self.corrected(table.play(60, PAIR), 6, players={"P2"}))
        assert concern.subject == "dealer D1 with player P2"
        assert concern.evidence == (
            "Dealer D1 corrected or voided 10 of 55 rounds with player P2, far more than is usual for either."
        )
        assert [ref.number for ref in concern.rounds] == list(range(6, 61, 6))

    def test_a_friends_losses_voided_at_a_full_table_name_the_friend_alone(self, table):
        seats = table.play(300, FULL)
        for _ in range(12):
            seats += table.play(3, FULL) + voided(table.deal(FULL, only_if=loses_at(5)))
        concern = only("clustered_corrections", seats)
        assert concern.subject == "dealer D1 with player P5"
        assert "12 of 45 rounds with player P5, for a gain to the player of 3" in concern.evidence

    def test_a_dealer_who_is_clumsy_with_everyone_is_no_concern(self, table):
        assert not concerns(self.corrected(table.play(300, FULL), 6))

    def test_nor_is_a_player_who_is_fussy_with_every_dealer(self, table):
        seats = []
        for table.dealer in ("D1", "D2", "D3"):
            seats += table.play(100, PAIR)
        assert not concerns(self.corrected(seats, 6, players={"P2"}))

    def test_nor_are_a_few_corrections(self, table):
        assert not concerns(self.corrected(table.play(4, PAIR), 1, players={"P2"}))


def test_the_order_of_the_facts_does_not_matter_and_the_latest_concern_comes_first(table):
    seats = table.play(40, PAIR, only_if=wins_at(2))
    seats += table.play(12, ALONE, only_if=wins_at(1), late=TestLateChanges.raising_winners)
    found = concerns(seats)
    assert [concern.code for concern in found if concern.code != "table_win"] == [
        "late_changes",
        "player_win",
    ]
    assert concerns(Random(3).sample(seats, len(seats))) == found


class TestCurrencies:
    WON = RULES.model_copy(update={"currency": "KRW"})

    def scaled(self, seats, times):
        return [
            replace(
                seat,
                rules=self.WON,
                **{name: getattr(seat, name) * times for name in ("initial", "tie", "net")},
                late=seat.late
                and LateChange(
                    *(each * times for each in (seat.late.initial, seat.late.tie, seat.late.gain))
                ),
                correction_gain=seat.correction_gain and seat.correction_gain * times,
            )
            for seat in seats
        ]

    @pytest.mark.parametrize("times", [1_000, 1_000_000, 1_000_000_000])
    def test_the_same_play_in_a_smaller_unit_is_flagged_alike_from_the_same_round(self, table, times):
        def raise_winners(wagers, nets):
            return {1: wager(100)} if nets[1] > ZERO else {}

        seats = table.play(40, PAIR) + table.play(40, {1: wager(25), 2: wager(60)}, only_if=wins_at(2))
        seats += table.play(30, ALONE, late=raise_winners) + voided(table.play(8, ALONE, only_if=loses_at(1)))

        def flagged(seats):
            return [(each.code, each.subject, each.rounds) for each in concerns(seats)]

        assert {code for code, _, _ in flagged(seats)} >= {
            "player_win",
            "late_changes",
            "clustered_corrections",
        }
        for count in (*range(120, 150, 2), len(seats)):
            assert flagged(self.scaled(seats[:count], times)) == flagged(seats[:count])

    def test_one_players_wins_in_two_currencies_are_judged_and_worded_apart(self, table):
        def winning(rounds):
            return table.play(rounds, ALONE, only_if=lambda nets: nets[1] == Money(25_00))

        assert not concerns(winning(18) + [replace(seat, rules=self.WON) for seat in winning(18)])
        found = concerns(winning(40) + self.scaled(winning(40), 1_000))
        assert {
            each.currency: each.evidence.split(", and")[0] for each in found if each.code == "player_win"
        } == {
            "USD": "Player P1 won 1,000 in 40 rounds, where the odds expect a loss of 23.30",
            "KRW": "Player P1 won 1,000,000 KRW in 40 rounds, where the odds expect a loss of 23,301 KRW",
        }
