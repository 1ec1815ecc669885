"""The light over the simulated table, as the low cameras are exposed for it. Colours are in BGR."""

import numpy as np

from hardware_sim.video.layout import Picture

LAMPS = ((430, 560, 1050), (1020, 80, 1150))
"""One hangs on the dealer's side of the spots. The other is beyond them, so it glares off what lies flat."""
WARMTH = np.array([0.9, 0.97, 1.02], np.float32)


def brightness(x: Picture | float, y: Picture | float) -> Picture | float:
    """There is a pool under each lamp, and the table's ends are a fifth darker."""
    pools = (np.exp(-((x - lamp[0]) ** 2 + (y - lamp[1]) ** 2) / 420**2) for lamp in LAMPS)
    return 0.78 + 0.2 * sum(pools)


def towards(lamp: tuple[float, float, float], x: float, y: float) -> Picture:
    direction = np.array(lamp, np.float32) - np.array((x, y, 0), np.float32)
    unit: Picture = direction / np.linalg.norm(direction)
    return unit
