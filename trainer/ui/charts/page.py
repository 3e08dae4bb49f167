"""The Charts page: the chart in use, to read, question, edit, drill and print."""

from dataclasses import replace
from functools import partial

from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.counting.chart import Chart, Spot
from trainer.counting.squares import square_of
from trainer.drills import deviations
from trainer.library.charts import has_basics, strategy_without_indices
from trainer.library.own_game import game_mismatch
from trainer.practice.played_chart import PlayedChart
from trainer.profile.settings import Change
from trainer.profile.tables import SavedTables
from trainer.ui.charts.board import ChartBoard
from trainer.ui.charts.game_notice import GameNotice
from trainer.ui.charts.sheet import sheet
from trainer.ui.charts.side_panel import SidePanel
from trainer.ui.context import Context
from trainer.ui.files.buttons import FileButtons
from trainer.ui.files.dialog import about_tables, ask_to_delete, ask_to_rename
from trainer.ui.files.offered import FileKind
from trainer.ui.gate import ChartGate
from trainer.ui.glossary.terms import explained
from trainer.ui.picker import Picker
from trainer.ui.printing import print_html, save_pdf
from trainer.ui.widgets import button, label
from trainer.ui.zoom import ZoomedMargins

_FIRST_SPOT = Spot("hard", 16, 6)  # a plain play with a plain reason, which no usual index changes


