"""Moves held cards to their places, and rounds from open to settled, as far as they will go."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

from dealer_assist.game.cards import Card
from dealer_assist.game.layout import DISCARD, Layout, Place
from dealer_assist.game.money import ZERO
from dealer_assist.game.payouts import Outcome, Payout, net, outcome, payouts, returned
from dealer_assist.game.rules import Rules
from dealer_assist.game.wagers import Decision, Wager
from dealer_assist.journal.vault import Secret
from dealer_assist.table.api.view import Doubt, Source
from dealer_assist.table.handlers.card_checks import check_cards
from dealer_assist.table.model import play_events
from dealer_assist.table.model.change import Change
from dealer_assist.table.model.readiness import why_no_deal
from dealer_assist.table.model.round import Draw, Round
from dealer_assist.table.model.shoe import ShoeEnded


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
            if change.state.play.held and change.status.config.table.quiet_seconds:
                doubt(change, "extra_card")
        burn_between_rounds(change)
        play = change.state.play
        # The screen has room for only one earlier round's calls, which must be seen before they give way.
        crowded = play.earlier is not None and play.earlier is not change.before.play.earlier
        if len(play.held) < 2 or play.doubt or crowded or why_no_deal(change.state, change.now):
            return
        open_round(change, "cards")


def open_round(change: Change, by: Literal["dealer", "cards"]) -> None:
    state, last = change.state, change.state.play.round
    opened = Round(
        number=state.play.last_round + 1,
        follows=last.number if last else 0,
        day=change.day,
        opened_at=change.now,
        opened_by=by,
        dealer=state.staff.dealer or "",
        shoe=state.shoe.number,
        rules_version=len(state.house.rule_sets),
        seats_only=state.betting.seats_only,
        wagers=state.betting.standing,
        players=state.players.seated,
    )
    change.emit(play_events.RoundOpened(opened, rushed=last != change.before.play.round))


def play_round(change: Change, *, mending: bool = False) -> None:
    """Takes the open round as far as the held cards allow, and settles it if that is the end."""
    # A layout sees only public values, so it stops at each deal's end until that deal is turned over.
    while (layout := change.state.layout) and (round := change.state.play.open_round):
        ready = [draw for draw in change.state.play.held if draw.id in layout.places]
        for draw in ready:
            place(change, draw, layout.places[draw.id], round.number)
        if ready and layout.unread:
            continue
        if layout.finished and not mending:
            _burn_after_surrender(change, round, layout)
        if layout.finished and not change.state.shoe.in_play:
            # A correction has freed cards of a finished shoe, which must not open the next one.
            last = change.state.shoe.last_draw
            old = [draw for draw in change.state.play.held if draw.id <= last or draw.source == "inserted"]
            _burn_spares(change, old, round.number)
        _call(change, layout)
        if layout.finished and (finished := change.state.play.open_round):
            settle(change, finished)
        return


def place(change: Change, draw: Draw, where: Place, round: int | None = None) -> None:
    placed = play_events.CardPlaced(draw.id, where, round)
    if where.face_up and draw.seal:
        secret = change.secret(draw.id)
        if secret and secret.seal == draw.seal:
            placed = replace(placed, card=Card(secret.card), salt=secret.salt)
        elif not change.blind:
            placed = replace(placed, unreadable=True)
    change.emit(placed)
    first_time = draw.id > change.before.play.last_draw or draw in change.before.play.held
    if where.kind == "burn" and draw.blank and draw.source == "shoe" and first_time:
        doubt(change, "unread_burn")


def burn_between_rounds(change: Change) -> None:
    for draw in change.state.play.held:
        if draw.ruling == "discard":
            place(change, draw, DISCARD)
        elif change.state.shoe.burns_due:
            place(change, draw, Place("burn"))


def burn_held(change: Change) -> None:
    for draw in change.state.play.held:
        place(change, draw, DISCARD)


def rule_spare(change: Change, draws: Sequence[Draw]) -> None:
    """Marks held cards that are about to be burned, so that correcting the last round can still deal them."""
    if spares := tuple(draw.id for draw in draws if draw.ruling != "discard"):
        change.emit(play_events.HeldCardsRuled("spare", spares))


def end_shoe(change: Change) -> None:
    if change.state.shoe.in_play:
        _burn_spares(change, change.state.play.held)
        change.emit(ShoeEnded(change.state.shoe.number, change.state.play.last_draw))


def put_cards_away(change: Change) -> None:
    """A card held between shoes counts towards the next, but not once the cards have been taken up."""
    end_shoe(change)
    burn_held(change)


def doubt(change: Change, cause: Doubt) -> None:
    """Raises `check_felt`. The first cause is the one worth showing."""
    if not change.state.play.doubt:
        change.emit(play_events.FeltDoubted(cause, unseen=change.call_unseen or _calls_are_new(change)))


def _calls_are_new(change: Change) -> bool:
    """Whether the latest round's calls have been made, or let through, by this very change."""
    now, before = change.state.play.round, change.before.play.round
    if now is None or before is None:
        return now is not None
    return not before.shown or (now.number, now.payouts) != (before.number, before.payouts)


def clear_doubt(change: Change) -> None:
    if change.state.play.doubt:
        change.emit(play_events.FeltChecked())


def result_of(rules: Rules, round: Round, layout: Layout) -> tuple[dict[int, Outcome], tuple[Payout, ...]]:
    ends = {seat: outcome(rules, layout, seat, round.decisions.get(seat)) for seat in round.wagers}
    played = {seat: wager for seat, wager in round.wagers.items() if seat not in round.skipped}
    returns = (payout for seat, wager in round.skipped.items() for payout in handed_back(seat, wager))
    settled = (*payouts(rules, played, round.decisions, layout), *returns)
    return {seat: end for seat, end in ends.items() if end}, settled


def handed_back(seat: int, wager: Wager, decision: Decision | None = None, wars: int = 0) -> list[Payout]:
    """With seats only there is no amount, but the call must still be made, and made only once."""
    return returned(seat, wager, decision, wars) or [Payout(seat, "initial", "return", ZERO, ZERO)]


def settle(change: Change, round: Round) -> None:
    before, nets = round.booked or {}, {seat: net(round.payouts, seat) for seat in round.seats}
    gains = {seat: nets.get(seat, ZERO) - before.get(seat, ZERO) for seat in sorted(nets.keys() | before)}
    record = replace(round, settled_at=change.now, booked=nets)
    change.emit(play_events.RoundSettled(record, gains, first=round.booked is None))
    if change.state.shoe.cover_out and not change.state.play.open_round:
        end_shoe(change)


def _call(change: Change, layout: Layout) -> None:
    round, doubted = change.state.play.open_round, change.state.play.doubt is not None
    assert round
    if not (layout.deals or round.skipped):
        return
    outcomes, settled = result_of(change.state.house.rules_of(round), round, layout)
    deals = len(layout.deals)
    if (deals, outcomes, settled) != (round.deals, round.outcomes, round.payouts):
        # A deal's calls stay up while tied seats decide, and count as done when the next deal is out.
        paid = round.told() if deals != round.deals or doubted else round.paid
        change.emit(
            play_events.PayoutsCalled(round.number, deals, outcomes, settled, paid, shown=not doubted)
        )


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
