"""May the table do this now? Each check gives a reason or None, to refuse a command and grey its key."""

from collections.abc import Iterator
from dataclasses import replace
from datetime import datetime, timedelta
from typing import Literal

from dealer_assist.game.layout import Layout, deal_order
from dealer_assist.table.api.inputs import Status
from dealer_assist.table.api.signals import CardsLying
from dealer_assist.table.api.view import Alert, Step
from dealer_assist.table.model.batches import BatchHeld
from dealer_assist.table.model.markers import MOST_UNPAID
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.state import State

_FINDINGS = {
    "ordered_cards": "The cards are coming out in order",
    "repeated_cards": "A run of cards has come out again",
    "surplus_card": "One card has come out more often than the shoe holds it",
}


def is_informal(state: State) -> bool:
    """A practice game for points has no floor to ask."""
    return state.house.practice and state.rules.points


def advice(state: State, without_floor: str) -> str:
    """What to do about trouble: call the floor, if there is one."""
    return without_floor if is_informal(state) else "call the floor"


def why_closed(state: State) -> str | None:
    return None if state.tray.open else "The table is closed."


def why_not_between_rounds(state: State) -> str | None:
    return "A round is being dealt: finish it first." if state.play.open_round else None


def why_closed_or_dealing(state: State) -> str | None:
    return why_closed(state) or why_not_between_rounds(state)


def why_wagers_stand(state: State) -> str | None:
    """A correction can put cards that have been face up back in line, and nobody may bet on those."""
    seen = any(draw.card for draw in state.play.held)
    if state.play.open_round:
        return "The round has begun. To change a wager now, touch Correct."
    return why_closed(state) or (
        "Cards that have been seen are waiting: deal or burn them first." if seen else None
    )


def why_no_signature(state: State) -> str | None:
    return None if state.staff.dealer else "A dealer signs for the tray: sign in first."


def why_no_dealers_pin(state: State) -> str | None:
    """Only a dealer who signed in before PINs were needed can be without one."""
    if state.house.practice or not state.staff.dealer or state.staff.has_pin(state.staff.dealer):
        return None
    return "The dealer has no PIN yet: sign in again, and choose one."


def follows_roster(state: State, status: Status) -> bool:
    """A table that is taken off the pit keeps its staff, and looks after them itself again."""
    return state.staff.pit_has_roster and status.config.pit is not None


def why_no_staff_added(state: State, status: Status) -> str | None:
    return "Staff are added in the pit, for every table at once." if follows_roster(state, status) else None


def why_no_opener(state: State, status: Status) -> str | None:
    if state.tray.open:
        return "The table is already open."
    if not status.config.rules.has_money_of(state.rules):
        return "Settle what is still due in the old chips first. The table then opens in the new."
    return why_no_signature(state)


def why_no_count(state: State) -> str | None:
    return why_closed_or_dealing(state) or why_no_signature(state)


def why_no_slip(state: State) -> str | None:
    return why_closed(state) or why_no_signature(state)


def why_no_marker(state: State) -> str | None:
    if reason := why_no_slip(state):
        return reason
    if len(state.markers.unpaid) >= MOST_UNPAID:
        return f"A table holds at most {MOST_UNPAID} unpaid markers: pass some to the cage first."
    return None if state.players.seated else "A marker is for a rated player: rate the player first."


def why_nothing_owed(state: State) -> str | None:
    return None if state.markers.unpaid else "No marker is unpaid."


def why_no_chips_to_correct(state: State) -> str | None:
    return None if state.players.noted else "No player's chips have been noted since the opener."


def why_no_check(state: State) -> str | None:
    if not state.batches.in_turn:
        return "No cards are registered."
    if state.batches.check:
        return "A batch is already being checked."
    if state.shoe.in_play and state.rules.shuffle != "continuous":
        return "A batch is checked between shoes: end this one first."
    return why_not_between_rounds(state)


def why_no_rebet(state: State) -> str | None:
    last = state.play.round
    same_chips = last is not None and state.house.rules_of(last).has_money_of(state.rules)
    if not (last and same_chips) or last.seats_only != state.betting.seats_only:
        return "There are no wagers from a last round."
    return why_wagers_stand(state)


def why_no_wager_undone(state: State) -> str | None:
    return why_wagers_stand(state) or (None if state.betting.undo else "There is nothing to undo.")


def undoes(state: State) -> Literal["wager"] | Step | None:
    if state.undo and not state.undo.wager_changes:
        return state.undo.step
    return None if why_no_wager_undone(state) else "wager"


def why_no_undo(state: State, status: Status) -> str | None:
    round = state.play.open_round
    if round and (lying := cards_lying_for(round, status)) and lying.cards:
        return "Cards are face up on the felt. To change this round, touch Correct."
    if step := undoes(state):
        return why_too_late_to_wager(state, status) if step == "wager" else None
    if round:
        return "There is nothing to undo. To change this round, touch Correct."
    return why_no_wager_undone(state)


def why_no_names(state: State) -> str | None:
    return None if state.rules.points else "Only a game for points names its players."


def why_no_shoe(state: State) -> str | None:
    return why_closed(state) or (None if state.shoe.in_play else "No shoe is loaded: touch Load.")


def why_no_deal(state: State, now: datetime) -> str | None:
    return why_no_round(state, now) or (None if state.betting.standing else "No seat has a wager.")


def why_no_round(state: State, now: datetime) -> str | None:
    if reason := why_not_between_rounds(state) or why_no_shoe(state):
        return reason
    if stop := next(stoppages(state, now), None):
        return stop.text
    return "Burn a card first." if state.shoe.burns_due else None


