"""Which cue a view calls for. A view holds no hidden card, so no cue can give one away."""

from collections.abc import Iterator

from dealer_assist.table.api.view import ChipsAlert, RoundView, View
from ui.situation import has_alert, open_round, short_payments, wrong_chips
from ui.sound.tones import Cue

TO_FINISH_PAYING_SECONDS = 3
"""A payment is short until its last chip is down, so one that is short sounds only after this long."""

_Occasion = tuple[Cue, object]
"""A cue, and what tells this cause of it from the next."""


class Cues:
    """Each occasion sounds once, when it arises."""

    def __init__(self, view: View) -> None:
        self._sounded = set(_occasions(view))
        self._short_since: dict[tuple[int, ChipsAlert], float] = {}

    def follow(self, view: View, now: float) -> Cue | None:
        """The most pressing, if several arise at once. While `is_waiting`, ask again as time passes."""
        short = short_payments(view).items()
        self._short_since = {each: self._short_since.get(each, now) for each in short}
        overdue = (
            each for each, since in self._short_since.items() if now - since >= TO_FINISH_PAYING_SECONDS
        )
        occasions: list[_Occasion] = [*_occasions(view), *(("chips", each) for each in overdue)]
        cue = next((occasion[0] for occasion in occasions if occasion not in self._sounded), None)
        # A tie that is withheld for a while is still the same tie afterwards.
        withheld = view.round and view.round.withheld
        self._sounded = {*occasions, *(each for each in self._sounded if withheld and each[0] == "tie")}
        return cue

    @property
    def is_waiting(self) -> bool:
        return any(("chips", each) not in self._sounded for each in self._short_since)


def _occasions(view: View) -> Iterator[_Occasion]:
    if has_alert(view, "check_felt"):
        yield "check_seats", None
    if round_ := open_round(view):
        yield from (("unread", card.draw) for card in round_.draws if card.face == "unread")
    if (round_ := view.round) and not (round_.withheld or round_.void):
        yield from (("tie", (round_.number, deal)) for deal in _tied_deals(round_))
    if round_:
        yield from (("chips", (round_.number, alert.seat, alert.code)) for alert in wrong_chips(view))


def _tied_deals(round_: RoundView) -> Iterator[int]:
    """0 for the first deal, 1 for the war's, and so on."""
    for hand in round_.hands:
        if hand.outcome in ("tie", "war_tie"):
            for deal, (own, dealers) in enumerate(zip(hand.cards, round_.dealer, strict=False)):
                if own.card and dealers.card and own.card.rank == dealers.card.rank:
                    yield deal
