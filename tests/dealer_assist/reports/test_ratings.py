from fractions import Fraction

import pytest

from dealer_assist.game.money import Money
from tests.dealer_assist.reports.books import (
    APPROVED,
    FLOAT,
    added_up,
    books,
    count,
    deal,
    live_table,
    written,
)

WAR_EDGE, TIE_EDGE, TIE_CHANCE = Fraction(23138, 993023), Fraction(58, 311), Fraction(23, 311)
LOGGING_LEVEL = Money.parse(3_000)


def test_a_rating_is_of_the_rounds_really_dealt_without_wagers_for_the_dealer(stage):
    table = live_table(stage).start(seat1=(100, 10), seat2=50, seat3=25)
    deal(table, "2C 3D 4H 9S")
    table.do("rate_player", seats=[1, 2], player="P7")
    table.do("wager", seat=2, initial=50, tie=0, for_dealer=5)
    deal(table, "KD 5C AH 8C")
    deal(table, "6S QH 2D TC")
    table.do("void_round", **APPROVED)
    table.do("rate_player", seats=[1, 2])
    deal(table, "JC 3S 7H 5D")
    day = books(table)
    [rating] = day.ratings
    assert (rating.player, rating.play.rounds, rating.play.hands) == ("P7", 1, 2)
    assert written(rating.play, "wagered", "average_wager", "win") == ["160.00", "75.00", "-40.00"]
    assert rating.play.expected == pytest.approx(150_00 * WAR_EDGE + 10_00 * TIE_EDGE)
    assert day.play.expected == pytest.approx((3 * 175_00 + 5_00) * WAR_EDGE + 30_00 * TIE_EDGE)


def test_each_round_is_rated_by_its_own_rules(stage):
    table = live_table(stage).start(seat1=100)
    deal(table, "2C 9S")
    table.do("cover_card")
    table.reconfigure(table={"practice": False}, rules={"preset": "even-money"})
    deal(table.start(seat1=100), "KD 5C")
    assert books(table).play.expected == pytest.approx(100_00 * (0.023301 + 0.028771), abs=0.01)


def test_a_surrender_adds_what_it_gives_away_so_always_surrendering_has_its_exact_edge(stage):
    table = live_table(stage).start(seat1=100)
    deal(table, "7C 7D")
    table.do("decide", seat=1, choice="surrender")
    given_away = books(table).play.expected / 100_00 - WAR_EDGE
    assert WAR_EDGE + TIE_CHANCE * given_away == pytest.approx(Fraction(23, 622))


def test_cash_counts_from_before_the_number_was_given_and_not_once_it_is_void(stage):
    table = live_table(stage)
    table.do("buy_in", seat=1, amount=2_000)
    table.do("buy_in", seat=2, amount=900)
    table.do("rate_player", seats=[1], player="P7")
    table.do("buy_in", seat=1, amount=9_000)
    assert books(table).ratings[0].cash_notice(LOGGING_LEVEL) == "report"
    table.do("void_buy_in", seat=1, **APPROVED)
    [rating] = books(table).ratings
    assert (str(rating.cash), rating.cash_notice(LOGGING_LEVEL)) == ("2000.00", None)


@pytest.mark.parametrize(
    ("second", "notice"), [(999, None), (1_000, "log"), (8_000, "log"), (8_000.01, "report")]
)
def test_a_players_play_and_cash_add_up_across_tables(stage, second, notice):
    tables = [live_table(stage), live_table(stage, table={"id": "CW-02"})]
    for table, cash in zip(tables, (2_000, second), strict=True):
        table.do("rate_player", seats=[1], player="P7")
        table.do("buy_in", seat=1, amount=cash)
        deal(table.start(seat1=25), "2C 9S")
    [rating] = added_up("player", *map(books, tables))
    assert (rating["tables"], rating["rounds"], str(rating["actual_win"])) == (["CW-01", "CW-02"], 2, "50.00")
    assert rating["cash_notice"] == added_up("cash", *map(books, tables))[0]["cash_notice"] == notice


def test_the_pits_win_waits_for_every_tray(stage):
    tables = [live_table(stage), live_table(stage, table={"id": "CW-02"})]
    for table in tables:
        table.do("buy_in", seat=1, amount=100)
        deal(table.start(seat1=25), "2C 9S")
    for table in tables:
        assert added_up("day", *map(books, tables))[0]["win"] is None
        count(table, FLOAT - 75, "close_table")
    [whole] = added_up("day", *map(books, tables))
    said = [str(whole[name]) for name in ("tables", "drop", "win", "card_win", "hold")]
    assert said == ["2", "200.00", "50.00", "50.00", "0.25"]
