"""The column beside the grid: a cell explained, its editor, and the indices by worth."""

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from trainer.counting.chart import Spot
from trainer.counting.strategy import Strategy
from trainer.library.ranking import RankedIndex
from trainer.practice.examples import example
from trainer.profile.index_choices import IndexChoices
from trainer.ui.charts import notation
from trainer.ui.charts.editor import CellEditor
from trainer.ui.charts.index_list import IndexTickList, worth_in_words
from trainer.ui.why import WhyPanel
from trainer.ui.widgets import Panel, button, label, scrolling


def _about(index: RankedIndex) -> str:
    worth = worth_in_words(index.worth)
    if index.worth is None:
        return f"{notation.in_words(index.rule)}. {worth}."
    return f"{notation.in_words(index.rule)}. {worth} units per 100 rounds."


def _tab(*widgets: QWidget) -> QWidget:
    tab = QWidget()
    column = QVBoxLayout(tab)
    column.setContentsMargins(0, 10, 0, 0)
    for widget in widgets:
        column.addWidget(widget, widget is widgets[-1])
    return tab


class SidePanel(Panel):
    picked = Signal(object)  # a Spot, or None for insurance

    def __init__(self, choices: IndexChoices) -> None:
        super().__init__()
        self.why, self.editor, self.tabs = WhyPanel(), CellEditor(), QTabWidget()
        self.ticks = IndexTickList(choices)
        self.indices, self.drill = label(""), button("Drill this cell")
        self.ticks.picked.connect(self.picked)
        explained = _tab(self.indices, self.why)
        self.tabs.setAccessibleName("About the chart")
        self.tabs.addTab(scrolling(explained), "Why")
        self.tabs.addTab(scrolling(_tab(self.editor)), "Edit")
        self.tabs.addTab(self.ticks, "My indices")
        self.body.setContentsMargins(14, 6, 14, 12)
        self.body.addWidget(self.tabs, 1)
        self.body.addWidget(self.drill)
        self.setMinimumWidth(330)
        self.setMaximumWidth(520)

    def show_indices(self) -> None:
        self.tabs.setCurrentWidget(self.ticks)
        self.ticks.rows.setFocus()

    def show_cell(self, strategy: Strategy, spot: Spot | None) -> None:
        self.editor.load(strategy.chart, spot)
        lines = [_about(each) for each in self.ticks.ranked if each.ticked and each.key.spot == spot]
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
