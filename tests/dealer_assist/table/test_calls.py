"""A dealer who follows the console hands over the right money, whatever is doubted or corrected."""

import pytest

from dealer_assist.table import table as table_module
from dealer_assist.table.api.signals import MessagesLost
from tests.dealer_assist.table.muddle import Muddle
from tests.staged import APPROVED, FLOOR

SEEDS = range(60)
QUIET = {"quiet_seconds": 3, "late_change_limit": 25, "stall_seconds": 600}


@pytest.fixture
def table(stage):
    return stage(table=QUIET).start(seat1=25, seat3=20)


def carry_the_wagers(table):
    table.draw("KH 5C 9D")
    table.wait(seconds=9)


def left(table):
    """What is left to do in every round but the latest."""
    return {round.number: table.calls(round) for round in table.view.outstanding}


def misread(table, card, really):
    return {"do": "change_card", "draw": table.draw_of(card), "card": really}


def amount(seat, initial, tie=0):
    return {"do": "correct_wager", "seat": seat, "initial": initial, "tie": tie}


def fix(table, *fixes, **fields):
    return table.do("correct", fixes=fixes, **APPROVED, **fields)


# What the dealer says became of the calls


@pytest.mark.parametrize(
    ("paid", "calls"),
    [
        ("nothing", {1: "take initial 25", 3: "take initial 20"}),
        ("not_yet", {1: "take initial 25", 3: "take initial 20"}),
        ("screen", {1: "collect 50", 3: "collect 40"}),
        (None, {1: "collect 50", 3: "collect 40"}),
        ("felt", {}),
        ({"1": "screen"}, {1: "collect 50", 3: "take initial 20"}),
        ({"1": "felt", "3": "screen"}, {3: "collect 40"}),
    ],
)
def test_what_is_left_follows_what_the_dealer_paid(table, paid, calls):
    table.draw("KH QC 9D")
    wrong = misread(table, "9D", "AD")
    preview = fix(table, wrong, paid=paid, preview=True).preview
    fix(table, wrong, paid=paid)
    assert (preview.ask_paid, table.calls(preview.round), table.calls()) == ((1, 3), calls, calls)


def test_nobody_is_asked_about_chips_unless_a_call_that_was_shown_changes(table):
    table.draw("KH QC 9D")
    assert fix(table, misread(table, "9D", "8D"), preview=True).preview.ask_paid == ()
    table.draw("2S")
    assert fix(table, amount(2, 10), preview=True).preview.ask_paid == ()


def test_not_yet_leaves_done_what_was_done_before_the_war(stage):
    table = stage(table=QUIET).start(seat1=(25, 5), seat3=20)
    table.draw("7D 2S 7C")
    table.do("all_to_war")
    table.draw("JH KS TH AH 3D")
    wrong = misread(table, "AH", "2H")
    everything = fix(table, wrong, paid="nothing", preview=True).preview.round
    assert table.calls(everything) == {1: "pay tie 50, take initial 25, take war 25", 3: "take initial 20"}
    fix(table, wrong, paid="not_yet")
    assert table.calls() == {1: "take initial 25, take war 25"}


def test_not_yet_keeps_a_difference_that_is_still_due(table):
    table.draw("KH QC 9D")
    fix(table, amount(1, 50))
    fix(table, amount(1, 75), paid="not_yet")
    assert table.calls() == {1: "give 50"}


def test_not_yet_brings_back_calls_that_this_rounds_own_cards_took_off_the_screen(table):
    table.draw("KH 5C 9D")
    table.wait(seconds=4)
    table.draw("2S 8H")
    fix(table, amount(4, 10), amount(5, 10), round=1, paid="not_yet")
    assert table.calls() == {
        1: "pay initial 25",
        3: "take initial 20",
        4: "pay initial 10",
        5: "take initial 10",
    }


def test_taking_back_the_next_round_asks_about_calls_that_it_took_off_the_screen(table):
    carry_the_wagers(table)
    table.draw("2D 2D")
    table.do("remove_card", round=1, draw=table.view.round.draws[-1].draw, paid="not_yet", **APPROVED)
    table.do("confirm_felt")
    assert table.calls() == {1: "pay initial 25", 3: "take initial 20"}


