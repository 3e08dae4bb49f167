"""The team's code words, to be edited."""

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QGridLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.counting.code_words import LONGEST, MEANINGS, CodeWords
from trainer.profile.settings import Settings
from trainer.ui.announcing import announce
from trainer.ui.widgets import label, one_line, reveal

_ROWS = 7


class CodeWordsForm(QWidget):
    """A word that clashes with another stays on show unsaved, so that two can be swapped."""

    def __init__(self, settings: Settings) -> None:
        super().__init__()
        self._settings, self._saved = settings, settings.code_words
        self.fields = [QLineEdit(word) for word in self._saved.words]
        self.problem = label("", "bad")
        self.problem.hide()
        grid = QGridLayout()
        grid.setSpacing(6)
        for place, (meaning, field, usual) in enumerate(zip(MEANINGS, self.fields, CodeWords().words, strict=True)):
            column, row = divmod(place, _ROWS)
            name = one_line(meaning)
            name.setContentsMargins(18 * bool(column), 0, 0, 0)
            grid.addWidget(name, row, 2 * column, Qt.AlignmentFlag.AlignRight)
            grid.addWidget(field, row, 2 * column + 1)
            field.setMaxLength(LONGEST)
            field.setAccessibleName(f"The word for {meaning}")
            field.setToolTip(f"The usual word is “{usual}”.")
            field.editingFinished.connect(self.save)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 6)
        rows.addWidget(label("Your team's code words", "heading"))
        rows.addLayout(grid)
        rows.addWidget(self.problem)

    def save(self) -> bool:
        """Whether the words on show are now the saved ones."""
        typed, problem = [field.text() for field in self.fields], ""
        try:
            words = CodeWords.of(typed)
        except InputError as error:
            words, problem = self._saved.with_those_that_fit(typed), f"✗ {error.in_form} The other words are saved."
        self._settings.change_code_words(self._saved, words)
        self._saved = words
        self.problem.setText(problem)
        self.problem.setVisible(bool(problem))
        if problem:
            reveal(self.problem)
            announce(self.problem, problem)
        return not problem
