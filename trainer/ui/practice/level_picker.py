"""Chooses the table's level in one click, and says what it means."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.base.words import listed
from trainer.drills.skills import Skill
from trainer.drills.table.levels import LEVELS, TableLevel, level_after, level_of
from trainer.drills.table.play import TABLE
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import button

_UNTAUGHT_NAMES = {
    Skill.PLAY: "plays",
    Skill.RUNNING_COUNT: "running counts",
    Skill.TRUE_COUNT: "true counts",
    Skill.BET: "bets",
    Skill.INDEX: "indices",
}


class LevelPicker(QWidget):
    chosen = Signal()

    def __init__(self, context: Context, at_the_table: bool = False) -> None:
        """`about` is for the page to place. The table has little room, and shows it only to a newcomer."""
        super().__init__()
        self._context = context
        self._at_the_table = at_the_table
        self.buttons = [button(level.title) for level in LEVELS]
        self.about = explained("", "help")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for level, each in zip(LEVELS, self.buttons, strict=True):
            each.setCheckable(True)
            each.setAccessibleName(f"Level: {level.title}")
            each.setToolTip(f"{level.about} At the table, V goes to the next level.")
            each.setFocusPolicy(Qt.FocusPolicy.NoFocus if at_the_table else Qt.FocusPolicy.StrongFocus)
            each.clicked.connect(partial(self._choose, level))
            row.addWidget(each)
        row.addStretch()
        self.level = LEVELS[0]

    def show_level(self, untaught: Collection[Skill]) -> None:
        self.level = level_of(self._context.settings.options(TABLE), untaught)
        for level, each in zip(LEVELS, self.buttons, strict=True):
            each.setChecked(level is self.level)
        self.about.setText(_about_untaught(untaught) if untaught else self.level.about)
        self.about.setVisible(bool(untaught) or not self._at_the_table)

    def choose_next(self) -> None:
        self._choose(level_after(self.level))

    def _choose(self, level: TableLevel, _checked: bool = False) -> None:
        settings = self._context.settings
        settings.set_options(TABLE, level.applied_to(settings.options(TABLE)))
        self.show_level(self._context.runs.untaught())
        self.chosen.emit()


def _about_untaught(untaught: Collection[Skill]) -> str:
    names = [name for skill, name in _UNTAUGHT_NAMES.items() if skill in untaught]
    return f"Until the course teaches them, we do not grade {listed(names, 'or')}. Practice grades it all."
