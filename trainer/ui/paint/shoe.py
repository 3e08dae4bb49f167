"""What the cards come from, drawn on a grid 164 wide and 116 high, with its mouth to the left."""

from math import ceil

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


def draw_held_pack(painter: QPainter, width: float, _height: float, cards: int) -> None:
    """The dealer's hand, reaching in from the right, with the pack that is left."""
    painter.scale(width / 164, width / 164)
    skin, crease = ink.fade(0, 10, 0, 110, "#dcae88", "#b9835c"), "#7d5236"
    palm = "M136 30C112 30 100 20 78 22L44 34 44 86C70 100 104 92 118 78 124 73 130 72 136 72Z"
    ink.shape(painter, palm, skin, crease, 0.8)
    for finger in range(4):
        ink.slab(painter, QRectF(14 + 2 * finger, 36 + 13 * finger, 50, 12.5), 6, skin, crease, 0.8)
    ink.slab(painter, QRectF(128, 26, 12, 50), 2, "#f6f1df", "#bdb8a8", 0.8)
    ink.slab(painter, QRectF(139, 23, 24, 56), 4, "#16181c", "#454b52", 0.8)
    if cards:
        thickness = ceil(cards / 10)
        for layer in range(thickness, 0, -1):
            ink.slab(painter, QRectF(28 + layer * 0.7, 18 + layer, 54, 76), 4, "#f3eedf", "#8f8a7a", 0.4)
        painter.save()
        painter.translate(28, 18)
        draw_back(painter, 54, 76)
        painter.restore()
    thumb = "M112 32C98 24 78 30 62 42 55 48 61 57 69 53 82 47 92 50 104 58"
    ink.shape(painter, thumb, skin, crease, 0.8)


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
