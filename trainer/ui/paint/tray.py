"""The discard tray, seen from the front, in the true proportions of real cards."""

from random import Random

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter

from trainer.game.cards import STANDARD_DECK
from trainer.ui.paint import ink

CARD_WIDTH, CARD_THICKNESS = 63.5, 0.3  # millimetres, as are all lengths here
_BACK_X, _BACK_Y = 13, 9  # where the far end of a card's 88.9 mm appears
_WALL, _BASE, _HEADROOM, _SCALE_ROOM = 2.5, 4, 2, 16


def stack_rect(width: float, height: float, cards: int, decks: float, marked_room: bool = False) -> QRectF:
    """The front of the stack in a picture of this size, in pixels. The tray is built for so many standard decks."""
    wide = CARD_WIDTH + _BACK_X + 2 * _WALL + 2 + 2 * _SCALE_ROOM * marked_room
    high = decks * STANDARD_DECK.size * CARD_THICKNESS + _HEADROOM + _BACK_Y + _BASE + 4
    scale = min(width / wide, height / high)
    foot = (height + high * scale) / 2 - (_BASE + 3) * scale
    tall = cards * CARD_THICKNESS * scale
    return QRectF((width - (CARD_WIDTH + _BACK_X) * scale) / 2, foot - tall, CARD_WIDTH * scale, tall)


def _side(x: float, low: float, high: float) -> str:
    return f"M{x} {low}L{x + _BACK_X} {low - _BACK_Y} {x + _BACK_X} {high - _BACK_Y} {x} {high}Z"


def _lid(left: float, right: float, y: float) -> str:
    return f"M{left} {y}L{right} {y} {right + _BACK_X} {y - _BACK_Y} {left + _BACK_X} {y - _BACK_Y}Z"


def _stack(painter: QPainter, cards: int) -> None:
    top = -cards * CARD_THICKNESS
    ink.shape(painter, _side(CARD_WIDTH, 0, top), "#bdb8a8")
    ink.slab(painter, QRectF(0, top, CARD_WIDTH, -top), 0, "#f1ede0")
    wear = Random(1)  # the same wear in every stack, so that it grows without flickering
    for card in range(cards):
        y, slip = -(card + 1) * CARD_THICKNESS, wear.uniform(-0.4, 0.4)
        painter.fillRect(QRectF(slip, y, CARD_WIDTH, CARD_THICKNESS), QColor("#f6f3e8"))
        ink.set_fill_and_line(painter, line=f"#{wear.randint(50, 150):02x}554d3c", weight=0.1)
        corner = QPointF(CARD_WIDTH + slip, y + CARD_THICKNESS)
        painter.drawLine(QPointF(slip, corner.y()), corner)
        painter.drawLine(corner, corner + QPointF(_BACK_X, -_BACK_Y))
    light = ink.fade(0, 0, CARD_WIDTH, 0, "#28000000", "#00000000", "#00000000", "#18000000")
    ink.slab(painter, QRectF(0, top, CARD_WIDTH, -top), 0, light)
    ink.shape(painter, _lid(0, CARD_WIDTH, top), ink.PAPER)
    ink.shape(painter, f"M4.5 {top - 0.8}L61.5 {top - 0.8} 72 {top - 8.2} 15 {top - 8.2}Z", ink.WINE)


def draw_tray(
    painter: QPainter,
    width: float,
    height: float,
    cards: int,
    decks: int,
    large: bool,
    marked: bool,
    deck_size: int = STANDARD_DECK.size,
) -> None:
    front = stack_rect(width, height, cards, decks * deck_size / STANDARD_DECK.size, large)
    scale = front.width() / CARD_WIDTH
    painter.save()
    painter.translate(front.bottomLeft())
    painter.scale(scale, scale)
    top, left, right = -decks * deck_size * CARD_THICKNESS - _HEADROOM, -_WALL, CARD_WIDTH + _WALL
    base = QRectF(left, 0, right - left, _BASE)
    ink.shadow(painter, base, 1, 1.6)
    ink.shape(painter, _lid(left, right, 0), "#23282c")
    ink.shape(painter, _side(right, _BASE, 0), "#0c0e10")
    ink.slab(painter, base, 0.6, ink.fade(0, 0, 0, _BASE, "#3a4046", "#121518"))
    back = QRectF(left + _BACK_X, top - _BACK_Y, right - left, -top)
    ink.slab(painter, back, 0.6, ink.fade(0, top, 60, 0, "#70202b2e", "#b00b1214"), "#60ffffff", 0.4)
    ink.shape(painter, _side(left, 0, top), "#50101a1c", "#60ffffff", 0.4)
    if cards:
        _stack(painter, cards)
    ink.shape(painter, _side(right, 0, top), "#38101a1c", "#70ffffff", 0.4)
    for x in (left, right - 1.6):
        ink.slab(painter, QRectF(x, top, 1.6, -top), 0.5, "#58dff3ee", "#70ffffff", 0.25)
    painter.restore()
    if marked:
        _scale(painter, front, decks, deck_size, scale)


def _scale(painter: QPainter, front: QRectF, decks: int, deck_size: int, scale: float) -> None:
    for quarter in range(4 * decks + 1):
        y = front.bottom() - quarter * deck_size / 4 * CARD_THICKNESS * scale
        end, length = front.left() - 3.5 * scale, (5, 1.8, 3.2, 1.8)[quarter % 4] * scale
        ink.set_fill_and_line(painter, line=ink.GOLD, weight=max(1, 0.35 * scale))
        painter.drawLine(QPointF(end - length, y), QPointF(end, y))
        if quarter % 4 == 0:
            ink.set_fill_and_line(painter, line="#b0c98a12", weight=max(1, 0.3 * scale))
            painter.drawLine(QPointF(front.left(), y), QPointF(front.right(), y))
            room = QRectF(end - 14 * scale, y - 4 * scale, 7.5 * scale, 8 * scale)
            ink.write(painter, room, str(quarter // 4), 6 * scale, ink.GOLD, ink.RIGHT)
