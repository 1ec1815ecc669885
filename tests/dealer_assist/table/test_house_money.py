"""A table in its house's own chips and currency, and a change of either."""

from datetime import date

import pytest

from dealer_assist.game.money import Money
from dealer_assist.reports.books import Books
from dealer_assist.reports.day import read_day
from dealer_assist.table.api.lines import line
from tests.staged import APPROVED, FLOOR, IN_EUROS, IN_WON


def paid_in(round):
    return {str(chip): count for chip, count in round.hands[0].calls[0].chips.items()}


def play(table, cards="KS 2D"):
    table.do("deal")
    table.draw(cards)


def close(table, chips=None):
    table.do("close_table", chips=chips or {}, approver=FLOOR)


def test_a_table_with_no_house_journals_none(stage):
    table = stage().start(seat1=40)
    play(table)
    assert paid_in(table.view.round) == {"25.00": 1, "5.00": 3}
    assert not table.entries("house_set")
    assert table.entries("rules_adopted")[0].data["rules"].keys().isdisjoint({"currency", "chips"})


def test_the_view_names_the_house_and_a_call_uses_its_fewest_chips(stage):
    table = stage(**IN_EUROS).start(seat1=40)
    play(table)
    assert paid_in(table.view.round) == {"20.00": 2}
    house = line("view", table.view)["house"]
    assert (house["name"], house["currency"], house["paper"]) == ("Spielbank Süd", "EUR", "a4")
    assert house["chips"]["2.50"] == "pink"


def test_a_surrender_in_won_is_rounded_up_to_a_chip(stage):
    table = stage(**IN_WON).start(seat1=15_000)
    play(table, "7S 7D")
    table.do("decide", seat=1, choice="surrender")
    assert table.nets(1) == {1: "-7000.00"}


def test_the_largest_wager_is_paid_and_stored(stage):
    table = stage(**IN_WON).start(seat1=(100_000_000_000, 100_000_000_000))
    play(table, "7S 7D")
    table.restart()
    table.do("confirm_felt")
    assert paid_in(table.view.round) == {"1000000.00": 1_000_000}


@pytest.mark.parametrize(
    ("verb", "fields", "said"),
    [
        ("wager", {"seat": 2, "initial": 10_500}, "chips cannot make"),
        ("wager", {"seat": 2, "initial": 10_000, "for_dealer": 5}, "chips cannot make"),
        ("decide", {"seat": 1, "choice": "war", "tie": 500}, "chips cannot make"),
        ("correct_wager", {"seat": 1, "initial": 25, **APPROVED}, "chips cannot make"),
        ("set_limits", {"minimum": 1_500, "approver": FLOOR}, "chips cannot make"),
        ("fill", {"chips": {"25": 20}, "approver": FLOOR}, "no chip of 25"),
        ("buy_in", {"seat": 1, "amount": "100.50"}, "KRW is a whole number"),
        ("enter_drop", {"amount": "100.50", "approver": FLOOR}, "KRW is a whole number"),
    ],
)
def test_money_that_the_house_does_not_have_is_refused(stage, verb, fields, said):
    table = stage(**IN_WON).start(seat1=10_000)
    play(table, "7S 7D" if verb == "decide" else "KS 2D")
    assert said in table.refusal(verb, **fields)


@pytest.mark.parametrize(
    ("level", "cash", "notices"),
    [
        (10_000_000, 2_999_999, set()),
        (10_000_000, 10_000_000, {"cash_logging"}),
        (10_000_000, 10_000_001, {"cash_logging", "cash_report"}),
        (0, 100_000_000_000, set()),
    ],
)
def test_cash_notices_come_at_the_houses_levels(stage, level, cash, notices):
    table = stage(**IN_WON | {"house": IN_WON["house"] | {"cash_report_level": level}})
    table.do("buy_in", seat=1, amount=cash)
    assert {code for code in table.alerts if code.startswith("cash")} == notices


def test_a_name_or_a_locale_changes_at_once(stage):
    table = stage().start(seat1=25)
    play(table, "KS")
    table.reconfigure(house={"name": "Riverside", "locale": "de_DE"})
    assert (table.view.house.name, table.view.house.paper) == ("Riverside", "a4")


