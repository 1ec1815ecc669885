"""An opener, a count, a closer, a fill or a credit, for the dealer and the floor to sign."""

from dealer_assist.game.chips import CHIP_COLOURS
from dealer_assist.reports.books import Heading
from dealer_assist.reports.slips import Slip
from ui.reports.document import Block, Document, Figure, Grid, Headline, Note
from ui.wording import Words, money, subject

_SUMS = {"fill": "Into the tray", "credit": "Out of the tray"}


def slip_page(slip: Slip, heading: Heading, words: Words) -> Document:
    """It bears the hash of the slip's own entry, so a reprint is the same as the first print."""
    name, (day, time) = f"{slip.kind.title()} {slip.number}", words.second(slip.at).split(" ", 1)
    amount = Figure(_SUMS.get(slip.kind, "In the tray"), money(slip.amount))
    blocks: list[Block] = [Headline([amount, Figure("Date", day), Figure("Time", time)])]
    if void := slip.voided:
        by = f"{words.second(void.at)} by {words.who(void.approver)}"
        blocks.append(Note(f"{name} is void and keeps its number. Voided {by}: {void.reason}", warning=True))
    rows = [
        [
            chip.spoken,
            CHIP_COLOURS.get(chip, "coin" if chip < min(CHIP_COLOURS) else "").title(),
            f"{count:,}",
            money(chip * count),
        ]
        for chip, count in sorted(slip.chips.items(), reverse=True)
    ]
    whole = ["Total", "", f"{sum(slip.chips.values()):,}", money(slip.amount)]
    blocks.append(Grid("By denomination", ["Chip", "Colour", ">Count", ">Amount"], rows, whole))
    if slip.differences:
        chips = ", ".join(f"{count:+} of {chip.spoken}" for chip, count in slip.differences.items())
        blocks.append(Note(f"Incident: this differs from the last closer by {chips}.", warning=True))
    head = slip.entry.hash
    grouped = " ".join(head[at : at + 8] for at in range(0, len(head), 8))
    blocks += [
        Grid("The journal's head", ["Entry", "Hash"], [[f"{slip.entry.seq:,}", grouped]]),
        Note("Give this hash to dealer-assist verify --head, to show that nothing up to here was cut off."),
    ]
    signatures = [
        ("Dealer", words.who(slip.dealer)),
        ("Floor", words.who(slip.approver) if slip.approver else ""),
    ]
    return Document(
        name,
        subject(heading.table, slip.day),
        blocks,
        practice=heading.practice,
        stamp="VOID" if slip.voided else "",
        signatures=signatures,
    )
