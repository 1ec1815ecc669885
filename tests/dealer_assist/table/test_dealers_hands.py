"""What spares the dealer touches, and what the table says to them."""

import pytest

from dealer_assist.game.chips import PENNSYLVANIA
from dealer_assist.game.money import Money
from dealer_assist.game.notation import PLAIN
from dealer_assist.table.api.inputs import Keying
from dealer_assist.table.api.signals import LinkStatus, MessagesLost
from dealer_assist.table.views.quick_amounts import quick_amounts
from tests.staged import APPROVED, FLOOR

HOME = {"rules": {"preset": "home"}}


def standing(table):
    return {each.seat: PLAIN.spoken(each.wager.initial) for each in table.view.seats if each.wager}


@pytest.mark.parametrize(
    ("least", "most", "amounts"),
    [
        (5, 500, "5 10 15 25 50 100"),
        (25, 2000, "25 50 100 150 200 300"),
        (25, 100, "25 30 35 50 75 100"),
        (5, 5, "5"),
    ],
)
def test_quick_amounts_lie_within_the_limits(least, most, amounts):
    quick = quick_amounts(Money.parse(least), Money.parse(most), PENNSYLVANIA)
    assert quick == tuple(map(Money.parse, amounts.split()))


def test_an_amount_keyed_digit_by_digit_is_one_undo_and_never_takes_another_seats_with_it(stage):
    table = stage().start(seat1=25)
    for amount in (1, 11, 110):
        table.do("wager", seat=2, initial=amount, amends=True)
    assert standing(table) == {1: "25", 2: "110"}
    table.do("undo")
    assert standing(table) == {1: "25"}


@pytest.mark.parametrize(
    ("spot", "digits", "origins"),
    [
        ("initial", (2, 25, 250), ("keyed", "carried")),
        ("initial", (2, 25), ("keyed", "carried")),
        ("tie", (5, 50), ("carried", "keyed")),
        ("for_dealer", (1, 0), ("carried", "carried")),
        (None, (25,), ("keyed", "keyed")),
    ],
)
def test_keying_one_spot_confirms_no_other(stage, spot, digits, origins):
    table = stage().start()
    table.do("wager", seat=1, initial=25, tie=5)
    table.draw("KS 2D")
    for amount in digits:
        table.do(
            "wager", seat=1, **{"initial": 25, "tie": 5, spot or "initial": amount}, spot=spot, amends=True
        )
    wager = table.view.seats[0].wager
    assert (wager.initial_origin, wager.tie_origin) == origins


def test_a_player_moves_with_their_rating_cash_and_minimum_and_one_undo_moves_them_back(stage):
    table = stage().start(seat1=5, seat2=25)
    table.do("rate_player", seats=[1], player="P-1")
    table.do("buy_in", seat=2, amount=2000)
    table.do("set_limits", minimum=25, approver=FLOOR)
    before = table.view.seats
    assert "already has a wager" in table.refusal("move_wager", seat=1, to=2)
    assert "no wager" in table.refusal("move_wager", seat=3, to=4)
    table.do("move_wager", seat=1, to=4)
    assert (table.view.seats[3].rated, table.view.seats[3].out_of_limits) == (True, False)
    table.do("undo")
    assert table.view.seats == before
    table.do("move_wager", seat=2, to=5)
    table.do("buy_in", seat=5, amount=1000)
    assert "cash_logging" in table.alerts


def move_in_the_round(table, seat, to, initial):
    fixes = [
        {"do": "correct_wager", "seat": seat, "initial": 0},
        {"do": "correct_wager", "seat": to, "initial": initial, "moved_from": seat},
    ]
    table.do("correct", fixes=fixes)


def test_a_move_in_a_correction_takes_the_rating_of_the_seat_and_of_the_round(stage):
    table = stage().start(seat1=25)
    table.do("rate_player", seats=[1], player="P-1")
    table.do("deal")
    assert "another seat" in table.refusal("correct_wager", seat=3, initial=25, moved_from=2)
    move_in_the_round(table, 1, 3, 25)
    table.draw("KS 2D")
    table.do("clear_wagers")
    table.do("rebet")
    assert [each.seat for each in table.view.seats if each.rated] == list(standing(table)) == [3]
    assert table.table.record.round(1).players == {3: "P-1"}


@pytest.mark.parametrize("moved_already", [False, True])
def test_a_move_in_a_settled_round_takes_the_whole_stack_once(stage, moved_already):
    table = stage(**HOME).start(seat1=10)
    table.do("name_seat", seat=1, name="Ann")
    for _ in range(2):
        table.do("deal")
        table.draw("QS " * table.view.round.burns_due + "KS 2D")
    if moved_already:
        table.do("move_wager", seat=1, to=3)
    move_in_the_round(table, 1, 3, 10)
    table.do("rebet")
    assert standing(table) == {3: "10"}
    (ann,) = table.view.session.standings
    assert (ann.seat, ann.name, ann.stack - table.view.rules.starting_stack) == (3, "Ann", Money(20_00))


def test_rebet_follows_a_player_who_has_moved(stage):
    table = stage().start(seat1=25, seat2=10)
    table.draw("KS 2D 9H")
    table.do("move_wager", seat=1, to=3)
    table.do("clear_wagers")
    table.do("rebet")
    assert standing(table) == {2: "10", 3: "25"}


