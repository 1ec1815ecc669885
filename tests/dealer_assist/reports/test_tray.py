import csv
import json
import re

import pytest

from tests.dealer_assist.pit.test_markers_restored import change_computer
from tests.dealer_assist.reports.books import (
    APPROVED,
    DAY,
    DEALERS_PIN,
    FLOAT,
    FLOOR,
    MANAGER,
    NEXT_DAY,
    books,
    chips,
    count,
    deal,
    live_table,
    set_up,
    written,
)
from tests.pit import sqlite_pit
from tests.ui.cli.in_process import dealer_assist, squeezed

SEAT_WINS, SEAT_LOSES = "KS 4D", "3H QC"


@pytest.fixture
def table(stage):
    return live_table(stage).start(seat1=25)


def test_the_win_is_closer_less_opener_with_credits_fills_and_drop(table):
    table.do("buy_in", seat=1, amount=500)
    table.do("fill", chips=chips(2_000), approver=FLOOR)
    table.do("credit", chips=chips(300), dealer_pin=DEALERS_PIN, approver=FLOOR)
    deal(table, SEAT_LOSES)
    assert written(books(table).tray, "closer", "win", "difference", "card_win") == [
        None,
        None,
        None,
        "25.00",
    ]

    count(table, FLOAT - 500 + 2_000 - 300 + 25, "close_table")
    tray = books(table).tray
    assert written(tray, "opener", "closer", "fills", "credits") == [
        "10000.00",
        "11225.00",
        "2000.00",
        "300.00",
    ]
    assert (written(tray, "drop", "win", "difference"), tray.hold) == (["500.00", "25.00", "0.00"], 0.05)


def test_the_count_rooms_latest_figure_replaces_the_estimate_in_the_day_but_not_in_a_shift(table):
    table.do("buy_in", seat=1, amount=500)
    count(table, FLOAT - 600, "close_table")
    table.wait(days=1)
    for amount in (6_000, 600):
        table.do("enter_drop", amount=amount, day="2030-03-01", approver=FLOOR)
    day = books(table)
    assert written(day.tray, "buy_ins", "drop", "difference") == ["500.00", "600.00", "0.00"]
    assert written(day.shifts[0], "difference") == ["-100.00"]


def test_a_void_slip_or_buy_in_leaves_its_own_shift_even_if_it_is_voided_in_the_next(table):
    table.do("fill", chips=chips(2_000), approver=FLOOR)
    table.do("buy_in", seat=1, amount=500)
    count(table, FLOAT)
    table.do("void_slip", slip="fill", number=1, dealer_pin=DEALERS_PIN, **APPROVED)
    table.do("void_buy_in", seat=1, **APPROVED)
    table.do("fill", chips=chips(100), approver=FLOOR)
    count(table, FLOAT + 100, "close_table")
    day = books(table)
    assert [written(shift, "fills", "buy_ins", "difference") for shift in day.shifts] == [
        ["0.00", "0.00", "0.00"],
        ["100.00", "0.00", "0.00"],
    ]
    assert [(slip.number, bool(slip.voided)) for slip in day.slips if slip.kind == "fill"] == [
        (1, True),
        (2, False),
    ]


def test_chips_that_go_while_the_table_is_closed_are_an_incident_and_no_part_of_the_win(table):
    deal(table, SEAT_LOSES)
    count(table, FLOAT + 25, "close_table")
    count(table, FLOAT - 75, "open_table")
    assert books(table).tray.closer is None
    deal(table.start(seat1=10), "2C 9D")
    count(table, FLOAT - 65, "close_table")
    day = books(table)
    assert written(day.tray, "changed_while_closed", "win", "difference") == ["-100.00", "35.00", "0.00"]
    assert [notice.code for _, notice in day.notices] == ["opener_differs"]


def test_the_first_count_after_the_roll_ends_one_day_and_begins_the_next(table):
    deal(table, SEAT_LOSES)
    table.wait(hours=18, minutes=5)
    table.do("wager", seat=1, initial=100, tie=0)
    table.do("buy_in", seat=1, amount=200)
    deal(table, "2C 9D")
    before, after = books(table).tray, books(table, NEXT_DAY).tray
    assert written(before, "opener", "drop", "card_win") == ["10000.00", "0.00", "25.00"]
    assert written(after, "opener", "drop", "card_win") == [None, "200.00", "100.00"]

    count(table, FLOAT - 75)
    deal(table, SEAT_WINS)
    count(table, FLOAT - 175, "close_table")
    first, second = books(table), books(table, NEXT_DAY)
    assert first.tray.closer == second.tray.opener
    assert written(first.tray, "drop", "win", "card_win") == ["200.00", "125.00", "125.00"]
    assert written(second.tray, "drop", "win", "card_win") == ["0.00", "-100.00", "-100.00"]
    assert [(day.play.rounds, str(day.play.win)) for day in (first, second)] == [(1, "25.00"), (2, "0.00")]


