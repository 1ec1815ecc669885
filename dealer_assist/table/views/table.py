"""The whole table as the dealer may see it."""

from datetime import date, datetime, timedelta
from typing import Literal

from dealer_assist.config import TableConfig
from dealer_assist.game.money import ZERO, Money
from dealer_assist.table.api.identity_cache import identity_cache
from dealer_assist.table.api.inputs import Status
from dealer_assist.table.api.view import (
    BatchView,
    CheckView,
    ComingLimits,
    HouseView,
    MarkerView,
    NotedChips,
    Phase,
    Question,
    RecentRound,
    SeatView,
    SessionView,
    SlipView,
    StaffView,
    Standing,
    View,
)
from dealer_assist.table.handlers.dealing import why_no_burn, why_no_card, why_no_war
from dealer_assist.table.handlers.shoe import why_no_reshuffle
from dealer_assist.table.handlers.tray import DROP_DAYS, currencies_on
from dealer_assist.table.model import readiness
from dealer_assist.table.model.batches import Batches
from dealer_assist.table.model.change import gaming_day
from dealer_assist.table.model.house import House
from dealer_assist.table.model.markers import Markers
from dealer_assist.table.model.players import Players
from dealer_assist.table.model.staff import Staff
from dealer_assist.table.model.state import State
from dealer_assist.table.model.tray import Tray
from dealer_assist.table.model.wagers import Betting
from dealer_assist.table.views.alerts import alerts
from dealer_assist.table.views.quick_amounts import quick_amounts
from dealer_assist.table.views.rounds import card_view, latest_view, out_of_limits, outstanding


def table_view(state: State, status: Status, now: datetime) -> View:
    play, staff, phase = state.play, state.staff, _phase(state)
    batches, owing = _batches(state.batches), outstanding(state.house, state.calls)
    coming, asked, check = state.house.announced, state.supervision.question, state.batches.check
    day = gaming_day(now, status.config.table)
    return View(
        phase=phase,
        cards_drawn=state.shoe.drawn,
        held=len(play.held),
        batch=state.shoe.batch,
        devices={device: "online" if status.online(device) else "offline" for device in status.devices},
        alerts=alerts(state, status, phase, now),
        table=state.house.table,
        practice=state.house.practice,
        dealer=staff.members[staff.dealer].name if staff.dealer else None,
        needs=_needs(state),
        rules=state.rules,
        rules_version=len(state.house.rule_sets),
        limits=state.house.limits,
        settle_from=status.config.table.settle_from,
        keyed_cards=status.keyed_cards or (state.batches.check is not None and not status.reads_cards_drawn),
        seats_only=state.betting.seats_only,
        seats=_seats(state.house, state.betting, state.players),
        round=latest_view(state, status.verdict),
        earlier=owing[-1] if owing else None,
        outstanding=tuple(sorted(owing, key=lambda round: round.number)) if owing else (),
        held_cards=tuple(map(card_view, play.held)),
        burned_cards=tuple(map(card_view, play.burned)),
        burns_due=state.shoe.burns_due,
        last_round=state.shoe.cover_out,
        next_batch=batches[0] if batches else None,
        batches=batches,
        day=day,
        session=_session(state, now),
        refusals=_refusals(state, status, now),
        staff=_staff(staff),
        slips=_slips(state.tray),
        coming_limits=ComingLimits(coming.limits, coming.at) if coming else None,
        question=Question(asked.question, asked.command, asked.effects) if asked else None,
        pit_approved=state.supervision.approved,
        clock_ahead=round(state.clock.ahead.total_seconds()),
        last_buy_ins=_last_buy_ins(state.players).get(day, {}),
        undoes=readiness.undoes(state),
        quick_amounts=quick_amounts(
            state.house.limits.minimum, state.house.limits.maximum, state.rules.chips
        ),
        recent=_recent(state),
        house=_house(state.house),
        markers=_markers(state.markers, state.players, day),
        drop_currencies=_drop_currencies(state, status.config.table, day),
        noted_chips=_noted_chips(state.players),
        camera_deals=status.camera_deals,
        deck_score=status.deck_score,
        chip_cameras_trusted=status.chip_trust.trusted if status.chip_trust else None,
        has_pit=status.config.pit is not None,
        check=CheckView(check.colour, check.seen, state.rules.cards_per_shoe, check.unread)
        if check
        else None,
    )


def still_holds(view: View, state: State, status: Status, now: datetime) -> bool:
    """For a view of this very state and status. Time alone changes nothing without the day or an alert."""
    same_day = view.day == gaming_day(now, status.config.table)
    return same_day and view.alerts == alerts(state, status, view.phase, now)


def _phase(state: State) -> Phase:
    if layout := state.layout:
        if layout.deciding:
            return "decision"
        return "war" if layout.deals else "dealing"
    if not state.tray.open:
        return "closed"
    if not state.shoe.in_play:
        return "no_shoe"
    return "burn" if state.shoe.burns_due else "betting"


def _recent(state: State) -> tuple[RecentRound, ...]:
    rounds = state.recent.rounds
    withheld = state.play.doubt and rounds and rounds[-1].number == state.calls.latest
    return rounds[:-1] if withheld else rounds


def _needs(state: State) -> Literal["add_staff", "sign_in", "open_table", "register_cards"] | None:
    if not state.staff.dealer:
        return "sign_in" if len(state.staff.members) > 1 or state.staff.pit_has_roster else "add_staff"
    if not state.tray.open:
        return "open_table"
    return None if state.batches.in_turn else "register_cards"


