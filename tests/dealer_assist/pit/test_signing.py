"""A signed day keeps its figures, and whatever comes later stands beside them."""

import pytest

from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.compiling import Compiler
from dealer_assist.pit.signing import Drop, enter_drops
from tests.dealer_assist.reports.books import DAY, FLOAT, FLOOR, NEXT_DAY, books, count, deal, live_table
from tests.pit import as_owner
from ui.pit.books.reports import sign

on_sqlite = pytest.mark.parametrize("url", ["sqlite"], indirect=True)


def drop(pit, amount, reason=None):
    enter_drops(pit, DAY, [Drop("CW-01", "USD", Money(amount * 100))], reason)


def close(pit):
    return sign(pit, print, Compiler(pit).to_close(DAY))


def changes(pit, last=DAY):
    read = Compiler(pit).compile("day", None, DAY, last)
    return str(read.totals[0]["win"]), [
        (each["kind"], each["by"], each["reason"]) for each in read.adjustments
    ]


@pytest.fixture
def table(stage, shipping):
    table = live_table(stage).start(seat1=25)
    table.ship = shipping(table).ship
    table.do("buy_in", seat=1, amount=100)
    deal(table, "2C KD")
    table.ship()
    return table


@pytest.fixture
def signed(table, pit):
    count(table, FLOAT - 75, "close_table")
    table.ship()
    drop(pit, 100)
    return close(pit)


@on_sqlite
def test_a_day_is_not_signed_until_its_trays_are_counted(table, pit):
    drop(pit, 100)
    with pytest.raises(Mistake, match="Not counted yet: CW-01"):
        close(pit)


def test_of_two_auditors_who_enter_a_drop_at_once_the_second_is_refused(table, pit, monkeypatch):
    in_turn = pit.database.in_turn

    def after_the_other_auditor():
        monkeypatch.setattr(pit.database, "in_turn", in_turn)
        drop(pit, 100)
        return in_turn()

    monkeypatch.setattr(pit.database, "in_turn", after_the_other_auditor)
    with pytest.raises(Mistake, match="already has a drop"):
        drop(pit, 120)
    assert [str(each.amount) for each in pit.books("CW-01").pit_drops] == ["100.00"]


def test_a_later_drop_needs_a_reason_and_is_an_adjustment_wherever_it_was_entered(signed, table, pit):
    with pytest.raises(Mistake, match="already signed"):
        close(pit)
    with pytest.raises(Mistake, match="a reason"):
        drop(pit, 120)
    drop(pit, 120, "A note was stuck in the box")
    before_the_table_hears = changes(pit)
    table.ship()
    assert changes(pit) == before_the_table_hears
    assert [str(each.amount) for each in books(table).drops] == ["100.00", "120.00"]
    table.do("enter_drop", amount=130, approver=FLOOR, reason="Recount")
    table.ship()
    later = [
        ("drop_changed", f"pit:{pit.me.name}", "A note was stuck in the box"),
        ("drop_changed", "f", "Recount"),
    ]
    assert changes(pit) == changes(pit, NEXT_DAY) == ("25.00", later)


@on_sqlite
def test_play_that_reaches_the_pit_after_signing_is_never_passed_over(signed, table, stage, shipping, pit):
    unheard_of = live_table(stage, table={"id": "CW-02"}).start(seat1=10)
    deal(unheard_of, "2C KD")
    shipping(unheard_of).ship()
    count(table, FLOAT - 75, "open_table")
    table.do("buy_in", seat=1, amount=50)
    table.ship()
    drop(pit, 101, "Recount")
    late = [("opener_signed", "f", None), ("late_entries", None, None)]
    assert sorted(changes(pit)[1]) == sorted(
        [*late, *late, ("drop_changed", f"pit:{pit.me.name}", "Recount")]
    )
    rows = Compiler(pit).compile("day", None, DAY, DAY).rows
    assert [(row["table"], row["signed"], row["adjusted"]) for row in rows] == [("CW-01", True, True)]


@on_sqlite
@pytest.mark.parametrize("from_the_end", [0, 5])
def test_a_copy_that_has_lost_an_entry_still_shows_what_was_signed(signed, table, pit, from_the_end):
    as_owner(pit, "DROP TRIGGER entries_no_delete")
    as_owner(
        pit, f"DELETE FROM entries WHERE seq = {signed.signatures[0]['hashes'][0]['entry'] - from_the_end}"
    )
    assert changes(pit) == ("25.00", [("record_altered", None, None)])


@on_sqlite
def test_a_drop_replaces_another_only_with_a_reason_and_whatever_the_tables_clock_says(table, pit):
    table.do("enter_drop", amount=1_000, approver=FLOOR)
    table.ship()
    with pytest.raises(Mistake, match="CW-01 already has a drop"):
        drop(pit, 100)
    drop(pit, 100, "One nought too many")
    table.ship()
    assert str(books(table).tray.drop) == "100.00"
