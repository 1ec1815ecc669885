"""Cards and decisions as they arrive, and the doubt that a stalled deal raises."""

from dataclasses import replace
from datetime import timedelta
from itertools import takewhile

from dealer_assist.game.cards import Card
from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Choice
from dealer_assist.table.api import commands, signals
from dealer_assist.table.api.commands import refuse_if
from dealer_assist.table.api.inputs import Keying, Tick
from dealer_assist.table.api.view import Source
from dealer_assist.table.corrections.plan import late_change_reasons
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.corrections import correct
from dealer_assist.table.handlers.flow import carry_on, clear_doubt, doubt, hold, open_round
from dealer_assist.table.handlers.inspection import inspected
from dealer_assist.table.handlers.seen_wagers import take_wagers_for_deal
from dealer_assist.table.handlers.undo import undoable
from dealer_assist.table.model import play_events
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.play import MOST_HELD
from dealer_assist.table.model.readiness import (
    as_the_players_see_it,
    deal_is_under_way,
    reshuffle_is_due,
    why_no_deal,
)
from dealer_assist.table.model.round import Round
from dealer_assist.table.model.shoe import DiscardsShuffled
from dealer_assist.table.model.state import State
from dealer_assist.table.model.wagers import decision_of

LONGEST_KEYING = timedelta(minutes=1)
"""How much later than usual a stalled deal is doubted, however busy the keys are."""


def deal(change: Change, _: commands.Deal) -> None:
    with undoable(change, "deal"):
        take_wagers_for_deal(change)
        refuse_if(why_no_deal(change.state, change.now))
        clear_doubt(change)
        open_round(change, change.next_round("dealer"))
        carry_on(change)


def card_from_shoe(
    change: Change, signal: signals.CardRead | signals.CardUnread | signals.CardWithheld
) -> None:
    card = signal.card if isinstance(signal, signals.CardRead) else None
    if inspected(change, card, "shoe"):
        carry_on(change)
    elif len(change.state.play.held) < MOST_HELD:
        draw_card(change, card, "shoe")
    else:
        doubt(change, "too_many_held")


def key_card(change: Change, command: commands.KeyCard) -> None:
    round = change.state.play.open_round
    if round and (unread := [draw for draw in round.draws if draw.face_up and draw.blank]):
        change.emit(play_events.CardKeyed(round.number, unread[0].id, command.card))
        carry_on(change)
    elif not inspected(change, command.card, "keyed"):
        refuse_if(why_no_card(change.state))
        if change.status.camera_deals:
            draw_unseen_burns(change)
        draw_card(change, command.card, "keyed")


def burn(change: Change, command: commands.Burn) -> None:
    for _ in range(command.count):
        refuse_if(why_no_burn(change.state))
        draw_card(change, None, "keyed")


def draw_unseen_burns(change: Change) -> None:
    """A camera sees no burn, so those that are due before the next card are taken as made."""
    layout = change.state.layout
    due = (
        len(list(takewhile(lambda place: not place.face_up, layout.due)))
        if layout
        else change.state.shoe.burns_due
    )
    for _ in range(due):
        draw_card(change, None, "camera")


def why_no_card(state: State) -> str | None:
    return f"{MOST_HELD} cards are already held." if len(state.play.held) >= MOST_HELD else None


def why_no_burn(state: State) -> str | None:
    if state.batches.check:
        return "A batch is being checked: every card needs its value."
    layout = state.layout
    if layout and layout.due and layout.due[0].face_up:
        return "The next card is dealt face up: key its value."
    return why_no_card(state)


def draw_card(change: Change, card: Card | None, source: Source) -> None:
    if reshuffle_is_due(change.state):
        shuffle_discards(change)
    if change.call_unseen:
        doubt(change, "unseen_result")
    elif source != "camera" and follows_a_result(change):
        doubt(change, "extra_card")
    hold(change, card, source)
    shoe, rules = change.state.shoe, change.state.rules
    if shoe.in_play and shoe.left == -1 and rules.shuffle != "continuous":
        doubt(change, "past_cover_card")
    carry_on(change)


def follows_a_result(change: Change) -> bool:
    """Whether a card that is not due comes so soon after a result that the dealer cannot have paid yet."""
    round, quiet = change.state.play.round, change.status.config.table.quiet_seconds
    if round is None or round.void or change.state.shoe.burns_due:
        return False
    if round.settled_at:
        return 0 <= (change.now - round.settled_at).total_seconds() < quiet
    layout = change.state.layout
    return bool(layout and layout.deciding) and (change.now - round.draws[-1].at).total_seconds() < quiet


