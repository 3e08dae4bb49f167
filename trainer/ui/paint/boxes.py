"""Betting circles and what lies on them. A circle goes with its hand, wherever that has had to slide."""

from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen

from trainer.base.money import money_text
from trainer.game.rules import SEATS
from trainer.game.scene import Scene, SideBet
from trainer.ui.paint import chips, ink
from trainer.ui.paint.layout import BOX_RADIUS, Furniture, Lane, side_rooms
from trainer.ui.paint.sprites import Sprites

_SHORT_NAMES = {
    "lucky-ladies": "Ladies",
    "perfect-pairs": "Pairs",
    "over-13": "Over",
    "under-13": "Under",
    "royal-match": "Royal",
    "match-the-dealer": "Match",
    "super-match": "Super",
}


@dataclass(frozen=True)
class Place:
    """One seat's share of the felt: a circle for each of its hands, or one at home while it has none."""

    seat: int
    user: bool
    circles: tuple[QRectF, ...]
    lanes: tuple[Lane, ...]
    sides: tuple[tuple[SideBet, QRectF], ...]


def places(table: Furniture, scene: Scene, lanes: Sequence[Lane]) -> list[Place]:
    """An empty seat is left out while a neighbour's hand or side bet lies over it."""
    users = {box.seat for box in scene.boxes if box.user} or set(scene.rules.user_seats)
    side_bets = {box.seat: box.side_bets for box in scene.boxes}
    radius, played, empty = BOX_RADIUS * table.unit, [], []
    for seat in range(1, SEATS + 1):
        if own := tuple(lane for lane in lanes if lane.box and lane.box.seat == seat):
            circles = tuple(ink.around(lane.bet, 2 * lane.radius, 2 * lane.radius) for lane in own)
            played.append(Place(seat, seat in users, circles, own, tuple(side for lane in own for side in lane.sides)))
        else:
            home = table.box(seat)
            sides = tuple(side_rooms(side_bets.get(seat, ()), home, radius, table.unit))
            empty.append(Place(seat, seat in users, (ink.around(home, 2 * radius, 2 * radius),), (), sides))
    taken = [reduce(QRectF.united, (*place.circles, *(room for _, room in place.sides))) for place in played]
    return [place for place in empty if not any(map(place.circles[0].intersects, taken))] + played


def _draw_circle(painter: QPainter, width: float, height: float, user: bool, word: str, unit: float) -> None:
    room, radius = QRectF(0, 0, width, height), width / 2
    if user:
        ink.disc(painter, room.center(), radius - unit, "#28f2cd6b", ink.GOLD, 2.6 * unit)
        ink.disc(painter, room.center(), radius - 5.5 * unit, line="#d9f2cd6b", weight=0.8 * unit)
        ink.write(painter, room, word, 14 * unit, ink.GOLD)
    else:
        ink.disc(painter, room.center(), radius - unit, "#14000000", "#80f6f1df", 1.6 * unit)
        ink.write(painter, room, word, 18 * unit, "#58f6f1df")


def _net_colour(net: Fraction) -> str:
    return ink.CREAM if net == 0 else "#8be6a8" if net > 0 else "#ffb0a8"


class BoxPainter:
    def __init__(self, painter: QPainter, sprites: Sprites, table: Furniture) -> None:
        self._painter, self._sprites, self._table = painter, sprites, table

    def paint(self, scene: Scene, lanes: Sequence[Lane]) -> None:
        unit = self._table.unit
        for place in places(self._table, scene, lanes):
            if place.user and len(place.circles) > 1:
                self._band(place.circles)
            staked = any(lane.hand.bet or lane.hand.tokens for lane in place.lanes)
            word = "" if staked else "YOU" if place.user else str(place.seat)
            for order, circle in enumerate(place.circles):
                said = "" if order else word
                self._sprites.stamp(self._painter, circle, _draw_circle, place.user, said, unit, bleed=unit)
            for lane in place.lanes:
                self._stake(lane)
            if place.user and staked and all(lane.hand.net is None for lane in place.lanes):
                x = (place.lanes[0].bet.x() + place.lanes[-1].bet.x()) / 2
                foot = QPointF(x, self._table.arc(x) + (BOX_RADIUS + 4) * unit)
                self._plate(ink.around(foot, 60 * unit, 18 * unit), "YOU", ink.GOLD, ink.BLACK)
            for bet, room in place.sides:
                self._side_bet(bet, room)

    def _plate(self, room: QRectF, text: str, fill: str = ink.SMOKE, colour: str = ink.CREAM) -> None:
        self._sprites.stamp(self._painter, self._table.off_the_rail(room), ink.plate, text, fill, colour)

    def _band(self, circles: Sequence[QRectF]) -> None:
        """Joins the hands of one box."""
        weight = min(circle.width() for circle in circles)
        self._painter.setPen(QPen(QColor("#48f2cd6b"), weight, Qt.PenStyle.SolidLine, Qt.PenCapStyle.RoundCap))
        self._painter.drawPolyline([circle.center() for circle in circles])

    def _stake(self, lane: Lane) -> None:
        painter, stamp, hand, unit = self._painter, self._sprites.stamp, lane.hand, self._table.unit
        both = bool(hand.bet and hand.tokens)
        size = lane.radius * (1.2 if both else 1.52)
        shift = QPointF(size * 0.36 * both, 0)
        if hand.bet:
            stamp(painter, ink.around(lane.bet - shift, size, size), chips.draw_stack, hand.bet, bleed=size / 4)
        if hand.tokens:
            stamp(painter, ink.around(lane.bet + shift, size, size), chips.draw_tokens, hand.tokens, bleed=size / 4)
        if hand.net is not None:
            foot = ink.around(lane.bet + QPointF(0, (BOX_RADIUS + 4) * unit), 2 * lane.radius, 21 * unit)
            self._plate(foot, money_text(hand.net, signed=True), _net_colour(hand.net), ink.BLACK)

    def _side_bet(self, bet: SideBet, room: QRectF) -> None:
        size = room.height() * 0.68
        spot = QRectF(room.center().x() - size / 2, room.top(), size, size)
        self._sprites.stamp(self._painter, spot, chips.draw_stack, bet.amount, bleed=size / 4)
        self._plate(room.adjusted(0, room.height() * 0.62, 0, 0), _SHORT_NAMES.get(bet.name, bet.name).upper())
        if bet.net is not None:
            over = ink.around(spot.center(), room.width(), room.height() * 0.44)
            self._plate(over, money_text(bet.net, signed=True), _net_colour(bet.net), ink.BLACK)
