"""Standing wagers, between rounds."""

from dataclasses import replace
from typing import Literal

from dealer_assist.game.money import ZERO
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.corrections.floor import seats_changed
from dealer_assist.table.corrections.plan import late_change_reasons
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.play_events import PlayerMoved, SeatsOnlySet, SessionStarted, WagersSet
from dealer_assist.table.model.readiness import (
    undoes,
    why_no_rebet,
    why_no_wager_undone,
    why_not_between_rounds,
    why_wagers_stand,
)
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.state import State
from dealer_assist.table.model.wagers import (
    amounts,
    carried,
    check_seat,
    seat_after,
    wager_of,
    with_origins,
    with_seat,
    with_spot_keyed,
)


def set_wager(change: Change, command: commands.SetWager) -> None:
    state = change.state
    refuse_if(why_wagers_stand(state))
    check_seat(state.house.limits.seats, command.seat)
    wager = wager_of(
        state.rules,
        state.betting.seats_only,
        command.initial,
        command.tie,
        command.for_dealer,
        command.no_amount,
    )
    amends = command.amends and _was_changed_last(state, command.seat)
    old = (state.betting.undo[-1] if amends and command.spot else state.betting.standing).get(command.seat)
    # The same amounts again, with no spot named, confirm them all.
    if wager and old and not command.no_amount and (command.spot or amounts(wager) != amounts(old)):
        wager = with_spot_keyed(with_origins(wager, old, "keyed"), command.spot)
    if wager and not state.betting.seats_only:
        wager = _beside_a_sensor(change, wager, command, is_new=old is None)
    wagers = with_seat(state.betting.standing, command.seat, wager)
    if wagers != state.betting.standing:
        _set(change, wagers, "dealer", amends=amends, keyed=command.seat)


def _beside_a_sensor(change: Change, wager: Wager, command: commands.SetWager, *, is_new: bool) -> Wager:
    """A sensor leaves keyed amounts alone, so just those that the dealer gave must count as keyed."""
    given = {command.spot} if command.spot else command.model_fields_set
    if "initial" in given and wager.initial_origin == "seen":
        wager = with_spot_keyed(wager, "initial")
    if "tie" in given:
        return with_spot_keyed(wager, "tie") if wager.tie_origin == "seen" else wager
    is_watched = (command.seat, "tie") in change.sightings.spots
    return replace(wager, tie_origin="carried") if is_new and is_watched and not wager.tie else wager


def _was_changed_last(state: State, seat: int) -> bool:
    """Whether the change that Undo would take back was to that seat alone."""
    undo, standing = state.betting.undo, state.betting.standing
    if undoes(state) != "wager":
        return False
    return with_seat(undo[-1], seat, None) == with_seat(standing, seat, None)


def move_wager(change: Change, command: commands.MoveWager) -> None:
    state, seat, to = change.state, command.seat, command.to
    refuse_if(why_wagers_stand(state))
    check_seat(state.house.limits.seats, max(seat, to))
    standing, rated = state.betting.standing, state.players.seated
    # A sensor sees the chips move before the dealer can say whose they are.
    chips_have_moved = seat in state.betting.emptied and to in standing
    if seat not in standing and not chips_have_moved:
        raise Refusal(f"Seat {seat} has no wager to move.")
    if to in standing and not chips_have_moved:
        raise Refusal(f"Seat {to} already has a wager: choose an empty seat.")
    if to in rated and rated[to] != rated.get(seat):
        raise Refusal(f"Another player is rated at seat {to}. If they have left, end their rating first.")
    change.emit(PlayerMoved(seat, to, state.play.last_round))
    if not chips_have_moved:
        standing = with_seat(with_seat(standing, seat, None), to, standing[seat])
    _set(change, standing, "dealer", move=(seat, to))


def clear_wagers(change: Change, _: commands.ClearWagers) -> None:
    refuse_if(why_wagers_stand(change.state))
    _stand(change, {})


def rebet(change: Change, _: commands.Rebet) -> None:
    refuse_if(why_no_rebet(change.state))
    if last := change.state.play.round:
        moves = change.state.betting.moved_since_round
        wagers = {seat_after(moves, seat): carried(wager) for seat, wager in last.staked.items()}
        _stand(change, _allowed(change.state, wagers))


