"""The house that the floor's tables belong to. Each table describes its own, and they may differ."""

from collections import Counter

from dealer_assist.game.notation import DEFAULT_CURRENCY, Notation
from dealer_assist.pit.floor import Floor
from dealer_assist.table.api.view import HouseView, View


def house_name(floor: Floor) -> str:
    return " · ".join(
        name for name, _ in Counter(house.name for house in _houses(floor)).most_common() if name
    )


def usual_notation(floor: Floor, currency: str | None = None) -> Notation:
    """That of most tables, or of most in that currency: for what belongs to no one table."""
    used = Counter(house.notation for house in _houses(floor))
    best = max(used, key=lambda each: (each.currency == currency, used[each]), default=Notation())
    return Notation(currency or best.currency, best.locale)


def notation_at(floor: Floor, table: str, currency: str | None = None) -> Notation:
    """`currency` is for an amount that may be from before the table's present one."""
    if (tile := floor.tiles.get(table)) is None:
        return usual_notation(floor, currency)
    house = tile.status.view.house
    return Notation(currency or house.currency, house.locale)


def only_dollars(floor: Floor) -> bool:
    return all(
        totals.currency == DEFAULT_CURRENCY for tile in floor.tiles.values() for totals in tile.every_total
    )


def unit_of(view: View) -> str:
    return "points" if view.rules.points else view.house.currency


def _houses(floor: Floor) -> list[HouseView]:
    """A practice table has a say only on a floor with no other."""
    views = [tile.status.view for tile in floor.tiles.values()]
    return [view.house for view in views if not view.practice] or [view.house for view in views]