def test_not_yet_brings_back_an_unchanged_call_though_two_cards_are_still_left_over(stage):
    table = stage(table=QUIET).start(seat1=25, seat3=20, seat5=10, seat6=10)
    table.draw("KH 5C 4C 3C 9D")
    table.wait(seconds=4)
    table.draw("8S 2D 3D")
    fix(table, amount(2, 10), round=1, paid="not_yet")
    table.do("deal")
    assert left(table)[1][1] == "pay initial 25"


def test_not_yet_brings_them_back_also_after_an_amount_was_corrected_first(stage):
    table = stage(table=QUIET, rules={"preset": "macau", "surrender": False, "war_burn": 0})
    table.start(seat1=25, seat2=10, seat3=20).draw("2S 5H KD KS")
    table.wait(seconds=4)
    table.draw("9H")
    fix(table, amount(2, 15), paid="not_yet")
    fix(table, amount(4, 10), paid="not_yet")
    assert table.calls()[1] == "take initial 25"


def test_calls_that_are_not_yet_paid_and_are_withheld_outlast_deal(stage):
    table = stage(table=QUIET).start(seat1=25, seat2=10, seat3=20)
    table.draw("KH 2C 5D 9S")
    table.wait(seconds=9)
    fix(table, amount(3, 0), paid="not_yet")
    table.do("deal")
    assert left(table) == {1: {1: "pay initial 25", 2: "take initial 10"}}


def test_a_player_who_moved_is_put_right_as_one_correction(stage):
    table = stage(table=QUIET).start(seat1=10, seat2=10, seat4=10)
    table.draw("3D KH 2S 9C")
    fix(table, amount(2, 0), amount(6, 35), paid="nothing")
    assert table.calls() == {1: "take initial 10", 4: "pay initial 10", 6: "take initial 35"}
    assert (len(table.entries("round_corrected")), len(table.entries("round_settled"))) == (1, 2)


# Carried amounts


@pytest.mark.parametrize("paid", [None, "nothing", "screen", "felt"])
@pytest.mark.parametrize("really", [5, 75])
def test_a_carried_amount_put_right_restates_its_call_and_marks_nothing_done(table, really, paid):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    fix(table, amount(1, really), paid=paid)
    assert table.calls() == {1: f"pay initial {really}", 3: "take initial 20"}


def test_carried_amounts_put_right_after_they_were_settled_leave_nothing_to_do(table):
    for _ in range(4):
        carry_the_wagers(table)
    fix(table, amount(1, 75, tie=5), amount(3, 5), round=2)
    assert (table.nets(2), left(table)) == ({1: "70.00", 3: "-5.00"}, {})


@pytest.mark.parametrize("cards", ["KS 5D 9C", "2S 5D 9C"])
@pytest.mark.parametrize("other", ["misread", "void", "tie"])
def test_the_order_of_putting_things_right_changes_nothing(stage, cards, other):
    def calls_after(order, as_one):
        table = stage(table=QUIET).start(seat1=(100, 5), seat3=20)
        carry_the_wagers(table)
        table.draw(cards)
        wrong = (
            {"do": "void_round"}
            if other == "void"
            else misread(table, cards[:2], "9H" if other == "tie" else "TH")
        )
        fixes = [[wrong, amount(1, 10, tie=1), amount(3, 60)][at] for at in order]
        for each in [fixes] if as_one else [[one] for one in fixes]:
            # The dealer settled by the screen before noticing, and has done nothing since.
            fix(table, *each, paid="screen")
        return table.calls()

    orders = [
        ((0, 1, 2), False),
        ((1, 2, 0), False),
        ((1, 0, 2), False),
        ((0, 1, 2), True),
        ((2, 1, 0), True),
    ]
    assert len({f"{calls_after(*order)}" for order in orders}) == 1


