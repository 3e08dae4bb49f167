"""The drills as cards, grouped by skill. Arrows move among them, and Tab leaves them."""

from functools import partial

from PySide6.QtCore import QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPaintEvent
from PySide6.QtWidgets import QGridLayout, QPushButton, QWidget

from trainer.drills.registry import GROUPS
from trainer.ui.theme import colors
from trainer.ui.widgets import face_painter, label

_COLUMNS = 2
_MOVES = {Qt.Key.Key_Left: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Up: -_COLUMNS, Qt.Key.Key_Down: _COLUMNS}


class DrillCard(QPushButton):
    moved = Signal(int)
    opened = Signal()

    def __init__(self, title: str, line: str) -> None:
        super().__init__(title)
        self.setAccessibleName(title)
        self.setAccessibleDescription(line)
        self.setCheckable(True)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def sizeHint(self) -> QSize:
        return QSize(190, 2 * self.fontMetrics().height() + 22)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if move := _MOVES.get(Qt.Key(event.key())):
            self.moved.emit(move)
        elif event.key() not in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter):
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.opened.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        self.opened.emit()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, room, bold, small = colors(), self.rect().adjusted(12, 9, -6, -9), QFont(self.font()), QFont(self.font())
        bold.setBold(True)
        small.setPointSizeF(small.pointSizeF() * 0.9)
        lines = (
            (self.text(), bold, c.accent if self.isChecked() else c.text, Qt.AlignmentFlag.AlignTop),
            (self.accessibleDescription(), small, c.muted, Qt.AlignmentFlag.AlignBottom),
        )
        with face_painter(self) as painter:
            for text, font, colour, edge in lines:
                painter.setFont(font)
                painter.setPen(QColor(colour))
                fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room.width())
                painter.drawText(room, edge, fitted)


class DrillMenu(QWidget):
    chosen = Signal(str)
    opened = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.cards: dict[str, DrillCard] = {}
        self.current = ""
        self.setAccessibleName("Drills")
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 0, 0, 0)
        grid.setSpacing(6)
        for skill, group in GROUPS.items():
            heading, row = label(skill, "heading"), grid.rowCount()
            heading.setContentsMargins(2, 8 * bool(self.cards), 0, 0)
            grid.addWidget(heading, row, 0, 1, _COLUMNS)
            for place, (drill, line) in enumerate(group):
                card = self.cards[drill.name] = DrillCard(drill.title, line)
                card.clicked.connect(partial(self._pick, drill.name))
                card.moved.connect(self._move)
                card.opened.connect(self.opened)
                grid.addWidget(card, row + 1 + place // _COLUMNS, place % _COLUMNS)
        grid.setRowStretch(grid.rowCount(), 1)

    def choose(self, name: str) -> None:
        for each, card in self.cards.items():
            card.setChecked(each == name)
            card.setFocusPolicy(Qt.FocusPolicy.StrongFocus if each == name else Qt.FocusPolicy.ClickFocus)
        if name != self.current:
            self.current = name
            self.chosen.emit(name)

    def _pick(self, name: str, *_: object) -> None:
        self.cards[name].setFocus()
        self.choose(name)

    def _move(self, by: int) -> None:
        names = list(self.cards)
        if 0 <= (place := names.index(self.current) + by) < len(names):
            self._pick(names[place])
