from datetime import timedelta
from itertools import count

import pytest

from dealer_assist.game.notation import PLAIN
from dealer_assist.table.api.inputs import PitRequest
from dealer_assist.table.api.signals import MessagesLost
from tests.staged import APPROVED, FLOOR

_ids = count()


def from_pit(table, command, *, sender="boss", seconds=60, round=None):
    """The table's answer: None if it was done."""
    request = PitRequest(str(next(_ids)), sender, command, table.now + timedelta(seconds=seconds), round)
    table.signal(request)
    table.restart()
    table.signal(request)
    [answer] = [
        entry for entry in table.entries("pit_request_answered") if entry.data["request"] == request.id
    ]
    return answer.data.get("refusal")


def test_a_pause_lets_the_round_finish(stage):
    table = stage().start(seat1=10)
    table.do("deal")
    assert from_pit(table, {"do": "pause", "reason": "card change"}) is None
    table.draw("AH 2C")
    assert (table.nets(1), "card change" in table.refusal("deal")) == ({1: "10.00"}, True)
    assert from_pit(table, {"do": "resume"}) is None
    table.do("deal")


def test_the_pit_approves_what_the_dealer_asked(stage):
    table = stage().start(seat1=10)
    table.draw("AH 2C")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 50, "reason": "misread"})
    assert from_pit(table, {"do": "answer_dealer", "question": 1, "approve": True}, round=1) is None
    assert (table.nets(1), table.view.question) == ({1: "50.00"}, None)
    assert table.entries("round_corrected")[0].data["approver"] == "pit:boss"


def test_an_approval_that_comes_after_more_cards_changes_nothing(stage):
    table = stage().start(seat1=10)
    table.draw("AH 2C")
    table.do("ask_pit", command={"do": "void_round", "reason": "malfunction"})
    table.draw("3D 4D")
    answer = {"do": "answer_dealer", "question": 1, "approve": True}
    assert "moved on" in from_pit(table, answer, round=1)
    assert "moved on" in from_pit(table, answer)
    assert not [settled for settled in table.settled.values() if settled.void]
    assert from_pit(table, answer | {"approve": False}) is None
    assert "pit_denied" in table.alerts


@pytest.mark.parametrize(
    ("command", "options", "reason"),
    [
        ({"do": "pause", "reason": "r"}, {"seconds": -1}, "expired"),
        ({"do": "pause", "reason": "r"}, {"sender": "practice"}, "Only the floor or a manager"),
        ({"do": "fill", "chips": {"5": 1}}, {}, "at the table"),
        ({"do": "pause", "reason": "r", "approver": FLOOR}, {}, "PIN"),
        ({"do": "paws"}, {}, "unknown command"),
    ],
)
def test_what_the_pit_cannot_do(stage, command, options, reason):
    table = stage()
    assert reason in from_pit(table, command, **options)
    assert table.alerts == {}


def test_a_question_about_a_missed_burn_does_not_publish_its_value(stage):
    table = stage().start(seat1=10)
    table.draw("7D 7C")
    table.do("all_to_war")
    table.do("ask_pit", command={"do": "insert_card", "card": "JH", "reason": "missed"})
    assert "JH" not in table.published()


def test_a_question_goes_when_the_floor_approves_in_person(stage):
    table = stage().start(seat1=10)
    table.draw("AH 2C")
    table.do("ask_pit", command={"do": "void_round", "reason": "malfunction"})
    table.do("void_round", reason="malfunction", approver=FLOOR)
    assert (table.view.question, table.alerts) == (None, {})


def test_a_call_for_the_floor_stays_up_through_the_pits_other_business(stage):
    table = stage()
    table.do("call_floor")
    assert from_pit(table, {"do": "set_limits", "minimum": 10}) is None
    assert "floor_called" in table.alerts


def test_a_question_about_the_cards_cannot_be_approved_against_a_later_alarm(stage):
    table = stage(table={"card_checks": True}, rules={"preset": "macau", "decks_per_shoe": 1}).start(seat1=10)
    ruling = {"do": "rule_on_cards", "ruling": "play_on", "reason": "r"}
    table.draw("9D QS")
    table.do("ask_pit", command=ruling)
    assert from_pit(table, ruling) is None
    assert table.view.question is None

    table.do("confirm_felt")
    table.do("ask_pit", command=ruling)
    table.draw("9D 2C")
    assert "no longer" in from_pit(table, {"do": "answer_dealer", "question": 2, "approve": True})
    assert "surplus_card" in table.alerts


def test_only_the_notice_that_was_seen_is_taken_down(stage):
    table = stage()
    for seat in (1, 2):
        table.do("buy_in", seat=seat, amount=3_000)
    seen, unseen = table.view.alerts
    assert from_pit(table, {"do": "acknowledge", "code": seen.code, "text": seen.text}) is None
    assert table.view.alerts == (unseen,)


def test_a_request_that_expired_while_the_disk_was_failing_is_not_carried_out(stage):
    table = stage()
    with table.failing_disk():
        table.signal(
            PitRequest("late", "boss", {"do": "pause", "reason": "r"}, table.now + timedelta(minutes=1))
        )
    table.wait(hours=3)
    assert "expired" in table.entries("pit_request_answered")[0].data["refusal"]


def test_a_question_outlasts_the_floors_correction_of_another_seat(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("2D KS 9C")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 2, "initial": 100, "reason": "Keyed wrongly"})
    table.do("correct_wager", seat=1, initial=30, **APPROVED)
    assert table.view.question
    table.do("correct_wager", seat=2, initial=75, **APPROVED)
    assert table.view.question is None