def test_a_misread_on_a_carried_amount_is_undone_on_the_stake_that_lay_there(table):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    fix(table, misread(table, "KS", "2S"))
    assert table.calls() == {1: "collect 50"}
    table.do("correct_wager", seat=1, initial=10)
    assert table.calls() == {1: "collect 20"}


def test_a_carried_amount_put_right_twice_makes_no_difference(table):
    for _ in range(3):
        carry_the_wagers(table)
    for initial in (20, 10):
        table.do("correct_wager", round=2, seat=1, initial=initial, **APPROVED)
    assert (table.nets(2)[1], left(table)) == ("10.00", {})


def test_an_amount_keyed_over_a_carried_one_before_its_call_is_no_longer_a_guess(table):
    carry_the_wagers(table)
    table.draw("KS 5D")
    table.do("correct_wager", seat=1, initial=20)
    table.draw("9C")
    fix(table, amount(1, 10), paid="screen")
    assert table.calls() == {1: "collect 10"}


def test_a_forgotten_tie_wager_is_called_with_the_rest_of_a_seat_that_was_not_yet_paid(table):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    table.do("deal")
    wrong = {"do": "change_card", "draw": table.do("recall", round=2).recall.dealer[0].draw, "card": "2C"}
    fix(table, wrong, amount(3, 20, tie=5), round=2, paid="not_yet")
    assert left(table) == {2: {3: "take tie 5, pay initial 20"}}


def test_a_carried_seat_that_was_empty_is_owed_nothing(table):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    fix(table, amount(3, 0), amount(4, 20))
    assert table.calls() == {4: "take initial 20"}


def test_a_seat_with_no_amount_is_called_and_its_amount_follows(table):
    table.do("deal")
    table.draw("KH")
    table.do("correct_wager", seat=2, initial=0, no_amount=True)
    table.draw("QS 5C 9D")
    assert table.calls()[2] == "pay initial 0"
    assert "more than 25" in table.refusal("correct_wager", seat=2, initial=200)
    fix(table, amount(2, 200))
    assert table.calls() == {1: "pay initial 25", 2: "pay initial 200", 3: "take initial 20"}


def test_a_correction_that_changes_no_call_leaves_them_all_on_the_screen(table):
    table.draw("7D 2S 7C")
    table.do("all_to_war")
    table.do("insert_card", round=1)
    assert table.calls() == {3: "take initial 20"}


# Choices


def test_a_surrender_touched_by_mistake_moves_no_money(stage):
    table = stage(table=QUIET).start(seat1=10, seat2=(50, 5))
    table.draw("4H 4D 4S")
    table.do("decide", seat=2, choice="surrender")
    table.wait(seconds=9)
    table.do("decide", seat=2, choice="war")
    assert table.calls() == {2: "pay tie 50"}


@pytest.mark.parametrize("verb", ["decide", "correct_decision"])
def test_a_surrender_that_ended_the_round_can_change_before_the_next_card(stage, verb):
    table = stage(table=QUIET).start(seat1=(50, 5), seat2=10)
    table.draw("4H 2D 4S")
    table.do("decide", seat=1, choice="surrender")
    table.wait(seconds=9)
    table.do(verb, seat=1, choice="war")
    assert (table.view.phase, table.calls()) == ("war", {1: "pay tie 50", 2: "take initial 10"})


def test_a_surrender_that_was_carried_out_by_mistake_is_given_back(stage):
    table = stage(table=QUIET).start(seat1=50)
    table.draw("4H 4S")
    table.do("decide", seat=1, choice="surrender")
    assert table.do("correct_decision", seat=1, choice="war", preview=True).preview.ask_paid == (1,)
    table.do("correct_decision", seat=1, choice="war", paid="screen")
    assert table.calls() == {1: "give 25"}


# When calls are done


@pytest.mark.parametrize("decided", [True, False])
def test_a_deals_calls_leave_once_the_wars_cards_are_past_the_burns(table, decided):
    table.draw("7D 2S 7C")
    table.wait(seconds=9)
    if decided:
        table.do("all_to_war")
    table.draw("JH KS TH")
    assert table.calls() == {3: "take initial 20"}
    table.draw("AH")
    assert table.calls() == {}


