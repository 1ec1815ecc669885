"""The felt as a value, and what each fix does to it."""

from collections.abc import Collection
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cached_property

from dealer_assist.game.layout import DISCARD, Drawn, Layout, Place, lay_out
from dealer_assist.game.money import ZERO
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal
from dealer_assist.table.model.play import MOST_HELD
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.wagers import (
    amounts,
    check_seat,
    decision_of,
    wager_of,
    with_origins,
    with_seat,
)

_BURN = Place("burn")


@dataclass(frozen=True)
class Felt:
    rules: Rules
    seats: int
    round: Round
    """After an edit, its cards and results are out of date until `laid_out` works them out again."""
    line: tuple[Draw, ...]
    """The round's cards and then any that came after, in the order drawn."""
    last_draw: int
    now: datetime
    next_round: Round | None = None
    """One that opened by itself, and so may have to give its cards back."""
    burned: frozenset[int] = frozenset()
    """The cards of the line that were burned between rounds."""
    burns: int = 0
    """How many burns were called for since the round, made or not."""
    pinned: bool = False
    """It is too late for the round to take a card or give one up."""
    earlier: bool = False
    """A later round has been opened."""
    counted: bool = False
    """The tray has been counted since the round."""
    retypable: frozenset[int] = frozenset()
    """The round's cards whose values the dealer keyed, in a deal that has had no result."""
    played: frozenset[int] = frozenset()
    """The round's seats before any fix."""

    @cached_property
    def cards(self) -> dict[int, Draw]:
        return {draw.id: draw for draw in self.line}

    @cached_property
    def own(self) -> set[int]:
        return {draw.id for draw in self.round.draws}

    @cached_property
    def later(self) -> tuple[Draw, ...]:
        return tuple(draw for draw in self.line if draw.id not in self.own)

    @cached_property
    def held(self) -> tuple[Draw, ...]:
        return tuple(draw for draw in self.line if draw.place is None)

    @cached_property
    def layout(self) -> Layout:
        """Where the whole line would go. Of the cards burned between rounds, only spares can be dealt."""
        in_play = (draw for draw in self.line if draw.id not in self.burned or draw.ruling == "spare")
        line = [Drawn(draw.id, draw.card, draw.ruling) for draw in in_play]
        return lay_out(self.rules, self.round.dealt_to, self.round.decisions, line)


def edit(felt: Felt, fix: commands.Correction) -> Felt:
    """Changes the round's terms or the line, and lays nothing out, so fixes can come in any order."""
    round = felt.round
    match fix:
        case commands.CorrectWager():
            return replace(felt, round=_correct_wager(felt, fix))
        case commands.SkipSeat():
            return replace(felt, round=_skip_seat(felt, fix.seat))
        case commands.CorrectDecision():
            decision = decision_of(felt.rules, round.seats_only, fix.choice, fix.tie)
            if decision == round.decisions.get(fix.seat):
                raise Refusal(f"Round {round.number} already has that for seat {fix.seat}.")
            return replace(felt, round=replace(round, decisions=round.decisions | {fix.seat: decision}))
        case commands.ChangeCard():
            return _with_card(felt, _change_card(_find(felt, fix.draw), fix))
        case commands.InsertCard():
            return _insert_card(felt, fix)
        case commands.RemoveCard():
            gone = _find(felt, fix.draw)
            return replace(felt, line=tuple(draw for draw in felt.line if draw is not gone))
        case commands.DiscardCard():
            return _with_card(felt, _discard_card(felt, _find(felt, fix.draw)))
        case commands.CorrectBurns():
            return _correct_burns(felt, {_find(felt, draw).id for draw in fix.burned})
    assert isinstance(fix, commands.VoidRound)
    if round.void:
        raise Refusal(f"Round {round.number} is void.")
    return replace(felt, round=replace(round, void=True))


def _correct_wager(felt: Felt, fix: commands.CorrectWager) -> Round:
    round, seat = felt.round, fix.seat
    old, staked = round.wagers.get(seat), round.staked.get(seat)
    if old is None:
        check_seat(felt.seats, seat)
    if fix.moved_from and (fix.moved_from == seat or fix.moved_from not in felt.played):
        raise Refusal(f"moved_from must be another seat that was in round {round.number}.")
    kept_tip = staked.for_dealer if staked and fix.initial else ZERO
    tip = kept_tip if fix.for_dealer is None else fix.for_dealer
    new = wager_of(felt.rules, round.seats_only, fix.initial, fix.tie, tip, fix.no_amount)
    is_same = (new and amounts(new)) == (old and amounts(old))
    if is_same and not (fix.moved_from or (old and seat in round.skipped)):
        raise Refusal(f"Round {round.number} already has that for seat {seat}.")
    if new and not fix.no_amount:
        new = with_origins(new, old, "late" if round.deals_begun(felt.rules) else "keyed")
    return replace(
        round, wagers=with_seat(round.wagers, seat, new), skipped=with_seat(round.skipped, seat, None)
    )


def _skip_seat(felt: Felt, seat: int) -> Round:
    round = felt.round
    if seat not in round.wagers or seat in round.skipped:
        raise Refusal(f"Seat {seat} has no wager in round {round.number}.")
    skipped = with_seat(round.skipped, seat, round.wagers[seat])
    if not felt.pinned:
        return replace(round, wagers=with_seat(round.wagers, seat, None), skipped=skipped)
    # It is too late to move the cards, so the seat keeps them and only its money is undone.
    decisions = {who: Decision(said.choice) if who == seat else said for who, said in round.decisions.items()}
    return replace(round, wagers=round.wagers | {seat: Wager()}, skipped=skipped, decisions=decisions)


