"""Each correction and void: who made it, which amounts it changed, and what it gained the house."""

from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date, datetime
from typing import NamedTuple, cast

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.wagers import Wager
from dealer_assist.reports.books import BookEntry
from dealer_assist.reports.settlements import Rounds
from dealer_assist.table.api.commands import CorrectWager
from dealer_assist.table.model.play_events import RoundCorrected
from dealer_assist.table.storage.upgrades import read_event


class WagerChange(NamedTuple):
    seat: int
    before: Wager
    after: Wager

    @property
    def by(self) -> Money:
        before, after = (each.initial + each.tie + each.for_dealer for each in (self.before, self.after))
        return after - before

    @property
    def only_lowers_a_guess(self) -> bool:
        before, after = self.before, self.after
        amounts = {"initial": (before.initial, after.initial), "tie": (before.tie, after.tie)}
        changed = {kind: now < was for kind, (was, now) in amounts.items() if now != was}
        lowered = all(is_lower and before.is_carried(kind) for kind, is_lower in changed.items())
        return bool(changed) and lowered and after.for_dealer <= before.for_dealer


def wager_changes(event: RoundCorrected) -> list[WagerChange]:
    seats = sorted({fix["seat"] for fix in event.fixes if fix["do"] == CorrectWager.do})
    before, after = event.wagers_before, event.record.wagers
    changes = (WagerChange(seat, before.get(seat, Wager()), after.get(seat, Wager())) for seat in seats)
    return [each for each in changes if each.by or each.before.initial != each.after.initial]


@dataclass(frozen=True, slots=True)
class CorrectionMade:
    """A correction or a void. `moved` is what it gained the house."""

    at: datetime
    round: int
    day: date
    """The round's own."""
    dealer: str
    fix: str
    """Each kind of fix in it, with commas between."""
    seat: int | None
    """If it concerns just one."""
    reason: str | None
    approver: str | None
    moved: Money
    made_by: str
    """Whoever was dealing at the time."""
    wagers: tuple[WagerChange, ...]


def read_corrections(entries: Iterable[BookEntry], reader: Rounds) -> list[CorrectionMade]:
    corrections, priced = [], set()
    # Latest first: of several fixes to a round that is settled once, the last takes the money.
    for _, entry in sorted({entry.position: entry for entry in entries}.items(), reverse=True):
        event = cast(RoundCorrected, read_event(entry))
        round, fix, moved = event.record, event.fix, ZERO
        seats = {each.get("seat") for each in event.fixes}
        settled = next((each for each in reader.settlements(round.number) if each.follows(entry)), None)
        if settled and not settled.data["first"] and settled.position not in priced:
            priced.add(settled.position)
            moved = reader.moved([settled]).whole
        corrections.append(
            CorrectionMade(
                entry.at,
                round.number,
                round.day,
                round.dealer,
                ", ".join(dict.fromkeys(each["do"] for each in event.fixes)),
                seats.pop() if len(seats) == 1 else None,
                fix.get("reason"),
                event.approver,
                moved,
                entry.actor,
                tuple(wager_changes(event)),
            )
        )
    return corrections[::-1]