class ChartsPage(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        ZoomedMargins(self)
        self._context = context
        self._played: PlayedChart | None = None
        self.spot: Spot | None = _FIRST_SPOT  # None: insurance
        self.picker, self.layers, self.gate = Picker("Chart"), Picker("Kind of hand"), ChartGate(context.settings)
        self.print_button, self.pdf_button = button("Print…"), button("Save as PDF…")
        self.rename, self.delete = button("Rename…"), button("Delete…")
        self.files = FileButtons(context, FileKind.CHART, self.rename, self.delete)
        self.board = ChartBoard()
        self.insurance = button("Insurance")
        self.side = SidePanel(context.indices)
        self.game_notice = GameNotice(context)
        self.key = self.board.key
        self.warning = explained("", "warn")
        self.message = self.files.message
        self.insurance.setCheckable(True)
        self.content = QWidget()
        self._lay_out()
        self.layers.hide()
        self.picker.picked.connect(self._choose)
        self.layers.picked.connect(self._show_layer)
        self.board.picked.connect(self.select)
        self.side.picked.connect(self.select)
        self.side.editor.edited.connect(self._save)
        self.side.drill.clicked.connect(self._drill)
        self.insurance.clicked.connect(lambda: self.select(None))
        self.print_button.clicked.connect(self._print)
        self.pdf_button.clicked.connect(self._save_pdf)
        self.rename.clicked.connect(self._rename)
        self.delete.clicked.connect(self._delete)
        context.settings.on_change(Change.SETUP | Change.GRADING, self._follow)

    def _lay_out(self) -> None:
        title = label("Charts", "title")
        title.setWordWrap(False)
        self.picker.setMinimumContentsLength(30)
        head = QHBoxLayout()
        head.addWidget(title)
        head.addSpacing(12)
        head.addWidget(self.picker)
        head.addWidget(self.layers)
        head.addStretch()
        head.addWidget(self.print_button)
        head.addWidget(self.pdf_button)
        self.board.controls.addWidget(self.insurance)
        halves = QHBoxLayout(self.content)
        halves.setContentsMargins(0, 0, 0, 0)
        halves.addWidget(self.board, 8)
        halves.addWidget(self.side, 3)
        column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.addLayout(head)
        column.addWidget(self.files)
        for strip in (self.gate, self.game_notice, self.warning):
            column.addWidget(strip)
            strip.hide()
        column.addWidget(self.content, 1)
        column.addStretch()

    def focusInEvent(self, event: QFocusEvent) -> None:
        self.board.take_focus()  # as a focus proxy, it would make Tab skip the controls above it

    def enter(self) -> None:
        self.picker.offer(self._context.charts.titles(), self._context.charts.in_use)
        self.message.hide()
        self.game_notice.refresh()
        for each in (self.rename, self.delete):
            each.setVisible(self.picker.currentData() in self._context.charts.own.titles())
        if not has_basics(self._context.settings.setup):  # the last chart is for other rules
            self.warning.hide()
            self._offer(False)
        self.gate.when_ready(self._display, meanwhile=partial(self._display, awaits_indices=True))

    def show_imported(self, kind: FileKind, outcome: str) -> None:
        self.files.say(outcome)

    def select(self, spot: Spot | None) -> None:
        assert self._played
        if spot and spot not in self.board.spots():
            self._lay_board(spot.layer)
        self.spot = spot
        self.board.select(spot)
        self.insurance.setChecked(spot is None)
        self.side.show_cell(self._played, spot)

    def _follow(self) -> None:
        if self.isVisible():
            self.enter()

    def _offer(self, ready: bool) -> None:
        self.content.setVisible(ready)
        self.layers.setEnabled(ready)
        self.print_button.setEnabled(ready)
        self.pdf_button.setEnabled(ready)
        self.files.export.setEnabled(ready)

    def _display(self, awaits_indices: bool = False) -> None:
        settings = self._context.settings
        strategy = (
            strategy_without_indices(settings.setup, settings.leniency) if awaits_indices else settings.strategy()
        )
        chart, warning = strategy.chart, strategy.rounding_mismatch()
        if chart.system and chart.system != strategy.system.name:
            theirs = self._context.systems.titles().get(chart.system, chart.system.split(":", 1)[-1])
            warning = f"The indices of {chart.title} are for {theirs}, but you count with {strategy.system.title}."
        self.warning.setText(warning)
        self.warning.setVisible(bool(warning))
        self._offer(True)
        self.files.export.setEnabled(not awaits_indices)
        if self._played and strategy is self._played.strategy:
            return
        self._played = PlayedChart(strategy, awaits_indices)
        layers = self._played.layers()
        self.layers.offer(layers, self.layers.currentData() or "")
        self.layers.setVisible(bool(layers))
        self.insurance.setText(self._played.insurance_in_brief())
        self.side.show_chart(self._played)
        self._show_layer(self.layers.currentData() or "")

    def _show_layer(self, layer: str) -> None:
        """The chosen cell stays chosen if it is still there, and otherwise its square does."""
        played = self._lay_board(layer)
        spot = self.spot
        if spot and spot not in played.cells_beside(spot):
            spot = played.squares.get(square_of(spot), played.squares[_FIRST_SPOT]).spot
        self.select(spot)

    def _lay_board(self, layer: str) -> PlayedChart:
        assert self._played
        self._played = self._played.for_layer(layer)
        self.layers.setCurrentIndex(self.layers.findData(layer))
        self.board.display(self._played)
        return self._played

    def _choose(self, name: str) -> None:
        try:
            self._context.charts.choose(name)
        except InputError as error:
            self.files.say(str(error), "bad")
        if self._context.charts.in_use != name and (own := self._context.charts.own.get(name)):
            mismatch = game_mismatch(own, self._context.settings.setup.rules)
            self.files.say(f"{mismatch} It cannot be used in this game.", "bad")

    def _save(self, chart: Chart) -> None:
        try:
            saved = self._context.charts.save_edit(chart)
        except InputError as error:
            self.side.editor.say(str(error), "bad")
        else:
            self.side.editor.say(f"Saved in {saved.title}, which now grades your play.", "good")

    def _rename(self) -> None:
        ask_to_rename(self, self._context.charts.own, self.picker.currentText(), self._context.charts.rename)

    def _delete(self) -> None:
        name = self.picker.currentData()
        tables = SavedTables(self._context.settings, self._context.store).using(name)
        loss = about_tables(tables, "be graded by a built-in chart")
        ask_to_delete(self, self.picker.currentText(), lambda: self._context.charts.delete(name), loss)

    def _drill(self) -> None:
        assert self.spot
        self._context.navigator.drill_wanted.emit(replace(deviations.DRILL, focus=(self.spot,)))

    def _print(self) -> None:
        try:
            print_html(self, sheet(self._context.settings.strategy_so_far()))
        except InputError as error:
            self.files.say(str(error), "bad")

    def _save_pdf(self) -> None:
        path, _ = QFileDialog.getSaveFileName(self, "Save as PDF", "chart.pdf", "PDF (*.pdf)")
        if not path:
            return
        try:
            save_pdf(sheet(self._context.settings.strategy_so_far()), path)
        except InputError as error:
            self.files.say(str(error), "bad")
        else:
            self.files.say(f"Saved {path}.", "good")
