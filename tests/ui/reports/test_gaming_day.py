"""The books against a simulator that pays from its own tray, and counts it."""

from datetime import date

from dealer_assist.config import load_config
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.table.storage.record import read_record
from tests.dealer_assist.reports.books import added_up
from tests.staged import write_config
from tests.ui.reports.three_shifts import work_a_day

ROUNDS_A_TURN = 10
OPENING_DAY, DAY_BEFORE = date(2030, 1, 1), date(2029, 12, 31)


def worked(folder, day_starts="06:00", rules="pennsylvania", **how):
    """The table opens at 07:00."""
    table = {"practice": False, "seats": 7, "quiet_seconds": 3, "day_starts": day_starts}
    shuffler = {"driver": "serial", "port": "shuffler"}
    config = load_config(write_config(folder, table=table, rules={"preset": rules}, shuffler=shuffler))
    ledger = work_a_day(config, 1, ROUNDS_A_TURN, **how)
    with read_record(config.data) as record:
        return (
            ledger,
            read_day(Books.of(record.journal), OPENING_DAY),
            read_day(Books.of(record.journal), DAY_BEFORE),
        )


def test_three_shifts_reconcile_to_the_cent(tmp_path):
    ledger, day, _ = worked(tmp_path, count_drop=True)
    tray = day.tray
    assert all((ledger.fills, ledger.credits, ledger.drop_box, day.play.corrected, day.play.for_dealer))
    assert not day.practice
    assert [
        figure.cents for figure in (tray.opener, tray.closer, tray.fills, tray.credits, tray.counted_drop)
    ] == [
        *ledger.counts[::3],
        *(ledger.fills, ledger.credits, ledger.drop_box),
    ]
    assert tray.win.cents == tray.card_win.cents == day.play.win.cents == ledger.won_on_the_cards
    assert [(shift.dealers, shift.difference.cents) for shift in day.shifts] == [
        (("D1", "D2"), 0),
        (("D3", "D4"), 0),
        (("D5", "D6"), 0),
    ]
    assert {dealer.badge: dealer.play.rounds for dealer in day.dealers} == ledger.rounds
    assert {rating.player: (-rating.play.win.cents, rating.cash.cents) for rating in day.ratings} == {
        player: (ledger.players_won[player], cash) for player, cash in ledger.players_cash.items()
    }


def test_a_dealer_who_overpays_is_exactly_that_much_short_between_the_counts_around_their_turn(tmp_path):
    ledger, day, _ = worked(tmp_path, overpaying="D4", watched="D4")
    assert ledger.overpaid
    assert [(shift.answerable, shift.difference.cents) for shift in day.shifts] == [
        (None, 0),
        ("D3", 0),
        ("D4", -ledger.overpaid),
        ("D3", 0),
        (None, 0),
    ]
    assert [(each.badge, each.difference.cents) for each in day.dealers if each.difference] == [
        ("D4", -ledger.overpaid)
    ]
    assert day.tray.difference.cents == -ledger.overpaid


def test_across_the_roll_nothing_is_lost_or_counted_twice_and_a_shared_shift_names_nobody(tmp_path):
    ledger, second, first = worked(tmp_path, day_starts="07:04", rules="tie-eleven", overpaying="D4")
    days = first, second
    assert all(day.play.rounds and day.shifts for day in days)
    assert first.tray.closer == second.tray.opener
    assert first.tray.card_win != first.play.win
    assert sum(day.tray.card_win.cents for day in days) == sum(day.play.win.cents for day in days)
    assert sum(day.tray.win.cents for day in days) == ledger.won_on_the_cards - ledger.overpaid
    assert [(shift.answerable, shift.difference.cents) for day in days for shift in day.shifts] == [
        (None, 0),
        (None, -ledger.overpaid),
        (None, 0),
    ]
    assert {each["player"]: each["cash"].cents for each in added_up("player", *days)} == ledger.players_cash
