"""The sign's window. Its parts are drawn apart, so that a result does not cost a whole screen's painting."""

from datetime import tzinfo

from PySide6.QtCore import QRectF, QTimer
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QWidget

from dealer_assist.table.api.view import View
from ui.sign.board import Board
from ui.sign.layout import lay_out, zoom_for
from ui.sign.logo import Logo
from ui.sign.moment import moment_of
from ui.sign.scores import Scores
from ui.sign.stage import Stage
from ui.widgets.drawing import Drawing
from ui.widgets.screen import Screen

_LAG_MILLISECONDS = 10


class _LaggingDrawing(Drawing):
    """It is painted a moment after it changes, so that the dealer's window has the card first."""

    def __init__(self, parent: QWidget, name: str) -> None:
        super().__init__(parent, name)
        self._lag = QTimer(self, singleShot=True, interval=_LAG_MILLISECONDS)
        self._lag.timeout.connect(self.update)

    def _redraw(self) -> None:
        self._lag.start()


class Sign(Screen):
    def __init__(self, view: View, logo: Logo, zone: tzinfo | None) -> None:
        super().__init__(f"Players’ sign: {view.table}")
        # Either side may be the short one.
        self.setMinimumWidth(self.minimumHeight())
        self._view, self._logo, self._zone = view, logo, zone
        self.board = Drawing(self, "House, limits and payouts", recurring=True, opaque=True)
        self.stage = _LaggingDrawing(self, "The latest round")
        self.scores = _LaggingDrawing(self, "Recent rounds and standings")
        self.follow(view)

    def follow(self, view: View) -> None:
        self._view = view
        self.board.present(Board.of(view, self._logo, self._zone))
        self.stage.present(Stage(moment_of(view)))
        self.scores.present(Scores.of(view))

    def show_logo(self, logo: Logo) -> None:
        self._logo = logo
        self.follow(self._view)

    def resizeEvent(self, event: QResizeEvent) -> None:
        zoom = zoom_for(self.width(), self.height())
        whole = QRectF(0, 0, self.width() / zoom, self.height() / zoom)
        layout = lay_out(whole)
        self.board.place(whole, zoom)
        self.stage.place(layout.stage, zoom)
        self.scores.place(layout.scores, zoom)
