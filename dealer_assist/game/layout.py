"""Lays a round out: which card lies where, and what the round is waiting for.

A shoe says what came out, never where it went. So the felt is worked out afresh from four inputs: the
rules, the wagers, the decisions and the draws in order. A held card, an unread card, a wrong seat and
a wrong burn are then all corrected one way: change an input and lay the round out again.
"""

from collections import deque
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple

from dealer_assist.game.cards import Card
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager

Ruling = Literal["burn", "dealt", "discard", "spare"]
"""What someone said of a card, overruling its turn in the deal.

burn: face down, and one of the burns if any is due. dealt: face up, even if a burn is due.
discard: out of the game, standing in for nothing. spare: takes its turn, but is burned if left over.
"""

Comparison = Literal["win", "lose", "tie"]


class Drawn(NamedTuple):
    """A card out of the shoe. Its value is None while nobody who may know it does."""

    id: int
    card: Card | None
    ruling: Ruling | None = None


@dataclass(frozen=True, slots=True)
class Place:
    """Where a card lies. Deal 0 is the first deal, and each war is one more."""

    kind: Literal["seat", "dealer", "burn", "discard"]
    deal: int = 0
    seat: int | None = None

    @property
    def face_up(self) -> bool:
        return self.kind in ("seat", "dealer")


DISCARD = Place("discard")
# Every card lays its round out again, and making the same few places each time is a third of that work.
_place = lru_cache(maxsize=256)(Place)


@dataclass(frozen=True, slots=True)
class Layout:
    places: dict[int, Place]
    """By draw id. A draw with no place is held."""
    deals: tuple[dict[int, Comparison], ...]
    """How each seat stands against the dealer, for every deal that is all out and all read."""
    due: tuple[Place, ...] = ()
    """The places still to fill in the deal under way."""
    deciding: tuple[int, ...] = ()
    unread: bool = False

    @property
    def finished(self) -> bool:
        return not (self.due or self.deciding or self.unread)


def deal_order(rules: Rules, seats: Iterable[int], deal: int) -> list[Place]:
    """Every place in one deal, burns included, in the order that cards reach them."""
    burn = _place("burn", deal)
    players, dealer = [_place("seat", deal, seat) for seat in sorted(seats)], [_place("dealer", deal)]
    if deal == 0:
        return [burn] * rules.burn_each_round + players + dealer
    first, second = (players, dealer) if rules.war_order == "players_first" else (dealer, players)
    after_a_burn = {
        "once": [first + second],
        "players_and_dealer": [first, second],
        "every_card": [[place] for place in first + second],
    }[rules.war_burn_at]
    return [place for run in after_a_burn for place in [burn] * rules.war_burn + run]


def lay_out(
    rules: Rules, wagers: Mapping[int, Wager], decisions: Mapping[int, Decision], draws: Sequence[Drawn]
) -> Layout:
    places = {draw.id: DISCARD for draw in draws if draw.ruling == "discard"}
    line = deque(draw for draw in draws if draw.ruling != "discard")
    deals: list[dict[int, Comparison]] = []
    seats = sorted(wagers)

    while seats:
        due = deque(deal_order(rules, seats, len(deals)))
        cards = _deal(line, due, places)
        if due:
            return Layout(places, tuple(deals), due=tuple(due))
        read = {seat: card for seat, card in cards.items() if card}
        if len(read) < len(cards):
            return Layout(places, tuple(deals), unread=True)

        deals.append({seat: _compare(read[seat], read[None]) for seat in seats})
        seats = [seat for seat in seats if deals[-1][seat] == "tie" and not wagers[seat].tie_alone]
        if len(deals) > 1:
            seats = seats if rules.second_tie == "war_again" else []
        elif rules.asks_tied_seats:
            if deciding := tuple(seat for seat in seats if seat not in decisions):
                return Layout(places, tuple(deals), deciding=deciding)
            seats = [seat for seat in seats if decisions[seat].choice == "war"]

    places |= {draw.id: DISCARD for draw in line if draw.ruling in ("burn", "spare")}
    return Layout(places, tuple(deals))


def _deal(line: deque[Drawn], due: deque[Place], places: dict[int, Place]) -> dict[int | None, Card | None]:
    """Moves cards from the line to the places due. Returns those face up, the dealer's under None."""
    cards = {}
    while line and due:
        draw = line.popleft()
        while draw.ruling == "dealt" and not due[0].face_up:
            due.popleft()
        place = places[draw.id] = DISCARD if draw.ruling == "burn" and due[0].face_up else due.popleft()
        if place.face_up:
            cards[place.seat] = draw.card
    return cards


def _compare(seat: Card, dealer: Card) -> Comparison:
    if seat.rank == dealer.rank:
        return "tie"
    return "win" if seat.strength > dealer.strength else "lose"
