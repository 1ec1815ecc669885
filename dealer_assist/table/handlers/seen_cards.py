"""The camera as the shoe. It says what lies where, and the table draws each card when its place is due.

So a card never goes to another seat than the one at which it lies, in whatever order they come into sight.
"""

from collections import Counter
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place, deal_order
from dealer_assist.game.money import ZERO
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.signals import CardsLying, LyingCard
from dealer_assist.table.handlers.corrections import commit, planned
from dealer_assist.table.handlers.dealing import decide, draw_card, draw_unseen_burns
from dealer_assist.table.handlers.flow import carry_on, doubt, open_round
from dealer_assist.table.handlers.seen_entries import write_what_is_shown
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.play_events import CameraDisagreed, CardKeyed, RoundCorrected
from dealer_assist.table.model.readiness import (
    cards_await_a_round,
    cards_lying_for,
    why_no_round,
    why_too_late_to_wager,
)
from dealer_assist.table.model.round import Draw, Round

_WAGERING = (
    commands.SetWager | commands.MoveWager | commands.ClearWagers | commands.Rebet | commands.UndoWager
)
_KEYING = timedelta(seconds=4)
"""How long a dealer may take to key a card that the camera reads meanwhile."""


def before_input(change: Change, given: object) -> None:
    state, status = change.state, change.status
    if isinstance(given, _WAGERING):
        refuse_if(why_too_late_to_wager(state, status))
    if isinstance(given, commands.KeyCard) and status.camera_deals and not state.batches.check:
        refuse_if(_why_not_keyed(change, given.card))


def _why_not_keyed(change: Change, card: Card) -> str | None:
    """The camera may read a card while the dealer is keying it, and the key would then deal it twice."""
    play = change.state.play
    read = [draw.card for draw in (play.round.draws if play.round else ()) if draw.source == "camera"]
    if card in read and play.waiting_since and change.now - play.waiting_since < _KEYING:
        return "The camera has read that card. If a second one like it has been dealt, key it again shortly."
    return None if play.open_round else "The camera reads the cards. To key one, touch Deal first."


def follow_cards(change: Change) -> None:
    """Runs after every input, since a decision or a correction can make a card due that already lies."""
    if not change.status.camera_deals or change.state.batches.check:
        return
    now, before = change.status.lying, change.status_before.lying
    if now and set(now.unexplained).difference(before.unexplained if before else ()):
        doubt(change, "camera")
    if not change.state.play.open_round:
        draw_unseen_burns(change)
    if change.status.lying and cards_await_a_round(change.state, change.status):
        _open(change, change.status.lying)
    round = change.state.play.round
    if not (round and (lying := cards_lying_for(round, change.status))):
        return
    if round.open or any(isinstance(event, RoundCorrected) for event in change.events):
        _dispute(change, round, lying)
    steps = _read_an_unread_card, _go_to_war, _add_a_seat, _draw_what_is_due
    while _may_deal(change, lying) and any(step(change, lying) for step in steps):
        pass


def _open(change: Change, lying: CardsLying) -> None:
    """With no wager standing, the seats that have cards play for no amount.

    Opening a round would show the last one's withheld calls, so a doubt holds it back. A restart's does not,
    since it casts none on those calls, and these cards would be swept away unrecorded.
    """
    write_what_is_shown(change)
    seats = [each.seat for each in lying.cards if each.seat and each.card and not each.war]
    seats = [seat for seat in seats if seat <= change.state.house.limits.seats]
    if change.state.play.doubt not in (None, "restart") or why_no_round(change.state, change.now):
        return
    if wagers := change.state.betting.standing or dict.fromkeys(seats, Wager()):
        open_round(change, replace(change.next_round("cards"), wagers=wagers))
        carry_on(change)


def _dispute(change: Change, round: Round, lying: CardsLying) -> None:
    """Another card lies where the screen has one, or beside it: a misread, a card moved, or one left over."""
    play = change.state.play
    wrong = [
        draw
        for draw in round.draws
        if draw.place and draw.face_up and draw.card and draw.source == "camera"
        if draw not in (*play.vouched_for, *play.disputed)
        # One war's card may be laid over the last one's.
        if draw.place.deal == 0 or draw.place.deal >= round.deals
        if _is_replaced(round, draw, lying) or any(_undealt(change, lying, draw.place))
    ]
    if wrong:
        ids = tuple(draw.id for draw in (*play.disputed, *wrong))
        change.emit(CameraDisagreed(round.number, ids, "Another card lies where one was dealt."))
        doubt(change, "camera")


def _is_replaced(round: Round, draw: Draw, lying: CardsLying) -> bool:
    """Whether another card lies in its place. A seat with a result is left out: its cards get gathered."""
    assert draw.place
    own = {card for each in round.cards_of(draw.place.seat) for card in _values(each)}
    is_in_play = not draw.place.seat or round.is_in_play(draw.place.seat)
    return is_in_play and not _is_in_sight(draw, lying) and any(set(lying.at(draw.place)) - own)


