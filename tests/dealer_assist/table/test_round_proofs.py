"""The entry that vouches for a round, written at the tick after its settlement."""

from dealer_assist.table.storage import round_proofs
from tests.staged import APPROVED


def proved(table):
    return [entry.round for entry in table.entries("round_proved")]


def test_each_settlement_is_proved_once_and_no_card_waits_for_it(stage):
    table = stage().start(seat1=25)
    table.draw("KH 5C 9D 2S")
    assert proved(table) == []
    state = table.table.state
    for _ in range(2):
        table.wait(seconds=1)
    assert (proved(table), table.table.state) == ([1, 2], state)
    table.do("void_round", round=1, **APPROVED)
    table.wait(seconds=1)
    table.restart()
    table.wait(seconds=1)
    assert proved(table) == [1, 2, 1]


def test_a_stop_or_a_failed_write_only_puts_a_proof_off(stage):
    table = stage().start(seat1=25)
    table.draw("KH 5C")
    table.restart()
    with table.failing_disk():
        table.wait(seconds=1)
    assert proved(table) == []
    table.wait(seconds=1)
    assert proved(table) == [1]


def test_a_backlog_is_bounded_and_taken_a_few_rounds_at_a_time(stage, monkeypatch):
    table = stage().start(seat1=25)
    table.draw("KH 5C " * 14)
    since = table.entries("round_opened")[3].seq
    monkeypatch.setattr(round_proofs, "LOOK_BACK", table.table.record.journal.head.seq - since)
    table.wait(seconds=1)
    assert proved(table) == list(range(4, 4 + round_proofs.MOST_AT_ONCE))
    table.wait(seconds=1)
    assert proved(table) == list(range(4, 15))


def test_a_damaged_entry_costs_its_own_round_a_proof_and_nothing_more(stage, caplog):
    table = stage().start(seat1=25)
    table.draw("KH 5C 9D 2S")
    table.sql("DROP TRIGGER entries_no_update")
    table.sql("UPDATE entries SET body = 'x' || body WHERE round = 1")
    for _ in range(2):
        table.wait(seconds=1)
    table.sql("UPDATE entries SET body = substr(body, 2) WHERE round = 1")
    assert (proved(table), caplog.text.count("Round 1 has an entry that cannot be read")) == ([2], 1)
