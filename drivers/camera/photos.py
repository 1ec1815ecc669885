"""Image files in, within limits, and annotated copies out."""

import warnings
from collections.abc import Iterable, Sequence
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from dealer_assist.mistakes import Mistake
from drivers.camera.chips.labels import written
from drivers.camera.chips.reader import StackReading
from drivers.camera.poses import Picture
from drivers.camera.readings import Reading

MOST_MEGABYTES = 64
MOST_MEGAPIXELS = 64

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_SURE, _UNSURE = (90, 220, 60), (0, 175, 255)
_FONT = cv2.FONT_HERSHEY_SIMPLEX
_LEAST_COPY = 640


def load_photo(path: Path) -> Picture:
    """The right way up, in BGR. Its size is checked from its header, before any pixel is decoded."""
    too_large = Mistake(f"{path} has more than {MOST_MEGAPIXELS} million pixels: scale it down")
    try:
        if path.stat().st_size > MOST_MEGABYTES * 10**6:
            raise Mistake(f"{path} is larger than {MOST_MEGABYTES} MB: scale it down")
        if not path.is_file():
            raise Mistake(f"{path} is not a file: name the images themselves")
        # Pillow warns of sizes that are refused here, and of flaws in metadata that do not matter.
        with warnings.catch_warnings(action="ignore"), Image.open(path, formats=_FORMATS) as image:
            if image.width * image.height > MOST_MEGAPIXELS * 10**6:
                raise too_large
            return _pixels(ImageOps.exif_transpose(image))
    except Image.DecompressionBombError:
        raise too_large from None
    except UnidentifiedImageError:
        raise Mistake(f"{path} is not a JPEG, PNG, WebP, BMP or TIFF image") from None
    except (OSError, SyntaxError, ValueError) as error:
        cause = getattr(error, "strerror", None) or f"the image is damaged ({error})"
        raise Mistake(f"cannot read {path}: {cause}") from None


def _pixels(image: Image.Image) -> Picture:
    if image.mode.startswith("I;16"):
        # Pillow would clip these to white, not scale them.
        image = Image.fromarray((np.asarray(image) >> 8).astype(np.uint8))
    if image.has_transparency_data:
        # Clip art leaves a card's paper transparent.
        image = Image.alpha_composite(Image.new("RGBA", image.size, "white"), image.convert("RGBA"))
    return cv2.cvtColor(np.asarray(image.convert("RGB")), cv2.COLOR_RGB2BGR)


def annotated(picture: Picture, readings: Iterable[Reading]) -> Picture:
    """A copy with each card's indices outlined and joined to its name: green if sure, else amber."""
    copy, scale = picture.copy(), max(0.45, max(picture.shape) / 1600)
    line = round(2 * scale)
    for reading in readings:
        colour, label = (_SURE, reading.code) if reading.sure else (_UNSURE, "unsure")
        outlines = np.array(reading.indices).round().astype(np.int32)
        cv2.polylines(copy, list(outlines), True, colour, line, cv2.LINE_AA)
        # Between its indices, or under a lone one: a card's estimated centre may be on another card.
        x, y = outlines[:, 2:].mean(axis=(0, 1)).astype(int).tolist()
        for foot in outlines[:, 2:].mean(axis=1).astype(int).tolist():
            cv2.line(copy, foot, (x, y), colour, line, cv2.LINE_AA)
        _tag(copy, label, (x, y), colour, scale)
    return copy


def annotated_stack(picture: Picture, reading: StackReading, names: Sequence[str] | None) -> Picture:
    """A copy with a dot on each chip counted, and the verdict under it: green if sure, else amber."""
    grow = max(1, _LEAST_COPY / max(picture.shape))
    copy = cv2.resize(picture, None, fx=grow, fy=grow, interpolation=cv2.INTER_CUBIC)
    scale, colour = max(copy.shape) / 1000, _SURE if reading.count else _UNSURE
    radius = max(2, round(7 * scale))
    for x, y in (np.array(reading.places) * grow).round().astype(int).tolist():
        cv2.circle(copy, (x, y), radius + 1, (0, 0, 0), -1, cv2.LINE_AA)
        cv2.circle(copy, (x, y), radius, colour, -1, cv2.LINE_AA)
    doubt = "no stack found" if not reading.found else "partly hidden" if reading.hidden else "unsure"
    label = written(names) if names else str(reading.count or doubt)
    # The verdict has a strip of its own, so that it never hides the foot.
    copy = cv2.copyMakeBorder(copy, 0, round(44 * scale), 0, 0, cv2.BORDER_CONSTANT)
    fit = min(1, 0.9 * copy.shape[1] / cv2.getTextSize(label, _FONT, scale, 2)[0][0])
    _tag(copy, label, (copy.shape[1] // 2, len(copy) - round(40 * scale)), colour, scale * fit)
    return copy


def _tag(picture: Picture, label: str, top: tuple[int, int], colour: tuple[int, ...], scale: float) -> None:
    line = max(1, round(2 * scale))
    (width, height), _ = cv2.getTextSize(label, _FONT, scale, line)
    left, y, pad = top[0] - width // 2, top[1], 2 * line
    cv2.rectangle(picture, (left - pad, y), (left + width + pad, y + height + 2 * pad), colour, -1)
    cv2.putText(picture, label, (left, y + height + pad), _FONT, scale, (0, 0, 0), line, cv2.LINE_AA)


def save_copy(picture: Picture, folder: Path, stem: str) -> None:
    """As a JPEG, under the first name that is free."""
    try:
        folder.mkdir(parents=True, exist_ok=True)
        names = (folder / f"{stem}.read{f'-{n}' * (n > 1)}.jpg" for n in count(1))
        with next(name for name in names if not name.exists()).open("xb") as file:
            Image.fromarray(picture[..., ::-1]).save(file, "JPEG", quality=90)
    except OSError as error:
        raise Mistake(f"cannot save a copy of {stem} in {folder}: {error.strerror or error}") from None


def is_photo_name(path: Path) -> bool:
    return Image.registered_extensions().get(path.suffix.lower()) in _FORMATS
