"""The page of the result screen about a sitting: how each part of it went, and its money."""

from PySide6.QtWidgets import QBoxLayout, QVBoxLayout, QWidget

from trainer.practice.result.outcome import RunResult
from trainer.practice.result.words import marks
from trainer.ui.glossary.terms import explained
from trainer.ui.practice.result.money import ResultMoney
from trainer.ui.widgets import Panel, scrolling

_SIDE_BY_SIDE = 42  # the width, in lines of text, from which a report stands beside its money


class ResultDetails(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.marks = explained("")
        self._is_report = False
        self.money = ResultMoney()
        self._panel, sheet = Panel(), QWidget()
        self._panel.body.addWidget(self.marks)
        self._panel.body.addStretch()
        self._halves = QBoxLayout(QBoxLayout.Direction.TopToBottom)
        self._halves.addWidget(self._panel)
        self._halves.addWidget(self.money)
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
        self._is_report = result.run.report is not None
        self.money.display(result.run)

    def arrange(self, width: int, line: int) -> None:
        is_wide = self._is_report and width >= _SIDE_BY_SIDE * line
        self._halves.setDirection(QBoxLayout.Direction.LeftToRight if is_wide else QBoxLayout.Direction.TopToBottom)
        self._halves.setSpacing(line // 2)
        for panel in (self._panel, self.money):
            self._halves.setStretchFactor(panel, int(is_wide))
            panel.body.setContentsMargins(line, line // 2, line, line // 2)
            panel.body.setSpacing(line // 3)

    def scroll_by(self, half_pages: int) -> None:
        bar = self._area.verticalScrollBar()
        bar.setValue(bar.value() + half_pages * bar.pageStep() // 2)
