"""A spreadsheet's sessions as they were read, and which of them are new."""

from collections.abc import Callable
from fractions import Fraction

from PySide6.QtCore import QAbstractTableModel, QModelIndex, QPersistentModelIndex, Qt
from PySide6.QtWidgets import QTableView

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.base.words import short_date
from trainer.history.journal.entry import JournalEntry
from trainer.journal.files.adding import Compared

_Index = QModelIndex | QPersistentModelIndex
_ROOT = QModelIndex()
_WIDEST = 220  # pixels, for a long name


def _money(amount: Fraction | float | None, signed: bool = False) -> str:
    return "" if amount is None else money_text(amount, signed)


_COLUMNS: dict[str, Callable[[JournalEntry], str]] = {
    "Date": lambda entry: short_date(entry.date),
    "Casino": lambda entry: entry.casino,
    "Game": lambda entry: entry.game,
    "Hours": lambda entry: shown(entry.hours) if entry.hours else "",
    "Buy-in": lambda entry: _money(entry.buy_in),
    "Cash-out": lambda entry: _money(entry.cash_out),
    "Result": lambda entry: money_text(entry.result, signed=True),
    "Expected": lambda entry: _money(entry.expected, signed=True),
    "Notes": lambda entry: " ".join(entry.notes.split()),
}
_HEADINGS = ("Status", *_COLUMNS)
_FIGURES = ("Hours", "Buy-in", "Cash-out", "Result", "Expected")


class _Rows(QAbstractTableModel):
    compared: Compared

    def rowCount(self, parent: _Index = _ROOT) -> int:
        return len(self.compared)

    def columnCount(self, parent: _Index = _ROOT) -> int:
        return len(_HEADINGS)

    def headerData(self, section: int, orientation: Qt.Orientation, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if orientation != Qt.Orientation.Horizontal:
            return None
        return _HEADINGS[section] if role == Qt.ItemDataRole.DisplayRole else _alignment(section, role)

    def data(self, index: _Index, role: int = Qt.ItemDataRole.DisplayRole) -> object:
        if role != Qt.ItemDataRole.DisplayRole:
            return _alignment(index.column(), role)
        entry, status = self.compared[index.row()]
        return _COLUMNS[_HEADINGS[index.column()]](entry) if index.column() else status.value


def _alignment(column: int, role: int) -> Qt.AlignmentFlag | None:
    side = Qt.AlignmentFlag.AlignRight if _HEADINGS[column] in _FIGURES else Qt.AlignmentFlag.AlignLeft
    return side | Qt.AlignmentFlag.AlignVCenter if role == Qt.ItemDataRole.TextAlignmentRole else None


class SessionsPreview(QTableView):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The sessions as they were read")
        self.setSelectionBehavior(QTableView.SelectionBehavior.SelectRows)
        self.setTabKeyNavigation(False)
        self.setShowGrid(False)
        self.setWordWrap(False)
        self.verticalHeader().hide()
        self.horizontalHeader().setStretchLastSection(True)
        self.horizontalHeader().setResizeContentsPrecision(50)

    def show_rows(self, compared: Compared) -> None:
        rows = _Rows(self)
        rows.compared = compared
        self.setModel(rows)
        for column in range(len(_HEADINGS) - 1):
            self.resizeColumnToContents(column)
            self.setColumnWidth(column, min(self.columnWidth(column) + 12, _WIDEST))
