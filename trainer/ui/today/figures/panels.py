"""Shares a figure's room among its parts."""

import math

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.ui.paint import ink


def panels(count: int, room: QRectF, aspect: float) -> list[QRectF]:
    """Equal boxes, `aspect` times as wide as high, as large as they can be and centred."""

    def width_with(columns: int) -> float:
        return min(room.width() / columns, aspect * room.height() / math.ceil(count / columns))

    if not count:
        return []
    rows = math.ceil(count / max(range(count, 0, -1), key=width_with))
    columns = math.ceil(count / rows)  # so that the last row is not left nearly empty
    width = width_with(columns)
    height = width / aspect
    top = room.center().y() - height * rows / 2
    boxes = []
    for place in range(count):
        row, column = divmod(place, columns)
        left = room.center().x() - width * min(columns, count - row * columns) / 2
        boxes.append(QRectF(left + column * width, top + row * height, width, height))
    return boxes


def enter_grid(painter: QPainter, room: QRectF, width: float, height: float) -> None:
    """Makes the painter draw on a grid of this size, in the middle of the room."""
    scale = min(room.width() / width, room.height() / height)
    painter.translate(room.center().x() - scale * width / 2, room.center().y() - scale * height / 2)
    painter.scale(scale, scale)


def backing(painter: QPainter, box: QRectF) -> None:
    margin = min(box.width(), box.height()) * 0.025
    ink.slab(painter, box.adjusted(margin, margin, -margin, -margin), 2.5 * margin, "#48081c16", "#30ffffff")
