"""A whole chart and its key: its blocks together where there is room, and otherwise one at a time under tabs."""

from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtGui import QResizeEvent
from PySide6.QtWidgets import QHBoxLayout, QTabBar, QVBoxLayout, QWidget

from trainer.counting.chart import Spot
from trainer.practice.played_chart import BLOCKS, DOUBLED, PlayedChart
from trainer.ui.charts.block import HALVES, ChartBlock
from trainer.ui.charts.key import ChartKey

_TAB_TITLES = {"hard": "Hard", "soft": "Soft", "pair": "Pairs", DOUBLED: "Doubled"}
_KINDS = list(BLOCKS)
_USUAL_LINE, _LONGEST_LINE = 7, 11  # in letters: a half with longer small print gets more of the width
# In lines of text.
_WIDTH_FOR_ALL = 58
_BLOCK_HEADINGS = 3.8


class ChartBoard(QWidget):
    picked = Signal(object)  # a Spot

    def __init__(self) -> None:
        super().__init__()
        self.blocks = {kind: ChartBlock(kind) for kind in _KINDS}
        self.tabs = QTabBar()
        self.tabs.setAccessibleName("Part of the chart")
        self.tabs.setExpanding(False)
        for kind, block in self.blocks.items():
            self.tabs.addTab(_TAB_TITLES[kind])
            block.grid.picked.connect(self.picked)
            block.grid.stepped_off.connect(partial(self._step_from, kind))
        self.tabs.currentChanged.connect(self._turn_to)
        self.controls = QHBoxLayout()  # the page adds its own beside the tabs
        self.controls.addWidget(self.tabs)
        self.controls.addStretch()
        self.key = ChartKey()
        self._widths = [_USUAL_LINE] * len(HALVES)
        self._halves, self._stacks = QHBoxLayout(), [QVBoxLayout() for _ in HALVES]
        for stack, kinds in zip(self._stacks, HALVES, strict=True):
            self._halves.addLayout(stack, 1)
            for kind in kinds:
                stack.addWidget(self.blocks[kind])
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(self.controls)
        column.addLayout(self._halves, 1)
        column.addWidget(self.key)
        self._arrange()

    def spots(self) -> list[Spot]:
        return [spot for block in self.blocks.values() for spot in block.grid.places]

    def display(self, played: PlayedChart) -> None:
        for block in self.blocks.values():
            block.grid.display_played(played)
        self.key.display(played)
        longest = (max(self.blocks[kind].grid.longest_line for kind in kinds) for kinds in HALVES)
        self._widths = [min(max(letters, _USUAL_LINE), _LONGEST_LINE) for letters in longest]
        self.tabs.blockSignals(True)
        self.tabs.setTabVisible(_KINDS.index(DOUBLED), bool(played.blocks[DOUBLED]))
        self.tabs.blockSignals(False)
        self._arrange()

    def select(self, spot: Spot | None) -> None:
        if spot:
            self.tabs.blockSignals(True)
            self.tabs.setCurrentIndex(_KINDS.index(DOUBLED if spot.doubled else spot.kind))
            self.tabs.blockSignals(False)
            self._arrange()
        for block in self.blocks.values():
            block.grid.select(spot)

    def take_focus(self) -> None:
        self.blocks[_KINDS[self.tabs.currentIndex()]].grid.setFocus()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        line = self.fontMetrics().height()
        lines = {
            kind: block.grid.lines_needed + _BLOCK_HEADINGS
            for kind, block in self.blocks.items()
            if block.grid.rowCount()
        }
        tallest = max(sum(lines.get(kind, 0) for kind in kinds) for kinds in HALVES)
        room = self.height() - self.controls.sizeHint().height()
        together = (
            self.width() >= _WIDTH_FOR_ALL * line and room - self.key.height_for(lines, self.width()) >= tallest * line
        )
        self.tabs.setVisible(not together)
        shown = set(lines) if together else {_KINDS[self.tabs.currentIndex()]}
        for kind, block in self.blocks.items():
            block.setVisible(kind in shown)
            block.title.setVisible(together)
            block.grid.line_up(together)
        needed = tallest if together else sum(lines.get(kind, 0) for kind in shown)
        self.key.explain(shown, self.width(), room - round(needed * line))
        for half, (stack, kinds) in enumerate(zip(self._stacks, HALVES, strict=True)):
            self._halves.setStretch(half, 0 if shown.isdisjoint(kinds) else self._widths[half])
            for place, kind in enumerate(kinds):
                stack.setStretch(place, round(10 * lines.get(kind, 0)))

    def _turn_to(self, place: int) -> None:
        self._arrange()
        grid = self.blocks[_KINDS[place]].grid
        self.picked.emit(grid.spot_at(*divmod(grid.rowCount() * grid.columnCount() // 2, grid.columnCount())))

    def _step_from(self, kind: str, step: int) -> None:
        """The arrow keys run on from one block into the next."""
        place = _KINDS.index(kind) + step
        if place not in range(len(_KINDS)) or not self.blocks[_KINDS[place]].grid.rowCount():
            return
        column = self.blocks[kind].grid.currentColumn()
        grid = self.blocks[_KINDS[place]].grid
        row = 0 if step > 0 else grid.rowCount() - 1
        self.picked.emit(grid.spot_at(row, column))
        grid.setFocus()
