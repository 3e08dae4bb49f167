"""A bet as a stack of chips, and a ramp as a row of them."""

from fractions import Fraction

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.drills.picture import RampSteps, Wager
from trainer.ui.paint import chips, ink
from trainer.ui.paint.layout import grid
from trainer.ui.paint.sprites import Sprites


def _circle(painter: QPainter, sprites: Sprites, circle: QRectF, amount: Fraction | None) -> None:
    size = circle.width()
    ink.disc(painter, circle.center(), size / 2, "#28f2cd6b", ink.GOLD, size / 50)
    if amount:
        stack = ink.around(circle.center(), size * 0.7, size * 0.7)
        sprites.stamp(painter, stack, chips.draw_stack, amount, bleed=size / 4)
    else:
        room = ink.around(circle.center(), size * 0.8, size)
        ink.write(painter, room, "YOUR BET" if amount is None else "SIT OUT", size * 0.14, ink.GOLD)


def paint_wager(painter: QPainter, sprites: Sprites, room: QRectF, wager: Wager, unit: float) -> QRectF:
    size = min(room.width() / wager.hands, room.height(), 280 * unit)
    row = ink.around(room.center(), size * wager.hands, size)
    margin = 0 if wager.hands == 1 else size * 0.04
    for place in range(wager.hands):
        cell = QRectF(row.left() + place * size, row.top(), size, size)
        _circle(painter, sprites, cell.adjusted(margin, margin, -margin, -margin), wager.amount)
    return row


def paint_ramp(painter: QPainter, sprites: Sprites, room: QRectF, ramp: RampSteps, unit: float) -> None:
    cells = grid(len(ramp.steps), room, 1.45, 180 * unit)
    for place, (cell, (counts, hands, amount)) in enumerate(zip(cells, ramp.steps, strict=True)):
        wide = cell.width()
        line = QRectF(cell.left() + wide * 0.08, cell.top() + wide * 0.08, wide * 0.84, wide * 0.22)
        if place == ramp.called_for:
            ink.slab(painter, cell.adjusted(2, 2, -2, -2), wide / 12, "#50000000", ink.GOLD, 3 * unit)
            ink.write(
                painter, line.translated(0, wide * 1.08), "Bet this" if amount else "Do this", wide * 0.14, ink.GOLD
            )
        above = QRectF(line.left(), cell.top() + wide * 0.02, line.width(), wide * 0.32)
        ink.write_wrapped(painter, above, f"{counts}\n{hands} hands" if hands > 1 else counts, wide * 0.13, ink.CREAM)
        _circle(painter, sprites, ink.around(cell.center(), wide * 0.76, wide * 0.76), amount)
