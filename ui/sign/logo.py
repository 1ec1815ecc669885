"""The house's logo, as the sign shows it."""

from dataclasses import dataclass, field
from hashlib import sha256
from pathlib import Path

from PySide6.QtCore import QBuffer, QByteArray, QSize, Qt
from PySide6.QtGui import QImage, QImageReader

from dealer_assist.config import Config
from dealer_assist.mistakes import Mistake
from dealer_assist.table.storage.backup import LARGEST_FILE

LONGEST_SIDE = 4_096
_KEPT_SIZE = QSize(800, 400)
"""Enough for the logo's place on a large screen. A whole photograph would take 64 MB."""


@dataclass(frozen=True, slots=True)
class Logo:
    image: QImage | None = field(default=None, compare=False)
    digest: bytes = b""
    """Stands for the image when logos are compared, since a QImage has no hash."""


def load_logo(config: Config) -> Logo:
    """Raises Mistake if the logo cannot be shown. Any thread may call it."""
    if config.house.logo is None:
        return Logo()
    try:
        content = _content(config.path.parent / config.house.logo)
        return Logo(_picture(content), sha256(content).digest())
    except Mistake as mistake:
        raise Mistake(f"{config.path.name}: [house] logo {config.house.logo} {mistake}") from None


def _content(path: Path) -> bytes:
    try:
        if not path.is_file():
            raise Mistake(f"is not a file in {path.parent}.")
        if path.stat().st_size > LARGEST_FILE:
            raise Mistake(f"is over {LARGEST_FILE:,} bytes. Save a smaller copy.")
        return path.read_bytes()
    except OSError as error:
        raise Mistake(f"cannot be read: {error.strerror}.") from None


def _picture(content: bytes) -> QImage:
    source = QBuffer()
    source.setData(QByteArray(content))
    reader = QImageReader(source)
    reader.setAutoTransform(True)
    if reader.format().data() not in (b"png", b"jpeg"):
        raise Mistake("is not a PNG or JPEG picture.")
    width, height = reader.size().width(), reader.size().height()
    if max(width, height) > LONGEST_SIDE:
        raise Mistake(f"is {width:,} by {height:,} pixels. Save a copy of at most {LONGEST_SIDE:,} a side.")
    if (image := reader.read()).isNull():
        raise Mistake("is damaged. Save it again.")
    size = image.size().scaled(_KEPT_SIZE.boundedTo(image.size()), Qt.AspectRatioMode.KeepAspectRatio)
    return image.scaled(size.expandedTo(QSize(1, 1)), mode=Qt.TransformationMode.SmoothTransformation)
