"""The Lab: what a game is worth, how to bet it, and what changes that."""

from collections.abc import Callable, Iterator
from fractions import Fraction
from functools import partial
from typing import TypeVar, cast

from PySide6.QtGui import QFocusEvent, QHideEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.lab.bench import Lab
from trainer.lab.words import NEVER_BETS, NO_BANKROLL
from trainer.library.table import Table
from trainer.pricing.price import Priced, price, sharpening
from trainer.pricing.runs import Deal, Report
from trainer.ui.bankroll import BankrollReader
from trainer.ui.context import Context
from trainer.ui.lab.bankroll import BankrollTab
from trainer.ui.lab.best_ramp import BestRampTab
from trainer.ui.lab.compare import CompareTab
from trainer.ui.lab.gains import GainsTab
from trainer.ui.lab.side import TrialSide
from trainer.ui.lab.tab import WORKING, LabTab
from trainer.ui.lab.trial_bar import TrialBar
from trainer.ui.lab.work import WorkStrip
from trainer.ui.lab.worth import WorthTab
from trainer.ui.widgets import tab_after
from trainer.ui.zoom import ZoomedMargins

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
        ZoomedMargins(self)
        self.lab = lab = Lab(context.settings, context.store)
        self.setAccessibleName("Lab")
        self.trial, self.side = TrialBar(lab), TrialSide(lab)
        self.reader = BankrollReader(self, context)
        self.reader.changed.connect(self._follow_bankroll)
        self._money: tuple[bool, Fraction | None] = False, None  # `_real_money`, as it was last shown
        self.side.edited.connect(self._show_tab)
        self.side.rules_wanted.connect(self.trial.try_rules)
        self.trial.edited.connect(self._show_tab)
        self.trial.news.connect(context.navigator.news)
        context.settings.plan_on_trial = lab.plan_to_keep
        self.tabs, self.work = QTabWidget(), WorkStrip()
        self._built: dict[int, LabTab] = {}
        self._strips = QVBoxLayout()
        self._strips.addWidget(self.work)
        self._rows: list[QHBoxLayout] = []  # of each tab: its findings, and the side while it is on show
        for title in _TABS.values():
            holder = QWidget()
            self._rows.append(row := QHBoxLayout(holder))
            row.setContentsMargins(0, 12, 0, 0)
            row.setSpacing(12)
            self.tabs.addTab(holder, title)
        self.tabs.tabBar().setAccessibleName("Views of the Lab")
        self.tabs.currentChanged.connect(self._show_tab)
        column = QVBoxLayout(self)
        column.setContentsMargins(24, 16, 20, 8)
        column.setSpacing(6)
        column.addWidget(self.trial)
        column.addWidget(self.tabs, 1)
        column.addLayout(self._strips)
        self.worth = self.tab(WorthTab)
        self._rows[0].addWidget(self.side)

    def tab(self, kind: Callable[[Lab], T]) -> T:
        """Each is built when it is first wanted, so that the page opens quickly."""
        place = list(_TABS).index(kind)
        if place not in self._built:
            tab = self._built[place] = kind(self.lab)
            tab.edited.connect(self._show_tab)
            self._rows[place].insertWidget(0, tab, 1)
            tab.show()
            self._strips.addWidget(tab.work)
            if tab.controls:
                self.side.hold(tab.controls)
                tab.controls.hide()
                tab_after(self.tabs.tabBar(), tab.controls)
            tab_after(self.tabs.tabBar(), tab)
        return cast(T, self._built[place])

    def _current(self) -> LabTab:
        return self.tab(list(_TABS)[self.tabs.currentIndex()])

    def enter(self) -> None:
        self._show_tab()

    def show_tactics(self) -> None:
        self.tabs.setCurrentIndex(0)
        self.side.tactics_fold.open()
        self.side.tactics.counts["enter_at"].setFocus()

    def show_rivals(self) -> None:
        compare = self.tab(CompareTab)
        compare.choose_own_errors()
        self.tabs.setCurrentIndex(list(_TABS).index(CompareTab))
        compare.topics.setFocus()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.tabs.setFocus()  # as a focus proxy, it would make Tab skip the controls above it

    def showEvent(self, event: QShowEvent) -> None:
        self.enter()

    def hideEvent(self, event: QHideEvent) -> None:
        """The cores are left to whatever the user does next."""
        self.work.stop()
        for tab in self._built.values():
            tab.rest()

    def _real_money(self) -> tuple[bool, Fraction | None]:
        """Whether the real bankroll has been added up, and what it comes to."""
        real = self.lab.settings.bankroll
        return real.is_known, real.amount

    def _follow_bankroll(self) -> None:
        """Showing the tab again for every answer in another window would disturb whoever is using it."""
        if self._money != self._real_money():
            self._show_tab()
        elif self.isVisible():
            self.reader.follow()

    def _show_tab(self) -> None:
        if not self.isVisible():
            return
        tab, lab = self._current(), self.lab
        self.reader.follow()
        lab.follow_settings()
        self._money = self._real_money()
        self.trial.show_trial()
        self.side.show_trial()
        if self.side.parent() is not tab.parent():
            self._rows[self.tabs.currentIndex()].addWidget(self.side)
            self.side.show()
            self.side.scroll_to_top()
        for each in self._built.values():
            if each.controls:
                each.controls.setVisible(each is tab)
            if each is not tab:
                each.rest()
        tab.show_controls()
        is_known = lab.settings.bankroll.is_known
        if not is_known or (tab.needs_money and not lab.bankroll):
            self.work.stop()
            tab.show_instead(NO_BANKROLL if is_known else WORKING)
            return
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
        priced = self.lab.priced(self.lab.trial)
        self.side.show_wins()
        tab.findings.setEnabled(priced is not None)
        if priced and not priced.figures.played_share:
            tab.show_instead(NEVER_BETS)
        elif priced:
            tab.display(priced)
