from dataclasses import replace

import pytest

from dealer_assist.journal.entries import Broken
from dealer_assist.mistakes import Mistake
from dealer_assist.reports.settlements import read_settlement
from tests.dealer_assist.reports.books import deal


@pytest.fixture
def entry(stage):
    table = stage()
    deal(table.start(seat1=(12.5, 5)), "KS 4D")
    return table.entries("round_settled")[0]


def test_a_settlement_is_read_in_cents(entry):
    assert [(each.stake, each.net) for each in read_settlement(entry).payouts] == [
        (5_00, -5_00),
        (12_50, 12_50),
    ]


@pytest.mark.parametrize("amount", ["lots", None, ["12.50"]])
def test_a_damaged_one_is_named(entry, amount):
    entry.data["record"]["payouts"][0]["net"] = amount
    with pytest.raises(Broken, match=f"entry {entry.seq}"):
        read_settlement(entry)


def test_one_from_a_later_version_is_not_guessed_at(entry):
    with pytest.raises(Mistake, match="later version"):
        read_settlement(replace(entry, version=entry.version + 1))