def shuffle_discards(change: Change, reason: str | None = None) -> None:
    play = change.state.play
    round = play.open_round
    on_the_felt = len(play.held) + (sum(draw.face_up for draw in round.draws) if round else 0)
    cards = change.state.rules.cards_per_shoe - on_the_felt
    change.emit(DiscardsShuffled(cards, play.last_draw, round.number if round else None, reason))


def decide(change: Change, command: commands.Decide) -> None:
    seat, choice, tie = command.seat, command.choice, command.tie
    if _surrender_just_ended_the_round(change.state, seat):
        correct(change, commands.CorrectDecision(seat=seat, choice=choice, tie=tie))
    else:
        _decide(change, seat, choice, tie)
        after_decisions(change)


def _surrender_just_ended_the_round(state: State, seat: int) -> bool:
    """Until the next card a choice can change, but this round has been settled and must be reopened."""
    round = state.play.round
    if round is None or round.open or round.outcomes.get(seat) != "surrender":
        return False
    return round.deals == 1 and round.draws[-1].face_up and not (state.play.held or state.play.burned)


def all_to_war(change: Change, _: commands.AllToWar) -> None:
    refuse_if(why_no_war(change.state))
    if layout := change.state.layout:
        for seat in layout.deciding:
            _decide(change, seat, "war", ZERO)
    after_decisions(change)


def why_no_war(state: State) -> str | None:
    layout = state.layout
    return None if layout and layout.deciding else "No seat has a decision to make."


def why_no_decision(round: Round | None, seat: int) -> str | None:
    if round is None or not round.open:
        return "No round is being dealt. To change a choice in the last one, touch Correct."
    if reason := round.why_not_tied(seat):
        return reason
    return "A war card is face up: to change a choice now, touch Correct." if round.war_card_is_up else None


def _decide(change: Change, seat: int, choice: Choice, tie: Money) -> None:
    state, round = change.state, change.state.play.round
    refuse_if(why_no_decision(round, seat))
    assert round
    round = as_the_players_see_it(round, change.status)
    decision = decision_of(state.house.rules_of(round), round.seats_only, choice, tie)
    decided = replace(round, decisions=round.decisions | {seat: decision})
    seen, reasons = late_change_reasons(state, round, decided, change.now)
    approver = approval(change, reasons[0], dealer=round.dealer) if reasons else None
    agreed = None if approver else seen.war_ties.get(seat)
    change.emit(play_events.SeatDecided(round.number, seat, decision, agreed, approver))


def after_decisions(change: Change) -> None:
    round = change.state.play.open_round
    assert round
    burns = [draw for draw in round.draws if draw.place and draw.place.deal]
    if burns and round.layout(change.state.house.rules_of(round)).finished:
        change.emit(play_events.WarCalledOff(round.number, tuple(draw.id for draw in burns)))
    carry_on(change)


def confirm_felt(change: Change, _: commands.ConfirmFelt) -> None:
    clear_doubt(change)
    carry_on(change)


def link_changed(change: Change, link: signals.LinkStatus) -> None:
    if link.device == "shoe" and not link.online and change.status_before.online("shoe"):
        cards_may_be_lost(change, signals.MessagesLost())


def cards_may_be_lost(change: Change, _: signals.MessagesLost) -> None:
    if change.state.shoe.in_play or change.state.play.open_round:
        doubt(change, "link_lost")


def note_keying(change: Change, _: Keying) -> None:
    change.status = replace(change.status, last_keying=change.now)


def watch_for_a_stall(change: Change, _: Tick) -> None:
    state, since = change.state, change.state.play.waiting_since
    stall, keyed = timedelta(seconds=change.status.config.table.stall_seconds), change.status.last_keying
    if since is None or change.now - since < stall:
        return
    layout = state.layout
    # A war may be slow to start while War Wagers go down, but not slow once it has.
    if layout and layout.due and (not layout.deals or deal_is_under_way(layout)):
        if keyed is None or change.now - min(keyed, since + LONGEST_KEYING) >= stall:
            doubt(change, "stalled_deal")
    elif state.play.held and state.shoe.in_play and not (layout and layout.deciding):
        doubt(change, "held_card")


HANDLERS: Handlers = {
    commands.Deal: deal,
    commands.KeyCard: key_card,
    commands.Burn: burn,
    commands.Decide: decide,
    commands.AllToWar: all_to_war,
    commands.ConfirmFelt: confirm_felt,
    signals.CardRead: card_from_shoe,
    signals.CardUnread: card_from_shoe,
    signals.CardWithheld: card_from_shoe,
    signals.MessagesLost: cards_may_be_lost,
    signals.LinkStatus: link_changed,
    Keying: note_keying,
    Tick: watch_for_a_stall,
}
