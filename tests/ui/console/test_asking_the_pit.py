"""The dealer's side of an approval from the pit."""

import pytest

from dealer_assist.pit.pit import open_pit
from dealer_assist.table.api.commands import AnswerDealer
from tests.pit import sqlite_pit
from tests.ui.console.dealer import FLOOR


@pytest.fixture
def url(tmp_path):
    return sqlite_pit(tmp_path)


@pytest.fixture
def dealer(table, url):
    return table(more=f'[pit]\nurl = "{url}"')


def test_an_approval_goes_to_the_pit_and_back_and_finishes_its_task(dealer, url):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Other cards", "Several face up", "As the screen said")
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    assert (dealer.strip, dealer.view.round.void) == ("Waiting for the pit to approve.", False)
    with open_pit(url, "supervisor", None) as pit:
        watch = pit.watch()
        dealer.wait(
            lambda: (tile := watch.look().tiles.get("CW-01")) and tile.status and tile.status.view.question
        )
        watch.close()
        pit.send("CW-01", AnswerDealer(question=dealer.view.question.number, approve=True), round=1)
        dealer.wait(lambda: dealer.view.phase == "no_shoe")
    assert (dealer.strip, dealer.calls(1)) == ("The pit approved it.", ["COLLECT 25"])


def test_a_question_can_be_withdrawn_or_denied_and_chips_are_never_asked_about(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 0 7 2 Enter 1 Enter")
    dealer.touch("Withdraw")
    assert (dealer.view.question, dealer.strip) == (None, "Settle seat 1.")
    dealer.pad("* 1 0 7 2 Enter 1 Enter")
    dealer.do("answer_dealer", question=dealer.view.question.number, approve=False, approver=FLOOR)
    assert (dealer.strip, dealer.view.round.void) == ("The pit did not approve that.", False)
    dealer.touch("Seen")
    assert not dealer.view.alerts
    dealer.pad("* 1 0 7 2 Enter 1 7")
    assert not dealer.offered("Ask the pit")
    dealer.pad("- - - - -")
    dealer.shift("Tray", "Fill", "1", "Floor signs")
    assert not dealer.offered("Ask the pit")


def test_a_second_question_says_that_it_replaces_the_first(dealer):
    dealer.wagers(25)
    dealer.do("rate_player", seats=[1], player="800456")
    dealer.do("ask_pit", command={"do": "marker", "seat": 1, "amount": 500})
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Other cards", "Several face up", "As the screen said")
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    assert dealer.strip.startswith("The pit has this question in place of your last one.")


def test_a_question_that_the_floor_overtakes_is_not_taken_for_the_pits_approval(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Other cards", "Several face up", "As the screen said")
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    dealer.do("void_round", reason="Malfunction", approver=FLOOR)
    assert (dealer.strip, dealer.view.phase) == ("The question to the pit no longer stands.", "betting")


def test_a_table_with_no_pit_does_not_offer_one(table):
    dealer = table()
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 0 7 2 Enter 1")
    assert ("badge" in dealer.strip, dealer.offered("Ask the pit")) == (True, False)


def test_the_pits_approval_leaves_another_task_open(table, tmp_path):
    dealer = table(more=f'[pit]\nurl = "{sqlite_pit(tmp_path)}"')
    dealer.wagers(25, 25)
    dealer.draw("KH 7H 7C")
    dealer.pad("* 1 1 6")
    dealer.preview()
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    dealer.pad("* Enter 1 . 1")
    dealer.do("answer_dealer", question=dealer.view.question.number, approve=True, approver=FLOOR)
    dealer.pad("2 0 Enter")
    assert [cash["amount"] for cash in dealer.recorded("buy_in_taken")] == ["120.00"]
    assert dealer.view.phase == "decision"


def test_the_pits_approval_of_several_fixes_holds_while_the_deal_goes_on(dealer):
    dealer.wagers(25, 25, 25, 25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 1 6 2 5 Enter")
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    dealer.draw("QS")
    dealer.do("answer_dealer", question=dealer.view.question.number, approve=True, approver=FLOOR)
    dealer.draw("3D 9C")
    assert dealer.nets == {1: {1: 100, 2: -50, 3: 25, 4: -25}}


def test_calls_that_the_pit_is_asked_about_are_not_shown_until_the_question_ends(dealer):
    dealer.wagers(25, 25)
    dealer.draw("KH QS 2C")
    dealer.pad("* 1 1 6")
    dealer.preview("Not yet")
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    assert (dealer.calls(1), dealer.calls(2)) == (["WAIT asking the pit"], ["PAY 25"])
    dealer.touch("Withdraw")
    assert dealer.calls(1) == ["PAY 25"]


def test_dealing_on_after_not_yet_is_too_late_for_the_pit(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 1 6")
    dealer.preview("Not yet")
    dealer.touch("Floor approves", "Dealer error", "Ask the pit")
    dealer.draw("KS 3C")
    assert (dealer.strip.startswith("Too late"), dealer.calls(1)) == (True, ["PAY 1:1, 25?"])