def _change_card(draw: Draw, fix: commands.ChangeCard) -> Draw:
    if not draw.face_up:
        raise Refusal(
            "That card is face down. A burn needs no value, and a held card is keyed once it is dealt."
        )
    if draw.card == fix.card:
        raise Refusal("That card already has that value.")
    return replace(draw, card=fix.card, read_as=draw.read_as or draw.card)


def _insert_card(felt: Felt, fix: commands.InsertCard) -> Felt:
    if len(felt.held) >= MOST_HELD:
        raise Refusal(f"{MOST_HELD} cards are already held.")
    at = felt.line.index(_find(felt, fix.before)) if fix.before else len(felt.line)
    card = Draw(max([felt.last_draw, *felt.cards]) + 1, felt.now, "inserted", card=fix.card)
    return replace(felt, line=(*felt.line[:at], card, *felt.line[at:]))


def _discard_card(felt: Felt, draw: Draw) -> Draw:
    if draw.ruling == "discard" or draw.id in felt.burned:
        raise Refusal("That card is already burned.")
    return replace(draw, ruling="discard")


def _correct_burns(felt: Felt, burned: set[int]) -> Felt:
    def ruled(draw: Draw) -> Draw:
        if draw.id in burned:
            return draw if draw.ruling == "discard" else replace(draw, ruling="burn")
        was_the_rounds = draw.id in felt.own or (draw.id in felt.burned and draw.ruling == "spare")
        return replace(draw, ruling="dealt") if was_the_rounds else draw

    spares = {draw.id for draw in felt.line if draw.ruling == "spare"}
    return replace(felt, line=tuple(map(ruled, felt.line)), burned=felt.burned - spares)


def _find(felt: Felt, wanted: int) -> Draw:
    if wanted not in felt.cards or wanted > felt.last_draw:
        raise Refusal(f"Draw {wanted} is not among the cards being corrected. Choose its round first.")
    return felt.cards[wanted]


def _with_card(felt: Felt, new: Draw) -> Felt:
    return replace(felt, line=tuple(new if draw.id == new.id else draw for draw in felt.line))


def laid_out(before: Felt, edited: Felt) -> Felt:
    """Every card in the place that the edits give it, and the round with the results that follow."""
    own = _cards_of_the_round(before, edited)
    round = replace(edited.round, draws=tuple(own.values()))
    finished = round.void or round.layout(edited.rules).finished
    round = replace(round.worked_out(edited.rules), settled_at=round.settled_at if finished else None)
    laid = replace(edited, round=round, line=tuple(own.get(draw.id, draw) for draw in edited.line))
    if finished and laid.later == before.later and laid.cards.keys() == before.cards.keys():
        return laid
    return _with_later_cards_laid(replace(laid, next_round=None), finished)


def _cards_of_the_round(before: Felt, edited: Felt) -> dict[int, Draw]:
    were = {draw.id: draw.place for draw in before.round.draws}
    if edited.round.void:
        # The cards stay as they lie, and those that an open round was waiting to deal are burned.
        places = were | {draw.id: DISCARD for draw in edited.held if before.round.open}
    elif edited.layout.places == before.layout.places:
        places = were
    else:
        places = dict(edited.layout.places)
        if edited.layout.finished:
            _leave_out_trailing_discards(edited, places, were.keys())
    return {draw.id: replace(draw, place=places[draw.id]) for draw in edited.line if draw.id in places}


def _leave_out_trailing_discards(felt: Felt, places: dict[int, Place | None], own: Collection[int]) -> None:
    """A finished round does not take in cards burned after it.

    It also gives up a spare of its own that was drawn after a card which is now held.
    """
    dealt = [at for at, draw in enumerate(felt.line) if places.get(draw.id) not in (None, DISCARD)]
    one_is_held = False
    for draw in felt.line[max(dealt, default=-1) + 1 :]:
        one_is_held |= draw.id not in places and draw.id not in felt.burned
        if draw.id not in own or (one_is_held and draw.ruling == "spare"):
            places.pop(draw.id, None)


def _with_later_cards_laid(felt: Felt, round_is_finished: bool) -> Felt:
    """The cards after the round are burned or held. A burn that is due takes the first that may be one."""
    burns = felt.burns
    # While the round or a held card waits, later cards wait too, so that the line keeps its order.
    waiting, later = not round_is_finished, {}
    for draw in felt.later:
        was_burned = draw.id in felt.burned and not (draw.ruling == "spare" and waiting)
        place: Place | None = None
        if draw.ruling == "discard" or (was_burned and draw.place == DISCARD):
            place = DISCARD
        elif burns and (was_burned or (draw.place is None and not waiting)):
            place, burns = _BURN, burns - 1
        elif draw.ruling in ("burn", "spare") and not waiting:
            place = DISCARD
        waiting |= place is None
        later[draw.id] = replace(draw, place=place)
    burned = frozenset(id for id, draw in later.items() if draw.place)
    return replace(felt, line=tuple(later.get(draw.id, draw) for draw in felt.line), burned=burned)
