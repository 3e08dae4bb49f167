"""Chips in a casino's colours."""

from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.base.numbers import shown
from trainer.ui.paint import ink

COLOURS = {
    Fraction(5000): "#8a5a33",
    Fraction(1000): "#e5a91e",
    Fraction(500): "#7440a8",
    Fraction(100): "#22252b",
    Fraction(25): "#1d9a55",
    Fraction(5): "#cf2436",
    Fraction(1): "#3673c9",
    Fraction(1, 2): "#e486a8",
}
_TALLEST = 6


def chips_for(amount: Fraction) -> list[Fraction]:
    """The stack from the bottom up, cut short where it would be too tall: the amount is written on it."""
    stack: list[Fraction] = []
    for value in COLOURS:
        count, amount = divmod(amount, value)
        stack += [value] * min(count, _TALLEST)
    return stack[:_TALLEST] or [min(COLOURS)]


def draw_stack(painter: QPainter, width: float, _height: float, amount: Fraction) -> None:
    radius, stack = width / 2, chips_for(amount)
    lift = width * 0.04
    centre = QPointF(radius, radius + lift * (len(stack) - 1) / 2)
    ink.disc(painter, centre + QPointF(0, lift * 1.6), radius * 1.04, "#50000000")
    for value in stack:
        ink.disc(painter, centre + QPointF(0, lift * 0.7), radius, "#14161a")
        ink.disc(painter, centre, radius, COLOURS[value])
        rim = QRectF(0, 0, width * 0.87, width * 0.87)
        rim.moveCenter(centre)
        ink.set_fill_and_line(painter, line=ink.CREAM, weight=width * 0.11)
        for spot in range(6):
            painter.drawArc(rim, (spot * 60 + round(centre.y() / lift) * 17) * 16, 6 * 16)
        centre -= QPointF(0, lift)
    centre += QPointF(0, lift)
    ink.disc(painter, centre, radius * 0.67, ink.PAPER, "#50000000", width * 0.015)
    inlay = QRectF(0, 0, width * 0.6, width * 0.6)
    inlay.moveCenter(centre)
    ink.write(painter, inlay, shown(amount), width * 0.36, ink.BLACK)


def draw_tokens(painter: QPainter, width: float, _height: float, count: int) -> None:
    """Gold coins, so that nobody takes a free bet for money."""
    radius = width / 2
    for place in range(count):
        centre = QPointF(radius, radius + width * 0.14 * ((count - 1) / 2 - place))
        ink.disc(painter, centre + QPointF(0, width * 0.05), radius, "#70000000")
        ink.disc(painter, centre, radius, ink.fade(0, 0, width, width, "#ffeeb0", "#d9a326"), "#7a5c00", width * 0.03)
    ink.disc(painter, centre, radius * 0.84, line="#907a5c00", weight=width * 0.02)
    for down, word in ((-0.27, "FREE"), (0, "BET" if count == 1 else f"×{count}")):
        line = QRectF(width * 0.14, centre.y() + width * down, width * 0.72, width * 0.28)
        ink.write(painter, line, word, width * 0.25, "#3d2c00")


def draw_rack(painter: QPainter, rect: QRectF) -> None:
    unit = rect.height() / 44
    ink.shadow(painter, rect, 4 * unit, 3 * unit)
    ink.slab(painter, rect, 4 * unit, "#14171a", "#8c9297", 1.5 * unit)
    values = (1, 5, 5, 25, 100, 500, 100, 25, 5, 1)
    pitch = (rect.width() - 8 * unit) / len(values)
    for tube, value in enumerate(values):
        x, wide, count = rect.left() + 5 * unit + tube * pitch, pitch - 2 * unit, 12 - tube * 7 % 4
        for chip in range(count):
            edge = QRectF(x, rect.bottom() - (6.5 + chip * 3.1) * unit, wide, 2.7 * unit)
            ink.slab(painter, edge, unit, COLOURS[Fraction(value)])
            spot = QRectF(x + wide * ((chip * 3 + tube) % 5) / 6, edge.top(), wide / 5, edge.height())
            ink.slab(painter, spot, 0, "#c0f6f1df")
        sheen = ink.fade(x, 0, x + wide, 0, "#a0000000", "#10ffffff", "#10000000", "#a0000000")
        ink.slab(painter, QRectF(x, rect.top() + 2 * unit, wide, 40 * unit), unit, sheen)
