"""Where everything on the table lies. Geometry only: nothing here paints."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import reduce
from itertools import pairwise
from math import ceil, pow

from PySide6.QtCore import QPointF, QRectF

from trainer.game.cards import Card
from trainer.game.rules import SEATS
from trainer.game.scene import FeltBox, FeltHand, Scene, SideBet
from trainer.ui.paint.printed_rules import printed_rules

# In card widths.
TALL = 1.4
INDEX_WIDTH, INDEX_HEIGHT = 0.30, 0.57
_STEP, _ROW, _RISE, _GAP = 0.33, 0.59, 0.07, 0.12
# In table units.
BOX_RADIUS = 33
_PLATE = 26
_SIDE_WIDTH, _SIDE_HEIGHT, _INSURANCE_WIDTH = 70, 46, 38
_WIDEST_CARD, _READABLE_CARD = 116, 76
PRINTED_LINE = 17
_UNDER_CARDS = BOX_RADIUS + _PLATE + 8  # from a hand down to the middle of its bet
_HALO = 5
_RAIL_REACH = 18  # from the middle of the rail to clear felt
RAIL_BEND = 0.68  # 1 would make the table's edge an ellipse, and 0 a rectangle


class Furniture:
    """What never moves on the table. A unit is a thousandth of the width of a table that is 5 by 3."""

    def __init__(self, width: float, height: float) -> None:
        self.width, self.height = min(width, height * 2.2), min(height, width * 0.75)
        self.left, self.top = (width - self.width) / 2, (height - self.height) / 2
        self.unit = unit = min(self.width / 1000, self.height / 600)
        self.middle = width / 2
        self.right, self.bottom = self.left + self.width, self.top + self.height
        self.shoulder = self.top + self.height * 0.4  # where the rail begins to bend
        self.rail_across = self.width / 2 - 10 * unit
        self.rail_down = self.bottom - 12 * unit - self.shoulder
        self.tray = self._rect(self.left + 36 * unit, 10, 134, 176)
        # A low, wide table has small units and width to spare, which keeps the count large enough to read.
        spare = self.width / unit - 1000
        self.facts = self._rect(self.left + 176 * unit, 12, min(250, 160 + 0.4 * spare), 170)
        self.rack = self._rect(self.middle - 115 * unit, 1, 230, 24)
        self.banner = self._rect(self.middle - 158 * unit, 27, 316, 29)
        self.shoe = self._rect(self.right - 200 * unit, 16, 164, 116)
        self.cut_card = self._rect(self.right - 180 * unit, 138, 70, 46)
        self.mouth = QPointF(self.shoe.left() + 20 * unit, self.shoe.center().y())
        self.dealer = self._rect(self.facts.right() + 6 * unit, 58, 0, 154)
        self.dealer.setRight(self.shoe.left() - 8 * unit)

    def _rect(self, x: float, down: float, width: float, height: float) -> QRectF:
        return QRectF(x, self.top + down * self.unit, width * self.unit, height * self.unit)

    def printing_top(self, lines: int) -> float:
        """Many lines begin higher, so that the cards do not cover the last."""
        return self.top + self.height * 0.41 - (1.5 * PRINTED_LINE * self.unit if lines > 4 else 0)

    def printing_bottom(self, lines: int) -> float:
        """How far down the printed rules reach, in the middle of the table."""
        return self.printing_top(lines) + (47 + PRINTED_LINE * (lines - 2)) * self.unit

    def arc(self, x: float) -> float:
        """How far down the line of betting boxes runs at `x`."""
        across = (x - self.middle) / (self.width / 2)
        return self.bottom - 84 * self.unit - 0.215 * self.height * pow(abs(across), 2.2)

    def off_the_rail(self, label: QRectF) -> QRectF:
        """The label, drawn in toward the dealer just far enough to lie on the felt."""
        across = self.rail_across - _RAIL_REACH * self.unit
        down = self.rail_down - _RAIL_REACH * self.unit
        step = (QPointF(self.middle, self.top) - label.center()) / 200
        for _ in range(100):
            x = (abs(label.center().x() - self.middle) + label.width() / 2) / across
            y = max(0, label.bottom() - self.shoulder) / down
            if pow(x, 2 / RAIL_BEND) + pow(y, 2 / RAIL_BEND) <= 1:
                break
            label = label.translated(step)
        return label

    def box(self, seat: int) -> QPointF:
        x = self.middle + ((SEATS + 1) / 2 - seat) * self.width * 0.124
        return QPointF(x, self.arc(x))

    def ceiling(self, left: float, right: float) -> float:
        """How far up a hand between `left` and `right` may reach."""
        by_dealer = right > self.dealer.left() and left < self.dealer.right()
        return self.dealer.bottom() + (_PLATE + 8) * self.unit if by_dealer else self.tray.bottom()


@dataclass(frozen=True)
class CardPlace:
    serial: int
    card: Card | None
    rect: QRectF  # upright, before it is turned about its middle
    angle: float = 0

    @property
    def footprint(self) -> QRectF:
        covered = self.rect.transposed() if self.angle else QRectF(self.rect)
        covered.moveCenter(self.rect.center())
        return covered

    @property
    def index(self) -> QRectF:
        wide, high, at = self.rect.width() * INDEX_WIDTH, self.rect.width() * INDEX_HEIGHT, self.footprint
        if self.angle:
            return QRectF(at.right() - high, at.top(), high, wide)
        return QRectF(at.left(), at.top(), wide, high)


@dataclass(frozen=True)
class Lane:
    """One hand's place: its cards, its label beneath them and its bet beneath that."""

    hand: FeltHand
    box: FeltBox | None  # None: the dealer
    spots: tuple[CardPlace, ...]
    area: QRectF
    label: QRectF
    bet: QPointF
    radius: float = 0  # of the circle around the bet
    sides: tuple[tuple[SideBet, QRectF], ...] = ()  # side bets and insurance, each with its room


