"""The Drills page: choose one, set it up, run it."""

from itertools import pairwise
from typing import Any

from PySide6.QtWidgets import QComboBox, QHBoxLayout, QSizePolicy, QStackedWidget, QVBoxLayout, QWidget

from trainer.drills.registry import DRILLS
from trainer.drills.script import LENGTH, Drill
from trainer.practice.score import lately
from trainer.ui.context import Context
from trainer.ui.form import OptionsForm
from trainer.ui.paint.stage import Stage
from trainer.ui.practice.menu import DrillMenu
from trainer.ui.practice.samples import SAMPLES
from trainer.ui.practice.view import RunView
from trainer.ui.widgets import WIDEST, Panel, button, label, scrolling

_LATEST = 50  # answers


def _glimpse(name: str) -> Stage:
    stage = Stage()
    stage.setAccessibleName("An example")
    stage.setMinimumSize(200, 110)
    stage.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
    stage.show_picture(SAMPLES[name])
    return stage


class DrillsPage(QStackedWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.menu, first = context, DrillMenu(), next(iter(DRILLS.values()))
        self._name, self._about, self.record = label("", "title"), label(""), label("", "muted")
        self._start = button("Start", primary=True)
        self._cards, self._options = scrolling(self.menu), scrolling(QWidget())
        panel = Panel()
        for each in (self._name, self._about, self.record):
            panel.body.addWidget(each)
        panel.body.addWidget(self._options, 1)
        panel.body.addWidget(self._start)
        panel.setMaximumHeight(640)
        side, columns = QVBoxLayout(), QHBoxLayout()
        side.addWidget(panel, 1)
        side.addStretch()
        columns.setSpacing(16)
        columns.addWidget(self._cards, 1)
        columns.addLayout(side, 1)
        sheet, self._front = QWidget(), QWidget()
        sheet.setMaximumWidth(WIDEST)
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(label("Drills", "title"))
        rows.addWidget(label("Choose with the arrow keys, and start with Space. Tab leads to the options.", "muted"))
        rows.addSpacing(12)
        rows.addLayout(columns, 1)
        margins = QHBoxLayout(self._front)
        margins.setContentsMargins(24, 20, 24, 20)
        margins.addWidget(sheet)
        self.view = RunView(context, first)
        self.addWidget(self._front)
        self.addWidget(self.view)
        self.menu.chosen.connect(self._show_options)
        self.menu.opened.connect(self._open_chosen)
        self._start.clicked.connect(self._open_chosen)
        self.view.left.connect(self._show_menu)
        self.menu.choose(first.name)
        self._show_menu()

    def enter(self) -> None:
        self.view.refresh() if self.currentWidget() is self.view else self._show_record()

    def open(self, drill: Drill[Any]) -> None:
        self.menu.choose(drill.name)
        self.view.open(drill)
        self.setCurrentWidget(self.view)
        self.setFocusProxy(self.view)
        self.view.setFocus()

    def _open_chosen(self) -> None:
        self._start.setFocus()  # so that a field still being edited is applied
        self.open(DRILLS[self.menu.current])

    def _show_menu(self) -> None:
        self.setCurrentWidget(self._front)
        self.setFocusProxy(self.menu.cards[self.menu.current])
        self.setFocus()
        self._show_record()

    def _show_record(self) -> None:
        system = self._context.settings.setup.system.name
        self.record.setText(lately(self._context.store.recent(_LATEST, drill=self.menu.current, system=system)))

    def _show_options(self, name: str) -> None:
        drill, card = DRILLS[name], self.menu.cards[name]
        self._name.setText(drill.title)
        self._about.setText(drill.about)
        self._show_record()
        self.form = OptionsForm(self._context.settings.options(drill), last=LENGTH)
        self.form.changed.connect(lambda options: self._context.settings.set_options(drill, options))
        for control in self.form.controls.values():
            if isinstance(control, QComboBox):
                control.setMinimumWidth(min(230, control.sizeHint().width()))
        sheet = QWidget()
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(self.form)
        if name in SAMPLES:
            rows.addWidget(_glimpse(name), 1)
        self._options.setWidget(sheet)
        sheet.setAutoFillBackground(False)
        self._cards.ensureWidgetVisible(card)
        self.setFocusProxy(card)
        for before, after in pairwise([card, *self.form.controls.values(), self._start]):
            self.setTabOrder(before, after)