@pytest.mark.parametrize(
    ("verb", "fields"), [("load_shoe", {}), ("sign_in", {"badge": "relief"}), ("calls_done", {})]
)
def test_calls_are_done_at_a_new_shoe_a_relief_or_the_dealers_word(table, verb, fields):
    table.do("add_staff", badge="relief", name="Relief", role="dealer", approver=FLOOR)
    carry_the_wagers(table)
    table.do(verb, **fields)
    assert table.calls() == {}
    fix(table, amount(1, 30))
    assert table.calls() == {1: "give 5"}


def test_cards_drawn_with_no_shoe_take_the_calls_off_the_screen_and_ask_for_load(table):
    table.do("deal")
    table.do("cover_card")
    carry_the_wagers(table)
    table.draw("2H")
    assert (bool(table.calls()), "load_due" in table.alerts) == (True, False)
    table.draw("AD")
    assert (table.calls(), table.alerts["load_due"].remedy) == ({}, "load_shoe")


def test_cards_drawn_with_no_shoe_take_a_void_rounds_returns_off_the_screen(table):
    table.draw("KH 5C")
    table.do("void_round", **APPROVED)
    table.do("cover_card")
    table.wait(seconds=9)
    table.draw("2H AD")
    assert table.calls() == {}


def test_cards_that_a_correction_puts_in_do_not_ask_for_load(table):
    table.do("deal")
    table.do("cover_card")
    carry_the_wagers(table)
    fix(table, {"do": "insert_card"}, {"do": "insert_card"})
    assert (table.view.held, "load_due" in table.alerts) == (2, False)


def test_every_earlier_round_keeps_its_difference_until_done_or_the_next_round(table):
    for initial in (25, 30, 35, 40):
        table.do("wager", seat=1, initial=initial)
        carry_the_wagers(table)
    for round in (3, 1, 2):
        fix(table, amount(1, 100), round=round)
    assert left(table) == {1: {1: "give 75"}, 2: {1: "give 70"}, 3: {1: "give 65"}}
    assert (table.view.earlier.number, table.calls()[1]) == (2, "pay initial 40")
    table.do("calls_done", round=1)
    table.restart()
    assert list(left(table)) == [2, 3]
    table.do("deal")
    assert (left(table), table.view.earlier) == ({}, None)
    assert "no round 9" in table.refusal("calls_done", round=9)


def test_a_call_that_was_never_shown_is_never_done(table):
    table.draw("KH 5C 9D 2S")
    table.do("calls_done")
    table.do("deal")
    assert left(table) == {1: {1: "pay initial 25", 3: "take initial 20"}}


# Doubt


def test_calls_stay_withheld_until_every_card_has_a_place(table):
    table.draw("9D 8C KH 2S QS")
    fix(table, amount(4, 10))
    assert (table.calls(), table.alerts["check_felt"].cause) == ({}, "extra_card")
    fix(table, amount(5, 10))
    assert table.calls() == {
        1: "take initial 25",
        3: "take initial 20",
        4: "pay initial 10",
        5: "take initial 10",
    }


def test_a_changed_amount_explains_no_card(table):
    carry_the_wagers(table)
    table.draw("9D 8C 2H QS")
    assert table.do("correct_wager", seat=1, initial=5, preview=True).preview.doubt == "extra_card"
    table.do("correct_wager", seat=1, initial=5)
    assert (table.calls(), "check_felt" in table.alerts) == ({}, True)


def test_cards_that_a_correction_frees_open_no_round(stage):
    table = stage(table=QUIET).start(seat1=10, seat2=10, seat3=10)
    table.draw("KH 5C 9D 4S")
    fix(table, amount(3, 0), amount(2, 0))
    assert (list(table.settled), table.view.held) == ([1], 2)
    assert table.alerts["check_felt"].cause == "cards_left_over"
    fix(table, *({"do": "discard_card", "draw": card.draw} for card in table.view.held_cards))
    assert (table.view.held, table.alerts) == (0, {})


