"""The tiles of the Drills page, in groups that fit the window. The arrow keys move among them."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import QEvent, QObject, QPoint, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.drills.registry import GROUPS
from trainer.drills.sprints.minute import SCORING, SPRINTS
from trainer.ui.glossary.terms import explained
from trainer.ui.practice.daily_card import DailyCard
from trainer.ui.practice.tiles import DrillCard, PracticeCard, SprintCard
from trainer.ui.widgets import label

_DIRECTIONS = {
    Qt.Key.Key_Left: QPoint(-1, 0),
    Qt.Key.Key_Right: QPoint(1, 0),
    Qt.Key.Key_Up: QPoint(0, -1),
    Qt.Key.Key_Down: QPoint(0, 1),
}
# The least width of a tile, in lines of text.
_SPRINT_WIDTH = 11.5
_PRACTICE_WIDTH = 20
_GAP = 12


class TileGrid(QWidget):
    """Four tiles to a row, or two, or one."""

    def __init__(self, tiles: Sequence[DrillCard], narrowest: float) -> None:
        super().__init__()
        # Blanks keep the tiles of a short row as wide as the others.
        self._tiles = [*tiles, *(QWidget() for _ in range(-len(tiles) % 4))]
        self._narrowest = narrowest
        self._columns = 0
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(_GAP)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._arrange(4)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._fit()

    def _fit(self) -> None:
        fitting = self.width() / (self._narrowest * self.fontMetrics().height())
        self._arrange(next((columns for columns in (4, 2) if columns <= fitting), 1))

    def _arrange(self, columns: int) -> None:
        if columns == self._columns:
            return
        self._columns = columns
        for place, tile in enumerate(self._tiles):
            self._grid.addWidget(tile, place // columns, place % columns)
        for column in range(4):
            self._grid.setColumnStretch(column, int(column < columns))


class DrillMenu(QWidget):
    opened = Signal(object)  # a DrillCard
    options_wanted = Signal(object)  # a PracticeCard
    eyes_free_wanted = Signal(object)  # a PracticeCard
    reached = Signal(object)  # a DrillCard that the arrows have moved to

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Drills")
        self.daily = DailyCard()
        self.sprints = {sprint.name: SprintCard(sprint) for sprint in SPRINTS}
        self.practice: dict[str, PracticeCard] = {}
        self._rows = QVBoxLayout(self)
        self._rows.setContentsMargins(0, 0, 0, 0)
        self._rows.setSpacing(6)
        self._rows.addWidget(label("Drills", "title"))
        self._rows.addWidget(self.daily)
        self._add_heading("60-second sprints")
        self._rows.addWidget(explained(f"{SCORING} Your best score sets your rank.", "muted"))
        self._rows.addWidget(TileGrid(list(self.sprints.values()), _SPRINT_WIDTH))
        for heading, group in GROUPS.items():
            tiles = {drill.name: PracticeCard(drill, line) for drill, line in group}
            self.practice |= tiles
            self._add_heading(heading)
            self._rows.addWidget(TileGrid(list(tiles.values()), _PRACTICE_WIDTH))
        self._rows.addStretch(1)
        self.cards: dict[str, DrillCard] = {self.daily.drill.name: self.daily, **self.sprints, **self.practice}
        for card in self.cards.values():
            card.clicked.connect(partial(self._open, card))
            card.installEventFilter(self)
        for tile in self.practice.values():
            tile.options.clicked.connect(partial(self._ask_for_options, tile))
            if tile.eyes_free:
                tile.eyes_free.clicked.connect(partial(self._ask_for_eyes_free, tile))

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

    def _neighbour(self, card: DrillCard, direction: QPoint) -> DrillCard | None:
        def offset(other: DrillCard) -> QPoint:
            return other.mapTo(self, QPoint()) - card.mapTo(self, QPoint())

        ahead = [other for other in self.cards.values() if QPoint.dotProduct(offset(other), direction) > 0]
        if direction.x():
            ahead = [other for other in ahead if offset(other).y() == 0]
        return min(ahead, key=lambda other: (abs(offset(other).y()), abs(offset(other).x())), default=None)

    def _add_heading(self, text: str) -> None:
        self._rows.addSpacing(12)
        self._rows.addWidget(label(text, "heading"))

    def _open(self, card: DrillCard, *_: object) -> None:
        self.opened.emit(card)

    def _ask_for_eyes_free(self, card: PracticeCard, *_: object) -> None:
        self.eyes_free_wanted.emit(card)

    def _ask_for_options(self, card: PracticeCard, *_: object) -> None:
        self.options_wanted.emit(card)
