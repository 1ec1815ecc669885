"""The wagers that stand between rounds."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from datetime import datetime

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Choice, Decision, Origin, Wager
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.model import play_events as play
from dealer_assist.table.model.chips import ChipsChanged, check_in_chips
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.players import BuyInTaken, PlayerSeated


def wager_of(
    rules: Rules, seats_only: bool, initial: Money, tie: Money, for_dealer: Money, no_amount: bool
) -> Wager | None:
    """The wager that these amounts make, or None for an empty seat. Limits are flagged, never refused."""
    if no_amount:
        if initial or tie or for_dealer:
            raise Refusal("A seat with no_amount has an initial of 0, and no other amount.")
        # It counts as carried, so that the dealer settles what lies there and the amount can follow.
        return carried(Wager())
    if tie and not rules.tie_odds:
        raise Refusal("This table offers no Tie Wager.")
    if tie and not initial and not rules.tie_alone:
        raise Refusal("A Tie Wager needs an Initial Wager beside it.")
    if for_dealer and not initial:
        raise Refusal("A wager for the dealer needs an Initial Wager beside it.")
    if not (initial or tie):
        return None
    if seats_only:
        return Wager()
    check_in_chips(rules, initial, tie, for_dealer)
    return Wager(initial, tie, for_dealer)


def with_origins(new: Wager, old: Wager | None, changed: Origin) -> Wager:
    """Changing one amount says nothing of the other, which keeps the origin that it had."""
    initial = old.initial_origin if old and old.initial == new.initial else changed
    tie = old.tie_origin if old and old.tie == new.tie else changed
    return replace(new, initial_origin=initial, tie_origin=tie)


def with_spot_keyed(wager: Wager, spot: str | None) -> Wager:
    return replace(
        wager,
        initial_origin="keyed" if spot == "initial" else wager.initial_origin,
        tie_origin="keyed" if spot == "tie" else wager.tie_origin,
    )


def decision_of(rules: Rules, seats_only: bool, choice: Choice, tie: Money) -> Decision:
    if choice == "surrender" and not rules.surrender:
        raise Refusal("This table offers no surrender.")
    if tie and choice == "surrender":
        raise Refusal("A seat that surrenders places no Tie Wager on the war.")
    if tie and not rules.offers_war_tie:
        raise Refusal("This table offers no Tie Wager on the war deal.")
    if seats_only:
        return Decision(choice)
    check_in_chips(rules, tie)
    return Decision(choice, tie)


def check_seat(seats: int, seat: int) -> None:
    if seat > seats:
        raise Refusal(f"There is no seat {seat}: this table has {seats}.")


def amounts(wager: Wager) -> tuple[Money, Money, Money]:
    return wager.initial, wager.tie, wager.for_dealer


def with_seat(wagers: dict[int, Wager], seat: int, wager: Wager | None) -> dict[int, Wager]:
    changed = {**wagers, seat: wager}
    return {seat: kept for seat in sorted(changed) if (kept := changed[seat])}


def seat_after(moves: Iterable[play.PlayerMoved], seat: int) -> int:
    for move in moves:
        seat = move.seat_now(seat)
    return seat


UNDO_DEPTH = 20
USUAL_AMOUNTS = 4
MOVES_KEPT = 100


@dataclass(frozen=True, slots=True)
class Betting:
    standing: dict[int, Wager] = field(default_factory=dict)
    undo: tuple[dict[int, Wager], ...] = ()
    usual: dict[int, tuple[Money, ...]] = field(default_factory=dict)
    last_tie: dict[int, Money] = field(default_factory=dict)
    seats_only: bool = False
    agreed: dict[int, Wager] = field(default_factory=dict)
    """What stood at each seat that has changed since the next round's cards began."""
    moves: tuple[tuple[int, int] | None, ...] = ()
    """For the last changes in `undo`, the player's move that each was, if any."""
    moved_since_round: tuple[play.PlayerMoved, ...] = ()
    """Players' moves since the last round opened, whose wagers are still under the old seats."""
    keyed_at: dict[int, datetime] = field(default_factory=dict)
    """The seats that the dealer has keyed since the last round. No sensor puts them in or takes them out."""
    emptied: dict[int, Money] = field(default_factory=dict)
    """The seats that a sensor has taken out since the last round, each with the Initial Wager that it had."""

    @property
    def last_move(self) -> tuple[int, int] | None:
        return self.moves[-1] if self.moves else None

    def apply(self, event: Event, at: datetime) -> "Betting":
        match event:
            case play.WagersSet(wagers, by):
                undo, moves = self.undo, self.moves
                if not event.amends:
                    undo = {"dealer": (*undo, self.standing), "undo": undo[:-1], "table": ()}[by]
                    moves = {"dealer": (*moves, event.move), "undo": moves[:-1], "table": ()}[by]
                ties = {seat: wager.tie for seat, wager in wagers.items() if wager.tie}
                agreed = event.agreed or (self.agreed if by == "table" else {})
                return replace(
                    self,
                    standing=wagers,
                    undo=undo[-UNDO_DEPTH:],
                    moves=moves[-UNDO_DEPTH:],
                    last_tie=self.last_tie | ties,
                    agreed=agreed,
                    keyed_at=self._keyed_after(event, at),
                    emptied={seat: was for seat, was in self.emptied.items() if seat not in wagers},
                )
            case play.WagerSeen(seat, wager):
                return self._with_seen(seat, wager)
            case play.PlayerMoved():
                since = (*self.moved_since_round, event) if event.booked is None else self.moved_since_round
                return replace(
                    self,
                    usual=event.reseated(self.usual),
                    last_tie=event.reseated(self.last_tie),
                    moved_since_round=since[-MOVES_KEPT:],
                )
            case BuyInTaken(seat=seat) | play.SeatNamed(seat):
                return self._with_moves_final({seat})
            case PlayerSeated(seats):
                return self._with_moves_final(set(seats))
            case ChipsChanged():
                return Betting(seats_only=self.seats_only)
            case play.SeatsOnlySet(on):
                return replace(self, seats_only=on)
            case play.RoundOpened(record):
                standing = {seat: carried(wager) for seat, wager in record.wagers.items()}
                return replace(
                    self,
                    standing=standing,
                    undo=(),
                    moves=(),
                    agreed={},
                    moved_since_round=(),
                    keyed_at={},
                    emptied={},
                )
            case play.RoundSettled(record) if not record.void:
                usual = {seat: self._usual(seat, wager.initial) for seat, wager in record.wagers.items()}
                return replace(self, usual=self.usual | usual)
        return self

    def _keyed_after(self, event: play.WagersSet, at: datetime) -> dict[int, datetime]:
        if event.keyed:
            return self.keyed_at | {event.keyed: at}
        unchanged = (seat for seat in self.keyed_at if event.wagers.get(seat) == self.standing.get(seat))
        return {seat: self.keyed_at[seat] for seat in unchanged}

    def _with_seen(self, seat: int, wager: Wager | None) -> "Betting":
        """Undo never takes back a sensor's change, so each of its steps that had the old wager gets the new.

        A step that has another wager at that seat holds a change by the dealer, and is left alone.
        """
        was = self.standing.get(seat)
        emptied = {other: amount for other, amount in self.emptied.items() if other != seat}
        return replace(
            self,
            standing=with_seat(self.standing, seat, wager),
            undo=tuple(with_seat(each, seat, wager) if each.get(seat) == was else each for each in self.undo),
            last_tie=self.last_tie | ({seat: wager.tie} if wager and wager.tie else {}),
            emptied=emptied | ({seat: was.initial} if was and not wager else {}),
            agreed=with_seat(self.agreed, seat, None),
            keyed_at={other: at for other, at in self.keyed_at.items() if was or other != seat},
        )

    def _with_moves_final(self, seats: set[int]) -> "Betting":
        """Moving back swaps all that is known at both seats, and would give away a newcomer's cash."""
        for at, move in reversed(list(enumerate(self.moves, 1))):
            if move and seats.intersection(move):
                later = self.moves[at:]
                return replace(self, undo=self.undo[len(self.undo) - len(later) :], moves=later)
        return self

    def _usual(self, seat: int, latest: Money) -> tuple[Money, ...]:
        amounts = dict.fromkeys((latest, *self.usual.get(seat, ())))
        return tuple(filter(None, amounts))[:USUAL_AMOUNTS]


def carried(wager: Wager) -> Wager:
    """A wager as it is guessed for the next round. One for the dealer is a gift, never presumed again."""
    return Wager(wager.initial, wager.tie, ZERO, "carried", "carried")