def cards_await_a_round(state: State, status: Status) -> bool:
    """Whether the camera, as the shoe, sees a new deal's first cards."""
    lying, last = status.lying, state.play.round
    if lying is None or not status.camera_deals or state.play.open_round or state.batches.check:
        return False
    follows = lying.are_next and lying.round == (last.number if last else 0)
    return follows and any(each.card and not each.war for each in lying.cards)


def why_too_late_to_wager(state: State, status: Status) -> str | None:
    if cards_await_a_round(state, status):
        return "Cards are face up on the felt, so no wager can change until they are dealt or cleared."
    return None


def cards_lying_for(round: Round, status: Status) -> CardsLying | None:
    """What the camera, as the shoe, sees of that round."""
    lying = status.lying if status.camera_deals else None
    return lying if lying and lying.round == (round.follows if lying.are_next else round.number) else None


def as_the_players_see_it(round: Round, status: Status) -> Round:
    """A deal has begun once a card of it lies face up, even if the camera cannot draw that card yet."""
    lying = cards_lying_for(round, status)
    if not (lying and lying.cards and round.open):
        return round
    begun = 2 if round.deals and any(each.war and each.card for each in lying.cards) else 1
    return replace(round, seen=replace(round.seen, deals_begun=max(round.seen.deals_begun, begun)))


def why_no_cover_card(state: State) -> str | None:
    if state.rules.shuffle == "continuous":
        return "A continuous shuffler has no cover card."
    return why_no_shoe(state) or ("The cover card is already out." if state.shoe.cover_out else None)


def why_held_cards_wait(state: State) -> str | None:
    if state.play.doubt and state.play.held:
        return "Cards are out that may belong to the last round: check the felt first."
    return None


def why_no_load(state: State, status: Status) -> str | None:
    if reason := why_closed_or_dealing(state):
        return reason
    if reason := why_held_cards_wait(state):
        return reason
    if state.batches.check:
        return "A batch is being checked."
    batch = state.batches.next
    if batch is None:
        return "No cards are registered."
    if batch.hold:
        cleared = "it is cleared" if is_informal(state) else "the floor clears it"
        return f"The {batch.colour} batch is held until {cleared}: {batch.hold.cause}."
    if watches_shuffler(state, status) and batch.status != "shuffled":
        return f"The {batch.colour} batch has not finished a good shuffle: wait for the shuffler."
    return None


def watches_shuffler(state: State, status: Status) -> bool:
    return state.rules.shuffle == "batches" and status.config.shuffler.driver != "manual"


def stoppages(state: State, now: datetime) -> Iterator[Alert]:
    """What lets the open round finish and no new one start."""
    for flag in state.card_checks.flags:
        yield Alert(
            flag.code,
            f"{_FINDINGS[flag.code]}: finish the round and {advice(state, 'check the cards')}.",
            True,
            "rule_on_cards",
        )
    for batch in state.batches.in_turn:
        if batch.hold and batch.status == "in_shoe":
            yield Alert(batch.hold.code, held_text(state, batch.hold), blocking=True, remedy="clear_batch")
    if state.batches.awaited:
        yield Alert("damaged_card", "Pass the replacement card through the shoe.", blocking=True)
    elif state.batches.damaged:
        what = (
            "That replacement was not read as the same card"
            if state.batches.replacement_refused
            else "A card is damaged"
        )
        bring = "replace it with" if is_informal(state) else "the floor must bring"
        yield Alert("damaged_card", f"{what}: {bring} the same rank and suit.", True, "replace_card")
    if state.supervision.paused:
        yield Alert(
            "paused", f"The table is paused: {state.supervision.paused}", blocking=True, remedy="resume"
        )
    if state.tray.open and not state.staff.dealer:
        if state.play.open_round:
            yield Alert(
                "no_dealer", "No dealer is signed in: finish this round, then sign in.", blocking=True
            )
        else:
            yield Alert("no_dealer", "No dealer is signed in.", blocking=True, remedy="sign_in")
    if (change_by := cards_change_by(state)) and now >= change_by:
        text = f"These cards have been in use for {state.rules.card_hours} hours: register new ones."
        yield Alert("cards_expired", text, blocking=True, remedy="register_cards")
    if session_is_over(state, now):
        yield Alert(
            "session_over",
            "The session is over. Start a new one to play on.",
            blocking=True,
            remedy="new_session",
        )


def held_text(state: State, hold: BatchHeld) -> str:
    return f"The {hold.batch} batch is held, as {hold.cause}: {advice(state, 'check it, then clear it')}."


def cards_change_by(state: State) -> datetime | None:
    since, hours = state.batches.registered_at, state.rules.card_hours
    return since + timedelta(hours=hours) if since and hours else None


def session_ends_at(state: State) -> datetime | None:
    since, minutes = state.session.started_at, state.rules.session_minutes
    return since + timedelta(minutes=minutes) if since and minutes else None


def session_is_over(state: State, now: datetime) -> bool:
    ends_at = session_ends_at(state)
    played_out = 0 < state.rules.session_rounds <= state.session.rounds
    return not state.play.open_round and (played_out or (ends_at is not None and now >= ends_at))


def reshuffle_is_due(state: State) -> bool:
    """With no cover card, whether too few cards remain for the deal that is about to start."""
    rules, play = state.rules, state.play
    if rules.cover_card or rules.shuffle == "continuous" or not state.shoe.in_play or play.held:
        return False
    if layout := state.layout:
        return not deal_is_under_way(layout) and len(layout.due) > state.shoe.left
    return state.shoe.burns_due + len(deal_order(rules, state.betting.standing, 0)) > state.shoe.left


def deal_is_under_way(layout: Layout) -> bool:
    """Some of a deal's cards are out, and more are due."""
    out = (place for place in layout.places.values() if place.kind != "discard")
    return bool(layout.due) and any(place.deal == layout.due[0].deal for place in out)
