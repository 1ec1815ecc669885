"""The report by player: ratings, cash, markers and chips."""

from collections.abc import Iterator

from dealer_assist.game.money import Money
from dealer_assist.reports.day import Day
from ui.reports.document import Block, Document, Grid, Note
from ui.reports.page import PageWords, notices, page_of, without_amounts
from ui.wording import hours


def player_page(day: Day, words: PageWords, logging_level: Money) -> Document:
    if not day.ratings:
        return page_of("Players", day, [Note("No player was rated in this gaming day.")])
    ratings = [
        [
            rating.player,
            words.count(rating.play.rounds),
            hours(rating.play.time),
            *map(words.money, (rating.average_wager, rating.play.theoretical, rating.play.win)),
            words.band(rating.play),
        ]
        for rating in day.ratings
    ]
    cash = [
        [
            rating.player,
            words.money(rating.play.wagered),
            *map(words.percent, rating.play.origins.shares.values()),
            words.money(rating.cash),
            (rating.cash_notice(logging_level) or "").capitalize(),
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
            "Wagers and cash",
            ["Player", ">Wagered", ">Seen", ">Keyed", ">Carried", ">Cash in", ">Cash notice"],
            cash,
        ),
        Note("Wins are the house's. The average is of Initial Wagers. Wagers for the dealer are left out."),
        Note(
            "Cash is this table's alone: a player's cash elsewhere in the house counts towards a notice too."
        ),
        *_chips(day, words),
    ]
    cash_notices = [(at, notice) for at, notice in day.notices if notice.code.startswith("cash_")]
    return page_of("Players", day, [*blocks, *without_amounts(day.play), *notices(cash_notices, words)])


def _chips(day: Day, words: PageWords) -> Iterator[Block]:
    ratings = [
        each
        for each in day.ratings
        if each.markers or each.markers_repaid or each.chips_in or each.chips_out is not None
    ]
    if not ratings:
        return
    yield Grid(
        "Chips and markers",
        ["Player", ">Brought", ">+ Cash in", ">+ Markers", ">− Repaid", ">− Left with"],
        [
            [
                each.player,
                *map(words.money, (each.chips_in, each.cash, each.markers)),
                *map(words.money, (each.markers_repaid, each.chips_out)),
            ]
            for each in ratings
        ],
    )
    yield Grid(
        "The house's win from each player",
        ["Player", ">From their chips", ">From the cards", ">Difference"],
        [
            [each.player, *map(words.money, (each.implied_win, each.play.win, each.difference))]
            for each in ratings
        ],
    )
    yield Note(
        "The win from a player's chips is known if they came and went within the day, and what they left "
        "with was given each time. Chips that they wagered for the dealer, pocketed or "
        "passed to a friend are in the difference."
    )
