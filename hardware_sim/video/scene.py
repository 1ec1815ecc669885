"""What lies on the simulated table, as a plain value that every camera films. It loads no OpenCV."""

from dataclasses import dataclass

from dealer_assist.game.cards import Card
from hardware_sim.chips import PENNSYLVANIA, HouseChips
from hardware_sim.equipment.rig import Rig
from hardware_sim.stacks import ChipStack, SpotName


@dataclass(frozen=True, slots=True)
class Lying:
    card: Card | None
    """None if it is face down."""
    lies: tuple[int, int] | None


@dataclass(frozen=True, slots=True)
class Scene:
    cards: tuple[Lying, ...] = ()
    """In the order drawn."""
    stacks: tuple[ChipStack, ...] = ()
    chips: HouseChips = PENNSYLVANIA
    by_dealer: tuple[tuple[int, SpotName], ...] = ()
    """The spots that the dealer touched last. A player's hand changes any other."""
    covered: tuple[tuple[int, SpotName], ...] = ()
    """A hand rests in front of each of these spots."""
    busy: bool = True
    """Whether players also reach over the felt for no reason."""
    knocked: tuple[float, float] = (0, 0)
    """How many degrees each low camera has been turned since it was mounted."""


def scene_of(rig: Rig) -> Scene:
    out = list(rig.shoe.drawn)[::-1][: len(rig.on_felt)][::-1]
    cards = tuple(Lying(each.card if each.lies else None, each.lies) for each in out)
    if (spots := rig.spots) is None:
        return Scene(cards, chips=rig.house.chips)
    return Scene(
        cards, spots.stacks, spots.house, tuple(sorted(spots.by_dealer)), tuple(sorted(spots.covered))
    )
