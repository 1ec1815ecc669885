from datetime import timedelta

import pytest

from dealer_assist.config import load_config
from dealer_assist.game.notation import PLAIN
from dealer_assist.table.loop import ConfigWatch
from tests.staged import APPROVED, FLOOR, write_config

BURN = "JH KS TH"


@pytest.mark.parametrize(
    ("rules", "war", "nets"),
    [
        ({"preset": "macau"}, f"{BURN} 9H 2H 9S", ("20.00", "-20.00")),
        ({"preset": "south-dakota"}, f"{BURN} 9H AH {BURN} 9S", ("20.00", "10.00")),
        ({"preset": "even-money"}, f"{BURN} 9H 2H 9S", ("10.00", "-20.00")),
        ({"preset": "tie-eleven"}, f"{BURN} 9S 2H 9H", ("-20.00", "10.00")),
        (
            {"preset": "macau", "war_burn_at": "every_card", "war_burn": 1},
            "JH AH KS 2H TH 9S",
            ("10.00", "-20.00"),
        ),
        ({"preset": "home", "second_tie": "war_again"}, f"{BURN} 9H 2H 9S {BURN} AH 3S", ("20.00", "-20.00")),
    ],
)
def test_each_house_fights_its_own_war(stage, rules, war, nets):
    table = stage(rules=rules).start(seat1=10, seat2=10)
    table.draw("7D 7S 7C")
    table.do("all_to_war")
    table.draw(war)
    assert tuple(table.nets(1).values()) == nets
    assert not [burn for burn in BURN.split() if burn in table.published()]


def test_with_nothing_to_ask_a_tie_goes_straight_to_war(stage):
    table = stage(rules={"preset": "macau", "surrender": False}).start(seat1=10)
    table.draw("7D 7C")
    assert (table.view.phase, PLAIN.spoken(table.view.round.hands[0].war_due)) == ("war", "10")
    assert "no surrender" in table.refusal("decide", seat=1, choice="surrender")
    assert "no Tie Wager" in table.refusal("decide", seat=1, choice="war", tie=5)


def test_a_tie_wager_alone_has_nothing_to_decide(stage):
    table = stage(rules={"preset": "tie-eleven"}).start(seat1=(0, 5))
    table.draw("7D 7C")
    assert table.nets(1) == {1: "55.00"}


def test_a_continuous_shoe_has_no_end_and_takes_new_rules_between_rounds(stage):
    table = stage(rules={"preset": "tie-eleven", "decks_per_shoe": 1}).start(seat1=(5, 5))
    table.draw("AH 2C " * 30 + "7D 7C")
    assert "no cover card" in table.refusal("cover_card")
    table.reconfigure(rules={"preset": "tie-eleven", "decks_per_shoe": 1, "tie_odds": 12})
    table.do("decide", seat=1, choice="surrender")
    table.draw("7D 7C")
    assert (table.nets(31), table.calls(), table.view.cards_drawn) == ({1: "52.50"}, {1: "pay tie 60"}, 64)


def test_new_rules_wait_for_the_next_shoe_and_old_rounds_keep_theirs(stage):
    table = stage().start(seat1=(10, 5))
    table.reconfigure(rules={"tie_odds": 12})
    table.restart()
    assert "rules_pending" in table.alerts
    for _ in range(2):
        table.do("deal")
        table.draw("7D 7C")
        table.do("decide", seat=1, choice="surrender")
        table.start()
    table.do("correct_wager", round=1, seat=1, initial=10, tie=10, **APPROVED)
    assert [(line.rules_version, str(line.seats[0].net)) for line in table.settled.values()] == [
        (1, "95.00"),
        (2, "55.00"),
    ]


def test_a_batch_shuffled_under_the_old_rules_is_not_loaded_under_the_new(stage):
    shuffler = {"driver": "serial", "port": "shuffler"}
    table = stage(shuffler=shuffler)
    table.shuffle(312)
    table.reconfigure(shuffler=shuffler, rules={"decks_per_shoe": 8})
    assert "not finished" in table.refusal("load_shoe")
    table.shuffle(416)
    table.do("load_shoe")


def test_standing_wagers_lose_what_the_table_no_longer_offers(stage):
    table = stage().start(seat1=(10, 5), seat9=10)
    table.do("cover_card")
    table.reconfigure(table={"seats": 5}, rules={"preset": "macau", "tie_odds": 0})
    table.start().draw("AH 2C")
    assert table.nets(1) == {1: "10.00"}


def test_home_reshuffles_before_a_war_that_the_deck_cannot_finish(stage):
    table = stage(rules={"preset": "home"}).start(seat1=1)
    table.draw("AH 2C " * 23 + "7D 7C")
    table.do("all_to_war")
    assert "before the war" in table.alerts["reshuffle_due"].text
    table.draw(f"{BURN} AH 2D")
    assert (table.nets(24), table.alerts) == ({1: "1.00"}, {})


