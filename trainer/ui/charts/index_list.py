"""The indices by worth, each with a box to tick if the user plays it."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QListWidgetItem, QVBoxLayout, QWidget

from trainer.base.words import capitalised, counted
from trainer.counting.chart import Chart
from trainer.counting.index_groups import group_name
from trainer.library.ranked_groups import RankedGroup, count_played, ranked_groups
from trainer.library.ranking import share_of_gain
from trainer.practice import notation
from trainer.profile.choices import IndexChoices
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import button, label

_HINT = (
    "Tick each index that you play, and you will be graded on it. "
    "Its gain is in units per 100 rounds, with bets of 1 to 8 units."
)
# Qt's own empty box cannot be seen in the dark theme.
_EMPTY_BOX = "QListView::indicator:unchecked { border: 1px solid gray; border-radius: 3px; }"
_LEAST_SHOWN = 0.00005
_LONGEST_LINE = 32  # letters


def worth_in_words(worth: float | None) -> str:
    if worth is None:
        return "Its gain is not known"
    if worth <= -_LEAST_SHOWN:
        return f"Loses about {-worth:.4f}"
    return f"Gains {worth:.4f}" if worth >= _LEAST_SHOWN else "Gains less than 0.0001"


def _play_in_words(index: RankedGroup, chart: Chart) -> str:
    """In short lines: Qt cuts off the rows of a list that have to wrap."""
    counts = notation.counts_in_brief(index.rule, marks_running=True)
    if index.key.spot is None:
        return f"Take insurance {counts}"
    hand, play = capitalised(group_name(chart, index.keys)), f"{index.rule.action} {counts}"
    return f"{hand}: {play}" if len(hand + play) <= _LONGEST_LINE else f"{hand}:\n{play}"


class IndexTickList(QWidget):
    picked = Signal(object)  # a Spot, or None for insurance

    def __init__(self, choices: IndexChoices) -> None:
        super().__init__()
        self._choices = choices
        self.ranked: list[RankedGroup] = []
        self.summary, self.rows = label("", "heading"), QListWidget()
        self.clear, self.reset = button("Untick all"), button("Use the chart's list")
        self.rows.setAccessibleName("Indices, ranked by worth. Space ticks one.")
        self.rows.setStyleSheet(_EMPTY_BOX)
        self.rows.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.rows.currentRowChanged.connect(self._pick)
        self.rows.itemChanged.connect(self._toggle)
        self.clear.clicked.connect(lambda: choices.clear())
        self.reset.clicked.connect(lambda: choices.reset())
        buttons = QHBoxLayout()
        buttons.addWidget(self.clear)
        buttons.addWidget(self.reset)
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 10, 0, 0)
        column.addWidget(self.summary)
        column.addWidget(explained(_HINT, "muted"))
        column.addWidget(self.rows, 1)
        column.addLayout(buttons)

    def refresh(self, chart: Chart) -> None:
        """The rows are reused, so that a tick moves neither the selection nor the scroll bar."""
        by_cell = self._choices.ranked()
        self.ranked = ranked_groups(by_cell)
        self.rows.blockSignals(True)
        while self.rows.count() > len(self.ranked):
            self.rows.takeItem(self.rows.count() - 1)
        for row, each in enumerate(self.ranked):
            item = self.rows.item(row) or QListWidgetItem(self.rows)
            item.setText(f"{_play_in_words(each, chart)}\n{worth_in_words(each.worth)}")
            otherwise = Qt.CheckState.PartiallyChecked if each.partly_ticked else Qt.CheckState.Unchecked
            item.setCheckState(Qt.CheckState.Checked if each.ticked else otherwise)
        self.rows.blockSignals(False)
        self.summary.setText(_summary(count_played(self.ranked), share_of_gain(by_cell)))

    def show_waiting(self) -> None:
        self.rows.clear()
        self.ranked = []
        self.summary.setText("Your indices appear here once they are worked out.")

    def _toggle(self, item: QListWidgetItem) -> None:
        keys = self.ranked[self.rows.row(item)].keys
        if item.checkState() == Qt.CheckState.Checked:
            self._choices.tick(keys)
        else:
            self._choices.untick(keys)

    def _pick(self, row: int) -> None:
        if row >= 0:
            self.picked.emit(self.ranked[row].key.spot)


def _summary(ticked: int, share: float) -> str:
    if not ticked:
        return "No index is ticked, so you are graded on basic strategy."
    indices = counted(ticked, "index", "indices")
    if share < 0:
        return f"With {indices} ticked, you do worse than with basic strategy."
    return f"With {indices}, you get about {share:.0%} of all that indices can gain."
