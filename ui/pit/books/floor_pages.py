"""The whole floor's day and its players. Each currency has pages of its own, so no sum can take in two."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from datetime import date
from functools import partial, reduce
from typing import get_args

from dealer_assist.game.money import Money
from dealer_assist.reports.day import Day, DayTray
from dealer_assist.reports.house import CashLevels
from dealer_assist.reports.pit import FloorTotals, live_parts, ratings_across, totals
from dealer_assist.reports.play import PlayTotals
from dealer_assist.reports.ratings import Rating
from dealer_assist.table.api.view import ChipsCode, HouseView
from ui.pit.houses import usual_house
from ui.reports.document import Block, Document, Figure, Grid, Headline, Note
from ui.reports.page import PageWords
from ui.wording import counted, hours, pace

_DAY = "Daily summary"

_Section = Callable[[Sequence[Day], PageWords], list[Block]]
"""The blocks for tables' days that are all in one currency."""


def floor_day(days: Sequence[Day], day: date) -> list[Document]:
    pages = _pages(_DAY, days, day, _tables)
    if len(pages) == 1:
        return pages
    every = ", ".join(page.currency for page in pages)
    return [
        replace(
            pages[0], title=_DAY, blocks=_side_by_side(days), house=usual_house(days).name, currency=every
        ),
        *pages,
    ]


def floor_players(days: Sequence[Day], day: date, logging_level: Money) -> list[Document]:
    return _pages("Players", days, day, partial(_players, logging_level))


def _words(house: HouseView) -> PageWords:
    return PageWords({}, None, house.notation)


def _pages(title: str, days: Sequence[Day], day: date, section: _Section) -> list[Document]:
    floor = usual_house(days)
    subject = f"All tables · gaming day {floor.notation.day_with_weekday(day)}"
    pages, currencies = [], live_parts(days) or {floor.currency: []}
    for currency, parts in currencies.items():
        named = title + f", {currency}" * (len(currencies) > 1)
        house = usual_house(parts) if parts else floor
        blocks = [*section(parts, _words(house)), *_left_out(days)]
        pages.append(
            Document(
                named,
                subject,
                blocks,
                house=house.name,
                currency=currency,
                paper=floor.paper,
                locale=house.locale,
            )
        )
    return pages


def _side_by_side(days: Sequence[Day]) -> list[Block]:
    parts = live_parts(days)
    figures = [_figures(totals(alike), _words(usual_house(alike))) for alike in parts.values()]
    columns = ["Currency", ">Tables", *(f">{figure.label}" for figure in figures[0])]
    rows = [
        [currency, f"{len(alike):,}", *(figure.value for figure in its)]
        for (currency, alike), its in zip(parts.items(), figures, strict=True)
    ]
    return [Grid("Each currency", columns, rows), Note("Currencies are never added together.")]


def _figures(whole: FloorTotals, words: PageWords) -> list[Figure]:
    return [
        Figure("Win from the cards", words.money(whole.play.win)),
        Figure("Theoretical", words.money(whole.play.theoretical)),
        Figure("Drop", words.money(whole.drop)),
        Figure("Win from the trays", words.money(whole.win)),
        Figure("Hold", words.percent(whole.hold)),
    ]


