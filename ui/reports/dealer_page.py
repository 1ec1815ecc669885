"""The report by dealer."""

from dealer_assist.reports.day import Day, DealerDay
from dealer_assist.reports.play import PlayTotals
from ui.reports.chip_lists import chip_lists
from ui.reports.document import Block, Document, Grid, Note
from ui.reports.page import CAUSES, PageWords, page_of, with_rows, without_amounts
from ui.wording import hours, pace


def dealer_page(day: Day, words: PageWords) -> Document:
    if not day.dealers:
        return page_of("Dealers", day, [Note("Nobody dealt in this gaming day.")])

    def work(play: PlayTotals) -> list[str]:
        corrections = map(words.count, (play.corrected, play.voids))
        return [words.count(play.rounds), hours(play.time), pace(play), *corrections, words.money(play.tokes)]

    def results(play: PlayTotals) -> list[str]:
        return [*map(words.money, (play.wagered, play.win, play.theoretical)), words.band(play)]

    def origins(play: PlayTotals) -> list[str]:
        return list(map(words.percent, play.origins.shares.values()))

    dealers = [(words.who(dealer.badge), dealer) for dealer in day.dealers]
    on_credit = [
        [name, *map(words.money, (markers.issued, markers.repaid, markers.unpaid))]
        for name, dealer in dealers
        if (markers := dealer.markers) and (markers.issued or markers.repaid)
    ]
    by_origin = Grid(
        "How the wagers were known",
        ["Dealer", ">Seen", ">Keyed", ">Carried"],
        [[name, *origins(dealer.play)] for name, dealer in dealers],
        ["All", *origins(day.play)],
    )
    explained = [
        [name, *map(words.over_or_short, (dealer.difference, dealer.mispaid, dealer.unexplained))]
        for name, dealer in dealers
        if dealer.mispaid
    ]
    blocks: list[Block] = [
        Grid(
            "Rounds",
            ["Dealer", ">Rounds", ">Hours", ">An hour", ">Corrected", ">Void", ">Tokes"],
            [[name, *work(dealer.play)] for name, dealer in dealers],
            ["All", *work(day.play)],
        ),
        Grid(
            "The house's win from the cards",
            ["Dealer", ">Wagered", ">Actual", ">Theoretical", ">95% band"],
            [[name, *results(dealer.play)] for name, dealer in dealers],
            ["All", *results(day.play)],
        ),
        *([by_origin] if day.play.seen else []),
        Grid(
            "The tray",
            ["Dealer", ">Shifts alone", ">Drop", ">Win", ">Hold", ">Difference", ">Other shifts"],
            [[name, *_tray(dealer, words)] for name, dealer in dealers],
        ),
        *with_rows(
            Grid("Markers in those shifts", ["Dealer", ">Issued", ">Repaid", ">Not repaid"], on_credit),
            Grid("Mispays in those shifts", ["Dealer", ">Difference", ">Mispays", ">Unexplained"], explained),
        ),
        Note("Tokes are what the wagers for the dealer returned, stakes and winnings together."),
        Note(f"The tray is laid against a dealer only where two counts bracket their turn. {CAUSES}"),
    ]
    return page_of("Dealers", day, [*blocks, *without_amounts(day.play), *chip_lists(day, words)])


def _tray(dealer: DealerDay, words: PageWords) -> list[str]:
    return [
        f"{len(dealer.bracketed)}",
        words.money(dealer.drop),
        words.money(dealer.win),
        words.percent(dealer.hold),
        words.over_or_short(dealer.difference),
        f"{dealer.shared}",
    ]
