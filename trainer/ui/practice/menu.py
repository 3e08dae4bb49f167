"""The tiles of the Drills page: a column for each skill, and under them a row for the casino."""

import math
from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QLabel, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.words import counted, listed
from trainer.coach.drill_records import DrillRecord
from trainer.drills.registry import GROUPS, IN_A_CASINO
from trainer.drills.script import Drill
from trainer.ui.practice.tiles import DrillCard
from trainer.ui.widgets import button, label

_DIRECTIONS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}
_MOST_COLUMNS = 4
# In lines of text.
_NARROWEST_TILE = 11
_LINES_NEED = 38  # of height, below which the tiles do without their sentences
_CASINO_NEEDS = 6  # more, with its row on show


def _empty(grid: QGridLayout) -> None:
    while grid.takeAt(0):
        pass
    for row in range(grid.rowCount()):
        grid.setRowStretch(row, 0)
    for column in range(grid.columnCount()):
        grid.setColumnStretch(column, 0)


class DrillMenu(QWidget):
    opened = Signal(object)  # a DrillCard
    mode_chosen = Signal(object, object)  # a DrillCard and a DrillMode
    reached = Signal(object)  # a DrillCard that the arrows have moved to

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Drills")
        self._title, self.resume, self.more = label("Drills", "title"), button("", primary=True), button("")
        self._groups = {label(name, "heading"): [DrillCard(*each) for each in group] for name, group in GROUPS.items()}
        self.cards = {card.drill.name: card for group in self._groups.values() for card in group}
        self._casino = next(heading for heading in self._groups if heading.text() == IN_A_CASINO)
        self._aside: Collection[str] = ()
        self._shows_all = False
        self._columns = _MOST_COLUMNS
        self._fitted: object = None
        head = QHBoxLayout()
        head.addWidget(self._title, 1)
        head.addWidget(self.resume)
        head.addWidget(self.more)
        self._grid, self._casino_grid = QGridLayout(), QGridLayout()
        self._rows = QVBoxLayout(self)
        self._rows.addLayout(head)
        self._rows.addLayout(self._grid)
        self._rows.addLayout(self._casino_grid)
        self.more.clicked.connect(self._toggle_aside)
        for heading in self._groups:
            heading.setParent(self)
            heading.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
            heading.setWordWrap(False)
        self._title.setWordWrap(False)
        for card in self.cards.values():
            card.setParent(self)  # here, so that Tab goes down each group
            card.clicked.connect(partial(self._open, card))
            card.mode_chosen.connect(partial(self.mode_chosen.emit, card))
            card.installEventFilter(self)

    def show_records(
        self, records: Mapping[str, DrillRecord], aside: Collection[str], paused: Sequence[Drill[Any]]
    ) -> None:
        """`paused` are the drills that have a run under way, the latest first."""
        names = {drill.name for drill in paused}
        for name, card in self.cards.items():
            card.show_record(records.get(name, DrillRecord()), name in names)
        self.resume.setVisible(bool(paused))
        self.resume.setText(f"Resume {paused[0].title}" if paused else "")
        self._aside = [name for name in self.cards if name in aside and name not in names]
        self._arrange()

    def fit(self, room: QSize, font: QFont) -> None:
        metrics = QFontMetrics(font)
        line = metrics.height()
        margin, gap = line * 4 // 3, line * 2 // 3
        width = room.width() - 2 * margin + gap
        columns = next((each for each in (_MOST_COLUMNS, 2) if width / each - gap >= _NARROWEST_TILE * line), 1)
        widest = max(card.width_with_its_line(metrics) for card in self.cards.values())
        needed = _LINES_NEED + _CASINO_NEEDS * (not self._casino.isHidden())
        has_lines = width / columns - gap >= widest and room.height() >= needed * line
        if (font, columns, has_lines) == self._fitted:
            return
        self._fitted, self._columns = (font, columns, has_lines), columns
        self._rows.setContentsMargins(margin, line, margin, line)
        self._rows.setSpacing(line // 2)
        self._grid.setSpacing(gap)
        self._casino_grid.setSpacing(gap)
        for card in self.cards.values():
            card.fit(font, has_lines)
        self._arrange()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.type() != QEvent.Type.KeyPress:
            return False
        direction = _DIRECTIONS.get(Qt.Key(event.key()))
        if direction is None or not isinstance(watched, DrillCard):
            return False
        if neighbour := self._neighbour(watched, direction):
            neighbour.setFocus()
            self.reached.emit(neighbour)
        return True

    def _arrange(self) -> None:
        for name, card in self.cards.items():
            card.setVisible(self._shows_all or name not in self._aside)
        shown = {heading: [each for each in cards if not each.isHidden()] for heading, cards in self._groups.items()}
        for heading, cards in shown.items():
            heading.setVisible(bool(cards))
        casino = shown.pop(self._casino)
        for grid in (self._grid, self._casino_grid):
            _empty(grid)
        self._rows.setStretchFactor(self._grid, self._lay_in_columns(list(shown.items())))
        self._rows.setStretchFactor(self._casino_grid, self._lay_across(casino) if casino else 0)
        self.more.setVisible(bool(self._aside))
        self.more.setText("Fewer drills" if self._shows_all else counted(len(self._aside), "more drill"))
        self.more.setToolTip(listed([self.cards[name].drill.title for name in self._aside]))

    def _lay_in_columns(self, groups: Sequence[tuple[QLabel, Sequence[DrillCard]]]) -> int:
        """Gives the number of rows of tiles."""
        grid, top = self._grid, 0
        for first in range(0, len(groups), self._columns):
            bottom = top
            for column, (heading, cards) in enumerate(groups[first : first + self._columns]):
                grid.addWidget(heading, top, column)
                grid.setColumnStretch(column, 1)
                for row, card in enumerate(cards, top + 1):
                    grid.addWidget(card, row, column)
                    grid.setRowStretch(row, 1)
                    bottom = max(bottom, row)
            top = bottom + 1
        return sum(map(grid.rowStretch, range(top)))

    def _lay_across(self, cards: Sequence[DrillCard]) -> int:
        """Likewise. In a wide window they share one row."""
        grid = self._casino_grid
        columns = max(len(cards), self._columns) if self._columns == _MOST_COLUMNS else self._columns
        grid.addWidget(self._casino, 0, 0, 1, columns)
        for column in range(columns):
            grid.setColumnStretch(column, 1)
        for place, card in enumerate(cards):
            grid.addWidget(card, 1 + place // columns, place % columns)
            grid.setRowStretch(1 + place // columns, 1)
        return math.ceil(len(cards) / columns)

    def _toggle_aside(self) -> None:
        self._shows_all = not self._shows_all
        self._arrange()

    def _neighbour(self, card: DrillCard, direction: QPoint) -> DrillCard | None:
        def distance(other: DrillCard) -> tuple[int, int]:
            offset = other.pos() - card.pos()
            along = QPoint.dotProduct(offset, direction)
            across = offset.manhattanLength() - abs(along)
            return along, across

        middle = card.geometry().center().x()
        on_show = (other for other in self.cards.values() if not other.isHidden())
        ahead = [other for other in on_show if QPoint.dotProduct(other.pos() - card.pos(), direction) > 0]
        if direction.y():  # the casino's tiles are not in line with the columns
            ahead = [other for other in ahead if abs(other.geometry().center().x() - middle) <= card.width() * 0.6]
        elif beside := [other for other in ahead if other.y() == card.y()]:
            ahead = beside
        return min(ahead, key=distance, default=None)

    def _open(self, card: DrillCard, _checked: bool = False) -> None:
        self.opened.emit(card)
