"""Search, a round's record, the reports' source and hidden cards, on both databases."""

from datetime import timedelta, timezone

import pytest

from dealer_assist.game.money import Money
from dealer_assist.game.payouts import net
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.round_search import FoundHand, Search
from dealer_assist.pit.schema import metadata
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from tests.pit import as_owner, own_rows
from tests.staged import APPROVED, FLOOR


@pytest.fixture
def evening(stage, shipping):
    one, two = stage().start(seat1=25), stage(table={"id": "CW-02"}).start(seat3=(100, 5))
    one.draw("KS 2D")
    two.wait(minutes=1)
    two.do("rate_player", seats=[3], player="P7")
    two.draw("2S KD")
    one.wait(minutes=2)
    one.do("add_staff", badge="d2", name="Mei 100% Wong", role="dealer", approver=FLOOR)
    one.do("sign_in", badge="d2")
    one.do("wager", seat=3, initial=10, tie=0)
    one.draw("4C KS 3H 5D")
    one.do("correct_wager", round=1, seat=1, initial=50, **APPROVED)
    for table in (one, two):
        shipping(table).ship()
    return one


def test_search(evening, pit):
    def found(**wanted):
        return [f"{round.table[-1]}:{round.round}" for round in pit.search(Search(**wanted))]

    minute_in = (evening.now - timedelta(minutes=1)).astimezone(timezone(timedelta(hours=-5)))
    assert found() == ["1:2", "2:1", "1:1"]
    assert found(limit=1) == found(dealer="d2") == found(dealer="wong") == found(dealer="%") == ["1:2"]
    assert (found(since=minute_in), found(until=minute_in)) == (["1:2", "2:1"], ["2:1", "1:1"])
    assert found(table="CW-02") == found(player="P7") == found(at_least=Money(105_00)) == ["2:1"]
    assert (found(seat=3), found(round=1, table="CW-01")) == (["1:2", "2:1"], ["1:1"])
    assert found(at_most=Money(5_00)) == ["2:1"]
    # Round 1 was corrected from 25, and round 2's 25 is at seat 1.
    assert found(at_least=Money(25_00), at_most=Money(25_00)) == ["1:2"]
    assert found(at_least=Money(25_00), at_most=Money(25_00), seat=3) == []
    assert found(table="'; DROP TABLE rounds; --") == found(dealer="\0") == found(round=10**30) == []
    [first] = pit.search(Search(table="CW-01", round=1))
    assert (first.corrected, first.hands) == (
        True,
        (FoundHand(1, None, Money(50_00), Money(0), Money(50_00)),),
    )


def test_a_rounds_record_has_its_corrections_and_its_own_entries_as_the_table_wrote_them(evening, pit):
    record = pit.round("CW-01", 1)
    assert (record.round, record.rules) == (evening.table.record.round(1), evening.view.rules)
    filed = [entry for entry in evening.table.record.entries() if entry.round == 1]
    assert list(record.entries) == [entry for entry in filed if entry.kind != "round_proved"]
    assert (record.names["d2"], net(record.calls.done, 1)) == ("Mei 100% Wong", Money(25_00))
    whole = [line for line in record.evidence.decode().splitlines() if '"entry"' in line]
    assert len(whole) == len(filed) + len(record.round.draws)
    assert set(whole) <= {row.exported() for row in own_rows(evening)}


def test_what_is_not_there_is_named(evening, pit):
    with pytest.raises(Mistake, match="no settled round 9 of CW-01"):
        pit.round("CW-01", 9)
    with pytest.raises(Mistake, match="did you mean CW-01"):
        pit.copy("cw-01")
    with pytest.raises(Mistake, match="no journal 'x'"):
        pit.copy("CW-01", "x")


def test_the_days_report_from_the_pit_is_the_tables_own(evening, pit):
    day = evening.table.record.round(1).day
    report = read_day(pit.books("CW-01"), day)
    assert (report, report.play.rounds) == (read_day(Books.of(evening.table.record.journal), day), 2)


def everything_in(pit):
    return str([as_owner(pit, f"SELECT * FROM {name}") for name in metadata.tables])


def leaked(table, pit):
    """The cards whose value, or the salt that would give it away, is anywhere in the pit."""
    text, secrets = everything_in(pit), table.table.record.secrets(1, 10_000)
    return {s.card for s in secrets if s.salt in text or f'"{s.card}"' in text or f"'{s.card}'" in text}


def test_no_hidden_card_is_in_the_pit_until_its_shoe_has_ended(stage, shipping, pit):
    table = stage().start(seat1=25)
    ships = shipping(table)
    table.draw("7S 7D")
    table.do("all_to_war")
    table.draw("3H 4H 5H KS 2D 9C")
    ships.ship()
    face_up = {"7S", "7D", "KS", "2D"}
    assert (leaked(table, pit), pit.hidden_cards("CW-01", 1, "too soon")) == (face_up, {})

    table.do("cover_card")
    table.draw("JH")
    table.do("load_shoe")
    table.draw("TC")
    ships.ship()
    assert leaked(table, pit) == face_up | {"QS", "3H", "4H", "5H", "9C"}
    cards = pit.hidden_cards("CW-01", 1, "a dispute")
    assert [cards[draw.seal] for draw in pit.round("CW-01", 1).round.draws if draw.seal] == [
        "QS",
        "3H",
        "4H",
        "5H",
    ]
    assert [(seen.shoe, seen.reason, seen.who) for seen in pit.viewings()] == [
        (1, reason, pit.me.name) for reason in ("a dispute", "too soon")
    ]

    table.do("load_shoe")
    table.draw("2H")
    shipping(table).ship()
    assert list(pit.hidden_cards("CW-01", 2, "the next").values()) == ["JH", "TC"]


def test_calls_are_not_presumed_done_by_a_step_that_was_taken_back(stage, shipping, pit):
    table = stage().start(seat1=25)
    table.draw("KS 2D")
    for stray in ("deal", "load_shoe"):
        table.do(stray)
        table.do("undo")
        shipping(table).ship()
        assert (table.calls(), pit.round("CW-01", 1).calls.done) == ({1: "pay initial 25"}, ())
    table.do("deal")
    table.draw("2S KD")
    shipping(table).ship()
    assert [net(pit.round("CW-01", number).calls.done, 1) for number in (1, 2)] == [Money(25_00), Money(0)]
