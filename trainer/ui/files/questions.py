"""What the user has to say about a file before it can be read."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QWidget

from trainer.formats.sheets.source import Account
from trainer.ui.picker import Picker
from trainer.ui.widgets import label

_ACROSS = 2
_ONE_LINE = 32  # characters


class Questions(QWidget):
    answered = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.answers: dict[str, str] = {}
        self.pickers: dict[str, Picker] = {}  # by the question's text
        self._labels: dict[str, QLabel] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(14)

    def ask(self, account: Account) -> None:
        """Answered questions stay, so that an answer can be changed."""
        for text in self.pickers.keys() - account.asked.keys():
            for widget in (self.pickers.pop(text), self._labels.pop(text)):
                widget.hide()
                widget.deleteLater()
        for place, (text, question) in enumerate(account.asked.items()):
            if text not in self.pickers:
                self._labels[text], self.pickers[text] = label(text), Picker(text)
                self.pickers[text].picked.connect(partial(self._take, text))
            picker, choices = self.pickers[text], {"": "Choose…", **question.choices}
            if [picker.itemData(each) for each in range(picker.count())] != list(choices):  # an earlier answer changed
                picker.offer(choices, account.answer(question))
            row, column = divmod(place, _ACROSS)
            self._grid.addWidget(self._labels[text], row, 2 * column)
            self._grid.addWidget(self.pickers[text], row, 2 * column + 1)
            self._grid.setColumnStretch(2 * column + 1, 1)
            self._labels[text].setWordWrap(len(text) > _ONE_LINE)

    @property
    def is_in_use(self) -> bool:
        """Each arrow key or letter picks an answer, so the focus must stay until the user moves on."""
        return any(picker.hasFocus() for picker in self.pickers.values())

    def focus_next(self) -> None:
        if self.is_in_use:
            return
        if waiting := [picker for picker in self.pickers.values() if not picker.currentData()]:
            waiting[0].setFocus()

    def _take(self, text: str, answer: str) -> None:
        self.answers[text] = answer
        self.answered.emit()
