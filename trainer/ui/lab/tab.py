"""What every tab of the Lab has: findings, and perhaps a few controls of its own."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.lab.bench import Lab
from trainer.library.table import Table
from trainer.library.table_words import obstacle
from trainer.pricing.price import Price, Priced, sharpening_answers
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.options import LabOptionsForm
from trainer.ui.lab.work import WorkStrip
from trainer.ui.widgets import scrolling, set_role


class LabTab(QWidget):
    """The page calls a tab only while it is on show.

    A tab that changes the trial or an option emits `edited`. The page then calls `show_controls` and `follow_trial`,
    as it does when the tab comes into view. It calls `rest` when the tab goes out of view.
    """

    edited = Signal()
    needs_results = True  # whether the page deals the game on trial for it, and calls `display` as that sharpens
    needs_money = False  # whether it has nothing to show once the bankroll is gone

    def __init__(self, lab: Lab, invitation: str) -> None:
        super().__init__()
        self.lab = lab
        self.controls: QWidget | None = None  # the page shows them at its side
        self.findings, self.invitation, self.verdict = QWidget(), explained(invitation, "muted"), explained("")
        self.work = WorkStrip()  # the page shows it at its foot
        self._forms: list[LabOptionsForm] = []
        self._invitation = invitation
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.invitation.setMargin(24)
        self.body = QVBoxLayout(self.findings)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(8)
        self.body.addWidget(self.verdict)
        self._findings_area = scrolling(self.findings)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addWidget(self.invitation)
        column.addWidget(self._findings_area)
        self.show_findings(False)

    def options_form(self, *keys: str) -> LabOptionsForm:
        form = LabOptionsForm(self.lab.settings, *keys)
        form.changed.connect(self.edited)
        self._forms.append(form)
        return form

    def show_controls(self) -> None:
        for form in self._forms:
            form.follow_settings()

    def follow_trial(self) -> None:
        """A tab with work of its own starts it here, with `self.work.follow`."""

    def rest(self) -> None:
        self.work.stop()

    def display(self, trial: Priced) -> None:
        """Shows the figures that have been found for the trial."""

    def show_findings(self, any_found: bool) -> None:
        self._findings_area.setVisible(any_found)
        self.invitation.setVisible(not any_found)

    def show_instead(self, text: str) -> None:
        self.work.stop()
        self.invitation.setText(text)
        self.show_findings(False)

    def refuses(self, *tables: Table) -> bool:
        """It says so where a plan cannot be played at its table."""
        if why := next(filter(None, map(obstacle, tables)), ""):
            self.show_instead(why)
        else:
            self.invitation.setText(self._invitation)
        return bool(why)

    def judge(self, text: str, role: str = "") -> None:
        self.verdict.setText(text)
        set_role(self.verdict, role)


WORKING = "The figures are on their way."


class AskingTab(LabTab):
    needs_results = False
    _subject: object = None

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, WORKING)
        self.work.refused.connect(self.show_instead)

    def ask(self, subject: object, question: Callable[[Price], Iterable[Any]]) -> None:
        """The answer to another subject stays in its place, greyed out, until this one has begun to come."""
        rounds = self.lab.options.rounds
        subject = subject, rounds
        if subject != self._subject:
            self._subject = subject
            self.findings.setEnabled(False)
        self.work.follow(subject, partial(sharpening_answers, question, rounds), self._take)

    def show_answer(self, parts: list[Any]) -> None:
        raise NotImplementedError

    def _take(self, parts: list[Any]) -> None:
        self.findings.setEnabled(True)
        self.show_findings(True)
        self.show_answer(parts)
