"""Where the cards come from and go to: a shoe and its tray, or a continuous shuffler."""

from collections.abc import Callable

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.coach.course.figures import CardSupply
from trainer.game.cards import Card
from trainer.ui.paint import cards, ink, shoe
from trainer.ui.paint.tray import draw_tray
from trainer.ui.today.figures.panels import enter_grid


def paint_supply(painter: QPainter, room: QRectF, supply: CardSupply) -> None:
    enter_grid(painter, room, 680, 380)
    if supply.is_continuous:
        _place(painter, 400, 90, shoe.draw_shuffler, 270, 190, False)
        _caption(painter, 550, 296, "A continuous shuffler")
        ink.shape(painter, "M150 120C170 20 480 10 530 78M511 72L530 78L531 58", line=ink.GOLD, weight=4)
        _caption(painter, 340, 0, "The used cards go straight back in")
    else:
        _place(painter, 400, 90, shoe.draw_shoe, 270, 190)
        _place(painter, 400, 90, shoe.draw_load, 270, 190, 230, 312, 152)
        _place(painter, 0, 60, draw_tray, 150, 230, 82, 6, False, False)
        _caption(painter, 550, 296, "The shoe")
        _caption(painter, 75, 296, "The tray")
        _caption(painter, 558, 36, "The cut card")
        ink.shape(painter, "M558 68L558 116", line=ink.GOLD, weight=2)
        _arrow(painter, 200, 160)
    _place(painter, 400, 90, shoe.draw_mouth, 270, 190, True)
    _arrow(painter, 392, 352)
    left = 110 if supply.is_continuous else 215
    for place, card in enumerate((Card("K", "h"), Card("5", "s"))):
        _place(painter, left + 42 * place, 130, cards.draw_face, 80, 112, card)
    _caption(painter, left + 62, 296, "The table")


def _place(painter: QPainter, left: float, top: float, draw: Callable[..., None], *details: object) -> None:
    painter.save()
    painter.translate(left, top)
    draw(painter, *details)
    painter.restore()


def _caption(painter: QPainter, middle: float, top: float, text: str) -> None:
    ink.write(painter, QRectF(middle - 220, top, 440, 30), text, 21, ink.CREAM)


def _arrow(painter: QPainter, tail: float, tip: float) -> None:
    ink.shape(painter, f"M{tail} 186L{tip} 186M{tip + 12} 175L{tip} 186L{tip + 12} 197", line=ink.GOLD, weight=4)
