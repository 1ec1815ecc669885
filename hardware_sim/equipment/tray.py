"""The chips that are really in the dealer's tray. Amounts are cents."""

from collections import Counter

from hardware_sim.chips import Chips, worth
from hardware_sim.house import Json, Scale, written

_EACH_KIND, _IN_ALL = 3_000_00, 30_000_00
"""What a tray holds at a five-dollar table."""
_MOST_OF_A_KIND = 200


def keyed(chips: Chips) -> Json:
    return {written(chip): count for chip, count in chips.items()}


class RealTray:
    def __init__(self, scale: Scale) -> None:
        self._set, largest = scale.chips, scale.chips.values[0]
        share = scale.like(_EACH_KIND)
        self._par = Counter({chip: min(-(-share // chip), _MOST_OF_A_KIND) for chip in self._set.values})
        self._par[largest] += max(scale.like(_IN_ALL) - worth(self._par), 0) // largest
        self.chips = self._par.copy()

    def settle(self, won: int) -> None:
        """`won` is a player's gain. Where the tray cannot hand over just that, it gives more for change."""
        given: Chips = Counter()
        for chip in self._set.values:
            given[chip] = min(max(won - worth(given), 0) // chip, self.chips[chip])
        while not self._set.can_make(change := worth(given) - won):
            given[min(self.chips - given)] += 1
        self.chips.subtract(given)
        self.chips.update(self._set.stack(change))

    def pay(self, amount: int) -> None:
        self.settle(amount)

    def take(self, amount: int) -> None:
        self.settle(-amount)

    def wanted(self) -> Chips:
        """A fill to par, once half of any chip or a tenth of the whole has gone."""
        low = any(2 * self.chips[chip] < count for chip, count in self._par.items())
        return self._par - self.chips if low or 10 * worth(self.chips) < 9 * worth(self._par) else Counter()

    def spare(self) -> Chips:
        return self.chips - self._par
