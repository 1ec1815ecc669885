"""Markers and cash from every computer that a table has had."""

import pytest

from tests.dealer_assist.pit.test_lost_computers import command, ship
from tests.staged import APPROVED, FLOOR, IN_EUROS, replayed_whole

pytestmark = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


@pytest.fixture
def table(stage, url):
    """It has markers 1 and 2, for 500 and 200, and then a backup."""
    table = stage(pit={"url": url})
    lend(table, "A", 500, 200)
    command(table, "backup", table.folder / "monday")
    return table


def lend(table, player, *amounts):
    table.do("rate_player", seats=[1], player=player)
    for amount in amounts:
        table.do("marker", seat=1, amount=amount, approver=FLOOR)


def change_computer(table, *restore):
    ship(table)
    table.lose_computer()
    if restore:
        command(table, "restore", *restore)
    table.restart()


def deal(table):
    """A restore goes on from the journal that was last dealt on."""
    table.start(seat1=25).draw("AH 2C")


def owed(table):
    return [(marker.number, marker.owed.cents / 100) for marker in table.view.markers]


def test_every_computers_markers_are_listed_and_no_number_is_used_again(table):
    table.do("marker", seat=1, amount=50, approver=FLOOR)
    table.do("void_slip", slip="marker", number=3, **APPROVED)
    table.do("repay_marker", number=2, amount=75, approver=FLOOR)
    change_computer(table)
    lend(table, "B", 1_000)
    deal(table)
    change_computer(table, "--from-pit")

    assert owed(table) == [(1, 500), (2, 125), (1, 1_000)]
    assert [marker.may_void for marker in table.view.markers] == [False, False, True]
    assert "issued_at" in table.refusal("repay_marker", number=1, amount=100, approver=FLOOR)
    first = table.view.markers[0].issued_at.isoformat()
    table.do("repay_marker", number=1, issued_at=first, amount=100, approver=FLOOR)
    table.do("void_slip", slip="marker", number=1, **APPROVED)
    lend(table, "B", 25)
    assert owed(table) == [(1, 400), (2, 125), (4, 25)]
    assert table.entries("marker_repaid")[-1].data["player"] == "A"
    assert replayed_whole(table.table.record) == table.table.state

    change_computer(table, table.folder / "monday")
    assert owed(table) == [(1, 400), (2, 125), (4, 25)]


@pytest.mark.parametrize(("house", "notices"), [({}, ["cash_logging"]), (IN_EUROS, [])])
def test_another_computers_cash_counts_only_in_the_same_currency(table, url, house, notices):
    table.reconfigure_stopped(pit={"url": url}, **house)
    change_computer(table)
    lend(table, "A")
    table.do("buy_in", seat=1, amount=500)
    table.reconfigure_stopped(pit={"url": url})
    change_computer(table, table.folder / "monday")
    table.do("buy_in", seat=1, amount=2_500)
    assert [code for code in table.alerts if code.startswith("cash")] == notices
