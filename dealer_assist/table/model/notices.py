"""The notices that the floor has yet to see."""

from dataclasses import dataclass
from datetime import date, datetime

from dealer_assist.game.money import Money
from dealer_assist.table.model.event import Event, event


@dataclass(frozen=True, slots=True)
class NoticedCash:
    """For the pit, since the console may not show it."""

    day: date
    seat: int
    amount: Money
    currency: str
    buy_in: int | None = None
    """The first of an unrated player's, by which they are known if they give a number afterwards."""


@event("notice_raised")
class NoticeRaised(Event):
    code: str
    text: str
    player: str | None = None
    by: str | None = None
    """The supervisor whose own act it tells of."""
    cash: NoticedCash | None = None


@event("notice_acknowledged")
class NoticeAcknowledged(Event):
    code: str
    text: str | None = None
    approver: str | None = None


MOST_NOTICES = 20
"""Of each code, so that wrong PINs cannot push a cash notice off the list."""


@dataclass(frozen=True, slots=True)
class Notices:
    raised: tuple[NoticeRaised, ...] = ()

    def matching(self, code: str, text: str | None) -> list[NoticeRaised]:
        return [notice for notice in self.raised if notice.code == code and text in (None, notice.text)]

    def apply(self, event: Event, at: datetime) -> "Notices":
        match event:
            case NoticeRaised(code):
                same = [place for place, notice in enumerate(self.raised) if notice.code == code]
                dropped = same[: 1 - MOST_NOTICES]
                kept = (notice for place, notice in enumerate(self.raised) if place not in dropped)
                return Notices((*kept, event))
            case NoticeAcknowledged(code, text):
                seen = self.matching(code, text)
                return Notices(tuple(notice for notice in self.raised if notice not in seen))
        return self
