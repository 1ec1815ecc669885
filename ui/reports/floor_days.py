"""The summary of several tables or days, with its signatures and what has changed since."""

from collections.abc import Iterator, Mapping, Sequence
from operator import attrgetter

from dealer_assist.game.notation import Notation
from dealer_assist.reports.adjustments import figures_of
from dealer_assist.reports.compilation import Compilation
from dealer_assist.reports.settlements import Origins
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.totals import day_total, grouped
from ui.reports.document import Block, Figure, Grid, Headline, Note
from ui.reports.listings import cell, listing
from ui.reports.page import PageWords

_HEADLINE = {
    "Drop": "drop",
    "Win from the trays": "win",
    "Hold": "hold",
    "Win from the cards": "card_win",
    "Short or over": "difference",
}
_TRAYS = {
    ">Fills": "fills",
    ">Credits": "credits",
    ">Drop": "drop",
    ">Win": "win",
    ">Hold": "hold",
    ">Short or over": "difference",
}
_CARDS = {
    ">Rounds": "rounds",
    ">An hour": "rounds_per_hour",
    ">Wagered": "wagered",
    ">Win": "actual_win",
    ">Theoretical": "theoretical_win",
    ">Tokes": "tokes",
}
_CHIPS = {
    ">Seen": "seen",
    ">Keyed": "keyed",
    ">Carried": "carried",
    ">Late bets stood": "late_bets_stood",
    ">Mispays stood": "mispays_stood",
}
_MARKERS = {">Issued": "markers_issued", ">Repaid": "markers_repaid", ">Not repaid": "markers_unpaid"}
_ADJUSTED = {
    ">Drop": "drop",
    ">Win from the tray": "win",
    ">Short or over": "difference",
    ">Win on its rounds": "actual_win",
}
_TABLE = {"Table": "table"}
_HASH_DIGITS = 32


def currencies_side_by_side(whole: Compilation, notations: Mapping[str, Notation]) -> list[Block]:
    rows = []
    for each in whole.totals:
        words = PageWords({}, None, notations[each["currency"]])
        rows.append([cell(name, each, words) for name in ("currency", "tables", *_HEADLINE.values())])
    columns = ["Currency", ">Tables", *(f">{label}" for label in _HEADLINE)]
    return [Grid("Each currency", columns, rows), Note("Currencies are never added together.")]


def day_blocks(part: Compilation, words: PageWords) -> list[Block]:
    if not part.sheets:
        return list(adjustment_blocks(part, words))
    whole, tables = _total(part.sheets), _totals_by("table", part.sheets)
    days = _totals_by("day", part.sheets) if part.first != part.last else []
    blocks: list[Block] = [
        Headline([Figure(label, cell(name, whole, words)) for label, name in _HEADLINE.items()]),
        *_signature(part, words),
        *listing("From the trays", _TABLE | _TRAYS, tables, words, whole),
        *listing("Day by day", {"Day": "day"} | _TRAYS, days, words, whole),
        Note("Wins are the house's. Short or over is a counted tray's win, less the win from its cards."),
        *[Note("Where the count room's drop is not entered yet, the buy-ins stand for it.")]
        * whole["drop_is_estimate"],
        *adjustment_blocks(part, words),
        *listing("The rounds", _TABLE | _CARDS, tables, words, whole),
    ]
    if whole["seen_wagers"] or whole["mispays_stood"] or whole["late_bets_stood"]:
        blocks += listing("From the chips", _TABLE | _CHIPS, tables, words, whole)
    if lent := [each for each in tables if each["markers_issued"] or each["markers_repaid"]]:
        blocks += listing("Markers", _TABLE | _MARKERS, lent, words, whole)
        blocks.append(
            Note("Win takes in markers issued less repaid. Hold is over the drop and markers left unpaid.")
        )
    return [*blocks, *_hashes(part, words)]


def _total(sheets: Sequence[Sheet]) -> Record:
    total = day_total(sheets)
    return total | Origins(total["seen_wagers"], total["keyed_wagers"], total["carried_wagers"]).shares


def _totals_by(name: str, sheets: Sequence[Sheet]) -> list[Record]:
    return [{name: key} | _total(alike) for key, alike in sorted(grouped(sheets, attrgetter(name)).items())]


def _signature(part: Compilation, words: PageWords) -> Iterator[Note]:
    if part.table:
        return
    if part.first != part.last:
        days = {sheet.day for sheet in part.sheets}
        unsigned = len(days - {each["day"] for each in part.signatures})
        yield Note(
            f"Days signed: {len(days) - unsigned} of {len(days)}. A signed day is shown as it was signed."
        )
    elif part.signatures:
        [signed] = part.signatures
        yield Note(f"Signed by {signed['by']} at {words.second(signed['at'])}. These are the figures signed.")
    else:
        yield Note("This day is not signed.")


def adjustment_blocks(part: Compilation, words: PageWords) -> Iterator[Block]:
    if not part.adjustments:
        return
    day = {"Day": "day"} if part.first != part.last else {}
    columns = day | _TABLE | {"When": "at", "Who": "by", "What, and why": "text"}
    yield from listing("Adjustments since signing", columns, part.adjustments, words)
    signed = grouped(part.sheets, lambda sheet: (sheet.day, sheet.table))
    rows: list[Record] = []
    for sheet in part.adjusted:
        then = signed.get((sheet.day, sheet.table), [])
        if figures_of(then) != figures_of([sheet]):
            rows += [each.about | each.whole | {"as": "Signed"} for each in then]
            rows.append(sheet.about | sheet.whole | {"as": "Adjusted"})
    whole = day_total(part.adjusted) | {"as": "Adjusted"} if part.adjusted else None
    yield from listing("With the adjustments", day | _TABLE | {"As": "as"} | _ADJUSTED, rows, words, whole)


def _hashes(part: Compilation, words: PageWords) -> list[Block]:
    if part.first != part.last:
        signed = [each | {"digest": each["digest"][:_HASH_DIGITS]} for each in part.signatures]
        return listing(
            "Signatures", {"Day": "day", "By": "by", "At": "at", "Digest": "digest"}, signed, words
        )
    blocks: list[Block] = []
    for day in part.signatures:
        heads = [each | {"head": each["head"][:_HASH_DIGITS]} for each in day["hashes"]]
        blocks += listing(
            "The journals as signed", _TABLE | {">To entry": "entry", "Hash": "head"}, heads, words
        )
        blocks.append(Note(f"Digest of all that was signed: {day['digest'][:_HASH_DIGITS]}"))
    return blocks
