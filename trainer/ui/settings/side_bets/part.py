"""What the parts of the editor share: typed fields, and the reason why one is refused."""

from collections.abc import Callable

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QLabel,
    QLineEdit,
    QWidget,
)

from trainer.base.errors import InputError
from trainer.library.setup import Setup
from trainer.ui.announcing import announce
from trainer.ui.widgets import label, reveal

_FIELD = 10  # digits of the text


def say_or_hide(shown: QLabel, text: str) -> None:
    shown.setText(text)
    shown.setVisible(bool(text))


def number_field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setMaximumWidth(_FIELD * field.fontMetrics().horizontalAdvance("0"))
    return field


class EditorPart(QWidget):
    """A part of the editor. It shows why a typed edit is refused, until that has been mended."""

    edited = Signal(object)  # the new setup

    def __init__(self, name: str, setup: Setup) -> None:
        super().__init__()
        self.name, self.setup, self.problem = name, setup, label("", "bad")
        self.problem.hide()
        self._refused: dict[QLineEdit, str] = {}

    def _take_from(self, field: QLineEdit, typed: Callable[[Setup, str], Setup]) -> None:
        def take() -> None:
            if not field.isModified():
                return
            try:
                setup = typed(self.setup, field.text())
            except InputError as error:
                self._refused = {field: error.in_form} | {
                    key: why for key, why in self._refused.items() if key != field
                }
                self._show_problem()
                reveal(self.problem)
                announce(self.problem, self.problem.text())
                return
            self._drop_edit(field)
            self.edited.emit(setup)

        field.editingFinished.connect(take)

    def _show(self, field: QLineEdit, text: str) -> None:
        """What is being typed stays, unless the value has changed."""
        if not field.isModified() or field.property("shown") != text:
            self._drop_edit(field)
            field.setProperty("shown", text)
            if field.text() != text:
                field.setText(text)

    def _drop_edit(self, field: QLineEdit) -> None:
        field.setModified(False)
        self._refused.pop(field, None)
        self._show_problem()

    def _show_problem(self) -> None:
        why = next(iter(self._refused.values()), "")
        say_or_hide(self.problem, why and f"✗ This is not used yet. {why}")
