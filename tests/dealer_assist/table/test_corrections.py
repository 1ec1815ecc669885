import pytest

from dealer_assist.game.notation import PLAIN
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.commands import read_command
from tests.staged import APPROVED, FLOOR


def test_a_seat_missing_from_the_console(stage):
    table = stage().start(seat1=10, seat3=20)
    table.draw("KH 5C 9D 6S")
    assert table.nets(1) == {1: "10.00", 3: "-20.00"}
    fix = {"seat": 2, "initial": 15, "tie": 0}

    preview = table.do("correct_wager", preview=True, **fix).preview
    assert (preview.round.dealer[0].face, preview.needs_floor) == ("down", "It turns over a hidden card.")
    assert [hand.net for hand in preview.round.hands] == [None] * 3
    assert "floor" in table.refusal("correct_wager", **fix)
    assert "reason" in table.refusal("correct_wager", approver=FLOOR, **fix)
    assert "6S" not in table.published()

    table.do("correct_wager", **fix, **APPROVED)
    assert table.nets(1) == {1: "10.00", 2: "-15.00", 3: "20.00"}
    assert table.calls() == {2: "take initial 15", 3: "give 40"}
    assert PLAIN.spoken(table.view.seats[1].wager.initial) == "15"


def test_calls_withdrawn_before_they_could_be_paid_are_made_again_in_full(stage):
    table = stage(table={"quiet_seconds": 3}).start(seat1=10, seat3=20)
    table.draw("KH 5C 9D 6S")
    table.do("correct_wager", seat=2, initial=15, **APPROVED)
    assert table.calls() == {1: "pay initial 10", 2: "take initial 15", 3: "pay initial 20"}
    assert table.alerts == {}


def test_only_the_latest_call_is_withdrawn_by_a_quick_card(stage):
    table = stage(table={"quiet_seconds": 3}).start(seat1=10, seat2=20)
    table.draw("7D 7S 7C")
    table.do("decide", seat=1, choice="surrender")
    table.wait(seconds=5)
    table.do("decide", seat=2, choice="surrender")
    table.draw("JH")
    table.do("correct_decision", seat=1, choice="war", **APPROVED)
    assert table.calls() == {1: "give 5", 2: "surrender initial 10"}


def test_the_dealer_alone_clears_an_empty_seat_before_any_result(stage):
    table = stage().start(seat1=10, seat2=15, seat3=20)
    table.draw("2D 3D 4D 5D")
    table.draw("KH 5C 9D")
    table.wait(seconds=8)
    table.do("correct_wager", seat=2, initial=0, tie=0)
    assert table.calls() == {1: "pay initial 10", 3: "take initial 20"}
    assert (table.alerts, table.view.seats[1].wager) == ({}, None)


def test_clearing_a_seat_after_the_result_frees_a_card_and_takes_back_its_pay(stage):
    table = stage().start(seat1=10, seat2=15)
    table.draw("KH 9D 5C")
    table.do("correct_wager", seat=2, initial=0, tie=0, **APPROVED)
    assert (table.nets(1), table.alerts["check_felt"].cause) == ({1: "10.00"}, "cards_left_over")
    table.do("confirm_felt")
    assert (table.calls(), table.view.held) == ({2: "collect 15"}, 1)
    assert table.view.held_cards[0].card is None


def test_a_correction_can_reopen_a_round_as_a_tie(stage):
    table = stage().start(seat1=(10, 5))
    table.draw("KH 9D")
    table.do("change_card", draw=table.draw_of("KH"), card="9H", **APPROVED)
    assert (table.view.phase, table.calls()) == ("decision", {1: "give 45"})
    assert table.view.round.hands[0].cards[0].read_as == "KH"
    table.do("all_to_war")
    table.draw("JH KS TH 2H 3H")
    assert (table.nets(1), table.calls()) == ({1: "30.00"}, {1: "take initial 10, take war 10"})


