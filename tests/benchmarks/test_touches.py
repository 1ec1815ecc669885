"""Touches a round on the real console, at a seven-seat table whose players bet as real ones do.

Three seats in five change amount each round, a third of those to one that is no quick amount. Now and then a
player leaves, joins or moves. Wars, surrenders, cover cards and loads are counted too.
"""

from random import Random

import pytest

from dealer_assist.game.cards import DECK
from tests.ui.console.dealer import at_the_table

SEATS, ROUNDS = range(1, 8), 300
CHANGES, TO_ANOTHER_AMOUNT, SURRENDERS = 3 / 5, 1 / 3, 1 / 10
LEAVES, JOINS, MOVES = 1 / 20, 1 / 2, 1 / 3
"""In a round, for the whole table. Nobody joins or moves while every seat is taken."""
OTHER_AMOUNTS = (30, 35, 40, 45, 60, 65, 85, 110, 125)
CARDS, BEHIND_THE_COVER_CARD = 312, 78
CARD_SECONDS = 1
AIM = 12


def take_wagers(dealer, wagers, chance, keypad):
    def another_amount(seat):
        quick = [amount.cents // 100 for amount in dealer.view.quick_amounts]
        amounts = OTHER_AMOUNTS if chance.random() < TO_ANOTHER_AMOUNT else quick
        return chance.choice([amount for amount in amounts if amount != wagers.get(seat)])

    def empty():
        return [seat for seat in SEATS if seat not in wagers]

    if wagers and empty() and chance.random() < MOVES:
        seat, to = chance.choice(sorted(wagers)), chance.choice(empty())
        wagers[to] = wagers.pop(seat)
        dealer.moves(seat, to, keypad=keypad)
    joining = [chance.choice(empty())] if empty() and chance.random() < JOINS else []
    if len(wagers) > 2 and chance.random() < LEAVES:
        seat = chance.choice(sorted(wagers))
        del wagers[seat]
        dealer.leaves(seat, keypad=keypad)
    changing = [seat for seat in sorted(wagers) if chance.random() < CHANGES]
    for seat in sorted(changing + joining) if wagers else SEATS:
        wagers[seat] = another_amount(seat)
        dealer.bets(seat, wagers[seat], keypad=keypad)


def play_round(dealer, shoe, chance, keypad):
    finished = len(dealer.nets)
    while len(dealer.nets) == finished:
        if dealer.view.phase == "decision":
            for hand in dealer.view.round.hands:
                if hand.may_decide and chance.random() < SURRENDERS:
                    dealer.press(f"Seat {hand.seat} surrenders", keypad=keypad)
            if dealer.view.phase == "decision":
                dealer.press("All to war", keypad=keypad)
        else:
            dealer.draw(shoe.pop())
            dealer.clock += CARD_SECONDS
            if len(shoe) == BEHIND_THE_COVER_CARD:
                dealer.press("Cover card", keypad=keypad)


@pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])
def test_mean_touches_a_round(qapp, tmp_path, keypad):
    chance, shoe, wagers, seated = Random(1), [], {}, 0
    with at_the_table(tmp_path, table="card_checks = true", loaded=False) as dealer:
        for _ in range(ROUNDS):
            if dealer.view.phase == "no_shoe":
                shoe = chance.sample(DECK * 6, CARDS)
                dealer.press(f"Load {dealer.view.next_batch.colour}", keypad=keypad)
                dealer.draw(shoe.pop())
            take_wagers(dealer, wagers, chance, keypad)
            play_round(dealer, shoe, chance, keypad)
            assert {hand.seat: hand.wager.initial.cents // 100 for hand in dealer.view.round.hands} == wagers
            seated += len(wagers)

    mean, how = dealer.touches / ROUNDS, "keypad" if keypad else "touch"
    print(f"\n{mean:.2f} touches a round by {how}, over {ROUNDS} rounds with {seated / ROUNDS:.1f} players")
    assert keypad or mean <= AIM