def _fan(hand: FeltHand, columns: int) -> tuple[list[QRectF], QRectF]:
    """Each card's footprint and their bounds, in card widths. Long hands go on in a lower row."""
    count = len(hand.cards)
    columns = ceil(count / ceil(count / columns)) if count else 1
    rise = _RISE if count <= columns else 0
    prints = []
    for place, felt_card in enumerate(hand.cards):
        row, column = divmod(place, columns)
        x, y = column * _STEP, row * _ROW - column * rise
        turned = felt_card.sideways and place == count - 1
        prints.append(QRectF(x, y + 0.2, TALL, 1) if turned else QRectF(x, y, 1, TALL))
    bounds = QRectF(0, 0, 1 + _STEP * (count < 2), TALL)  # the second card will not move the first
    for footprint in prints:
        bounds = bounds.united(footprint)
    return prints, bounds


def _spots(hand: FeltHand, prints: Sequence[QRectF], origin: QPointF, size: float) -> tuple[CardPlace, ...]:
    spots = []
    for felt_card, footprint in zip(hand.cards, prints, strict=True):
        rect = QRectF(0, 0, size, size * TALL)
        rect.moveCenter(origin + footprint.center() * size)
        spots.append(CardPlace(felt_card.serial, felt_card.card, rect, 90 if footprint.width() > 1 else 0))
    return tuple(spots)


def spread(wanted: Sequence[float], widths: Sequence[float], left: float, right: float) -> list[float]:
    """Middles as near to `wanted` as they can be, in order, with no two widths overlapping."""
    runs: list[tuple[float, int]] = []  # the sum of the shifts that a touching run wants, and its length
    packed, total = [], 0.0
    for middle, width in zip(wanted, widths, strict=True):
        packed.append(total + width / 2)
        total += width
        shift, length = middle - packed[-1], 1
        while runs and runs[-1][0] / runs[-1][1] > shift / length:
            earlier, more = runs.pop()
            shift, length = shift + earlier, length + more
        runs.append((shift, length))
    shifts = [max(left, min(shift / length, right - total)) for shift, length in runs for _ in range(length)]
    return [middle + shift for middle, shift in zip(packed, shifts, strict=True)]


def _widest_card(table: Furniture, printed_lines: int) -> float:
    """A hand of three cards leaves the printed rules in sight, unless that would make the cards hard to read."""
    room = table.arc(table.middle) - (_UNDER_CARDS + _HALO) * table.unit - table.printing_bottom(printed_lines)
    return min(max(room / (TALL + 2 * _RISE), _READABLE_CARD * table.unit), _WIDEST_CARD * table.unit)


def _sizes(table: Furniture, boxes: Sequence[FeltBox], size: float) -> Iterator[float]:
    """Few sizes, so that cards seldom change size within a round and the cache stays warm."""
    if len(boxes) > 1:  # three cards must fit between neighbours
        xs = sorted(table.box(box.seat).x() for box in boxes)
        nearest = min(after - before for before, after in pairwise(xs))
        size = min(size, nearest / (1 + _GAP + _STEP * (1 if len(boxes) < 4 else 2)))
    for _ in range(40):
        yield size
        size *= 0.9


def side_rooms(bets: Sequence[SideBet], centre: QPointF, radius: float, unit: float) -> list[tuple[SideBet, QRectF]]:
    """One above the other, to the left of a betting circle. More than two share one stack."""
    if len(bets) > 2:
        nets = [bet.net for bet in bets if bet.net is not None]
        net = sum(nets, Fraction(0)) if len(nets) == len(bets) else None
        bets = [SideBet(f"{len(bets)} bets", sum((bet.amount for bet in bets), Fraction(0)), net)]
    wide, high = _SIDE_WIDTH * unit, _SIDE_HEIGHT * unit
    left, top = centre.x() - radius - wide, centre.y() - (BOX_RADIUS if len(bets) > 1 else 20) * unit
    return [(bet, QRectF(left, top + place * high, wide, high)) for place, bet in enumerate(bets)]


