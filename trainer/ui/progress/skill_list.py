"""Every skill's level, and what the chosen one needs next."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout

from trainer.base.words import sentences
from trainer.coach import overview_wording as words
from trainer.coach.overview import SkillStanding
from trainer.drills.registry import DRILLS
from trainer.ui.context import Navigator
from trainer.ui.glossary.terms import explained
from trainer.ui.progress.levels_dialog import LevelsDialog
from trainer.ui.progress.skill_row import SkillHeadings, SkillRow
from trainer.ui.widgets import Panel, button, label


class SkillList(Panel):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        self.rows: list[SkillRow] = []
        self.heading = label("", "heading")
        self.how = button("How levels are earned")
        self.detail = explained("")
        self.drill = button("Drill it")
        self.setAccessibleName("Your skills")
        self.how.clicked.connect(self._explain_levels)
        self.drill.clicked.connect(self._drill_chosen)

        top = QHBoxLayout()
        top.addWidget(self.heading, 1)
        top.addWidget(self.how)
        self._list = QVBoxLayout()
        self._list.setSpacing(0)
        bottom = QHBoxLayout()
        bottom.addWidget(self.detail, 1)
        bottom.addWidget(self.drill)
        self.body.setSpacing(6)
        self.body.addLayout(top)
        self.body.addWidget(SkillHeadings())
        self.body.addLayout(self._list, 1)
        self.body.addLayout(bottom)

    def display(self, system_title: str, skills: Sequence[SkillStanding], chosen: SkillStanding) -> None:
        self.heading.setText(f"Your skills in {system_title}")
        # Room for the longest detail, so that choosing a row does not move the others.
        self.detail.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        for row in self.rows:
            row.setParent(None)
            row.deleteLater()
        self.rows = [SkillRow(skill) for skill in skills]
        for row in self.rows:
            self._list.addWidget(row)
            row.toggled.connect(partial(self._describe, row.skill))
            row.setChecked(row.skill is chosen)
        for before, after in pairwise([self.how, *self.rows, self.drill]):
            self.setTabOrder(before, after)

    def _describe(self, skill: SkillStanding, is_chosen: bool) -> None:
        if is_chosen:
            title = skill.track.title
            self.detail.setText(sentences(words.record(skill), words.change(skill), words.goal(skill)))
            self.drill.setAccessibleName(f"Drill it: {title}")

    def _drill_chosen(self) -> None:
        chosen = next(row.skill for row in self.rows if row.isChecked())
        self._navigator.drill_wanted.emit(DRILLS[chosen.track.drill])

    def _explain_levels(self) -> None:
        LevelsDialog(self, [row.skill.track for row in self.rows]).open()
