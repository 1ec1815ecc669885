"""The floor's markers: chips lent to rated players, and what becomes of each debt."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from math import inf
from random import Random

from hardware_sim.house import Json, written
from hardware_sim.people.floor import FloorStaff
from hardware_sim.people.screen import FLOOR, Confused, DealerScreen

_AMOUNTS = (100_00, 250_00, 500_00, 777_50, 1_000_00)
_MOST_UNPAID = 8
_NOBODY_CAN_SIGN = ("storage_failed", "no_dealer", "restored")


@dataclass(slots=True, eq=False)
class RealMarker:
    number: int
    issued_at: str
    """As the table has it, to tell it from a namesake."""
    player: str
    currency: str
    amount: int
    owed: int
    mistaken: bool
    """It was keyed and no chips left the tray, so it is voided before the closer."""
    since_opener: bool = True


class Lender:
    def __init__(self, floor: FloorStaff, chance: Random, happened: Counter[str]) -> None:
        self.markers: list[RealMarker] = []
        """All that were ever keyed, oldest first."""
        self._floor, self._screen, self._chance, self._happened = floor, DealerScreen(floor), chance, happened
        self._on_this_computer = 0
        """The first of them that the table knows of."""
        self._comes_in = inf
        floor.meanwhile = self._time_passes

    @property
    def unpaid(self) -> list[RealMarker]:
        """Those that the table should list."""
        return [marker for marker in self._known if marker.owed]

    def journal_begins(self) -> None:
        self._on_this_computer = len(self.markers)

    def record_is_restored(self) -> None:
        self._on_this_computer = 0

    def come_in(self, seconds: float) -> None:
        """After that long, whatever the dealer is then doing."""
        self._comes_in = seconds

    def attend(self) -> None:
        """Does one of the things that there is to do."""
        chance, unpaid = self._chance, self.unpaid
        jobs: list[Callable[[], None]] = [self._try_in_vain]
        if self._floor.rated and len(unpaid) < _MOST_UNPAID:
            jobs += [self._issue] * 3
        if unpaid:
            jobs += [lambda: self._settle(chance.choice(unpaid))] * 3
        if not any(map(self._screen.alert, _NOBODY_CAN_SIGN)):
            chance.choice(jobs)()

    def before_the_closer(self) -> None:
        self._comes_in = inf
        for marker in self.unpaid:
            if marker.mistaken:
                self._void(marker)
            marker.since_opener = False

    @property
    def _known(self) -> list[RealMarker]:
        return self.markers[self._on_this_computer :]

    def _time_passes(self, seconds: float) -> None:
        self._comes_in -= seconds
        if self._comes_in <= 0:
            self._comes_in = inf
            self.attend()

    def _issue(self) -> None:
        floor, chance = self._floor, self._chance
        seat, player = chance.choice(sorted(floor.rated.items()))
        amount, mistaken = floor.scale.like(chance.choice(_AMOUNTS)), chance.random() < 0.25
        number = max((marker.number for marker in self._known), default=0) + 1
        self._screen.do("marker", seat=seat, amount=written(amount), approver=FLOOR)
        at = self._screen.view["markers"][-1]["issued_at"]
        self.markers.append(RealMarker(number, at, player, floor.currency, amount, amount, mistaken))
        if not mistaken:
            floor.tray.pay(amount)
            floor.ledger.markers_issued[player] += amount
        self._count("issued")

    def _settle(self, marker: RealMarker) -> None:
        floor, chance, chips = self._floor, self._chance, self._floor.scale.chips
        # The house may since have changed to chips that are too large for what is owed, or far too small.
        most = min(marker.owed, floor.scale.like(max(_AMOUNTS)))
        amount = chips.at_most(chance.choice((most, chance.randrange(most))))
        if marker.mistaken:
            self._void(marker)
        elif marker.currency != floor.currency or amount > marker.owed or chance.random() < 0.2:
            self._screen.do("pass_marker", **self._naming(marker), approver=FLOOR)
            marker.owed = 0
            self._count("passed")
        else:
            self._screen.do("repay_marker", **self._naming(marker), amount=written(amount), approver=FLOOR)
            floor.tray.take(amount)
            floor.ledger.markers_repaid[marker.player] += amount
            marker.owed -= amount
            self._count("repaid in part" if marker.owed else "repaid in full")
            self._happened["marker repaid after its shift"] += not marker.since_opener

    def _void(self, marker: RealMarker) -> None:
        self._screen.do("void_slip", **self._voiding(marker), approver=FLOOR)
        marker.owed = 0
        self._count("void")

    def _try_in_vain(self) -> None:
        floor, chip = self._floor, self._floor.scale.chips.values[-1]
        one_chip: Json = {"amount": written(chip), "approver": FLOOR}
        seats = range(1, self._screen.view["limits"]["seats"] + 1)
        tries = [("marker", {"seat": seat} | one_chip) for seat in seats if seat not in floor.rated][:1]
        tries += [("marker", {"seat": seat, "amount": written(chip)}) for seat in floor.rated][:1]
        tries.append(("repay_marker", {"number": len(self.markers) + 1} | one_chip))
        for marker in self._known[-3:]:
            named = {"number": marker.number, "issued_at": marker.issued_at}
            tries.append(("repay_marker", named | one_chip | {"amount": written(marker.owed + chip)}))
            if marker.currency != floor.currency:
                tries.append(("repay_marker", named | one_chip))
            if not ((marker.since_opener and marker.owed == marker.amount) or self._has_a_namesake(marker)):
                tries.append(("void_slip", self._voiding(marker) | {"approver": FLOOR}))
        do, fields = self._chance.choice(tries)
        if self._screen.tries(do, **fields):
            raise Confused(f"The table should have refused {do} with {fields}.")
        self._count("refused")

    def _has_a_namesake(self, marker: RealMarker) -> bool:
        return any(other is not marker and other.number == marker.number for other in self.unpaid)

    def _naming(self, marker: RealMarker) -> Json:
        named: Json = {"number": marker.number}
        return named | {"issued_at": marker.issued_at} if self._has_a_namesake(marker) else named

    def _voiding(self, marker: RealMarker) -> Json:
        pin = self._floor.dealers_pin
        return {"slip": "marker", "number": marker.number, "reason": "Wrong seat", "dealer_pin": pin}

    def _count(self, what: str) -> None:
        self._happened[f"marker {what}"] += 1
        self._happened["marker in mid-round"] += not self._screen.round["settled"]
