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
from trainer.ui.widgets import button, label

_UNTAUGHT_NAMES = {
    Skill.PLAY: "plays",
    Skill.RUNNING_COUNT: "the running count",
    Skill.TRUE_COUNT: "the true count",
    Skill.BET: "bets",
    Skill.INDEX: "indices",
}


class LevelPicker(QWidget):
    chosen = Signal()

    def __init__(self, context: Context, takes_focus: bool = True) -> None:
        super().__init__()
        self._context = context
        self.buttons = [button(level.title) for level in LEVELS]
        self.about = label("", "help")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(4)
        for level, each in zip(LEVELS, self.buttons, strict=True):
            each.setCheckable(True)
            each.setAccessibleName(f"Level: {level.title}")
            each.setToolTip(f"{level.about} At the table, V goes to the next level.")
            each.setFocusPolicy(Qt.FocusPolicy.StrongFocus if takes_focus else Qt.FocusPolicy.NoFocus)
            each.clicked.connect(partial(self._choose, level))
            row.addWidget(each)
        row.addSpacing(8)
        row.addWidget(self.about, 1)
        self.level = LEVELS[0]

    def show_level(self, untaught: Collection[Skill]) -> None:
        self.level = level_of(self._context.settings.options(TABLE), untaught)
        for level, each in zip(LEVELS, self.buttons, strict=True):
            each.setChecked(level is self.level)
        self.about.setText(_about_untaught(untaught) if untaught else self.level.about)

    def choose_next(self) -> None:
        self._choose(level_after(self.level))

    def _choose(self, level: TableLevel, _checked: bool = False) -> None:
        settings = self._context.settings
        settings.set_options(TABLE, level.applied_to(settings.options(TABLE)))
        self.show_level(self._context.runs.untaught())
        self.chosen.emit()


def _about_untaught(untaught: Collection[Skill]) -> str:
    names = [name for skill, name in _UNTAUGHT_NAMES.items() if skill in untaught]
    return f"We do not grade {listed(names, 'or')} until the course has taught you. Choose Practice to be graded now."
