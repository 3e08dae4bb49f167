"""The tiles of the Drills page: a column for each group."""

from collections.abc import Collection, Mapping, Sequence
from functools import partial
from typing import Any

from PySide6.QtCore import QEvent, QObject, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QFont, QFontMetrics, QKeyEvent
from PySide6.QtWidgets import QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.words import counted, listed
from trainer.coach.drill_records import DrillRecord
from trainer.drills.registry import GROUPS
from trainer.drills.script import Drill
from trainer.ui.practice.tiles import DrillCard
from trainer.ui.widgets import button, label

_DIRECTIONS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}
# In lines of text.
_NARROWEST_TILE = 11
_LINES_NEED = 38  # of height, below which the tiles do without their sentences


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
        self._aside: Collection[str] = ()
        self._shows_all = False
        self._columns = len(GROUPS)
        self._fitted: object = None
        head = QHBoxLayout()
        head.addWidget(self._title, 1)
        head.addWidget(self.resume)
        head.addWidget(self.more)
        self._grid = QGridLayout()
        self._rows = QVBoxLayout(self)
        self._rows.addLayout(head)
        self._rows.addLayout(self._grid, 1)
        self.more.clicked.connect(self._toggle_aside)
        for heading in self._groups:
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
        columns = next((each for each in (4, 2) if width / each - gap >= _NARROWEST_TILE * line), 1)
        widest = max(card.width_with_its_line(metrics) for card in self.cards.values())
        has_lines = width / columns - gap >= widest and room.height() >= _LINES_NEED * line
        if (font, columns, has_lines) == self._fitted:
            return
        self._fitted, self._columns = (font, columns, has_lines), columns
        self._rows.setContentsMargins(margin, line, margin, line)
        self._rows.setSpacing(line // 2)
        self._grid.setSpacing(gap)
        self.setStyleSheet(f"ModeButton {{ font-size: {0.9 * font.pointSizeF():.2f}pt; }}")
        for card in self.cards.values():
            card.fit(line, has_lines)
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
        grid, groups = self._grid, list(self._groups.items())
        while grid.takeAt(0):
            pass
        for row in range(grid.rowCount()):
            grid.setRowStretch(row, 0)
        for name, card in self.cards.items():
            card.setVisible(self._shows_all or name not in self._aside)
        top = 0
        for first in range(0, len(groups), self._columns):
            bottom = top
            for column, (heading, cards) in enumerate(groups[first : first + self._columns]):
                grid.addWidget(heading, top, column)
                for row, card in enumerate((each for each in cards if not each.isHidden()), top + 1):
                    grid.addWidget(card, row, column)
                    grid.setRowStretch(row, 1)
                    bottom = max(bottom, row)
            top = bottom + 1
        for column in range(len(groups)):
            grid.setColumnStretch(column, int(column < self._columns))
        self.more.setVisible(bool(self._aside))
        self.more.setText("Fewer drills" if self._shows_all else counted(len(self._aside), "more drill"))
        self.more.setToolTip(listed([self.cards[name].drill.title for name in self._aside]))

    def _toggle_aside(self) -> None:
        self._shows_all = not self._shows_all
        self._arrange()

    def _neighbour(self, card: DrillCard, direction: QPoint) -> DrillCard | None:
        def distance(other: DrillCard) -> tuple[int, int]:
            offset = other.pos() - card.pos()
            along = QPoint.dotProduct(offset, direction)
            across = offset.manhattanLength() - abs(along)
            return (along, across) if direction.x() else (across, along)

        on_show = (other for other in self.cards.values() if not other.isHidden())
        ahead = [other for other in on_show if QPoint.dotProduct(other.pos() - card.pos(), direction) > 0]
        if direction.y():
            ahead = [other for other in ahead if other.x() == card.x()]
        return min(ahead, key=distance, default=None)

    def _open(self, card: DrillCard, _checked: bool = False) -> None:
        self.opened.emit(card)
