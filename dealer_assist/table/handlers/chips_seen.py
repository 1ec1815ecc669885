"""Hears the chip sensors, and after every input does what their readings now call for."""

from collections.abc import Collection, Mapping
from dataclasses import replace

from dealer_assist.game.money import Money
from dealer_assist.game.wagers import Origin
from dealer_assist.table.api import commands, signals
from dealer_assist.table.api.commands import refuse_if
from dealer_assist.table.api.inputs import PitRequest, Started, Tick
from dealer_assist.table.api.signals import SpotKind, SpotReading
from dealer_assist.table.handlers.flow import clear_chip_alerts
from dealer_assist.table.handlers.late_bets import check_spots, restate_late_bet
from dealer_assist.table.handlers.mispays import check_payment, is_paid_in_full, restate_mispay
from dealer_assist.table.handlers.seen_entries import (
    is_flickering,
    record,
    write_what_has_stood,
    write_what_is_shown,
)
from dealer_assist.table.handlers.seen_wagers import follow_wager
from dealer_assist.table.handlers.seen_wars import follow_war
from dealer_assist.table.model import play_events
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.chip_alerts import ChipsStillKept
from dealer_assist.table.model.chips import ChipsChanged, check_in_chips
from dealer_assist.table.model.event import Event
from dealer_assist.table.model.readiness import why_closed
from dealer_assist.table.model.sightings import READING_LIFE, Moment, Reading, Sightings
from dealer_assist.table.model.tray import TableClosed
from dealer_assist.table.model.wagers import check_seat

_ENDS_BETTING = (
    signals.CardRead,
    signals.CardUnread,
    signals.CardWithheld,
    commands.KeyCard,
    commands.Burn,
    commands.Deal,
)


def chips_seen(change: Change, command: commands.ChipsSeen) -> None:
    state, spots = change.state, command.spots
    refuse_if(why_closed(state))
    check_seat(state.house.limits.seats, command.seat)
    if not state.betting.seats_only:
        wagers = (lies for kind, lies in spots.items() if kind != "paid" and isinstance(lies, Money))
        check_in_chips(state.rules, *wagers)
    _hear(change, command.seat, {kind: Reading(lies) for kind, lies in spots.items()})


def chips_read(change: Change, read: signals.ChipsRead) -> None:
    """Refuses nothing, since nobody would read it. The cameras may still go by the old chips or seats."""
    state = change.state
    if why_closed(state) or read.seat > state.house.limits.seats:
        return
    readings: dict[SpotKind, Reading] = {}
    is_enough = read.paid_in_sight and is_paid_in_full(change, read.seat, read.paid_in_sight)
    spots: dict[SpotKind, SpotReading] = (
        {**read.spots, "paid": read.paid_in_sight} if is_enough else read.spots
    )
    for kind, lies in spots.items():
        is_strange = isinstance(lies, Money) and not state.rules.chips.can_make(lies)
        readings[kind] = Reading("some" if is_strange else lies, read.trusted, True, kind in read.unsettled)
    _hear(change, read.seat, readings)


def _hear(change: Change, seat: int, readings: Mapping[SpotKind, Reading]) -> None:
    now = Moment.of(change.state, change.now)
    for kind, reading in readings.items():
        change.sightings = change.sightings.with_reading(change.state, seat, kind, reading, now)
    follow_war(change, seat)
    if round := change.state.play.open_round:
        check_spots(change, round, seat)
    _follow_seat(change, seat)


def keep_still(change: Change, kept: signals.ChipStill) -> None:
    """It may come just after the next round has opened."""
    latest, subject = change.state.play.round, (kept.seat, ChipsStillKept.kind)
    if latest and kept.round in (latest.number, latest.follows) and not is_flickering(change, subject):
        record(change, subject, ChipsStillKept(kept.round, kept.seat, kept.still))


def before_input(change: Change, given: object) -> None:
    """Journals what has only been shown so far, so that a card or a command acts on what the dealer saw."""
    if change.sightings.spots:
        _make_unsure(change, _no_longer_sure(change, given))
    is_a_reading = isinstance(given, commands.ChipsSeen)
    if isinstance(given, commands.Command | signals.ShoeSignal | PitRequest) and not is_a_reading:
        write_what_is_shown(change)