def test_a_round_that_opened_by_itself_gives_its_cards_back(stage):
    table = stage().start(seat1=10, seat2=10)
    table.draw("KH 5C 9D 6S 8H")
    assert table.view.round.number == 2
    assert table.do("correct_wager", round=1, seat=3, initial=5, preview=True).preview.withdraws == 2
    table.do("correct_wager", round=1, seat=3, initial=5, **APPROVED)
    assert (table.nets(1), table.view.held) == ({1: "10.00", 2: "-10.00", 3: "5.00"}, 1)
    table.do("confirm_felt")
    table.draw("2C 3C 4C")
    assert table.nets(2) == {1: "10.00", 2: "-10.00", 3: "-5.00"}


def test_one_that_had_been_called_is_voided_as_it_gives_them_back(stage):
    table = stage().start(seat1=10)
    table.draw("KH 5C 9D 6S")
    table.do("correct_wager", round=1, seat=2, initial=5, **APPROVED)
    assert (table.settled[2].void, table.settled[2].dealer) == (True, ())
    assert table.calls(table.view.earlier) == {1: "collect 10"}
    table.do("correct_wager", seat=3, initial=5, **APPROVED)
    assert table.nets(1) == {1: "10.00", 2: "-5.00", 3: "5.00"}
    table.draw("2C 3C 4C 5D")
    assert table.view.round.number == 3


def test_in_an_older_round_only_money_moves(stage):
    table = stage().start(seat1=10)
    table.draw("KH 5C  2D 6S  3D 7S")
    assert "only its amounts" in table.refusal("correct_wager", round=1, seat=2, initial=5, **APPROVED)
    assert "no round 9" in table.refusal("void_round", round=9, **APPROVED)
    table.do("correct_wager", round=1, seat=1, initial=50, **APPROVED)
    assert (table.nets(1), table.calls(table.view.earlier)) == ({1: "50.00"}, {1: "give 40"})
    assert PLAIN.spoken(table.view.seats[0].wager.initial) == "10"
    table.do("void_round", round=1, **APPROVED)
    assert (table.nets(1), table.calls(table.view.earlier)) == ({1: "0.00"}, {1: "collect 50"})


def test_the_dealer_alone_lowers_a_carried_amount_and_the_call_is_restated(stage):
    table = stage().start(seat1=(25, 5), seat2=10)
    table.draw("KH 2D 5C")
    assert "floor" in table.refusal("correct_wager", seat=1, initial=25, tie=0)
    table.draw("7D 2D 7C")
    table.do("correct_wager", seat=1, initial=25, tie=0)
    assert table.calls() == {2: "take initial 10"}
    table.do("decide", seat=1, choice="surrender")
    assert table.nets(2) == {1: "-12.50", 2: "-10.00"}


def test_late_changes_by_the_dealer_add_up_to_the_house_limit(stage):
    table = stage(table={"late_change_limit": 25}).start(seat1=10, seat2=10)
    table.draw("KH 2D 5C")
    table.do("correct_wager", seat=1, initial=30)
    assert table.calls() == {1: "give 20"}
    assert "more than 25" in table.refusal("correct_wager", seat=1, initial=40)
    [kept] = table.entries("round_corrected")
    assert (kept.actor, kept.data["wagers_before"]["1"]["initial"]) == ("practice", "10.00")
    assert kept.data["record"]["wagers"]["1"]["initial_origin"] == "late"


def test_a_late_tie_wager_on_a_tie_is_judged_by_what_it_wins(stage):
    table = stage(table={"late_change_limit": 25}).start(seat1=10)
    table.draw("7D 7C")
    assert "more than 25" in table.refusal("correct_wager", seat=1, initial=10, tie=5)


def test_clearing_a_seat_and_adding_it_again_is_no_way_round_the_limit(stage):
    table = stage(table={"late_change_limit": 25}).start(seat1=10, seat2=10, seat3=10)
    table.do("deal")
    table.draw("AH")
    table.do("correct_wager", seat=1, initial=0)
    assert "floor" in table.refusal("correct_wager", seat=1, initial=500)


