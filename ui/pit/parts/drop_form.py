"""Every table's tray in one gaming day, each with a field for the count room's drop."""

from collections.abc import Sequence
from datetime import date
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLineEdit, QScrollArea, QWidget

from dealer_assist.mistakes import Mistake
from dealer_assist.pit.signing import Drop
from dealer_assist.reports.sheets import Sheet
from ui.pit.parts.form import amount_in
from ui.pit.parts.widgets import Text, caption, field
from ui.widgets import theme
from ui.wording import Words, money, over_or_short

_HEADINGS = ("Table", "Buy-ins", "Count room's drop", "Win", "Short or over", "")
_RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter


class DropForm(QScrollArea):
    edited = Signal()
    finished = Signal()
    """Enter was pressed in the last field."""

    def __init__(self) -> None:
        super().__init__()
        self.setWidgetResizable(True)
        self._fields: list[tuple[Sheet, QLineEdit]] = []
        self._typed: dict[tuple[date, str, str], str] = {}
        """What has been typed and not yet entered, by day, table and currency."""

    def show_sheets(self, sheets: Sequence[Sheet]) -> None:
        focused = next((_key(sheet) for sheet, each in self._fields if each.hasFocus()), None)
        several = len({sheet.currency for sheet in sheets}) > 1
        grid, self._fields = QGridLayout(), []
        grid.setHorizontalSpacing(26)
        for across, heading in enumerate(_HEADINGS):
            grid.addWidget(caption(heading), 0, across, _RIGHT if across else Qt.AlignmentFlag.AlignLeft)
        for down, sheet in enumerate(sheets, 1):
            name = sheet.table + f" {sheet.currency}" * several
            drop = self._field(f"{name} drop", sheet)
            self._fields.append((sheet, drop))
            for across, each in enumerate(_cells(name, sheet, drop)):
                is_text = across in (0, len(_HEADINGS) - 1)
                grid.addWidget(each, down, across, Qt.AlignmentFlag.AlignLeft if is_text else _RIGHT)
        grid.setColumnStretch(len(_HEADINGS) - 1, 1)
        grid.setRowStretch(len(sheets) + 1, 1)
        rows = QWidget()
        rows.setObjectName("rows")
        rows.setLayout(grid)
        self.setWidget(rows)
        for sheet, each in self._fields:
            if _key(sheet) == focused:
                each.setFocus()

    @property
    def has_typing(self) -> bool:
        try:
            return bool(self.changes())
        except Mistake:
            return True

    def changes(self) -> list[tuple[Sheet, Drop]]:
        """Raises Mistake for an amount that cannot be read."""
        typed = ((sheet, amount_in(each, sheet.notation)) for sheet, each in self._fields)
        return [
            (sheet, Drop(sheet.table, sheet.currency, amount))
            for sheet, amount in typed
            if amount is not None and (sheet.whole["drop_is_estimate"] or amount != sheet.whole["drop"])
        ]

    def forget(self, day: date, entered: Sequence[Drop]) -> None:
        for drop in entered:
            self._typed.pop((day, drop.table, drop.currency), None)

    def _field(self, name: str, sheet: Sheet) -> QLineEdit:
        place = len(self._fields)
        made = field(name, self._typed.get(_key(sheet), _entered(sheet)), longest=40)
        made.textChanged.connect(partial(self._typed.__setitem__, _key(sheet)))
        made.setAlignment(_RIGHT)
        made.setFixedWidth(160)
        made.textChanged.connect(self.edited)
        made.returnPressed.connect(lambda: self._go_on_from(place))
        return made

    def _go_on_from(self, place: int) -> None:
        if place + 1 >= len(self._fields):
            self.finished.emit()
            return
        _, following = self._fields[place + 1]
        following.setFocus(Qt.FocusReason.TabFocusReason)
        self.ensureWidgetVisible(following)


def _key(sheet: Sheet) -> tuple[date, str, str]:
    return sheet.day, sheet.table, sheet.currency


def _entered(sheet: Sheet) -> str:
    return "" if sheet.whole["drop_is_estimate"] else sheet.notation.booked(sheet.whole["drop"])


def _cells(name: str, sheet: Sheet, drop: QLineEdit) -> list[QWidget]:
    day, notation = sheet.whole, sheet.notation
    if day["win"] is None:
        state, colour = "The tray is not counted yet", theme.AMBER
    elif day["drop_is_estimate"]:
        # A table that missed a count has more than one day's cash in this day's tray.
        start, end = map(Words({}, None, notation).time, (day["shifts"][0]["from"], day["shifts"][-1]["to"]))
        state, colour = f"No drop yet, for {start} to {end}", theme.AMBER
    else:
        was = f", in place of {money(day['drops'][-1]['replaces'], notation)}" * (len(day["drops"]) > 1)
        state, colour = f"By {day['drops'][-1]['approver']}{was}", theme.MUTED
    return [
        Text(name, 16, bold=True),
        Text(money(day["buy_ins"], notation), 16),
        drop,
        Text(money(day["win"], notation), 16),
        Text(
            over_or_short(day["difference"], notation), 16, theme.AMBER if day["difference"] else theme.TEXT
        ),
        Text(state, 14, colour),
    ]
