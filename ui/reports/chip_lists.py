"""The mispays and late bets that stood, as the pages list them."""

from collections.abc import Iterator

from dealer_assist.reports.chip_incidents import BookedIncident, mispaid
from dealer_assist.reports.chip_wording import WAGER_NAMES
from dealer_assist.reports.day import Day
from ui.reports.document import Block, Grid, Note
from ui.reports.page import PageWords

_WHERE = ["Time", "Round", "Seat", "Dealer"]


def chip_lists(day: Day, words: PageWords) -> Iterator[Block]:
    def where(each: BookedIncident) -> list[str]:
        round = f"{each.incident.round}" + f" of {words.notation.day(each.day)}" * (each.day != day.day)
        return [words.time(each.incident.at), round, f"{each.incident.seat}", words.who(each.dealer)]

    def amounts(each: BookedIncident) -> list[str]:
        return [words.money(each.incident.seen), words.money(each.incident.due)]

    if mispays := day.incidents_of("mispay"):
        rows = [
            [*where(each), *amounts(each), "Corrected" if each.corrected else words.money(each.moved)]
            for each in mispays
        ]
        whole = ["All", *[""] * 5, words.money(mispaid(mispays))]
        yield Grid("Mispays that stood", [*_WHERE, ">Paid", ">Due", ">To the house"], rows, whole)
    if late := day.incidents_of("late_bet"):
        rows = [[*where(each), WAGER_NAMES[each.incident.spot], *amounts(each)] for each in late]
        yield Grid("Late bets that stood", [*_WHERE, "Wager", ">Seen", ">In play"], rows)
    if day.chip_incidents:
        yield Note("These are what a sensor saw, and never saw put right. Check each against the video.")
