"""What every tab of the Lab has: findings, beside a panel of controls."""

from collections.abc import Callable, Iterable
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QScrollArea, QSpinBox, QStackedWidget, QVBoxLayout, QWidget

from trainer.base.options import options_of
from trainer.lab.bench import Lab
from trainer.library.table import Table
from trainer.library.table_words import obstacle
from trainer.pricing.price import Price, Priced, sharpening_answers
from trainer.profile.options import LabOptions
from trainer.ui.form import OptionsForm
from trainer.ui.glossary.terms import explained
from trainer.ui.lab.work import WorkStrip
from trainer.ui.widgets import Panel, scrolling, set_role

_SIDE = 37  # the width of the controls, in digits of the text


def form_for(options: Any, *keys: str) -> OptionsForm:
    form = OptionsForm(options, skip=[key for key in options_of(type(options)) if key not in keys])
    for control in form.controls.values():
        if isinstance(control, QSpinBox):
            control.setMinimumWidth(100)  # a spin box would ask for room for its longest value
    return form


class LabTab(QWidget):
    """Findings beside a panel of controls. The page calls a tab only while it is on show.

    A tab that changes the trial or an option emits `edited`. The page then calls `show_controls` and `follow_trial`,
    as it does when the tab comes into view. It calls `rest` when the tab goes out of view.
    """

    edited = Signal()
    needs_results = True  # whether the page deals the game on trial for it, and calls `display` as that sharpens

    def __init__(self, lab: Lab, controls: str, invitation: str) -> None:
        super().__init__()
        self.lab, self.side = lab, Panel(controls)
        self.findings, self.invitation, self.verdict = QWidget(), explained(invitation, "muted"), explained("")
        self.work = WorkStrip()  # the page shows it at its foot
        self._forms: list[OptionsForm] = []
        self._invitation = invitation
        self.invitation.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.invitation.setMargin(24)
        self.side.body.setContentsMargins(12, 10, 12, 10)
        self.side.body.setSpacing(6)
        self.body = QVBoxLayout(self.findings)
        self.body.setContentsMargins(0, 0, 0, 0)
        self.body.setSpacing(8)
        self.body.addWidget(self.verdict)
        self._side_area = scrolling(self.side)
        self._findings_area = scrolling(self.findings)
        self._sides = QStackedWidget()
        self._sides.addWidget(self._side_area)
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 12, 0, 0)
        row.setSpacing(12)
        row.addWidget(self._sides)
        row.addWidget(self.invitation, 1)
        row.addWidget(self._findings_area, 1)
        self.show_findings(False)
        self.side.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:  # a control has come or gone
            self._share_width()
        return False

    def showEvent(self, event: QShowEvent) -> None:
        self._share_width()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._share_width()

    def _share_width(self) -> None:
        """The controls grow with the text, but leave most of a small window to the findings."""
        comfortable = min(_SIDE * self.fontMetrics().horizontalAdvance("0"), self.width() * 2 // 5)
        area = self._sides.currentWidget()
        assert isinstance(area, QScrollArea)
        panel = area.widget()
        assert panel
        least = panel.minimumSizeHint().width() + area.verticalScrollBar().sizeHint().width()
        self._sides.setFixedWidth(max(comfortable, least))

    def show_at_the_side(self, area: QScrollArea | None) -> None:
        """In the place of the tab's own controls, which come back with None."""
        area = area or self._side_area
        if area is not self._sides.currentWidget():
            self._sides.addWidget(area)
            self._sides.setCurrentWidget(area)
        self._share_width()

    def lead_to(self, last: QWidget, first: QWidget) -> None:
        """Brings these controls into view, once they have been laid out, and puts the cursor in the first."""
        first.setFocus()
        for control in (last, first):
            QTimer.singleShot(0, self, partial(self._side_area.ensureWidgetVisible, control))

    def add_options(self, *keys: str) -> OptionsForm:
        form = form_for(self.lab.options, *keys)
        form.changed.connect(self._set_options)
        self._forms.append(form)
        self.side.body.addWidget(form)
        return form

    def show_controls(self) -> None:
        for form in self._forms:
            if form.value != self.lab.options:
                form.set_value(self.lab.options)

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

    def _set_options(self, options: LabOptions) -> None:
        self.lab.settings.set_lab_options(options)
        self.edited.emit()


WORKING = "The figures are on their way."


class AskingTab(LabTab):
    needs_results = False
    _subject: object = None

    def __init__(self, lab: Lab, controls: str, invitation: str) -> None:
        super().__init__(lab, controls, invitation)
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
