"""The cards themselves: registering new ones, and running a whole batch through the shoe."""

from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.fields import LONGEST_COLOUR
from dealer_assist.table.api.view import CheckView, Report
from dealer_assist.table.handlers.setup import batches_needed
from ui.console.page import Back, Key, Page
from ui.console.panel_stack import PanelStack
from ui.console.panels import equipment
from ui.console.panels.approval import ask_floor
from ui.console.panels.entry import CardPad, Choice, TextEntry
from ui.console.sheets.check import Findings, Progress
from ui.console.shift.sheet_panels import Receipt

_COLOURS = ("red", "blue", "green", "black", "purple", "brown", "orange")


def open_cards(stack: PanelStack) -> None:
    def keys() -> list[Key]:
        refusal = stack.view.refusals.get("check_batch")
        check = Key("Check a batch", partial(_start_check, stack), note="every card", refusal=refusal)
        return [
            register_key(stack),
            abandon_key(stack) if stack.view.check else check,
            Key("Card damaged", partial(equipment.card_damaged, stack)),
            Key("Replace card", partial(equipment.replace_card, stack)),
        ]

    stack.open(Choice(stack, "Cards", keys))


def register_key(stack: PanelStack) -> Key:
    return Key("Register cards", partial(_register, stack), refusal=stack.view.refusals.get("register_cards"))


def _register(stack: PanelStack, *colours: str) -> None:
    """Asks for one more colour, until each batch has one."""
    batches, then = batches_needed(stack.view.rules), partial(_register, stack, *colours)
    if len(colours) == batches:
        ending = " It ends this shoe." if stack.view.phase not in ("closed", "no_shoe") else ""
        what = f"{', then '.join(colours).capitalize()}.{ending}"
        ask_floor(stack, partial(commands.RegisterCards, colours=colours), what=what)
        return
    which = "cards" if batches == 1 else "other batch" if colours else "batch to be played first"
    keys = [
        Key(
            colour.capitalize(),
            partial(then, colour),
            refusal="The first batch has that colour." if colour in colours else None,
            art=Back(colour),
        )
        for colour in _COLOURS
    ]
    other = partial(TextEntry, stack, "Key the colour.", then, LONGEST_COLOUR, "abc")
    keys.append(Key("Another colour", lambda: stack.open(other())))
    stack.open(Choice(stack, f"Floor: inspect the {which}. What colour are the backs?", lambda: keys))


def _start_check(stack: PanelStack) -> None:
    def keys() -> list[Key]:
        return [
            Key(
                batch.colour.capitalize(),
                partial(ask_floor, stack, partial(commands.CheckBatch, colour=batch.colour)),
                art=Back(batch.colour),
            )
            for batch in stack.view.batches
        ]

    stack.open(Choice(stack, "Which batch? It must be shuffled again afterwards.", keys))


def check_page(stack: PanelStack, check: CheckView, pad: CardPad, corner: list[Key]) -> Page:
    """Takes the place of the round's keys for as long as a check lasts."""
    keying = check.unread or stack.view.keyed_cards
    return Page(
        f"Run the whole {check.colour} batch through the shoe.",
        pad.ranks() if keying else (),
        [*(pad.suits() if keying else ()), abandon_key(stack, None if keying else "0")],
        finish_key(stack),
        corner,
        on_text=pad.type if keying else None,
    )


def check_sheet(check: CheckView) -> Progress:
    return Progress(f"Checking the {check.colour} batch", f"{check.counted} of {check.expected}", check)


def abandon_key(stack: PanelStack, cap: str | None = None) -> Key:
    # It asks first, since giving up loses the count of what may be hundreds of cards.
    sure = Key("Abandon it", partial(stack.finish, commands.FinishCheck(abandon=True)), tone="grave")
    prompt = "The cards counted so far will be forgotten."
    return Key("Abandon check", lambda: stack.open(Choice(stack, prompt, lambda: [sure])), cap)


def finish_key(stack: PanelStack) -> Key:
    def show(report: Report) -> None:
        if result := report.checked:
            name, whole = f"The {result.colour} batch", not (result.missing or result.extra)
            found = f"{len(result.missing)} missing, {len(result.extra)} extra"
            text = f"{name} is whole." if whole else f"{name} is held: {found}. Call the floor."
            stack.end_with(Receipt(stack, text, Findings(name, "Whole" if whole else found, result)))

    if stack.view.check and stack.view.check.unread:
        ruling = partial(
            ask_floor, stack, commands.FinishCheck, what="What was not read was no card.", hear=show
        )
        return Key("No card: finish", ruling, note="needs the floor")
    return Key("Finish check", partial(stack.send, commands.FinishCheck(), show))
