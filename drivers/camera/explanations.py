"""Why the felt differs from the screen, and the correction that would bring them together.

Each usual mistake predicts where the screen's cards would really lie. One is proposed only if it alone fits
all that the camera saw. No sentence names a card, since it may be one that the table holds hidden.
"""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any, NamedTuple

from drivers.camera.calibration import Spot
from drivers.camera.expectation import Expectation
from drivers.camera.tracks import agree

Felt = Mapping[Spot, str]
"""The card that the camera saw at rest in each spot."""


class Explanation(NamedTuple):
    text: str
    proposal: dict[str, Any] | None = None


class _Mistake(NamedTuple):
    seats: Sequence[int]
    cards: Sequence[str | None]
    """As they were dealt to those seats and then to the dealer. None could be any card."""
    text: str
    proposal: dict[str, Any]


def explain(expected: Expectation, felt: Felt, disputed: Sequence[Spot]) -> Explanation:
    unread = [dealt.spot for dealt in expected.cards if dealt.card is None and dealt.spot in felt]
    fitting = [each for each in _mistakes(expected, felt) if _fits(each, felt, [*disputed, *unread])]
    if len(fitting) == 1:
        return Explanation(fitting[0].text, fitting[0].proposal | {"round": expected.round})
    if len(disputed) > 1:
        owners = ", ".join(dict.fromkeys(spot.owner for spot in disputed))
        return Explanation(f"The felt differs from the screen at {owners}.")
    (spot,) = disputed
    if not any(dealt.spot == spot for dealt in expected.cards):
        return Explanation(f"The camera sees {spot}, and the screen has none.")
    return Explanation(f"The camera reads {spot} differently.", _new_value(expected, felt, spot))


def _new_value(expected: Expectation, felt: Felt, spot: Spot) -> dict[str, Any] | None:
    """Until the deal is out, or with cards left over, one wrong card may be the start of a misdeal."""
    dealt, *others = (each for each in expected.cards if each.spot == spot)
    # Where repeated wars have put several cards in the spot, any of them may be the wrong one.
    if others or expected.due or expected.held or "?" in felt[spot]:
        return None
    return {"do": "change_card", "round": expected.round, "draw": dealt.draw, "card": felt[spot]}


def _mistakes(expected: Expectation, felt: Felt) -> Iterator[_Mistake]:
    """The usual mistakes of the first deal. None is offered in a war, where a wrong burn looks the same."""
    if any(dealt.spot.war for dealt in expected.cards):
        return
    seats, cards = sorted(expected.seats), [dealt.card for dealt in expected.cards]
    for seat in seats:
        if len(seats) > 1 and Spot(seat) not in felt:
            text = f"Seat {seat} got no card, so the cards lie a seat along."
            yield _Mistake(
                [each for each in seats if each != seat], cards, text, {"do": "skip_seat", "seat": seat}
            )
    for seat in {spot.seat for spot in felt if spot.seat} - set(seats):
        if (turn := sum(each < seat for each in seats)) < len(cards):
            fix = {"do": "discard_card", "draw": expected.cards[turn].draw}
            yield _Mistake(
                sorted([*seats, seat]), cards, f"A card lies at seat {seat}, which has no wager.", fix
            )
    for turn, dealt in enumerate(expected.cards):
        text = f"The card drawn for {dealt.spot.owner} is not on the felt, so the rest lie a seat back."
        fix = {"do": "discard_card" if dealt.card else "remove_card", "draw": dealt.draw}
        if not any(later.card and felt.get(later.spot) == later.card for later in expected.cards[turn:]):
            yield _Mistake(seats, cards[:turn] + cards[turn + 1 :], text, fix)
    for turn, spot in enumerate(_order(seats)[: len(cards) + 1] if expected.due else []):
        if (card := felt.get(spot)) is None:
            break
        if "?" not in card and card not in cards[turn : turn + 1]:
            before = {"before": expected.cards[turn].draw} if turn < len(cards) else {}
            fix = {"do": "insert_card", "card": card, **before}
            yield _Mistake(seats, [*cards[:turn], card, *cards[turn:]], f"The shoe missed {spot}.", fix)


def _order(seats: Sequence[int]) -> list[Spot]:
    return [*map(Spot, seats), Spot(None)]


def _fits(mistake: _Mistake, felt: Felt, disputed: Sequence[Spot]) -> bool:
    """Whether the mistake contradicts nothing that the camera saw, and explains a disputed card."""
    order = _order(mistake.seats)
    lying = dict(zip(order, mistake.cards, strict=False))
    foretold = {spot: agree(card, felt[spot]) for spot, card in lying.items() if card and spot in felt}
    if mistake.proposal["do"] == "insert_card" and "before" in mistake.proposal:
        # The inserted card comes from the camera's own reading, so agreeing with it proves nothing.
        disputed = [spot for spot in disputed if felt[spot] != mistake.proposal["card"]]
    return all(spot in order for spot in felt) and all(foretold.values()) and any(map(foretold.get, disputed))