def _may_deal(change: Change, lying: CardsLying) -> bool:
    """Dealing stops if every card of a half-dealt round has gone, since these may be the next round's."""
    round = change.state.play.open_round
    if round is None or change.state.play.disputed:
        return False
    known = [draw for draw in round.draws if draw.face_up and draw.card and draw.source == "camera"]
    return round.deals > 0 or not known or any(_is_in_sight(draw, lying) for draw in known)


def _read_an_unread_card(change: Change, lying: CardsLying) -> bool:
    round = change.round(None)
    for draw in (each for each in round.draws if each.face_up and each.blank):
        assert draw.place
        if len(cards := _undealt(change, lying, draw.place)) == 1 and cards[0]:
            change.emit(CardKeyed(round.number, draw.id, cards[0]))
            carry_on(change)
            return True
    return False


def _go_to_war(change: Change, lying: CardsLying) -> bool:
    layout = change.state.layout
    for seat in layout.deciding if layout else ():
        if any(_undealt(change, lying, Place("seat", 1, seat))):
            with suppress(Refusal):
                decide(change, commands.Decide(seat=seat, choice="war"))
                return True
    return False


def _add_a_seat(change: Change, lying: CardsLying) -> bool:
    """A seat that has a card and no wager is dealt in with no amount, if no other card has to move."""
    round, due = change.round(None), _due(change)
    if due is None or due.deal:
        return False
    dealt = [draw.place.seat for draw in round.draws if draw.place and draw.place.seat]
    for seat in range(max(dealt, default=0) + 1, due.seat or change.state.house.limits.seats + 1):
        is_dealt_a_card = any(_undealt(change, lying, Place("seat", 0, seat)))
        if is_dealt_a_card and seat not in {*round.seats, *round.seen.wagers}:
            with suppress(Refusal):
                plan = planned(change, commands.CorrectWager(seat=seat, initial=ZERO, no_amount=True))
                if not plan.floor_reasons:
                    commit(change, plan)
                    return seat in change.round(None).seats
    return False


def _draw_what_is_due(change: Change, lying: CardsLying) -> bool:
    """Of two cards in one area, nobody can say which was dealt."""
    due = _due(change)
    if due is None or len(cards := _undealt(change, lying, due)) != 1:
        return False
    write_what_is_shown(change)
    draw_unseen_burns(change)
    draw_card(change, cards[0], "camera")
    return True


def _due(change: Change) -> Place | None:
    layout = change.state.layout
    return next((place for place in layout.due if place.face_up), None) if layout else None


def _values(draw: Draw) -> set[Card]:
    """The camera may go on reading a corrected card as it first did."""
    return {card for card in (draw.card, draw.read_as) if card}


def _is_in_sight(draw: Draw, lying: CardsLying) -> bool:
    return draw.place is not None and not _values(draw).isdisjoint(lying.at(draw.place))


def _undealt(change: Change, lying: CardsLying, place: Place) -> list[Card | None]:
    """What lies there and is not yet in the round.

    If seat 3 was dealt the 2D and now only the dealer's area shows one, it was pushed there. So a second 2D
    counts only while both are in sight. But a seat that is out of a war has its card taken away, so a war
    card of that same value counts if it was laid in its turn.
    """
    round = change.round(None)
    dealt = [draw for draw in round.draws if draw.place and draw.face_up]
    in_play = [
        draw for draw in dealt if draw.place and (not draw.place.seat or round.is_in_play(draw.place.seat))
    ]
    here = [
        draw
        for draw in round.cards_of(place.seat)
        if draw.place and bool(draw.place.deal) == bool(place.deal)
    ]

    def beyond(draws: list[Draw], cards: Iterable[Card | None]) -> Counter[Card | None]:
        return Counter(cards) - Counter[Card | None](card for draw in draws for card in _values(draw))

    everywhere = [each.card for each in lying.cards]
    new, maybe_new = beyond(dealt, everywhere), beyond(in_play, everywhere)
    return [
        card
        for card in beyond(here, lying.at(place))
        if card in new or (place.deal and card in maybe_new and _was_laid_in_turn(change, lying, place, card))
    ]


def _was_laid_in_turn(change: Change, lying: CardsLying, place: Place, card: Card | None) -> bool:
    """Whether the war's other cards have begun to come, and this one came in its turn among them."""
    round = change.round(None)
    turns = [
        each.seat for each in deal_order(change.state.house.rules_of(round), round.seats, 1) if each.face_up
    ]
    laid = [each for each in lying.cards if each.war and each.seat in turns]
    own = laid.index(LyingCard(place.seat, True, card))
    others = [(order, each.seat) for order, each in enumerate(laid) if each.seat != place.seat]
    return bool(others) and all(
        (order < own) == (turns.index(seat) < turns.index(place.seat)) for order, seat in others
    )
