"""Lists and grids that cost only what is on the screen, and keep their place as they change."""

from collections.abc import Callable, Sequence
from html import escape
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QShowEvent
from PySide6.QtWidgets import (
    QAbstractItemView,
    QHeaderView,
    QListView,
    QStyle,
    QStyledItemDelegate,
    QStyleOptionViewItem,
    QTableView,
)

from ui.reports.document import Grid

_T = TypeVar("_T")
_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_Role = Qt.ItemDataRole


class Rows(QAbstractTableModel, Generic[_T]):
    """`words` gives a row's cells, for a grid or a screen reader. Columns are named as a `Grid`'s are."""

    def __init__(self, words: Callable[[_T], Sequence[str]], columns: Sequence[str] = ("",)) -> None:
        super().__init__()
        self.rows: list[_T] = []
        self._words, self._heading = words, Grid("", columns, ())

    def show(self, rows: Sequence[_T]) -> None:
        old, new = len(self.rows), len(rows)
        changed = [index for index, (was, now) in enumerate(zip(self.rows, rows, strict=False)) if was != now]
        if new > old:
            self.beginInsertRows(_ROOT, old, new - 1)
        elif new < old:
            self.beginRemoveRows(_ROOT, new, old - 1)
        self.rows = list(rows)
        if new > old:
            self.endInsertRows()
        elif new < old:
            self.endRemoveRows()
        self._announce(changed)

    def _announce(self, changed: Sequence[int]) -> None:
        last = self.columnCount() - 1
        if changed and last:
            self.dataChanged.emit(self.index(changed[0], 0), self.index(changed[-1], last))
        else:
            # Qt repaints one item by itself, but the whole view for a range.
            for index in (self.index(row, 0) for row in changed):
                self.dataChanged.emit(index, index)

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return 0 if parent.isValid() else len(self.rows)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(self._heading.columns)

    def data(self, index: _Index, role: int = _Role.DisplayRole) -> Any:
        if role in (_Role.DisplayRole, _Role.AccessibleTextRole):
            return self._words(self.rows[index.row()])[index.column()]
        if role == _Role.ToolTipRole:
            # Escaped, since Qt would render any text that looks like HTML.
            return f"<p>{escape(self.data(index))}</p>"
        return self._alignment(index.column()) if role == _Role.TextAlignmentRole else None

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = _Role.DisplayRole) -> Any:
        if orientation == Qt.Orientation.Vertical:
            return None
        if role == _Role.DisplayRole:
            return self._heading.headings[section]
        return self._alignment(section) if role == _Role.TextAlignmentRole else None

    def _alignment(self, column: int) -> Qt.AlignmentFlag:
        side = Qt.AlignmentFlag.AlignRight if self._heading.numeric[column] else Qt.AlignmentFlag.AlignLeft
        return side | Qt.AlignmentFlag.AlignVCenter


_CELL_MARGINS = 24


class GridView(QTableView):
    """The last column takes the room that is left, and with `wrap` as many lines as it needs."""

    def __init__(self, name: str, columns: Sequence[str], *, wrap: bool = False) -> None:
        super().__init__()
        self.cells: Rows[Sequence[str]] = Rows(lambda cells: cells, columns)
        self.setModel(self.cells)
        self.setAccessibleName(name)
        self.setShowGrid(False)
        self.setWordWrap(wrap)
        self.setTabKeyNavigation(False)
        self.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        self.setSelectionMode(QAbstractItemView.SelectionMode.SingleSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        across, down = self.horizontalHeader(), self.verticalHeader()
        across.setStretchLastSection(True)
        across.setHighlightSections(False)
        across.setResizeContentsPrecision(20)
        across.setMaximumSectionSize(420)
        down.hide()
        down.setMinimumSectionSize(30)
        down.setDefaultSectionSize(30)
        if wrap:
            down.setSectionResizeMode(QHeaderView.ResizeMode.ResizeToContents)
            across.sectionResized.connect(self.resizeRowsToContents)

    def show_rows(self, rows: Sequence[Sequence[str]]) -> None:
        if rows != self.cells.rows:
            self.cells.show(rows)
            self._fit()

    def showEvent(self, event: QShowEvent) -> None:
        """Column widths depend on the window's style, which the grid has only once it is shown."""
        self._fit()
        self.scrollTo(self.currentIndex())

    def _fit(self) -> None:
        for column in range(self.cells.columnCount() - 1):
            self.resizeColumnToContents(column)
            # Qt measures only the rows in sight.
            longest = max((str(cells[column]) for cells in self.cells.rows), key=len, default="")
            needed = self.fontMetrics().horizontalAdvance(longest) + _CELL_MARGINS
            self.setColumnWidth(column, max(self.columnWidth(column), needed))


class PaintedList(QListView, Generic[_T]):
    """`paint` is given a row, its box, and whether the pointer or the keyboard is on it."""

    def __init__(
        self, name: str, words: Callable[[_T], str], paint: Callable[[QPainter, _T, QRectF, bool], None]
    ) -> None:
        super().__init__()
        self.items: Rows[_T] = Rows(lambda item: [words(item)])
        self.item_size, self.paint_item = QSize(1, 1), paint
        self.setModel(self.items)
        self.setItemDelegate(_Painter(self))
        self.setAccessibleName(name)
        self.setUniformItemSizes(True)
        self.setSelectionMode(QAbstractItemView.SelectionMode.NoSelection)
        self.setVerticalScrollMode(QAbstractItemView.ScrollMode.ScrollPerPixel)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.viewport().setAttribute(Qt.WidgetAttribute.WA_Hover)

    def size_of(self, item: _T) -> QSize:
        return self.item_size

    def dataChanged(self, top_left: _Index, bottom_right: _Index, roles: Sequence[int] = ()) -> None:
        """Most changes leave every size as it was, so the list is spared being laid out again."""
        QAbstractItemView.dataChanged(self, top_left, bottom_right, roles)


class _Painter(QStyledItemDelegate):
    def __init__(self, view: PaintedList[Any]) -> None:
        super().__init__(view)
        self._view = view

    def sizeHint(self, option: QStyleOptionViewItem, index: _Index) -> QSize:
        return self._view.size_of(self._view.items.rows[index.row()])

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: _Index) -> None:
        lit = option.state & (QStyle.StateFlag.State_MouseOver | QStyle.StateFlag.State_HasFocus)
        painter.save()
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        self._view.paint_item(painter, self._view.items.rows[index.row()], QRectF(option.rect), bool(lit))
        painter.restore()
