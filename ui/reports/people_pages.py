"""A day's reports by dealer and by player."""

from dealer_assist.game.money import Money
from dealer_assist.reports.day import Day
from dealer_assist.reports.play import PlayTotals
from ui.reports.day_pages import CAUSES, notices, page_of, without_amounts
from ui.reports.document import Block, Document, Grid, Note
from ui.wording import Words, band, hours, money, over_or_short, pace, percent

_CASH_NOTICES = {"log": "Log", "report": "Report", None: ""}


def dealer_page(day: Day, words: Words) -> Document:
    if not day.dealers:
        return page_of("Dealers", day, [Note("Nobody dealt in this gaming day.")])

    def work(play: PlayTotals) -> list[str]:
        return [f"{play.rounds:,}", hours(play.time), pace(play), f"{play.corrected:,}", f"{play.voids:,}"]

    def results(play: PlayTotals) -> list[str]:
        return [money(play.wagered), money(play.win), money(play.theoretical), band(play)]

    dealers = [(words.who(dealer.badge), dealer) for dealer in day.dealers]
    blocks: list[Block] = [
        Grid(
            "Rounds",
            ["Dealer", ">Rounds", ">Hours", ">An hour", ">Corrected", ">Void"],
            [[name, *work(dealer.play)] for name, dealer in dealers],
            ["All", *work(day.play)],
        ),
        Grid(
            "The house's win from the cards",
            ["Dealer", ">Wagered", ">Actual", ">Theoretical", ">95% band"],
            [[name, *results(dealer.play)] for name, dealer in dealers],
            ["All", *results(day.play)],
        ),
        Grid(
            "The tray",
            ["Dealer", ">Shifts alone", ">Drop", ">Win", ">Hold", ">Difference", ">Other shifts"],
            [
                [
                    name,
                    f"{len(dealer.bracketed)}",
                    money(dealer.drop),
                    money(dealer.win),
                    percent(dealer.hold),
                    over_or_short(dealer.difference),
                    f"{dealer.shared}",
                ]
                for name, dealer in dealers
            ],
        ),
        Note(f"The tray is laid against a dealer only where two counts bracket their turn. {CAUSES}"),
    ]
    return page_of("Dealers", day, [*blocks, *without_amounts(day.play)])


def player_page(day: Day, words: Words, logging_level: Money) -> Document:
    if not day.ratings:
        return page_of("Players", day, [Note("No player was rated in this gaming day.")])
    ratings = [
        [
            rating.player,
            f"{rating.play.rounds:,}",
            hours(rating.play.time),
            money(rating.average_wager),
            money(rating.play.theoretical),
            money(rating.play.win),
            band(rating.play),
        ]
        for rating in day.ratings
    ]
    cash = [
        [
            rating.player,
            money(rating.play.wagered),
            percent(rating.play.carried_share),
            money(rating.cash),
            _CASH_NOTICES[rating.cash_notice(logging_level)],
        ]
        for rating in day.ratings
    ]
    blocks: list[Block] = [
        Grid(
            "Ratings",
            ["Player", ">Rounds", ">Hours", ">Average", ">Theoretical", ">Actual", ">95% band"],
            ratings,
        ),
        Grid(
            "Wagers and cash", ["Player", ">Wagered", ">On carried amounts", ">Cash in", ">Cash notice"], cash
        ),
        Note("Wins are the house's. The average is of Initial Wagers. Wagers for the dealer are left out."),
        Note(
            "Cash is this table's alone: a player's cash elsewhere in the house counts towards a notice too."
        ),
    ]
    return page_of("Players", day, [*blocks, *without_amounts(day.play), *notices(day, words)])
