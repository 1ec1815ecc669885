"""Loading and ending a shoe, and looking after its cards."""

from dealer_assist.table.api import commands, signals
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.dealing import shuffle_discards
from dealer_assist.table.handlers.flow import (
    burn_held,
    carry_on,
    cover_card_came_out,
    end_shoe,
    open_round,
    put_cards_away,
)
from dealer_assist.table.handlers.releases import release_before_shoe
from dealer_assist.table.handlers.setup import batches_needed, follow_config
from dealer_assist.table.handlers.undo import undoable
from dealer_assist.table.model.batches import BatchShuffled, CardsRegistered
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.readiness import (
    watches_shuffler,
    why_closed_or_dealing,
    why_held_cards_wait,
    why_no_cover_card,
    why_no_deal,
    why_no_load,
    why_not_between_rounds,
)
from dealer_assist.table.model.shoe import ShoeLoaded, ShoeWarned
from dealer_assist.table.model.state import State

MOST_WARNINGS = 10
"""Journaled from one round to the next, so that a faulty shoe cannot fill the disk."""


def load_shoe(change: Change, command: commands.LoadShoe) -> None:
    refuse_if(why_closed_or_dealing(change.state) or why_held_cards_wait(change.state))
    with undoable(change, "load_shoe"):
        end_shoe(change)
        follow_config(change)
        refuse_if(why_no_load(change.state, change.status))
        _load(change, command)
        carry_on(change)


def _load(change: Change, command: commands.LoadShoe) -> None:
    batch, rules = change.state.batches.in_turn[0], change.state.rules
    if not watches_shuffler(change.state, change.status):
        change.emit(BatchShuffled(batch.colour, "dealer"))
    if command.discard:
        burn_held(change)
    number, drawn = change.state.shoe.number + 1, len(change.state.play.held)
    first = min((draw.id for draw in change.state.play.held), default=change.state.play.last_draw + 1)
    release_before_shoe(change, first)
    change.emit(
        ShoeLoaded(
            number, batch.colour, rules.cards_per_shoe, first, drawn, rules.burn_new_shoe, releases=False
        )
    )


def cover_card(change: Change, _: commands.CoverCard) -> None:
    if not change.state.shoe.cover_out:
        refuse_if(why_no_cover_card(change.state))
        with undoable(change, "cover_card"):
            cover_card_came_out(change)
            follow_config(change)


def cover_card_read(change: Change, _: signals.CoverCardOut) -> None:
    # Straight after a held card, it is the second card of a round that has not yet opened by itself.
    play = change.state.play
    if play.held and not play.doubt and not why_no_deal(change.state, change.now):
        open_round(change, change.next_round("cards"))
        carry_on(change)
    cover_card_came_out(change)


def reshuffle(change: Change, command: commands.Reshuffle) -> None:
    refuse_if(why_no_reshuffle(change.state))
    shuffle_discards(change, command.reason)
    if change.state.rules.cover_card:
        cover_card_came_out(change)


def why_no_reshuffle(state: State) -> str | None:
    if state.rules.shuffle == "continuous":
        return "A continuous shuffler does not run out."
    if state.play.open_round or (state.shoe.in_play and not state.rules.cover_card):
        return None
    return "The discards are shuffled only to finish a round. Between rounds, load the next shoe."


def shoe_warned(change: Change, warning: signals.ShoeWarning) -> None:
    if change.state.shoe.warnings < MOST_WARNINGS:
        change.emit(ShoeWarned(warning.text[:200]))


def register_cards(change: Change, command: commands.RegisterCards) -> None:
    refuse_if(why_not_between_rounds(change.state))
    put_cards_away(change)
    follow_config(change)
    rules, colours = change.state.rules, command.colours
    if len(set(colours)) != len(colours):
        raise Refusal("The two batches need different back colours.")
    if len(colours) != batches_needed(rules):
        raise Refusal(
            "Name two colours, one a batch."
            if len(colours) == 1
            else "This table has one batch: name one colour."
        )
    change.emit(CardsRegistered(colours, rules.decks_per_shoe, approval(change, "This brings in new cards.")))


HANDLERS: Handlers = {
    commands.LoadShoe: load_shoe,
    commands.CoverCard: cover_card,
    commands.Reshuffle: reshuffle,
    commands.RegisterCards: register_cards,
    signals.CoverCardOut: cover_card_read,
    signals.ShoeWarning: shoe_warned,
}
