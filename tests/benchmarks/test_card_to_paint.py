"""From a card on the wire to the console painted, beside the least that any such program must do.

The table runs as in production: its camera's process verifies the simulator's film of the felt, and its
shipper's process copies the journal to a pit. The film and the pit are on this machine too.
"""

import os
import sqlite3
import threading
import time
import tty
from contextlib import closing, contextmanager
from random import Random
from statistics import median, quantiles

import serial
from PySide6.QtCore import QCoreApplication, QEvent, QEventLoop, QObject, QRectF, Qt, QTimer, Signal
from PySide6.QtGui import QPainter
from PySide6.QtWidgets import QWidget

from dealer_assist.game.cards import DECK
from hardware_sim.felt import DEALER
from hardware_sim.video.scene import Lying, Scene
from tests.pit import sqlite_pit
from tests.ui.console.dealer import at_the_table
from ui.simulator.camera import SimulatedCamera
from ui.widgets.application import collected_on_this_thread
from ui.widgets.theme import apply_theme

SIZE, SEATS = (1280, 800), 7
WAGERS = ((25, 5), 10, 50, (100, 10), 50, 15, (25, 5))
ROUNDS, WARM_UP_ROUNDS = 40, 15
REST_MILLISECONDS = (40, 70)
"""Before every card. The table tells its children of a card 20 ms later, which must not slow the bare one."""
ROUNDS_A_VERDICT = 5
"""Rounds follow each other faster than the film's cards come to rest, so every so often one is left lying."""
AIM, FRAME_MILLISECONDS = 2.0, 1000 / 60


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


def rest(chance):
    """Qt runs meanwhile, so that a verdict of the camera's is painted when it comes."""
    loop = QEventLoop()
    QTimer.singleShot(chance.randint(*REST_MILLISECONDS), loop.quit)
    loop.exec()


def milliseconds(wire, card, updated):
    """Until the window has heard of the card and Qt has painted all that it then asked for."""
    loop, message = QEventLoop(), f"[Game]<Card:{card}>".encode()
    updated.connect(loop.quit)
    started = time.perf_counter()
    os.write(wire, message)
    loop.exec()
    QCoreApplication.sendPostedEvents()
    QCoreApplication.sendPostedEvents(None, QEvent.Type.UpdateRequest)
    elapsed = time.perf_counter() - started
    updated.disconnect(loop.quit)
    return elapsed * 1000


class Watcher(QObject):
    """Tells of the views that bring a card. The camera's verdicts and the clock's ticks bring none."""

    updated = Signal()

    def __init__(self, view):
        super().__init__()
        self.drawn = view.cards_drawn

    def hear(self, report):
        if report.view:
            before, self.drawn = self.drawn, report.view.cards_drawn
            if self.drawn > before:
                self.updated.emit()


def felt_of(view):
    """What lies under the camera. A held card means that the last round has been swept away."""
    draws = view.held_cards or (view.round.draws if view.round else ())
    return Scene(
        tuple(Lying(d.card, (d.place.seat or DEALER, d.place.deal) if d.card else None) for d in draws)
    )


def is_confirmed(round_):
    return all(draw.mark == "confirmed" for draw in round_.draws if draw.card)


def at_the_pit(folder, kind):
    with closing(sqlite3.connect(folder / "pit.sqlite")) as pit:
        return pit.execute("SELECT count(*) FROM entries WHERE kind = ?", (kind,)).fetchone()[0]


def cards_of_a_round(dealer, shoe, chance):
    """Does all else that a dealer must, and gives each card that is to be drawn."""
    if len(shoe) < 78:
        if dealer.view.phase == "betting":
            dealer.do("cover_card")
        shoe[:] = chance.sample(DECK * 6, 312)
        dealer.do("load_shoe")
    finished = len(dealer.nets)
    while len(dealer.nets) == finished:
        if dealer.view.phase == "decision":
            dealer.touch("All to war")
        yield shoe.pop()


def test_a_card_is_painted_within_twice_the_bare_path(qapp, tmp_path):
    apply_theme(qapp)
    chance, shoe, bare, console, last_cards = Random(1), [], [], [], []
    pit = f'[pit]\nurl = "{sqlite_pit(tmp_path)}"\n'
    with (
        SimulatedCamera(SEATS, seed=1) as camera,
        at_the_table(
            tmp_path, table="card_checks = true", more=pit + camera.settings(), loaded=False
        ) as dealer,
        bare_path(tmp_path) as (bare_wire, bare_window),
        collected_on_this_thread(),
    ):
        camera.calibrate(tmp_path / "data")
        dealer.window.resize(*SIZE)
        dealer.wagers(*WAGERS)
        for _ in range(WARM_UP_ROUNDS):
            for card in cards_of_a_round(dealer, shoe, chance):
                dealer.draw(card)
        dealer.wait(lambda: dealer.view.devices.get("camera") == "online")
        dealer.console.reported.connect((watcher := Watcher(dealer.view)).hear)
        for number in range(1, ROUNDS + 1):
            for card in cards_of_a_round(dealer, shoe, chance):
                rest(chance)
                bare.append(milliseconds(bare_wire, card, bare_window.updated))
                rest(chance)
                console.append(milliseconds(dealer.wire, card, watcher.updated))
                camera.show(felt_of(dealer.view))
            last_cards.append(console[-1])
            assert dealer.view.devices["camera"] == "online"
            if number % ROUNDS_A_VERDICT == 0:
                dealer.wait(lambda: is_confirmed(dealer.view.round))
                dealer.wait(lambda: at_the_pit(tmp_path, "round_settled") == len(dealer.nets))

    print(f"\nCard on the wire to painted: {len(console)} cards, {SEATS} seats, {SIZE[0]}x{SIZE[1]},")
    print("with the camera verifying the felt and the journal going to a pit")
    for name, times in (("bare path", bare), ("console", console), ("a round's last card", last_cards)):
        p99, ratio = quantiles(times, n=100, method="inclusive")[-1], median(times) / median(bare)
        print(f"  {name:<20} median {median(times):5.2f} ms   p99 {p99:5.2f} ms   {ratio:.2f}x")
    assert median(console) <= AIM * median(bare)
    assert quantiles(console, n=100, method="inclusive")[-1] <= FRAME_MILLISECONDS
