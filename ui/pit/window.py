"""The pit's window: the sign-in, and then that person's main screen.

On PostgreSQL the sign-in is the database's own: the screen keeps no accounts.
"""

import getpass
from contextlib import ExitStack
from functools import partial

from PySide6.QtCore import QRectF, Signal
from PySide6.QtGui import QCloseEvent, QPainter, QPaintEvent, QRadialGradient
from PySide6.QtWidgets import QLineEdit, QStackedWidget, QWidget

from dealer_assist.game.cards import Card
from dealer_assist.pit.address import PitAddress
from dealer_assist.pit.pit import LONGEST_NAME, Pit
from ui.pit.background import Background
from ui.pit.books.report_worker import Login
from ui.pit.main_screen import MainScreen
from ui.pit.parts.style import STYLE_SHEET
from ui.pit.parts.widgets import STRETCH, Text, button, card, column, field, labelled, row
from ui.pit.session import PitSession, sign_in
from ui.widgets import theme
from ui.widgets.cards import paint_card


class SignInScreen(QWidget):
    entered = Signal(object)

    def __init__(self, url: str) -> None:
        super().__init__()
        address = PitAddress.parse(url)
        self._url, self.background = url, Background()
        self._name = field(
            "Name", getpass.getuser() if address.file else address.user or "", "", LONGEST_NAME
        )
        self._password = field("Password", longest=200)
        self._password.setEchoMode(QLineEdit.EchoMode.Password)
        self._go, self._mistake = (
            button("Sign in", self.enter, main=True),
            Text("", colour=theme.RED, wrap=True),
        )
        fields = [self._name] if address.file else [self._name, self._password]
        for each in fields:
            each.returnPressed.connect(self._go.click)
        trust = (
            " is a SQLite pit. It has no access control, and takes your name on trust."
            if address.file
            else ""
        )
        title = column(
            Text("DEALER ASSIST", 13, theme.GOLD, bold=True), Text("The pit", 34, bold=True), gap=0
        )
        where = Text(f"{address}{trust}", 13, theme.MUTED, wrap=True)
        self._card = card(column(title, *map(labelled, fields), self._mistake, self._go, where), margin=28)
        self._card.setFixedWidth(420)
        self.setLayout(column(STRETCH, row(STRETCH, self._card, STRETCH), STRETCH))
        self.setFocusProxy(fields[-1] if self._name.text() else self._name)

    def enter(self, name: str | None = None) -> None:
        login = Login(self._url, name or self._name.text().strip(), self._password.text() or None)
        self._password.clear()
        if not login.name:
            self.refuse("Give your name.")
            return
        self._go.setEnabled(False)
        self._mistake.say("Signing in…", theme.MUTED)
        self.background.run(partial(sign_in, login), partial(self._admit, login), self.refuse)

    def _admit(self, login: Login, opened: tuple[Pit, ExitStack]) -> None:
        self.refuse("")
        self.entered.emit(PitSession(login, *opened))

    def refuse(self, why: str) -> None:
        self._go.setEnabled(True)
        self._mistake.say(why, theme.RED)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect())
        cloth = QRadialGradient(box.center(), box.width() * 0.65)
        cloth.setStops([(0, theme.FELT), (0.6, theme.FELT_SHADE), (1, theme.NIGHT)])
        with QPainter(self) as painter:
            painter.fillRect(box, cloth)
            for left, ace in ((-88, "AS"), (4, "AH")):
                paint_card(painter, QRectF(box.center().x() + left, self._card.y() - 138, 84, 118), Card(ace))


class PitWindow(QStackedWidget):
    def __init__(self, url: str) -> None:
        super().__init__()
        self.sign_in_screen = SignInScreen(url)
        self.main_screen: MainScreen | None = None
        self.setObjectName("pit")
        self.setWindowTitle("Dealer Assist: the pit")
        self.setStyleSheet(STYLE_SHEET)
        self.setMinimumSize(1200, 700)
        self.resize(1280, 800)
        self.addWidget(self.sign_in_screen)
        self.sign_in_screen.entered.connect(self._admit)
        self.sign_in_screen.setFocus()

    def closeEvent(self, event: QCloseEvent) -> None:
        self.sign_in_screen.background.closed = True
        self._sign_out()

    def _admit(self, session: PitSession) -> None:
        self.main_screen = MainScreen(session)
        self.main_screen.signed_out.connect(self._sign_out)
        session.ended.connect(self._sign_out)
        session.ended.connect(self.sign_in_screen.refuse)
        self.setCurrentIndex(self.addWidget(self.main_screen))

    def _sign_out(self) -> None:
        if self.main_screen:
            self.main_screen.session.close()
            self.main_screen.alarm.close_sound()
            self.removeWidget(self.main_screen)
            self.main_screen.deleteLater()
            self.main_screen = None
            self.sign_in_screen.setFocus()
