"""A dealer at the real console of a real table, with a Bee-Tek shoe on a pty. It counts its own touches."""

import json
import os
import re
import time
import tty
from contextlib import contextmanager
from unittest.mock import patch

from PySide6.QtCore import QCoreApplication, QEvent, QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QWidget

from dealer_assist.config import load_config
from dealer_assist.table.api.commands import COMMANDS
from dealer_assist.table.api.signals import CardVerdict, FeltVerdict
from dealer_assist.table.storage.record import read_record
from tests.new_files import new_journal
from ui.console.console import open_console
from ui.console.keypad_map import HOLD
from ui.console.keys import KeyButton

FLOOR = {"badge": "floor", "pin": "0000"}
UNREAD = "??"
LIVE = {"table": "practice = false\ncard_checks = true", "loaded": False}

KEYPAD = Qt.KeyboardModifier.KeypadModifier
_PATIENCE_SECONDS = 30


def at_the_house(sections, **table):
    """IN_WON or its like, as settings for `at_the_table` with nine seats."""
    house = dict(sections["house"])
    chips = house.pop("chips")

    def lines(settings, quote=""):
        return "\n".join(f"{quote}{key}{quote} = {json.dumps(value)}" for key, value in settings.items())

    more = "\n".join(("[house]", lines(house), "[house.chips]", lines(chips, quote='"')))
    return {"table": lines({"seats": 9} | sections["table"] | table), "more": more}


def qt_key(cap):
    return Qt.Key.Key_Enter if cap == "Enter" else Qt.Key(ord(cap))


def spaced(cap):
    return " ".join(cap) if cap.isdigit() else cap


@contextmanager
def at_the_table(
    folder, *, table="", rules="", shoe=None, shuffler='driver = "manual"', more="", loaded=True, **options
):
    """The texts go into table.toml, `more` as whole sections. With `loaded`, a shoe is in play and burned."""
    wire, port = os.openpty()
    tty.setraw(port)
    settings = {"id": '"CW-01"', "practice": "true", "quiet_seconds": "0", "stall_seconds": "3600"}
    # Staged rounds use the same few cards again and again.
    settings["card_checks"] = "false"
    settings |= dict(line.split(" = ") for line in table.splitlines())
    lines = "\n".join(f"{key} = {value}" for key, value in settings.items())
    shoe = shoe or f'port = "{os.ttyname(port)}"'
    more += "" if "[sound]" in more else "\n[sound]\nenabled = false"
    path = folder / "table.toml"
    path.write_text(f"[table]\n{lines}\n[rules]\n{rules}\n[shoe]\n{shoe}\n[shuffler]\n{shuffler}\n{more}")
    new_journal(folder / "data")
    try:
        with open_console(load_config(path), **options) as console:
            dealer = Dealer(console, wire, folder / "data")
            with patch("ui.console.panel_stack.monotonic", lambda: dealer.clock):
                dealer.wait(lambda: dealer.view.devices["shoe"] == "online")
                if loaded:
                    dealer.do("load_shoe")
                    if dealer.view.burns_due:
                        dealer.do("burn") if dealer.view.keyed_cards else dealer.draw("2C")
                yield dealer
    finally:
        QCoreApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
        os.close(wire)
        os.close(port)


