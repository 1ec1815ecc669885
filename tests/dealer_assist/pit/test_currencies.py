"""Heartbeats and searches on a floor with several currencies, and at the largest amounts."""

import json

from dealer_assist.game.money import LARGEST_AMOUNT, Money
from dealer_assist.pit.round_search import Search
from dealer_assist.pit.status import Totals, beat_json
from tests.pit import as_owner
from tests.staged import FLOOR, IN_EUROS, IN_WON


def change_to(table, sections):
    table.do("close_table", chips={"100": 100}, approver=FLOOR)
    table.reconfigure(**sections)
    table.wait(minutes=1)
    assert table.view.house.currency == sections["house"]["currency"]
    table.do("open_table", chips={}, approver=FLOOR)
    return table


def test_a_table_that_changes_currency_has_a_total_and_rounds_in_each(stage, shipping, pit, watcher):
    table = stage(**IN_EUROS).start(seat1=1_000)
    ships = shipping(table)
    table.draw("2S KD")
    ships.ship()
    change_to(table, IN_WON).start(seat1=10_000).draw("KS 2D")
    dollars = stage(table={"id": "CW-02", "maximum": 20_000}).start(seat1=10_000)
    dollars.draw("2S KD")
    shipping(dollars).ship()

    for shipper in (ships, shipping(table)):
        shipper.ship()
        assert watcher.look().tiles["CW-01"].every_total == (
            Totals(1, Money(10_000_00), Money(-10_000_00), 4, "KRW"),
            Totals(1, Money(1_000_00), Money(1_000_00), 4, "EUR"),
        )

    def found(**wanted):
        return sorted((each.table, each.round, each.currency) for each in pit.search(Search(**wanted)))

    everything = [("CW-01", 1, "EUR"), ("CW-01", 2, "KRW"), ("CW-02", 1, "USD")]
    assert found() == everything
    for round in everything:
        assert found(at_least=Money(500_00), currency=round[2]) == [round]
    assert found(at_most=LARGEST_AMOUNT, currency="GBP") == []
    assert pit.currencies() == ["EUR", "KRW", "USD"]
    assert [pit.round("CW-01", number).notation.priced(Money(1_000_00)) for number in (1, 2)] == [
        "1.000\N{NO-BREAK SPACE}€",
        "₩1,000",
    ]


def test_a_new_computer_in_another_currency_does_not_take_over_the_old_ones_win(stage, shipping, watcher):
    table = stage(**IN_EUROS).start(seat1=100)
    table.draw("2S KD")
    shipping(table).ship()
    table.lose_computer()
    table.reconfigure_stopped(**IN_WON)
    table.restart()
    table.start(seat1=10_000).draw("2S KD")
    shipping(table).ship()
    wins = {each.currency: each.win for each in watcher.look().tiles["CW-01"].every_total}
    assert wins == {"KRW": Money(10_000_00), "EUR": Money(100_00)}


def test_the_heartbeat_of_a_table_that_knows_no_currency_is_in_dollars(stage, shipping, pit):
    shipping(stage()).ship()
    beat = json.loads(as_owner(pit, "SELECT status FROM beats")[0][0])
    del (
        beat["earlier_totals"],
        beat["totals"]["currency"],
        beat["status"]["view"]["house"],
        beat["status"]["view"]["markers"],
    )
    read = beat_json().validate_json(json.dumps(beat))
    assert (read.totals.currency, read.status.view.house.currency, read.earlier_totals) == ("USD", "USD", ())


def test_the_largest_round_that_the_rules_allow_is_stored_and_found(stage, shipping, pit, watcher):
    most = LARGEST_AMOUNT.cents // 100
    limits = {"minimum": 10_000, "maximum": most, "tie_maximum": most}
    table = stage(house=IN_WON["house"], table=limits, rules={"tie_odds": 100, "enforce_regulation": False})
    table.start(**{f"seat{seat}": (most, most) for seat in range(1, 10)}).draw("7S " * 10)
    for seat in range(1, 10):
        table.do("decide", seat=seat, choice="surrender")
    shipping(table).ship()
    (found,) = pit.search(Search(at_least=LARGEST_AMOUNT, currency="KRW"))
    assert (
        found.win == watcher.look().tiles["CW-01"].totals.win == Money(-LARGEST_AMOUNT.cents * 9 * 199 // 2)
    )
