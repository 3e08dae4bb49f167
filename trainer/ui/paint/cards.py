"""The art of the cards, after a casino's large-index deck, drawn on a grid 100 wide and 140 high."""

from functools import cache

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QColor, QPainter, QTransform
from PySide6.QtGui import QPainterPath as Path

from trainer.game.cards import Card
from trainer.ui.paint import ink
from trainer.ui.paint.sprites import Sprites

_SUITS = {
    "s": "M0 -50C12 -28 45 -12 45 13C45 36 16 41 5 23Q7 42 19 50L-19 50Q-7 42 -5 23"
    "C-16 41 -45 36 -45 13C-45 -12 -12 -28 0 -50Z",
    "h": "M0 48C-12 26 -47 4 -47 -21C-47 -52 -8 -55 0 -25C8 -55 47 -52 47 -21C47 4 12 26 0 48Z",
    "d": "M0 -52Q18 -22 41 0Q18 22 0 52Q-18 22 -41 0Q-18 -22 0 -52Z",
    "c": "M-11 -7C-34 -22 -20 -50 0 -50C20 -50 34 -22 11 -7C30 -20 49 -6 49 12C49 38 15 43 5 18"
    "Q6 42 19 50L-19 50Q-6 42 -5 18C-15 43 -49 38 -49 12C-49 -6 -30 -20 -11 -7Z",
}
_CORNERS = ((-1, -1), (1, -1), (-1, 1), (1, 1))
_SIX = (*_CORNERS, (-1, 0), (1, 0))
_EIGHT = (*_CORNERS, *((x, y / 3) for x, y in _CORNERS))
PIPS: dict[str, tuple[tuple[float, float], ...]] = {
    "A": ((0, 0),),
    "2": ((0, -1), (0, 1)),
    "3": ((0, -1), (0, 0), (0, 1)),
    "4": _CORNERS,
    "5": (*_CORNERS, (0, 0)),
    "6": _SIX,
    "7": (*_SIX, (0, -0.5)),
    "8": (*_SIX, (0, -0.5), (0, 0.5)),
    "9": (*_EIGHT, (0, 0)),
    "T": (*_EIGHT, (0, -2 / 3), (0, 2 / 3)),
}
PANEL = QRectF(34, 8, 58, 124)  # of the pips or the picture; in a fan the next card covers what is in it
_RANK, _BADGE = QRectF(4.5, 6, 24, 29), QRectF(7.5, 40, 18, 16.5)
_GROUND, _FRAME = "#fcf4d9", "#b79a55"
_ROBE = "M24 70Q30 55 48 51L68 51Q84 55 88 70Z"
_FACE = "M48 29L68 29 68 41Q67 53 58 54Q49 53 48 41Z"
_SKIN, _GILT = "#fbdcb9", "#eab22e"
# Each court has its own ground, robe and headgear: ground, then shapes from back to front.
_COURTS = {
    "K": ("#fbeab4", (
        (_ROBE, "#b5202f"), ("M41 53L50 70 66 70 75 53Z", ink.PAPER),
        ("M46 29Q39 44 43 51L73 51Q77 44 70 29Z", "#d5d8dd"), (_FACE, _SKIN),
        ("M47 41Q52 46 58 43Q64 46 69 41Q70 57 58 65Q46 57 47 41Z", "#d5d8dd"),
        ("M45 31L41 14 51 22 58 12 65 22 75 14 71 31Z", _GILT), ("M44 27L72 27 71 31 45 31Z", "#b5202f"),
        ("M80 56L80 25 82.5 18 85 25 85 56Z", "#d5d8dd"), ("M76 53L89 53 89 57 76 57Z", _GILT),
    )),
    "Q": ("#fbdde4", (
        ("M58 22C38 22 44 44 36 58L80 58C72 44 78 22 58 22Z", "#8a4520"), (_ROBE, "#73308f"),
        ("M49 51Q58 72 67 51Z", _SKIN), (_FACE, _SKIN),
        ("M47 37Q56 34 58 28Q60 34 69 37L69 26 47 26Z", "#8a4520"),
        ("M47 27L45 19Q51 23 53 17Q56 19 58 12Q60 19 63 17Q65 23 71 19L69 27Q58 23 47 27Z", _GILT),
        ("M82 58L82 44 83 44 83 58Z", "#2b7a4b"),
        ("M77 35L80 38 82.5 33 85 38 88 35Q89 46 82.5 46Q76 46 77 35Z", ink.RED),
    )),
    "J": ("#d9eaf9", (
        (_ROBE, "#1f569e"), ("M34 57L40 54 62 70 51 70Z", _GILT),
        ("M46 29Q41 42 44 48L72 48Q75 42 70 29Z", _GILT), ("M45 52L52 60 58 55 64 60 71 52Z", ink.PAPER),
        (_FACE, _SKIN), ("M63 23Q70 9 88 13Q82 25 66 27Z", ink.RED),
        ("M41 30Q38 18 57 18Q73 19 73 31Q58 28 41 30Z", "#1f569e"),
    )),
}  # fmt: skip


def rank_name(card: Card) -> str:
    return "10" if card.rank == "T" else card.rank


def _colour(card: Card) -> str:
    return ink.RED if card.red else ink.BLACK


def _suit(card: Card, centre: QPointF, size: float, turned: bool = False) -> Path:
    place = QTransform().translate(centre.x(), centre.y()).scale(size / 100, (-size if turned else size) / 100)
    return place.map(ink.outline(_SUITS[card.suit or "s"]))


