"""Which table this is, what it deals, who works it, and what the floor has yet to see."""

from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Any

from dealer_assist.game.money import ZERO, Money
from dealer_assist.game.rules import Rules
from dealer_assist.table.cards.events import BatchHeld, CardsFlagged, ShoeLoaded
from dealer_assist.table.events import Event
from dealer_assist.table.house import events as house
from dealer_assist.table.play.events import FeltDoubted, HeldCardsCorrected, RoundCorrected, RoundOpened
from dealer_assist.table.play.round import Round
from dealer_assist.table.roles import Role
from dealer_assist.table.view import Limits

MOST_NOTICES = 20
REQUESTS_REMEMBERED = 200


@dataclass(frozen=True, slots=True)
class House:
    journal: str = ""
    table: str = ""
    practice: bool = False
    rule_sets: tuple[Rules, ...] = ()
    """Every version so far, from 1, since old rounds keep their own."""
    limits: Limits = field(default_factory=lambda: Limits(0, ZERO, ZERO, ZERO, ZERO))
    configured: Limits | None = None
    """The limits that table.toml last gave. The floor's stand until these change."""
    announced: house.LimitsAnnounced | None = None
    kept_minimums: dict[int, Money] = field(default_factory=dict)

    def rules_of(self, round: Round) -> Rules:
        return self.rule_sets[round.rules_version - 1]

    def limits_of(self, seat: int) -> Limits:
        kept = self.kept_minimums.get(seat)
        return self.limits if kept is None else replace(self.limits, minimum=kept)

    def apply(self, event: Event, at: datetime) -> "House":
        match event:
            case house.JournalStarted(journal, table, practice):
                return replace(self, journal=journal, table=table, practice=practice)
            case house.JournalRestored(journal):
                return replace(self, journal=journal)
            case house.RulesAdopted(_, rules):
                return replace(self, rule_sets=(*self.rule_sets, rules))
            case house.LimitsAnnounced():
                return replace(self, announced=event)
            case house.LimitsSet(limits, by, kept):
                configured = limits if by == "configuration" else self.configured
                return replace(self, limits=limits, configured=configured, announced=None, kept_minimums=kept)
            case house.TableAdjusted():
                adjust, coming = event.applied_to, self.announced
                return replace(
                    self,
                    limits=adjust(self.limits),
                    configured=self.configured and adjust(self.configured),
                    announced=coming and replace(coming, limits=adjust(coming.limits)),
                )
            case house.PlayerLeft(seats):
                return self._keeping(self.kept_minimums.keys() - set(seats))
            case house.TableClosed():
                return replace(self, kept_minimums={})
            case RoundOpened(record) if self.kept_minimums:
                return self._keeping(self.kept_minimums.keys() & record.wagers.keys())
        return self

    def _keeping(self, seats: set[int]) -> "House":
        return replace(self, kept_minimums={seat: self.kept_minimums[seat] for seat in sorted(seats)})


@dataclass(frozen=True, slots=True)
class Member:
    name: str
    role: Role
    has_pin: bool
    enabled: bool = True


@dataclass(frozen=True, slots=True)
class Staff:
    members: dict[str, Member] = field(default_factory=dict)
    dealer: str | None = None
    floor_called: bool = False

    def apply(self, event: Event, at: datetime) -> "Staff":
        match event:
            case house.StaffAdded(badge, name, role, has_pin):
                return replace(self, members=self.members | {badge: Member(name, role, has_pin)})
            case house.PinChanged(badge):
                return replace(
                    self, members=self.members | {badge: replace(self.members[badge], has_pin=True)}
                )
            case house.StaffEnabled(badge) | house.StaffDisabled(badge):
                member = replace(self.members[badge], enabled=isinstance(event, house.StaffEnabled))
                dealer = None if badge == self.dealer else self.dealer
                return replace(self, members=self.members | {badge: member}, dealer=dealer)
            case house.DealerSignedIn(badge):
                return replace(self, dealer=badge)
            case house.FloorCalled(on):
                return replace(self, floor_called=on)
        return self


@dataclass(frozen=True, slots=True)
class Notices:
    raised: tuple[house.NoticeRaised, ...] = ()

    def matching(self, code: str, text: str | None) -> list[house.NoticeRaised]:
        return [notice for notice in self.raised if notice.code == code and text in (None, notice.text)]

    def apply(self, event: Event, at: datetime) -> "Notices":
        match event:
            case house.NoticeRaised():
                return Notices((*self.raised, event)[-MOST_NOTICES:])
            case house.NoticeAcknowledged(code, text):
                seen = self.matching(code, text)
                return Notices(tuple(notice for notice in self.raised if notice not in seen))
        return self


@dataclass(frozen=True, slots=True)
class Supervision:
    paused: str | None = None
    questions: int = 0
    question: house.PitAsked | None = None
    overtaken: bool = False
    """Whether approving the question might no longer do what the dealer previewed."""
    denied: bool = False
    approved: bool = False
    answered: tuple[str, ...] = ()
    """The latest requests from the pit."""

    def apply(self, event: Event, at: datetime) -> "Supervision":
        if self.question and _overtakes(event, self.question.command):
            return replace(self, overtaken=True)
        match event:
            case house.TablePaused(reason):
                return replace(self, paused=reason)
            case house.TableResumed():
                return replace(self, paused=None)
            case house.PitAsked(number):
                return replace(
                    self, questions=number, question=event, overtaken=False, denied=False, approved=False
                )
            case house.QuestionClosed(_, outcome):
                return replace(
                    self, question=None, denied=outcome == "denied", approved=outcome == "approved"
                )
            case BatchHeld() | CardsFlagged() | ShoeLoaded() if self.question and not _is_correction(
                self.question.command
            ):
                # It was about the cards as they stood. A correction is tied to its round already.
                return replace(self, question=None)
            case RoundOpened() if self.denied:
                return replace(self, denied=False)
            case house.PitRequestAnswered(request):
                return replace(self, answered=(*self.answered, request)[-REQUESTS_REMEMBERED:])
        return self


def _is_correction(asked: dict[str, Any]) -> bool:
    return "cards_drawn" in asked


def _overtakes(event: Event, asked: dict[str, Any]) -> bool:
    if not _is_correction(asked):
        return False
    match event:
        case FeltDoubted(cause):
            # A deal stalls while the dealer waits for the answer. But with the link down, cards go unseen.
            return cause == "link_lost"
        case RoundCorrected(record, fix, held=held):
            bears_on_it = record.number == asked.get("round") and fix.get("seat") in (None, asked.get("seat"))
            return bears_on_it or held is not None
    return isinstance(
        event, (HeldCardsCorrected, RoundOpened, ShoeLoaded, house.TableStarted, house.TableClosed)
    )
