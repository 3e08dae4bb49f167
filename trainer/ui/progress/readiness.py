"""The readiness score in full."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.readiness.words import WHAT_READINESS_IS
from trainer.ui.context import Context
from trainer.ui.glossary.terms import explained
from trainer.ui.progress.parts import ProgressTab
from trainer.ui.readiness.card import ReadinessCard
from trainer.ui.widgets import WIDEST, scrolling


class ReadinessTab(ProgressTab):
    filtered = False

    def __init__(self, context: Context) -> None:
        super().__init__(context.store)
        self.card = ReadinessCard(context)
        sheet = QWidget()
        sheet.setMaximumWidth(WIDEST)
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(explained(WHAT_READINESS_IS))
        rows.addWidget(self.card)
        rows.addStretch()
        holder = QVBoxLayout(self.content)
        holder.setContentsMargins(0, 0, 0, 0)
        holder.addWidget(scrolling(sheet))

    def refresh(self) -> None:
        """The page has the card read the history, since the overview needs it too."""
        self.reveal()