def test_a_round_that_takes_one_held_card_leaves_the_rest_in_doubt(stage):
    table = stage(table=QUIET).start(seat1=10)
    table.draw("8C 8D")
    table.wait(seconds=5)
    table.draw("7H 2S 3S")
    table.do("remove_card", draw=table.draw_of("8C"), **APPROVED)
    assert (table.calls(), table.alerts["check_felt"].cause) == ({}, "cards_left_over")


def test_calls_that_felt_matches_brought_back_leave_when_more_cards_come_with_no_shoe(table):
    table.do("deal")
    table.do("cover_card")
    table.draw("KS 3D 7S 2H AD")
    table.do("confirm_felt")
    assert table.calls()
    table.wait(seconds=20)
    table.draw("4C")
    assert table.calls() == {}


def test_a_misread_raises_no_doubt_over_the_next_rounds_first_card(table):
    carry_the_wagers(table)
    table.draw("2S")
    fix(table, misread(table, "KH", "2H"))
    assert (table.calls(), table.alerts) == ({1: "collect 50"}, {})


def test_load_waits_while_held_cards_may_be_the_last_rounds(table):
    table.do("deal")
    table.do("cover_card")
    table.draw("9D 8C 2H QS")
    assert "may belong to the last round" in table.refusal("load_shoe", discard=True)
    fix(table, amount(4, 10))
    table.do("load_shoe")


def test_an_inserted_card_waits_at_the_end_of_the_line_for_the_war_that_needs_it(stage):
    table = stage(table=QUIET).start(seat1=10)
    table.do("deal")
    table.do("cover_card")
    table.draw("6D 6C")
    table.do("decide", seat=1, choice="surrender")
    table.draw("QS JH 2C KD")
    table.do("insert_card", round=1, card="3H", **APPROVED)
    table.do("correct_decision", seat=1, choice="war", **APPROVED)
    assert (table.settled[1].dealer, table.calls()) == (("6C", "3H"), {1: "push initial 10, pay war 10"})


def test_a_difference_that_a_doubt_kept_off_the_screen_is_called_after_the_next_correction(stage):
    table = stage(rules={"preset": "macau", "burn_each_round": 2}).start(seat1=25)
    table.draw("2C 2D 4D 3C")
    assert table.calls() == {1: "pay initial 25"}
    table.draw("5C 8D")
    table.do("correct_wager", round=1, seat=2, initial=10, **APPROVED)
    assert (table.alerts["check_felt"].cause, table.calls()) == ("burn_put_back", {})
    table.do("correct_wager", round=1, seat=3, initial=5, **APPROVED)
    assert table.calls() == {1: "collect 50", 2: "take initial 10", 3: "take initial 5"}


def test_a_result_shown_after_a_doubt_is_not_called_again_when_the_next_round_is_taken_back(stage):
    table = stage().start(seat1=25)
    table.do("deal")
    table.signal(MessagesLost())
    table.draw("KS 7H")
    table.do("confirm_felt")
    assert table.calls() == {1: "pay initial 25"}
    table.do("wager", seat=3, initial=5)
    table.draw("9D 2C")
    table.do("correct_wager", round=1, seat=2, initial=10, **APPROVED)
    table.do("confirm_felt")
    assert table.calls() == {2: "take initial 10"}


def test_a_result_that_the_disk_and_then_a_lost_link_kept_off_the_screen_is_called_whole(table):
    with table.failing_disk():
        table.draw("KH 5C 9D")
        table.signal(MessagesLost())
    table.wait(seconds=5)
    assert table.calls() == {}
    table.do("insert_card", before=table.draw_of("5C"), card="AS", **APPROVED)
    table.do("confirm_felt")
    assert table.calls() == {1: "pay initial 25", 3: "pay initial 20"}


def test_no_command_gets_ahead_of_a_result_that_the_disk_held_up(table):
    with table.failing_disk():
        table.draw("KH 5C 9D")
    assert "Nothing can be recorded" in table.refusal("deal")
    table.wait(seconds=0.2)
    assert table.calls() == {1: "pay initial 25", 3: "take initial 20"}


