"""The chart, laid out as on the Charts page, with a mark on each hand that was missed and nothing on the rest."""

from collections.abc import Mapping

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QKeyEvent, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from trainer.coach.progress.leaks import doubled_place
from trainer.counting.chart import INSURANCE_SPOT, ROWS, Spot
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.ui.theme import colors

_SELDOM = {("hard", 21), ("soft", 12), ("soft", 21)}  # rows that are shown only if they hold a mistake
_DEALER = "The dealer's card"
_HEADING = 2.3  # rows, for a block's title and the dealer's cards
_NAME, _LONG_NAME = 1.9, 3  # columns, for the name of a row
_LEAST_ROW, _LEAST_COLUMN = 0.82, 0.95  # in lines of text
_STEPS: dict[int, int] = {Qt.Key.Key_Left: -1, Qt.Key.Key_Up: -1, Qt.Key.Key_Right: 1, Qt.Key.Key_Down: 1}


class MissedHands(QWidget):
    """The arrow keys go from mark to mark."""

    picked = Signal(object)  # a Spot

    def __init__(self) -> None:
        super().__init__()
        self.missed: Mapping[Spot, int] = {}
        self.chosen: Spot | None = None
        self.setAccessibleName("The hands that you missed")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.PointingHandCursor)

    def display(self, missed: Mapping[Spot, int]) -> None:
        self.missed, self.chosen = missed, None
        self.updateGeometry()
        self.update()

    def pick(self, spot: Spot) -> None:
        self.chosen = spot
        self.update()
        self.picked.emit(spot)

    def minimumSizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(round(2 * (len(UPCARDS) + _NAME) * _LEAST_COLUMN * line), round(self._height * _LEAST_ROW * line))

    def cells(self) -> dict[Spot, QRectF]:
        """In the order of reading: hard totals on the left, and soft ones above the pairs on the right."""
        gap = self.fontMetrics().height() / 2
        has_doubled = any(spot.doubled for spot in self.missed)
        name = _LONG_NAME if has_doubled else _NAME
        width, height = (self.width() - gap) / (2 * len(UPCARDS) + name + _NAME), self.height() / self._height
        right = self.width() - len(UPCARDS) * width
        corners = {
            "hard": (name * width, _HEADING),
            "soft": (right, _HEADING),
            "pair": (right, 2 * _HEADING + len(self._rows("soft"))),
        }
        cells = {
            Spot(kind, row, up): QRectF(left + column * width, (top + place) * height, width, height)
            for kind, (left, top) in corners.items()
            for place, row in enumerate(self._rows(kind))
            for column, up in enumerate(UPCARDS)
        }
        for column, up in enumerate(UPCARDS if has_doubled else ()):
            cells[doubled_place(up)] = QRectF((name + column) * width, self.height() - 2.1 * height, width, height)
        if INSURANCE_SPOT in self.missed:
            left = (name + UPCARDS.index(INSURANCE_SPOT.up)) * width
            cells[INSURANCE_SPOT] = QRectF(left, self.height() - height, width, height)
        return cells

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if spot := next((spot for spot, box in self.cells().items() if box.contains(event.position())), None):
            self.pick(spot)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() not in _STEPS:
            event.ignore()
        elif stops := [spot for spot in self.cells() if spot in self.missed or spot == self.chosen]:
            step = _STEPS[event.key()]
            self.pick(stops[(stops.index(self.chosen) + step) % len(stops)] if self.chosen else stops[0])

    def paintEvent(self, event: QPaintEvent) -> None:
        cells, most = self.cells(), max([2, *self.missed.values()])
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for spot, box in cells.items():
                self._paint_names(painter, spot, box)
                self._paint_cell(painter, box, self.missed.get(spot, 0) / most)
            painter.setBrush(Qt.BrushStyle.NoBrush)
            if self.chosen:
                painter.setPen(QPen(QColor(colors().text), 2))
                painter.drawRoundedRect(cells[self.chosen].adjusted(1, 1, -1, -1), 4, 4)
            if self.hasFocus():
                painter.setPen(QPen(QColor(colors().accent), 2))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 6, 6)

    @property
    def _height(self) -> float:
        """In rows."""
        return 2 * _HEADING + len(self._rows("soft")) + len(self._rows("pair"))

    def _rows(self, kind: str) -> list[int]:
        marked = {(spot.kind, spot.row) for spot in self.missed}
        return [row for row in ROWS[kind] if (kind, row) in marked or (kind, row) not in _SELDOM]

    def _paint_names(self, painter: QPainter, spot: Spot, box: QRectF) -> None:
        """Those that stand beside this cell or above it."""
        c, font, middle = colors(), QFont(self.font()), Qt.AlignmentFlag.AlignVCenter | Qt.TextFlag.TextDontClip
        small, line = QFont(font), self.fontMetrics().height()
        to_title = -(_HEADING - 0.35) * box.height()
        small.setPointSizeF(font.pointSizeF() * min(0.9, min(0.6 * box.width(), 0.85 * box.height()) / line))
        beside = box.adjusted(-len(UPCARDS) * box.width(), 0, -1.2 * box.width(), 0)
        painter.setFont(small)
        painter.setPen(QColor(c.muted))
        if spot == INSURANCE_SPOT:
            painter.drawText(beside, middle | Qt.AlignmentFlag.AlignRight, "Insurance")
            return
        is_first_row = spot.row == self._rows(spot.kind)[0]
        if is_first_row:
            painter.drawText(
                box.translated(0, -box.height()), Qt.AlignmentFlag.AlignCenter, notation.upcard_title(spot.up)
            )
            if spot.up == UPCARDS[-1] and self._has_room_for_caption(box):
                title_row = box.adjusted(-len(UPCARDS) * box.width(), 0, 0, 0).translated(0, to_title)
                painter.drawText(title_row, middle | Qt.AlignmentFlag.AlignRight, _DEALER)
        if spot.up == UPCARDS[0]:
            name = "Doubled" if spot.doubled else notation.row_title(spot)
            painter.drawText(beside, middle | Qt.AlignmentFlag.AlignRight, name)
            if is_first_row:
                font.setWeight(QFont.Weight.DemiBold)
                painter.setFont(font)
                painter.setPen(QColor(c.text))
                painter.drawText(box.translated(0, to_title), middle, notation.BLOCKS[spot.kind])

    def _has_room_for_caption(self, cell: QRectF) -> bool:
        words = f"{max(notation.BLOCKS.values(), key=len)}  {_DEALER}"
        return self.fontMetrics().horizontalAdvance(words) < len(UPCARDS) * cell.width()

    def _paint_cell(self, painter: QPainter, box: QRectF, heat: float) -> None:
        """The cross says that a hand was missed, and the depth of the red how often."""
        c = colors()
        fill = QColor(c.bad if heat else c.hover)
        fill.setAlphaF(0.12 + 0.4 * heat if heat else 0.7)
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(fill)
        painter.drawRoundedRect(box.adjusted(1, 1, -1, -1), 4, 4)
        if heat:
            arm = min(box.width(), box.height()) / 5.5
            cross = QRectF(box.center().x() - arm, box.center().y() - arm, 2 * arm, 2 * arm)
            painter.setPen(QPen(QColor(c.text), max(1.4, arm / 2.5), c=Qt.PenCapStyle.RoundCap))
            painter.drawLine(cross.topLeft(), cross.bottomRight())
            painter.drawLine(cross.topRight(), cross.bottomLeft())