def test_a_round_that_runs_through_the_roll_belongs_to_the_day_it_began_in(table):
    table.wait(hours=17, minutes=59, seconds=50)
    deal(table, SEAT_LOSES)
    assert (books(table).play.rounds, books(table, NEXT_DAY).play.rounds) == (1, 0)


@pytest.mark.parametrize(
    ("verb", "fields", "moved", "restated"),
    [
        ("void_round", {}, -30, "0.00"),
        ("correct_wager", {"seat": 1, "initial": 50, "for_dealer": 0}, 20, "50.00"),
    ],
)
def test_a_correction_of_an_earlier_days_round_moves_todays_tray(table, verb, fields, moved, restated):
    table.do("wager", seat=1, initial=25, tie=0, for_dealer=5)
    deal(table, SEAT_LOSES)
    table.wait(days=1)
    count(table, FLOAT + 30)
    table.do(verb, round=1, **fields, **APPROVED)
    count(table, FLOAT + 30 + moved, "close_table")
    first, second = books(table), books(table, NEXT_DAY)
    assert written(first.tray, "card_win", "difference") == ["30.00", "0.00"]
    assert written(second.tray, "card_win", "difference") == [f"{moved}.00", "0.00"]
    assert str(first.play.win) == restated
    for day in (first, second):
        assert [(each.fix, each.moved.cents, each.approver) for each in day.corrections] == [
            (verb, moved * 100, "f")
        ]


def test_a_correction_after_the_closer_explains_that_shifts_difference(table):
    deal(table, SEAT_LOSES)
    count(table, FLOAT + 75, "close_table")
    assert written(books(table).tray, "difference") == ["50.00"]
    table.do("correct_wager", seat=1, initial=75, **APPROVED)
    assert written(books(table).tray, "difference") == ["0.00"]


def test_a_correction_after_the_closer_explains_an_earlier_shifts_difference_too(table):
    deal(table, SEAT_LOSES)
    count(table, FLOAT + 75)
    deal(table, SEAT_LOSES)
    count(table, FLOAT + 100, "close_table")
    table.do("correct_wager", round=1, seat=1, initial=75, **APPROVED)
    assert [written(shift, "difference") for shift in books(table).shifts] == [["0.00"], ["0.00"]]


def test_carried_amounts_are_told_from_keyed_ones(table):
    deal(table, SEAT_LOSES)
    table.do("wager", seat=1, initial=25, tie=5)
    deal(table, "7C 7D")
    table.do("all_to_war")
    table.draw("2S JH")
    day = books(table)
    assert written(day.tray, "card_win", "carried_win") == ["25.00", "50.00"]
    assert day.play.carried_share == 25 / 55


def test_a_difference_is_one_dealers_only_when_counts_bracket_their_turn(table):
    deal(table, SEAT_LOSES)
    count(table, FLOAT + 25)
    table.wait(minutes=2)
    table.do("sign_in", badge="bo", pin=DEALERS_PIN)
    deal(table, SEAT_WINS)
    count(table, FLOAT - 40)
    deal(table, "2C 9D")
    table.do("sign_in", badge="ann", pin=DEALERS_PIN)
    table.wait(minutes=20)
    count(table, FLOAT - 22, "close_table")
    day = books(table)
    assert [(shift.dealers, shift.answerable, str(shift.difference)) for shift in day.shifts] == [
        (("ann",), "ann", "0.00"),
        (("bo",), "bo", "-40.00"),
        (("bo", "ann"), None, "-7.00"),
    ]
    assert [(each.badge, each.play.rounds, str(each.difference), each.shared) for each in day.dealers] == [
        ("ann", 1, "0.00", 1),
        ("bo", 2, "-40.00", 1),
    ]


def test_rounds_with_seats_only_are_counted_and_put_nothing_on_the_dealer(table):
    table.do("seats_only", on=True)
    deal(table, SEAT_WINS)
    count(table, FLOAT - 25, "close_table")
    day = books(table)
    assert (day.play.rounds, day.play.seats_only, str(day.play.wagered)) == (1, 1, "0.00")
    assert (day.shifts[0].answerable, day.dealers[0].difference) == (None, None)


