"""Standing wagers, from what lies on the spots between rounds."""

from dataclasses import replace

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Origin, Wager
from dealer_assist.table.api.signals import SpotKind
from dealer_assist.table.handlers.seen_entries import is_flickering, record
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.play_events import WagerSeen
from dealer_assist.table.model.readiness import cards_await_a_round
from dealer_assist.table.model.sightings import READING_LIFE, Spot
from dealer_assist.table.model.state import State
from dealer_assist.table.model.wagers import carried

_NOBODY = carried(Wager())
_Stake = tuple[Money, Origin]


def follow_wager(change: Change, seat: int) -> None:
    if _wagers_are_closed(change.state) or cards_await_a_round(change.state, change.status):
        _confirm_wager(change, seat)
        return
    old, new, subject = change.state.betting.standing.get(seat), _wager(change, seat), (seat, WagerSeen.kind)
    if old and old.is_seen and new != old and is_flickering(change, subject):
        # Otherwise a restart would show as seen an amount that has since changed.
        change.emit(WagerSeen(seat, old := _unseen(old)))
    record(change, subject, None if new == old else WagerSeen(seat, new))


def _confirm_wager(change: Change, seat: int) -> None:
    """A hand hid the spot at the first card. If our cameras count the same after it, the amount is seen."""
    state, old = change.state, change.state.betting.standing.get(seat)
    if not old or len(state.play.held) != 1 or _wagers_are_closed(state, but_for_one_card=True):
        return

    def origin(kind: SpotKind, amount: Money, was: Origin) -> Origin:
        spot = change.sightings.spot(seat, kind, state.play.last_round + 1)
        is_same = spot and spot.sure == amount and spot.changed.last_draw < state.play.held[0].id
        is_clear = spot and spot.reading.ours and not spot.reading.unsettled
        return "seen" if was == "carried" and is_same and is_clear else was

    initial, tie = origin("initial", old.initial, old.initial_origin), origin("tie", old.tie, old.tie_origin)
    if (new := replace(old, initial_origin=initial, tie_origin=tie)) != old:
        change.emit(WagerSeen(seat, new))


def take_wagers_for_deal(change: Change) -> None:
    """A dealer who touches Deal says that betting ends only now, so a lone held card was drawn early.

    It may instead be all that the shoe reported of a round that has been dealt and settled. So the wagers
    stay as shown once the felt is in doubt, and a seat whose chips have gone stays in.
    """
    state = change.state
    if len(state.play.held) == 1 and not (
        state.play.doubt or _wagers_are_closed(state, but_for_one_card=True)
    ):
        for seat in change.sightings.seats:
            if (wager := _wager(change, seat)) and wager != state.betting.standing.get(seat):
                change.emit(WagerSeen(seat, wager))


def _wagers_are_closed(state: State, *, but_for_one_card: bool = False) -> bool:
    """A sensor cannot ask the floor for a late change, so it changes nothing once cards are out."""
    held = state.play.held
    if state.play.open_round or len(held) > 1 or any(draw.card for draw in held):
        return True
    if held and not but_for_one_card and (state.shoe.in_play or not state.rules.burn_new_shoe):
        return True
    # Undo could bring back cards that a cover card has burned.
    while state.undo:
        state = state.undo.without
        if len(state.play.held) > 1:
            return True
    return False


def _wager(change: Change, seat: int) -> Wager | None:
    """What should stand at the seat, given what stands there now and what has been read for this round."""
    state, spot = change.state, change.sightings.spot
    old, round = state.betting.standing.get(seat), state.play.last_round + 1
    initial, tie = spot(seat, "initial", round), spot(seat, "tie", round)
    rules, betting, limits = state.rules, state.betting, state.house.limits_of(seat)
    keyed_at, was = betting.keyed_at.get(seat), old or _NOBODY
    if seat > limits.seats:
        return None
    # A seat that the dealer cleared stays empty, but not for a newcomer to an idle table.
    if keyed_at and not old and not (initial and initial.changed.at - keyed_at > READING_LIFE):
        return None
    if betting.seats_only:
        return _seat_alone(old, initial, tie if rules.tie_alone else None, keyed=bool(keyed_at and old))

    last = (betting.emptied.get(seat, ZERO), *betting.usual.get(seat, ()))
    main, main_origin = _stake(state, (was.initial, was.initial_origin), initial, *last, limits.minimum)
    last_tie = betting.last_tie.get(seat, ZERO)
    side, side_origin = _stake(state, (was.tie, was.tie_origin), tie, last_tie, limits.tie_minimum)
    new = Wager(main, side if rules.tie_odds else ZERO, was.for_dealer, main_origin, side_origin)
    if new.initial or (new.tie and rules.tie_alone and not new.for_dealer):
        return new
    dealer_says_it_plays = keyed_at or was.for_dealer or (was.tie and was.tie_origin == "keyed")
    said_empty = initial and initial.known == ZERO
    return _unseen(old) if old and (dealer_says_it_plays or not (said_empty or was.tie_alone)) else None


def _stake(state: State, old: _Stake, spot: Spot | None, *guesses: Money) -> _Stake:
    amount, origin = old
    if origin == "keyed":
        return old
    if spot is None or spot.known is None:
        return amount, "carried"
    if spot.known == "some":
        chips = state.rules.chips
        payable = (guess for guess in (amount, *guesses) if guess and chips.can_make(guess))
        return next(payable, chips.smallest), "carried"
    return spot.known, "seen" if spot.is_seen else "carried"


def _seat_alone(old: Wager | None, initial: Spot | None, tie: Spot | None, *, keyed: bool) -> Wager | None:
    """At a table that tracks no amounts, any chips put the seat in."""
    said = [spot for spot in (initial, tie) if spot and spot.known is not None]
    if keyed or not said:
        return old if keyed or not old else _unseen(old)
    if not any(spot.known for spot in said):
        return None if initial in said else old
    origin: Origin = "seen" if said[0].is_seen else "carried"
    return Wager(initial_origin=origin, tie_origin=origin)


def _unseen(wager: Wager) -> Wager:
    initial, tie = (
        "carried" if each == "seen" else each for each in (wager.initial_origin, wager.tie_origin)
    )
    return replace(wager, initial_origin=initial, tie_origin=tie)
