"""A rating as it shows everywhere: its rank's chip, the number and the rank's name."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QProgressBar, QSizePolicy, QWidget

from trainer.coach.rating.ladder import Rating
from trainer.coach.rating.ranks import RANKS, Rank
from trainer.ui.theme import colors

_UNRATED = "Not rated yet"
# A casino's chips, from the cheapest: the body and its spots.
_CHIPS = (
    ("#f2efe6", "#5a7fb5"),
    ("#c0392f", "white"),
    ("#1f8a4c", "white"),
    ("#23272b", "white"),
    ("#6b3fa0", "#e6c36a"),
)
_WIDEST_NUMBER = "8888"


def draw_rank_chip(painter: QPainter, disc: QRectF, rank: Rank | None) -> None:
    """An empty ring stands for no rank."""
    side = disc.width()
    painter.save()
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(QPen(QColor(colors().outline), max(1, side / 30)))
    if rank is None:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(disc)
    else:
        body, spots = _CHIPS[RANKS.index(rank)]
        painter.setBrush(QColor(body))
        painter.drawEllipse(disc)
        painter.setPen(QPen(QColor(spots), side / 7, c=Qt.PenCapStyle.FlatCap))
        rim, inlay = side / 11, side / 3.7
        for degrees in range(15, 360, 60):
            painter.drawArc(disc.adjusted(rim, rim, -rim, -rim), degrees * 16, 30 * 16)
        painter.setPen(QPen(QColor(spots), max(1, side / 22)))
        painter.drawEllipse(disc.adjusted(inlay, inlay, -inlay, -inlay))
    painter.restore()


class RankBar(QProgressBar):
    """How far a rating has come from its rank toward the next."""

    def __init__(self) -> None:
        super().__init__(maximum=1000)

    def show_rating(self, rating: Rating) -> None:
        self.setValue(round(self.maximum() * rating.toward_next_rank) if rating.is_rated else 0)


class RatingView(QWidget):
    """It is sized by its font, and keeps one width whatever it shows."""

    def __init__(self, size: float = 1) -> None:
        """`size` enlarges it, as a multiple of its font."""
        super().__init__()
        self._size = size
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.show_rating(Rating())

    def show_rating(self, rating: Rating) -> None:
        self.rating = rating
        self.setAccessibleName(f"Rating {rating.points}, {rating.rank.name}" if rating.is_rated else _UNRATED)
        self.update()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._font())
        line = metrics.height()
        name = max(metrics.horizontalAdvance(rank.name) for rank in RANKS)
        words = QFontMetrics(self._font(bold=True)).horizontalAdvance(_WIDEST_NUMBER) + line // 2 + name
        return QSize(round(1.6 * line) + max(words, metrics.horizontalAdvance(_UNRATED)) + 2, round(1.3 * line))

    def paintEvent(self, event: QPaintEvent) -> None:
        rating, line, middle = self.rating, QFontMetrics(self._font()).height(), Qt.AlignmentFlag.AlignVCenter
        room = QRectF(self.rect()).adjusted(1.6 * line, 0, 0, 0)
        with QPainter(self) as painter:
            disc = QRectF(1, self.height() / 2 - 0.58 * line, 1.16 * line, 1.16 * line)
            draw_rank_chip(painter, disc, rating.rank if rating.is_rated else None)
            if rating.is_rated:
                painter.setFont(self._font(bold=True))
                painter.setPen(QColor(colors().text))
                painter.drawText(room, middle, str(rating.points))
                room.adjust(painter.fontMetrics().horizontalAdvance(str(rating.points)) + line // 2, 0, 0, 0)
            painter.setFont(self._font())
            painter.setPen(QColor(colors().muted))
            painter.drawText(room, middle, rating.rank.name if rating.is_rated else _UNRATED)

    def _font(self, bold: bool = False) -> QFont:
        font = QFont(self.font())
        font.setBold(bold)
        font.setPointSizeF(self._size * font.pointSizeF())
        return font