def _beside(box: FeltBox, hand: FeltHand, radius: float, unit: float) -> list[tuple[SideBet, QRectF]]:
    """What lies beside this hand's bet, measured from it: side bets at a box's left end, insurance at its right."""
    rooms = side_rooms(box.side_bets, QPointF(), radius, unit) if hand is box.hands[-1] else []
    if box.insurance and hand is box.hands[0]:
        room = QRectF(radius, -20 * unit, _INSURANCE_WIDTH * unit, _SIDE_HEIGHT * unit)
        rooms.append((SideBet("ins", box.insurance), room))
    return rooms


def _players(table: Furniture, boxes: Sequence[FeltBox], size: float, columns: int) -> tuple[list[Lane], bool]:
    """The lanes at one size of card, and whether they fit."""
    unit = table.unit
    hands = [(box, hand) for box in boxes for hand in reversed(box.hands)]  # play runs from the right
    fans = [_fan(hand, columns) for _, hand in hands]
    widths = [(bounds.width() + _GAP) * size for _, bounds in fans]
    radii = [min(BOX_RADIUS * unit, width * 0.47) for width in widths]
    besides = [_beside(box, hand, radius, unit) for (box, hand), radius in zip(hands, radii, strict=True)]
    spans = [
        reduce(QRectF.united, (room for _, room in beside), QRectF(-width / 2, 0, width, 1))
        for width, beside in zip(widths, besides, strict=True)
    ]
    left, right = table.left + 30 * unit, table.right - 30 * unit
    wanted = [table.box(box.seat).x() + span.center().x() for (box, _), span in zip(hands, spans, strict=True)]
    middles = spread(wanted, [span.width() for span in spans], left, right)
    fits, lanes = sum(span.width() for span in spans) <= right - left, []
    for place, (box, hand) in enumerate(hands):
        (prints, bounds), width, radius = fans[place], widths[place], radii[place]
        x = middles[place] - spans[place].center().x()
        bet = QPointF(x, table.arc(x))
        sides = tuple((side, room.translated(bet)) for side, room in besides[place])
        room = min(width, 130 * unit)
        label = QRectF(x - room / 2, bet.y() - (BOX_RADIUS + _PLATE + 3) * unit, room, _PLATE * unit)
        area = QRectF(0, 0, bounds.width() * size, bounds.height() * size)
        area.moveBottomLeft(QPointF(x - area.width() / 2, bet.y() - _UNDER_CARDS * unit))
        fits = fits and area.top() >= table.ceiling(area.left(), area.right())
        spots = _spots(hand, prints, area.topLeft() - bounds.topLeft() * size, size)
        lanes.append(Lane(hand, box, spots, area, label, bet, radius, sides))
    return lanes, fits


def _dealer(table: Furniture, hand: FeltHand, size: float) -> Lane:
    room, gaps = table.dealer, max(1, len(hand.cards) - 1)
    size = min(size, room.height() / TALL, room.width() / (1 + _STEP * gaps))
    step = min(size * 1.06, (room.width() - size) / gaps)
    area = QRectF(0, room.top(), size + step * gaps, size * TALL)
    area.moveLeft(max(room.left(), min(table.middle - size * 1.03, room.right() - area.width())))
    spots = tuple(
        CardPlace(felt.serial, felt.card, QRectF(area.left() + place * step, area.top(), size, size * TALL))
        for place, felt in enumerate(hand.cards)
    )
    unit = table.unit
    label = QRectF(area.center().x() - 80 * unit, area.bottom() + 5 * unit, 160 * unit, _PLATE * unit)
    return Lane(hand, None, spots, area, label, area.center())


def arrange(table: Furniture, scene: Scene) -> list[Lane]:
    """The dealer's lane, then the players' from the left, with the largest cards that fit."""
    boxes = sorted(scene.boxes, key=lambda box: -box.seat)
    hands = sum(len(box.hands) for box in boxes)
    for size in _sizes(table, boxes, _widest_card(table, len(printed_rules(scene.rules)))):
        if hands * size > table.width:
            continue
        for columns in (7, 5, 4, 3, 2, 1) if len(boxes) < 3 else (3, 4, 5, 2, 1, 7):
            lanes, fits = _players(table, boxes, size, columns)
            if fits:
                return [_dealer(table, scene.dealer, max(size, _READABLE_CARD * table.unit)), *lanes]
    return [_dealer(table, scene.dealer, size), *_players(table, boxes, size, 7)[0]]


def grid(count: int, room: QRectF, shape: float, widest: float) -> list[QRectF]:
    """`count` cells in reading order, each `shape` times as high as wide, as large as `room` allows."""
    if not count:
        return []

    def cell(columns: int) -> float:
        return min(widest, room.width() / columns, room.height() / ceil(count / columns) / shape)

    columns = max(range(count, 0, -1), key=cell)
    wide = cell(columns)
    left = room.center().x() - wide * columns / 2
    top = room.center().y() - wide * shape * ceil(count / columns) / 2
    return [
        QRectF(left + place % columns * wide, top + place // columns * wide * shape, wide, wide * shape)
        for place in range(count)
    ]
