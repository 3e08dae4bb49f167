"""The window that shows a sitting as a casino's review might see it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QTabWidget, QVBoxLayout, QWidget

from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.pit.review import METHOD, NO_TELLS, OUR_MODEL, TITLE, pit_review
from trainer.profile.settings import Settings
from trainer.ui.columns import stacked
from trainer.ui.glossary.terms import explained
from trainer.ui.pit.cover import CoverPanel
from trainer.ui.pit.plot import BetsAgainstCount
from trainer.ui.widgets import Panel, button, label, scrolling


class PitDialog(QDialog):
    def __init__(self, parent: QWidget, settings: Settings, strategy: Strategy, ledger: Sequence[LedgerRow]) -> None:
        super().__init__(parent)
        self.setWindowTitle(TITLE)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.review = pit_review(strategy, ledger)
        self.plot = BetsAgainstCount(ledger, strategy.system)
        self.cover = CoverPanel(settings)
        self.finished.connect(self.cover.work.stop)
        self.tabs, method = QTabWidget(), Panel()
        method.body.addWidget(explained(METHOD))
        for title, sheet in ("This sitting", self._sitting()), ("Cover", self.cover), ("How it works", stacked(method)):
            sheet.setContentsMargins(0, 10, 0, 0)
            area = scrolling(sheet)
            area.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # for the arrow keys
            self.tabs.addTab(area, title)
        self.tabs.tabBar().setAccessibleName("Views of the pit")
        close = button("Close", primary=True)
        close.clicked.connect(self.accept)
        foot = QHBoxLayout()
        foot.addWidget(explained(OUR_MODEL, "muted"), 1)
        foot.addWidget(close)
        column = QVBoxLayout(self)
        column.setContentsMargins(20, 14, 20, 14)
        column.addWidget(label(self.review.headline, "title"))
        column.addWidget(explained(self.review.verdict))
        column.addWidget(self.tabs, 1)
        column.addLayout(foot)
        self.tabs.setFocus()
        line, window = parent.fontMetrics().height(), parent.window()
        self.resize(min(60 * line, window.width() - line), min(36 * line, window.height() - 2 * line))

    def _sitting(self) -> QWidget:
        bets, tells = Panel("Your bets and the count"), Panel("Plays that give you away")
        bets.body.addWidget(self.plot, 1)
        if self.review.closeness:
            bets.body.addWidget(explained(self.review.closeness))
        for tell in self.review.tells or [NO_TELLS]:
            tells.body.addWidget(explained(tell))
        tells.body.addStretch()
        sheet = QWidget()
        halves = QHBoxLayout(sheet)
        halves.setContentsMargins(0, 0, 0, 0)
        halves.setSpacing(12)
        halves.addWidget(bets, 3)
        halves.addWidget(tells, 2)
        return sheet