def test_a_skipped_seat_gets_its_wager_back_and_keeps_it_standing(stage):
    table = stage().start(seat1=10, seat2=(15, 5))
    table.draw("KH 9D")
    table.do("skip_seat", seat=2, **APPROVED)
    assert table.calls() == {1: "pay initial 10", 2: "return tie 5, return initial 15"}
    assert (table.nets(1), PLAIN.spoken(table.view.seats[1].wager.initial)) == ({1: "10.00", 2: "0.00"}, "15")


def test_a_card_dealt_to_a_seat_with_no_wager_is_burned(stage):
    table = stage().start(seat1=10, seat3=10)
    table.draw("KH 2C 9D 5S")
    table.do("discard_card", draw=table.draw_of("2C"), **APPROVED)
    assert (table.nets(1), table.view.held) == ({1: "10.00", 3: "10.00"}, 0)


def test_a_card_exposed_between_rounds_is_burned_by_the_dealer_alone(stage):
    table = stage().start(seat1=10)
    table.draw("AH")
    table.do("discard_card", draw=table.view.held_cards[0].draw)
    table.draw("2C 9D")
    assert table.nets(1) == {1: "-10.00"}
    assert "AH" not in table.published()


def test_a_card_that_the_shoe_missed_is_keyed_from_the_felt(stage):
    table = stage().start(seat1=10, seat2=10)
    table.draw("KH 9D")
    assert "ahead of one that was read" in table.refusal("insert_card", before=table.draw_of("KH"), card="2C")
    table.do("insert_card", before=table.draw_of("KH"), card="2C", **APPROVED)
    assert (table.nets(1), table.view.cards_drawn) == ({1: "-10.00", 2: "10.00"}, 4)


def test_a_missed_burn_gets_no_value_even_if_one_is_keyed(stage):
    table = stage().start(seat1=10)
    table.draw("7D 7C")
    table.do("all_to_war")
    table.draw("JH KS AH 2D")
    assert "face down" in table.refusal(
        "change_card", draw=table.view.round.draws[3].draw, card="3C", **APPROVED
    )
    table.do("insert_card", before=table.view.round.draws[3].draw, card="TH", **APPROVED)
    assert table.nets(1) == {1: "10.00"}
    assert "TH" not in table.published()


def test_an_unread_card_that_was_the_cover_card(stage):
    table = stage().start(seat1=10, seat2=10)
    table.draw("KH ? 2C 9D")
    table.do("remove_card", draw=table.view.round.draws[2].draw, cover_card=True, **APPROVED)
    assert (table.nets(1), table.view.phase, table.view.cards_drawn) == (
        {1: "10.00", 2: "-10.00"},
        "no_shoe",
        4,
    )


def test_an_unread_opening_burn_that_was_no_card_is_due_again(stage):
    table = stage()
    table.do("load_shoe")
    table.draw("?")
    table.do("remove_card", draw=table.view.burned_cards[0].draw)
    assert (table.view.phase, table.view.cards_drawn, table.alerts) == ("burn", 0, {})


def test_surrender_keyed_for_war(stage):
    table = stage().start(seat1=10)
    table.draw("7D 7C JH KS")
    table.do("decide", seat=1, choice="surrender")
    table.draw("TH AH 2D")
    assert "floor" in table.refusal("correct_decision", seat=1, choice="war")
    table.do("correct_decision", seat=1, choice="war", **APPROVED)
    assert (table.nets(1), table.calls()) == ({1: "10.00"}, {1: "push initial 10, pay war 10"})


@pytest.mark.parametrize("burns", ["JH KS", "JH KS TH 5H"])
def test_too_few_or_too_many_burns(stage, burns):
    table = stage().start(seat1=10)
    table.draw("7D 7C")
    table.do("all_to_war")
    table.draw(f"{burns} AH 2D")
    draws = [draw.draw for draw in table.view.round.draws]
    table.do("correct_burns", burned=[draws[0], *draws[3 : 3 + len(burns.split())]], **APPROVED)
    assert (table.settled[1].dealer, table.nets(1), table.view.held) == (("7C", "2D"), {1: "10.00"}, 0)


