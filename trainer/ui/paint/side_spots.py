"""The spots on which side bets are placed before the deal, and the card that lists a bet's prizes."""

from fractions import Fraction
from statistics import fmean

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.base.money import money_text
from trainer.base.numbers import shown
from trainer.game.scene import Scene, SideSpot
from trainer.game.side_bets import SideOffer
from trainer.ui.paint import chips, ink
from trainer.ui.paint.layout import BOX_RADIUS, Furniture
from trainer.ui.paint.sprites import Sprites

# In table units.
_WIDEST, _HEIGHT, _RADIUS, _WIDEST_ROW = 132, 92, 25, 860
_PRIZE_LINE, _CARD_WIDTH, _PAD, _ABOUT_TYPE = 22.5, 470, 12, 16


def spot_rooms(table: Furniture, scene: Scene) -> list[tuple[SideSpot, QRectF]]:
    """In a row above the user's boxes, where no cards lie yet. One spot serves all the boxes."""
    if not scene.spots:
        return []
    unit, count = table.unit, len(scene.spots)
    wide = min(_WIDEST, _WIDEST_ROW / count) * unit
    # The row may go as far as the outermost box, so that a single spot stands above the user's own.
    leeway = max(0, abs(table.box(1).x() - table.middle) - (count - 1) * wide / 2)
    middle = fmean(table.box(seat).x() for seat in scene.rules.user_seats)
    middle = min(max(middle, table.middle - leeway), table.middle + leeway)
    rooms = []
    for place, spot in enumerate(scene.spots):
        x = middle + (place - (count - 1) / 2) * wide
        foot = min(table.arc(x + side * wide / 2) for side in (-1, 1)) - (BOX_RADIUS + 3) * unit
        rooms.append((spot, QRectF(x - wide / 2, foot - _HEIGHT * unit, wide, _HEIGHT * unit)))
    return rooms


def paint_spots(painter: QPainter, sprites: Sprites, table: Furniture, scene: Scene, pointed: str) -> None:
    """The prizes of the bet that is `pointed` at stand where the dealer's cards will."""
    unit, offers = table.unit, scene.rules.side_offers
    for spot, room in spot_rooms(table, scene):
        sprites.stamp(painter, room, _draw_spot, spot, offers[spot.name].bet.title, spot.name == pointed, unit)
        if spot.name == pointed:
            offer, wide = offers[pointed], min(_CARD_WIDTH * unit, table.dealer.width())
            high = (len(offer.prizes) + 1.4) * _PRIZE_LINE * unit + _about_height(offer, wide, unit)
            card = QRectF(0, table.dealer.top() if scene.banner else table.rack.bottom() + 4 * unit, wide, high)
            card.moveLeft(max(table.middle - card.width() / 2, table.dealer.left()))
            sprites.stamp(painter, card, _draw_prizes, offer, spot.stake, unit)


def _about_height(offer: SideOffer, card_width: float, unit: float) -> float:
    """A little narrower than its room, since a sprite is drawn to whole pixels."""
    wide = card_width - 2 * _PAD * unit - 2
    return ink.wrapped_height(offer.bet.about, wide, _ABOUT_TYPE * unit, bold=False) + 5 * unit


def _draw_spot(
    painter: QPainter, width: float, height: float, spot: SideSpot, title: str, is_pointed: bool, unit: float
) -> None:
    radius = _RADIUS * unit
    centre = QPointF(width / 2, height - radius - 3 * unit)
    name = QRectF(2 * unit, 0, width - 4 * unit, centre.y() - radius - unit)
    ink.write_wrapped(painter, name, title, 16 * unit, ink.TONES["bad"] if spot.is_wrong else ink.CREAM)
    ink.disc(painter, centre, radius, "#50f2cd6b" if is_pointed else "#20f2cd6b", ink.GOLD, 1.8 * unit)
    sign, colour = ("✗", ink.TONES["bad"]) if spot.is_wrong else (spot.key, ink.GOLD)
    if not spot.placed:
        ink.write(painter, ink.around(centre, 2 * radius, 2 * radius), sign, 20 * unit, colour)
        return
    cap = ink.around(centre + QPointF(radius + 10 * unit, radius / 2), 18 * unit, 18 * unit)
    ink.write(painter, cap, sign, (22 if spot.is_wrong else 14) * unit, colour)
    size = 1.66 * radius
    painter.translate(centre - QPointF(size / 2, size / 2))
    chips.draw_stack(painter, size, size, spot.stake)


def _draw_prizes(
    painter: QPainter, width: float, height: float, offer: SideOffer, stake: Fraction, unit: float
) -> None:
    line, pad = _PRIZE_LINE * unit, _PAD * unit
    ink.slab(painter, QRectF(0.5, 0.5, width - 1, height - 1), 8 * unit, "#f0081c16", "#70f2cd6b")
    row = QRectF(pad, 0.2 * line, width - 2 * pad, line)
    ink.write(painter, row, offer.bet.title, 18 * unit, ink.GOLD, ink.LEFT)
    ink.write(painter, row, f"{money_text(stake)} on each box", 15 * unit, ink.MINT, ink.RIGHT, bold=False)
    about = QRectF(pad, row.bottom(), row.width(), height - (len(offer.prizes) + 1.4) * line)
    ink.write_wrapped(painter, about, offer.bet.about, _ABOUT_TYPE * unit, ink.MINT, ink.LEFT, bold=False)
    row.translate(0, about.height())
    for called, prize in zip(offer.bet.prizes, offer.prizes, strict=True):
        row.translate(0, line)
        ink.write(painter, row.adjusted(0, 0, -0.24 * width, 0), called, 16 * unit, ink.CREAM, ink.LEFT, bold=False)
        ink.write(painter, row.adjusted(0.72 * width, 0, 0, 0), f"{shown(prize)} to 1", 16 * unit, ink.GOLD, ink.RIGHT)
