"""Colours, outlines and lettering that all the art shares."""

import re
from functools import lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QBrush, QColor, QFont, QFontMetricsF, QLinearGradient, QPainter, QPainterPath, QPen

GOLD, CREAM, PAPER, BLACK, RED = "#f2cd6b", "#f6f1df", "#fffefa", "#16181d", "#c8102e"
MINT, SMOKE, WINE = "#b9d9c8", "#d8081c16", "#8f1d2c"
TONES = {"good": "#8ff0b0", "bad": "#ffb0a8", "warn": GOLD}  # a verdict's colours on the felt
CENTRE = Qt.AlignmentFlag.AlignCenter
LEFT = Qt.AlignmentFlag.AlignLeft | Qt.AlignmentFlag.AlignVCenter
RIGHT = Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter
_WRAPPED = int(CENTRE | Qt.TextFlag.TextWordWrap)
_SMALLEST_TYPE = 8  # pixels

Paint = str | QLinearGradient


@lru_cache(maxsize=256)
def outline(data: str) -> QPainterPath:
    """Read SVG path data, of absolute M, L, Q, C and Z only. The path is shared: do not change it."""
    path = QPainterPath()
    for verb, numbers in re.findall(r"([MLQCZ])([^MLQCZ]*)", data):
        values = [float(number) for number in numbers.split()]
        points = [QPointF(x, y) for x, y in zip(values[::2], values[1::2], strict=True)]
        if verb == "M":
            path.moveTo(points[0])
        elif verb == "L":
            for point in points:
                path.lineTo(point)
        elif verb == "Q":
            path.quadTo(points[0], points[1])
        elif verb == "C":
            path.cubicTo(points[0], points[1], points[2])
        else:
            path.closeSubpath()
    return path


def around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def fade(x: float, y: float, to_x: float, to_y: float, *colours: str) -> QLinearGradient:
    gradient = QLinearGradient(x, y, to_x, to_y)
    for place, colour in enumerate(colours):
        gradient.setColorAt(place / (len(colours) - 1), QColor(colour))
    return gradient


def set_fill_and_line(painter: QPainter, fill: Paint = "", line: str = "", weight: float = 1) -> None:
    """Choose the fill and the line for what is drawn next; empty means none."""
    if isinstance(fill, str):
        painter.setBrush(QBrush(QColor(fill)) if fill else QBrush())
    else:
        painter.setBrush(QBrush(fill))
    pen = QPen(QColor(line), weight) if line else QPen(Qt.PenStyle.NoPen)
    pen.setJoinStyle(Qt.PenJoinStyle.RoundJoin)
    painter.setPen(pen)


def shape(painter: QPainter, data: str, fill: Paint = "", line: str = "", weight: float = 1) -> None:
    set_fill_and_line(painter, fill, line, weight)
    painter.drawPath(outline(data))


def slab(painter: QPainter, rect: QRectF, radius: float, fill: Paint = "", line: str = "", weight: float = 1) -> None:
    set_fill_and_line(painter, fill, line, weight)
    painter.drawRoundedRect(rect, radius, radius)


def disc(
    painter: QPainter, centre: QPointF, radius: float, fill: Paint = "", line: str = "", weight: float = 1
) -> None:
    set_fill_and_line(painter, fill, line, weight)
    painter.drawEllipse(centre, radius, radius)


def shadow(painter: QPainter, rect: QRectF, radius: float, blur: float) -> None:
    for spread in (blur, blur * 0.6, blur * 0.25):
        slab(painter, rect.adjusted(-spread, -spread / 2, spread, spread * 1.4), radius + spread, "#1c000000")


def font(size: float, bold: bool = True) -> QFont:
    face = QFont()
    face.setPixelSize(max(1, round(size)))
    face.setBold(bold)
    return face


def write(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: float,
    colour: str,
    align: Qt.AlignmentFlag = CENTRE,
    bold: bool = True,
) -> None:
    """One line, made smaller where this machine's font would not fit."""
    needed = QFontMetricsF(font(size, bold)).horizontalAdvance(text)
    if needed > rect.width():
        size = int(size * rect.width() / needed)
    painter.setFont(font(size, bold))
    painter.setPen(QColor(colour))
    painter.drawText(rect, align | Qt.TextFlag.TextDontClip, text)


def fitting_size(text: str, rect: QRectF, size: float, bold: bool = True) -> int:
    """The largest type, up to `size`, in which the wrapped text fits."""
    for smaller in range(round(size), _SMALLEST_TYPE, -1):
        needed = QFontMetricsF(font(smaller, bold)).boundingRect(rect, _WRAPPED, text)
        if needed.width() <= rect.width() and needed.height() <= rect.height():
            return smaller
    return _SMALLEST_TYPE


def wrapped_height(text: str, width: float, size: float, bold: bool = True) -> float:
    return QFontMetricsF(font(round(size), bold)).boundingRect(QRectF(0, 0, width, 0), _WRAPPED, text).height()


def write_wrapped(
    painter: QPainter,
    rect: QRectF,
    text: str,
    size: float,
    colour: str,
    align: Qt.AlignmentFlag = CENTRE,
    bold: bool = True,
) -> None:
    painter.setFont(font(fitting_size(text, rect, size, bold), bold))
    painter.setPen(QColor(colour))
    painter.drawText(rect, int(align | Qt.TextFlag.TextWordWrap), text)


def plate(painter: QPainter, width: float, height: float, text: str, fill: str, colour: str) -> None:
    """A pill as wide as its words, in the middle of the room given."""
    size = height * 0.66
    wide = min(width, QFontMetricsF(font(size)).horizontalAdvance(text) + height * 0.8)
    pill = QRectF((width - wide) / 2, 0, wide, height)
    slab(painter, pill.adjusted(0.5, 0.5, -0.5, -0.5), height / 2, fill, "#38ffffff")
    write(painter, pill.adjusted(height * 0.15, 0, -height * 0.15, 0), text, size, colour)
