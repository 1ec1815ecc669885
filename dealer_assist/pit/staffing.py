"""Changing the roster. A change is planned, so that it can be shown, and then made whole or not at all."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import datetime
from functools import cached_property

from dealer_assist.mistakes import Mistake
from dealer_assist.pit import enrolment
from dealer_assist.pit.database import NotAllowed
from dealer_assist.pit.own_staff import OwnBadge, own_staff
from dealer_assist.pit.pit import Pit
from dealer_assist.pit.roster import MOST_STAFF, Person, add_people, members_by_key, read_roster
from dealer_assist.table.api.codes import code_key
from dealer_assist.table.api.inputs import RosterMember, RosterRead


@dataclass(frozen=True, slots=True)
class RosterChange:
    before: Person | None
    after: Person
    brought_in: bool = False

    def __str__(self) -> str:
        before, after = self.before, self.after
        who = f"{after.badge}: {after.name}, {after.role}"
        if before is None:
            return f"{'Bring in' if self.brought_in else 'Add'} {who}{', disabled' * (not after.enabled)}"
        if (before.name, before.role) == (after.name, after.role):
            return f"{'Enable' if after.enabled else 'Disable'} {who}"
        return f"Change {who} (was {before.name}, {before.role})"


@dataclass(frozen=True, slots=True)
class RosterPlan:
    changes: tuple[RosterChange, ...]
    cautions: tuple[str, ...]
    enables: bool = False
    """It also enables them at any table that had disabled them by itself."""
    only_dealers: bool = False
    """Everyone whom it changes is a dealer, before and after, on the roster and at every table."""

    @property
    def lines(self) -> list[str]:
        return [*map(str, self.changes), *self.cautions]


@dataclass(frozen=True)
class Staffing:
    """The roster and the tables' own staff, as they were when read."""

    roster: RosterRead
    own: dict[str, OwnBadge]

    @classmethod
    def read(cls, pit: Pit) -> "Staffing":
        with pit.database.transaction() as connection:
            roster = read_roster(pit.database, connection)
        return cls(roster, own_staff(pit.database))

    @cached_property
    def listed(self) -> dict[str, RosterMember]:
        return {code_key(member.badge): member for member in self.roster.members}

    @cached_property
    def unlisted(self) -> dict[str, OwnBadge]:
        return {key: badge for key, badge in self.own.items() if key not in self.listed}

    @property
    def changed_at(self) -> datetime | None:
        return self.roster.changed_at

    def person(self, badge: str) -> Person | None:
        """As the roster has them, or else as the first of their tables does."""
        key = code_key(badge)
        return self._listed_as(key) or (self.own[key].first if key in self.own else None)

    def listing(self, people: Iterable[Person]) -> RosterPlan:
        """Adds them, or changes their names and roles. A list never enables anyone."""
        changes, cautions = [], []
        for person in people:
            before, own = self._listed_as(person.key), self.unlisted.get(person.key)
            if before:
                person = before._replace(name=person.name, role=person.role)
            elif own:
                person = person._replace(enabled=any(each.enabled for each in own.at.values()))
            if person != before:
                changes.append(RosterChange(before, person))
            if own and own.differs_from(person):
                cautions.append(
                    f"Clash: {person.badge} is {own.described}. The roster will stand, "
                    "and where the name or the role changes, the PIN there stops working."
                )
            if not person.enabled:
                is_reissued = before and before.name != person.name
                cautions.append(f"{person.badge} stays disabled{', and loses its PIN' * bool(is_reissued)}.")
        return self._plan(changes, cautions)

    def switching(self, badge: str, *, enabled: bool) -> RosterPlan:
        key = code_key(badge)
        before = self._listed_as(key)
        if not (before or key in self.own):
            raise Mistake(f"Badge {badge!r:.50} is not on the roster, or at any table.")
        if not before and enabled and self.own[key].clashes:
            raise Mistake(
                f"Badge {badge} is {self.own[key].described}. Add it with the right name and role first."
            )
        after = (before or self.own[key].first)._replace(enabled=enabled)
        return self._plan([RosterChange(before, after, brought_in=not before)], [], enables=enabled)

    def bringing_in(self) -> RosterPlan:
        return self._plan([], [], bring_in=True)

    def _listed_as(self, key: str) -> Person | None:
        return Person.of(self.listed[key]) if key in self.listed else None

    def _plan(
        self,
        changes: list[RosterChange],
        cautions: list[str],
        *,
        enables: bool = False,
        bring_in: bool = False,
    ) -> RosterPlan:
        """The change that starts the roster also brings in the tables' own staff."""
        if bring_in or (changes and not self.listed):
            others = list(self._unlisted_but({change.after.key for change in changes}))
            changes += [
                RosterChange(None, each.first, brought_in=True) for each in others if not each.clashes
            ]
            cautions += [
                f"Clash: {each.first.badge} is {each.described}. It is left as it is, until you add it."
                for each in others
                if each.clashes
            ]
        after = {key: each.enabled for key, each in self.listed.items()}
        after |= {change.after.key: change.after.enabled for change in changes}
        if sum(after.values()) > MOST_STAFF:
            raise Mistake(f"A roster holds at most {MOST_STAFF:,} people who are enabled.")
        people = [each for change in changes for each in (change.before, change.after) if each]
        people += (
            own
            for each in changes
            if (badge := self.unlisted.get(each.after.key))
            for own in badge.at.values()
        )
        return RosterPlan(
            tuple(changes), tuple(cautions), enables, all(each.role == "dealer" for each in people)
        )

    def _unlisted_but(self, keys: set[str]) -> Iterator[OwnBadge]:
        return (badge for key, badge in self.unlisted.items() if key not in keys)


def change_roster(pit: Pit, plan: RosterPlan) -> None:
    if not (pit.me.manages or (pit.me.supervises and plan.only_dealers)):
        raise NotAllowed(
            "That takes a manager. The floor looks after dealers only, once the roster is started."
        )
    with pit.database.in_turn() as connection:
        now = {key: Person.of(each) for key, each in members_by_key(pit.database, connection).items()}
        for change in plan.changes:
            if now.get(change.after.key) != change.before:
                raise Mistake(
                    f"Someone has just changed badge {change.after.badge}. Nothing was done: try again."
                )
        people = [change.after for change in plan.changes]
        # One's own badge goes last, since changing it may end one's right to change the others.
        people.sort(key=lambda person: pit.me.has_badge(person.badge))
        add_people(pit.database, connection, pit.me.name, people, enables=plan.enables)
        if pit.me.role == "owner" and not pit.database.address.file:
            enrolment.grant_again(connection, {person.key for person in people})
