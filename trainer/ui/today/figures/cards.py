"""Figures made of cards."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.coach.course.figures import CardGroup, CardGroups, CountTrail, Threshold, Thresholds
from trainer.game.cards import Card
from trainer.practice import notation
from trainer.ui.paint import cards, ink
from trainer.ui.paint.subjects import DEALER_LABEL, HAND_LABEL
from trainer.ui.today.figures.panels import backing, enter_grid, panels

_CARD, _TALL = 100, 140
_SEATS = {"The dealer": DEALER_LABEL, "You": HAND_LABEL}  # by a group's heading, from the top
_PLAY_CODES = {action.capitalize(): code for action, code in notation.LETTERS.items()}
_SEAT = 182  # the height of a hand with its label
_FAN = 52  # from one card to the next, in a group of more than three


def paint_groups(painter: QPainter, room: QRectF, figure: CardGroups) -> None:
    if seated := _seated(figure.groups):
        _paint_round(painter, room, seated)
        return
    most = max((len(group.cards) for group in figure.groups), default=1)
    step = _FAN if most > 3 else _CARD + 6
    width, height = max(270, _CARD + step * (most - 1) + 50), 250
    for box, group in zip(panels(len(figure.groups), room, width / height), figure.groups, strict=True):
        backing(painter, box)
        painter.save()
        enter_grid(painter, box, width, height)
        ink.write(painter, QRectF(16, 14, width - 32, 34), group.heading, 21, ink.CREAM)
        _fan(painter, group.cards, QPointF(width / 2, 54), step)
        ink.write(painter, QRectF(16, 200, width - 32, 38), group.caption, 25, ink.GOLD)
        painter.restore()


def _seated(groups: Sequence[CardGroup]) -> list[CardGroup]:
    """The dealer's cards and then the user's, if those are what a figure shows."""
    by_heading = {group.heading: group for group in groups}
    return [by_heading[heading] for heading in _SEATS] if len(groups) == 2 and set(by_heading) == set(_SEATS) else []


def _paint_round(painter: QPainter, room: QRectF, seated: Sequence[CardGroup]) -> None:
    """The dealer sits above the user, as in the drills and at the table."""
    most = max(len(group.cards) for group in seated)
    step = _FAN if most > 3 else _CARD + 6
    pitch = _SEAT + 38 * any(group.caption for group in seated)
    width = max(420, _CARD + step * (most - 1))
    enter_grid(painter, room, width, 2 * pitch)
    for row, group in enumerate(seated):
        _seat(painter, group.heading, group.cards, QPointF(width / 2, row * pitch), step)
        ink.write(painter, QRectF(0, row * pitch + _SEAT - 10, width, 36), group.caption, 23, ink.CREAM)


def _seat(painter: QPainter, heading: str, held: Sequence[Card | None], top_middle: QPointF, step: float) -> None:
    ink.write(painter, QRectF(top_middle.x() - 100, top_middle.y(), 200, 24), _SEATS[heading], 15, ink.GOLD)
    _fan(painter, held, top_middle + QPointF(0, 28), step)


def paint_trail(painter: QPainter, room: QRectF, trail: CountTrail) -> None:
    """A tag is a small label on its card. The count is a large disc on a line of its own."""
    pitch, left = 120, 40
    width = pitch * len(trail.cards) + 2 * left
    enter_grid(painter, room, width, 340)
    for place, (card, tag) in enumerate(zip(trail.cards, trail.tags, strict=True)):
        middle = left + pitch * (place + 0.5)
        _fan(painter, [card], QPointF(middle, 0), 0)
        label = QRectF(middle - 40, 150, 80, 30)
        ink.slab(painter, label, 5, ink.CREAM)
        ink.write(painter, label, f"tag {tag}", 18, ink.BLACK)
        tip = middle + 22
        arrow = f"M{middle - 22} 250L{tip} 250M{tip - 9} 242L{tip} 250L{tip - 9} 258"
        ink.shape(painter, f"M{middle} 184L{middle} 240", line="#60f6f1df", weight=2)
        ink.shape(painter, arrow, line=ink.CREAM, weight=3)
    for place, count in enumerate(trail.counts):
        centre = QPointF(left + pitch * place, 250)
        ink.disc(painter, centre, 33, "#0a2a3f", ink.GOLD, 3)
        ink.write(painter, ink.around(centre, 58, 40), count, 28, ink.GOLD)
    ink.write(painter, QRectF(0, 190, 2 * left, 24), "Start", 18, ink.GOLD)
    ink.write(painter, QRectF(0, 298, width, 34), "The circles show the running count", 21, ink.GOLD)


def paint_thresholds(painter: QPainter, room: QRectF, figure: Thresholds) -> None:
    shows_cards = len(figure.lines) == 1 and bool(figure.lines[0].cards)
    width, height = 460, 170 + _SEAT * min(len(figure.lines[0].cards), 2) if shows_cards else 170
    for box, line in zip(panels(len(figure.lines), room, width / height), figure.lines, strict=True):
        backing(painter, box)
        painter.save()
        enter_grid(painter, box, width, height)
        ink.write(painter, QRectF(16, 12, width - 32, 36), line.heading, 25, ink.CREAM)
        if shows_cards:
            _matchup(painter, line)
        for left, (counts, outcome), fill, colour in (
            (20, line.below, "#0a2a3f", ink.CREAM),
            (234, line.above, ink.GOLD, ink.BLACK),
        ):
            if code := _PLAY_CODES.get(outcome):
                fill, colour = notation.fill(code), ink.BLACK
            side = QRectF(left, height - 116, 206, 98)
            ink.slab(painter, side, 10, fill)
            ink.write(painter, side.adjusted(8, 4, -8, -72), figure.count_name, 16, colour, bold=False)
            ink.write(painter, side.adjusted(8, 26, -8, -44), counts, 22, colour)
            ink.write(painter, side.adjusted(8, 54, -8, -6), outcome, 28, colour)
        painter.restore()


def _matchup(painter: QPainter, line: Threshold) -> None:
    *hand, up = line.cards
    for row, (heading, held) in enumerate(zip(_SEATS, ([up], hand), strict=True)):
        if held:
            _seat(painter, heading, held, QPointF(230, 52 + row * _SEAT), _CARD + 6)


def _fan(painter: QPainter, laid: Sequence[Card | None], top_middle: QPointF, step: float) -> None:
    left = top_middle.x() - (_CARD + step * (len(laid) - 1)) / 2
    for place, card in enumerate(laid):
        painter.save()
        painter.translate(left + place * step, top_middle.y())
        if card is None:
            cards.draw_back(painter, _CARD, _TALL)
        else:
            cards.draw_face(painter, _CARD, _TALL, card)
        painter.restore()
