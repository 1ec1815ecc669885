"""Cards that pass through the shoe to be looked at, not dealt: a whole batch, or one replacement."""

from collections import Counter

from dealer_assist.game.cards import DECK, Card
from dealer_assist.table.api import commands
from dealer_assist.table.api.commands import Refusal, refuse_if
from dealer_assist.table.api.view import Source
from dealer_assist.table.handlers.approval import approval
from dealer_assist.table.handlers.flow import carry_on, end_shoe, put_cards_away
from dealer_assist.table.model.batches import (
    BatchChecked,
    BatchHeld,
    CheckAbandoned,
    CheckCounted,
    CheckStarted,
)
from dealer_assist.table.model.change import Change, Handlers
from dealer_assist.table.model.readiness import why_no_check, why_not_between_rounds
from dealer_assist.table.model.shoe import (
    CardDamaged,
    CardReplaced,
    CardsRuledOn,
    ReplacementAwaited,
    ReplacementRefused,
)

CARDS_NAMED = 6


def inspected(change: Change, card: Card | None, source: Source) -> bool:
    """Takes the card if an inspection is waiting for one."""
    check, awaited = change.state.batches.check, change.state.batches.awaited
    if check:
        # Twice over is plenty to show what is wrong, and bounds a shoe that reports without end.
        if check.seen < 2 * change.state.rules.cards_per_shoe or (source == "keyed" and check.unread):
            change.emit(CheckCounted(source == "keyed", card))
    elif awaited and source == "shoe" and not change.state.play.open_round:
        same = card == awaited.card
        change.emit(CardReplaced(awaited.card, True, awaited.approver) if same else ReplacementRefused())
    else:
        return False
    return True


def damaged_card(change: Change, command: commands.DamagedCard) -> None:
    batch, batches = change.state.shoe.batch, change.state.batches
    if batch is None or not batches.in_turn:
        raise Refusal("No cards have been in play.")
    if batches.damaged.count(command.card) >= batches.decks:
        raise Refusal("Every copy of that card is already marked as damaged.")
    change.emit(CardDamaged(command.card, batch))


def replace_card(change: Change, command: commands.ReplaceCard) -> None:
    refuse_if(why_not_between_rounds(change.state))
    if not change.state.batches.damaged:
        raise Refusal("No card is marked as damaged.")
    if command.card not in change.state.batches.damaged:
        raise Refusal("The replacement must be the same rank and suit as the damaged card.")
    approver = approval(change, "This replaces a card.")
    if not change.status.reads_cards_drawn:
        change.emit(CardReplaced(command.card, False, approver))
        carry_on(change)
    else:
        change.emit(ReplacementAwaited(command.card, approver))


def check_batch(change: Change, command: commands.CheckBatch) -> None:
    refuse_if(why_no_check(change.state))
    named = [batch.colour for batch in change.state.batches.in_turn if command.colour in (None, batch.colour)]
    if not named:
        raise Refusal(f"There is no {command.colour} batch.")
    approver = approval(change, "This checks a batch.")
    put_cards_away(change)
    change.emit(CheckStarted(named[0], approver))


def finish_check(change: Change, command: commands.FinishCheck) -> None:
    check = change.state.batches.check
    if check is None:
        raise Refusal("No batch is being checked.")
    if command.abandon:
        change.emit(CheckAbandoned(check.colour))
        return
    why = "A card was not read: key it first, or have it ruled no card."
    approver = approval(change, why) if check.unread else None
    whole, counted = Counter(DECK * change.state.batches.decks), Counter(check.counted)
    missing, extra = tuple((whole - counted).elements()), tuple((counted - whole).elements())
    change.emit(BatchChecked(check.colour, missing, extra, check.unread, approver))
    if faults := [
        f"{_named(cards)} {fault}" for fault, cards in (("missing", missing), ("extra", extra)) if cards
    ]:
        change.emit(BatchHeld(check.colour, "batch_count", f"its check found {' and '.join(faults)}"))


def rule_on_cards(change: Change, command: commands.RuleOnCards) -> None:
    refuse_if(why_not_between_rounds(change.state))
    if not change.state.card_checks.flags:
        raise Refusal("Nothing about the cards is waiting for a ruling.")
    approver = approval(change, "This rules on the cards.")
    change.emit(CardsRuledOn(command.ruling, change.state.play.last_draw, command.reason, approver))
    if command.ruling == "end_shoe":
        end_shoe(change)
    carry_on(change)


def _named(cards: tuple[Card, ...]) -> str:
    more = len(cards) - CARDS_NAMED
    return ", ".join(cards[:CARDS_NAMED]) + (f" and {more} more" if more > 0 else "")


HANDLERS: Handlers = {
    commands.DamagedCard: damaged_card,
    commands.ReplaceCard: replace_card,
    commands.CheckBatch: check_batch,
    commands.FinishCheck: finish_check,
    commands.RuleOnCards: rule_on_cards,
}
