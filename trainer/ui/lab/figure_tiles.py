"""Tiles in as many columns as have room."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QGridLayout, QWidget

_GAP = 8


class FigureTiles(QWidget):
    def __init__(self, tiles: Sequence[QWidget], most_columns: int) -> None:
        super().__init__()
        self._tiles, self._most, self.columns = tiles, most_columns, 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self._arrange()

    def minimumSizeHint(self) -> QSize:
        return QSize(self._width_needed(1), self._grid.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def _width_needed(self, columns: int) -> int:
        widths = [tile.minimumSizeHint().width() for tile in self._tiles]
        return sum(max(widths[column::columns]) for column in range(columns)) + _GAP * (columns - 1)

    def _arrange(self) -> None:
        columns = next((each for each in range(self._most, 1, -1) if self._width_needed(each) <= self.width()), 1)
        if columns != self.columns:
            self.columns = columns
            for place, tile in enumerate(self._tiles):
                self._grid.removeWidget(tile)
                self._grid.addWidget(tile, *divmod(place, columns))
            for column in range(self._most):
                self._grid.setColumnStretch(column, int(column < columns))
