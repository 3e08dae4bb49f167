"""Two tables side by side, pared down to their trays and their cards so that both can be read in a small window."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter

from trainer.drills.picture import SIDES, TwoTables
from trainer.game.scene import FeltHand, Scene
from trainer.ui.paint import cards, ink
from trainer.ui.paint.layout import TALL
from trainer.ui.paint.sprites import Sprites
from trainer.ui.paint.tray import draw_tray

_TRAY_SHARE = 0.33  # of a table's width
# In card widths.
_WIDEST_STEP, _NARROWEST_STEP, _BETWEEN_HANDS = 1.05, 0.36, 0.2


def card_rects(row: QRectF, hands: Sequence[FeltHand]) -> list[QRectF]:
    """From the left. They overlap and then shrink as far as they must, and never hide an index."""
    sizes = [len(hand.cards) for hand in hands if hand.cards]
    if not sizes:
        return []
    steps, bare = sum(sizes) - len(sizes), len(sizes) + _BETWEEN_HANDS * (len(sizes) - 1)
    wide = min(row.height() / TALL, row.width() / (bare + _NARROWEST_STEP * steps))
    # Two hands in a row are fanned, so that it is plain where one ends.
    step = min((row.width() - bare * wide) / max(steps, 1), wide * (_WIDEST_STEP if len(sizes) == 1 else 0.5))
    rects, left = [], row.left()
    for size in sizes:
        rects += [QRectF(left + place * step, row.top(), wide, wide * TALL) for place in range(size)]
        left = rects[-1].right() + _BETWEEN_HANDS * wide
    return rects


def _table(painter: QPainter, sprites: Sprites, room: QRectF, scene: Scene, unit: float) -> None:
    rules, gap = scene.rules, 8 * unit
    tray = QRectF(room.left(), room.top(), room.width() * _TRAY_SHARE, room.height())
    sprites.stamp(painter, tray, draw_tray, scene.in_tray, rules.decks, False, False, rules.deck.size)
    boxes = {box.seat: box.hands for box in scene.boxes}
    rows = [(scene.dealer,), *(boxes.get(seat, ()) for seat in rules.other_seats)]
    high = min(room.height() / len(rows), room.width() / 3)
    top = room.center().y() - high * len(rows) / 2
    for place, hands in enumerate(rows):
        row = QRectF(tray.right() + gap, top + place * high, room.right() - tray.right() - gap, high - gap / 2)
        ink.slab(painter, row, gap, "#16000000" if place else "#38000000")
        inside = row.adjusted(gap / 2, gap / 2, -gap / 2, -gap / 2)
        if not place and not scene.dealer.cards:
            ink.write(painter, row, "DEALER", 15 * unit, "#90f2cd6b")
        for rect, felt in zip(card_rects(inside, hands), (each for hand in hands for each in hand.cards), strict=True):
            cards.lay(painter, sprites, felt.card, rect)


def paint_two_tables(painter: QPainter, sprites: Sprites, stage: QRectF, tables: TwoTables, unit: float) -> None:
    gap, line = 12 * unit, 40 * unit
    wide = min((stage.width() - 3 * gap) / 2, 1.35 * stage.height())
    for place, (side, scene, caption) in enumerate(zip(SIDES, tables.scenes, tables.captions, strict=True)):
        left = stage.center().x() + (gap / 2 if place else -gap / 2 - wide)
        room = QRectF(left, stage.top() + gap, wide, stage.height() - 1.5 * gap)
        is_pointed = place == tables.pointed
        ink.slab(painter, room, gap, "#20000000", ink.GOLD if is_pointed else "#50f2cd6b", unit * (1 + 3 * is_pointed))
        head = QRectF(room.left() + gap, room.top() + gap / 4, room.width() - 2 * gap, line)
        name, words = QRectF(head), head.adjusted(head.width() * _TRAY_SHARE, 0, 0, 0)
        name.setRight(words.left())
        ink.write(painter, name, f"{side.capitalize()} table", 21 * unit, ink.CREAM)
        ink.write(painter, words, "The cut card is out" if scene.cut_card_out else caption, 28 * unit, ink.GOLD)
        _table(painter, sprites, room.adjusted(gap, line + gap / 2, -gap, -gap / 2), scene, unit)
