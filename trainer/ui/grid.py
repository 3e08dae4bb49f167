"""Rows under headings. Only the rows in sight are drawn, so thousands stay quick."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from typing import Any, Generic, TypeVar

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtGui import QColor, QKeyEvent
from PySide6.QtWidgets import QHeaderView, QTableView, QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import tooltip

Row = TypeVar("Row")
Index = QModelIndex | QPersistentModelIndex
_ROWS_MEASURED = 60
_WIDEST_NAME = 16  # in digits of the text
_PADDING = 20


@dataclass(frozen=True)
class Column(Generic[Row]):
    title: str
    text: Callable[[Row], str]
    is_figure: bool = False
    is_coloured: bool = False  # by its sign


class _Model(QAbstractTableModel):
    def __init__(self, columns: Sequence[Column[Any]], parent: QWidget) -> None:
        super().__init__(parent)
        self.columns = columns
        self.rows: Sequence[Any] = ()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.rows)

    def columnCount(self, parent: Index | None = None) -> int:
        return len(self.columns)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = 0) -> object:
        if orientation is Qt.Orientation.Vertical:
            return None
        if role == Qt.ItemDataRole.TextAlignmentRole:
            return _alignment(self.columns[section])
        return self.columns[section].title if role == Qt.ItemDataRole.DisplayRole else None

    def data(self, index: Index, role: int = 0) -> object:
        column, row = self.columns[index.column()], self.rows[index.row()]
        match role:
            case Qt.ItemDataRole.DisplayRole:
                return " ".join(column.text(row).split())
            case Qt.ItemDataRole.TextAlignmentRole:
                return _alignment(column)
            case Qt.ItemDataRole.ToolTipRole if not column.is_figure and column.text(row):
                return tooltip(column.text(row))
            case Qt.ItemDataRole.ForegroundRole if column.is_coloured:
                return QColor({"+": colors().good, "−": colors().bad}.get(column.text(row)[0], colors().text))
        return None


def _alignment(column: Column[Any]) -> Qt.AlignmentFlag:
    side = Qt.AlignmentFlag.AlignRight if column.is_figure else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter


class RowGrid(QTableView):
    def __init__(self, name: str, columns: Sequence[Column[Any]], stretched: int) -> None:
        super().__init__()
        self._model, self._stretched = _Model(columns, self), stretched
        self.setModel(self._model)
        self.setAccessibleName(name)
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.setStyleSheet("QTableView::item { padding: 0 4px }")
        self.verticalHeader().hide()
        self.horizontalHeader().setHighlightSections(False)
        self.horizontalHeader().setMinimumSectionSize(60)
        self.horizontalHeader().setSectionResizeMode(stretched, QHeaderView.ResizeMode.Stretch)

    def show_rows(self, rows: Sequence[Any]) -> None:
        self._model.beginResetModel()
        self._model.rows = rows
        self._model.endResetModel()
        self.fit_columns()

    def spare_padding(self) -> int:
        """For each column but the stretched one."""
        return 0

    def fit_columns(self) -> None:
        metrics, rows = self.fontMetrics(), self._model.rows
        digit = metrics.horizontalAdvance("0")
        for place, column in enumerate(self._model.columns):
            if place != self._stretched:
                texts = [column.title, *map(column.text, rows[:_ROWS_MEASURED])]
                width = min(max(map(metrics.horizontalAdvance, texts)), _WIDEST_NAME * digit)
                width = max(width + _PADDING, self.horizontalHeader().sectionSizeHint(place))
                self.setColumnWidth(place, width + self.spare_padding())

    def selected(self) -> list[Any]:
        ranges = self.selectionModel().selection().toList()
        places = {place for each in ranges for place in range(each.top(), each.bottom() + 1)}
        return [self._model.rows[place] for place in sorted(places)]

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Delete, Qt.Key.Key_Backspace):
            event.ignore()
        else:
            super().keyPressEvent(event)
