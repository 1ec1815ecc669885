"""From a card on the wire to the console painted, beside the least that any such program must do."""

import os
import sqlite3
import threading
import time
import tty
from contextlib import contextmanager
from random import Random
from statistics import median, quantiles

import serial
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QRectF, Qt, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from dealer_assist.game.cards import DECK
from tests.ui.console.dealer import at_the_table

SIZE = (1280, 800)
ROUNDS, WARM_UP_ROUNDS = 100, 15
REST_SECONDS = 0.005
AIM = 2.0


class BareWindow(QWidget):
    """One plain repaint of the whole window: a cloth, and the last eight cards as lettered rectangles."""

    committed = Signal(bytes)
    updated = Signal()

    def __init__(self):
        super().__init__()
        self.cards = []
        self.committed.connect(self.lay, Qt.ConnectionType.QueuedConnection)
        self.resize(*SIZE)

    def lay(self, message):
        self.cards = [*self.cards[-7:], message[-3:-1].decode()]
        self.update()
        self.updated.emit()

    def paintEvent(self, event):
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.fillRect(self.rect(), Qt.GlobalColor.darkGreen)
            painter.setBrush(Qt.GlobalColor.white)
            for index, card in enumerate(self.cards):
                box = QRectF(40 + 150 * index, 300, 100, 140)
                painter.drawRoundedRect(box, 8, 8)
                painter.drawText(box, Qt.AlignmentFlag.AlignCenter, card)


@contextmanager
def bare_path(folder):
    """A pty, a thread that makes one durable commit for each message, and the window."""
    wire, far_end = os.openpty()
    tty.setraw(far_end)
    port, window = serial.Serial(os.ttyname(far_end)), BareWindow()

    def read():
        database = sqlite3.connect(folder / "bare.sqlite", isolation_level=None)
        database.executescript(
            "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL; CREATE TABLE cards(message)"
        )
        while message := port.read(1):
            message += port.read(port.in_waiting)
            database.execute("INSERT INTO cards VALUES (?)", (message,))
            window.committed.emit(message)
        database.close()

    reader = threading.Thread(target=read)
    reader.start()
    window.show()
    try:
        yield wire, window
    finally:
        port.cancel_read()
        reader.join()
        port.close()
        os.close(wire)
        os.close(far_end)


def milliseconds(wire, card, updated):
    """Until the window has heard of the card and Qt has painted all that it then asked for."""
    loop = QEventLoop()
    updated.connect(loop.quit)
    time.sleep(REST_SECONDS)
    started = time.perf_counter()
    os.write(wire, f"[Game]<Card:{card}>".encode())
    loop.exec()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    elapsed = time.perf_counter() - started
    updated.disconnect(loop.quit)
    return elapsed * 1000


class Watcher(QObject):
    """Tells of the reports that bring a view. The clock's ticks bring none."""

    updated = Signal()

    def hear(self, report):
        if report.view:
            self.updated.emit()


def test_a_card_is_painted_within_twice_the_bare_path(qapp, tmp_path):
    shuffle, shoe, bare, console, results = Random(1), [], [], [], []
    table = at_the_table(tmp_path, table="card_checks = true", loaded=False)
    with table as dealer, bare_path(tmp_path) as (bare_wire, bare_window):
        dealer.window.resize(*SIZE)
        dealer.wagers((25, 5), 10, 50, (100, 10), 50, 15, (25, 5))
        watcher = Watcher()
        dealer.console.reported.connect(watcher.hear)
        while len(dealer.nets) < WARM_UP_ROUNDS + ROUNDS:
            if dealer.view.phase == "betting" and not dealer.view.held and len(shoe) < 78:
                dealer.do("cover_card")
            if dealer.view.phase == "no_shoe":
                shoe = shuffle.sample(DECK * 6, 312)
                dealer.do("load_shoe")
            if dealer.view.phase == "decision":
                dealer.touch("All to war")
            card, settled = shoe.pop(), len(dealer.nets)
            times = (
                milliseconds(bare_wire, card, bare_window.updated),
                milliseconds(dealer.wire, card, watcher.updated),
            )
            if settled >= WARM_UP_ROUNDS:
                bare.append(times[0])
                console.append(times[1])
                if len(dealer.nets) > settled:
                    results.append(times[1])

    print(f"\nCard on the wire to painted, {len(console)} cards, seven seats, {SIZE[0]}x{SIZE[1]}")
    for name, times in (("bare path", bare), ("console", console), ("console, a round's last card", results)):
        p99, ratio = quantiles(times, n=100)[-1], median(times) / median(bare)
        print(f"  {name:<30} median {median(times):5.2f} ms   p99 {p99:5.2f} ms   {ratio:.2f}x")
    assert median(console) <= AIM * median(bare)
