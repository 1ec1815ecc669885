"""The books of one table, from the pit's copy, and of the whole floor."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import UTC, date, datetime
from pathlib import Path

from dealer_assist.game.money import Money
from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pit import Pit
from dealer_assist.reports.batches import read_batches
from dealer_assist.reports.day import Day, read_day
from dealer_assist.reports.pit import ratings_across, totals
from dealer_assist.reports.play import PlayTotals
from dealer_assist.settings.house import US_REPORT_LEVEL
from ui.reports.batch_page import batch_page
from ui.reports.day_pages import day_pages
from ui.reports.document import Block, Document, Figure, Grid, Headline, Note
from ui.reports.output import save
from ui.reports.pdf import pdf_of
from ui.wording import Words, counted, hours, money, pace, percent

BATCHES = "Batches"
OF_THE_FLOOR, OF_A_TABLE = ("Day", "Players"), ("Day", "Shifts", "Dealers", "Players", BATCHES)


def report(pit: Pit, name: str, table: str | None, day: date, logging_level: Money) -> Document:
    """`name` is one of `OF_A_TABLE`, or with no table one of `OF_THE_FLOOR`."""
    if table is None:
        page = _of_the_floor(pit, name, day, logging_level)
    else:
        page = _of_a_table(pit, table, name, day, logging_level)
    return replace(page, footer=f"Read from the pit at {Words({}, None).second(datetime.now(UTC))}")


def save_report(document: Document, path: Path, _: Pit) -> Path:
    return save(pdf_of(document), path)


def _of_a_table(pit: Pit, table: str, name: str, day: date, logging_level: Money) -> Document:
    if name == BATCHES:
        batches = read_batches(pit.books(table), day)
        return batch_page(batches, None)
    return day_pages(name.lower().removesuffix("s"), _day_of(pit, table, day), None, logging_level)[-1]


def _of_the_floor(pit: Pit, name: str, day: date, logging_level: Money) -> Document:
    days = [_day_of(pit, table, day) for table in pit.tables()]
    subject = f"All tables · gaming day {day:%a} {day}"
    if name == "Players":
        return Document(name, subject, _players(days, logging_level))
    return Document("Daily summary", subject, _tables(days))


def _day_of(pit: Pit, table: str, day: date) -> Day:
    try:
        return read_day(pit.books(table), day)
    except Mistake as mistake:
        raise Mistake(f"{table}: {mistake}") from None


def _tables(days: Sequence[Day]) -> list[Block]:
    def cards(play: PlayTotals) -> list[str]:
        return [f"{play.rounds:,}", pace(play), money(play.wagered), money(play.win), money(play.theoretical)]

    whole, live = totals(days), [day for day in days if not day.practice]
    figures = {
        "Win from the cards": money(whole.play.win),
        "Theoretical": money(whole.play.theoretical),
        "Drop": money(whole.drop),
        "Win from the trays": money(whole.win),
        "Hold": percent(whole.hold),
    }
    return [
        Headline([Figure(*figure) for figure in figures.items()]),
        Grid(
            "From the cards",
            ["Table", ">Rounds", ">An hour", ">Wagered", ">Win", ">Theoretical"],
            [[day.table, *cards(day.play)] for day in live],
            ["All", *cards(whole.play)],
        ),
        Grid(
            "From the trays",
            ["Table", ">Fills", ">Credits", ">Drop", ">Win", ">Hold"],
            [
                [name, *map(money, (tray.fills, tray.credits, tray.drop, tray.win)), percent(tray.hold)]
                for name, tray in ((day.table, day.tray) for day in live)
            ],
            ["All", *map(money, (whole.fills, whole.credits, whole.drop, whole.win)), percent(whole.hold)],
        ),
        Note("Wins are the house's. A tray's win is known once the tray has been counted."),
        *_left_out(days),
    ]


def _players(days: Sequence[Day], logging_level: Money) -> list[Block]:
    rows = [
        [
            rating.player,
            ", ".join(rating.tables),
            f"{rating.play.rounds:,}",
            hours(rating.play.time),
            *map(money, (rating.average_wager, rating.play.theoretical, rating.play.win, rating.cash)),
            (rating.cash_notice(logging_level) or "").capitalize(),
        ]
        for rating in ratings_across(days)
    ]
    if not rows:
        return [Note("No player was rated in this gaming day."), *_left_out(days)]
    columns = ["Player", "Tables", ">Rounds", ">Hours", ">Average", ">Theoretical", ">Actual", ">Cash in"]
    return [
        Grid("Ratings and cash", [*columns, ">Notice"], rows),
        Note(
            f"Wins are the house's. Cash is added up across the tables: Log from {logging_level.spoken}, "
            f"and Report above {US_REPORT_LEVEL.spoken}."
        ),
        *_left_out(days),
    ]


def _left_out(days: Sequence[Day]) -> list[Note]:
    tables = [day.table for day in days if day.practice]
    text = f"Left out: {counted(len(tables), 'practice table')} ({', '.join(tables)})."
    return [Note(text)] if tables else []
