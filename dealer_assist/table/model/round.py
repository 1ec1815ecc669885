"""A round as the journal knows it: its terms, where each card lies, and its results."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Literal

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import DISCARD, Drawn, Layout, Place, Ruling, lay_out
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.payouts import Outcome, Payout, net, outcome, payouts, returned
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api.view import Settled, SettledSeat, Source


@dataclass(frozen=True, slots=True)
class Draw:
    """One card out of the shoe. Its id is never reused."""

    id: int
    at: datetime
    source: Source
    seal: str | None = None
    """Set while its value is known only to the vault."""
    card: Card | None = None
    """Set once it has been face up."""
    read_as: Card | None = None
    ruling: Ruling | None = None
    place: Place | None = None

    @property
    def blank(self) -> bool:
        return self.card is None and self.seal is None

    @property
    def face_up(self) -> bool:
        return self.place is not None and self.place.face_up


@dataclass(frozen=True, slots=True)
class Seen:
    """What late changes are measured from. Only the floor's signature resets it, so small steps add up."""

    wagers: dict[int, Wager] = field(default_factory=dict)
    """For each seat changed since the cards began, what stood there then."""
    war_ties: dict[int, Money] = field(default_factory=dict)
    """The same, for Tie Wagers on the war."""
    deals_begun: int = 0
    deals_out: int = 0
    """How many deals had begun, and how many were complete, at the last correction."""


