"""How cards take a verdict: a hop and a tick for a right answer, a shake and a cross for a wrong one."""

from dataclasses import dataclass
from math import pi, sin

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.ui.paint import ink

SECONDS = 0.36
_TICK, _CROSS = "M-5 0.5L-1.5 4 5 -4", "M-4 -4L4 4M4 -4L-4 4"


@dataclass(frozen=True)
class Reaction:
    right: bool
    elapsed: float = SECONDS

    @property
    def moving(self) -> bool:
        return self.elapsed < SECONDS

    def shift(self, unit: float) -> QPointF:
        if not self.moving:
            return QPointF()
        along = self.elapsed / SECONDS
        if self.right:
            return QPointF(0, -12 * unit * sin(pi * along))
        return QPointF(12 * unit * sin(6 * pi * along) * (1 - along), 0)

    def paint(self, painter: QPainter, around: QRectF, unit: float) -> None:
        colour = ink.TONES["good" if self.right else "bad"]
        frame = around.adjusted(-9 * unit, -9 * unit, 9 * unit, 9 * unit)
        ink.slab(painter, frame, 14 * unit, line=colour, weight=3.5 * unit)
        painter.save()
        painter.translate(frame.topRight() + QPointF(0, 8 * unit))
        painter.scale(2 * unit, 2 * unit)
        ink.disc(painter, QPointF(), 10, colour)
        ink.shape(painter, _TICK if self.right else _CROSS, line=ink.BLACK, weight=2.2)
        painter.restore()
