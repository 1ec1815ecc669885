"""A person at the real pit window, and staged tables that ship to its database."""

from contextlib import ExitStack, closing
from datetime import UTC, datetime, timedelta

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractButton, QDialog, QFileDialog, QLabel, QLineEdit, QWidget

from tests.dealer_assist.reports.books import FLOOR, MANAGER
from tests.pit import Shipping
from ui.pit.books.reports import read_report
from ui.pit.books.survey import Surveyed, survey
from ui.pit.cash_alerts import cash_alerts
from ui.pit.window import PitWindow

PATIENCE_MS = 40_000


class Casino(ExitStack):
    def __init__(self, stage, qtbot, url):
        super().__init__()
        self._stage, self._qtbot, self.url, self._shippers = stage, qtbot, url, []

    def table(self, name="CW-01", dealer="Ann Lee", practice=False, ago=timedelta(), wagers=None, **sections):
        """Open, with a shoe loaded. Its clock starts that long before the real one, which requests go by."""
        settings = {"id": name, "practice": practice, "card_checks": not practice, "seats": 7} | sections.pop(
            "table", {}
        )
        staged = self._stage(table=settings, **sections)
        staged.now = datetime.now(UTC) - ago
        if not practice:
            staged.do("add_staff", name="Mia Chen", role="manager", **MANAGER)
            staged.do("add_staff", name="Fay Ward", role="floor", approver=MANAGER, **FLOOR)
            staged.do("add_staff", badge="ann", name=dealer, role="dealer", pin="550913", approver=MANAGER)
            staged.do("sign_in", badge="ann", pin="550913")
            staged.do("open_table", chips=opener(staged), approver=FLOOR)
            staged.do("register_cards", colours=["red", "blue"], approver=FLOOR)
        if "shuffler" in sections:
            staged.shuffle()
        staged.shipping = self.enter_context(Shipping(staged, self.url))
        self._shippers.append(staged.shipping)
        return staged.start(**wagers or {"seat1": 25})

    def ship(self):
        for shipping in self._shippers:
            shipping.ship()

    def switch_off(self, table):
        table.shipping.ship(stopped=True)
        self._shippers.remove(table.shipping)

    def sit(self, name="Pat", password=None):
        person = self.arrive()
        person.sign_in(name, password)
        person.until(lambda: person.main_screen and person.main_screen.session.floor.tiles)
        return person

    def arrive(self):
        self.ship()
        window = self.enter_context(closing(PitWindow(self.url)))
        self._qtbot.addWidget(window)
        window.show()
        return Person(self._qtbot, window, self)


def opener(table):
    return {"1000000" if table.view.house.currency == "KRW" else "100": 100}


class Person:
    patience = PATIENCE_MS

    def __init__(self, qtbot, window, casino):
        self.qtbot, self.window, self._casino = qtbot, window, casino

    @property
    def main_screen(self):
        return self.window.main_screen

    def until(self, condition, shipping=True):
        def met():
            if shipping:
                self._casino.ship()
            return bool(condition())

        self.qtbot.waitUntil(met, timeout=self.patience)

    def sign_in(self, name, password=None):
        self.type(Name=name, **{"Password": password} if password else {})
        self.click("Sign in")

    def sees(self, kind=QWidget):
        front = next((each for each in self.window.findChildren(QDialog) if each.isVisible()), self.window)
        return [each for each in front.findChildren(kind) if each.isVisible()]

    @property
    def offered(self):
        return [each.text() for each in self.sees(QAbstractButton) if each.isEnabled()]

    def reads(self, text):
        return any(text in label.text() for label in self.sees(QLabel))

    def awaits(self, text):
        self.until(lambda: self.reads(text))

    def click(self, text):
        self.until(lambda: text in self.offered, shipping=False)
        # A page's own button, rather than the tab of the same name.
        found = [each for each in self.sees(QAbstractButton) if each.text() == text]
        self.qtbot.mouseClick(
            min(found, key=lambda each: each.objectName() == "tab"), Qt.MouseButton.LeftButton
        )

    def type(self, **texts):
        fields = {each.accessibleName(): each for each in self.sees(QLineEdit)}
        for name, text in texts.items():
            fields[name.replace("_", " ")].setText(text)

    def pick(self, view, row, at=None):
        box = view.visualRect(view.model().index(row, 0))
        spot = box.center() if at is None else box.bottomRight() - at
        self.qtbot.mouseClick(view.viewport(), Qt.MouseButton.LeftButton, pos=spot)

    def save_as(self, path):
        dialog = next(each for each in self.window.findChildren(QFileDialog) if each.isVisible())
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()

    @property
    def tiles(self):
        return {face.tile.table: face for face in self.main_screen.floor.tiles.items.rows}

    @property
    def alerts(self):
        return [each.alert for each in self.main_screen.alerts.list.items.rows]

    def open_table(self, name="CW-01"):
        self.pick(self.main_screen.floor.tiles, list(self.tiles).index(name))

    def find(self, **fields):
        self.type(**fields)
        self.click("Search")
        self.until(lambda: not self.reads("Searching"))
        return [(cells[1], int(cells[2])) for cells in self.main_screen.search.results.cells.rows]

    def replay(self, round):
        self.click("Rounds")
        self.find(Round=str(round))
        self.pick(self.main_screen.search.results, 0)
        self.until(lambda: self.main_screen.replay)
        return self.main_screen.replay


def deal(table, cards):
    table.do("deal")
    table.draw(cards)


def report(pit, name, table, day):
    return read_report(pit, lambda *_: None, name, table, day, day).pages


def surveyed(pit):
    """The alerts that a pit screen works out, once its survey has run."""
    with closing(pit.watch()) as watcher:
        floor = watcher.look()
    found = survey(pit, {name: Surveyed.of(tile.status) for name, tile in floor.tiles.items()}, floor.now)
    return [*(each.alert for each in found.findings), *cash_alerts(floor, found.cash)]
