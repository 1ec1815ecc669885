"""How soon the checks catch a crooked game, and what they cost."""

from collections import Counter
from dataclasses import replace
from random import Random
from statistics import median
from time import process_time

import pytest

from dealer_assist.game.money import ZERO
from dealer_assist.game.notation import PLAIN
from dealer_assist.protection.late_changes import LOWERED_ONCE_IN, lowered_losing_wagers
from dealer_assist.protection.repeated import RECENT_SHOES
from dealer_assist.protection.shoe_checks import ShoeChecks
from dealer_assist.protection.surveillance import concerns
from tests.dealer_assist.game.felt import wager
from tests.dealer_assist.protection import shoes
from tests.dealer_assist.protection.floor import Table, voided

DECK_COUNTS = range(1, 17)
UNKNOWN = {"all read": (), "1 unknown": (3,), "3 unknown": (3, 4, 5)}


def report(name, catch):
    """`catch(decks, unknown)` stages one fault. Returns the most cards needed with all of them read."""
    needed = {
        case: [catch(decks, unknown) for decks in DECK_COUNTS for _ in range(40)]
        for case, unknown in UNKNOWN.items()
    }
    figures = (f"{case}: median {median(cards):.0f}, most {max(cards)}" for case, cards in needed.items())
    print(f"\n{name:20}", "; ".join(figures), end=" ")
    return max(needed["all read"])


@pytest.mark.parametrize("stack", [*shoes.SORTED, shoes.riffled_whole, shoes.riffled_by_deck])
def test_cards_to_catch_an_order(stack):
    random = Random(1)

    def catch(decks, unknown):
        start = random.randrange(52 * decks - (14 if stack in shoes.SORTED else 40))
        return shoes.cards_to_catch("ordered_cards", stack(random, decks), start, unknown=unknown)

    allowed = 9 if stack is shoes.ranks_together else 8 if stack in shoes.SORTED else 40
    assert report(stack.__name__, catch) <= allowed


@pytest.mark.parametrize("way", [1, -1])
def test_cards_to_catch_a_repeat(way):
    random = Random(2)

    def catch(decks, unknown):
        recent = [shoes.shuffled(random, decks) for _ in range(RECENT_SHOES)]
        again, start = random.choice(recent)[::way], random.randrange(52 * decks - 14)
        return shoes.cards_to_catch("repeated_cards", again, start, recent=recent, unknown=unknown)

    assert report("repeat" if way > 0 else "repeat, backwards", catch) <= 8


@pytest.mark.parametrize("decks", [1, 6, 8, 16])
def test_shoes_that_show_an_extra_card(decks):
    random, shown, trials = Random(3), 0, 400
    for _ in range(trials):
        shoe = shoes.shuffled(random, decks)
        extra = random.choice(shoe)
        shoe.insert(random.randrange(len(shoe) + 1), extra)
        dealt = shoe[: 39 * decks]
        caught = shoes.caught_at("surplus_card", ShoeChecks.start(decks, False, []), dealt)
        assert (caught is not None) == (dealt.count(extra) > decks)
        shown += caught is not None
    print(f"\n{decks:2} decks: an extra card shows in {shown / trials:.0%} of shoes", end=" ")


def test_time_for_a_card():
    random, each = Random(4), {}
    for decks in (1, 6, 8, 16):
        recent = [shoes.shuffled(random, decks) for _ in range(RECENT_SHOES)]
        dealt = [shoes.shuffled(random, decks) for _ in range(400 // decks)]
        began = process_time()
        watches = [ShoeChecks.start(decks, False, recent) for _ in dealt]
        started = process_time()
        for watch, shoe in zip(watches, dealt, strict=True):
            shoes.after(watch, shoe)
        each[decks] = (process_time() - started) / sum(map(len, dealt))
        to_start = (started - began) / len(dealt)
        print(
            f"\n{decks:2} decks: {each[decks] * 1e3:.3f} ms a card, {to_start * 1e3:.1f} ms to start", end=" "
        )
    # Sixteen times the cards to remember must not mean anything like sixteen times the work.
    assert each[16] < 3 * each[1]


def test_rounds_to_raise_a_concern():
    def knows_the_cards(table):
        return table.deal({1: wager(25)}, only_if=lambda nets: nets[1] > ZERO or table.random.random() < 0.1)

    def raises_winners(table):
        return table.deal({1: wager(25)}, late=lambda _, nets: {1: wager(50)} if nets[1] > ZERO else {})

    def voids_losers(table):
        seats = table.deal({1: wager(25), 2: wager(25)})
        return voided(seats) if seats[0].net < ZERO and table.random.random() < 0.25 else seats

    def lowers_losers(table):
        seats = table.deal({1: wager(50)}, late=lambda _, nets: {1: wager(25)} if nets[1] < ZERO else {})
        return [replace(seat, lowered_by=table.dealer) for seat in seats]

    for code, cheat in (
        ("lowered_wagers", lowers_losers),
        ("player_win", knows_the_cards),
        ("late_changes", raises_winners),
        ("clustered_corrections", voids_losers),
    ):
        needed = []
        for seed in range(30):
            table, seats = Table(Random(seed)), []
            while len(seats) < 4000 and code not in {concern.code for concern in concerns(seats)}:
                seats += cheat(table)
            needed.append(seats[-1].round)
        print(f"\n{cheat.__name__:16} median {median(needed):.0f} rounds, most {max(needed)}", end=" ")
        assert max(needed) < 1000


def test_concerns_on_honest_days():
    """1,500 rounds a day with uneven wagers, three dealers, and one round in 50 changed or corrected."""
    random, raised, days, spent = Random(5), Counter(), 100, 0.0

    def any_wager():
        return wager(random.choice([10, 10, 25, 25, 100, 500]), random.choice([0, 0, 5, 25]))

    for day in range(days):
        table, seats = Table(random), []
        for number in range(1500):
            table.dealer, slip = f"D{number // 60 % 3}", random.random()
            wagers = {seat: any_wager() for seat in range(1, 2 + day % 7)}
            dealt = table.deal(wagers, late=(lambda *_: {1: any_wager()}) if slip < 0.01 else None)
            if slip > 0.99:
                dealt = voided(dealt) if slip > 0.997 else [replace(s, correction_gain=ZERO) for s in dealt]
            seats += dealt
        began = process_time()
        raised.update(concern.code for concern in concerns(seats))
        spent += process_time() - began
    print(f"\n{days} honest days: {dict(raised) or 'no concerns'}, {spent / days:.2f} s a day", end=" ")
    assert raised.total() <= days // 20


def test_lowered_wagers_of_honest_dealers():
    """Each lowers a carried amount 200 times, blind to the cards. One in three is a Tie Wager taken off."""
    random, raised, dealers, each = Random(6), 0, 1_000, 200
    for _ in range(dealers):
        table, seats = Table(random), []
        for _ in range(each):
            before = random.choice([wager(50), wager(100), wager(25, 5)])
            seats += table.deal({1: before}, late=lambda *_: {1: wager(25)})
        lowered = [replace(seat, lowered_by=table.dealer) for seat in seats]
        raised += len(list(lowered_losing_wagers(lowered, PLAIN)))
    print(f"\n{dealers * each:,} honest lowerings: {raised} concerns", end=" ")
    assert raised <= dealers * each / LOWERED_ONCE_IN
