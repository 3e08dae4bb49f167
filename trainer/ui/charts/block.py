"""One block of a chart, such as the hard totals, with its axes named."""

import re

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QWidget

from trainer.game.cards import UPCARDS
from trainer.practice.played_chart import BLOCKS, DOUBLED, PlayedChart
from trainer.ui.charts.grid import ChartGrid, box_text
from trainer.ui.theme import colors
from trainer.ui.widgets import label

HALVES = (("hard", DOUBLED), ("soft", "pair"))  # of a board that shows every block
_LETTERS_IN_A_BOX = 8  # that can still be read in a narrow one
# In lines of text.
_LEAST_ROW, _TIGHTEST_ROW = 1.15, 0.95
_SMALL_PRINT = 0.65
_MOST_PADDING = 3
_WIDTH_FOR_WORDS = 2.9  # of a column


class BlockGrid(ChartGrid):
    """Its rows share the height that it is given, and scroll only when they could no longer be read."""

    stepped_off = Signal(int)  # -1 above the first row, +1 below the last

    def __init__(self, kind: str) -> None:
        super().__init__()
        self._kind = kind
        self._row_lines: list[float] = []
        self._played: PlayedChart | None = None
        self._lines_up = True
        self.setAccessibleName(f"{BLOCKS[kind]}: your hand by the dealer's card")
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)

    @property
    def lines_needed(self) -> float:
        return sum(self._row_lines)

    @property
    def longest_line(self) -> int:
        """Of its boxes' text at its narrowest, in letters."""
        if not (played := self._played):
            return 0
        texts = (box_text(played, places[0], narrow=True) for row in played.blocks[self._kind] for places in row.places)
        return max((len(line) for text in texts for line in text.split("\n")), default=0)

    def display_played(self, played: PlayedChart) -> None:
        self.blockSignals(True)
        self._played, self.places, self._row_lines = played, {}, []
        scrolled = self.verticalScrollBar().value()
        self.setRowCount(0)
        self._row_lines = [_LEAST_ROW + _SMALL_PRINT * self._add_row(played, row) for row in played.blocks[self._kind]]
        self.blockSignals(False)
        self._fit()
        self.updateGeometries()
        self.verticalScrollBar().setValue(scrolled)

    def line_up(self, with_neighbour: bool) -> None:
        """On show alone, it need not leave room for the row titles of the block above or below."""
        if with_neighbour != self._lines_up:
            self._lines_up = with_neighbour
            self._fit()

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        self._fit()
        self.updateGeometries()
        for chosen in self.selectedIndexes():
            self.scrollTo(chosen)

    def changeEvent(self, event: QEvent) -> None:
        super().changeEvent(event)
        if event.type() == QEvent.Type.FontChange and self.rowCount():
            self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Up and self.currentRow() == 0:
            self.stepped_off.emit(-1)
        elif event.key() == Qt.Key.Key_Down and self.currentRow() == self.rowCount() - 1:
            self.stepped_off.emit(1)
        else:
            super().keyPressEvent(event)

    def _fit(self) -> None:
        line = self.fontMetrics().height()
        blocks = self._played.blocks if self._played else {}
        kinds = _one_above_the_other(self._kind) if self._lines_up else (self._kind,)
        titles = ["10,10" if self._lines_up else "20", *(row.title for kind in kinds for row in blocks.get(kind, ()))]
        self.verticalHeader().setFixedWidth(max(map(self.fontMetrics().horizontalAdvance, titles)) + line)
        narrow = self.viewport().width() < _WIDTH_FOR_WORDS * line * len(UPCARDS)
        row_lines = self._write_cells(self._played, narrow) if self._played else []
        spare = self.viewport().height() / line - sum(row_lines)
        padding = min(max(spare / max(len(row_lines), 1), _TIGHTEST_ROW - _LEAST_ROW), _MOST_PADDING)
        for row, lines in enumerate(row_lines):
            self.setRowHeight(row, int(line * (lines + padding)))

    def _write_cells(self, played: PlayedChart, narrow: bool) -> list[float]:
        """Returns the height that each row needs. In narrow boxes, an index goes under the hands that it is for."""
        row_lines = []
        for row, shown in enumerate(played.blocks[self._kind]):
            texts = [box_text(played, places[0], narrow) for places in shown.places]
            texts = ["\n".join(map(_broken, text.split("\n"))) if narrow else text for text in texts]
            for column, text in enumerate(texts):
                if item := self.item(row, column):
                    item.setText(text)
            row_lines.append(_LEAST_ROW + _SMALL_PRINT * max(text.count("\n") for text in texts))
        return row_lines


def _broken(line: str) -> str:
    return re.sub(" (?=[A-Z].*[<>≤≥])", "\n", line) if len(line) > _LETTERS_IN_A_BOX else line


def _one_above_the_other(kind: str) -> tuple[str, ...]:
    return next(half for half in HALVES if kind in half)


class _SidewaysCaption(QWidget):
    def __init__(self, text: str) -> None:
        super().__init__()
        self.setAccessibleName(text)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Ignored)

    def sizeHint(self) -> QSize:
        return QSize(self.fontMetrics().height(), 0)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(QColor(colors().muted))
            painter.translate(0, self.height())
            painter.rotate(-90)
            painter.drawText(self.rect().transposed(), Qt.AlignmentFlag.AlignCenter, self.accessibleName())


class ChartBlock(QWidget):
    def __init__(self, kind: str) -> None:
        super().__init__()
        self.grid = BlockGrid(kind)
        self.title = label(BLOCKS[kind], "heading")
        self.title.setWordWrap(False)
        dealer = label("The dealer's card", "muted")
        dealer.setWordWrap(False)
        cells = QGridLayout(self)
        cells.setContentsMargins(0, 0, 0, 0)
        cells.setSpacing(3)
        cells.addWidget(self.title, 0, 1, Qt.AlignmentFlag.AlignLeft)
        cells.addWidget(dealer, 0, 1, Qt.AlignmentFlag.AlignHCenter | Qt.AlignmentFlag.AlignBottom)
        cells.addWidget(_SidewaysCaption("Your hand"), 1, 0)
        cells.addWidget(self.grid, 1, 1)
        cells.setRowStretch(1, 1)
        cells.setColumnStretch(1, 1)