@pytest.mark.parametrize(("seat", "undoes"), [(1, None), (3, None), (2, "wager")])
@pytest.mark.parametrize("do", ["buy_in", "rate_player"])
def test_a_buy_in_or_a_rating_at_either_seat_makes_a_move_final(stage, do, seat, undoes):
    table = stage().start(seat1=25)
    table.do("cover_card")
    table.do("move_wager", seat=1, to=3)
    table.do("wager", seat=4, initial=10)
    table.do(do, **{"seat": seat, "amount": 9000} if do == "buy_in" else {"seats": [seat], "player": "P-2"})
    table.do("undo")
    assert (standing(table), table.view.undoes) == ({3: "25"}, undoes)
    assert bool(table.table.state.undo) == bool(undoes)


def test_a_move_after_the_cards_is_a_late_change(stage):
    table = stage().start(seat1=25, seat2=10)
    table.do("pause", **APPROVED)
    table.draw("KS 2D")
    assert "floor" in table.refusal("move_wager", seat=1, to=3)


def test_a_name_and_a_stack_follow_the_player_even_through_a_correction(stage):
    assert "for points" in stage().refusal("name_seat", seat=1, name="Ann")
    table = stage(**HOME).start(seat1=10)
    table.do("name_seat", seat=1, name="Ann")
    table.do("deal")
    table.draw("QS " * table.view.round.burns_due + "KS 2D")
    table.do("move_wager", seat=1, to=3)
    table.do("correct_wager", seat=1, initial=20)
    (ann,) = table.view.session.standings
    assert (ann.seat, ann.name, ann.stack - table.view.rules.starting_stack) == (3, "Ann", Money(20_00))


def test_recent_rounds_follow_corrections_and_leave_out_what_is_withheld(stage):
    table = stage().start(seat1=25, seat2=25)
    for _ in range(12):
        table.draw("KS 2D 9H")
    table.draw("7S 7H 7D")
    table.do("decide", seat=2, choice="surrender")
    table.do("all_to_war")
    table.draw("3H 4H 5H AS 2C")
    assert [each.number for each in table.view.recent] == list(range(2, 14))
    assert [(each.war, each.outcomes) for each in table.view.recent[-2:]] == [
        (False, {1: "win", 2: "lose"}),
        (True, {1: "win", 2: "surrender"}),
    ]
    table.do("change_card", draw=table.draw_of("2C"), card="AC", **APPROVED)
    table.do("void_round", round=12, **APPROVED)
    assert [each.number for each in table.view.recent[-2:]] == [11, 13]
    table.signal(MessagesLost())
    assert table.view.recent[-1].number == 11


def test_keying_puts_off_a_stalled_deal_but_not_for_ever(stage):
    table = stage().start(seat1=25)
    table.do("deal")
    head = table.table.record.journal.head
    for _ in range(13):
        table.signal(Keying())
        table.wait(seconds=5)
    assert table.table.record.journal.head == head
    table.signal(Keying())
    table.wait(seconds=5)
    assert table.alerts["check_felt"].cause == "stalled_deal"


@pytest.mark.parametrize("how", ["keyed", "unread", "read"])
def test_only_a_keyed_card_is_changed_alone_and_only_before_a_call(stage, how):
    table = stage().start(seat1=25, seat2=25)
    table.do("deal")
    table.draw({"keyed": "", "unread": "?", "read": "KS"}[how])
    if how != "read":
        table.do("card", card="KS")
    draw = table.draw_of("KS")
    assert [card.draw for card in table.view.round.draws if card.may_retype] == [draw] * (how != "read")
    assert (table.ask("change_card", draw=draw, card="3S").refusal is None) == (how != "read")
    assert "floor" in table.refusal("remove_card", draw=draw)
    table.draw("2D 9H")
    assert not any(card.may_retype for card in table.view.round.draws)
    assert "floor" in table.refusal("change_card", draw=draw, card="AS")


def test_a_keyed_tie_is_not_changed_alone_but_a_keyed_war_card_is(stage):
    table = stage().start(seat1=25)
    for card in ("7S", "7D"):
        table.do("card", card=card)
    table.do("all_to_war")
    table.draw("3H 4H 5H")
    table.do("card", card="KS")
    assert "floor" in table.refusal("change_card", draw=table.draw_of("7S"), card="8S")
    table.do("change_card", draw=table.draw_of("KS"), card="QS")


def test_an_extra_card_after_a_war_is_a_question_of_burns(stage):
    table = stage(table={"quiet_seconds": 3}).start(seat1=25)
    table.draw("7S 7D")
    table.do("all_to_war")
    table.draw("3H 4H 5H KS 2D 9C")
    alert = table.alerts["check_felt"]
    assert (alert.cause, alert.remedy, "seat" in alert.text) == ("extra_card", "correct_burns", False)


def test_a_home_game_is_never_sent_to_the_floor_and_no_alert_has_a_path(stage):
    table = stage(**HOME, table={"card_checks": True}).start()
    table.draw("9H " * 17)
    table.do("damaged_card", card="2C")
    table.do("buy_in", seat=1, amount=20_000)
    table.signal(LinkStatus("shoe", False, f"The shoe's port {table.config.shoe.port} does not exist."))
    with table.failing_disk():
        said = [table.refusal("wager", seat=1, initial=5) and table.refusal("deal")]
        said += [alert.text for alert in table.view.alerts]
    assert {"surplus_card", "damaged_card", "shoe_offline", "storage_failed"} <= table.alerts.keys()
    assert [text for text in said if "floor" in text or str(table.folder) in text] == []
