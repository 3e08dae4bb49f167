"""Widgets side by side, or one under another where the window is too narrow for its text size."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QSize
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

_GAP = 12


def stacked(*widgets: QWidget) -> QWidget:
    """One under another, each as tall as it needs to be."""
    holder = QWidget()
    column = QVBoxLayout(holder)
    column.setContentsMargins(0, 0, 0, 0)
    column.setSpacing(_GAP)
    for widget in widgets:
        column.addWidget(widget)
    column.addStretch(1)
    return holder


class Columns(QWidget):
    def __init__(self, columns: Sequence[QWidget], shares: Sequence[int] = ()) -> None:
        """`shares` are those of the width, side by side. They are equal unless given."""
        super().__init__()
        self._columns, self._shares = columns, shares or [1] * len(columns)
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._box.setContentsMargins(0, 0, 0, 0)
        self._box.setSpacing(_GAP)
        for column, share in zip(columns, self._shares, strict=True):
            self._box.addWidget(column, share)

    def minimumSizeHint(self) -> QSize:
        return QSize(max(self._least_widths()), self._box.minimumSize().height())

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self._arrange()
        return super().event(event)

    def _least_widths(self) -> list[int]:
        return [column.minimumSizeHint().width() for column in self._columns]

    def _arrange(self) -> None:
        side_by_side = sum(self._least_widths()) + _GAP * (len(self._columns) - 1) <= self.width()
        direction = QBoxLayout.Direction.LeftToRight if side_by_side else QBoxLayout.Direction.TopToBottom
        if direction != self._box.direction():
            self._box.setDirection(direction)
            for place, share in enumerate(self._shares):
                self._box.setStretch(place, share if side_by_side else 0)