class Dealer:
    def __init__(self, console, wire, data):
        self.console, self.window, self.wire = console, console.window, wire
        self._data = data
        self.touches = 0
        self.clock = 0.0
        self.nets = {}
        """Each round's latest result, by seat."""
        console.reported.connect(self._note)

    def _note(self, report):
        for settled in report.settled:
            self.nets[settled.round] = {seat.seat: seat.net.cents / 100 for seat in settled.seats}

    @property
    def view(self):
        return self.console.view

    def wait(self, condition):
        give_up = time.monotonic() + _PATIENCE_SECONDS
        QCoreApplication.processEvents()
        while not condition():
            assert time.monotonic() < give_up, f"waited in vain; the strip says: {self.strip}"
            time.sleep(0.0005)
            QCoreApplication.processEvents()

    def settle(self):
        # In place of the wait that tells a person's key from the first of a reader's.
        self.window.input.bursts.pause()
        self.wait(lambda: not self.window.stack.unanswered)

    # Straight to the table

    def do(self, verb, **fields):
        answer = self.console.submit(COMMANDS[verb](**fields))
        assert answer.result(_PATIENCE_SECONDS).refusal is None, answer.result().refusal
        self.settle()

    def wagers(self, *amounts):
        """From seat 1: an Initial Wager, or that and a Tie Wager, or None for an empty seat."""
        for seat, amount in enumerate(amounts, 1):
            if amount:
                initial, tie = amount if isinstance(amount, tuple) else (amount, 0)
                self.do("wager", seat=seat, initial=initial, tie=tie)

    def sees(self, *amounts):
        """As `wagers`, from a sensor."""
        for seat, amount in enumerate(amounts, 1):
            initial, tie = amount if isinstance(amount, tuple) else (amount or 0, 0)
            self.do("chips_seen", seat=seat, initial=initial, tie=tie, paid=0)

    def draw(self, cards):
        for card in cards.split():
            drawn = self.view.cards_drawn
            self.pass_through(card)
            self.wait(lambda drawn=drawn: self.view.cards_drawn > drawn)
        self.settle()

    def pass_through(self, *cards):
        for card in cards:
            said = "Alarm:E3 Card Not Read" if card == UNREAD else f"Card:{card}"
            os.write(self.wire, f"[Game]<{said}>".encode())

    def signal(self, signal):
        before = self.view
        self.console.table.report(signal)
        self.wait(lambda: self.view != before)

    def camera_sees(self, *marks, **verdict):
        """A mark for each face-up card, in the order drawn."""
        round_ = self.view.round
        cards = [draw for draw in round_.draws if draw.face != "down"]
        seen = (CardVerdict(c.draw, c.place, c.card, mark) for c, mark in zip(cards, marks, strict=True))
        self.signal(FeltVerdict(round_.number, tuple(seen), **verdict))

    def recorded(self, kind):
        """The data of each journal entry of that kind."""
        with read_record(self._data) as record:
            entries = [json.loads(row.body) for row in record.journal.rows()]
        return [entry["data"] for entry in entries if entry["kind"] == kind]

    def unplug_the_shoe(self):
        nowhere = os.open(os.devnull, os.O_WRONLY)
        os.dup2(nowhere, self.wire)
        os.close(nowhere)
        self.wait(lambda: self.view.devices["shoe"] == "offline")

    # Touches and keys

    def button(self, name):
        found = [key for key in self.keys if key.accessibleName() == name]
        assert len(found) == 1, f"{name!r} among {[key.accessibleName() for key in self.keys]}"
        return found[0]

    def touch(self, *names, after=1.0):
        for name in names:
            self._tap(self.button(name), after=after)

    def press(self, *names, keypad, after=1.0):
        """By touch, or by the keypad number printed on each key."""
        for name in names:
            cap = self.button(name).key.cap
            if not keypad:
                self.touch(name, after=after)
            elif cap.startswith(HOLD):
                self.hold(cap.removeprefix(HOLD))
            else:
                self.pad(spaced(cap), after)

    def pick_seat(self, seat, *, keypad):
        self.pad(str(seat)) if keypad else self.touch_seat(seat)

    def bets(self, seat, amount, *, keypad):
        """The seat, then its quick amount or else its digits."""
        self.pick_seat(seat, keypad=keypad)
        if self.offered(str(amount)):
            self.press(str(amount), keypad=keypad)
        elif keypad:
            self.pad(f". {' '.join(str(amount))} Enter")
        else:
            self.digits(amount)

    def digits(self, amount):
        self.touch(*("Point" if each == "." else f"Digit {each}" for each in str(amount)))

    def leaves(self, seat, *, keypad):
        self.pick_seat(seat, keypad=keypad)
        self.press("Leaves", keypad=keypad)

    def moves(self, seat, to, *, keypad):
        self.pick_seat(seat, keypad=keypad)
        self.press("Move", keypad=keypad)
        self.pick_seat(to, keypad=keypad)

    def touch_seat(self, seat, across=0.5):
        button = self.window.felt.seats[seat]
        self._tap(button, QPoint(int(button.width() * across), button.height() // 2))

    def touch_dealer(self):
        self._tap(self.window.felt.dealer)

    def touch_tie_spot(self, seat, after=1.0):
        self._tap(self.window.felt.tie_spots[seat], after=after)

    def _tap(self, button, at=None, after=1.0):
        self._count(after)
        # Through the window system, so that whatever lies over the button would get the touch instead.
        at = button.mapTo(self.window, at or button.rect().center())
        QTest.mouseClick(self.window.windowHandle(), Qt.MouseButton.LeftButton, pos=at)
        self.settle()

    def pad(self, caps, after=1.0):
        for cap in caps.split():
            self._count(after)
            QTest.keyClick(self.window, qt_key(cap), KEYPAD)
            self.settle()

    def hold(self, cap):
        self._count(1.0)
        before = self.view, self.strip
        QTest.keyPress(self.window, qt_key(cap), KEYPAD)
        self.window.input.bursts.pause()
        self.wait(lambda: (self.view, self.strip) != before)
        QTest.keyRelease(self.window, qt_key(cap), KEYPAD)
        self.settle()

    def type(self, text):
        """As a person does it, on a full keyboard."""
        for character in text:
            self._count(1.0)
            QTest.keyClicks(self.window, character)
            self.settle()

    def swipe(self, badge):
        """As a badge reader does it: all at once on the main keyboard, and then Return."""
        self._count(1.0)
        QTest.keyClicks(self.window, badge)
        QTest.keyClick(self.window, Qt.Key.Key_Return)
        self.settle()

    def offered(self, name):
        return any(key.accessibleName() == name for key in self.keys)

    def preview(self, chips="As the screen said"):
        """On to the preview if it is not up yet, and past its question if it asks one."""
        for name in ("Preview", chips):
            if self.offered(name):
                self.touch(name)

    def approve(self, chips="As the screen said"):
        """A correction that needs the floor: a ready-made reason, the badge and the PIN."""
        self.preview(chips)
        self.touch("Floor approves")
        self.pad("1")
        self.sign_for_the_floor()

    def confirm(self, chips="As the screen said"):
        """With the floor's approval, if the preview asks for it."""
        self.preview(chips)
        self.touch("Confirm") if self.offered("Confirm") else self.approve(chips)

    def sign_for_the_floor(self, badge=FLOOR["badge"], pin=FLOOR["pin"]):
        self.swipe(badge)
        self.touch(*pin, "Approve")

    def shift(self, *names):
        self.touch("Menu", "Shift", *names)

    def _count(self, seconds):
        self.touches += 1
        self.clock += seconds

    # What the screen says

    @property
    def keys(self):
        return [key for key in self.window.findChildren(KeyButton) if key.isVisible()]

    @property
    def strip(self):
        return self.window.strip.accessibleDescription()

    @property
    def corners(self):
        return f"{self.window.identity.accessibleDescription()}; {self.window.health.accessibleDescription()}"

    @property
    def notice(self):
        return self.window.felt.notice.accessibleDescription()

    @property
    def sheet(self):
        return self.window.sheet.accessibleDescription() if self.window.sheet.isVisible() else None

    @property
    def sign(self):
        sign = self.console.sign
        return f"{sign.board.accessibleDescription()}; {sign.stage.accessibleDescription()}"

    @property
    def face_down(self):
        return self.window.felt.face_down.accessibleDescription()

    @property
    def everything(self):
        """Every word that the window has for a screen reader."""
        widgets = [widget for widget in self.window.findChildren(QWidget) if widget.isVisible()]
        said = " ".join(f"{widget.accessibleName()} {widget.accessibleDescription()}" for widget in widgets)
        return re.findall(r"\w+", said)

    def seat(self, seat):
        return self.window.felt.seats[seat].accessibleDescription()

    def calls(self, seat):
        return [str(line) for line in self.window.felt.seats[seat].lines.picture.lines]

    def tie_spot(self, seat):
        return self.window.felt.tie_spots[seat].accessibleDescription()
