"""The numeric keypad, and keys that are tapped twice or held down."""

from random import Random

import pytest
from PySide6.QtCore import QCoreApplication, QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtTest import QTest

from dealer_assist.game.cards import DECK, RANKS
from tests.ui.console.dealer import KEYPAD, UNREAD, qt_key
from ui.widgets.keypad import keypad_cap

RANK_CAPS = dict(zip("A23456789TJQK", "1234567890/.+", strict=True))
SUIT_CAPS = dict(zip("CDHS", "1234", strict=True))


def against(card, dealers):
    return (RANKS.index(card[0]) > RANKS.index(dealers[0])) - (RANKS.index(card[0]) < RANKS.index(dealers[0]))


def test_a_whole_shoe_by_keypad_alone(table):
    dealer, chance = table(table="card_checks = true", loaded=False), Random(7)
    shoe, wagers, wars, surrenders = chance.sample(DECK * 6, 312), {}, 0, 0

    def deal(count, face_up=True):
        cards = [shoe.pop() for _ in range(count)]
        for card in cards:
            if face_up and dealer.view.phase != "betting" and chance.random() < 0.05:
                dealer.draw(UNREAD)
                dealer.pad(f"{RANK_CAPS[card[0]]} {SUIT_CAPS[card[1]]}")
            else:
                dealer.draw(card)
        return cards

    dealer.pad("Enter")
    deal(1, face_up=False)
    while dealer.view.phase != "no_shoe":
        for seat in chance.sample(range(1, 8), 1 if wagers else 6):
            wagers[seat] = chance.choice((5, 10, 40, 120))
            dealer.pad(f"{seat} . {' '.join(str(wagers[seat]))} Enter")
        *cards, own = deal(2) + deal(len(wagers) - 1)
        results = {seat: against(card, own) for seat, card in zip(sorted(wagers), cards, strict=True)}
        tied = [seat for seat, result in results.items() if result == 0]
        if len(tied) > 1:
            surrenders += 1
            results[tied[-1]] = -0.5
            dealer.pad(str(tied.pop()))
        if tied:
            wars += 1
            dealer.pad("Enter")
            deal(3, face_up=False)
            *cards, own = deal(len(tied) + 1)
            results |= {
                seat: {1: 1, 0: 2, -1: -2}[against(card, own)] for seat, card in zip(tied, cards, strict=True)
            }
        assert dealer.nets[dealer.view.round.number] == {
            seat: wagers[seat] * results[seat] for seat in wagers
        }
        if len(shoe) < 78:
            dealer.pad("+")
    dealer.pad("Enter")
    assert dealer.view.batch == "blue"
    assert len(dealer.nets) > 20
    assert wars > surrenders > 0


def test_the_floor_approves_by_keypad_alone(dealer):
    dealer.wagers(25)
    dealer.draw("KH 2C")
    dealer.pad("* 1 0 7 2 Enter 1")
    dealer.pad("+ 0 6 1 2 1 5 1 5 1 8", after=0.1)
    assert dealer.strip.endswith("floor")
    dealer.pad("Enter 0 0 0 0 Enter")
    assert (dealer.calls(1), dealer.notice) == (["COLLECT 25"], "VOID Round 1")


def test_numlock_off_means_the_same(dealer):
    key = Qt.Key
    for pressed in (
        key.Key_PageDown,
        key.Key_Delete,
        key.Key_End,
        key.Key_Clear,
        key.Key_Insert,
        key.Key_Enter,
    ):
        QTest.keyClick(dealer.window, pressed, KEYPAD)
        dealer.settle()
    assert dealer.seat(3) == "wager 150"


@pytest.mark.parametrize(("platform", "cap"), [("linux", "4"), ("win32", "4"), ("darwin", None)])
def test_a_macs_arrow_keys_are_no_digits(platform, cap, monkeypatch):
    monkeypatch.setattr("sys.platform", platform)
    assert keypad_cap(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_Left, KEYPAD)) == cap
    assert keypad_cap(QKeyEvent(QEvent.Type.KeyPress, Qt.Key.Key_4, KEYPAD)) == "4"


@pytest.mark.parametrize("noticed_by_qt", [True, False])
def test_a_held_key_does_not_repeat(dealer, noticed_by_qt):
    dealer.pad("1 .")
    QTest.keyPress(dealer.window, qt_key("7"), KEYPAD)
    for instant in range(700, 900, 40):
        for kind in (QEvent.Type.KeyRelease, QEvent.Type.KeyPress):
            repeat = QKeyEvent(kind, qt_key("7"), KEYPAD, "7", noticed_by_qt)
            repeat.setTimestamp(instant)
            QCoreApplication.sendEvent(dealer.window, repeat)
    QTest.keyRelease(dealer.window, qt_key("7"), KEYPAD)
    dealer.pad("Enter")
    assert dealer.seat(1) == "wager 7"


def test_a_key_pressed_before_the_last_is_lifted_keeps_its_turn(dealer):
    for act, cap in (
        (QTest.keyPress, "3"),
        (QTest.keyPress, "2"),
        (QTest.keyRelease, "3"),
        (QTest.keyRelease, "2"),
    ):
        act(dealer.window, qt_key(cap), KEYPAD)
    dealer.settle()
    assert dealer.seat(3) == "wager 10"


def test_digits_count_every_press(dealer):
    dealer.pad("3 3 3 . 1 1 1 Enter", after=0)
    assert dealer.seat(3) == "wager 111"


@pytest.mark.parametrize("keypad", [False, True])
def test_a_double_tap_does_not_press_the_key_that_takes_its_place(dealer, keypad):
    dealer.wagers(25, 25)
    dealer.draw("7D 7H 7C")
    dealer.press("Seat 1 surrenders", keypad=keypad)
    dealer.press("Seat 1 to war", keypad=keypad, after=0.1)
    assert dealer.calls(1) == ["TAKE half 12.50"]
    dealer.press("Seat 1 to war", keypad=keypad, after=0.5)
    assert dealer.view.round.hands[0].decision.choice == "war"


def test_a_double_tap_on_a_tie_spot_counts_once(dealer):
    dealer.wagers((25, 5))
    dealer.touch_tie_spot(1)
    dealer.touch_tie_spot(1, after=0.1)
    assert dealer.tie_spot(1) == "none"


def test_a_badge_shown_at_the_wrong_moment_presses_nothing(dealer):
    dealer.wagers(25, 10)
    dealer.draw("KH 2C")
    dealer.touch("Correct", "Seat skipped", "Seat 1", "Preview")
    dealer.swipe("1234")
    assert dealer.notice == "PREVIEW Round 1"
    assert not dealer.view.round.corrected
