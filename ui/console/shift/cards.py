"""The cards themselves: registering new ones, and running a whole batch through the shoe."""

from functools import partial

from dealer_assist.table.api import commands
from dealer_assist.table.api.view import CheckView, Report
from dealer_assist.table.handlers.setup import batches_needed
from ui.console.page import Back, Key, Page
from ui.console.panel_stack import Desk
from ui.console.panels import equipment
from ui.console.panels.approval import ask_floor
from ui.console.panels.card_pad import CardPad
from ui.console.panels.entry import Choice, TextEntry
from ui.console.sheets.check import Findings, Progress
from ui.console.shift.paperwork import Receipt

LONGEST_COLOUR = 20

_COLOURS = ("red", "blue", "green", "black", "purple", "brown", "orange")


def open_cards(desk: Desk) -> None:
    def keys() -> list[Key]:
        refusal = desk.view.refusals.get("check_batch")
        check = Key("Check a batch", partial(_start_check, desk), note="every card", refusal=refusal)
        return [
            register_key(desk),
            abandon_key(desk) if desk.view.check else check,
            Key("Card damaged", partial(equipment.card_damaged, desk)),
            Key("Replace card", partial(equipment.replace_card, desk)),
        ]

    desk.open(Choice(desk, "Cards", keys))


def register_key(desk: Desk) -> Key:
    return Key("Register cards", partial(_register, desk), refusal=desk.view.refusals.get("register_cards"))


def _register(desk: Desk, *colours: str) -> None:
    """Asks for one more colour, until each batch has one."""
    batches, then = batches_needed(desk.view.rules), partial(_register, desk, *colours)
    if len(colours) == batches:
        ending = " It ends this shoe." if desk.view.phase not in ("closed", "no_shoe") else ""
        what = f"{', then '.join(colours).capitalize()}.{ending}"
        ask_floor(desk, partial(commands.RegisterCards, colours=colours), what=what)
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
    other = partial(TextEntry, desk, "Key the colour.", then, LONGEST_COLOUR, "abc")
    keys.append(Key("Another colour", lambda: desk.open(other())))
    desk.open(Choice(desk, f"Floor: inspect the {which}. What colour are the backs?", lambda: keys))


def _start_check(desk: Desk) -> None:
    def keys() -> list[Key]:
        return [
            Key(
                batch.colour.capitalize(),
                partial(ask_floor, desk, partial(commands.CheckBatch, colour=batch.colour)),
                art=Back(batch.colour),
            )
            for batch in desk.view.batches
        ]

    desk.open(Choice(desk, "Which batch? It must be shuffled again afterwards.", keys))


def check_page(desk: Desk, check: CheckView, pad: CardPad, corner: list[Key]) -> Page:
    """Takes the place of the round's keys for as long as a check lasts."""
    keying = check.unread or desk.view.keyed_cards
    return Page(
        f"Run the whole {check.colour} batch through the shoe.",
        pad.ranks() if keying else (),
        [*(pad.suits() if keying else ()), abandon_key(desk, None if keying else "0")],
        finish_key(desk),
        corner,
        on_text=pad.type if keying else None,
    )


def check_sheet(check: CheckView) -> Progress:
    return Progress(f"Checking the {check.colour} batch", f"{check.counted} of {check.expected}", check)


def abandon_key(desk: Desk, cap: str | None = None) -> Key:
    # Hundreds of cards may have been drawn, and nothing can bring the tally back.
    sure = Key("Abandon it", partial(desk.finish, commands.FinishCheck(abandon=True)), tone="grave")
    prompt = "The cards counted so far will be forgotten."
    return Key("Abandon check", lambda: desk.open(Choice(desk, prompt, lambda: [sure])), cap)


def finish_key(desk: Desk) -> Key:
    def show(report: Report) -> None:
        if result := report.checked:
            name, whole = f"The {result.colour} batch", not (result.missing or result.extra)
            found = f"{len(result.missing)} missing, {len(result.extra)} extra"
            text = f"{name} is whole." if whole else f"{name} is held: {found}. Call the floor."
            desk.end_with(Receipt(desk, text, Findings(name, "Whole" if whole else found, result)))

    if desk.view.check and desk.view.check.unread:
        ruling = partial(
            ask_floor, desk, commands.FinishCheck, what="What was not read was no card.", hear=show
        )
        return Key("No card: finish", ruling, note="needs the floor")
    return Key("Finish check", partial(desk.send, commands.FinishCheck(), show))
