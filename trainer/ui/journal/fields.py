"""The Journal's fields for typing."""

from collections.abc import Callable, Sequence
from datetime import date
from typing import TypeVar

from PySide6.QtCore import QStringListModel, Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QCompleter, QLineEdit

from trainer.base.errors import InputError
from trainer.history.journal.entry import LONGEST_NAME
from trainer.journal.typed import read_day

T = TypeVar("T")


class EntryField(QLineEdit):
    def __init__(self, name: str, example: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setPlaceholderText(example)
        self.setMaxLength(LONGEST_NAME)

    @property
    def tidy(self) -> str:
        return " ".join(self.text().split())

    def read(self, parse: Callable[[str], T]) -> T | None:
        """None if it is empty. If it raises InputError, the field has the focus."""
        try:
            return parse(self.tidy) if self.tidy else None
        except InputError as error:
            raise self.fault(error.in_form) from None

    def fault(self, message: str) -> InputError:
        self.take_focus()
        return InputError(message)

    def take_focus(self) -> None:
        self.setFocus()
        self.selectAll()

    def suggest(self, text: str) -> None:
        """What the user typed stays, and so does a field that they cleared."""
        if not self.isModified() and text != self.text():
            self.setText(text)
            self.selectAll() if self.hasFocus() else self.home(False)


class DateField(EntryField):
    def __init__(self) -> None:
        super().__init__("Date", "today")
        self.setToolTip("Type a date such as 6 Mar or 2026-03-06, or yesterday.")

    def day(self, opened: date | None = None) -> date:
        """The day that was `opened` is taken as it is, since an imported one may lie ahead."""
        if opened and self.tidy == opened.isoformat():
            return opened
        return self.read(lambda text: read_day(text, date.today())) or date.today()


class CompletedField(EntryField):
    """It completes a known name as it is typed."""

    typed = Signal()

    def __init__(self, name: str, example: str, names: Sequence[str] = ()) -> None:
        super().__init__(name, example)
        self.names = QStringListModel(names, self)
        completer = QCompleter(self.names, self)
        completer.setCaseSensitivity(Qt.CaseSensitivity.CaseInsensitive)
        completer.setCompletionMode(QCompleter.CompletionMode.InlineCompletion)
        self.setCompleter(completer)
        self._is_edited = False
        self.textEdited.connect(self._note_edit)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        self._is_edited = False
        super().keyPressEvent(event)
        if self._is_edited:  # the completion follows `textEdited`, and Qt takes it for text that the program set
            self.setModified(True)
            self.typed.emit()

    def _note_edit(self) -> None:
        self._is_edited = True
        self.typed.emit()
