"""One piece of felt under both the cards and the answer bar."""

from PySide6.QtCore import QEvent, QRectF, Qt
from PySide6.QtGui import QColor, QFontInfo, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QWidget

from trainer.ui.paint.felt import FLOOR, draw_cloth
from trainer.ui.paint.sprites import Sprites
from trainer.ui.practice.bar import HEIGHT, AnswerBar
from trainer.ui.theme import zoom

_SMALLEST_WIDTH, _SMALLEST_HEIGHT = 870, 550  # what the smallest window leaves
_USUAL_TYPE = 14  # pixels
_GROWTH = 0.7  # the words grow a little more slowly than the cards
_LARGEST_SHARE = 0.44  # of the height, for the bar


class Backdrop(QWidget):
    def __init__(self, cards: QWidget, bar: AnswerBar) -> None:
        super().__init__()
        self._cards, self._bar = cards, bar
        self._sprites = Sprites(self)
        self._under_a_table = False
        cards.setParent(self)
        bar.setParent(self)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)
        self.setMinimumSize(420, 380)

    def set_under_a_table(self, under_a_table: bool) -> None:
        """A table brings its own felt, and the bar then stands at its rail."""
        if under_a_table != self._under_a_table:
            self._under_a_table = under_a_table
            self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def changeEvent(self, event: QEvent) -> None:
        if event.type() == QEvent.Type.FontChange:
            self._arrange()

    def _arrange(self) -> None:
        width, height = self.width(), self.height()
        by_window = 1 + _GROWTH * (min(width / _SMALLEST_WIDTH, height / _SMALLEST_HEIGHT) - 1)
        by_text_size = QFontInfo(self.font()).pixelSize() / zoom() / _USUAL_TYPE
        bar_height = round(min(HEIGHT * max(1, by_window) * max(1, by_text_size), _LARGEST_SHARE * height))
        self._cards.setGeometry(0, 0, width, height - bar_height)
        self._bar.setGeometry(0, height - bar_height, width, bar_height)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            if self._under_a_table:
                painter.fillRect(self.rect(), QColor(FLOOR))
            else:
                self._sprites.stamp(painter, QRectF(self.rect()), draw_cloth, opaque=True)
