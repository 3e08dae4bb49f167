"""Chooses the table's level, and says what it means."""

from collections.abc import Collection
from functools import partial

from PySide6.QtCore import QPoint, Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QMenu, QWidget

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


class _LevelChooser(QWidget):
    """`about` is for the page to place."""

    chosen = Signal()

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.level = LEVELS[0]
        self.about = explained("", "help")
        self._row = QHBoxLayout(self)
        self._row.setContentsMargins(0, 0, 0, 0)
        self._row.setSpacing(4)

    def show_level(self, untaught: Collection[Skill]) -> None:
        self.level = level_of(self._context.settings.options(TABLE), untaught)
        self.about.setText(_about_untaught(untaught) if untaught else self.level.about)

    def choose_next(self) -> None:
        self._choose(level_after(self.level))

    def _choose(self, level: TableLevel, _checked: bool = False) -> None:
        settings = self._context.settings
        settings.set_options(TABLE, level.applied_to(settings.options(TABLE)))
        self.show_level(self._context.runs.untaught())
        self.chosen.emit()


class LevelPicker(_LevelChooser):
    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.buttons = [button(level.title) for level in LEVELS]
        for level, each in zip(LEVELS, self.buttons, strict=True):
            each.setCheckable(True)
            each.setAccessibleName(f"Level: {level.title}")
            each.setToolTip(f"{level.about} At the table, V goes to the next level.")
            each.clicked.connect(partial(self._choose, level))
            self._row.addWidget(each)
        self._row.addStretch()

    def show_level(self, untaught: Collection[Skill]) -> None:
        super().show_level(untaught)
        for level, each in zip(LEVELS, self.buttons, strict=True):
            each.setChecked(level is self.level)


class LevelMenu(_LevelChooser):
    """For the table, which has little room, and shows `about` only to a newcomer."""

    def __init__(self, context: Context) -> None:
        super().__init__(context)
        self.name, self.menu = button(""), QMenu(self)
        self.name.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.name.clicked.connect(lambda: self.menu.popup(self.mapToGlobal(QPoint(0, self.height()))))
        self._row.addWidget(self.name)
        self.menu.setToolTipsVisible(True)
        self.choices = [self.menu.addAction(f"{level.title} level", partial(self._choose, level)) for level in LEVELS]
        for level, each in zip(LEVELS, self.choices, strict=True):
            each.setCheckable(True)
            each.setToolTip(level.about)

    def show_level(self, untaught: Collection[Skill]) -> None:
        super().show_level(untaught)
        self.name.setText(f"{self.level.title} ▾")
        self.name.setAccessibleName(f"Level: {self.level.title}")
        self.name.setToolTip(f"{self.level.about} V goes to the next level.")
        for level, each in zip(LEVELS, self.choices, strict=True):
            each.setChecked(level is self.level)
        self.about.setVisible(bool(untaught))


def _about_untaught(untaught: Collection[Skill]) -> str:
    names = [name for skill, name in _UNTAUGHT_NAMES.items() if skill in untaught]
    return f"Until the course teaches them, we do not grade {listed(names, 'or')}. The Practice level does."
