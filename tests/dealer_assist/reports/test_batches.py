import pytest

from dealer_assist.game.cards import DECK
from dealer_assist.reports.batches import read_batches, read_batches_on
from dealer_assist.reports.books import Books
from tests.dealer_assist.reports.books import APPROVED, DAY, FLOOR, NEXT_DAY, deal, live_table


@pytest.fixture
def table(stage):
    """The red batch dealt round 1 and has been counted again, and the blue is in the shoe, with round 2."""
    table = live_table(stage, rules={"preset": "pennsylvania"}, shuffler={"driver": "serial", "port": "x"})
    table.shuffle()
    deal(table.start(seat1=25), "2C 9S")
    table.shuffle()
    next_shoe(table)
    deal(table, "KD 5C")
    table.shuffle()
    return table


def next_shoe(table):
    table.do("cover_card")
    table.start()


def lives(table, day=DAY):
    return read_batches(Books.of(table.table.record.journal), day).lives


def faults(life):
    return [
        (each.found.what, each.last_good.what, [round.number for round in each.rounds])
        for each in life.faults
    ]


def test_a_life_runs_from_registration_to_retirement_on_every_day_that_it_touches(table):
    table.do("damaged_card", card="9H")
    for card in ("9D", "9H"):
        table.do("replace_card", card="9H", approver=FLOOR)
        table.draw(card)
    table.wait(hours=20)
    table.do("register_cards", colours=["green", "red"], approver=FLOOR)
    red, blue = lives(table)
    assert [each.what for each in red.history] == ["registered", "shuffled", "loaded", "shuffled", "retired"]
    assert [(each.what, each.detail) for each in blue.history[1:-1]] == [
        ("shuffled", "By the shuffler; counted 312"),
        ("loaded", "Shoe 2"),
        ("damaged", "9H"),
        ("replacement refused", "The shoe read another card"),
        ("replaced", "9H; read by the shoe"),
    ]
    assert [life.colour for life in lives(table, NEXT_DAY)] == ["red", "blue", "green", "red"]
    assert not red.faults + blue.faults
    both_days = read_batches_on(Books.of(table.table.record.journal), [DAY, NEXT_DAY])
    assert [report.lives for report in both_days] == [lives(table), lives(table, NEXT_DAY)]


def test_a_short_count_doubts_only_that_batchs_rounds_since_its_last_good_count(table):
    table.do("cover_card")
    table.start(seat2=(50, 5))
    deal(table, "3H JD 8C")
    deal(table, "AC 4S TH")
    table.shuffle()
    next_shoe(table)
    deal(table, "6D QH 7S")
    table.shuffle(counted=311)
    table.wait(days=2)
    table.do("void_round", round=4, **APPROVED)
    red, blue = lives(table)
    assert (faults(red), faults(blue)) == ([("held", "shuffled", [3, 4])], [])
    third, fourth = red.faults[0].rounds
    assert [(hand.seat, hand.initial, hand.tie) for hand in third.hands] == [(1, 25_00, 0), (2, 50_00, 5_00)]
    assert fourth.void


def test_a_surplus_card_goes_back_to_the_inspection_since_a_count_cannot_see_a_swap(table):
    next_shoe(table)
    for other in ("2D", "9C", "KH", "5S", "JD", "3C", "8S"):
        deal(table, f"{other} 4H")
    assert faults(lives(table)[0]) == [("flagged", "registered", [1, *range(3, 10)])]


def test_cards_in_order_doubt_one_shoe_with_whatever_the_floor_let_it_deal_afterwards(table):
    next_shoe(table)
    cards = iter(["2H", "3H", "4H", "5H", "6H", "7H", "8H", "9H", "TH", "JH", "QH", "KH"])
    while "ordered_cards" not in table.alerts:
        deal(table, f"{next(cards)} {next(cards)}")
    table.do("rule_on_cards", ruling="play_on", **APPROVED)
    deal(table, "3S KC")
    red, _ = lives(table)
    assert faults(red) == [("flagged", "shuffled", list(range(3, table.view.round.number + 1)))]
    assert red.history[-1].detail == "Play on; seen on video"


def test_a_check_is_proof_if_it_is_clean_and_one_fault_if_it_is_not(stage):
    table = live_table(stage, rules={"preset": "even-money", "decks_per_shoe": 1})
    for cards, through in (("2C 9S", DECK), ("KD 5C", [card for card in DECK if card != "AS"])):
        deal(table.start(seat1=25), cards)
        table.do("cover_card")
        table.do("check_batch", approver=FLOOR)
        table.draw(" ".join(through))
        table.do("finish_check")
    [red] = lives(table)
    assert faults(red) == [("checked", "checked", [2])]
    assert red.faults[0].found.detail == "AS missing"
