"""A few fields and one button, over the window. A mistake is said beside what was typed, which stays."""

import re
from collections.abc import Callable
from contextlib import suppress
from datetime import datetime

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QLayout, QLineEdit, QWidget

from dealer_assist.game.money import Money
from dealer_assist.game.notation import Notation
from dealer_assist.mistakes import Mistake
from dealer_assist.table.api.fields import LONGEST_REASON
from ui.pit.parts.widgets import STRETCH, Text, button, column, field, labelled, row
from ui.typed_amounts import read_amount
from ui.widgets import theme

A_TIME = "21:30, or 2030-03-01 21:30"
_THOUSANDS = re.compile(r",(?=[0-9]{3}\b)")


class FormDialog(QDialog):
    def __init__(
        self,
        parent: QWidget,
        title: str,
        about: str,
        *fields: QWidget | QLayout,
        verb: str,
        act: Callable[[], object],
    ) -> None:
        super().__init__(parent)
        self._act, self._mistake = act, Text("", colour=theme.RED, wrap=True)
        confirm = button(verb, self._confirm, main=True)
        confirm.setDefault(True)
        heading = Text(title, 21, bold=True), Text(about, colour=theme.MUTED, wrap=True)
        layout = column(
            *heading, *fields, self._mistake, row(STRETCH, button("Cancel", self.reject), confirm)
        )
        layout.setContentsMargins(24, 20, 24, 20)
        self.setLayout(layout)
        self.setWindowTitle(title)
        self.setMinimumWidth(480)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)

    def _confirm(self) -> None:
        try:
            self._act()
        except Mistake as mistake:
            self._mistake.say(str(mistake))
        else:
            self.accept()


def ask_for_a_reason(
    parent: QWidget,
    title: str,
    about: str,
    *fields: QWidget,
    why: str,
    verb: str,
    act: Callable[[str], object],
) -> None:
    """`why` is said to someone who gives none."""
    reason = field("Reason", longest=LONGEST_REASON)

    def confirm() -> None:
        if not (words := reason.text().split()):
            raise Mistake(f"Give a reason. {why}")
        act(" ".join(words))

    FormDialog(parent, title, about, *map(labelled, (*fields, reason)), verb=verb, act=confirm).open()


def amount_in(typed: QLineEdit, notation: Notation) -> Money | None:
    """None if it is empty."""
    try:
        return read_amount(typed.text(), notation) if typed.text().strip() else None
    except Mistake as mistake:
        raise Mistake(f"{typed.accessibleName()}: {mistake}") from None


def number_in(typed: QLineEdit, most: int) -> int | None:
    """None if it is empty."""
    if not (text := _THOUSANDS.sub("", typed.text().strip())):
        return None
    # int() refuses thousands of digits.
    with suppress(ValueError):
        if text.isdecimal() and 1 <= int(text) <= most:
            return int(text)
    raise Mistake(f"{typed.accessibleName()} is a number from 1 to {most:,}.")


def time_in(typed: QLineEdit) -> datetime | None:
    """By this machine's clock. A time with no date is today's."""
    if not (text := typed.text().strip()):
        return None
    if "-" not in text:
        text = f"{datetime.now().astimezone():%Y-%m-%d} {text.replace('.', ':').zfill(5)}"
    try:
        return datetime.fromisoformat(text).astimezone()
    # Windows raises OSError for a time before 1970.
    except (ValueError, OverflowError, OSError):
        raise Mistake(f"{typed.accessibleName()} is a time, such as {A_TIME}.") from None