def undo_wager(change: Change, _: commands.UndoWager | commands.Undo) -> None:
    refuse_if(why_no_wager_undone(change.state))
    if move := change.state.betting.last_move:
        change.emit(PlayerMoved(move[1], move[0], change.state.play.last_round))
    _set(change, change.state.betting.undo[-1], "undo")


def seats_only(change: Change, command: commands.SeatsOnly) -> None:
    refuse_if(why_wagers_stand(change.state))
    betting = change.state.betting
    if command.on != betting.seats_only:
        change.emit(SeatsOnlySet(command.on))
        _set(change, dict.fromkeys(betting.standing, Wager()) if command.on else {}, "table")


def new_session(change: Change, _: commands.NewSession) -> None:
    refuse_if(why_not_between_rounds(change.state))
    change.emit(SessionStarted())


def trim_standing(change: Change) -> None:
    """Drops whatever new rules or limits no longer offer, from the standing wagers and from Undo."""
    betting = change.state.betting
    if betting.standing or betting.undo:
        change.emit(WagersSet(_allowed(change.state, betting.standing), "table"))


def follow_corrected_wagers(change: Change, old: Round, new: Round) -> None:
    """The last round's true amount is a better guess for the next, unless the dealer has keyed that since."""
    state, standing = change.state, change.state.betting.standing
    if not (state.tray.open and state.calls.latest == new.number):
        return
    for seat in seats_changed(old, new):
        wager = new.wagers.get(seat)
        if state.betting.seats_only == new.seats_only:
            follows = (
                standing[seat] == carried(standing[seat]) if seat in standing else seat not in old.wagers
            )
        else:
            # Going to seats only kept the seats, and coming back from it kept nothing.
            follows = state.betting.seats_only and (seat in standing) == (seat in old.wagers)
            wager = wager and Wager()
        # A seat that was skipped has its wager handed back, and it still stands.
        if follows and seat not in new.skipped and old.wagers.get(seat) != new.wagers.get(seat):
            standing = with_seat(standing, seat, wager and carried(wager))
    if standing != state.betting.standing:
        # If the next round's cards are out and this would need the floor, its wagers stay as they are.
        change.attempt(lambda: _set(change, _allowed(state, standing), "table"))


def stand_again(change: Change, withdrawn: Round) -> None:
    """Its cards have been seen and may be dealt again, which must be for the wagers that they had."""
    betting = change.state.betting
    if withdrawn.seats_only != betting.seats_only:
        change.emit(SeatsOnlySet(withdrawn.seats_only))
    if withdrawn.wagers != betting.standing:
        change.emit(WagersSet(_allowed(change.state, withdrawn.wagers), "table"))


def _allowed(state: State, wagers: dict[int, Wager]) -> dict[int, Wager]:
    rules, allowed = state.rules, {}
    for seat, wager in sorted(wagers.items()):
        offered = not wager.tie_alone or (rules.tie_alone and rules.tie_odds)
        in_chips = all(map(rules.chips.can_make, (wager.initial, wager.tie)))
        if seat <= state.house.limits.seats and offered and in_chips:
            allowed[seat] = wager if rules.tie_odds else replace(wager, tie=ZERO)
    return allowed


def _stand(change: Change, wagers: dict[int, Wager]) -> None:
    if wagers != change.state.betting.standing:
        _set(change, wagers, "dealer")


def _set(
    change: Change,
    wagers: dict[int, Wager],
    by: Literal["dealer", "undo", "table"],
    *,
    amends: bool = False,
    move: tuple[int, int] | None = None,
    keyed: int | None = None,
) -> None:
    """If the next round's cards are already out, this is a late change like any other."""
    old = change.next_round()
    new = replace(old, wagers=wagers)
    seen, reasons = (
        (old.seen, [])
        if change.state.play.open_round
        else late_change_reasons(change.state, old, new, change.now)
    )
    approver = approval(change, reasons[0]) if reasons else None
    signed_for = seats_changed(old, new) if approver else ()
    agreed = {seat: wager for seat, wager in seen.wagers.items() if seat not in signed_for}
    change.emit(WagersSet(wagers, by, agreed or None, approver, amends or None, move, keyed))


HANDLERS: Handlers = {
    commands.SetWager: set_wager,
    commands.MoveWager: move_wager,
    commands.ClearWagers: clear_wagers,
    commands.Rebet: rebet,
    commands.UndoWager: undo_wager,
    commands.SeatsOnly: seats_only,
    commands.NewSession: new_session,
}