def test_a_new_currency_and_every_amount_meant_in_it_wait_for_the_closer(stage):
    table = stage().start(seat1=40)
    play(table)
    table.do("set_limits", minimum=10, approver=FLOOR)
    before = table.view.house, table.view.limits, table.view.rules
    table.reconfigure(**IN_WON)
    table.do("cover_card")
    table.restart()
    assert (table.view.house, table.view.limits, table.view.rules) == before
    assert table.alerts["chips_pending"].text == "The new currency takes effect when the table is closed."
    table.do("buy_in", seat=1, amount=3_000)
    assert "cash_logging" in table.alerts
    table.do("acknowledge", code="cash_logging", approver=FLOOR)

    close(table, {"25": 100})
    assert (table.view.house.currency, table.view.limits.minimum) == ("KRW", Money(10_000_00))
    assert [entry.data["previous_currency"] for entry in table.entries("chips_changed")] == ["USD"]

    table.do("open_table", chips={"10000": 100}, approver=FLOOR)
    table.do("buy_in", seat=1, amount=2_999_000)
    assert table.alerts.keys().isdisjoint({"opener_differs", "cash_logging", "chips_pending"})
    assert (table.view.seats[0].usual, "rebet" in table.view.refusals) == ((), True)

    recalled = table.do("recall", round=1).recall
    assert (recalled.currency, paid_in(recalled)) == ("USD", {"25.00": 1, "5.00": 3})
    assert "played in USD" in table.refusal("void_round", round=1, **APPROVED)


def test_after_new_chips_an_old_round_is_corrected_in_its_own_and_the_opener_is_still_compared(stage):
    table = stage(**IN_EUROS).start(seat1=5)
    play(table)
    close(table, {"2.50": 10})
    tens = IN_EUROS["house"] | {"chips": {10: "blue"}}
    table.reconfigure(table={"minimum": 20}, house=tens)
    table.do("correct_wager", round=1, seat=1, initial="7.50", **APPROVED)
    table.do("open_table", chips={"10": 2}, approver=FLOOR)
    assert table.alerts["opener_differs"].text.endswith("+2 of 10, -10 of 2,50.")


def test_a_house_that_lists_no_chips_may_have_any_in_its_tray(stage):
    stage(house={"currency": "KRW", "cash_report_level": 0}).do("fill", chips={"10000": 5}, approver=FLOOR)


def test_no_opener_is_counted_while_the_new_currency_waits_for_a_difference(stage):
    table = stage().start(seat1=25)
    play(table)
    close(table)
    table.do("correct_wager", round=1, seat=1, initial=50, **APPROVED)
    table.reconfigure(**IN_WON)
    assert "still due in the old chips" in table.refusal("open_table", chips={"10000": 1}, approver=FLOOR)
    table.do("calls_done")
    table.do("open_table", chips={"10000": 1}, approver=FLOOR)
    assert table.view.house.currency == "KRW"


def test_changing_the_currency_and_back_hides_no_cash_and_no_short_opener(stage):
    table = stage()
    table.do("rate_player", seats=[1], player="P1")
    table.do("buy_in", seat=1, amount=9_000)
    close(table, {"100": 50})
    for sections in (IN_WON, IN_EUROS, {}):
        table.reconfigure(**sections)
    table.do("open_table", chips={"100": 40}, approver=FLOOR)
    table.do("rate_player", seats=[1], player="P1")
    table.do("buy_in", seat=1, amount=2_000)
    assert table.alerts.keys() >= {"cash_report", "opener_differs"}


def test_a_drop_is_in_the_currency_that_its_day_was_played_in(stage):
    def drops():
        parts = read_day(Books.of(table.table.record.journal), date(2030, 3, 1)).parts
        return {part.currency: str(part.tray.counted_drop) for part in parts}

    table = stage(**IN_EUROS)
    close(table)
    table.reconfigure(**IN_WON)
    table.do("enter_drop", amount="100.50", approver=FLOOR)
    assert drops() == {"EUR": "100.50"}

    table.do("open_table", chips={}, approver=FLOOR)
    table.wait(days=1)
    yesterday = {"day": "2030-03-01", "approver": FLOOR}
    assert table.view.drop_currencies[date(2030, 3, 1)] == ("EUR", "KRW")
    assert "played in EUR and KRW" in table.refusal("enter_drop", amount=5_000, **yesterday)
    table.do("enter_drop", amount=5_000, currency="KRW", **yesterday)
    table.do("enter_drop", amount="200.50", currency="eur", **yesterday)
    assert drops() == {"EUR": "200.50", "KRW": "5000.00"}
    table.do("enter_drop", amount=1_000, approver=FLOOR)
