"""The Staff page's forms."""

from collections.abc import Callable
from typing import get_args

from pydantic import SecretStr
from PySide6.QtWidgets import QLineEdit, QPlainTextEdit, QWidget

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.pins import read_pin
from dealer_assist.pit.roster import Person
from dealer_assist.pit.staff_list import read_person
from dealer_assist.pit.staffing import RosterPlan
from dealer_assist.table.api.commands import refuse_if
from dealer_assist.table.api.fields import PIN_LENGTH, Role
from dealer_assist.table.handlers.pins import why_refused_as_pin
from ui.pit.parts.code_field import code_field
from ui.pit.parts.form import FormDialog
from ui.pit.parts.widgets import choice, field, labelled
from ui.wording import counted


def ask_for_a_person(
    parent: QWidget, person: Person | None, typed: Callable[[Person], object], *, dealers_only: bool
) -> None:
    badge, name = (
        code_field("Badge", "Type it, or swipe the card"),
        field("Name", person.name if person else ""),
    )
    role = choice("Role", ["Dealer"] if dealers_only else [each.capitalize() for each in get_args(Role)])
    role.setCurrentText(person.role.capitalize() if person else "Dealer")

    def confirm() -> None:
        typed(read_person(person.badge if person else badge.text(), name.text(), role.currentText()))

    title, verb = (f"Change badge {person.badge}", "Change") if person else ("Add to the roster", "Add")
    fields = map(labelled, (name, role) if person else (badge, name, role))
    FormDialog(parent, title, "It holds at every live table.", *fields, verb=verb, act=confirm).open()


def ask_for_a_pin(parent: QWidget, person: Person, chosen: Callable[[SecretStr], object]) -> None:
    first, again = field("New PIN", longest=40), field("The same again", longest=40)
    for each in (first, again):
        each.setEchoMode(QLineEdit.EchoMode.Password)

    def confirm() -> None:
        if first.text() and not again.text():
            again.setFocus()
            raise Mistake("Key it again.")
        typed, retyped = first.text(), again.text()
        first.clear()
        again.clear()
        first.setFocus()
        if typed != retyped:
            raise Mistake("The two PINs differ. Key both again.")
        refuse_if(why_refused_as_pin(pin := read_pin(typed), person.badge))
        chosen(pin)

    about = f"Let {person.name} key it, and look away. It is {PIN_LENGTH}, and works at every table."
    fields = labelled(first), labelled(again)
    FormDialog(parent, f"A PIN for badge {person.badge}", about, *fields, verb="Set PIN", act=confirm).open()


def show_plan(parent: QWidget, plan: RosterPlan, agreed: Callable[[], object]) -> None:
    if len(plan.lines) == 1:
        FormDialog(
            parent,
            "Change the roster",
            f"{plan.changes[0]}, at every table.",
            verb="Make the change",
            act=agreed,
        ).open()
        return
    lines = QPlainTextEdit("\n".join([*plan.cautions, *map(str, plan.changes)]), readOnly=True)
    lines.setAccessibleName("Changes")
    about = f"Nothing has changed yet. This makes {counted(len(plan.changes), 'change')}, at every table."
    form = FormDialog(parent, "Change the roster", about, lines, verb="Make the changes", act=agreed)
    form.resize(860, 560)
    form.open()
