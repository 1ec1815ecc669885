"""A card that the dealer keyed wrongly in the deal under way. No call hangs on it, so it needs no preview."""

from functools import partial

from dealer_assist.game.cards import Card
from dealer_assist.table.api.commands import ChangeCard
from dealer_assist.table.api.view import CardView, View
from ui.console.panel_stack import PanelStack
from ui.console.panels.corrections import quick_draft
from ui.console.panels.draft_steps import PickCard
from ui.console.panels.entry import AskCard

_REASON = "Card mistyped"


def keyed_cards(view: View) -> list[CardView]:
    return [draw for draw in view.round.draws if draw.may_retype] if view.round else []


def retype_card(stack: PanelStack) -> None:
    def is_keyed(draw: CardView) -> bool:
        return any(each.draw == draw.draw for each in keyed_cards(stack.view))

    def ask(draw: int) -> None:
        stack.open(AskCard(stack, "What is on the felt?", partial(_change, stack, draw)))

    stack.open(PickCard(quick_draft(stack), "Touch the card that you keyed wrongly.", ask, is_keyed))


def _change(stack: PanelStack, draw: int, card: Card) -> None:
    def as_a_correction(_: object = None) -> None:
        quick_draft(stack).add(_REASON, ChangeCard(draw=draw, card=card))

    view = stack.view
    if any(each.draw == draw for each in keyed_cards(view)):
        stack.home()
        fix = ChangeCard(draw=draw, card=card, reason=_REASON, paid="not_yet", cards_drawn=view.cards_drawn)
        stack.send(fix, refused=as_a_correction)
    else:
        as_a_correction()
