"""People as they are typed, and a list of staff as a spreadsheet saves it."""

import re
from collections.abc import Collection
from pathlib import Path
from typing import Any, get_args

from pydantic import ValidationError

from dealer_assist.csv_files import CsvFormat, CsvRow, as_typed
from dealer_assist.mistakes import Form, Mistake, explain
from dealer_assist.pit.roster import Person
from dealer_assist.table.api.fields import Badge, Name, Role
from dealer_assist.table.handlers.staff import why_refused_as_badge

_LIST = CsvFormat(
    required=("badge", "name", "role"),
    most_characters=1_000_000,
    synonyms={
        **dict.fromkeys(("badge number", "badge no", "badge no.", "badge id", "badge #"), "badge"),
        "full name": "name",
    },
)
_ROLES = {**{role: role for role in get_args(Role)}, "floor supervisor": "floor"}
_TAKEN_FOR_A_NUMBER = re.compile(r"\d[.,]\d+E\+\d+|\dE\+\d+|\d+[.,]0+|\d{1,3}(,\d{3})+", re.IGNORECASE)
_AS_TEXT = "Format that column as text, type the badges again and save"


class _Named(Form):
    badge: Badge
    name: Name


def read_person(badge: str, name: str, role: str) -> Person:
    typed: dict[str, Any] = {"badge": badge, "name": " ".join(name.split()), "role": " ".join(role.split())}
    if empty := [what for what, text in typed.items() if not text.strip()]:
        raise Mistake(f"The {empty[0]} is missing.")
    if (role := typed.pop("role").lower()) not in _ROLES:
        raise Mistake(f"The role is dealer, floor, manager or surveillance, and not {role!r:.40}.")
    try:
        named = _Named(**typed)
    except ValidationError as error:
        raise Mistake(f"The {explain(error)}.") from None
    if why := why_refused_as_badge(named.badge):
        raise Mistake(why)
    return Person(named.badge, named.name, _ROLES[role])


def read_staff_list(path: Path, known: Collection[str]) -> list[Person]:
    """`known` are the keys of the badges already in use."""
    try:
        rows = _LIST.read(path)
    except OSError as error:
        raise Mistake(f"Cannot read {path}: {error.strerror}.") from None
    except ValueError as error:
        raise Mistake(f"Cannot read {path}: {error}.") from None
    with_zeros = {key.lstrip("0"): key for key in known if key.isdigit() and key.startswith("0")}
    people: dict[str, tuple[int, Person]] = {}
    for row in rows:
        try:
            person = _person_in(row)
            if person.key not in known and person.key in with_zeros:
                raise Mistake(
                    f"Is {person.badge} badge {with_zeros[person.key]}, without its zeros? {_AS_TEXT}."
                )
            line, first = people.setdefault(person.key, (row.line, person))
            if (first.name, first.role) != (person.name, person.role):
                raise Mistake(f"Badge {person.badge} is also on line {line}, as {first.name}, {first.role}.")
        except Mistake as mistake:
            raise Mistake(f"{path.name}, line {row.line}: {mistake} Nothing was changed.") from None
    if not people:
        raise Mistake(f"{path.name} has its headings, and nobody under them.")
    return [person for _, person in people.values()]


def _person_in(row: CsvRow) -> Person:
    if row.overflows:
        raise Mistake("It has more cells than there are headings. Put a name that has a comma in quotes.")
    if _TAKEN_FOR_A_NUMBER.fullmatch(badge := as_typed(row.cells["badge"])):
        raise Mistake(f"The spreadsheet has written the badge as the number {badge}. {_AS_TEXT}.")
    return read_person(badge, row.cells["name"], row.cells["role"])