def test_home_deals_to_the_last_card(stage):
    table = stage(rules={"preset": "home"}).start(seat1=1)
    table.draw("AH 2C " * 25)
    assert table.alerts == {}
    table.draw("AH 2C")
    assert "reshuffle_due" in table.alerts
    table.do("reshuffle")
    assert table.alerts == {}


@pytest.mark.parametrize("session", [{"session_rounds": 2}, {"session_minutes": 10}])
def test_a_home_session_ends_with_the_stacks_ranked(stage, session):
    table = stage(rules={"preset": "home", "starting_stack": 15, **session}).start(
        seat1=10, seat2=10, seat3=10
    )
    table.draw("2H AH AS 9C")
    table.do("deal")
    table.wait(minutes=10)
    assert not table.view.session.over
    table.draw("2D KH KS 9D")
    assert [(s.rank, s.seat, PLAIN.spoken(s.stack)) for s in table.view.session.standings] == [
        (1, 2, "35"),
        (1, 3, "35"),
        (3, 1, "-5"),
    ]
    assert "session is over" in table.refusal("deal")
    table.do("void_round", reason="no floor to ask at home")
    assert PLAIN.spoken(table.view.session.standings[0].stack) == "25"
    table.do("new_session")
    assert {PLAIN.spoken(standing.stack) for standing in table.view.session.standings} == {"15"}


@pytest.mark.parametrize("cards", ["3H 9D", "9H 9D"], ids=["settled", "open"])
def test_a_void_round_is_left_out_of_the_session_once_however_often_it_is_corrected(stage, cards):
    table = stage(rules={"preset": "home"}).start(seat1=10)
    table.draw(f"2H 9C {cards}")
    table.do("void_round")
    assert table.view.session.rounds == 1
    table.do("correct_wager", seat=1, initial=20)
    assert table.view.session.rounds == 1


def test_the_floors_limits_outlast_a_change_to_those_it_cannot_set(stage):
    table = stage().start(seat1=5)
    table.do("set_limits", minimum=25, maximum=2000, approver=FLOOR)
    table.do("set_limits", maximum=3000, at=(table.now + timedelta(minutes=30)).isoformat(), approver=FLOOR)
    table.reconfigure(table={"seats": 8, "late_change_limit": 50})
    limits = table.view.limits
    assert (limits.seats, PLAIN.spoken(limits.maximum), PLAIN.spoken(table.view.seats[0].kept_minimum)) == (
        8,
        "2,000",
        "5",
    )
    table.wait(minutes=31)
    limits = table.view.limits
    assert (limits.seats, PLAIN.spoken(limits.maximum), PLAIN.spoken(limits.late_change_limit)) == (
        8,
        "3,000",
        "50",
    )


def test_a_held_card_is_not_the_burn_of_another_number_of_decks(stage):
    table = stage()
    table.draw("AS")
    table.reconfigure(rules={"decks_per_shoe": 8})
    table.do("load_shoe")
    assert table.view.burns_due == 1


def test_settings_saved_while_the_table_starts_are_noticed(tmp_path):
    read_at_the_start = load_config(write_config(tmp_path))
    write_config(tmp_path, table={"minimum": 25})
    assert PLAIN.spoken(ConfigWatch(read_at_the_start).changed().config.table.minimum) == "25"


@pytest.mark.parametrize("second_tie", ["pays_even", "war_again"])
def test_a_void_returns_the_war_wager_where_a_tie_needs_no_decision(stage, second_tie):
    table = stage(rules={"preset": "macau", "surrender": False, "second_tie": second_tie}).start()
    table.do("wager", seat=1, initial=25, for_dealer=5)
    table.draw(f"7D 7C {BURN}")
    table.do("void_round", **APPROVED)
    assert table.calls() == {1: "return initial 25, return war 25, return initial 5, return war 5"}


@pytest.mark.parametrize("switch", ["seats_only", "rules"])
@pytest.mark.parametrize(("seat", "initial", "standing"), [(3, 10, [1, 2, 3]), (2, 0, [1])])
def test_a_corrected_seat_stands_for_the_next_round_after_a_switch(stage, switch, seat, initial, standing):
    table = stage(rules={"preset": "tie-eleven"}).start(seat1=25, seat2=25)
    table.draw("KH 5C 8D")
    if switch == "seats_only":
        table.do("seats_only", on=True)
    else:
        table.reconfigure(rules={"preset": "tie-eleven", "tie_odds": 12})
    table.do("correct_wager", seat=seat, initial=initial, **APPROVED)
    wagers = {seat.seat: seat.wager for seat in table.view.seats if seat.wager}
    assert list(wagers) == standing
    assert all(bool(wager.initial) == (switch == "rules") for wager in wagers.values())


def test_an_empty_seat_taken_off_the_console_is_not_ranked(stage):
    table = stage(rules={"preset": "home", "session_rounds": 2}).start(seat1=10, seat2=10)
    table.draw("2H 9C 3D")
    table.do("correct_wager", seat=2, initial=0, reason="Empty seat left on the console")
    table.do("confirm_felt")
    table.draw("8S")
    assert [(each.seat, PLAIN.spoken(each.stack)) for each in table.view.session.standings] == [(1, "80")]
