"""Small copies of the stills that the alerts name. A still reaches the pit a little after its alert."""

from collections.abc import Callable, Collection, Iterable
from functools import partial

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage

from dealer_assist.pit.alerts import PitAlert
from dealer_assist.pit.pit import Pit
from ui.pit.background import Background, Latest

MOST_KEPT = 30
_LARGEST = QSize(600, 300)

_Name = tuple[str, str]
"""A table, and the name that it gave a still."""


class Thumbnails:
    def __init__(self, pit: Pit, background: Background, arrived: Callable[[], object]) -> None:
        self._pit, self._arrived = pit, arrived
        self._images: dict[_Name, QImage] = {}
        # The alert is whole without its picture, and a lost link is already on the screen.
        self._reads = Latest(background, lambda _: None)

    def of(self, alert: PitAlert) -> QImage | None:
        image = self._images.get((alert.table, alert.still or ""))
        return None if image is None or image.isNull() else image

    def fetch(self, alerts: Iterable[PitAlert]) -> None:
        """For the first of these that wait for someone. Any other picture is let go."""
        wanted = [(each.table, each.still) for each in alerts if each.still and not each.acknowledged]
        del wanted[MOST_KEPT:]
        self._images = {name: self._images[name] for name in wanted if name in self._images}
        if (missing := set(wanted) - self._images.keys()) and not self._reads.busy:
            self._reads.run(partial(self._read, missing), self._keep)

    def _read(self, names: Collection[_Name]) -> dict[_Name, QImage]:
        return {name: _small(QImage.fromData(jpeg)) for name, jpeg in self._pit.stills(names).items()}

    def _keep(self, images: dict[_Name, QImage]) -> None:
        if images:
            self._images |= images
            self._arrived()


def _small(image: QImage) -> QImage:
    if image.isNull():
        return image
    return image.scaled(
        _LARGEST, Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation
    )
