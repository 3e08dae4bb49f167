"""The window that shows a sitting as a casino's review might see it."""

from collections.abc import Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QDialog, QHBoxLayout, QVBoxLayout, QWidget

from trainer.counting.strategy import Strategy
from trainer.drills.ledger import LedgerRow
from trainer.pit.review import METHOD, NO_TELLS, OUR_MODEL, TITLE, pit_review
from trainer.profile.settings import Settings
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
        sheet = scrolling(self._sheet())
        sheet.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # for the arrow keys
        close = button("Close", primary=True)
        close.clicked.connect(self.accept)
        foot = QHBoxLayout()
        foot.addWidget(explained(OUR_MODEL, "muted"), 1)
        foot.addWidget(close)
        column = QVBoxLayout(self)
        column.addWidget(label(self.review.headline, "title"))
        column.addWidget(explained(self.review.verdict))
        column.addWidget(sheet, 1)
        column.addLayout(foot)
        sheet.setFocus()
        line, window = parent.fontMetrics().height(), parent.window()
        self.resize(min(72 * line, window.width() - line), min(44 * line, window.height() - 2 * line))

    def _sheet(self) -> QWidget:
        bets, tells, method = Panel("Your bets and the count"), Panel("Plays that give you away"), Panel("How it works")
        bets.body.addWidget(self.plot)
        if self.review.closeness:
            bets.body.addWidget(explained(self.review.closeness))
        for tell in self.review.tells or [NO_TELLS]:
            tells.body.addWidget(explained(tell))
        method.body.addWidget(explained(METHOD))
        tells.body.addStretch()
        sitting = QVBoxLayout()
        sitting.addWidget(bets)
        sitting.addWidget(tells, 1)
        halves = QHBoxLayout()
        halves.addLayout(sitting, 1)
        halves.addWidget(self.cover, 1)
        sheet = QWidget()
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addLayout(halves, 1)
        rows.addWidget(method)
        return sheet