def _badge(painter: QPainter, card: Card, room: QRectF) -> None:
    """The suit in white on its colour, so that it is never counted as one more pip."""
    ink.slab(painter, room, room.height() / 4, _colour(card))
    painter.fillPath(_suit(card, room.center(), room.height() * 0.78), QColor(ink.PAPER))


@cache
def _lettering(text: str) -> Path:
    path = Path()
    path.addText(0, 0, ink.font(100), text)
    return path


def _rank(painter: QPainter, card: Card, room: QRectF) -> None:
    """Fitted by its outline, so that it fills the same corner in every font."""
    path = _lettering(rank_name(card))
    box = path.boundingRect()
    if box.isEmpty():
        return
    tall = room.height() / box.height()
    place = QTransform().translate(room.center().x(), room.center().y())
    place.scale(min(tall, room.width() / box.width()), tall).translate(-box.center().x(), -box.center().y())
    painter.fillPath(place.map(path), QColor(_colour(card)))


def _blank(painter: QPainter, width: float) -> None:
    painter.scale(width / 100, width / 100)
    ink.shadow(painter, QRectF(0, 0, 100, 140), 7, 3)
    ink.slab(painter, QRectF(0, 0, 100, 140), 7, ink.fade(0, 0, 60, 140, ink.PAPER, "#f3f0e6"), "#8d8a80", 0.7)


def _index(painter: QPainter, card: Card) -> None:
    """There is only one. In the far corner a 6 and a 9 read as each other, whichever way up they stand."""
    _rank(painter, card, _RANK)
    if card.rank in ("6", "9"):  # a double's card lies on its side
        painter.fillRect(QRectF(_BADGE.left(), _RANK.bottom() + 1.4, _BADGE.width(), 1.8), QColor(_colour(card)))
    _badge(painter, card, _BADGE)


def _pips(painter: QPainter, card: Card) -> None:
    size = 44 if card.rank == "A" else 27 if card.value < 4 else 20 if card.value < 9 else 18
    reach = 41 if card.value < 4 else 46
    for x, y in PIPS[card.rank]:
        centre = PANEL.center() + QPointF(15.5 * x, reach * y)
        painter.fillPath(_suit(card, centre, size, turned=y > 0), QColor(_colour(card)))


def _court(painter: QPainter, card: Card) -> None:
    """Two half figures, which meet at a belt."""
    for angle in (0, 180):
        painter.save()
        painter.setClipRect(PANEL)
        painter.translate(PANEL.center())
        painter.rotate(angle)
        painter.translate(-62, -70)
        for data, colour in _COURTS[card.rank][1]:
            ink.shape(painter, data, colour, "#3a2a28", 0.6)
        for x in (54, 62):
            ink.disc(painter, QPointF(x, 38), 1.2, ink.BLACK)
        ink.shape(painter, "M55.5 47Q58 49 60.5 47", line="#a3262f", weight=1.1)
        painter.restore()
    ink.slab(painter, ink.around(PANEL.center(), PANEL.width(), 3), 0, _GILT, "#3a2a28", 0.4)


def draw_face(painter: QPainter, width: float, _height: float, card: Card) -> None:
    _blank(painter, width)
    if card.rank in _COURTS:
        painter.fillRect(PANEL, QColor(_COURTS[card.rank][0]))
        _court(painter, card)
    else:
        painter.fillRect(PANEL, QColor(_GROUND))
        _pips(painter, card)
    ink.slab(painter, PANEL, 0, line=_FRAME, weight=0.8)
    _index(painter, card)


def draw_index_only(painter: QPainter, width: float, _height: float, card: Card) -> None:
    """For cards too small for pips."""
    _blank(painter, width)
    _rank(painter, card, QRectF(12, 12, 76, 60))
    _badge(painter, card, QRectF(24, 81, 52, 49))


def draw_rank_only(painter: QPainter, width: float, _height: float, card: Card) -> None:
    """For a card whose suit is not known. One that has a suit shows just its colour, in a word."""
    _blank(painter, width)
    _rank(painter, card, QRectF(16, 28 if card.suit else 40, 68, 60))
    if card.suit:
        ink.write(painter, QRectF(8, 100, 84, 26), "red" if card.red else "black", 22, _colour(card))


def draw_back(painter: QPainter, width: float, _height: float) -> None:
    _blank(painter, width)
    ink.slab(painter, QRectF(6, 6, 88, 128), 4, ink.fade(0, 0, 100, 140, "#a92437", "#731523"))
    painter.setClipRect(QRectF(11, 11, 78, 118))
    lattice = "".join(f"M{x} 0L{x + 100} 140M{x + 100} 0L{x} 140" for x in range(-100, 101, 10))
    ink.shape(painter, lattice, line="#60ffd9c0", weight=0.7)
    painter.setClipping(False)
    ink.slab(painter, QRectF(11, 11, 78, 118), 2, line=ink.GOLD)
    ink.disc(painter, QPointF(50, 70), 21, "#731523", ink.GOLD, 1.5)
    ink.shape(painter, "M50 53Q53 67 67 70Q53 73 50 87Q47 73 33 70Q47 67 50 53Z", ink.GOLD)


def lay(painter: QPainter, sprites: Sprites, card: Card | None, rect: QRectF, angle: float = 0) -> None:
    """Put a card in `rect`, then turn it about its middle."""
    if angle:
        painter.save()
        painter.translate(rect.center())
        painter.rotate(angle)
        lay(painter, sprites, card, rect.translated(-rect.center()))
        painter.restore()
    elif card is None:
        sprites.stamp(painter, rect, draw_back, bleed=rect.width() / 20)
    else:
        sprites.stamp(painter, rect, draw_face, card, bleed=rect.width() / 20)
