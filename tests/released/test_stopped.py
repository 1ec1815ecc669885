"""Journals that 0.1.0 left in the middle of something. They were made with that release: never remake them.

Each is a practice table with 25 and a Tie Wager of 5 on seat 1, and 10 on seat 2.
"""

import gzip
from contextlib import closing
from pathlib import Path

import pytest

from dealer_assist.table.storage.verify import verify
from tests.staged import APPROVED, Staged, replayed_whole

STOPPED = Path(__file__).with_name("stopped")


@pytest.fixture
def reopen(tmp_path):
    tables = []

    def reopen(name):
        (tmp_path / "data").mkdir()
        journal = gzip.decompress((STOPPED / f"{name}.sqlite.gz").read_bytes())
        (tmp_path / "data/journal.sqlite").write_bytes(journal)
        tables.append(table := Staged(tmp_path, table={"quiet_seconds": 3, "late_change_limit": 25}))
        table.wait(hours=1)
        return table

    yield reopen
    for table in tables:
        with closing(table._running):
            verify(table.table.record)
            assert replayed_whole(table.table.record) == table.table.state


def test_in_a_war(reopen):
    """7D 2S 7C, war, three burns and seat 1's AH. The Tie Wager was paid, and seat 2's 10 taken."""
    table = reopen("war")
    table.do("confirm_felt")
    table.draw("3D")
    assert table.calls() == {1: "push initial 25, pay war 25"}
    table.do("change_card", draw=table.draw_of("2S"), card="KS", **APPROVED)
    assert table.calls() == {2: "give 20"}


def test_under_a_doubt(reopen):
    """KH 5C 9D, and at once 2S, so the calls were never shown."""
    table = reopen("doubt")
    assert (table.calls(), table.alerts["check_felt"].cause) == ({}, "extra_card")
    table.do("correct_wager", seat=3, initial=15, **APPROVED)
    assert table.calls() == {1: "take tie 5, pay initial 25", 2: "pay initial 10", 3: "pay initial 15"}


def test_with_a_difference_due_in_two_rounds(reopen):
    """KH 5C 9D twice. Then the floor made round 2's KH a 2H, and seat 1's wager in round 1 100."""
    table = reopen("difference")
    table.do("confirm_felt")
    assert (table.calls(table.view.earlier), table.calls()) == ({1: "give 75"}, {1: "collect 50"})
    table.do("correct_wager", seat=1, initial=10, tie=5)
    table.do("correct_wager", round=1, seat=1, initial=50, tie=5, paid="not_yet", **APPROVED)
    assert (table.calls(table.view.earlier), table.calls()) == ({1: "give 25"}, {1: "collect 20"})


def test_in_a_round_that_the_floor_reopened(reopen):
    """KH 5C 9D. The floor added seat 3, so the dealer's card is still to come."""
    table = reopen("reopened")
    assert "changes a result" in table.refusal("skip_seat", seat=2)
    table.do("confirm_felt")
    table.draw("3S")
    assert table.calls() == {2: "give 20", 3: "pay initial 15"}