def test_rounds_per_hour_leaves_out_an_idle_table_and_void_rounds(table):
    for cards in (SEAT_WINS, SEAT_LOSES):
        deal(table, cards)
        table.wait(seconds=30)
    table.wait(hours=2)
    deal(table, "2C 9D")
    table.wait(hours=1)
    table.do("void_round", **APPROVED)
    play = books(table).play
    assert (play.rounds, play.voids, play.time.total_seconds(), play.rounds_per_hour) == (2, 1, 120, 60)


def test_a_day_with_nothing_in_it_is_empty(table):
    day = books(table, NEXT_DAY)
    assert (day.shifts, day.dealers, day.tray.opener, day.tray.hold, day.play.rounds_per_hour) == (
        [],
        [],
        None,
        None,
        None,
    )


def test_a_paid_round_that_a_correction_takes_back_is_listed_as_a_void_with_its_money(stage):
    table = live_table(stage).start(seat1=25)
    table.draw("2D 9C")
    table.draw("KD 3C")
    table.do("correct_wager", round=1, seat=2, initial=10, **APPROVED)
    listed = books(table).corrections
    assert [(each.round, each.fix, each.moved.cents) for each in listed] == [
        (2, "void_round", 2500),
        (1, "correct_wager", 1000),
    ]


def test_the_day_shows_a_replaced_drop_and_a_voided_buy_in_with_who_changed_them(stage):
    table = live_table(stage)
    for amount in (200, 900):
        table.do("buy_in", seat=1, amount=amount)
    table.do("void_buy_in", seat=1, **APPROVED)
    table.do("enter_drop", amount=1100, approver=FLOOR)
    table.do("enter_drop", amount=200, approver=MANAGER)

    def report(form):
        return dealer_assist("report", "day", "--day", DAY, "--format", form, "-c", table.config.path).stdout

    day = json.loads(report("json"))
    assert [(each["amount"], each["replaces"], each["approver"]) for each in day["drops"]] == [
        ("1100.00", None, "f"),
        ("200.00", "1100.00", "m"),
    ]
    [void] = day["voided_buy_ins"]
    assert [void[name] for name in ("amount", "dealer", "approver", "reason")] == [
        "900.00",
        "ann",
        "f",
        "seen on video",
    ]
    [row] = csv.DictReader(report("csv").splitlines())
    assert [row[name] for name in ("drop", "replaced_drops", "drop_approvers", "buy_ins_voided")] == [
        "200.00",
        "1100.00",
        "f, m",
        "900.00",
    ]
    page = squeezed(report("table"))
    assert re.search(r"Mia Chen.* 1,100.00 200.00 .*Voided buy-ins.*Fay Ward.* 900.00", page)


def test_a_new_computer_that_only_signs_in_before_its_opener_wins_nothing_by_a_changed_tray(stage, tmp_path):
    table = live_table(stage, pit={"url": sqlite_pit(tmp_path)})
    count(table, FLOAT, "close_table")
    change_computer(table)
    set_up(table, [("ann", "Ann Lee")], FLOAT + 700)
    count(table, FLOAT + 700, "close_table")
    change_computer(table, "--from-pit")
    day = books(table)
    assert len(day.shifts) == 2
    assert written(day.tray, "win", "changed_while_closed") == ["0.00", "700.00"]


@pytest.mark.parametrize(("minutes_early", "ends_the_day"), [(-3, True), (4, True), (15, True), (16, False)])
def test_a_count_just_before_the_roll_ends_the_day_as_one_just_after_does(stage, minutes_early, ends_the_day):
    table = live_table(stage).start(seat1=25)
    deal(table, "2C KD", seconds=0)
    table.wait(hours=18, minutes=-minutes_early)
    count(table, FLOAT + 25)
    deal(table, "3C QD", seconds=0)
    table.wait(minutes=30)
    assert ("count_due" in table.alerts) != ends_the_day
    count(table, FLOAT + 50, "close_table")
    wins = [written(books(table, day).tray, "win")[0] for day in (DAY, NEXT_DAY)]
    assert wins == (["25.00", "25.00"] if ends_the_day else ["50.00", None])


def test_a_closer_after_an_early_count_keeps_both_in_their_day(stage):
    table = live_table(stage)
    table.wait(hours=18, minutes=-13)
    count(table, FLOAT)
    table.do("buy_in", seat=1, amount=300)
    count(table, FLOAT - 300, "close_table")
    assert (len(books(table).shifts), books(table, NEXT_DAY).shifts) == (2, [])
