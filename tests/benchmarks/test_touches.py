"""Touches a round on the real console, at a seven-seat table where a quarter of the seats change amount."""

from random import Random

import pytest

from dealer_assist.game.cards import DECK
from tests.ui.console.dealer import at_the_table

SEATS, ROUNDS = range(1, 8), 300
CHANGES, SURRENDERS = 1 / 4, 1 / 10
AMOUNTS = (5, 10, 15, 20, 25, 35, 50, 75, 100, 150)
CARDS, BEHIND_THE_COVER_CARD = 312, 78
AIM = 4.5


def change_wager(dealer, seat, amount, keypad):
    """By its preset, if the console offers one; and figure by figure if it does not."""
    dealer.pad(str(seat)) if keypad else dealer.touch_seat(seat)
    offered = any(key.accessibleName() == str(amount) for key in dealer.keys)
    dealer.press(*([str(amount)] if offered else ["Other amount", *str(amount), "OK"]), keypad=keypad)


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
            if len(shoe) == BEHIND_THE_COVER_CARD:
                dealer.press("Cover card", keypad=keypad)


@pytest.mark.parametrize("keypad", [False, True], ids=["touch", "keypad"])
def test_mean_touches_a_round(qapp, tmp_path, keypad):
    chance, shoe = Random(1), []
    usual = {seat: chance.sample(AMOUNTS, 3) for seat in SEATS}
    wagers = dict.fromkeys(SEATS)
    with at_the_table(tmp_path, table="card_checks = true", loaded=False) as dealer:
        for _ in range(ROUNDS):
            if dealer.view.phase == "no_shoe":
                shoe = chance.sample(DECK * 6, CARDS)
                dealer.press(f"Load {dealer.view.next_batch.colour}", keypad=keypad)
                dealer.draw(shoe.pop())
            for seat in SEATS:
                if wagers[seat] is None or chance.random() < CHANGES:
                    wagers[seat] = chance.choice([amount for amount in usual[seat] if amount != wagers[seat]])
                    change_wager(dealer, seat, wagers[seat], keypad)
            play_round(dealer, shoe, chance, keypad)
            assert {hand.seat: hand.wager.initial.cents // 100 for hand in dealer.view.round.hands} == wagers

    mean = dealer.touches / ROUNDS
    print(f"\n{mean:.2f} touches a round by {'keypad' if keypad else 'touch'}, over {ROUNDS} rounds")
    assert mean <= AIM
