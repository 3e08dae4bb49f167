"""The Lab: what a game is worth, how to bet it, and what changes that."""

from importlib import import_module
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.counting.betting import Betting
from trainer.lab.bench import Lab
from trainer.lab.experiments import Experiment, own
from trainer.lab.words import describe
from trainer.profile.lab_options import LabOptions
from trainer.profile.rule_sets import RuleSets
from trainer.ui.context import Context
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.best_ramp import BestRampTab
from trainer.ui.lab.compare import CompareTab
from trainer.ui.lab.parts import LabTab, form_for
from trainer.ui.lab.strip import RunStrip
from trainer.ui.lab.worth import WorthTab
from trainer.ui.table_picker import TablePicker
from trainer.ui.widgets import label


class LabPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.lab = lab = Lab(context.settings, RuleSets(context.store))
        self._context = context
        self.readiness: Any = None
        self.setAccessibleName("Lab")
        self.table_picker = TablePicker(context)
        self.table_picker.switched.connect(self.enter)
        context.settings.plan_on_trial = self._plan_on_trial
        self.game, self.tabs, self.strip = label("", "muted"), QTabWidget(), RunStrip("Run")
        self.stale = label("Your game or plan has changed, so these results are out of date. Run it again.", "warn")
        self.worth, self.bankroll, self.best_ramp = WorthTab(lab), BankrollTab(lab), BestRampTab(lab)
        self.compare, self._readiness_tab = CompareTab(lab), QWidget()
        titled = {"Worth": self.worth, "Risk": self.bankroll, "Best ramp": self.best_ramp, "Compare": self.compare}
        for title, tab in titled.items():
            self.tabs.addTab(tab, title)
            tab.edited.connect(self._show_tab)
        self.tabs.addTab(self._readiness_tab, "Readiness")
        self.tabs.tabBar().setAccessibleName("Views of the Lab")
        self.tabs.currentChanged.connect(self._show_tab)
        self.length = form_for(lab.options, "millions")
        self.length.helps["millions"].hide()  # the strip beside it has more room for this
        self.length.changed.connect(self._set_length)
        self.strip.wanted.connect(self._start)
        self.strip.found.connect(self._take_results)
        self.game.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        top, bottom, column = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        top.addWidget(label("Lab", "title"))
        top.addWidget(self.table_picker)
        top.addWidget(self.game, 1)
        strips = QVBoxLayout()
        strips.addWidget(self.strip)
        strips.addWidget(self.compare.strip)
        bottom.addLayout(strips, 1)
        bottom.addWidget(self.length)
        column.setContentsMargins(24, 16, 20, 8)
        column.setSpacing(8)
        column.addLayout(top)
        column.addWidget(self.tabs, 1)
        column.addWidget(self.stale)
        column.addLayout(bottom)
        self.setFocusProxy(self.tabs)

    def enter(self) -> None:
        self.lab.follow_settings()
        if self.lab.stale:
            self.strip.cancel()
        self._show_tab()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        strip = self._own_strip
        if strip and event.key() == Qt.Key.Key_Space and not event.isAutoRepeat():
            strip.button.click()
        else:
            super().keyPressEvent(event)

    @property
    def _own_strip(self) -> RunStrip | None:
        tab = self.tabs.currentWidget()
        return self.compare.strip if tab is self.compare else self.strip if isinstance(tab, LabTab) else None

    def _plan_on_trial(self) -> Betting:
        self.lab.follow_settings()
        return self.lab.betting

    def _show_strips(self) -> None:
        """A run stays in sight on every tab until it ends."""
        for strip in (self.strip, self.compare.strip):
            strip.setVisible(strip is self._own_strip or strip.jobs.busy)

    def _start(self) -> None:
        self.lab.begin()
        self.strip.start(Experiment([own(self.lab)], self.lab.rounds))

    def _take_results(self) -> None:
        experiment = self.strip.experiment
        self.lab.results = experiment.found[0] if experiment and experiment.found else None
        if isinstance(self.tabs.currentWidget(), LabTab):
            self._show_tab()
        else:
            self._show_strips()

    def _set_length(self, options: LabOptions) -> None:
        self.lab.settings.set_lab_options(options)
        self._show_tab()

    def _show_tab(self) -> None:
        tab, lab = self.tabs.currentWidget(), self.lab
        self.game.setText(describe(lab.settings.setup))
        self._show_strips()
        self.length.setVisible(isinstance(tab, LabTab))
        if self.length.value != lab.options:
            self.length.set_value(lab.options)
        if not isinstance(tab, LabTab):
            self.stale.hide()
            self._show_readiness()
            return
        if lab.stale:
            self.strip.cancel()
        tab.show_controls()
        stale = self.compare.stale if tab is self.compare else bool(lab.results) and lab.stale
        self.stale.setVisible(stale)
        tab.findings.setEnabled(not stale)
        if not stale or tab is self.compare:  # old counts cannot price the bets of a new game
            tab.display()

    def _show_readiness(self) -> None:
        if self.readiness is None:
            self.readiness = import_module("trainer.ui.lab.readiness").ReadinessPanel(self._context)
            holder = QVBoxLayout(self._readiness_tab)
            holder.setContentsMargins(0, 12, 0, 0)
            holder.addWidget(self.readiness)
        self.readiness.enter()
