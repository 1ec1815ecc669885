"""The table's own file, as the shipper reads it: never written, and never a card of the shoe in play."""

from collections.abc import Iterable, Iterator
from datetime import date, datetime, timedelta

from sqlalchemy import ColumnElement, select

from dealer_assist.game.money import Money, total
from dealer_assist.game.payouts import net
from dealer_assist.journal.database import Database
from dealer_assist.journal.entries import BEFORE_THE_FIRST, Head, Row
from dealer_assist.journal.schema import entries, vault
from dealer_assist.pit.index import Values, events_in
from dealer_assist.pit.status import Totals
from dealer_assist.table.cards.events import ShoeEnded
from dealer_assist.table.events import Event
from dealer_assist.table.house.events import RulesAdopted, StaffAdded
from dealer_assist.table.play.events import RoundSettled
from dealer_assist.table.play.round import Round

_PACE_OVER = timedelta(minutes=15)


class Source:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._continuous: dict[int, bool] = {}

    def head(self) -> Head:
        last = self._select(limit=1, backwards=True)
        return last[0].head if last else BEFORE_THE_FIRST

    def page(self, after: int, size: int) -> list[Row]:
        return self._select(entries.c.seq > after, limit=size)

    def hash_at(self, seq: int) -> str | None:
        return next((row.hash for row in self._select(entries.c.seq == seq)), None)

    def names(self) -> dict[str, str]:
        added = self._between_rounds(StaffAdded.kind)
        return {event.badge: event.name for event in added if isinstance(event, StaffAdded)}

    def settled_on(self, day: date, through: int) -> list[tuple[int, Event]]:
        of_the_day = entries.c.day == day.isoformat(), entries.c.kind == RoundSettled.kind
        return events_in(self._select(*of_the_day, entries.c.seq <= through), [RoundSettled.kind])

    def freed(self, events: Iterable[tuple[int, Event]]) -> Iterator[Values]:
        """The vault's rows that these events put out of play, each led by its shoe's number."""
        for seq, event in events:
            match event:
                case ShoeEnded(shoe, last):
                    # From the last shoe's end, so that cards drawn with no shoe loaded are among them.
                    before = self._between_rounds(ShoeEnded.kind, entries.c.seq < seq, limit=1)
                    first = next((end.last_draw for end in before if isinstance(end, ShoeEnded)), 0) + 1
                    yield from self._secrets(shoe, vault.c.draw.between(first, last))
                case RoundSettled(round) if self._is_continuous(round):
                    yield from self._secrets(round.shoe, vault.c.draw.in_(draw.id for draw in round.draws))

    def _is_continuous(self, round: Round) -> bool:
        if round.rules not in self._continuous:
            for event in self._between_rounds(RulesAdopted.kind):
                assert isinstance(event, RulesAdopted)
                self._continuous[event.rules_version] = event.rules.shuffle == "continuous"
        return self._continuous.get(round.rules, False)

    def _secrets(self, shoe: int, which: ColumnElement[bool]) -> list[Values]:
        with self._database.transaction() as connection:
            return [(shoe, *row) for row in connection.execute(select(vault).where(which))]

    def _between_rounds(
        self, kind: str, *which: ColumnElement[bool], limit: int | None = None
    ) -> list[Event]:
        """The latest first."""
        rows = self._select(
            entries.c.round.is_(None), entries.c.kind == kind, *which, limit=limit, backwards=True
        )
        return [event for _, event in events_in(rows, [kind])]

    def _select(
        self, *which: ColumnElement[bool], limit: int | None = None, backwards: bool = False
    ) -> list[Row]:
        query = select(entries).where(*which).order_by(entries.c.seq.desc() if backwards else entries.c.seq)
        with self._database.transaction() as connection:
            return [Row(*row) for row in connection.execute(query.limit(limit)).all()]


class Tally:
    """One gaming day's totals. A round that is settled again replaces itself."""

    def __init__(self, day: date) -> None:
        self.day = day
        self._rounds: dict[int, tuple[datetime, int, int]] = {}

    def add(self, events: Iterable[tuple[int, Event]]) -> None:
        for _, event in events:
            if isinstance(event, RoundSettled) and (round := event.record).day == self.day:
                self._rounds.pop(round.number, None)
                if not round.void:
                    wagered = total(wager.initial for wager in round.wagers.values())
                    won = total(net(round.payouts, seat) for seat in round.seats)
                    self._rounds[round.number] = round.opened_at, wagered.cents, -won.cents

    def totals(self, now: datetime) -> Totals:
        rounds, lately = self._rounds.values(), now - _PACE_OVER
        pace = sum(opened > lately for opened, _, _ in rounds) * (timedelta(hours=1) // _PACE_OVER)
        wagered, win = sum(cents for _, cents, _ in rounds), sum(cents for _, _, cents in rounds)
        return Totals(len(rounds), Money(wagered), Money(win), pace)
