"""Trouble with the shoe, the shuffler or the cards themselves. No round changes, so there is no preview."""

from functools import partial
from typing import Literal

from dealer_assist.game.cards import Card
from dealer_assist.table.api import commands
from ui.console.page import Key
from ui.console.panel_stack import PanelStack
from ui.console.panels.approval import ask_floor, with_reason
from ui.console.panels.entry import AskCard, Choice
from ui.situation import has_alert, has_no_floor, next_colour
from ui.wording import card_name


def equipment_keys(stack: PanelStack) -> list[Key]:
    view = stack.view
    no_batches = None if view.rules.shuffle == "batches" else "This table has no batches."
    floor = "" if has_no_floor(view) else "needs the floor"
    return [
        Key("Shoe ran out", partial(_shoe_ran_out, stack), refusal=view.refusals.get("reshuffle")),
        Key("Card damaged", partial(card_damaged, stack)),
        Key("Replace card", partial(replace_card, stack), note=floor),
        Key("Clear batch", partial(clear_batch, stack), note=floor, refusal=no_batches),
        Key("Shuffle by hand", partial(hand_shuffle, stack), note=floor, refusal=no_batches),
        Key(
            "Load and discard",
            partial(stack.finish, commands.LoadShoe(discard=True)),
            note="throws out the face-down cards",
            refusal=view.refusals.get("load_shoe"),
        ),
    ]


def load_key(stack: PanelStack) -> Key:
    view = stack.view
    colour = next_colour(view) or "shoe"
    load = partial(stack.finish, commands.LoadShoe())
    return Key(f"Load {colour}", load, refusal=view.refusals.get("load_shoe"))


def cover_card(stack: PanelStack) -> None:
    view = stack.view
    if view.held and view.rules.cover_card and "deal" not in view.refusals:
        # It followed the first card of a round, which must be dealt out, not burned with the shoe.
        if has_alert(view, "check_felt"):
            stack.refuse("A card is out that belongs to no seat. Check the felt first.")
            return
        stack.send(commands.Deal())
    stack.finish(commands.CoverCard())


def _shoe_ran_out(stack: PanelStack) -> None:
    done = Key("Discards are shuffled", lambda: stack.finish(commands.Reshuffle()))
    stack.open(
        Choice(
            stack,
            "Shuffle the discards, leaving the cards on the felt. Then finish the round.",
            lambda: [done],
        )
    )


def card_damaged(stack: PanelStack) -> None:
    def confirm(card: Card) -> None:
        stop = Key("Stop for it", lambda: stack.finish(commands.DamagedCard(card=card)), tone="grave")
        prompt = f"No new round is dealt until another {card_name(card)} replaces it."
        stack.open(Choice(stack, prompt, lambda: [stop]))

    stack.open(AskCard(stack, "Which card is damaged?", confirm))


def _for_the_floor(stack: PanelStack, task: str) -> str:
    return task.capitalize() if has_no_floor(stack.view) else f"Floor: {task}"


def replace_card(stack: PanelStack) -> None:
    def approve(card: Card) -> None:
        ask_floor(stack, partial(commands.ReplaceCard, card=card))

    stack.open(AskCard(stack, _for_the_floor(stack, "read the new card itself."), approve))


def clear_batch(stack: PanelStack) -> None:
    with_reason(
        stack, commands.ClearBatch, ("Jam cleared", "Cards counted and complete", "Shuffler restarted")
    )


def hand_shuffle(stack: PanelStack) -> None:
    with_reason(stack, commands.HandShuffle, ("Shuffler offline", "Shuffler out of order"))


def rule_on_cards(stack: PanelStack) -> None:
    def rule(ruling: Literal["end_shoe", "play_on"], *reasons: str) -> None:
        with_reason(stack, partial(commands.RuleOnCards, ruling=ruling), reasons)

    keys = [
        Key(
            "End the shoe",
            partial(rule, "end_shoe", "Cards not properly shuffled", "Cards in doubt"),
            tone="grave",
        ),
        Key("Play on", partial(rule, "play_on", "Cards inspected and in order", "Shoe misread")),
    ]
    stack.open(Choice(stack, _for_the_floor(stack, "inspect the cards, then rule on them."), lambda: keys))
