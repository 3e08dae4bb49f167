"""The Lab: what a game is worth, how to bet it, and what changes that."""

from collections.abc import Callable, Iterator
from functools import partial
from importlib import import_module
from typing import Any, TypeVar, cast

from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.lab.bench import Lab
from trainer.lab.words import NEVER_BETS
from trainer.library.table import Table
from trainer.pricing.price import Priced, price, sharpening
from trainer.pricing.runs import Deal, Report
from trainer.profile.options import LabOptions
from trainer.ui.context import Context
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.best_ramp import BestRampTab
from trainer.ui.lab.compare import CompareTab
from trainer.ui.lab.gains import GainsTab
from trainer.ui.lab.tab import LabTab, form_for
from trainer.ui.lab.trial_bar import TrialBar
from trainer.ui.lab.work import WorkStrip
from trainer.ui.lab.worth import WorthTab

T = TypeVar("T", bound=LabTab)
_TABS: dict[Callable[[Lab], LabTab], str] = {
    WorthTab: "Worth",
    BankrollTab: "Risk",
    BestRampTab: "Best ramp",
    CompareTab: "Compare",
    GainsTab: "What helps",
}


def _deal(trial: Table, own: Table, deal: Deal, report: Report) -> Iterator[list[Priced]]:
    """The trial, and with the last of it what the user trains."""
    for priced in sharpening(trial, deal, report):
        yield [priced]

    def report_own(_: str, share: float | None) -> None:
        report("Dealing the table and the plan that you train, to compare the trial with them.", share)

    if own.deal_id != trial.deal_id:
        yield [priced, price(own, deal, report_own)]


class LabPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.lab = lab = Lab(context.settings, context.store)
        self._context = context
        self.readiness: Any = None
        self.setAccessibleName("Lab")
        self.trial = TrialBar(lab)
        self.trial.edited.connect(self._show_tab)
        self.trial.news.connect(context.navigator.news)
        context.settings.plan_on_trial = lab.plan_to_keep
        self.tabs, self.work = QTabWidget(), WorkStrip()
        self._built: dict[int, LabTab] = {}
        self._strips = QVBoxLayout()
        self._strips.addWidget(self.work)
        for title in (*_TABS.values(), "Readiness"):
            holder = QWidget()
            QVBoxLayout(holder).setContentsMargins(0, 0, 0, 0)
            self.tabs.addTab(holder, title)
        self.tabs.tabBar().setAccessibleName("Views of the Lab")
        self.tabs.currentChanged.connect(self._change_tab)
        self.length = form_for(lab.options, "millions")
        self.length.changed.connect(self._set_length)
        bottom, column = QHBoxLayout(), QVBoxLayout(self)
        bottom.addLayout(self._strips, 1)
        bottom.addWidget(self.length)
        column.setContentsMargins(24, 16, 20, 8)
        column.setSpacing(8)
        column.addWidget(self.trial)
        column.addWidget(self.tabs, 1)
        column.addLayout(bottom)
        self.setTabOrder(self.trial.all_rules, self.length.controls["millions"])  # a tab's own controls come last
        self.worth = self.tab(WorthTab)

    def tab(self, kind: Callable[[Lab], T]) -> T:
        """Each is built when it is first wanted, so that the page opens quickly."""
        place = list(_TABS).index(kind)
        if place not in self._built:
            tab = self._built[place] = kind(self.lab)
            tab.edited.connect(self._show_tab)
            self._hold(place, tab)
            self._strips.addWidget(tab.work)
        return cast(T, self._built[place])

    def _hold(self, place: int, tab: QWidget) -> None:
        holder = self.tabs.widget(place)
        assert holder
        column = holder.layout()
        assert column
        column.addWidget(tab)
        tab.show()

    def _current(self) -> LabTab | None:
        """None for Readiness."""
        place = self.tabs.currentIndex()
        return self.tab(list(_TABS)[place]) if place < len(_TABS) else None

    def enter(self) -> None:
        self._show_tab()

    def show_tactics(self) -> None:
        self.tabs.setCurrentIndex(0)
        self._change_tab()
        self.worth.lead_to(self.worth.timing, self.worth.tactics.counts["enter_at"])

    def show_rivals(self) -> None:
        self.tab(CompareTab).choose_own_errors()
        self.tabs.setCurrentIndex(list(_TABS).index(CompareTab))

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.tabs.setFocus()  # as a focus proxy, it would make Tab skip the controls above it

    def showEvent(self, event: QShowEvent) -> None:
        self.enter()

    def hideEvent(self, event: QHideEvent) -> None:
        """The cores are left to whatever the user does next."""
        self.work.stop()
        for tab in self._built.values():
            tab.rest()

    def _set_length(self, options: LabOptions) -> None:
        self.lab.settings.set_lab_options(options)
        self._show_tab()

    def _change_tab(self) -> None:
        self.trial.all_rules.setChecked(False)  # or the rules would hide the controls of the tab just chosen
        self._show_tab()

    def _show_tab(self) -> None:
        if not self.isVisible():
            return
        tab, lab = self._current(), self.lab
        lab.follow_settings()
        self.trial.show_trial()
        self.trial.all_rules.setEnabled(tab is not None)
        self.length.setVisible(tab is not None)
        if self.length.value != lab.options:
            self.length.set_value(lab.options)
        for other in self._built.values():
            if other is not tab:
                other.rest()
        if tab is None:
            self.work.stop()
            self._show_readiness()
            return
        tab.show_controls()
        tab.show_at_the_side(self.trial.drawer if self.trial.all_rules.isChecked() else None)
        if tab.needs_results and not tab.refuses(lab.trial):
            own, deal = lab.settings.table, Deal(lab.options.rounds)
            self.work.follow((lab.trial.deal_id, own.deal_id, deal), partial(_deal, lab.trial, own, deal), self._take)
            self._display()
        else:
            self.work.stop()
        tab.follow_trial()

    def _take(self, found: list[Priced]) -> None:
        for priced in found:
            self.lab.take(priced)
        self._display()

    def _display(self) -> None:
        """Until a new game has figures, those of the last one stay in their places, greyed out."""
        tab = self._current()
        assert tab
        priced = self.lab.priced(self.lab.trial)
        tab.findings.setEnabled(priced is not None)
        if priced and not priced.figures.played_share:
            tab.show_instead(NEVER_BETS)
        elif priced:
            tab.display(priced)

    def _show_readiness(self) -> None:
        if self.readiness is None:
            self.readiness = import_module("trainer.ui.lab.readiness").ReadinessPanel(self._context)
            self.readiness.setContentsMargins(0, 12, 0, 0)
            self._hold(len(_TABS), self.readiness)
        self.readiness.trial_note.setVisible(self.lab.on_trial)
        self.readiness.enter()