def follow_chips(change: Change, given: object) -> None:
    """Runs after every input."""
    if isinstance(given, Tick):
        for seat in change.sightings.payments:
            check_payment(change, seat)
        write_what_has_stood(change)
    # Most cards are only drawn and placed, which changes nothing here, and they must not be delayed.
    moves_a_card = (
        isinstance(event, play_events.CardDrawn | play_events.CardPlaced) for event in change.events
    )
    if not change.events or (change.state.play.open_round and all(moves_a_card)):
        return
    _follow_input(change, given)
    for event in change.events[:]:
        _follow_event(change, event)
    seen = (seat for seat, wager in change.state.betting.standing.items() if wager.is_seen)
    for seat in sorted({*change.sightings.seats, *seen}):
        _follow_seat(change, seat)


def _follow_seat(change: Change, seat: int) -> None:
    follow_wager(change, seat)
    check_payment(change, seat)


def _make_unsure(change: Change, spots: Collection[tuple[int, SpotKind]]) -> None:
    change.sightings = change.sightings.unsure_of(spots)
    for seat in sorted({seat for seat, _ in spots}):
        follow_wager(change, seat)


def _no_longer_sure(change: Change, given: object) -> list[tuple[int, SpotKind]]:
    spots = change.sightings.spots
    if change.status_before.storage_failure:
        # Readings are dropped while nothing can be recorded.
        return list(spots)
    match given:
        case signals.LinkStatus("chip_cameras", online=False):
            return [key for key, spot in spots.items() if spot.reading.ours]
        case signals.ChipTrust(trusted=False):
            return [key for key, spot in spots.items() if spot.reading.ours and spot.sure]
    lapsed = list(change.sightings.stale(change.now))
    if isinstance(given, _ENDS_BETTING) and not change.state.play.open_round:
        lapsed += (key for key, spot in spots.items() if spot.reading.unsettled)
    return lapsed


def _follow_input(change: Change, given: object) -> None:
    """Fits the readings to what the dealer has just done, so that an earlier reading cannot undo it."""
    seen = change.sightings
    match given:
        case Started(last_entry=stopped_at) if change.now - stopped_at <= READING_LIFE:
            _remember_standing_wagers(change, Moment.of(change.state, stopped_at))
        case commands.ClearWagers() | commands.Rebet():
            change.sightings = replace(seen, spots={})
        case commands.MoveWager(seat=seat, to=to) if seat in change.before.betting.standing:
            moved = {(to, kind): spot for (at, kind), spot in seen.spots.items() if at == seat}
            others = {key: spot for key, spot in seen.spots.items() if key[0] not in (seat, to)}
            change.sightings = replace(seen, spots=others | moved)
        case commands.Decide(seat=seat):
            change.sightings = replace(
                seen, at_war={at: war for at, war in seen.at_war.items() if at != seat}
            )
        case commands.ConfirmFelt():
            for seat in seen.seats:
                follow_war(change, seat)


def _remember_standing_wagers(change: Change, then: Moment) -> None:
    """After a restart, amounts that were seen last as long as they would have without it."""
    state = change.state
    for seat, wager in state.betting.standing.items():
        stakes: tuple[tuple[SpotKind, Money, Origin], ...] = (
            ("initial", wager.initial, wager.initial_origin),
            ("tie", wager.tie, wager.tie_origin),
        )
        for kind, amount, origin in stakes:
            if origin == "seen" and not state.betting.seats_only:
                change.sightings = change.sightings.with_reading(state, seat, kind, Reading(amount), then)


def _follow_event(change: Change, event: Event) -> None:
    latest = change.state.play.round
    match event:
        case play_events.RoundOpened(record) if latest and latest.number == record.number:
            change.sightings = replace(change.sightings, at_war={}, written={})
            for seat in change.sightings.seats:
                check_spots(change, record, seat)
        case play_events.RoundCorrected(record) if latest and latest.number == record.number:
            change.sightings = replace(change.sightings, at_war={})
            for seat in {alert.seat for alert in change.state.chip_alerts.raised}:
                restate_late_bet(change, latest, seat)
                restate_mispay(change, latest, seat)
        case play_events.RoundWithdrawn():
            # Each reading was filed under a round's number, which may now mean another round.
            change.sightings = Sightings()
        case ChipsChanged() | TableClosed():
            change.sightings = Sightings()
            clear_chip_alerts(change, stood=True)


HANDLERS: Handlers = {
    commands.ChipsSeen: chips_seen,
    signals.ChipsRead: chips_read,
    signals.ChipStill: keep_still,
}
