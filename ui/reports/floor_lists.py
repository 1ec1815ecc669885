"""The reports that list shifts, people, exceptions or cash, over any tables and days in one currency."""

from functools import reduce

from dealer_assist.game.money import total
from dealer_assist.reports.compilation import Compilation
from dealer_assist.reports.house import CashLevels
from dealer_assist.reports.totals import unrated_by_seat
from ui.reports.document import Block, Figure, Headline, Note
from ui.reports.listings import listing
from ui.reports.page import CAUSES, PageWords

_WINS = "Wins are the house's."


def shifts(part: Compilation, words: PageWords) -> list[Block]:
    columns = {"Table": "table", "From": "from", "To": "to", "Dealers": "dealers", ">Buy-ins": "drop"}
    columns |= {">Tray": "win", ">Cards": "card_win", ">Short or over": "difference"}
    found = listing("Between counts", columns, part.records, words)
    return [*found, Note(f"{_WINS} {CAUSES}" if found else "No shift began.")]


def dealers(part: Compilation, words: PageWords) -> list[Block]:
    if not (people := part.totals):
        return [Note("Nobody dealt.")]
    work = {
        ">Rounds": "rounds",
        ">Hours": "minutes",
        ">An hour": "rounds_per_hour",
        ">Corrected": "corrected",
    }
    wins = {">Wagered": "wagered", ">Actual": "actual_win", ">Theoretical": "theoretical_win"}
    tray = {">Shifts alone": "shifts_alone", ">Short or over": "difference"}
    return [
        *listing("Rounds", {"Dealer": "badge"} | work | {">Void": "voids", ">Tokes": "tokes"}, people, words),
        *listing("The house's win", {"Dealer": "badge"} | wins | tray, people, words),
        Note(f"The tray is laid against a dealer only where two counts bracket their turn. {CAUSES}"),
    ]


def players(part: Compilation, words: PageWords) -> list[Block]:
    if not (people := part.totals):
        return [Note("No player was rated.")]
    play = {">Rounds": "rounds", ">Hours": "minutes", ">Average": "average_wager"}
    wins = {
        ">Theoretical": "theoretical_win",
        ">Actual": "actual_win",
        ">Cash in": "cash",
        ">Notice": "cash_notice",
    }
    blocks = listing(
        "Ratings and cash", {"Player": "player", "Tables": "tables"} | play | wins, people, words
    )
    blocks.append(Note(f"{_WINS} {_levels(part, words)}"))
    chips = {
        ">Markers": "markers",
        ">Repaid": "markers_repaid",
        ">Brought": "chips_in",
        ">Left with": "chips_out",
    }
    if noted := [
        each for each in people if any(map(each.get, chips.values())) or each["chips_out"] is not None
    ]:
        columns = (
            {"Player": "player"} | chips | {">Win by chips": "implied_win", ">Win by cards": "actual_win"}
        )
        blocks += listing("Markers and chips", columns, noted, words)
        blocks.append(
            Note("The win by chips is known once each of a player's tables has noted what they left with.")
        )
    return blocks


def _levels(part: Compilation, words: PageWords) -> str:
    levels = reduce(CashLevels.stricter, (sheet.levels for sheet in part.sheets))
    named = {"Log from": levels.logging, "Report above": levels.report}
    said = ", and ".join(f"{name} {words.notation.spoken(level)}" for name, level in named.items() if level)
    if part.table:
        return "Cash is this table's alone" + (f": {said} in one gaming day." if said else ".")
    held = f": {said} in one gaming day. Each player is held to the lowest levels of their own tables."
    return "Cash is added up across the tables" + (held if said else ".")


def batches(part: Compilation, words: PageWords) -> list[Block]:
    columns = {
        "Table": "table",
        "Batch": "batch",
        "When": "at",
        "What": "what",
        "Detail": "detail",
        "By": "approver",
    }
    moments = [row for row in part.rows if "approver" in row]
    about = (
        "One table's report for one day lists the rounds that a fault puts in doubt, as the workbook does."
    )
    found = listing("Each batch's life", columns, moments, words)
    return [*found, Note(about if found else "No cards were registered.")]


def exceptions(part: Compilation, words: PageWords) -> list[Block]:
    columns = {
        "When": "at",
        "Table": "table",
        "Kind": "kind",
        "By": "by",
        ">Amount": "amount",
        "What, and why": "text",
    }
    found = listing("In the order of time", columns, part.records, words)
    about = "By is who approved it, or else who did it. The amounts are of unlike things, and have no total."
    return [*found, Note(about if found else "Nothing was changed, voided or out of balance.")]


def cash(part: Compilation, words: PageWords) -> list[Block]:
    if not (every := sorted(part.records, key=lambda each: each["at"])):
        return [Note("Nobody bought in for cash.")]
    stood = [each for each in every if not each["void"]]
    rated, unrated = ([each for each in stood if bool(each["player"]) is known] for known in (True, False))
    sums = {"Cash in": stood, "From rated players": rated, "Unrated": unrated}
    day = {"Day": "day"} if part.first != part.last else {}
    notice = {">Notice": "cash_notice"}
    by_player = {"Player": "player", "Tables": "tables", ">Buy-ins": "buy_ins", ">Cash": "cash"} | notice
    where, amount = (
        {"Table": "table", ">Seat": "seat", "When": "at", "Dealer": "dealer"},
        {">Amount": "amount"},
    )
    return [
        Headline(
            [Figure(name, words.money(total(each["amount"] for each in rows))) for name, rows in sums.items()]
        ),
        *listing("By player", day | by_player, part.totals, words),
        Note(_levels(part, words)),
        *listing("Unrated buy-ins, by seat", where | amount | notice, unrated_by_seat(part.sheets), words),
        *listing("Rated buy-ins", {"Player": "player"} | where | amount, rated, words),
        *listing(
            "Voided", {"Player": "player"} | where | amount, [each for each in every if each["void"]], words
        ),
    ]
