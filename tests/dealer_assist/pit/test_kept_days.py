"""A range of days from what the pit keeps is always what the entries add up to."""

import os
from datetime import timedelta
from random import Random

import pytest

from dealer_assist.game.money import Money
from dealer_assist.pit import kept_days
from dealer_assist.pit.compiling import Compiler
from dealer_assist.pit.maintenance import reindex
from dealer_assist.pit.pit import open_pit
from dealer_assist.pit.shipping.summariser import keep_finished_days
from dealer_assist.pit.signing import Drop, enter_drops
from dealer_assist.reports.records import OF_A_DAY
from dealer_assist.reports.summaries import days_from, summarise
from dealer_assist.settings.house import US_LOGGING_LEVEL
from tests.dealer_assist.reports.books import (
    APPROVED,
    DAY,
    DEALERS_PIN,
    FLOAT,
    FLOOR,
    chips,
    count,
    deal,
    live_table,
)
from tests.pit import as_owner, login

RULES = {"preset": "even-money", "second_tie": "pays_double", "war_burn": 0, "card_hours": 0}
CARDS = [f"{high}{suit} {low}{suit}" for high, low in zip("AKQJT9", "573264", strict=True) for suit in "SDCH"]


def anything(table, pit, chance):
    """Something that the floor might do, if the table allows it. The roll is at 11:00 UTC."""
    last = table.view.round.number if table.view.round else 1
    some_day = max(DAY, table.view.day - timedelta(days=chance.randrange(3)))
    earlier, tray = chance.randint(max(1, last - 4), last), {"chips": chips(FLOAT), "approver": FLOOR}

    def play():
        table.ask("load_shoe")
        table.ask("wager", seat=1, initial=25)
        if not table.ask("deal").refusal:
            table.now += timedelta(minutes=chance.choice([0, 0, 12]))
            table.draw(chance.choice(CARDS))

    def near_the_roll():
        roll = table.now.replace(hour=10, minute=50)
        table.now = roll if roll > table.now else roll + timedelta(days=1)

    acts = [
        *[play] * 4,
        *[near_the_roll] * 2,
        *[lambda: table.wait(minutes=chance.choice([15, 300]))] * 2,
        *[lambda: table.ask("count_tray", **tray)] * 3,
        lambda: table.ask("close_table", **tray),
        *[
            lambda: (
                table.ask("open_table", **tray)
                and table.ask("register_cards", colours=["a", "b"], approver=FLOOR)
            )
        ]
        * 2,
        lambda: table.ask("buy_in", seat=2, amount=100),
        lambda: table.ask("void_buy_in", seat=2, **APPROVED),
        lambda: table.ask("fill", chips={"5": 20}, approver=FLOOR),
        lambda: table.ask(
            "void_slip",
            slip="fill",
            number=len(table.entries("slip_signed")) or 1,
            dealer_pin=DEALERS_PIN,
            **APPROVED,
        ),
        *[
            lambda: table.ask(
                "correct_wager", round=earlier, seat=1, initial=chance.randint(5, 99), **APPROVED
            )
        ]
        * 2,
        lambda: table.ask("enter_drop", day=f"{some_day}", amount=chance.randint(1, 99), approver=FLOOR),
        lambda: enter_drops(pit, some_day, [Drop("CW-01", "USD", Money(chance.randint(1, 99) * 100))], "Why"),
    ]
    table.now += timedelta(seconds=5)
    chance.choice(acts)()


@pytest.fixture
def read_afresh(monkeypatch):
    """The days that have been read from their entries."""
    days = []
    monkeypatch.setattr(
        kept_days, "summarise", lambda books, day, level: days.append(day) or summarise(books, day, level)
    )
    return days


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(int(os.environ.get("SUMMARY_SEEDS", "1"))))
def test_whatever_happens_later_a_kept_day_is_used_only_while_it_holds(
    stage, shipping, pit, read_afresh, seed
):
    table, chance, used = live_table(stage, rules=RULES), Random(seed), 0
    ships = shipping(table)
    for _ in range(45):
        for _ in range(2):
            anything(table, pit, chance)
        ships.ship()
        days = days_from(max(DAY, table.view.day - timedelta(days=2)), table.view.day)
        read_afresh.clear()
        for kept in filter(None, kept_days.summaries_of(pit, "CW-01", days, OF_A_DAY, US_LOGGING_LEVEL)):
            if kept.day not in read_afresh:
                used += 1
                assert kept.sheets == summarise(pit.books("CW-01"), kept.day, US_LOGGING_LEVEL).sheets
    assert used > 20


def test_a_table_keeps_its_finished_days_so_that_a_range_reads_only_today(
    stage, shipping, url, pit, read_afresh
):
    table = live_table(stage, rules=RULES).start(seat1=25)
    own = url if url.startswith("sqlite") else login(url, "cw01", table="CW-01")
    for amount, cards in enumerate(CARDS[:3], 30):
        deal(table, cards)
        table.do("correct_wager", seat=1, initial=amount, **APPROVED)
        table.wait(days=1)
        count(table, FLOAT)
    shipping(table, own).ship()
    with open_pit(own) as its_pit:
        keep_finished_days(its_pit, its_pit.statuses()["CW-01"])
    read_afresh.clear()
    [total] = Compiler(pit).compile("day", None, DAY, table.view.day).totals
    assert (total["rounds"], read_afresh) == (3, [table.view.day])
    reindex(pit)
    assert as_owner(pit, "SELECT count(*) FROM summaries") == [(0,)]


@pytest.mark.parametrize("url", ["sqlite"], indirect=True)
def test_a_round_that_spans_the_roll_and_a_drop_that_the_table_lacks_are_in_a_range(stage, shipping, pit):
    def figures():
        [total] = Compiler(pit).compile("day", None, DAY - timedelta(days=1), DAY).totals
        return total["rounds"], str(total["drop"])

    table = live_table(stage, rules=RULES).start(seat1=25)
    ships = shipping(table)
    table.wait(hours=18, minutes=-5)
    count(table, FLOAT)
    table.do("deal")
    table.wait(minutes=6)
    table.do("call_floor")
    ships.ship()
    assert figures() == (0, "0.00")
    table.do("buy_in", seat=2, amount=5)
    table.draw("KS 2D")
    count(table, FLOAT, "close_table")
    ships.ship()
    assert figures() == (1, "0.00")
    enter_drops(pit, DAY, [Drop("CW-01", "USD", Money(7_00))], None)
    assert figures() == (1, "7.00")
