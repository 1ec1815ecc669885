"""Checks that the table is in the chips that table.toml gave it while closed, and pays with the fewest."""

from collections import Counter
from dataclasses import dataclass

from hardware_sim.checker.calls import Discrepancy
from hardware_sim.chips import HouseChips, worth
from hardware_sim.house import Json, alert_in, cents, chips_of, currency_of


@dataclass(frozen=True, slots=True)
class TableMoney:
    """None of this may change between an opener and its closer, but for the minimum by the pit."""

    currency: str
    chips: HouseChips
    locale: str
    minimum: int


class ChipCheck:
    def __init__(self) -> None:
        self.configured: TableMoney | None = None
        self._in_force: TableMoney | None = None

    def see(self, view: Json, *, limits_are_the_pits: bool) -> None:
        if view["phase"] == "closed" or self._in_force is None:
            self._in_force = self.configured
        assert self._in_force
        house, rules = view["house"], view["rules"]
        minimum = self._in_force.minimum if limits_are_the_pits else cents(view["limits"]["minimum"])
        for said in (house, rules):
            shown = TableMoney(currency_of(said), chips_of(said), house["locale"], minimum)
            if shown != self._in_force:
                raise Discrepancy(f"The table's money is {shown}, and should be {self._in_force}.")
        waiting = self._in_force != self.configured
        if waiting != bool(alert_in(view, "chips_pending")):
            raise Discrepancy(
                f"The table {'does not say' if waiting else 'says'} that new chips are waiting."
            )
        for round in filter(None, (view["round"], *view["outstanding"])):
            for hand in round["hands"]:
                for call in hand["calls"]:
                    if call["action"] == "pay":
                        _check_payment(call, self._in_force.chips)


def _check_payment(call: Json, house: HouseChips) -> None:
    chips = Counter({cents(chip): count for chip, count in call["chips"].items()})
    amount, named = cents(call["amount"]), f"The chips {call['chips']}"
    if worth(chips) != amount:
        raise Discrepancy(f"{named} do not make {call['amount']}.")
    if not (+chips).keys() == chips.keys() <= set(house.values):
        raise Discrepancy(f"{named} are not all the house's.")
    if not house.paid_by_custom and chips.total() != (fewest := house.stack(amount).total()):
        raise Discrepancy(f"{named} are not the fewest: {fewest} make {call['amount']}.")
