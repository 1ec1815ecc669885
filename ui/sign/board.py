"""What stays from round to round: the cloth, the house, the limits and the payouts."""

from dataclasses import dataclass
from datetime import tzinfo
from typing import Self

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QPainter, QRadialGradient

from dealer_assist.game.rules import Rules
from dealer_assist.table.api.view import View
from ui.sign.layout import lay_out
from ui.sign.logo import Logo
from ui.sign.ornaments import crossed_swords, gilt, panel
from ui.widgets import theme
from ui.widgets.painting import (
    CENTRE,
    LEFT,
    RIGHT,
    in_clauses,
    inset,
    isolated,
    pen,
    plate,
    write,
    write_prose,
)
from ui.wording import coming_limits, limits_text, tie_limits_text

_SECOND_TIES = {"pays_double": "2 to 1", "pays_even": "1 to 1", "war_again": "war again"}


@dataclass(frozen=True, slots=True)
class Board:
    name: str
    logo: Logo
    limits: str
    tie_limits: str
    coming: str
    odds: tuple[tuple[str, str], ...]

    @classmethod
    def of(cls, view: View, logo: Logo, zone: tzinfo | None) -> Self:
        tie_limits = f"Tie Wager {tie_limits_text(view)}" if view.rules.tie_odds else ""
        coming = coming_limits(view, zone)
        notice = f"From {coming[0]}: {coming[1]}" if coming else ""
        return cls(view.house.name, logo, limits_text(view), tie_limits, notice, _odds(view.rules))

    @property
    def words(self) -> str:
        terms = (self.limits, self.tie_limits, self.coming, *map(" ".join, self.odds))
        return "; ".join(filter(None, (self.name, *terms)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        light = QRadialGradient(box.center(), max(box.width(), box.height()) * 0.62)
        light.setColorAt(0, theme.FELT)
        light.setColorAt(1, theme.FELT_SHADE)
        painter.fillRect(box, light)
        plate(painter, inset(box, 9), 22, None, pen(theme.GOLD, 2))
        plate(painter, inset(box, 14), 18, None, pen(theme.faded(theme.GOLD, 0.35)))
        layout = lay_out(box)
        self._paint_masthead(painter, layout.masthead)
        self._paint_limits(painter, layout.limits)
        self._paint_odds(painter, layout.odds)
        panel(painter, layout.scores)

    def _paint_masthead(self, painter: QPainter, box: QRectF) -> None:
        title = QRectF(box.left() + 8, box.bottom() - 62, box.width() - 16, 56)
        name = QRectF(box.left(), title.top() - 50, box.width(), 48 if self.name else 0)
        emblem = QRectF(box.topLeft(), (name if self.name else title).topRight()).adjusted(10, 6, -10, -4)
        if self.logo.image:
            _paint_logo(painter, emblem, self.logo.image)
        else:
            crossed_swords(painter, emblem.center(), min(emblem.height() * 1.1, 150))
        if self.name:
            write_prose(painter, name, isolated(self.name), 32, align=CENTRE)
        write(painter, title.translated(0, 2), "CASINO WAR", 66, theme.NIGHT, weight=theme.BOLD)
        write(painter, title, "CASINO WAR", 66, theme.GOLD, weight=theme.BOLD)

    def _paint_limits(self, painter: QPainter, box: QRectF) -> None:
        panel(painter, box)
        text = inset(box, 16, 0)
        heading, main, tie, size = (-49, -18, 13, 40) if self.coming else (-42, 0, 42, 52)
        write(painter, text.translated(0, heading), "TABLE LIMITS", 16, theme.GOLD)
        write(painter, text.translated(0, main), self.limits, size, weight=theme.BOLD)
        write(painter, text.translated(0, tie), self.tie_limits, 20, theme.SILVER)
        if self.coming:
            band = QRectF(box.left() + 7, box.bottom() - 37, box.width() - 14, 30)
            plate(painter, band, 8, gilt(band))
            write_prose(
                painter, inset(band, 8, 0), in_clauses(self.coming), 21, theme.INK, CENTRE, theme.BOLD
            )

    def _paint_odds(self, painter: QPainter, box: QRectF) -> None:
        panel(painter, box)
        write(painter, QRectF(box.left(), box.top() + 8, box.width(), 26), "PAYOUTS", 16, theme.GOLD)
        rows = box.adjusted(18, 34, -18, -9)
        row = QRectF(rows.left(), rows.top(), rows.width(), rows.height() / len(self.odds))
        for wager, pays in self.odds:
            taken = write(painter, row, pays, 20, theme.GOLD, RIGHT, theme.BOLD)
            write(painter, row.adjusted(0, 0, -taken - 10, 0), wager, 20, align=LEFT)
            row.translate(0, row.height())


def _paint_logo(painter: QPainter, box: QRectF, logo: QImage) -> None:
    place = QRectF(QPointF(), logo.size().toSizeF().scaled(box.size(), Qt.AspectRatioMode.KeepAspectRatio))
    place.moveCenter(box.center())
    # A painter's own scaling skips pixels, which leaves fine lettering ragged.
    pixels = painter.worldTransform().mapRect(place).size().toSize()
    painter.drawImage(place, logo.scaled(pixels, mode=Qt.TransformationMode.SmoothTransformation))


def _odds(rules: Rules) -> tuple[tuple[str, str], ...]:
    return (
        ("Higher card", "1 to 1"),
        ("Winning War Wager", "1 to 1"),
        ("Tie in a war", _SECOND_TIES[rules.second_tie]),
        *([("Surrender", "half back")] if rules.surrender else []),
        *([("Tie Wager", f"{rules.tie_odds} to 1")] if rules.tie_odds else []),
    )
