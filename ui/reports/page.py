"""What the pages of the books share: their heading, and figures in the house's notation."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from dataclasses import replace
from datetime import date, datetime, tzinfo

from dealer_assist.game.money import Money
from dealer_assist.reports.day import Day
from dealer_assist.reports.house import HouseTerms
from dealer_assist.reports.play import PlayTotals
from dealer_assist.table.model.notices import NoticeRaised
from ui import wording
from ui.reports.document import Block, Document, Figure, Grid, Note

CAUSES = "A difference is a mispay, a theft, or a wager or buy-in that was not keyed."


class PageWords(wording.Words):
    """Counts and shares follow the amounts' notation, or 2,016 rounds would read as a fraction in German."""

    @classmethod
    def of(cls, house: HouseTerms, names: Mapping[str, str], zone: tzinfo | None) -> "PageWords":
        return cls(names, zone, house.notation)

    def in_currency(self, currency: str) -> "PageWords":
        return replace(self, notation=self.notation.in_currency(currency))

    def money(self, amount: Money | None) -> str:
        return wording.money(amount, self.notation)

    def over_or_short(self, difference: Money | None) -> str:
        return wording.over_or_short(difference, self.notation)

    def band(self, play: PlayTotals) -> str:
        return wording.band(play, self.notation)

    def count(self, number: int) -> str:
        return self.notation.count(number)

    def percent(self, share: float | None) -> str:
        return wording.percent(share).replace(",", "").replace(".", self.notation.decimal_mark)


def headed(page: Document, house: HouseTerms, table: str, day: date, practice: bool) -> Document:
    return replace(
        page,
        subject=wording.subject(table, day, house.notation),
        practice=practice,
        house=house.name,
        currency=house.unit,
        paper=house.paper,
        locale=house.locale,
    )


def page_of(
    title: str, day: Day, blocks: Sequence[Block], signers: Sequence[tuple[str, str]] = ()
) -> Document:
    return headed(
        Document(title, "", blocks, signatures=signers), day.house, day.table, day.day, day.practice
    )


def with_rows(*grids: Grid) -> list[Grid]:
    return [grid for grid in grids if grid.rows]


def play_figures(play: PlayTotals, words: PageWords) -> list[Figure]:
    return [
        Figure("Rounds", words.count(play.rounds)),
        Figure("Rounds an hour", wording.pace(play)),
        Figure("Corrected", words.count(play.corrected)),
        Figure("Void", words.count(play.voids)),
        Figure("Wagered", words.money(play.wagered)),
        *(Figure(f"of it, {name}", words.percent(share)) for name, share in origin_shares(play).items()),
        Figure("Actual win", words.money(play.win), strong=True),
        Figure("Theoretical win", words.money(play.theoretical)),
        Figure("95% band", words.band(play)),
        Figure("Tokes", words.money(play.tokes)),
    ]


def origin_shares(play: PlayTotals) -> dict[str, float | None]:
    """Where no sensor saw a wager, whatever was not carried was keyed, and needs no line."""
    return play.origins.shares if play.seen else {"carried": play.carried_share}


def without_amounts(play: PlayTotals) -> Iterator[Note]:
    if play.seats_only:
        rounds = wording.counted(play.seats_only, "round")
        yield Note(
            f"{rounds} had seats only: no amount from them is in any win from the cards.", warning=True
        )


def notices(raised: Iterable[tuple[datetime, NoticeRaised]], words: PageWords) -> list[Grid]:
    rows = [[words.time(at), notice.text, notice.player or ""] for at, notice in raised]
    return with_rows(Grid("Notices", ["Time", "Notice", "Player"], rows))
