"""The felt as the dealer sees it: seats in an arc, seat 1 on the left, the dealer's card nearest."""

from datetime import tzinfo
from functools import partial

from PySide6.QtCore import QPointF, QRect, QRectF, Signal
from PySide6.QtWidgets import QWidget

from dealer_assist.table.api.view import View
from ui.felt.cloth import DEALER_HEIGHT, DEALER_WIDTH, Cloth
from ui.felt.pictures import Pictures
from ui.felt.plates import Plates
from ui.felt.scene import Scene
from ui.felt.seat import Seat, tie_spot_box
from ui.widgets.drawing import Button, Drawing

_SIDE_WIDTH, _SIDE_HEIGHT = 260, 54
_SEAT_FOOT = 12
"""The foot of a seat's room, which only the fullest of results reaches."""


class FeltWidget(Drawing):
    touched = Signal(object, object, QRect)
    """The seat (None for the dealer), the draw nearest the touch, and where in the window."""
    tie_spot_touched = Signal(int, QRect)

    def __init__(self, parent: QWidget, view: View, zone: tzinfo | None) -> None:
        super().__init__(parent, "Felt", recurring=True, opaque=True)
        self._pictures, self._zone = Pictures(view, None), zone
        self._room = (QRectF(), 0.0)
        self.notice = Drawing(self, "Table notice", recurring=True)
        self.face_down = Drawing(self, "Burns and held cards", recurring=True)
        self.dealer = Button(self, "Dealer")
        self.dealer.touched.connect(self._touch_dealer)
        self.seats: dict[int, Seat] = {}
        self.tie_spots: dict[int, Button] = {}

    def show_table(self, view: View, scene: Scene | None, ringed: int | None) -> None:
        pictures = Pictures(view, scene)
        self._show_cards(pictures)
        self.present(Cloth(pictures.seats, pictures.live))
        self.notice.present(pictures.notice(self._zone))
        for number, seat in self.seats.items():
            stakes = pictures.stakes(number)
            seat.show_wagers(stakes, Plates(pictures.lines(number)), ringed=number == ringed)
            self.tie_spots[number].setAccessibleDescription(stakes.tie_words)
            self.tie_spots[number].setVisible(stakes.beside_tie_spot)

    def show_cards(self, view: View) -> None:
        """For a live view in which nothing else has changed."""
        self._show_cards(Pictures(view, None))

    def fit(self, room: QRectF, zoom: float) -> None:
        self._room = (room, zoom)
        cloth = Cloth(self._pictures.seats, live=True)
        scale = cloth.scale(room.width(), room.height())
        self.place(QRectF(room.topLeft() / scale, room.size() / scale), zoom * scale)
        box = self.box
        for number, button in self.seats.items():
            button.place(seat := cloth.seat_box(box, number), self.zoom)
            self.tie_spots[number].place(tie_spot_box(seat), self.zoom)
        left, top = box.center().x() - DEALER_WIDTH / 2, box.bottom() - DEALER_HEIGHT
        self.dealer.place(QRectF(left + 5, top + 8, DEALER_WIDTH - 10, DEALER_HEIGHT - 8), self.zoom)
        side = QRectF(left - _SIDE_WIDTH - 10, box.bottom() - _SIDE_HEIGHT - 4, _SIDE_WIDTH, _SIDE_HEIGHT)
        self.face_down.place(side.translated(_SIDE_WIDTH + DEALER_WIDTH + 20, 0), self.zoom)
        for number in self.seats:
            if (seat := cloth.seat_box(box, number)).adjusted(0, 0, 0, -_SEAT_FOOT).intersects(side):
                side.setLeft(seat.right())
        self.notice.place(side, self.zoom)

    def _show_cards(self, pictures: Pictures) -> None:
        self._pictures = pictures
        if pictures.seats != len(self.seats):
            self._make_seats(pictures.seats)
        self.dealer.present(pictures.fan(None))
        self.face_down.present(pictures.face_down())
        for number, seat in self.seats.items():
            seat.show_cards(pictures.fan(number))

    def _make_seats(self, seats: int) -> None:
        for button in (*self.seats.values(), *self.tie_spots.values()):
            button.hide()
            button.deleteLater()
        numbers = range(1, seats + 1)
        self.seats = {number: Seat(self, number) for number in numbers}
        self.tie_spots = {number: Button(self, f"Seat {number} Tie Wager") for number in numbers}
        for number in numbers:
            self.seats[number].touched.connect(partial(self._touch_seat, number))
            self.seats[number].show()
            self.tie_spots[number].touched.connect(partial(self._touch_tie_spot, number))
        if self._room[1]:
            self.fit(*self._room)

    def _touch_seat(self, number: int, at: QPointF) -> None:
        button = self.seats[number]
        draw = self._pictures.fan(number).draw_at(button.cards.box, at.x())
        self.touched.emit(number, draw, self._middle_of(button))

    def _touch_dealer(self, at: QPointF) -> None:
        draw = self._pictures.fan(None).draw_at(self.dealer.face.box, at.x())
        self.touched.emit(None, draw, self._middle_of(self.dealer))

    def _touch_tie_spot(self, number: int, _: QPointF) -> None:
        self.tie_spot_touched.emit(number, self._middle_of(self.tie_spots[number]))

    def _middle_of(self, button: Button) -> QRect:
        """Only its middle pixel: neighbours overlap a little, and would count as a double tap."""
        return QRect(button.geometry().center() + self.pos(), button.geometry().center() + self.pos())
