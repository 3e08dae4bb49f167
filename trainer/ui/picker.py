"""A drop-down list of named things."""

from collections.abc import Mapping

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QWheelEvent
from PySide6.QtWidgets import QComboBox, QStyledItemDelegate

_NARROWEST = 20  # in digits of the text


class DropDown(QComboBox):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        """Qt would take a shortcut that is not on offer, such as Alt+D, for the first letter of a choice."""
        is_shortcut = event.modifiers() == Qt.KeyboardModifier.AltModifier and event.text().isalnum()
        event.ignore() if is_shortcut else super().keyPressEvent(event)


class Picker(DropDown):
    picked = Signal(str)  # by the user

    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setItemDelegate(QStyledItemDelegate(self))  # the default one ignores the stylesheet
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.setMinimumContentsLength(14)
        self.setMaxVisibleItems(16)
        self.activated.connect(lambda place: self.picked.emit(self.itemData(place)))

    def offer(self, titles: Mapping[str, str], chosen: str) -> None:
        self.clear()
        for name, title in titles.items():
            self.addItem(title, name)
        self.setCurrentIndex(max(0, self.findData(chosen)))

    def minimumSizeHint(self) -> QSize:
        """A long title is cut short before it pushes its neighbours out of a small window."""
        least = super().minimumSizeHint()
        return QSize(min(least.width(), _NARROWEST * self.fontMetrics().horizontalAdvance("0")), least.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        super().wheelEvent(event) if self.hasFocus() else event.ignore()
