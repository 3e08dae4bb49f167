"""The column beside the grid: a cell explained, its editor, and the indices by worth."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QListWidget, QTabWidget, QVBoxLayout, QWidget

from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.practice.examples import Ranked, example, ranked_indices
from trainer.ui.charts import notation
from trainer.ui.charts.editor import CellEditor
from trainer.ui.why import WhyPanel
from trainer.ui.widgets import Panel, button, label, scrolling

_WORTH = "Units won per 100 rounds with a 1-8 spread, by changing the play at the computed count."


def _worth(each: Ranked) -> str:
    if each.worth is None:
        return "not a computed index"
    return f"{each.worth:.4f}" if each.worth >= 0.00005 else "under 0.0001"


def _tab(*widgets: QWidget) -> QWidget:
    tab = QWidget()
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 10, 0, 0)
    for widget in widgets:
        column.addWidget(widget, widget is widgets[-1])
    return tab


class SidePanel(Panel):
    picked = Signal(object)  # a Spot, or None for insurance

    def __init__(self) -> None:
        super().__init__()
        self._ranked: list[Ranked] = []
        self.why, self.editor, self.ranking, self.tabs = WhyPanel(), CellEditor(), QListWidget(), QTabWidget()
        self.indices, self._about, self.drill = label(""), label("", "muted"), button("Drill this cell")
        self.ranking.setAccessibleName("The chart's indices, ranked by worth")
        self.ranking.currentRowChanged.connect(self._pick)
        explained = _tab(self.indices, self.why)
        self.tabs.setAccessibleName("About the chart")
        self.tabs.addTab(scrolling(explained), "Why")
        self.tabs.addTab(scrolling(_tab(self.editor)), "Edit")
        self.tabs.addTab(_tab(self._about, self.ranking), "Indices")
        self.body.setContentsMargins(14, 6, 14, 12)
        self.body.addWidget(self.tabs, 1)
        self.body.addWidget(self.drill)
        self.setMinimumWidth(330)
        self.setMaximumWidth(520)

    def show_chart(self, strategy: Strategy) -> None:
        self._ranked = ranked_indices(strategy)
        self.ranking.blockSignals(True)
        self.ranking.clear()
        for place, each in enumerate(self._ranked, 1):
            self.ranking.addItem(f"{place}. {each.spot or 'Insurance'}: {each.rule.action} {each.rule}\n{_worth(each)}")
        self.ranking.blockSignals(False)
        self._about.setText(_WORTH if self._ranked else "This chart has no indices. Pick another, or add one in Edit.")

    def show_cell(self, strategy: Strategy, spot: Spot | None) -> None:
        self.editor.load(strategy.chart, spot)
        lines = [
            f"{notation.in_words(each.rule)}: {'worth ' if each.worth is not None else ''}{_worth(each)}"
            f"{' units per 100 rounds' if each.worth is not None else ''}."
            for each in self._ranked
            if each.spot == spot
        ]
        play = example(strategy, spot)
        if play:
            self.why.show_play(strategy, play)
        else:
            self.why.jobs.cancel()
            lines.append(f"There is no plain hand to show for {spot}. See its pair's row, or pick another cell.")
        self.indices.setText("\n".join(lines))
        self.indices.setVisible(bool(lines))
        self.why.setVisible(play is not None)
        self.drill.setEnabled(bool(play and spot))

    def _pick(self, row: int) -> None:
        if row >= 0:
            self.picked.emit(self._ranked[row].spot)
