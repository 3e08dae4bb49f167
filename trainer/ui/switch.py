"""A row of small buttons that chooses one of several views."""

from collections.abc import Iterable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QButtonGroup, QWidget

from trainer.ui.widgets import button, in_a_row


class Switch(QWidget):
    changed = Signal()

    def __init__(self, name: str, titles: Iterable[str]) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.buttons = [button(title) for title in titles]
        self._group, row = QButtonGroup(self), in_a_row(*self.buttons)
        row.setContentsMargins(0, 0, 0, 0)
        self.setLayout(row)
        for place, choice in enumerate(self.buttons):
            choice.setCheckable(True)
            choice.setProperty("role", "view")
            self._group.addButton(choice, place)
        self.buttons[0].setChecked(True)
        self._group.idToggled.connect(self._tell)

    @property
    def place(self) -> int:
        return self._group.checkedId()

    def _tell(self, _place: int, is_chosen: bool) -> None:
        if is_chosen:
            self.changed.emit()
