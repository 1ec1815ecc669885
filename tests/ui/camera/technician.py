"""A technician who sets chips on the simulated felt, and works the real windows by touch."""

import threading
from functools import cache
from random import Random

from PySide6.QtCore import QPointF
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from dealer_assist.config import OVERHEAD, load_config
from dealer_assist.game.money import Money
from hardware_sim.chips import HouseChips
from hardware_sim.stacks import SPOTS, set_down
from hardware_sim.video.low.optics import SPOTS_ONLY
from hardware_sim.video.marks import marks
from hardware_sim.video.scene import Scene
from hardware_sim.video.stream import Stream
from tests.drivers.camera import apart
from tests.staged import write_config

PATIENCE_MS = 120_000


@cache
def _film(seats, is_low):
    import cv2

    from hardware_sim.video.film import Film
    from hardware_sim.video.low.film import LowFilm

    cv2.setNumThreads(1)
    return LowFilm(seats, 1, SPOTS_ONLY) if is_low else Film(seats, 1)


def photograph(seats, number, scene, now):
    """For `apart.camera_process`: a JPEG, once the hands that laid the scene have gone."""
    import cv2

    film = _film(seats, number != OVERHEAD)
    film.show(scene, now)
    picture = film.frame(now + 5) if number == OVERHEAD else film.frame(number - 1, now + 5)
    return cv2.imencode(".jpg", picture, [cv2.IMWRITE_JPEG_QUALITY, 85])[1].tobytes()


def write_cameras(folder, sources, **sections):
    """`sources` is by camera number."""
    overhead = {"camera": {"source": sources[OVERHEAD]}} if OVERHEAD in sources else {}
    path = write_config(folder, **sections, **overhead)
    low = (f'\n[[chip_cameras]]\nsource = "{source}"' for number, source in sources.items() if number)
    path.write_text(path.read_text() + "".join(low))
    return load_config(path)


class FilmedTable:
    """Network cameras that each send one picture over and over, until other chips are laid."""

    def __init__(self, folder, seats, numbers, **sections):
        self.seats, self._streams = seats, {number: Stream() for number in numbers}
        sources = {number: f"http://127.0.0.1:{each.server_port}/" for number, each in self._streams.items()}
        self.config = write_cameras(folder, sources, **sections | {"table": {"seats": seats}})
        self._chips = HouseChips(tuple((value.cents, name) for value, name in self.config.rules.chips.pieces))
        self._process, self._chance, self._now = apart.camera_process(), Random(1), 0
        self.pictures, self._ending = {}, threading.Event()
        threading.Thread(target=self._send, daemon=True).start()

    def taps(self, number):
        every = marks(self.seats, SPOTS_ONLY)
        spots = [every["overhead"], *every["low"]][number]["spots"]
        return {(spot["seat"], spot["kind"]): (spot["x"], spot["y"]) for spot in spots}

    def lay(self, spots, **scene):
        """The stacks on each seat and spot, in cents."""
        stacks = [each for spot, chips in spots.items() for each in set_down(*spot, chips, self._chance)]
        scene, self._now = Scene(stacks=tuple(stacks), chips=self._chips, busy=False, **scene), self._now + 10
        self.pictures = {
            number: self._process.submit(photograph, self.seats, number, scene, self._now).result()
            for number in self._streams
        }

    def close(self):
        self._ending.set()
        self._process.shutdown()
        for stream in self._streams.values():
            stream.close()

    def _send(self):
        while not self._ending.wait(0.2):
            for number, picture in self.pictures.items():
                self._streams[number].send(picture)


class Technician:
    def __init__(self, qtbot, table):
        self.touches, self._qtbot, self._table = 0, qtbot, table
        self._built = {}
        self._finger, self._chance = QTest.createTouchDevice(), Random(2)

    def wait(self, condition):
        self._qtbot.waitUntil(lambda: bool(condition()), timeout=PATIENCE_MS)

    def press(self, key):
        self.wait(key.isEnabled)
        self._touch(key, key.rect().center())

    def tap(self, canvas, x, y):
        """A few pixels of the screen out, as a finger is."""
        QApplication.processEvents()
        miss = QPointF(self._chance.uniform(-3, 3), self._chance.uniform(-3, 3))
        self._touch(canvas, (canvas.onto_screen().map(QPointF(x, y)) + miss).toPoint())

    def cover_every_spot(self, cents):
        seats = range(1, self._table.seats + 1)
        self._built = {(seat, spot): [[cents]] for seat in seats for spot in SPOTS}
        self._table.lay(self._built)

    def lay(self, window, spots):
        """And waits to see it, since a stream lags on a busy computer."""
        changed = {spot for spot in spots | self._built if spots.get(spot) != self._built.get(spot)}
        pictures = window.previews.pictures
        self.wait(lambda: not any(picture.isNull() for picture in pictures.values()))
        before = {n: pictures[n].cacheKey() for n in pictures if changed & self._table.taps(n).keys()}
        self._built = spots
        self._table.lay(spots)
        self.wait(lambda: all(pictures[number].cacheKey() != old for number, old in before.items()))

    def mark_spots(self, page):
        """Each low camera has its own half of the table, and both have a middle seat."""
        taps = self._table.taps(page.number)
        middle = (self._table.seats + 1) / 2
        seats = {seat for seat, _ in taps if (True, seat <= middle, seat >= middle)[page.number]}
        self.wait(lambda: not page.canvas.picture.isNull())
        while (step := page.step) and step.seat <= max(seats):
            if step.seat in seats:
                self.tap(page.canvas, *taps[step])
            else:
                self.press(page.skip_seat)
            self.wait(lambda: page.step != step)
        if (beside := (max(seats) + 1, "tie")) in taps:
            self.press(page.grid.keys[beside])
            self.tap(page.canvas, *taps[beside])
            self.wait(lambda: page.step != beside)

    def press_and_hear(self, window, key):
        self.press(key)
        self.wait(window.news.text)
        return window.news.text()

    def show_felt(self, window):
        self.lay(window, {})
        return self.press_and_hear(window, window.page.take)

    def show_chips(self, window, cents):
        self.lay(window, {(seat, "initial"): [[cents] * 5] for seat in range(1, self._table.seats + 1)})
        return self.press_and_hear(window, window.page.learn)

    def answer(self, window, slip=lambda stacks: stacks):
        """Builds what `chips test` asks, or counts truly what it asks about."""
        trial = window.test.trial
        if trial.to_count:
            chips = [chip for stack in self._built.get(trial.to_count.spot, ()) for chip in stack]
            for key in [window.recount.grid.keys[Money(chip)] for chip in chips] or [window.recount.bare]:
                self.press(key)
        else:
            asked = {
                each.place: [[chip.cents for chip in stack] for stack in each.stacks] for each in trial.asked
            }
            self.lay(window, slip(asked))
        self.press(window.main)
        self.wait(lambda: window.test.trial is not trial or window.news.text())

    def _touch(self, widget, at):
        window, self.touches = widget.window(), self.touches + 1
        at = widget.mapTo(window, at)
        QTest.touchEvent(window.windowHandle(), self._finger).press(0, at).commit()
        QTest.touchEvent(window.windowHandle(), self._finger).release(0, at).commit()
