"""Where the reader's crop of a stack lies in the picture.

The crop stands the stack upright and straightens its rims, so that each chip is a level band of about the
same height from any camera. The sums take NumPy's numbers or PyTorch's, so that training frames a stack just
as reading does.
"""

from typing import Any, NamedTuple

CROP_WIDTH = 48
PITCH = 7
"""The rows that a chip takes in the crop."""

_CHIPS_ACROSS = 1.35
_STRAIGHTENED = 0.9
"""Of a chip's radius. Nearer to its side, a small error in the stack's place would bend the rim too far."""


class Framing(NamedTuple):
    """In the picture's pixels, but for `rows`."""

    bottom_x: Any
    bottom_y: Any
    """The middle of the crop's bottom edge."""
    pixel_width: Any
    pixel_height: Any
    """Of one of the crop's pixels. A mirrored crop has a width below 0."""
    lean: Any
    """How far the stack goes to the right for each pixel that it rises."""
    radius: Any
    depth: Any
    tilt: Any
    rows: Any

    @classmethod
    def of(cls, *shape: Any) -> "Framing":
        """`shape` is as `Stack.shape`. The crop leaves room above and below for the finder's errors."""
        x, y, width, top_x, top_y, depth, pitch, tilt = shape
        pitch = (pitch / width).clip(0.028, 0.2) * width
        height = (y - top_y).clip(0)
        lean = ((top_x - x) / (height + 0.6 * depth + 2 * pitch)).clip(-0.6, 0.6)
        under, over = 0.15 * depth + 2.5 * pitch, 0.3 * depth + 0.08 * height + 2.5 * pitch
        return cls(
            bottom_x=(x + top_x) / 2 - lean * (under + height / 2),
            bottom_y=y + depth + under,
            pixel_width=_CHIPS_ACROSS * width / CROP_WIDTH,
            pixel_height=pitch / PITCH,
            lean=lean,
            radius=width / 2,
            depth=depth,
            tilt=tilt,
            rows=(under + height + over) * PITCH / pitch,
        )

    def in_picture(self, right: Any, up: Any) -> tuple[Any, Any]:
        """Of a place that is so many of the crop's pixels from the middle of its bottom edge."""
        right, up = right * self.pixel_width, up * self.pixel_height
        side = (right / self.radius).clip(-_STRAIGHTENED, _STRAIGHTENED)
        drop = self.tilt * right - self.depth * (1 - (1 - side**2) ** 0.5)
        return self.bottom_x + self.lean * up + right, self.bottom_y - up + drop
