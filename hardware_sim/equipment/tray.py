"""The chips that are really in the dealer's tray. Amounts are cents."""

from collections import Counter

from hardware_sim.house import Json, written

Chips = Counter[int]

_PAR = Counter({500_00: 20, 100_00: 60, 25_00: 160, 5_00: 240, 2_50: 60, 1_00: 100, 50: 60})
_COINS = (25, 5, 1)


def worth(chips: Chips) -> int:
    return sum(chip * count for chip, count in chips.items())


def keyed(chips: Chips) -> Json:
    return {written(chip): count for chip, count in chips.items()}


class RealTray:
    def __init__(self) -> None:
        self.chips = _PAR.copy()

    def take(self, amount: int) -> None:
        for chip in (*_PAR, *_COINS):
            count, amount = divmod(amount, chip)
            self.chips[chip] += count

    def pay(self, amount: int) -> None:
        """Short of small chips, the dealer hands over a larger one and takes change."""
        for chip in (*_PAR, *_COINS):
            count = min(amount // chip, self.chips[chip])
            self.chips[chip] -= count
            amount -= chip * count
        if amount:
            larger = min(+self.chips)
            self.chips[larger] -= 1
            self.take(larger - amount)

    def settle(self, won: int) -> None:
        """`won` is a player's gain."""
        if won > 0:
            self.pay(won)
        else:
            self.take(-won)

    def wanted(self) -> Chips:
        """A fill to par, once a quarter of any chip has gone."""
        low = any(4 * self.chips[chip] < 3 * count for chip, count in _PAR.items())
        return _PAR - self.chips if low else Counter()

    def spare(self) -> Chips:
        return self.chips - _PAR
