"""Where on its card an index is printed, and so where the card's centre lies from it."""

from enum import Enum

from drivers.camera.poses import Floats


class Placing(Enum):
    """In the order of the reader's answers. A pose's down runs from the rank to the suit.

    So where those two stand side by side, the pose's down is the card's right, and its right the card's up.
    """

    LEFT = (0.4, 0.5), 3.3, 7.5
    RIGHT = (-0.4, 0.5), 3.3, 7.5
    """Only four-corner cards have this."""
    SIDE_BY_SIDE = (-0.5, 0.22), 3.0, 7.5
    ACROSS = (-0.3, 0.0), 1.7, 3.0
    """Side by side and as wide as the card, as on barcode decks."""

    def __init__(self, step: tuple[float, float], usual_stride: float, longest_stride: float) -> None:
        self._step, self.usual_stride, self.longest_stride = step, usual_stride, longest_stride

    @property
    def is_stacked(self) -> bool:
        return self in (Placing.LEFT, Placing.RIGHT)

    def inwards(self, at: Floats) -> Floats:
        """From the index at that pose to its card's centre, for a stride of 1."""
        return at[:, :2] @ self._step

    def stride_on(self, card_height: float) -> float:
        """On a card that many lengths of the index long. Its two margins take about a tenth of it."""
        index_height, down = (1, self._step[1]) if self.is_stacked else (0.55, -self._step[0])
        return (0.9 * card_height - index_height) / (2 * down)

    def shares_a_card(self, other: "Placing", same_end: bool) -> bool:
        if self.is_stacked and other.is_stacked:
            return not same_end or self is not other
        return self is other and not same_end


PLACINGS = list(Placing)