def test_one_doubt_that_follows_another_has_shown_nothing_between(stage):
    table = stage(table=QUIET).start(seat1=10)
    table.do("add_staff", badge="relief", name="Relief", role="dealer", approver=FLOOR)
    table.do("deal")
    table.signal(MessagesLost())
    table.draw("KH 5C")
    table.do("sign_in", badge="relief")
    table.draw("3D")
    table.do("insert_card", before=table.view.burned_cards[0].draw, **APPROVED)
    assert (table.alerts["check_felt"].cause, table.calls()) == ("burn_put_back", {})
    table.do("correct_wager", round=1, seat=1, initial=15, **APPROVED)
    table.do("confirm_felt")
    assert table.calls() == {1: "pay initial 15"}


def test_a_seat_taken_out_of_an_unfinished_round_has_its_difference_called_once(stage):
    table = stage().start(seat1=10, seat2=20)
    table.draw("KH QC 9D")
    table.do("insert_card", before=table.draw_of("KH"), **APPROVED)
    table.do("correct_wager", seat=2, initial=0, **APPROVED)
    assert table.calls() == {}
    table.do("void_round", **APPROVED)
    assert table.calls() == {1: "collect 10", 2: "collect 20"}


def test_a_card_straight_after_a_lowered_guess_still_means_that_nothing_was_paid(table):
    carry_the_wagers(table)
    table.draw("KS 5D 9C")
    table.do("correct_wager", seat=1, initial=10)
    table.draw("2S")
    table.do("correct_wager", seat=2, initial=15, **APPROVED)
    assert table.calls() == {1: "pay initial 10", 2: "pay initial 15", 3: "pay initial 20"}


def test_a_guess_lowered_to_a_tie_wager_alone_is_called_afresh(stage):
    table = stage(table=QUIET, rules={"preset": "tie-eleven"}).start(seat1=(25, 5))
    table.draw("KH 5C")
    table.wait(seconds=9)
    table.draw("AD AC")
    assert table.calls() == {1: "pay tie 55"}
    table.do("correct_wager", seat=1, initial=0, tie=1)
    assert table.calls() == {1: "pay tie 11"}


def test_rounds_that_held_cards_run_through_keep_their_calls(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    table.signal(MessagesLost())
    table.draw("KH 5C 2D 9S 3D 8S")
    table.do("confirm_felt")
    assert left(table) == {1: {1: "pay initial 10"}, 2: {1: "take initial 10"}}
    assert table.calls() == {1: "take initial 10"}


def test_a_view_that_failed_once_is_made_at_the_next_tick(table, monkeypatch):
    table.draw("KH 5C")
    with monkeypatch.context() as broken, pytest.raises(ZeroDivisionError):  # noqa: PT012
        broken.setattr(table_module, "table_view", lambda *_: 1 / 0)
        table.draw("9D")
    assert [settled.round for settled in table.wait(seconds=0.2).settled] == [1]
    assert table.calls() == {1: "pay initial 25", 3: "take initial 20"}


@pytest.mark.parametrize("burns", [0, 2])
def test_the_calls_come_to_the_result_after_any_muddle(stage, burns):
    rules = {"preset": "tie-eleven", "war_burn": 1, "burn_each_round": burns, "card_hours": 0}
    table = stage(table=QUIET, rules=rules).start()
    corrected = 0
    for seed in SEEDS:
        muddle, table.settled, table.said = Muddle(table, seed), {}, []
        table.do("wager", seat=1, initial=10)
        table.do("wager", seat=2, initial=20, tie=5)
        muddle.go_wrong()
        muddle.finish()
        corrected += muddle.corrected
        for number, settled in sorted(table.settled.items()):
            owed = {seat.seat: seat.net.cents for seat in settled.seats if seat.net}
            assert muddle.handed_over(number) == owed, f"seed {seed}, round {number}"
    assert corrected > len(SEEDS)
