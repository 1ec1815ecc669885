"""The window itself: its size, its names, its sign, and what it does with a fault."""

import signal
import subprocess
import sys
from itertools import combinations

import pytest
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QAbstractButton, QApplication

from tests.ui.console import screenshots
from tests.ui.console.dealer import UNREAD
from ui.console.keys import KeyButton
from ui.console.panel_stack import PanelStack
from ui.console.window import ConsoleWindow
from ui.widgets.application import report_exception

WIDESCREEN = (1067, 600)
MILLIMETRES_A_PIXEL = 345 / WIDESCREEN[0]
"""On a 15.6 inch screen. Any finer one of that shape has the same layout."""


def test_in_every_state_each_target_is_named_20_mm_across_and_clear_of_the_seats(qapp, qtbot):
    for state, window in screenshots.photographs(WIDESCREEN):
        window.repaint()
        assert QApplication.activeModalWidget() is None
        buttons = [button for button in window.findChildren(QAbstractButton) if button.isVisible()]
        for button in buttons:
            assert button.accessibleName(), state
            assert min(button.width(), button.height()) * MILLIMETRES_A_PIXEL >= 20, (
                state,
                button.accessibleName(),
            )
            assert button.parentWidget().rect().contains(button.rect().center() + button.pos()), state
        keys = [button for button in buttons if isinstance(button, KeyButton)]
        caps = [key.key.cap for key in keys if key.key.cap]
        assert len(caps) == len(set(caps)), state
        for one, other in combinations([*keys, *([window.felt, window.strip] if keys else [])], 2):
            shared = one.geometry() & other.geometry()
            assert min(shared.width(), shared.height()) <= 1, (state, one.accessibleName())


def test_a_window_that_has_followed_the_cards_looks_like_one_opened_afresh(table, qtbot):
    """A card redraws only what it may have changed."""
    dealer = table()
    dealer.wagers((25, 5), None, 10, 50)
    for move in f"7D 7H 2S 7C tie war 2C 3C 4C KS 9C {UNREAD} key 5D 5H mark {UNREAD} key 5C war 2D".split():
        if move == "war":
            dealer.touch("All to war")
        elif move == "tie":
            dealer.do("decide", seat=1, choice="war", tie=5)
        elif move == "key":
            dealer.touch("Q", "Hearts")
        elif move == "mark":
            dealer.camera_sees("confirmed", "unsure")
        else:
            dealer.draw(move)
        qtbot.addWidget(fresh := ConsoleWindow(PanelStack(dealer.console, dealer.view, None, None, None)))
        fresh.resize(dealer.window.size())
        assert dealer.window.grab().toImage() == fresh.grab().toImage(), move


def test_five_calls_leave_the_cards_their_size_and_their_index(table):
    dealer = table(table="seats = 9")
    dealer.do("wager", seat=1, initial=25, tie=5, for_dealer=5)
    seat = dealer.window.felt.seats[1]
    cards = seat.cards.geometry()
    dealer.draw("7D 7C")
    dealer.do("decide", seat=1, choice="war", tie=5)
    dealer.draw("2C 2D 2H 9S 9C")
    assert len(dealer.calls(1)) == 5
    assert seat.lines.box.height() / 5 >= 30
    assert seat.cards.geometry() == cards
    assert seat.lines.y() - cards.y() > cards.height() / 2
    dealer.do("deal")
    assert seat.cards.geometry() == cards


def test_a_screen_reader_can_press_a_key(dealer):
    dealer.button("Call floor").click()
    dealer.settle()
    assert dealer.strip == "The floor has been called."


def test_a_kiosk_fills_the_screen_and_cannot_be_closed_from_it(table):
    window = table(kiosk=True).window
    assert window.isFullScreen()
    QApplication.sendEvent(window.windowHandle(), QCloseEvent())
    assert window.isVisible()


def test_an_exception_in_a_slot_is_logged_and_shown_until_it_is_seen(dealer, monkeypatch, caplog):
    monkeypatch.setattr(sys, "excepthook", report_exception)
    dealer.window.felt.seats[1].touched.connect(lambda: 1 / 0)
    dealer.touch_seat(1)
    assert "ZeroDivisionError" in caplog.text
    dealer.wagers(25)
    dealer.draw("KH 2C")
    assert dealer.strip.startswith("Software fault (ZeroDivisionError)")
    assert dealer.calls(1) == ["PAY 25"]
    dealer.pad("* /")
    assert dealer.strip == "Settle seat 1."


def test_what_stops_the_game_does_not_wait_behind_a_panel(dealer):
    dealer.touch("Menu")
    dealer.do("damaged_card", card="9H")
    assert "damaged" in dealer.strip


@pytest.mark.parametrize("stop", [signal.SIGTERM, signal.SIGINT])
def test_the_console_collects_its_own_garbage_and_a_signal_ends_it_cleanly(tmp_path, stop):
    (tmp_path / "table.toml").write_text('[table]\nid = "T"\n[rules]\npreset = "home"\n')
    program = (
        "import gc, sys, pathlib; from dealer_assist.config import load_config;"
        "from ui.console.console import run_console;"
        "from ui.widgets.application import make_application; from PySide6.QtCore import QTimer;"
        "make_application(); QTimer.singleShot(0, lambda: print('up', gc.isenabled(), flush=True));"
        "sys.exit(run_console(load_config(pathlib.Path(sys.argv[1])), sign=True, kiosk=True))"
    )
    command = [sys.executable, "-c", program, str(tmp_path / "table.toml")]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True) as console:
        assert console.stdout.readline() == "up False\n", console.stderr.read()
        console.send_signal(stop)
        _, errors = console.communicate(timeout=60)
    assert (console.returncode, "Traceback" in errors) == (0, False)
