"""The page of the result screen about a sitting: how each part of it went, and its money."""

from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import marks
from trainer.ui.glossary.terms import explained
from trainer.ui.practice.result.money import ResultMoney
from trainer.ui.widgets import Panel, scrolling


class ResultDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.marks = explained("")
        self.money = ResultMoney()
        self._panel, sheet = Panel(), QWidget()
        self._panel.body.addWidget(self.marks)
        self._panel.body.addStretch()
        self._halves = QHBoxLayout()
        self._halves.addWidget(self._panel, 1)
        self._halves.addWidget(self.money, 1)
        rows = QVBoxLayout(sheet)
        rows.addStretch()
        rows.addLayout(self._halves)
        rows.addStretch()
        self._area = scrolling(sheet)
        whole = QVBoxLayout(self)
        whole.addWidget(self._area)
        for each in (rows, whole):
            each.setContentsMargins(0, 0, 0, 0)

    def display(self, result: RunResult) -> None:
        lines = marks(result)
        self.marks.setText("\n\n".join(lines))
        self._panel.setVisible(bool(lines))
        self._halves.setStretchFactor(self.money, 1 if result.run.report else 3)
        self.money.display(result.run)

    def scroll_by(self, half_pages: int) -> None:
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.value() + half_pages * bar.pageStep() // 2)