def _tables(days: Sequence[Day], words: PageWords) -> list[Block]:
    def booked(*amounts: Money | None) -> list[str]:
        return list(map(words.money, amounts))

    def cards(play: PlayTotals) -> list[str]:
        return [
            words.count(play.rounds),
            pace(play),
            *booked(play.wagered, play.win, play.theoretical, play.tokes),
        ]

    def chips(tray: DayTray | FloorTotals) -> list[str]:
        return [*booked(tray.fills, tray.credits, tray.drop, tray.win), words.percent(tray.hold)]

    def credit(tray: DayTray | FloorTotals) -> list[str]:
        return booked(tray.markers_issued, tray.markers_repaid, tray.markers_unpaid)

    whole = totals(days)
    blocks: list[Block] = [
        Headline(_figures(whole, words)),
        Grid(
            "From the cards",
            ["Table", ">Rounds", ">An hour", ">Wagered", ">Win", ">Theoretical", ">Tokes"],
            [[day.table, *cards(day.play)] for day in days],
            ["All", *cards(whole.play)],
        ),
        Grid(
            "From the trays",
            ["Table", ">Fills", ">Credits", ">Drop", ">Win", ">Hold"],
            [[day.table, *chips(day.tray)] for day in days],
            ["All", *chips(whole)],
        ),
        Note("Wins are the house's. A tray's win is known once the tray has been counted."),
    ]
    if whole.play.seen or any(day.chip_incidents for day in days):
        blocks.append(_from_the_chips(days, whole, words))
    if lent := [day for day in days if day.tray.markers_issued or day.tray.markers_repaid]:
        rows = [[day.table, *credit(day.tray)] for day in lent]
        blocks += [
            Grid("Markers", ["Table", ">Issued", ">Repaid", ">Not repaid"], rows, ["All", *credit(whole)]),
            Note("Win takes in markers issued less repaid. Hold is over the drop and markers left unpaid."),
        ]
    return blocks


def _from_the_chips(days: Sequence[Day], whole: FloorTotals, words: PageWords) -> Grid:
    def cells(play: PlayTotals, tables: Sequence[Day]) -> list[str]:
        stood = (sum(len(day.incidents_of(code)) for day in tables) for code in get_args(ChipsCode))
        return [*map(words.percent, play.origins.shares.values()), *map(words.count, stood)]

    return Grid(
        "From the chips",
        ["Table", ">Seen", ">Keyed", ">Carried", ">Late bets stood", ">Mispays stood"],
        [[day.table, *cells(day.play, [day])] for day in days],
        ["All", *cells(whole.play, days)],
    )


def _players(logging_level: Money, days: Sequence[Day], words: PageWords) -> list[Block]:
    if not (ratings := ratings_across(days)):
        return [Note("No player was rated in this gaming day.")]
    rows = [
        [
            rating.player,
            ", ".join(rating.tables),
            words.count(rating.play.rounds),
            hours(rating.play.time),
            *(
                words.money(amount)
                for amount in (rating.average_wager, rating.play.theoretical, rating.play.win, rating.cash)
            ),
            (rating.cash_notice(logging_level) or "").capitalize(),
        ]
        for rating in ratings
    ]
    columns = ["Player", "Tables", ">Rounds", ">Hours", ">Average", ">Theoretical", ">Actual", ">Cash in"]
    notices = _levels(reduce(CashLevels.stricter, (each.levels for each in ratings)), logging_level, words)
    return [
        Grid("Ratings and cash", [*columns, ">Notice"], rows),
        Note(f"Wins are the house's. Cash is added up across the tables{notices}"),
        *_credit_and_chips(ratings, words),
    ]


def _levels(levels: CashLevels, unstated_logging: Money, words: PageWords) -> str:
    logging = unstated_logging if levels.logging is None else levels.logging
    named = {"Log from": logging, "Report above": levels.report}
    said = ", and ".join(f"{name} {words.notation.spoken(level)}" for name, level in named.items() if level)
    return f": {said}. Each player is held to the lowest levels of their own tables." if said else "."


def _credit_and_chips(ratings: Sequence[Rating], words: PageWords) -> Iterator[Block]:
    rows = []
    for each in ratings:
        carried = each.markers, each.markers_repaid, each.chips_in, each.chips_out
        if any(carried) or each.chips_out is not None:
            amounts = (*carried, each.implied_win, each.play.win)
            rows.append([each.player, *map(words.money, amounts)])
    if rows:
        columns = [
            "Player",
            ">Markers",
            ">Repaid",
            ">Brought",
            ">Left with",
            ">Win by chips",
            ">Win by cards",
        ]
        yield Grid("Markers and chips", columns, rows)
        yield Note("The win by chips is known once each of a player's tables has noted what they left with.")


def _left_out(days: Sequence[Day]) -> list[Note]:
    tables = [day.table for day in days if day.practice]
    text = f"Left out: {counted(len(tables), 'practice table')} ({', '.join(tables)})."
    return [Note(text)] if tables else []
