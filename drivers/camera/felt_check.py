"""Whether the overhead camera still sees the felt as it did when it was calibrated, and if not, why.

It goes by the felt's own print, which it remembers from its first look. Importing this loads OpenCV.
"""

import logging
from hashlib import sha256
from math import inf
from pathlib import Path
from typing import Literal

import cv2
import numpy as np

from dealer_assist.config import REMEMBERED_FELT
from dealer_assist.mistakes import Form, Mistake
from drivers.camera.calibration import Calibration, SavedForm
from drivers.camera.movement import FEWEST_LANDMARKS, MovementCheck, recall, remember
from drivers.camera.poses import Floats, Picture

log = logging.getLogger(__name__)

Fault = Literal["moved", "refocusing", "covered"]
TROUBLES: dict[Fault, str] = {
    "moved": "The camera has moved: put it back, or run dealer-assist camera calibrate.",
    "refocusing": "The camera is out of focus: turn its autofocus off, and focus it on the felt.",
    "covered": "The camera is covered: clear its view of the felt.",
}

# In lengths of a card.
_STILL, _FOLLOWED = 0.04, 0.3
_SEARCH_SECONDS, _LEARN_SECONDS = 1, 20
_LEAST_SHARPNESS = 0.5
_CELLS, _SAME_COLOUR, _MOSTLY = (48, 27), 24, 0.6
_LEAST_DETAIL = 0.3


class RememberedFelt(Form):
    calibration: str
    """A digest of the one that it goes with."""
    felt: str


FELT_FILE = SavedForm(RememberedFelt, REMEMBERED_FELT, 4_000_000, "it is made again")


def remembered(calibration: Calibration, data: Path) -> Picture | None:
    try:
        kept = FELT_FILE.load(data)
    except Mistake as mistake:
        log.warning("%s", mistake)
        return None
    is_its_own = kept is not None and kept.calibration == _digest(calibration)
    return recall(kept.felt, calibration.width / calibration.height) if kept and is_its_own else None


class FeltCheck:
    def __init__(self, calibration: Calibration, data: Path) -> None:
        self.calibration = self._marked = calibration
        """With its areas where they now are, after any small shift."""
        self._data, self._searched_at = data, -inf
        self._felt = remembered(calibration, data)
        self._as_marked = self._as_shifted = None if self._felt is None else self._check_of(self._felt)
        self._fault: Fault | None = None

    def see(self, picture: Picture, taken: float) -> Fault | None:
        if self._as_shifted is None:
            if taken - self._searched_at >= _LEARN_SECONDS:
                self._searched_at = taken
                self._learn(picture)
        elif self._as_shifted.is_in_place(picture):
            self._fault = "refocusing" if self._as_shifted.sharpness(picture) < _LEAST_SHARPNESS else None
            self._searched_at = -inf
        elif taken - self._searched_at >= _SEARCH_SECONDS:
            self._searched_at, self._fault = taken, self._search(picture)
        return self._fault

    def _learn(self, picture: Picture) -> None:
        """A picture with too little print may be of a lens cap, so it is not kept."""
        kept = RememberedFelt(calibration=_digest(self._marked), felt=remember(picture))
        felt = recall(kept.felt, self._marked.width / self._marked.height)
        if felt is not None and len((check := self._check_of(felt)).landmarks) >= FEWEST_LANDMARKS:
            self._felt, self._as_marked, self._as_shifted = felt, check, check
            try:
                FELT_FILE.save(kept, self._data)
            except Mistake as mistake:
                log.warning("%s", mistake)

    def _search(self, picture: Picture) -> Fault | None:
        assert self._felt is not None
        assert self._as_marked
        assert self._as_shifted
        if self._as_shifted.is_blurred(picture):
            return "refocusing"
        if (mapping := self._as_marked.mapping_to(picture)) is not None:
            return self._follow(mapping)
        if _share_alike(self._felt, picture) < _MOSTLY or _detail(picture) < _LEAST_DETAIL * _detail(
            self._felt
        ):
            return "covered" if _detail(picture) < _detail(self._felt) else "moved"
        # Nothing is wrong: a plain felt has no print, and cards or chips in the first picture passed for one.
        return None

    def _follow(self, mapping: Floats) -> Fault | None:
        assert self._felt is not None
        marked, scale = self._marked, self._felt.shape[1] / self._marked.width
        middles = np.array([area.middle for area in marked.areas], float).reshape(1, -1, 2)
        shifts = cv2.perspectiveTransform(middles * scale, mapping)[0] / scale - middles[0]
        if np.hypot(*shifts.T).max() > _FOLLOWED * marked.card_height:
            return "moved"
        self.calibration = marked.shifted(shifts.round().astype(int).tolist())
        shifted = cv2.warpPerspective(
            self._felt, mapping, self._felt.shape[1::-1], borderMode=cv2.BORDER_REPLICATE
        )
        self._as_shifted = self._check_of(shifted)
        return None

    def _check_of(self, felt: Picture) -> MovementCheck:
        """Cards may have lain in their areas when the felt was remembered."""
        marked, areas = self._marked, [area.box for area in self.calibration.areas]
        return MovementCheck(felt, marked.width, _STILL * marked.card_height, but_for=areas)


def _digest(calibration: Calibration) -> str:
    return sha256(calibration.model_dump_json().encode()).hexdigest()


def _share_alike(one: Picture, other: Picture) -> float:
    """Of the two pictures' cells, in colour, whatever the lamps' brightness."""
    first, second = (
        cv2.resize(each[::4, ::4], _CELLS, interpolation=cv2.INTER_AREA) + 1.0 for each in (one, other)
    )
    second *= np.median(first) / np.median(second)
    return float((np.abs(first - second).max(axis=2) < _SAME_COLOUR).mean())


def _detail(picture: Picture) -> float:
    """The contrast of its strongest edges, for its brightness."""
    grey = cv2.resize(picture[..., 1], (320, 180), interpolation=cv2.INTER_AREA).astype(np.float32)
    return float(np.percentile(np.abs(cv2.Laplacian(grey, cv2.CV_32F)), 97) / (grey.mean() + 10))
