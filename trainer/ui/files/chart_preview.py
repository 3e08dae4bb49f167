"""A chart as it was read, beside what is worth a second look."""

from dataclasses import replace
from functools import partial
from itertools import groupby

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QPlainTextEdit, QProgressBar, QVBoxLayout, QWidget

from trainer.base.numbers import percent
from trainer.base.options import Choice, options_of
from trainer.base.words import capitalised, counted, sentences
from trainer.counting.chart import Chart, Spot
from trainer.counting.convention import Convention
from trainer.counting.strategy import Strategy
from trainer.library.charts import listed_chart
from trainer.practice.chart_review import ChartReview, Difference, review
from trainer.practice.played_chart import BLOCKS, PlayedChart
from trainer.ui.charts.grid import ChartGrid
from trainer.ui.context import Context
from trainer.ui.files.dialog import NameField
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs
from trainer.ui.picker import Picker
from trainer.ui.widgets import label, takes_spare_height

_KEY = "Dashed cells follow basic strategy, because your file leaves them out. ≠ marks a difference."


def left_in_words(played: PlayedChart, left: set[Spot]) -> str:
    blocks = []
    for kind, rows in played.blocks.items():
        lefts = [[played.squares[place].spot in left for places in row.places for place in places] for row in rows]
        states = [(all(row), any(row)) for row in lefts]
        parts = []
        for (whole, some), run in groupby(zip(states, rows, strict=True), key=lambda each: each[0]):
            names = [row.title for _, row in run]
            if some:
                span = " to ".join(dict.fromkeys((names[0], names[-1])))
                parts.append(span if whole else f"part of {span}")
        if parts:
            blocks.append(f"{BLOCKS[kind]} {'; '.join(parts)}.")
    return f"These hands follow basic strategy. {' '.join(blocks)}" if blocks else "Your file covers every hand."


def _priced(each: Difference, chart: Chart) -> str:
    cost = f"costs {percent(each.cost)} of the bet" if each.cost >= 0.005 else "costs nothing here"
    return f"{capitalised(chart.name_of(each.spot)) if each.spot else 'Insurance'} {cost}\n{each.words}"


class ChartPreview(QWidget):
    def __init__(self, context: Context, chart: Chart, notes: list[str]) -> None:
        super().__init__()
        self._context, self._chart = context, chart
        setup = replace(context.settings.setup, chart=chart)
        whole = listed_chart(setup)
        self._played = PlayedChart(Strategy(setup.rules, setup.system, setup.convention, whole, basic=whole))
        self._left = whole.cells.keys() - chart.cells.keys()
        self.review: ChartReview | None = None
        self.jobs, self.bar = Jobs(self), QProgressBar()
        self.name, self.rounding = (
            NameField(context.charts.own, chart.title),
            Picker("Rounding that its indices assume"),
        )
        self.grid, self.layers, self.verdict = ChartGrid(), Picker("Kind of hand"), label("")
        self.differences, self.notes = QListWidget(), QPlainTextEdit(readOnly=True, tabChangesFocus=True)
        self.notes.setAccessibleName("How the file was read")
        self.differences.setAccessibleName("Differences from the computed chart")
        self.differences.setWordWrap(True)
        self.differences.setTextElideMode(Qt.TextElideMode.ElideNone)
        self.differences.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self._asks_rounding = explained("How does this chart round the true count?", "muted")
        self._indexed = bool(chart.insurance or any(chart.indices()))
        kind = options_of(Convention)["tc_rounding"].kind
        assert isinstance(kind, Choice)
        self.rounding.offer(kind.labels, chart.rounding or context.settings.setup.convention.tc_rounding)
        self.bar.setAccessibleName("Comparing with the computed chart")
        self._lay_out()
        for widget in (self._asks_rounding, self.rounding):
            widget.setVisible(self._indexed and context.settings.setup.system.divisor is not None)
        self.jobs.progressed.connect(lambda share: self.bar.setValue(round(100 * share)))
        self.rounding.picked.connect(self._compare)
        self.layers.picked.connect(self._show_grid)
        self.differences.currentRowChanged.connect(self._point)
        self.notes.setPlainText("\n".join([*notes, left_in_words(self._played, self._left)]))
        self.layers.offer(self._played.layers(), "")
        self.layers.setVisible(bool(self._played.layers()))
        self._show_grid("")
        self._compare()

    def save(self) -> str:
        chart = replace(self._stated(), name="", title=self.name.text.text())
        saved = self._context.charts.save(chart, self.name.replacing.isChecked())
        return f"{saved.title} is saved, and your plays are now graded by it."

    def _lay_out(self) -> None:
        left, right, halves = QVBoxLayout(), QVBoxLayout(), QHBoxLayout(self)
        halves.setContentsMargins(0, 0, 0, 0)
        halves.setSpacing(14)
        halves.addLayout(left, 3)
        halves.addLayout(right, 2)
        right.setSpacing(6)
        for scrolled in (self.grid, self.differences, self.notes):
            takes_spare_height(scrolled, 70)
        for widget in (self.name, self._asks_rounding, self.rounding, self.verdict, self.bar):
            right.addWidget(widget)
        right.addWidget(self.differences, 3)
        right.addWidget(label("How your file was read", "muted"))
        right.addWidget(self.notes, 2)
        left.addWidget(self.grid, 1)
        left.addWidget(self.layers)
        left.addWidget(explained(sentences(_KEY, self._played.about_cards()), "help"))

    def _stated(self) -> Chart:
        if not self._indexed:
            return self._chart
        system = self._chart.system or self._context.settings.setup.system.name
        return replace(self._chart, rounding=self.rounding.currentData(), system=system)

    def _compare(self) -> None:
        self.verdict.setText("Comparing with the computed chart…")
        self.bar.show()
        self.jobs.replace(partial(review, self._stated(), self._context.settings.setup), self._show, self._give_up)

    def _give_up(self, why: str) -> None:
        self.bar.hide()
        self.verdict.setText(why)

    def _show(self, found: ChartReview) -> None:
        self.review, many = found, len(found.differences)
        against = f"the chart computed for your rules and {self._context.settings.setup.system.title}"
        self.verdict.setText(
            f"It differs in {counted(many, 'place')} from {against}:" if many else f"✓ It agrees with {against}."
        )
        self.bar.hide()
        self.differences.clear()
        self.differences.addItems([_priced(each, found.chart) for each in found.differences])
        self.differences.setVisible(bool(many))
        self._show_grid(self._played.layer)
        self.differences.setCurrentRow(0)

    def _show_grid(self, layer: str) -> None:
        self._played = self._played.for_layer(layer)
        self.layers.setCurrentIndex(self.layers.findData(layer))
        self.grid.display(self._played)
        differences = self.review.differences if self.review else []
        self.grid.mark(self._left, {each.spot for each in differences if each.spot})

    def _point(self, row: int) -> None:
        if self.review and row >= 0:
            spot = self.review.differences[row].spot
            if spot and spot not in self.grid.places:
                self._show_grid(spot.layer)
            self.grid.select(spot)
