"""The Lab's Readiness tab."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.ui.context import Context
from trainer.ui.readiness.card import ReadinessCard
from trainer.ui.widgets import label, scrolling


class ReadinessPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.card, sheet = ReadinessCard(context), QWidget()
        rows, outer = QVBoxLayout(sheet), QVBoxLayout(self)
        rows.setContentsMargins(0, 12, 0, 0)
        rows.setSpacing(12)
        self.trial_note = label("Readiness goes by the table and the plan that you train, not by this trial.", "warn")
        rows.addWidget(self.trial_note)
        rows.addWidget(self.card)
        rows.addStretch(1)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(scrolling(sheet))

    def enter(self) -> None:
        self.card.refresh()
