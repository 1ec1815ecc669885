"""The camera as the shoe. It says what lies where, and the table draws each card when its place is due.

So a card never goes to another seat than the one at which it lies, in whatever order they come into sight.
"""

from collections import Counter
from contextlib import suppress
from dataclasses import replace

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import Place
from dealer_assist.game.money import ZERO
from dealer_assist.game.wagers import Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.api.signals import CardsLying
from dealer_assist.table.handlers.corrections import commit, planned
from dealer_assist.table.handlers.dealing import decide, draw_card, draw_unseen_burns
from dealer_assist.table.handlers.flow import carry_on, doubt, open_round
from dealer_assist.table.handlers.seen_entries import write_what_is_shown
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.play_events import CameraDisagreed, CardKeyed, RoundCorrected
from dealer_assist.table.model.readiness import cards_await_a_round, why_no_round
from dealer_assist.table.model.round import Draw, Round

_WAGERING = (
    commands.SetWager | commands.MoveWager | commands.ClearWagers | commands.Rebet | commands.UndoWager
)


def before_input(change: Change, given: object) -> None:
    if isinstance(given, _WAGERING) and cards_await_a_round(change.state, change.status):
        raise Refusal(
            "Cards are face up on the felt, so no wager can change until they are dealt or cleared."
        )


def follow_cards(change: Change) -> None:
    """Runs after every input, since a decision or a correction can make a card due that already lies."""
    if not change.status.camera_deals or change.state.batches.check:
        return
    if not change.state.play.open_round:
        draw_unseen_burns(change)
    if (lying := change.status.lying) is None:
        return
    if cards_await_a_round(change.state, change.status):
        _open(change, lying)
    round = change.state.play.round
    if round is None or lying.round != (round.follows if lying.are_next else round.number):
        return
    if round.open or any(isinstance(event, RoundCorrected) for event in change.events):
        _dispute(change, round, lying)
    steps = _read_an_unread_card, _go_to_war, _add_a_seat, _draw_what_is_due
    while _may_deal(change, lying) and any(step(change, lying) for step in steps):
        pass


def _open(change: Change, lying: CardsLying) -> None:
    """With no wager standing, the seats that have cards play for no amount."""
    write_what_is_shown(change)
    seats = [each.seat for each in lying.cards if each.seat and each.card and not each.war]
    seats = [seat for seat in seats if seat <= change.state.house.limits.seats]
    if change.state.play.doubt or why_no_round(change.state, change.now):
        return
    if wagers := change.state.betting.standing or dict.fromkeys(seats, Wager()):
        open_round(change, replace(change.next_round("cards"), wagers=wagers))
        carry_on(change)


def _dispute(change: Change, round: Round, lying: CardsLying) -> None:
    """Another card lies where the screen has one: it was moved or misread, or the next round has begun."""
    play = change.state.play
    wrong = [
        draw
        for draw in round.draws
        if draw.place and draw.face_up and draw.card and draw.source == "camera"
        if draw not in (*play.vouched_for, *play.disputed)
        # One war's card may be laid over the last one's.
        if draw.place.deal == 0 or draw.place.deal >= round.deals
        if any(lying.at(draw.place)) and not _lies(draw, lying)
    ]
    if wrong:
        ids = tuple(draw.id for draw in (*play.disputed, *wrong))
        change.emit(CameraDisagreed(round.number, ids, "Another card lies where one was dealt."))
        doubt(change, "camera")


def _may_deal(change: Change, lying: CardsLying) -> bool:
    """A first deal's cards may all have been swept away, and those that now lie be another round's."""
    round = change.state.play.open_round
    if round is None or change.state.play.disputed:
        return False
    known = [draw for draw in round.draws if draw.face_up and draw.card and draw.source == "camera"]
    return round.deals > 0 or not known or any(_lies(draw, lying) for draw in known)


def _read_an_unread_card(change: Change, lying: CardsLying) -> bool:
    round = change.round(None)
    for draw in (each for each in round.draws if each.face_up and each.blank):
        assert draw.place
        for card in filter(None, _undealt(round, lying, draw.place)):
            change.emit(CardKeyed(round.number, draw.id, card))
            carry_on(change)
            return True
    return False


def _go_to_war(change: Change, lying: CardsLying) -> bool:
    layout = change.state.layout
    for seat in layout.deciding if layout else ():
        if any(_undealt(change.round(None), lying, Place("seat", 1, seat))):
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
        if seat not in {*round.seats, *round.seen.wagers} and any(
            _undealt(round, lying, Place("seat", 0, seat))
        ):
            with suppress(Refusal):
                plan = planned(change, commands.CorrectWager(seat=seat, initial=ZERO, no_amount=True))
                if not plan.floor_reasons:
                    commit(change, plan)
                    return seat in change.round(None).seats
    return False


def _draw_what_is_due(change: Change, lying: CardsLying) -> bool:
    due = _due(change)
    for card in _undealt(change.round(None), lying, due) if due else ():
        write_what_is_shown(change)
        draw_unseen_burns(change)
        draw_card(change, card, "camera")
        return True
    return False


def _due(change: Change) -> Place | None:
    layout = change.state.layout
    return next((place for place in layout.due if place.face_up), None) if layout else None


def _values(draw: Draw) -> set[Card]:
    """The camera may go on reading a corrected card as it first did."""
    return {card for card in (draw.card, draw.read_as) if card}


def _lies(draw: Draw, lying: CardsLying) -> bool:
    return draw.place is not None and not _values(draw).isdisjoint(lying.at(draw.place))


def _undealt(round: Round, lying: CardsLying, place: Place) -> list[Card | None]:
    """What lies there and is not yet in the round, oldest first.

    A card that has been pushed from one place to another is still one card. So a dealt card's twin counts
    only while both are in sight. Seats that are out of a war may have had their cards taken away.
    """
    in_play = [
        draw
        for draw in round.draws
        if draw.place and draw.face_up
        if not (place.deal and draw.place.seat) or round.is_in_play(draw.place.seat or 0)
    ]
    spare = Counter(each.card for each in lying.cards) - Counter[Card | None](
        card for draw in in_play for card in _values(draw)
    )
    here: Counter[Card | None] = Counter(
        card
        for draw in round.cards_of(place.seat)
        if draw.place and (draw.place.deal > 0) == (place.deal > 0)
        for card in _values(draw)
    )
    return [card for card in Counter(lying.at(place)) - here if card in spare]
