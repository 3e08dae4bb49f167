"""The cloth, its printing and its rail: all that stays still."""

from math import cos, degrees, pi, sin
from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QBrush, QColor, QFontMetricsF, QImage, QPainter, QPainterPath, QRadialGradient

from trainer.ui.paint import ink
from trainer.ui.paint.chips import draw_rack
from trainer.ui.paint.layout import PRINTED_LINE, RAIL_BEND, Furniture

FLOOR = "#0e1113"
_PRINT = "#d9f2cd6b"


def draw_cloth(painter: QPainter, width: float, height: float) -> None:
    light = QRadialGradient(width / 2, height * 0.42, max(width, height) * 0.66)
    for place, colour in ((0, "#17794f"), (0.55, "#0f6040"), (1, "#083a29")):
        light.setColorAt(place, QColor(colour))
    whole = QRectF(0, 0, width + 1, height + 1)
    painter.fillRect(whole, QBrush(light))
    noise = Random(0).randbytes(128 * 128).translate(bytes(level % 16 for level in range(256)))
    nap = QImage(noise, 128, 128, 128, QImage.Format.Format_Alpha8)
    painter.fillRect(whole, QBrush(nap.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)))


def _advances(text: str, size: float) -> list[float]:
    metrics = QFontMetricsF(ink.font(size))
    return [metrics.horizontalAdvance(letter) + size * 0.1 for letter in text]


def _on_arc(painter: QPainter, pivot: QPointF, radius: float, text: str, size: float, colour: str) -> None:
    face = ink.font(size)
    advances = _advances(text, size)
    along = -sum(advances) / 2
    for letter, advance in zip(text, advances, strict=True):
        glyph = QPainterPath()
        glyph.addText(-advance / 2, radius, face, letter)
        painter.save()
        painter.translate(pivot)
        painter.rotate(-degrees((along + advance / 2) / radius))
        painter.fillPath(glyph, QColor(colour))
        painter.restore()
        along += advance


def _printing(painter: QPainter, table: Furniture, words: tuple[str, ...]) -> None:
    unit = table.unit
    radius = 760 * unit
    size = (15 if len(words) > 2 else 13) * unit  # house rules are there to be read
    pivot = QPointF(table.middle, table.printing_top(len(words)) - radius)
    _on_arc(painter, pivot, radius + 17 * unit, words[0], 23 * unit, _PRINT)
    for place, line in enumerate(words[1:]):
        _on_arc(painter, pivot, radius + (40 + PRINTED_LINE * place) * unit, line, size, "#e0f6f1df")
    longest = max(sum(_advances(line, size)) for line in words[1:])
    band, half = QPainterPath(), degrees(max(290 * unit, longest / 2 + size / 2) / radius)
    for reach, turn in ((radius + 24 * unit, 1), (table.printing_bottom(len(words)) - pivot.y(), -1)):
        circle = QRectF(pivot.x() - reach, pivot.y() - reach, 2 * reach, 2 * reach)
        if turn == 1:
            band.arcMoveTo(circle, 270 - half)
        band.arcTo(circle, 270 - half * turn, 2 * half * turn)
    band.closeSubpath()
    ink.set_fill_and_line(painter, "#14000000", "#90f2cd6b", 1.4 * unit)
    painter.drawPath(band)


def _rail(painter: QPainter, table: Furniture, width: float, height: float) -> None:
    unit = table.unit
    across, shoulder = table.rail_across, table.shoulder
    edge = QPainterPath(QPointF(table.middle + across, -40 * unit))
    for step in range(121):
        x, y = cos(pi * step / 120), abs(sin(pi * step / 120))
        side = across if x > 0 else -across
        edge.lineTo(table.middle + side * abs(x) ** RAIL_BEND, shoulder + table.rail_down * y**RAIL_BEND)
    edge.lineTo(table.middle - across, -40 * unit)
    floor = QPainterPath()
    floor.addRect(-1, -50 * unit, width + 3, height + 60 * unit)
    floor.addPath(edge)
    painter.fillPath(floor, QColor(FLOOR))
    layers = (
        (46, "#20000000"), (37, "#30000000"), (31, "#b08a45"), (28, "#1b100c"),
        (22, "#2e1b14"), (15, "#3e261c"), (8, "#4d3125"), (3, "#5a3c2e"),
    )  # fmt: skip
    for weight, colour in layers:
        ink.set_fill_and_line(painter, line=colour, weight=weight * unit)
        painter.drawPath(edge)


def draw_table(painter: QPainter, width: float, height: float, words: tuple[str, ...]) -> None:
    table = Furniture(width, height)
    draw_cloth(painter, width, height)
    _printing(painter, table, words)
    _rail(painter, table, width, height)
    draw_rack(painter, table.rack)
