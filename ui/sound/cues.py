"""Which cue a view calls for. A view holds no hidden card, so no cue can give one away."""

from collections.abc import Iterator

from dealer_assist.table.api.view import RoundView, View
from ui.situation import has_alert, open_round
from ui.sound.tones import Cue

_Occasion = tuple[Cue, object]
"""A cue, and what tells this cause of it from the next."""


class Cues:
    """Each occasion sounds once, when it arises."""

    def __init__(self, view: View) -> None:
        self._sounded = set(_occasions(view))

    def follow(self, view: View) -> Cue | None:
        """The most pressing, if several arise at once."""
        occasions = list(_occasions(view))
        cue = next((occasion[0] for occasion in occasions if occasion not in self._sounded), None)
        # A tie that is withheld for a while is still the same tie afterwards.
        withheld = view.round and view.round.withheld
        self._sounded = {*occasions, *(each for each in self._sounded if withheld and each[0] == "tie")}
        return cue


def _occasions(view: View) -> Iterator[_Occasion]:
    if has_alert(view, "check_felt"):
        yield "check_seats", None
    if round_ := open_round(view):
        yield from (("unread", card.draw) for card in round_.draws if card.face == "unread")
    if (round_ := view.round) and not (round_.withheld or round_.void):
        yield from (("tie", (round_.number, deal)) for deal in _tied_deals(round_))


def _tied_deals(round_: RoundView) -> Iterator[int]:
    """0 for the first deal, 1 for the war's, and so on."""
    for hand in round_.hands:
        if hand.outcome in ("tie", "war_tie"):
            for deal, (own, dealers) in enumerate(zip(hand.cards, round_.dealer, strict=False)):
                if own.card and dealers.card and own.card.rank == dealers.card.rank:
                    yield deal
