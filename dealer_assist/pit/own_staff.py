"""The staff that the tables added for themselves, and where the tables disagree about a badge."""

from dataclasses import dataclass

from dealer_assist.pit.copies import Copy, branches_by_table, current
from dealer_assist.pit.database import PitDatabase
from dealer_assist.pit.roster import Person
from dealer_assist.table.api.codes import code_in, code_key, name_key
from dealer_assist.table.model.staff import StaffAdded, StaffDisabled, StaffEnabled
from dealer_assist.table.storage.upgrades import read_event

_KINDS = [each.kind for each in (StaffAdded, StaffDisabled, StaffEnabled)]


@dataclass(frozen=True, slots=True)
class OwnBadge:
    """One badge, as each table that added it has it."""

    at: dict[str, Person]

    @property
    def first(self) -> Person:
        return next(iter(self.at.values()))

    @property
    def clashes(self) -> bool:
        return self.differs_from(self.first)

    def differs_from(self, person: Person) -> bool:
        return any(
            _name_role_and_standing(each) != _name_role_and_standing(person) for each in self.at.values()
        )

    @property
    def described(self) -> str:
        tables: dict[str, list[str]] = {}
        for table, each in self.at.items():
            who = f"{each.name}, {each.role}{', disabled' * (not each.enabled)}"
            tables.setdefault(who, []).append(table)
        return "; ".join(f"{who}, at {', '.join(where)}" for who, where in tables.items())


def _name_role_and_standing(person: Person) -> tuple[object, ...]:
    return name_key(person.name), person.role, person.enabled


def own_staff(database: PitDatabase) -> dict[str, OwnBadge]:
    """Of the live tables, by each badge's key."""
    with database.transaction() as connection:
        families = branches_by_table(connection)
    found: dict[str, OwnBadge] = {}
    for table, family in sorted(families.items()):
        if not (copy := Copy.of(database, current(family), family)).practice:
            for person in _staff_in(copy):
                found.setdefault(code_key(person.badge), OwnBadge({})).at[table] = person
    return found


def _staff_in(copy: Copy) -> list[Person]:
    people: dict[str, Person] = {}
    for event in map(read_event, copy.pick(_KINDS)):
        match event:
            case StaffAdded(badge, name, role):
                people[badge] = Person(code_in(badge) or badge, name, role)
            case StaffDisabled(badge) | StaffEnabled(badge) if badge in people:
                people[badge] = people[badge]._replace(enabled=isinstance(event, StaffEnabled))
    # An earlier version could store one badge in two forms. The one that is enabled stands for both.
    return sorted(people.values(), key=lambda person: person.enabled)
