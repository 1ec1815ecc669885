"""An opener, a count, a closer, a fill or a credit, for the dealer and the floor to sign."""

from collections.abc import Sequence

from dealer_assist.reports.books import Heading
from dealer_assist.reports.markers import Marker
from dealer_assist.reports.slips import Slip
from ui.reports.document import Block, Document, Figure, Grid, Headline, Note
from ui.reports.page import PageWords, headed

_SUMS = {"fill": "Into the tray", "credit": "Out of the tray"}


def slip_page(slip: Slip, heading: Heading, words: PageWords) -> Document:
    spoken, colours = words.notation.spoken, slip.house.chips.colours
    rows = [
        [spoken(chip), colours.get(chip, "").capitalize(), words.count(count), words.money(chip * count)]
        for chip, count in sorted(slip.chips.items(), reverse=True)
    ]
    whole = ["Total", "", words.count(sum(slip.chips.values())), words.money(slip.amount)]
    blocks: list[Block] = [Grid("By denomination", ["Chip", "Colour", ">Count", ">Amount"], rows, whole)]
    if slip.differences:
        chips = ", ".join(f"{count:+} of {spoken(chip)}" for chip, count in slip.differences.items())
        blocks.append(Note(f"Incident: this differs from the last closer by {chips}.", warning=True))
    return signed_page(slip, _SUMS.get(slip.kind, "In the tray"), blocks, heading, words)


def signed_page(
    slip: Slip | Marker,
    sum_is: str,
    details: Sequence[Block],
    heading: Heading,
    words: PageWords,
    first_signers: Sequence[tuple[str, str]] = (),
) -> Document:
    """It bears the hash of the slip's own entry, which is the same on every print."""
    name, local = f"{slip.kind.title()} {slip.number}", slip.at.astimezone(words.zone)
    when = Figure("Date", words.notation.day(local.date())), Figure("Time", f"{local:%H:%M:%S %Z}")
    blocks: list[Block] = [Headline([Figure(sum_is, words.money(slip.amount)), *when])]
    if void := slip.voided:
        by = f"{words.second(void.at)} by {words.who(void.approver)}"
        blocks.append(Note(f"{name} is void and keeps its number. Voided {by}: {void.reason}", warning=True))
    head = slip.entry.hash
    grouped = " ".join(head[at : at + 8] for at in range(0, len(head), 8))
    blocks += [
        *details,
        Grid("The journal's head", ["Entry", "Hash"], [[words.count(slip.entry.seq), grouped]]),
        Note("Give this hash to dealer-assist verify --head, to show that nothing up to here was cut off."),
    ]
    signatures = [
        *first_signers,
        ("Dealer", words.who(slip.dealer)),
        ("Floor", words.who(slip.approver) if slip.approver else ""),
    ]
    page = Document(name, "", blocks, stamp="VOID" if slip.voided else "", signatures=signatures)
    return headed(page, slip.house, heading.table, slip.day, heading.practice)


def slip_name(slip: Slip | Marker) -> str:
    return f"{slip.kind.title()} {slip.number}{' VOID' if slip.voided else ''}"
