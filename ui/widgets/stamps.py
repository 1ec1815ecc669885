"""Pictures that are painted once and then put down again and again, within a fixed amount of memory."""

from collections import OrderedDict
from collections.abc import Callable, Hashable

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QGuiApplication, QImage, QPainter

from ui.widgets import theme

Brush = Callable[[QPainter, QRectF], None]

SCREENFULS = 3
"""Room for the cloths, a pack of cards, and the keys, prompts and calls of the last few rounds."""
LEAST_BYTES, MOST_BYTES = 24 * 2**20, 64 * 2**20


class _Kept:
    """The least recently used go first. QPixmapCache will not do: it empties itself while a table is idle."""

    def __init__(self) -> None:
        self.images: OrderedDict[Hashable, QImage] = OrderedDict()
        self._bytes = 0

    def add(self, key: Hashable, image: QImage) -> None:
        screen = QGuiApplication.primaryScreen()
        size = screen.size() * screen.devicePixelRatio()
        room = min(max(LEAST_BYTES, SCREENFULS * 4 * size.width() * size.height()), MOST_BYTES)
        while self.images and self._bytes + image.sizeInBytes() > room:
            self._bytes -= self.images.popitem(last=False)[1].sizeInBytes()
        self.images[key] = image
        self._bytes += image.sizeInBytes()


_kept = _Kept()


def image_of(
    look: Hashable, draw: Brush, box: QRectF, width: int, height: int, ratio: float, *, opaque: bool = False
) -> QImage:
    """What `draw` paints in a box of that size, at `width` by `height` of the screen's own pixels.

    `look` must tell apart any two pictures that differ in more than their size.
    """
    key = (look, round(box.width(), 1), width, height, ratio)
    if (image := _kept.images.get(key)) is not None:
        _kept.images.move_to_end(key)
        return image
    form = QImage.Format.Format_RGB32 if opaque else QImage.Format.Format_ARGB32_Premultiplied
    image = QImage(max(1, width), max(1, height), form)
    image.fill(theme.NIGHT if opaque else Qt.GlobalColor.transparent)
    with QPainter(image) as artist:
        artist.setRenderHint(QPainter.RenderHint.Antialiasing)
        artist.scale(width / box.width(), height / box.height())
        draw(artist, QRectF(0, 0, box.width(), box.height()))
    image.setDevicePixelRatio(ratio)
    _kept.add(key, image)
    return image


def stamp(painter: QPainter, box: QRectF, look: Hashable, draw: Brush) -> None:
    """Puts it down on whole pixels, so that it is as sharp as if it were drawn afresh."""
    ratio, target = painter.device().devicePixelRatioF(), painter.worldTransform().mapRect(box)
    image = image_of(look, draw, box, round(target.width() * ratio), round(target.height() * ratio), ratio)
    painter.setWorldMatrixEnabled(False)
    painter.drawImage(QPointF(round(target.x() * ratio) / ratio, round(target.y() * ratio) / ratio), image)
    painter.setWorldMatrixEnabled(True)
