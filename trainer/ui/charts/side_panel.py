"""The column beside the grid: a cell explained, its editor, and the indices by worth."""

from PySide6.QtCore import QSize, Signal
from PySide6.QtWidgets import QTabWidget, QVBoxLayout, QWidget

from trainer.counting.chart import Spot
from trainer.counting.chart_data import parse_spot, spot_key
from trainer.practice.examples import example
from trainer.practice.played_chart import PlayedChart
from trainer.profile.choices import IndexChoices
from trainer.ui.charts.editor import CellEditor
from trainer.ui.charts.index_list import IndexTickList
from trainer.ui.glossary.terms import explained
from trainer.ui.picker import Picker
from trainer.ui.theme import zoomed
from trainer.ui.why import WhyPanel
from trainer.ui.widgets import Panel, button, scrolling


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
        self.drill = button("Drill this hand")
        self.no_example = explained("")
        self.hands = Picker("Which hands of this square")
        self.hands.picked.connect(lambda key: self.picked.emit(parse_spot(key)))
        self.ticks.picked.connect(self.picked)
        self.tabs.setAccessibleName("About the chart")
        self.tabs.addTab(scrolling(_tab(self.no_example, self.why)), "Why")
        self.tabs.addTab(scrolling(_tab(self.editor)), "Edit")
        self.tabs.addTab(self.ticks, "My indices")
        self.body.setContentsMargins(14, 6, 14, 12)
        self.body.addWidget(self.tabs, 1)
        self.body.addWidget(self.hands)
        self.body.addWidget(self.drill)

    def minimumSizeHint(self) -> QSize:
        return super().minimumSizeHint().expandedTo(QSize(zoomed(330), 0))

    def show_indices(self) -> None:
        self.tabs.setCurrentWidget(self.ticks)
        self.ticks.rows.setFocus()

    def show_chart(self, played: PlayedChart) -> None:
        """An edit or a tick made before the indices are known would be saved without them."""
        if played.awaits_indices:
            self.ticks.show_waiting()
        else:
            self.ticks.refresh(played.strategy.chart)
        for each in (self.editor, self.ticks):
            each.setEnabled(not played.awaits_indices)

    def show_cell(self, played: PlayedChart, spot: Spot | None) -> None:
        strategy = played.strategy
        cells = played.cells_beside(spot) if spot else {}
        self.hands.offer({spot_key(each): name for each, name in cells.items()}, spot_key(spot) if spot else "")
        self.hands.setVisible(len(cells) > 1)
        self.editor.load(played, spot)
        play = example(strategy, spot)
        if play:
            self.why.show_play(strategy, play)
            self.why.reason.setText(played.when_it_changes(spot))
        else:
            self.why.jobs.cancel()
            self.no_example.setText(f"No ordinary hand is played by {spot}. Look for it among the pairs.")
        self.no_example.setVisible(play is None)
        self.why.setVisible(play is not None)
        self.drill.setEnabled(bool(play and spot))