@dataclass(frozen=True, slots=True)
class Round:
    number: int
    follows: int
    """The round dealt before it, or 0."""
    day: date
    opened_at: datetime
    opened_by: Literal["dealer", "cards"]
    dealer: str
    shoe: int
    rules_version: int
    seats_only: bool
    wagers: dict[int, Wager]
    players: dict[int, str] = field(default_factory=dict)
    """The player number at each rated seat."""

    seen: Seen = field(default_factory=Seen)
    skipped: dict[int, Wager] = field(default_factory=dict)
    """Wagers handed back. A seat that kept its cards is in `wagers` too, for no amount."""
    decisions: dict[int, Decision] = field(default_factory=dict)
    sensed_war_ties: dict[int, Money] = field(default_factory=dict)
    """Each Tie Wager on the war as a sensor gave it. A correction may since have made it another amount."""
    draws: tuple[Draw, ...] = ()

    deals: int = 0
    outcomes: dict[int, Outcome] = field(default_factory=dict)
    payouts: tuple[Payout, ...] = ()

    settled_at: datetime | None = None
    void: bool = False
    corrected: bool = False
    booked: dict[int, Money] | None = None
    """Each seat's net when the round was last settled."""

    @property
    def open(self) -> bool:
        return self.settled_at is None

    @property
    def seats(self) -> list[int]:
        return sorted(self.wagers.keys() | self.skipped.keys())

    @property
    def staked(self) -> dict[int, Wager]:
        """What each seat put down, whether or not it was handed back."""
        return self.wagers | self.skipped

    @property
    def dealt_to(self) -> dict[int, Wager]:
        if not self.skipped:
            return self.wagers
        return {seat: self.skipped.get(seat, wager) for seat, wager in self.wagers.items()}

    @property
    def war_card_is_up(self) -> bool:
        return any(draw.place and draw.place.face_up and draw.place.deal for draw in self.draws)

    def layout(self, rules: Rules, held: Sequence[Draw] = ()) -> Layout:
        """From values that are already public, so nothing about a layout can give a hidden card away."""
        line = [Drawn(draw.id, draw.card, draw.ruling) for draw in (*self.draws, *held)]
        return lay_out(rules, self.dealt_to, self.decisions, line)

    def deals_begun(self, rules: Rules, held: Sequence[Draw] = ()) -> int:
        """How many deals have cards out of the shoe, the next round's first among them.

        A war has begun once its cards are past the burns, and the next round once two cards are held.
        """
        drawn = [draw for draw in (*self.draws, *held) if draw.ruling != "discard"]
        face_up = [draw.place.deal + 1 for draw in drawn if draw.place and draw.face_up]
        begun = max(face_up, default=int(any(draw.place for draw in drawn) or len(drawn) > 1))
        waiting = [draw for draw in drawn if not draw.place]
        if self.deals == 1 and any(end in ("tie", "surrender") for end in self.outcomes.values()):
            since = [
                d for d in drawn if not d.place or d.place.deal or (d.place, d.ruling) == (DISCARD, "spare")
            ]
            begun = max(begun, 1 + (len(since) > rules.war_burn))
        return begun + (len(waiting) > 1 and not self.open)

    def worked_out(self, rules: Rules) -> "Round":
        """With the results that its terms and its own cards give."""
        return self.with_results(*self.results(rules, self.layout(rules)))

    def results(self, rules: Rules, layout: Layout) -> tuple[int, dict[int, Outcome], tuple[Payout, ...]]:
        ends = {seat: outcome(rules, layout, seat, self.decisions.get(seat)) for seat in self.wagers}
        if self.void:
            returns = (self._returns(rules, seat, ends.get(seat), len(layout.deals)) for seat in self.seats)
            return len(layout.deals), {}, tuple(payout for seat in returns for payout in seat)
        played = {seat: wager for seat, wager in self.wagers.items() if seat not in self.skipped}
        handed_back = (payout for seat, wager in self.skipped.items() for payout in _handed_back(seat, wager))
        settled = (*payouts(rules, played, self.decisions, layout), *handed_back)
        return len(layout.deals), {seat: end for seat, end in ends.items() if end}, settled

    def _returns(self, rules: Rules, seat: int, end: Outcome | None, deals: int) -> list[Payout]:
        wager, decision = self.staked[seat], self.decisions.get(seat)
        wars = len(self.cards_of(seat)) - 1
        if end == "tie" and not wager.tie_alone and (decision or deals > 1 or not rules.asks_tied_seats):
            # The War Wager is down, though its card has not come.
            wars = deals
        return _handed_back(seat, wager, decision, 0 if seat in self.skipped else max(wars, 0))

    def with_results(self, deals: int, outcomes: dict[int, Outcome], payouts: tuple[Payout, ...]) -> "Round":
        """A correction can take a tie or a seat away, and with it the decision."""
        decisions = {
            seat: decision
            for seat, decision in self.decisions.items()
            if seat in self.dealt_to
            and not self.dealt_to[seat].tie_alone
            and outcomes.get(seat) not in ("win", "lose")
        }
        return replace(self, deals=deals, outcomes=outcomes, payouts=payouts, decisions=decisions)

    def payouts_of(self, seat: int) -> tuple[Payout, ...]:
        return tuple(payout for payout in self.payouts if payout.seat == seat)

    def cards_of(self, seat: int | None) -> list[Draw]:
        """A seat's face-up cards, or with None the dealer's."""
        return [draw for draw in self.draws if draw.place and draw.place.face_up and draw.place.seat == seat]

    def why_not_tied(self, seat: int) -> str | None:
        dealer = self.cards_of(None)[:1]
        ranks = [draw.card.rank for draw in dealer + self.cards_of(seat)[:1] if draw.card] if dealer else []
        if len(ranks) < 2 or ranks[0] != ranks[1]:
            return f"Seat {seat} is not tied with the dealer."
        tie_alone = self.wagers[seat].tie_alone
        return f"Seat {seat} has only a Tie Wager, and nothing to decide." if tie_alone else None

    def hangs_on_hidden_card(self, seat: int) -> bool:
        """Only in a plan does a sealed card lie in a face-up place."""
        return self.is_in_play(seat) and any(draw.face_up and draw.seal for draw in self.draws)

    def is_in_play(self, seat: int) -> bool:
        """Its wager is waiting for a card or a choice."""
        if seat not in self.wagers or self.void:
            return False
        end = self.outcomes.get(seat)
        return end is None or (end == "tie" and not self.dealt_to[seat].tie_alone)

    def has_result(self, seat: int) -> bool:
        """A seat that a correction took out has its result, and so its difference, along with the rest."""
        taken_out = seat not in self.wagers and self.deals > 0
        return self.void or seat in self.outcomes or seat in self.skipped or taken_out

    def result(self, currency: str, house: str) -> Settled:
        def values(seat: int | None) -> tuple[Card, ...]:
            return tuple(draw.card for draw in self.cards_of(seat) if draw.card)

        seats = tuple(SettledSeat(seat, values(seat), net(self.payouts, seat)) for seat in self.seats)
        return Settled(self.number, self.void, values(None), seats, self.rules_version, currency, house)


def _handed_back(seat: int, wager: Wager, decision: Decision | None = None, wars: int = 0) -> list[Payout]:
    """A seat with no amount still needs its call."""
    return returned(seat, wager, decision, wars) or [Payout(seat, "initial", "return", ZERO, ZERO)]
