"""Image files in, within limits, and annotated copies out."""

import warnings
from collections.abc import Iterable
from itertools import count
from pathlib import Path

import cv2
import numpy as np
from PIL import Image, ImageOps, UnidentifiedImageError

from dealer_assist.mistakes import Mistake
from drivers.camera.poses import Picture
from drivers.camera.recogniser import Reading

MOST_MEGABYTES = 64
MOST_MEGAPIXELS = 64

_FORMATS = ("JPEG", "PNG", "WEBP", "BMP", "TIFF")
_SURE, _UNSURE = (90, 220, 60), (0, 175, 255)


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
    line, font = round(2 * scale), cv2.FONT_HERSHEY_SIMPLEX
    for reading in readings:
        colour, label = (_SURE, reading.code) if reading.sure else (_UNSURE, "unsure")
        outlines = np.array(reading.indices).round().astype(np.int32)
        cv2.polylines(copy, list(outlines), True, colour, line, cv2.LINE_AA)
        # Between its indices, or under a lone one: a card's estimated centre may be on another card.
        x, y = outlines[:, 2:].mean(axis=(0, 1)).astype(int).tolist()
        for foot in outlines[:, 2:].mean(axis=1).astype(int).tolist():
            cv2.line(copy, foot, (x, y), colour, line, cv2.LINE_AA)
        (width, height), _ = cv2.getTextSize(label, font, scale, line)
        left, pad = x - width // 2, 2 * line
        cv2.rectangle(copy, (left - pad, y), (left + width + pad, y + height + 2 * pad), colour, -1)
        cv2.putText(copy, label, (left, y + height + pad), font, scale, (0, 0, 0), line, cv2.LINE_AA)
    return copy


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
