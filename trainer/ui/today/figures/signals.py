"""Hand signals, seen from above, each on a grid 240 wide and 300 high."""

from collections.abc import Collection
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QPainterPath

from trainer.coach.course.figures import HandSignals
from trainer.ui.paint import cards, chips, ink
from trainer.ui.today.figures.panels import backing, enter_grid, panels

_SKIN, _CREASE, _SLEEVE = "#e3b08a", "#8a5a3a", "#27456b"
_FINGERS = (58, 64, 58, 44)  # their lengths, from the forefinger on
_FINGER = 15


def paint_signals(painter: QPainter, room: QRectF, figure: HandSignals) -> None:
    for box, (gesture, heading, caption) in zip(panels(len(figure.signals), room, 0.8), figure.signals, strict=True):
        backing(painter, box)
        painter.save()
        enter_grid(painter, box, 240, 300)
        ink.write(painter, QRectF(12, 10, 216, 32), heading, 24, ink.GOLD)
        ink.write(painter, QRectF(12, 260, 216, 28), caption, 17, ink.CREAM)
        _gesture(painter, gesture)
        painter.restore()


def _gesture(painter: QPainter, name: str) -> None:
    match name:
        case "tap":
            _bet(painter, 96)
            for radius in (13, 21):
                ink.disc(painter, QPointF(108, 128), radius, line=ink.GOLD, weight=2.5)
            _hand(painter, 130, 178, [0])
        case "wave":
            _bet(painter, 96)
            _hand(painter, 122, 178, [0, 1, 2, 3])
            _arrows(painter, "M26 160L62 160M36 150L26 160L36 170M178 160L214 160M204 150L214 160L204 170")
        case "one-finger" | "two-fingers":
            _bet(painter, 68)
            _bet(painter, 124)
            _hand(painter, 130, 178, [0] if name == "one-finger" else [0, 1])
        case "line":
            _bet(painter, 96)
            _arrows(painter, "M40 116L200 116M190 106L200 116L190 126")
            _hand(painter, 130, 178, [0])
        case "scratch":
            _held_cards(painter, 96, 104)
            _hand(painter, 122, 178, [])
            _arrows(painter, "M92 62L92 92M120 56L120 92M148 62L148 92M192 96L192 170M182 160L192 170L202 160")
        case "tuck":
            _held_cards(painter, 90, 82)
            _bet(painter, 96)
            _hand(painter, 122, 178, [])
            _arrows(painter, "M192 170L192 96M182 106L192 96L202 106")


def _hand(painter: QPainter, middle: float, knuckles: float, stretched: Collection[int]) -> None:
    """The back of a right hand. The fingers that are not stretched out are curled."""
    painter.save()
    painter.translate(middle - 2 * _FINGER, knuckles)
    ink.set_fill_and_line(painter, _SKIN, _CREASE, 1.5)
    painter.save()
    painter.translate(8, 44)
    painter.rotate(-42 if len(stretched) == len(_FINGERS) else -18)
    painter.drawRoundedRect(QRectF(-11, -46, 17, 52), 8, 8)
    painter.restore()
    outline = QPainterPath()
    outline.setFillRule(Qt.FillRule.WindingFill)
    outline.addRoundedRect(QRectF(0, -4, 4 * _FINGER, 62), 16, 18)
    for finger, length in enumerate(_FINGERS):
        reach = length if finger in stretched else 16 - finger
        outline.addRoundedRect(QRectF(finger * _FINGER + 0.4, -reach, _FINGER - 0.8, reach + 26), 7, 7)
    painter.drawPath(outline.simplified())
    for finger in stretched:
        ink.slab(painter, QRectF(finger * _FINGER + 3.5, 3 - _FINGERS[finger], 8, 10), 3.5, "#f6dcc8")
    ink.slab(painter, QRectF(3, 52, 54, 8), 2, ink.PAPER)
    ink.slab(painter, QRectF(0, 59, 60, 18), 3, _SLEEVE)
    painter.restore()


def _bet(painter: QPainter, left: float) -> None:
    painter.save()
    painter.translate(left, 52)
    chips.draw_stack(painter, 48, 48, Fraction(10))
    painter.restore()


def _held_cards(painter: QPainter, left: float, top: float) -> None:
    for shift in (-8, 8):
        painter.save()
        painter.translate(left + shift, top)
        cards.draw_back(painter, 60, 84)
        painter.restore()


def _arrows(painter: QPainter, path: str) -> None:
    ink.shape(painter, path, line=ink.GOLD, weight=3.5)