def test_the_pit_is_not_asked_about_cards_that_the_dealer_has_not_checked(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("2D KS 9C")
    void = {"do": "void_round", "reason": "Malfunction", "cards_drawn": table.view.cards_drawn}
    table.draw("3D 4D")
    assert "A card has been drawn" in table.refusal("ask_pit", command=void)


def approve(table):
    return from_pit(table, {"do": "answer_dealer", "question": table.view.question.number, "approve": True})


@pytest.mark.parametrize(
    "meanwhile",
    [
        pytest.param(lambda table: table.restart(), id="restart"),
        pytest.param(lambda table: table.signal(MessagesLost()), id="lost message"),
        pytest.param(lambda table: table.do("deal"), id="deal"),
        pytest.param(lambda table: table.draw("4C"), id="card"),
        pytest.param(lambda table: table.do("close_table", chips={}, approver=FLOOR), id="closer"),
        pytest.param(lambda table: table.do("skip_seat", seat=2, **APPROVED), id="cards moved"),
    ],
)
def test_a_question_that_the_table_has_overtaken_must_be_asked_again(stage, meanwhile):
    table = stage().start(seat1=25, seat2=25, seat3=25)
    table.draw("5H 9D 2C 7S")
    table.do("ask_pit", command={"do": "skip_seat", "seat": 1, "reason": "Seat skipped"})
    meanwhile(table)
    assert "Correct it again" in table.alerts["pit_asked"].text
    nets = table.nets(1)
    assert approve(table)
    assert table.nets(1) == nets
    table.do("confirm_felt")
    table.do("ask_pit", command={"do": "void_round", "round": 1, "reason": "Malfunction"})
    assert (approve(table), table.nets(1)[1]) == (None, "0.00")


def test_an_approval_holds_while_dealing_goes_on_and_keeps_to_its_round(stage):
    table = stage().start(seat1=25)
    table.do("deal")
    table.do("correct_wager", seat=2, initial=0, no_amount=True)
    table.draw("KH")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 2, "initial": 200, "reason": "Forgotten"})
    table.draw("AS 9C")
    assert [(each.seat, PLAIN.spoken(each.after)) for each in table.view.question.effects] == [(2, "200")]
    table.do("cover_card")
    table.start().draw("3D 2D 4D")
    assert approve(table) is None
    assert (table.nets(1)[2], table.nets(2)[2], table.view.outstanding) == ("200.00", "0.00", ())


def test_a_question_that_says_no_chips_have_moved_is_overtaken_by_the_next_deal(stage):
    table = stage().start(seat1=25)
    table.draw("KH 9C")
    fix = {"do": "correct_wager", "seat": 1, "initial": 200, "paid": "not_yet", "reason": "Keyed wrongly"}
    table.do("ask_pit", command=fix)
    table.do("deal")
    assert "moved on" in approve(table)


def test_an_approval_never_marks_done_a_call_that_came_after_the_question(stage):
    table = stage().start(seat1=10, seat2=100)
    table.draw("KD 8C 8D")
    table.do("all_to_war")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 100, "reason": "Keyed wrongly"})
    table.draw("2S 3S 4S AH 5C")
    assert "moved on" in approve(table)
    table.do("confirm_felt")
    assert table.calls() == {2: "push initial 100, pay war 100"}


def test_a_question_never_holds_the_value_of_an_inserted_burn(stage):
    table = stage().start(seat1=25)
    table.draw("7D 7C")
    table.do("all_to_war")
    table.draw("JH KS AH 2D")
    missed = {"do": "insert_card", "before": table.view.round.draws[3].draw, "card": "TH"}
    table.do("ask_pit", command={"do": "correct", "fixes": [missed], "reason": "Two stuck together"})
    assert (approve(table), table.nets(1)) == (None, {1: "25.00"})
    assert "TH" not in table.published()


def test_an_approval_does_not_put_back_a_tie_wager_that_was_not_down(stage):
    table = stage().start(seat1=(25, 5))
    table.draw("KH 9C  7D 7C")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 50, "tie": 5, "reason": "r"})
    table.do("correct_wager", seat=1, initial=25, tie=0)
    assert "moved on" in approve(table)
    assert table.calls() == {}


def test_a_deal_may_stall_while_the_pit_decides(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("KH 9C")
    table.do("ask_pit", command={"do": "void_round", "reason": "Malfunction"})
    table.wait(minutes=5)
    assert "check_felt" in table.alerts
    assert (approve(table), table.settled[1].void) == (None, True)


def test_an_approval_for_an_earlier_round_leaves_the_doubt_on_the_felt(stage):
    table = stage().start(seat1=25, seat2=25)
    table.draw("KH 2D 9C  8D 5C")
    table.do("ask_pit", command={"do": "correct_wager", "round": 1, "seat": 1, "initial": 50, "reason": "r"})
    table.wait(minutes=5)
    assert approve(table) is None
    assert (table.nets(1)[1], table.alerts["check_felt"].cause) == ("50.00", "stalled_deal")


def test_burning_a_held_card_overtakes_a_question_that_would_deal_it(stage):
    table = stage().start(seat1=25)
    table.draw("KH 2D 9C")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 2, "initial": 25, "reason": "r"})
    table.do("discard_card", draw=table.view.held_cards[0].draw, **APPROVED)
    assert "moved on" in approve(table)


def test_a_misread_overtakes_a_question_about_its_round(stage):
    table = stage().start(seat1=25)
    table.draw("2D 9C")
    misread = table.draw_of("2D")
    table.do("deal")
    table.do("ask_pit", command={"do": "correct_wager", "round": 1, "seat": 1, "initial": 500, "reason": "r"})
    table.do("change_card", round=1, draw=misread, card="QD", **APPROVED)
    assert "moved on" in approve(table)
