"""What has changed in a table's day since it was signed."""

from collections.abc import Iterator, Mapping, Sequence
from datetime import datetime
from operator import itemgetter

from dealer_assist.game.money import ZERO, Money
from dealer_assist.reports.exceptions import FROM_THE_FIGURES
from dealer_assist.reports.sheets import Record, Sheet
from dealer_assist.reports.summaries import Summary

SIGNED_REPORTS = ("day", "exceptions")
_FIGURES = [
    *("opener", "closer", "fills", "credits", "markers_issued", "markers_repaid", "buy_ins", "drop"),
    *("win", "card_win", "difference", "wagered", "actual_win"),
]


def figures_of(sheets: Sequence[Sheet]) -> dict[tuple[str, str], list[object]]:
    """Of day sheets, by table and currency. A table with no business has none."""
    figures = {
        (each.table, each.currency): [each.whole[name] or ZERO for name in _FIGURES] for each in sheets
    }
    return {whose: amounts for whose, amounts in figures.items() if any(amounts)}


def adjustments(signed: Summary | None, now: Summary) -> Iterator[Record]:
    """`signed` is None for a table that the pit had not heard of. Each record has an exception's fields."""
    then = signed.sheets if signed else {report: [] for report in SIGNED_REPORTS}
    known = {(each["at"], each["kind"]) for each in _acts(then)}
    acts = sorted(
        (each for each in _acts(now.sheets) if (each["at"], each["kind"]) not in known), key=itemgetter("at")
    )
    yield from acts
    has_more_play = any(after > before for before, after in zip(_play(then), _play(now.sheets), strict=True))
    if has_more_play or (not acts and figures_of(then["day"]) != figures_of(now.sheets["day"])):
        yield unattributed(
            now, "late_entries", "More rounds or buy-ins were added to this day after it was signed."
        )


def unattributed(day: Summary, kind: str, text: str) -> Record:
    return day.sheets["day"][-1].about | _act(None, kind, None, None, text)


def _acts(sheets: Mapping[str, Sequence[Sheet]]) -> Iterator[Record]:
    """Each thing that a person signed for and that can change a day's figures."""
    for sheet in sheets["exceptions"]:
        listed = sheet.listed("exceptions")
        yield from (
            each for each in listed if each["kind"] not in FROM_THE_FIGURES and each["amount"] is not None
        )
    for sheet in sheets["day"]:
        day, booked = sheet.whole, sheet.notation.booked
        for drop in day["drops"][:1]:
            text = f"A drop of {booked(drop['amount'])} was entered."
            yield sheet.about | _act(
                drop["at"], "drop_entered", drop["amount"], drop["approver"], text, drop["reason"]
            )
        for slip in (*day["slips"], *day["markers"]):
            text = f"{slip['slip'].capitalize()} {slip['number']}, of {booked(slip['amount'])}, was signed."
            yield sheet.about | _act(
                slip["at"], f"{slip['slip']}_signed", slip["amount"], slip["approver"], text
            )
        for paid in (each for each in day["marker_payments"] if each["kind"] == "repaid"):
            text = f"{booked(paid['amount'])} of marker {paid['number']} was repaid."
            yield sheet.about | _act(paid["at"], "marker_repaid", paid["amount"], paid["approver"], text)


def _act(
    at: datetime | None, kind: str, amount: Money | None, by: str | None, text: str, reason: str | None = None
) -> Record:
    return {"at": at, "kind": kind, "amount": amount, "by": by, "text": text, "reason": reason, "name": None}


def _play(sheets: Mapping[str, Sequence[Sheet]]) -> tuple[int, int]:
    """The rounds dealt and the cash taken, voids included. Only new entries can raise these."""
    days = [sheet.whole for sheet in sheets["day"]]
    cash = sum((day["buy_ins"] + day["buy_ins_voided"]).cents for day in days)
    return sum(day["rounds"] + day["voids"] for day in days), cash
