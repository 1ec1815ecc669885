"""Requests from the window to real tables, and their answers."""

import pytest
from PySide6.QtWidgets import QComboBox

from dealer_assist.game.money import Money
from dealer_assist.table.api.signals import LinkStatus
from tests.dealer_assist.reports.books import FLOOR
from tests.ui.pit.sitting import deal
from ui.pit.question import asked


def at(casino):
    person = casino.sit()
    person.open_table()
    return person


@pytest.mark.parametrize(("answer", "net"), [("Approve", "100.00"), ("Deny", "25.00")])
def test_a_dealers_request_shows_what_it_would_do_and_is_answered(casino, answer, net):
    table = casino.table()
    deal(table, "KH 2S")
    table.do("ask_pit", command={"do": "correct_wager", "seat": 1, "initial": 100, "reason": "Miskeyed"})
    person = at(casino)
    assert person.reads("Change seat 1 from 25 to 100: “Miskeyed”.")
    assert person.reads("Seat 1 goes from +25 to +100.")
    person.click(answer)
    person.awaits(f"CW-01: {answer} the dealer's request. Done.")
    assert table.nets(1) == {1: net}
    assert table.entries("pit_request_answered")[0].data["sender"] == "Pat"


@pytest.mark.parametrize(
    ("fix", "effect"),
    [
        ({"do": "void_round"}, "Seat 1 goes from +25 to 0. Seat 2 goes from −10 to 0."),
        ({"do": "change_card", "card": "3C"}, "is the king of hearts. Seat 1 goes from +25 to −25."),
        ({"do": "change_card", "card": "AC"}, "No money moves."),
        ({"do": "change_card", "card": "9C"}, "Seat 1 goes from +25 to a result that is not known yet."),
        ({"do": "skip_seat", "seat": 1}, "Seat 1 goes from +25 to 0. Seat 2 goes from −10 to +10."),
    ],
)
def test_the_pit_is_told_what_the_tables_plan_does_to_each_seat(casino, fix, effect):
    table = casino.table(wagers={"seat1": 25, "seat2": 10})
    deal(table, "KH 2S 9D")
    draw = {"draw": table.draw_of("KH")} if "card" in fix else {}
    table.do("ask_pit", command={**fix, **draw, "reason": "Seen"})
    assert asked(table.view, table.view.question).effect.endswith(effect)


def test_pausing_needs_a_reason_and_resuming_is_then_offered(casino):
    table = casino.table()
    person = at(casino)
    person.click("Pause…")
    person.click("Pause")
    assert person.reads("Give a reason")
    person.type(Reason="Spill")
    person.click("Pause")
    person.awaits("Paused")
    assert table.alerts["paused"].text.endswith("Spill")
    person.click("Resume")
    person.awaits("Resume. Done.")
    assert "paused" not in table.alerts


def test_limits_are_checked_as_typed_and_the_tables_refusal_is_shown(casino):
    table = casino.table()
    person = at(casino)
    for typed, said in (
        ("1.250", "Maximum: 1.250 could be 1,250 or 1."),
        ("2", "Refused: A minimum cannot be above"),
    ):
        if "Limits…" in person.offered:
            person.click("Limits…")
        person.type(Maximum=typed)
        person.click("Set limits")
        person.awaits(said)
    person.click("Limits…")
    person.type(Maximum="1,000")
    person.click("Set limits")
    person.awaits("$5 to $1,000")
    assert table.view.limits.maximum == Money(1_000_00)


def test_a_held_batch_is_cleared_and_its_history_shown(casino):
    table = casino.table(shuffler={"driver": "serial", "port": "shuffler"})
    table.signal(LinkStatus("shuffler", online=True))
    table.shuffle(counted=311)
    person = at(casino)
    assert person.reads("blue held")
    person.click("Clear batch…")
    person.type(Reason="Card found in the well")
    person.click("Clear batch")
    person.awaits("Done.")
    assert table.view.next_batch.status == "unshuffled"
    person.click("Batches")
    person.until(lambda: "Card found in the well" in person.main_screen.reports.report_view.toPlainText())
    assert "311" in person.main_screen.reports.report_view.toPlainText()


def test_cards_that_came_out_in_order_are_ruled_on(casino):
    table = casino.table(wagers={f"seat{seat}": 25 for seat in range(1, 8)})
    deal(table, "2H 3H 4H 5H 6H 7H 8H 9H")
    person = at(casino)
    assert person.alerts[0].code == "ordered_cards"
    person.click("Rule on cards…")
    person.sees(QComboBox)[0].setCurrentText("End the shoe")
    person.type(Reason="New decks")
    person.click("Rule")
    person.awaits("Done.")
    assert table.view.phase == "no_shoe"


def test_the_pit_is_told_what_a_late_wager_for_the_dealer_wins(casino):
    table = casino.table()
    deal(table, "KH 2S")
    fix = {"do": "correct_wager", "seat": 1, "initial": 25, "for_dealer": 500, "reason": "Miskeyed"}
    table.do("ask_pit", command=fix)
    assert (
        asked(table.view, table.view.question).effect == "Seat 1's wager for the dealer goes from 0 to +500."
    )


def test_the_pit_clears_a_held_batch_that_is_not_the_next(casino):
    table = casino.table()
    table.do("cover_card")
    table.do("check_batch", colour="red", approver=FLOOR)
    table.do("finish_check")
    person = casino.sit()
    person.open_table()
    person.click("Clear batch…")
    person.type(Reason="Cards found")
    person.click("Clear batch")
    person.until(lambda: person.reads("Done.") or person.reads("Refused"))
    assert [entry.data["batch"] for entry in table.entries("batch_cleared")] == ["red"]


def test_several_fixes_have_a_line_each_and_the_dealers_answer_about_chips(casino):
    table = casino.table(wagers={"seat1": 25, "seat2": 10})
    deal(table, "KH 2S 9D")
    fixes = [{"do": "correct_wager", "seat": seat, "initial": 100} for seat in (1, 2)]
    paid = {"1": "screen", "2": "not_yet"}
    table.do("ask_pit", command={"do": "correct", "fixes": fixes, "paid": paid, "reason": "Miskeyed"})
    assert at(casino).reads(
        "Change seat 1 from 25 to 100.\nChange seat 2 from 10 to 100.\nReason: “Miskeyed”.\n"
        "Have chips moved at seat 1? As the screen said.\nHave chips moved at seat 2? Not yet."
    )


def test_a_question_that_is_too_late_can_only_be_denied(casino):
    table = casino.table()
    deal(table, "KH 2S")
    table.do("ask_pit", command={"do": "void_round", "paid": "not_yet", "reason": "Malfunction"})
    deal(table, "KS 3S")
    person = at(casino)
    assert person.reads("Too late to approve")
    assert {"Approve", "Deny"} & set(person.offered) == {"Deny"}
