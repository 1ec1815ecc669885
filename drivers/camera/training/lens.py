"""What light, a lens, a sensor and a codec do to a clean picture."""

from random import Random

import cv2
import numpy as np

from drivers.camera.poses import Floats, Picture


def photograph(scene: Picture, index_size: float, rng: Random) -> Picture:
    """Blur is kept in step with `index_size`, so that most indices stay legible and some only just."""
    light = _blurred(_lit(scene, rng), min(index_size, 60), rng)
    grey = rng.choice((0, 0, rng.uniform(-0.3, 0.3), rng.uniform(0, 0.65))) if rng.random() > 0.03 else 1
    exposure = rng.choice(
        (rng.uniform(0.25, 1), rng.uniform(0.7, 1.1), rng.uniform(0.9, 1.2), rng.uniform(1, 1.8))
    )
    # A camera may overexpose the card's white, but not its ink as well.
    exposure = min(exposure, 205 / max(float(cv2.extractChannel(light, 1).min()), 120) * 1.05)
    cast = np.array([[rng.lognormvariate(0, spread * (grey != 1))] for spread in (0.13, 0.04, 0.1)])
    mixing = (np.eye(3) * (1 - grey) + grey * np.array([0.114, 0.587, 0.299])) * cast * exposure
    light = cv2.transform(light, mixing)
    noise: Picture = np.empty(light.shape, np.float32)
    cv2.randn(noise.reshape(len(noise), -1), np.zeros(1), np.array([0.5 + 10 * exposure * rng.random() ** 3]))
    light += noise
    if rng.random() < 0.35:
        sharpening = rng.uniform(0.3, 1.4)
        soft = cv2.GaussianBlur(light, (5, 5), rng.uniform(0.8, 1.6))
        light = cv2.addWeighted(light, 1 + sharpening, soft, -sharpening, 0)
    curve = (255 * np.linspace(0, 1, 256) ** rng.lognormvariate(0, 0.22)).astype(np.uint8)
    picture = cv2.LUT(cv2.convertScaleAbs(np.maximum(light, 0)), curve)
    if rng.random() < 0.2:
        return picture
    quality = rng.randint(35 if index_size > 22 else 60, 96)
    _, encoded = cv2.imencode(".jpg", picture, (cv2.IMWRITE_JPEG_QUALITY, quality))
    return np.asarray(cv2.imdecode(encoded, cv2.IMREAD_COLOR))


def _field(side: int, cells: int, rng: Random) -> Floats:
    """Smooth random values, from about 0 to 1."""
    coarse = np.array([rng.random() for _ in range(cells * cells)], np.float32).reshape(cells, cells)
    return cv2.resize(coarse, (side, side), interpolation=cv2.INTER_CUBIC)


def _lit(scene: Picture, rng: Random) -> Floats:
    side = len(scene)
    shade = 1 - rng.uniform(0, 0.35) * _field(side, 2, rng)
    if rng.random() < 0.25:
        shade *= 1 - rng.uniform(0.2, 0.6) * np.clip((_field(side, 3, rng) - 0.5) * rng.uniform(3, 30), 0, 1)
    light = scene * cv2.merge([shade] * 3)
    if rng.random() < 0.3:
        patch = np.clip(
            (_field(side, rng.randint(2, 5), rng) - rng.uniform(0, 0.5)) * rng.uniform(1, 4), 0, 1
        )
        light += (rng.uniform(225, 270) - light) * cv2.merge([patch * rng.uniform(0.25, 0.8)] * 3)
    return np.asarray(light, np.float32)


def _blurred(light: Floats, index_size: float, rng: Random) -> Floats:
    if rng.random() < 0.15:
        length, turn = index_size * rng.uniform(0.02, 0.08), rng.uniform(0, np.pi)
        reach = np.array([np.cos(turn), np.sin(turn)]) * length
        trail = np.zeros((11, 11), np.uint8)
        ends = np.array([(5 - reach) * 8, (5 + reach) * 8]).astype(np.int32)
        cv2.polylines(trail, [ends], False, 255, 1, cv2.LINE_AA, 3)
        return cv2.filter2D(light, -1, trail / trail.sum())
    return cv2.GaussianBlur(light, (0, 0), 0.25 + index_size * 0.052 * rng.random() ** 2)
