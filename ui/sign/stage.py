"""Paints the moment: its headline on a burst of light, above a token for each seat."""

from dataclasses import dataclass
from functools import partial

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QConicalGradient, QPainter, QRadialGradient

from ui.sign.moment import Moment, Mood, Player
from ui.sign.ornaments import CRIMSON, DEEP_CRIMSON, PALE_GOLD, RADIUS, crossed_swords, gilt
from ui.widgets import theme
from ui.widgets.painting import CENTRE, inset, pen, plate, square, write, write_prose
from ui.widgets.stamps import image_of

_LIGHTS: dict[Mood, tuple[QColor, QColor]] = {
    "calm": (QColor("#12443b"), QColor("#071412")),
    "war": (CRIMSON, DEEP_CRIMSON),
    "win": (QColor("#8a6116"), QColor("#1b1204")),
}
"""At the centre, and at the edge."""
_EDGE = QColor("#6f6a42")
_RAYS = 18
_TOKEN, _NAME_HEIGHT = 58, 32
_BADGES = {"won": "WIN", "tied": "TIE", "at war": "WAR"}


@dataclass(frozen=True, slots=True)
class Stage:
    moment: Moment

    @property
    def words(self) -> str:
        moment = self.moment
        seats = (
            f"Seat {each.seat} {_BADGES[each.status]}" for each in moment.players if each.status in _BADGES
        )
        return "; ".join(filter(None, (moment.headline, moment.detail, *seats)))

    def paint(self, painter: QPainter, box: QRectF) -> None:
        moment = self.moment
        tokens = _TOKEN + (_NAME_HEIGHT + 8 if any(player.name for player in moment.players) else 20)
        text = box.adjusted(24, 10, -24, -tokens - 8 if moment.players else -10)
        detail = QRectF(text.left(), text.center().y() + 52, text.width(), 40)
        headline = QRectF(text.left(), text.center().y() - 92, text.width(), 150)
        if not moment.players:
            headline.translate(0, 0 if moment.detail else 20)
            detail.translate(0, -24)
        _paint_ground(painter, box, headline.center(), moment.mood)
        _paint_headline(painter, headline, moment)
        write_prose(painter, detail, moment.detail, 29, align=CENTRE)
        pitch = min(92, (box.width() - 24) / max(1, len(moment.players)))
        for index, player in enumerate(moment.players):
            left = box.center().x() + (index - len(moment.players) / 2) * pitch
            _paint_token(painter, QRectF(left, box.bottom() - tokens, pitch, tokens), player)


def _paint_ground(painter: QPainter, box: QRectF, centre: QPointF, mood: Mood) -> None:
    """The light is soft, so a small picture of it is kept and stretched. Painting it afresh is slow."""
    light = partial(_paint_light, centre=centre, mood=mood)
    image = image_of(("sign light", mood, centre.y()), light, box, round(box.width()), round(box.height()), 1)
    painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
    painter.drawImage(box, image)
    plate(painter, inset(box, 1), RADIUS, None, pen(_EDGE if mood == "calm" else theme.GOLD, 2))


def _paint_light(painter: QPainter, box: QRectF, centre: QPointF, mood: Mood) -> None:
    glow = QRadialGradient(centre, box.width() * 0.62)
    for at, colour in enumerate(_LIGHTS[mood]):
        glow.setColorAt(at, colour)
    plate(painter, inset(box, 1), RADIUS, glow)
    if mood != "calm":
        rays = QConicalGradient(centre, 0)
        for ray in range(_RAYS):
            for along, opacity in ((0, 0), (0.1, 0.07), (0.5, 0.07), (0.6, 0)):
                rays.setColorAt((ray + along) / _RAYS, theme.faded(PALE_GOLD, opacity))
        plate(painter, inset(box, 1), RADIUS, rays)


def _paint_headline(painter: QPainter, box: QRectF, moment: Moment) -> None:
    size = {"calm": 66, "win": 92, "war": 160}[moment.mood]
    if moment.mood == "war":
        for side in (-1, 1):
            crossed_swords(painter, box.center() + QPointF(side * box.width() * 0.41, 0), box.width() * 0.19)
        box = inset(box, box.width() * 0.19, 0)
    shadow = theme.faded(theme.NIGHT, 0.55)
    write(painter, box.translated(0, size / 30), moment.headline, size, shadow, weight=theme.BOLD)
    ink = theme.TEXT if moment.mood == "calm" else PALE_GOLD
    write(painter, box, moment.headline, size, ink, weight=theme.BOLD)


def _paint_token(painter: QPainter, box: QRectF, player: Player) -> None:
    side = min(_TOKEN, box.width() - 8)
    disc = square(box.center().x(), box.top() + _TOKEN / 2, side)
    badge = _BADGES.get(player.status)
    if player.status == "won":
        ink = theme.INK
        plate(painter, disc, side / 2, gilt(disc), pen(PALE_GOLD, 2))
    elif badge:
        ink = CRIMSON
        plate(painter, disc, side / 2, theme.TEXT, pen(theme.GOLD, 3))
    else:
        ink = theme.faded(theme.TEXT, {"playing": 1, "out": 0.55, "empty": 0.22}[player.status])
        fill = None if player.status == "empty" else theme.faded(theme.NIGHT, 0.45)
        plate(painter, inset(disc, 4), side / 2, fill, pen(ink, 1.5))
    number = disc.translated(0, -side * 0.11 if badge else 0)
    write(painter, number, str(player.seat), side * 0.52, ink, weight=theme.BOLD)
    write(painter, disc.translated(0, side * 0.24), badge or "", side * 0.23, ink, weight=theme.BOLD)
    name = QRectF(box.left() + 2, box.top() + _TOKEN + 3, box.width() - 4, _NAME_HEIGHT)
    write_prose(painter, name, player.name or "", 18, PALE_GOLD if badge else theme.SILVER, CENTRE)
