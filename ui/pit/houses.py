"""The house that the floor's tables belong to. Each table describes its own, and they may differ."""

from collections import Counter
from collections.abc import Sequence
from datetime import date

from dealer_assist.game.notation import DEFAULT_CURRENCY, Notation
from dealer_assist.pit.floor import Floor
from dealer_assist.pit.status import today_at
from dealer_assist.table.api.view import HouseView, View


def usual_house(tables: Sequence[View], currency: str | None = None) -> HouseView:
    """With every name that the tables give, and the locale and paper of most, or of most in that currency.

    A practice table has a say only on a floor with no other.
    """
    houses = [each.house for each in tables if not each.practice] or [each.house for each in tables]
    names = " · ".join(name for name, _ in Counter(house.name for house in houses).most_common() if name)
    ways = Counter((house.currency, house.locale, house.paper) for house in houses)
    if not ways:
        return HouseView(currency=currency or DEFAULT_CURRENCY)
    usual, locale, paper = max(ways, key=lambda way: (way[0] == currency, ways[way]))
    return HouseView(names, currency or usual, locale, paper)


def today_on(floor: Floor, table: str | None = None) -> date:
    return today_at([tile.status for name, tile in floor.tiles.items() if table in (name, None)])


def house_name(floor: Floor) -> str:
    return usual_house(_views(floor)).name


def usual_notation(floor: Floor, currency: str | None = None) -> Notation:
    """For what belongs to no one table."""
    return usual_house(_views(floor), currency).notation


def notation_at(floor: Floor, table: str, currency: str | None = None) -> Notation:
    """`currency` is for an amount that may be from before the table's present one."""
    if (tile := floor.tiles.get(table)) is None:
        return usual_notation(floor, currency)
    house = tile.status.view.house
    return house.notation.in_currency(currency or house.currency)


def only_dollars(floor: Floor) -> bool:
    return all(
        totals.currency == DEFAULT_CURRENCY for tile in floor.tiles.values() for totals in tile.every_total
    )


def unit_of(view: View) -> str:
    return "points" if view.rules.points else view.house.currency


def _views(floor: Floor) -> list[View]:
    return [tile.status.view for tile in floor.tiles.values()]
