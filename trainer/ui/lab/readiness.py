"""The Lab's Readiness tab."""

from PySide6.QtWidgets import QVBoxLayout, QWidget

from trainer.ui.context import Context
from trainer.ui.today.readiness import ReadinessCard
from trainer.ui.widgets import label, scrolling

_METHOD = (
    "A simulated counter errs as you did in your latest unaided answers, and meets the same shoes as a perfect one, "
    "in your game and with your ramp. Then each skill is mended in turn. The likely range allows both for the luck "
    "of the cards and for how few answers there are. The skills that win back most come first in Today's plan."
)


class ReadinessPanel(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self.card, sheet = ReadinessCard(context), QWidget()
        rows, outer = QVBoxLayout(sheet), QVBoxLayout(self)
        rows.setContentsMargins(0, 12, 0, 0)
        rows.setSpacing(12)
        rows.addWidget(self.card)
        rows.addWidget(label(_METHOD, "muted"))
        rows.addStretch(1)
        outer.setContentsMargins(0, 0, 0, 0)
        outer.addWidget(scrolling(sheet))

    def enter(self) -> None:
        self.card.refresh()