def test_a_forgotten_opening_burn(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    table.draw("2D")
    table.do("correct_burns", burned=[], **APPROVED)
    assert (table.settled[1].seats[0].cards, table.nets(1)) == (("QS",), {1: "10.00"})


def test_voiding_a_war_returns_what_is_down_and_undoes_what_was_paid(stage):
    table = stage().start(seat1=(25, 5), seat2=10)
    table.draw("7D 2S 7C")
    table.do("all_to_war")
    assert "floor" in table.refusal("void_round", reason="malfunction")
    table.do("void_round", **APPROVED)
    assert table.calls() == {1: "return initial 25, return war 25, collect 50", 2: "give 10"}
    assert (table.settled[1].void, table.nets(1)) == (True, {1: "0.00", 2: "0.00"})
    assert "is void" in table.refusal("void_round", **APPROVED)
    assert "only its amounts" in table.refusal("skip_seat", seat=2, **APPROVED)


def test_voiding_an_open_round_burns_what_is_held(stage):
    table = stage().start(seat1=10)
    table.draw("7D 7C JH KS")
    table.do("void_round", **APPROVED)
    assert (table.view.held, table.view.phase) == (0, "betting")


def test_recall_shows_a_round_card_by_card_with_its_burns_face_down(stage):
    table = stage().start(seat1=10)
    table.draw("KH")
    table.wait(seconds=2)
    table.draw("5C 2D 6S")
    recalled = table.do("recall", round=1).recall
    assert [(draw.face, draw.card, draw.at.second) for draw in recalled.draws] == [
        ("down", None, 0),
        ("up", "KH", 0),
        ("up", "5C", 2),
    ]
    assert table.calls(recalled) == {1: "pay initial 10"}


def test_a_damaged_card_stops_new_rounds_until_the_same_card_replaces_it(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    table.do("damaged_card", card="9H")
    table.draw("KH 5C 2D 6S")
    assert (list(table.settled), table.alerts["damaged_card"].blocking) == ([1], True)
    assert "same rank and suit" in table.refusal("replace_card", card="9D", approver=FLOOR)
    assert "floor" in table.refusal("replace_card", card="9H")
    for replacement in ("9D", "9H"):
        assert list(table.settled) == [1]
        table.do("replace_card", card="9H", approver=FLOOR)
        table.draw(replacement)
    assert (table.view.cards_drawn, table.alerts) == (5, {})
    assert table.nets(2) == {1: "-10.00"}


def test_a_correction_checked_before_the_last_card_is_refused(stage):
    table = stage().start(seat1=10, seat2=10, seat3=10)
    table.draw("KH 5C")
    seen = table.view.cards_drawn
    table.draw("2D")
    assert "drawn since" in table.refusal("skip_seat", seat=2, cards_drawn=seen)


def test_a_card_freed_from_the_last_round_of_a_shoe_does_not_open_the_next(stage):
    table = stage().start(seat1=25, seat2=10)
    table.do("deal")
    table.do("cover_card")
    table.draw("KS 2H 9D")
    table.do("correct_wager", seat=2, initial=0, **APPROVED)
    table.do("confirm_felt")
    table.do("load_shoe")
    assert (table.view.phase, table.view.cards_drawn) == ("burn", 0)


@pytest.mark.parametrize("burned_by", [("cover_card", {}), ("sign_in", {"badge": "relief"})])
def test_a_missing_seat_gets_its_card_even_if_that_has_since_been_burned(stage, burned_by):
    table = stage().start(seat1=10)
    table.do("add_staff", badge="relief", name="Relief", role="dealer", approver=FLOOR)
    table.draw("KS 7H 9D")
    table.do(burned_by[0], **burned_by[1])
    table.do("correct_wager", seat=2, initial=5, **APPROVED)
    assert (table.nets(1), table.view.burned_cards) == ({1: "10.00", 2: "-5.00"}, ())


@pytest.mark.parametrize("fix", [{"seat": 1, "choice": "surrender"}, {"burned": [1]}])
def test_burns_go_back_in_line_only_with_the_floor_and_stay_hidden_until_the_felt_is_checked(stage, fix):
    table, verb = stage().start(seat1=25), "correct_burns" if "burned" in fix else "correct_decision"
    table.draw("7D 7C")
    table.do("all_to_war")
    table.do("burn", count=2)
    table.draw("AS")
    assert "back in line" in table.refusal(verb, **fix)
    table.do(verb, **fix, **APPROVED)
    assert (table.alerts["check_felt"].cause, table.view.round.number) == ("burn_put_back", 1)
    assert "AS" not in table.published()


def test_a_guess_that_was_taken_down_is_not_put_back_by_the_dealer_alone(stage):
    table = stage().start(seat1=(25, 100))
    table.draw("KS 2H")
    table.do("deal")
    table.do("correct_wager", seat=1, initial=25, tie=0)
    table.draw("8D 8C")
    assert "floor" in table.refusal("correct_wager", seat=1, initial=25, tie=100)


def test_a_guess_is_not_lowered_by_the_dealer_alone_once_the_tray_is_counted(stage):
    table = stage().start(seat1=500)
    table.draw("KS 2H  3D 9C")
    table.wait(minutes=5)
    table.do("count_tray", chips={"5": 1}, approver=FLOOR)
    assert "floor" in table.refusal("correct_wager", seat=1, initial=5)


def test_the_dealer_alone_takes_no_read_card_out_of_play(stage):
    table = stage().start(seat1=500)
    table.do("deal")
    table.draw("2S")
    for verb in ("discard_card", "remove_card"):
        assert "floor" in table.refusal(verb, draw=table.draw_of("2S"))


def test_nobody_approves_a_change_to_a_round_that_they_dealt(stage):
    table = stage()
    table.do("sign_in", badge="floor")
    table.start(seat1=10).draw("KS 2H")
    table.do("sign_in", badge="practice")
    assert "their own work" in table.refusal("void_round", **APPROVED)


def test_after_the_floor_changes_an_amount_only_its_difference_is_called(stage):
    table = stage().start(seat1=25, seat2=10)
    table.draw("KS AH 2H")
    table.do("correct_wager", seat=1, initial=50, **APPROVED)
    assert table.calls() == {1: "give 25"}


def test_an_opening_burn_that_the_shoe_missed(stage):
    table = stage().start(seat1=10)
    table.draw("7H")
    table.do("insert_card", before=table.view.burned_cards[0].draw, **APPROVED)
    table.do("confirm_felt")
    assert (table.settled[1].seats[0].cards, table.settled[1].dealer) == (("QS",), ("7H",))


def test_on_a_closed_table_a_seat_can_be_undone_but_no_round_reopened(stage):
    table = stage().start(seat1=(10, 5), seat2=10)
    table.draw("KS 7H 9D")
    table.do("close_table", chips={}, approver=FLOOR)
    assert "only its amounts" in table.refusal("correct_wager", seat=3, initial=5, **APPROVED)
    table.do("skip_seat", seat=1, **APPROVED)
    table.do("correct_wager", seat=2, initial=20, **APPROVED)
    assert (table.nets(1), table.view.phase) == ({1: "0.00", 2: "-20.00"}, "closed")
    assert not any(seat.wager for seat in table.view.seats)


def test_the_dealer_alone_cannot_return_a_lost_wager_once_the_next_shoe_is_in(stage):
    table = stage(table={"late_change_limit": 25}).start(seat1=500, seat2=25)
    table.draw("2D KS 9C")
    table.do("cover_card")
    table.do("load_shoe")
    assert "changes a result" in table.refusal("skip_seat", seat=1)
    table.do("skip_seat", seat=1, **APPROVED)
    assert (table.calls(), table.view.round.hands[0].outcome) == ({1: "give 500"}, "returned")
    assert "changes a result" in table.refusal("correct_wager", seat=1, initial=5)
    table.do("rebet")
    assert PLAIN.spoken(table.view.seats[0].wager.initial) == "500"


def test_the_floors_correction_after_a_count_does_not_hand_the_round_back_to_the_dealer(stage):
    table = stage(table={"late_change_limit": 25}).start(seat1=25, seat2=25)
    table.draw("2D KS 9C")
    table.wait(minutes=1)
    table.do("close_table", chips={}, approver=APPROVED["approver"])
    table.wait(minutes=1)
    table.do("correct_wager", seat=1, initial=30, **APPROVED)
    assert "earlier round" in table.refusal("correct_wager", seat=2, initial=50)


@pytest.mark.parametrize("cards", ["AH 3H", "AH 3H 8C"])
def test_a_round_that_is_taken_back_leaves_its_wagers_standing_as_they_were_keyed(stage, cards):
    table = stage().start(seat1=25, seat2=25)
    table.draw("2D KS 9C")
    table.do("wager", seat=1, initial=100, for_dealer=5)
    table.draw(cards)
    if table.view.round.settled:
        table.do("wager", seat=1, initial=500)
    table.do("correct_wager", round=1, seat=3, initial=10, **APPROVED)
    wager = table.view.seats[0].wager
    assert (PLAIN.spoken(wager.initial), PLAIN.spoken(wager.for_dealer), wager.initial_origin) == (
        "100",
        "5",
        "keyed",
    )


def test_a_corrected_amount_is_carried_only_to_a_seat_that_is_there_and_has_not_been_keyed_since(stage):
    table = stage().start(seat1=25, seat2=25, seat3=25, seat9=25)
    table.draw("2D KS 3D 4D 9C")
    table.reconfigure(table={"seats": 7})
    table.do("wager", seat=1, initial=100)
    table.do("wager", seat=2, initial=0)
    for seat in (1, 2, 3, 9):
        table.do("correct_wager", seat=seat, initial=50, **APPROVED)
    table.do("deal")
    assert {hand.seat: PLAIN.spoken(hand.wager.initial) for hand in table.view.round.hands} == {
        1: "100",
        3: "50",
    }


def test_the_difference_on_a_wager_for_the_dealer_is_not_the_players(stage):
    table = stage().start()
    table.do("wager", seat=1, initial=25, for_dealer=5)
    table.draw("KS 9C")
    table.do("change_card", draw=table.draw_of("KS"), card="2S", **APPROVED)
    assert table.calls() == {1: "collect 50, -10.00 for the dealer"}


@pytest.mark.parametrize("opened_by", ["cards", "dealer"])
def test_a_misread_that_moves_no_card_leaves_the_next_round_to_be_finished(stage, opened_by):
    table = stage().start(seat1=25, seat2=25)
    table.draw("2D KS 9C")
    misread = table.draw_of("2D")
    if opened_by == "dealer":
        table.do("deal")
        assert "only its amounts" in table.refusal(
            "change_card", round=1, draw=misread, card="9D", **APPROVED
        )
    table.draw("AH 3H")
    table.do("cover_card")
    assert "earlier round" in table.refusal("change_card", round=1, draw=misread, card="QD")
    table.do("change_card", round=1, draw=misread, card="QD", **APPROVED)
    table.draw("8C")
    assert table.calls(table.view.earlier) == {1: "give 50"}
    assert table.nets(2) == {1: "25.00", 2: "-25.00"}


def test_a_tie_wager_alone_that_won_can_be_returned_late(stage):
    table = stage(rules={"preset": "tie-eleven"}).start(seat1=(0, 5), seat2=25)
    table.draw("9D KS 9C")
    table.do("deal")
    table.draw("2D 3D 4C")
    table.do("skip_seat", round=1, seat=1, **APPROVED)
    assert table.calls(table.view.earlier) == {1: "collect 55"}


def test_a_seat_skipped_by_mistake_comes_back_with_its_wager_for_the_dealer(stage):
    table = stage().start(seat2=25)
    table.do("wager", seat=1, initial=25, for_dealer=5)
    table.do("deal")
    table.do("skip_seat", seat=1)
    table.do("correct_wager", seat=1, initial=25, **APPROVED)
    assert PLAIN.spoken(table.view.round.hands[0].wager.for_dealer) == "5"


def test_a_misread_in_a_shoes_last_round_can_be_put_right_once_the_next_shoe_is_in(stage):
    table = stage().start(seat1=25)
    table.do("deal")
    table.do("cover_card")
    table.draw("2D 9C")
    table.do("load_shoe")
    misread = table.draw_of("2D")
    assert "overrules a card" in table.refusal("change_card", draw=misread, card="QD")
    table.do("change_card", draw=misread, card="QD", **APPROVED)
    assert table.calls() == {1: "give 50"}


BURN = {"do": "discard_card", "draw": 2}


@pytest.mark.parametrize(
    ("bad", "why"),
    [
        ({"do": "skip_seat", "seat": 5}, "Fix 2, skip_seat: Seat 5 has no wager"),
        ({"do": "remove_card", "draw": 99}, "Fix 2, remove_card: Draw 99 is not among"),
        (
            {"do": "correct_decision", "seat": 1, "choice": "war"},
            "Fix 2, correct_decision: Seat 1 is not tied",
        ),
        ({"do": "void_round", "round": 2}, "Fix 2, void_round: It names round 2"),
        (
            {"do": "correct_wager", "seat": 1, "initial": 5, "no_amount": True},
            "Fix 2, correct_wager: A seat with",
        ),
    ],
)
def test_one_bad_fix_refuses_the_whole_correction_and_is_named(stage, bad, why):
    table = stage().start(seat1=10, seat2=10)
    table.draw("KH 5C 9D")
    good = {"do": "correct_wager", "seat": 2, "initial": 50}
    assert why in table.refusal("correct", round=1, fixes=[good, bad], **APPROVED)


@pytest.mark.parametrize(
    ("fields", "why"),
    [
        ({"fixes": []}, "1 to 20"),
        ({"fixes": [BURN] * 21}, "1 to 20"),
        ({"fixes": [BURN, {"do": "deal"}]}, "fix 2: deal is not one of the fixes"),
        ({"fixes": [{"do": "correct", "fixes": [BURN]}]}, "fix 1: correct is not one"),
        ({"fixes": [BURN, {"do": "skip_seat"}]}, "fix 2: skip_seat: seat is missing"),
        ({"fixes": [BURN | {"approver": FLOOR}]}, "fix 1: approver goes beside"),
        ({"fixes": [BURN], "paid": "some"}, "paid: must be one of"),
        ({"fixes": [BURN], "paid": {"12": "felt"}}, "paid: must be one of"),
    ],
)
def test_a_correct_that_is_written_wrongly_says_where(fields, why):
    with pytest.raises(Mistake, match=why):
        read_command({"do": "correct", **fields})


def test_the_only_player_can_move_and_a_seat_that_ties_by_a_fix_can_decide_in_it(stage):
    table = stage().start(seat1=10)
    table.draw("KH 9D")
    fixes = [
        {"do": "correct_decision", "seat": 4, "choice": "surrender"},
        {"do": "correct_wager", "seat": 1, "initial": 0},
        {"do": "correct_wager", "seat": 4, "initial": 50},
        {"do": "change_card", "draw": table.draw_of("KH"), "card": "9H"},
    ]
    table.do("correct", fixes=fixes, paid="nothing", **APPROVED)
    assert table.calls() == {4: "surrender initial 25"}


def test_a_player_who_moved_can_be_put_right_after_deal_has_been_touched(stage):
    table = stage().start(seat1=10, seat2=20)
    table.draw("KH 2C 9D")
    table.do("deal")
    moved = [
        {"do": "correct_wager", "seat": 1, "initial": 0},
        {"do": "correct_wager", "seat": 3, "initial": 10},
    ]
    table.do("correct", round=1, fixes=moved, paid="felt", **APPROVED)
    assert (table.nets(1), table.view.outstanding) == ({2: "20.00", 3: "-10.00"}, ())
