"""What the cards come from, drawn on a grid 164 wide and 116 high, with its mouth to the left."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from trainer.ui.paint import ink
from trainer.ui.paint.cards import draw_back

_CUT = "#ffd21f"


def draw_mouth(painter: QPainter, width: float, _height: float, loaded: bool) -> None:
    painter.scale(width / 164, width / 164)
    if loaded:
        painter.save()
        painter.translate(3, 25)
        draw_back(painter, 47, 66)
        painter.restore()
    guard = "M22 12L49 12 49 104 22 104 22 82C44 80 44 36 22 34Z"
    ink.shape(painter, guard, ink.fade(22, 0, 50, 0, "#1b1e22", "#4a5158"), "#7d858c", 0.8)


def draw_shoe(painter: QPainter, width: float, _height: float) -> None:
    painter.scale(width / 164, width / 164)
    body = QRectF(12, 10, 150, 96)
    ink.shadow(painter, body, 8, 5)
    ink.slab(painter, body, 8, ink.fade(0, 10, 0, 106, "#454b52", "#1d2024", "#111316"), "#7d858c")
    ink.slab(painter, QRectF(46, 20, 110, 76), 3, "#08090b")


def draw_load(
    painter: QPainter, width: float, _height: float, cards: int, capacity: int, to_cut_card: int | None
) -> None:
    """Apart from the shoe, because it changes with every card."""
    painter.scale(width / 164, width / 164)
    pitch = 92 / max(capacity, cards, 208)
    end = 50 + cards * pitch
    ink.slab(painter, QRectF(50, 25, end - 50, 66), 0, ink.fade(0, 25, 0, 91, "#fbf8ee", "#e9e4d4", "#bdb8a8"))
    for card in range(0, cards, 6):
        painter.fillRect(QRectF(50 + card * pitch, 25, 0.4, 66), QColor("#70554d3c"))
    wedge = f"M{end} 24L{end + 12} 30 {end + 12} 86 {end} 92Z"
    ink.shape(painter, wedge, ink.fade(end, 0, end + 12, 0, "#8b939a", "#30353a"))
    if to_cut_card is not None:
        ink.slab(painter, QRectF(50 + to_cut_card * pitch, 20, 2.8, 76), 1, _CUT, "#7a5c00", 0.5)


def draw_shuffler(painter: QPainter, width: float, _height: float, reloading: bool) -> None:
    painter.scale(width / 164, width / 164)
    body = QRectF(28, 2, 134, 112)
    ink.shadow(painter, body, 22, 5)
    ink.slab(painter, body, 22, ink.fade(0, 0, 40, 116, "#4b525a", "#1d2024", "#0f1113"), "#7d858c")
    ink.disc(painter, QPointF(104, 50), 38, "#08090b", "#8c9297", 2)
    painter.save()
    painter.translate(104, 50)
    for _slot in range(24):
        painter.rotate(15)
        ink.slab(painter, QRectF(13, -1, 21, 2), 0.5, "#d9d4c4")
    painter.restore()
    ink.disc(painter, QPointF(104, 50), 8, ink.GOLD if reloading else "#43d17f")
    ink.write(painter, QRectF(58, 93, 92, 16), "RELOADING" if reloading else "SHUFFLER", 11, ink.CREAM)


def draw_cut_card(painter: QPainter, width: float, height: float) -> None:
    card = QRectF(0, 0, width, height)
    ink.shadow(painter, card, height / 12, height / 24)
    ink.slab(painter, card, height / 12, ink.fade(0, 0, width, height, _CUT, "#eab308"))
    ink.write(painter, card, "CUT", height * 0.32, "#6b5000")
