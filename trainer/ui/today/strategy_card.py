"""Asks once which strategy the user learned, so that a play from their book is never marked wrong."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QGridLayout, QVBoxLayout

from trainer.game.rules import Rules
from trainer.library.books import Book, books
from trainer.profile.learned import BACKGROUNDS, KEPT, NEW, OTHER, Background
from trainer.ui.context import Context
from trainer.ui.today.parts import LaidOutButton
from trainer.ui.widgets import Panel, label

_COLUMNS = 3
_WHY = "Your plays are graded by the strategy that you choose. You can change it later in Settings › Counting."


def _graded_by(book: Book, rules: Rules) -> str:
    if book.suits(rules):
        return f"You are now graded by {book.title}."
    return f"In blackjack you are graded by {book.title}. In {rules.differences.title}, computed indices stand in."


class BackgroundButton(LaidOutButton):
    def __init__(self, background: Background) -> None:
        lines = QVBoxLayout()
        super().__init__(lines)
        self.setAccessibleName(background.title)
        self.setAccessibleDescription(background.about)
        title = label(background.title)
        title.setStyleSheet("font-weight: 600")
        lines.setContentsMargins(12, 8, 8, 8)
        lines.setSpacing(1)
        lines.addWidget(title)
        lines.addWidget(label(background.about, "muted"))
        lines.addStretch()


class StrategyCard(Panel):
    answered = Signal(str)  # what to tell the user
    course_wanted = Signal()

    def __init__(self, context: Context, has_history: bool) -> None:
        super().__init__("Which strategy did you learn?")
        self._context = context
        may_keep = has_history or context.learned.has_own_setup
        self.answers = {name: BackgroundButton(each) for name, each in BACKGROUNDS.items() if may_keep or name != KEPT}
        grid = QGridLayout()
        for place, (name, answer) in enumerate(self.answers.items()):
            answer.clicked.connect(partial(self._answer, name))
            grid.addWidget(answer, *divmod(place, _COLUMNS))
            grid.setColumnStretch(place % _COLUMNS, 1)
        self.body.setSpacing(6)
        self.body.addWidget(label(_WHY, "muted"))
        self.body.addSpacing(2)
        self.body.addLayout(grid)

    def _answer(self, name: str, _checked: bool = False) -> None:
        self._context.learned.answer(name)
        if name == NEW:
            self.course_wanted.emit()
            return
        chosen = books().get(BACKGROUNDS[name].chart)
        rules = self._context.settings.setup.rules
        self.answered.emit(_graded_by(chosen, rules) if chosen else "")
        if name == OTHER:
            self._context.navigator.counting_settings_wanted.emit()
