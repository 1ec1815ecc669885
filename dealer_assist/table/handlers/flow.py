"""Moves held cards to their places, and rounds from open to settled, as far as they will go."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import DISCARD, Layout, Place
from dealer_assist.game.money import ZERO
from dealer_assist.game.payouts import net
from dealer_assist.journal.vault import Secret
from dealer_assist.table.api.view import Doubt, Source
from dealer_assist.table.handlers.card_checks import check_cards
from dealer_assist.table.handlers.releases import release_at_shoe_end, release_before_round
from dealer_assist.table.handlers.unfinished_amounts import with_unfinished_amount_as_a_guess
from dealer_assist.table.model import play_events
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.readiness import why_no_cover_card, why_no_deal
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.shoe import CoverCardCameOut, ShoeEnded


def hold(change: Change, card: Card | None, source: Source) -> Draw:
    """Records a card as drawn and held. Its value goes to the vault and nowhere else."""
    draw, seal = change.state.play.last_draw + 1, None
    if card:
        change.secrets.append(secret := Secret(draw, card))
        seal = secret.seal
    change.emit(play_events.CardDrawn(draw, source, seal))
    return change.state.play.held[-1]


def carry_on(change: Change) -> None:
    """Deals every held card that is due, through as many rounds as they make."""
    check_cards(change)
    while True:
        if change.state.play.open_round:
            play_round(change)
            if change.state.play.open_round:
                return
        burn_between_rounds(change)
        play = change.state.play
        if len(play.held) < 2 or play.doubt or why_no_deal(change.state, change.now):
            return
        open_round(change, change.next_round("cards"))


def open_round(change: Change, round: Round) -> None:
    release_before_round(change)
    clear_chip_alerts(change, stood=True)
    change.emit(play_events.RoundOpened(with_unfinished_amount_as_a_guess(change, round)))


def clear_chip_alerts(change: Change, *, stood: bool) -> None:
    for alert in change.state.chip_alerts.raised:
        change.emit(alert.cleared(stood=stood))


def play_round(change: Change) -> None:
    """Takes the open round as far as the held cards allow, and settles it if that is the end."""
    # A layout sees only public values, so it stops at each deal's end until that deal is turned over.
    while (layout := change.state.layout) and (round := change.state.play.open_round):
        ready = [draw for draw in change.state.play.held if draw.id in layout.places]
        for draw in ready:
            _deal(change, draw, layout.places[draw.id], round.number)
        if ready and layout.unread:
            continue
        if layout.finished:
            _finish(change, round, layout)
        else:
            call_results(change, layout)
        return


def _finish(change: Change, round: Round, layout: Layout) -> None:
    _burn_after_surrender(change, round, layout)
    if change.state.play.held and change.status.config.table.quiet_seconds:
        doubt(change, "extra_card")
    round = change.round(None)
    settle(change, round.with_results(*round.results(change.state.house.rules_of(round), layout)))


def place(change: Change, draw: Draw, where: Place, round: int | None = None) -> None:
    if not (where.face_up and draw.seal):
        change.emit(play_events.CardPlaced(draw.id, where, round))
    elif (secret := change.secret(draw.id)) and secret.seal == draw.seal:
        change.emit(play_events.CardPlaced(draw.id, where, round, Card(secret.card), secret.salt))
    else:
        change.emit(play_events.CardPlaced(draw.id, where, round, unreadable=True))


def _deal(change: Change, draw: Draw, where: Place, round: int | None = None) -> None:
    place(change, draw, where, round)
    if where.kind == "burn" and draw.blank and draw.source == "shoe":
        doubt(change, "unread_burn")


def burn_between_rounds(change: Change) -> None:
    state = change.state
    if not (state.shoe.in_play or state.play.doubt):
        _burn_spares(change, _of_the_finished_shoe(state.play.held, state.shoe.last_draw))
    for draw in change.state.play.held:
        if draw.ruling == "discard":
            place(change, draw, DISCARD)
        elif change.state.shoe.burns_due:
            _deal(change, draw, Place("burn"))


def _of_the_finished_shoe(held: Sequence[Draw], last_draw: int) -> Sequence[Draw]:
    """They were held while the felt was in doubt, and must not count towards the next shoe."""
    old = [draw for draw in held if draw.id <= last_draw]
    return held if all(draw in old or draw.source == "inserted" for draw in held) else old


def burn_held(change: Change) -> None:
    for draw in change.state.play.held:
        place(change, draw, DISCARD)


def rule_spare(change: Change, draws: Sequence[Draw]) -> None:
    """Marks held cards that are about to be burned, so that correcting the last round can still deal them."""
    if spares := tuple(draw.id for draw in draws if draw.ruling != "discard"):
        change.emit(play_events.HeldCardsRuled("spare", spares))


def end_shoe(change: Change) -> None:
    if change.state.shoe.in_play:
        if not change.state.play.doubt:
            _burn_spares(change, change.state.play.held)
        change.emit(ShoeEnded(change.state.shoe.number, change.state.play.last_draw))
        release_at_shoe_end(change)


def cover_card_came_out(change: Change) -> None:
    if not why_no_cover_card(change.state):
        change.emit(CoverCardCameOut())
        if not change.state.play.open_round:
            end_shoe(change)


def put_cards_away(change: Change) -> None:
    """A card held between shoes counts towards the next, but not once the cards have been taken up."""
    end_shoe(change)
    burn_held(change)


def doubt(change: Change, cause: Doubt) -> None:
    """Raises `check_felt`. The first cause is the one worth showing."""
    if not change.state.play.doubt:
        change.emit(play_events.FeltDoubted(cause))


def clear_doubt(change: Change) -> None:
    if change.state.play.doubt:
        change.emit(play_events.FeltChecked())


def settle(change: Change, round: Round, at: datetime | None = None) -> None:
    before, nets = round.booked or {}, {seat: net(round.payouts, seat) for seat in round.seats}
    gains = {seat: nets.get(seat, ZERO) - before.get(seat, ZERO) for seat in sorted(nets.keys() | before)}
    record = replace(round, settled_at=at or change.now, booked=nets)
    change.emit(play_events.RoundSettled(record, gains, first=round.booked is None))
    if change.state.shoe.cover_out and not change.state.play.open_round:
        end_shoe(change)


def call_results(change: Change, layout: Layout | None = None) -> Round:
    """Journals the open round's results so far, if they are new. Returns the round with them."""
    round = change.round(None)
    rules = change.state.house.rules_of(round)
    layout = layout or round.layout(rules)
    if layout.deals or round.skipped:
        results = round.results(rules, layout)
        if results != (round.deals, round.outcomes, round.payouts):
            change.emit(play_events.PayoutsCalled(round.number, *results))
    return change.round(None)


def _burn_after_surrender(change: Change, round: Round, layout: Layout) -> None:
    """Burns any cards drawn for a war that nobody fought."""
    surrendered = len(layout.deals) == 1 and any(
        layout.deals[0].get(seat) == "tie" for seat in round.decisions
    )
    if surrendered and change.state.play.held:
        _burn_spares(change, change.state.play.held, round.number)
        doubt(change, "cards_after_surrender")


def _burn_spares(change: Change, draws: Sequence[Draw], round: int | None = None) -> None:
    rule_spare(change, draws)
    for draw in draws:
        place(change, draw, DISCARD, round)
