"""A field for a badge or player number, which may be typed or swiped."""

from PySide6.QtWidgets import QLineEdit

from dealer_assist.table.api.codes import code_in
from ui.pit.parts.widgets import field

_THREE_TRACKS = 230
"""The characters on a whole magnetic stripe."""
_SENTINELS = 2
"""The signs that a reader types before and after a number."""


def code_field(name: str, hint: str = "") -> QLineEdit:
    made = field(name, hint=hint, longest=_THREE_TRACKS)

    def hide_a_name(text: str) -> None:
        more_than_a_number = len(text.strip()) > len(code_in(text)) + _SENTINELS
        made.setEchoMode(QLineEdit.EchoMode.Password if more_than_a_number else QLineEdit.EchoMode.Normal)

    def keep_the_number() -> None:
        if (code := code_in(made.text())) != made.text():
            made.setText(code)
            # Selected, so that a second track or the next card replaces it.
            made.selectAll()

    made.textChanged.connect(hide_a_name)
    made.editingFinished.connect(keep_the_number)
    return made