@identity_cache
def _house(house: House) -> HouseView:
    settings, rules = house.settings, house.rule_sets[-1]
    return HouseView(settings.name, rules.currency, settings.locale, settings.paper, rules.chips)


@identity_cache
def _seats(house: House, betting: Betting, players: Players) -> tuple[SeatView, ...]:
    return tuple(
        SeatView(
            seat=seat,
            wager=(wager := betting.standing.get(seat)),
            usual=betting.usual.get(seat, ()),
            last_tie=betting.last_tie.get(seat, ZERO),
            out_of_limits=wager is not None and out_of_limits(house.limits_of(seat), wager),
            rated=seat in players.seated,
            kept_minimum=house.kept_minimums.get(seat),
            name=players.names.get(seat),
            sitting=players.sittings.get(players.seated[seat], 0) if seat in players.seated else None,
        )
        for seat in range(1, house.limits.seats + 1)
    )


@identity_cache
def _last_buy_ins(players: Players) -> dict[date, dict[int, Money]]:
    days: dict[date, dict[int, Money]] = {}
    for cash in players.buy_ins:
        days.setdefault(cash.day, {})[cash.seat] = cash.amount
    return days


@identity_cache
def _batches(batches: Batches) -> tuple[BatchView, ...]:
    return tuple(BatchView(batch.colour, batch.status) for batch in batches.in_turn)


@identity_cache
def _staff(staff: Staff) -> tuple[StaffView, ...]:
    return tuple(StaffView(who.name, who.role, who.enabled, who.has_pin) for who in staff.members.values())


@identity_cache
def _slips(tray: Tray) -> tuple[SlipView, ...]:
    return tuple(SlipView(slip.slip, slip.number, slip.amount, slip.void) for slip in tray.slips)


def _markers(markers: Markers, players: Players, day: date) -> tuple[MarkerView, ...]:
    return tuple(
        MarkerView(
            number=marker.number,
            day=marker.day,
            seats=players.seats_of(marker.player),
            amount=marker.amount,
            owed=marker.owed,
            currency=marker.currency,
            issued_at=marker.issued_at,
            may_void=marker.may_void_on(day),
        )
        for marker in markers.unpaid
    )


def _drop_currencies(state: State, table: TableConfig, today: date) -> dict[date, tuple[str, ...]]:
    if not state.tray.earlier_currencies:
        return {}
    days = (today - timedelta(days=back) for back in range(DROP_DAYS))
    return {
        day: played for day in days if (played := currencies_on(state, table, day)) != (state.rules.currency,)
    }


@identity_cache
def _noted_chips(players: Players) -> tuple[NotedChips, ...]:
    notes = sorted(players.noted, key=lambda note: note.seats)
    return tuple(NotedChips(note.seats, note.chips_in, note.chips_out) for note in notes)


def _session(state: State, now: datetime) -> SessionView | None:
    rules, session = state.rules, state.session
    if not (rules.points or rules.session_rounds or rules.session_minutes):
        return None
    names = state.players.names
    gains = dict.fromkeys(state.betting.standing, ZERO) | session.gains
    standings = (
        Standing(
            1 + sum(other > gain for other in gains.values()),
            seat,
            rules.starting_stack + gain,
            names.get(seat),
        )
        for seat, gain in gains.items()
    )
    ranked = tuple(sorted(standings, key=lambda standing: (standing.rank, standing.seat)))
    over = readiness.session_is_over(state, now)
    return SessionView(session.rounds, readiness.session_ends_at(state), over, ranked)


def _refusals(state: State, status: Status, now: datetime) -> dict[str, str]:
    too_late = readiness.why_too_late_to_wager(state, status)
    reasons = {
        **dict.fromkeys(
            ("wager", "move_wager", "clear_wagers"), too_late or readiness.why_wagers_stand(state)
        ),
        "seats_only": readiness.why_wagers_stand(state),
        "rebet": too_late or readiness.why_no_rebet(state),
        "undo": readiness.why_no_undo(state, status),
        "undo_wager": too_late or readiness.why_no_wager_undone(state),
        "name_seat": readiness.why_no_names(state),
        "deal": readiness.why_no_deal(state, now),
        "card": why_no_card(state),
        "burn": why_no_burn(state),
        "all_to_war": why_no_war(state),
        "cover_card": None if state.shoe.cover_out else readiness.why_no_cover_card(state),
        "load_shoe": readiness.why_no_load(state, status),
        "reshuffle": why_no_reshuffle(state),
        "add_staff": readiness.why_no_staff_added(state, status),
        "open_table": readiness.why_no_opener(state, status),
        "check_batch": readiness.why_no_check(state),
        **dict.fromkeys(("sign_in", "register_cards"), readiness.why_not_between_rounds(state)),
        **dict.fromkeys(("count_tray", "close_table"), readiness.why_no_count(state)),
        "fill": readiness.why_no_slip(state),
        "credit": readiness.why_no_slip(state) or readiness.why_no_dealers_pin(state),
        "void_slip": readiness.why_no_dealers_pin(state),
        "marker": readiness.why_no_marker(state),
        "repay_marker": readiness.why_no_slip(state) or readiness.why_nothing_owed(state),
        "pass_marker": readiness.why_nothing_owed(state),
        "correct_chips": readiness.why_no_chips_to_correct(state),
        **dict.fromkeys(("buy_in", "rate_player"), readiness.why_closed(state)),
    }
    return {command: reason for command, reason in reasons.items() if reason}
