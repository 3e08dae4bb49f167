"""Paints the drills' subjects on plain cloth."""

from fractions import Fraction
from itertools import zip_longest
from math import ceil
from random import Random

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFontMetricsF, QPainter

from trainer.drills.picture import (
    Aside,
    Facts,
    Flash,
    Matchup,
    Notice,
    Picture,
    RampSteps,
    Recount,
    SideCircle,
    Subject,
    Tray,
    TwoTables,
    Wager,
    WordList,
)
from trainer.game.cards import Card
from trainer.game.side_bets import SIDE_BETS
from trainer.ui.paint import cards, chips, ink
from trainer.ui.paint.layout import TALL, grid
from trainer.ui.paint.reaction import Reaction
from trainer.ui.paint.sprites import Sprites
from trainer.ui.paint.tray import draw_tray
from trainer.ui.paint.two_tables import paint_two_tables


def _circle(
    painter: QPainter, sprites: Sprites, circle: QRectF, amount: Fraction | None, is_side: bool = False
) -> None:
    size = circle.width()
    ink.disc(painter, circle.center(), size / 2, "#28f2cd6b", ink.GOLD, size / 50)
    if amount:
        stack = ink.around(circle.center(), size * 0.7, size * 0.7)
        sprites.stamp(painter, stack, chips.draw_stack, amount, bleed=size / 4)
    else:
        room = ink.around(circle.center(), size * 0.8, size)
        unasked, declined = ("SIDE BET", "NO BET") if is_side else ("YOUR BET", "SIT OUT")
        ink.write(painter, room, unasked if amount is None else declined, size * 0.14, ink.GOLD)


def paint_wager(painter: QPainter, sprites: Sprites, room: QRectF, wager: Wager, unit: float) -> QRectF:
    size = min(room.width() / wager.hands, room.height(), 280 * unit)
    row = ink.around(room.center(), size * wager.hands, size)
    margin = 0 if wager.hands == 1 else size * 0.04
    for place in range(wager.hands):
        cell = QRectF(row.left() + place * size, row.top(), size, size)
        _circle(painter, sprites, cell.adjusted(margin, margin, -margin, -margin), wager.amount)
    return row


def _side_circle(painter: QPainter, sprites: Sprites, room: QRectF, spot: SideCircle, unit: float) -> QRectF:
    bet, line, gap = SIDE_BETS[spot.name], 52 * unit, 14 * unit
    size = min(room.width(), room.height() - 3 * line - 2 * gap, 210 * unit)
    circle = ink.around(room.center() - QPointF(0, line / 2), size, size)
    above = QRectF(room.left(), circle.top() - gap - line, room.width(), line)
    ink.write(painter, above, bet.title, 36 * unit, ink.GOLD)
    _circle(painter, sprites, circle, spot.amount, is_side=True)
    below = QRectF(room.left(), circle.bottom() + gap, room.width(), 2 * line)
    ink.write_wrapped(painter, below, bet.about, 19 * unit, ink.CREAM, bold=False)
    return circle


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


LIGHTS = 3
DEALER_LABEL, HAND_LABEL = "DEALER", "YOUR HAND"
_WRAPPED = int(Qt.AlignmentFlag.AlignHCenter | Qt.TextFlag.TextWordWrap)
_SMALLEST_WITH_PIPS = 56
_WORD_COLUMNS = 3


def subject_unit(stage: QRectF) -> float:
    return min(stage.width() / 820, stage.height() / 460)


def paint_subject(
    painter: QPainter, sprites: Sprites, stage: QRectF, picture: Picture, reaction: Reaction | None = None
) -> None:
    unit = subject_unit(stage)
    room = stage.adjusted(24 * unit, 22 * unit, -24 * unit, -16 * unit)
    subject = picture.subject
    if picture.facts:
        room = _facts(
            painter, room, picture.facts, unit, beside=isinstance(subject, Tray | Matchup | Wager | SideCircle)
        )
    if isinstance(subject, Flash) and subject.answered:
        _answered(painter, sprites, room, subject.answered, unit)
    if reaction:
        painter.translate(reaction.shift(unit))
    judged = _subject(painter, sprites, room, subject, unit)
    if reaction and judged:
        reaction.paint(painter, judged, unit)


def _subject(painter: QPainter, sprites: Sprites, room: QRectF, subject: Subject, unit: float) -> QRectF | None:
    """Returns the place of what a verdict would be about, if there is such a thing."""
    match subject:
        case Flash(scattered=True):
            _scatter(painter, sprites, room, subject, unit)
        case Flash():
            return _flash(painter, sprites, room, subject, unit)
        case Recount():
            sprites.stamp(painter, room, _draw_recount, subject, unit, sprites)
        case Aside():
            return _aside(painter, sprites, room, subject, unit)
        case Tray():
            sprites.stamp(
                painter, room, draw_tray, subject.discards, subject.decks, True, subject.marked, subject.deck_size
            )
            return room
        case Matchup() if subject.other:
            return _two_hands(painter, sprites, room, subject, unit)
        case Matchup():
            return _matchup(painter, sprites, room, subject, unit)
        case Wager():
            return paint_wager(painter, sprites, room, subject, unit)
        case SideCircle():
            return _side_circle(painter, sprites, room, subject, unit)
        case RampSteps():
            paint_ramp(painter, sprites, room, subject, unit)
        case TwoTables():  # they need the margins too
            paint_two_tables(
                painter, sprites, room.adjusted(-24 * unit, -22 * unit, 24 * unit, 16 * unit), subject, unit
            )
        case WordList():
            _word_list(painter, room, subject, unit)
        case Notice():
            _notice(painter, room, subject, unit)
    return None


def paint_lights(painter: QPainter, stage: QRectF, lit: int) -> None:
    """The ready signal: the cards come once all the lights are lit."""
    unit = subject_unit(stage)
    for place in range(LIGHTS):
        centre = stage.center() + QPointF((place - (LIGHTS - 1) / 2) * 56 * unit, 140 * unit)
        ink.disc(painter, centre, 18 * unit, ink.GOLD if place < lit else "#40000000", ink.GOLD, 2 * unit)


def _facts(painter: QPainter, room: QRectF, facts: Facts, unit: float, beside: bool) -> QRectF:
    """Returns the room that is left, which is still centred."""
    if beside:
        wide, gap = 220 * unit, 16 * unit
        rest = ink.around(room.center(), min(440 * unit, room.width() - 2 * (wide + gap)), room.height())
        strip = QRectF(rest.left() - wide - gap, room.top(), wide, room.height())
    else:
        strip = QRectF(room.left(), room.top(), room.width(), 104 * unit)
        rest = room.adjusted(0, 116 * unit, 0, 0)
    for cell, (label, value) in zip(grid(len(facts), strip, 0.5, 260 * unit), facts, strict=True):
        pad = cell.height() * 0.05
        face = cell.adjusted(pad, pad, -pad, -pad)
        ink.slab(painter, face, 2 * pad, "#90081c16", "#70f2cd6b", max(1, unit))
        words, high = face.adjusted(2 * pad, 0, -2 * pad, 0), face.height()
        ink.write(painter, words.adjusted(0, pad, 0, -high * 0.66), label, high * 0.2, ink.MINT, bold=False)
        ink.write(painter, words.adjusted(0, high * 0.3, 0, -pad), value, high * 0.52, ink.GOLD)
    return rest


def _flash(painter: QPainter, sprites: Sprites, room: QRectF, flash: Flash, unit: float) -> QRectF:
    # Consecutive flashes land differently, so that the same card twice is seen as two cards.
    side = 1 if flash.serial % 2 else -1
    room = room.adjusted(20 * unit, 0, -20 * unit, 0)
    in_one_row = room.width() / max(1, min(len(flash.cards), 8)) - 0.01
    cells = grid(len(flash.cards), room, TALL, min(320 * unit, in_one_row))
    covered = QRectF()
    for cell, card in zip(cells, flash.cards, strict=True):
        rect = QRectF(0, 0, cell.width() * 0.86, cell.height() * 0.86)
        rect.moveCenter(cell.center())
        rect.translate(side * 14 * unit, (flash.serial % 3 - 1) * 6 * unit)
        cards.lay(painter, sprites, card, rect, side * 2)
        covered |= rect
    return covered


def _answered(painter: QPainter, sprites: Sprites, room: QRectF, answered: tuple[Card, ...], unit: float) -> None:
    """Small and to one side, with their own tick, so that it is never read as the new card's."""
    wide, step = 70 * unit, 26 * unit
    first = QRectF(room.left() + 14 * unit, room.center().y() - wide * TALL / 2, wide, wide * TALL)
    for place, card in enumerate(answered):
        cards.lay(painter, sprites, card, first.translated(place * step, 0))
    Reaction(right=True).paint(painter, first.adjusted(0, 0, (len(answered) - 1) * step, 0), unit * 0.7)


def _scatter(painter: QPainter, sprites: Sprites, room: QRectF, flash: Flash, unit: float) -> None:
    """A card has a square to itself, wide enough for its diagonal, so that none hides another."""
    rng = Random(flash.serial)  # every repaint must find the cards where they were
    squares = grid(max(6, len(flash.cards)), room, 1, 320 * unit)
    for square, card in zip(rng.sample(squares, len(flash.cards)), flash.cards, strict=True):
        rect = QRectF(0, 0, square.width() * 0.55, square.width() * 0.55 * TALL)
        rect.moveCenter(square.center())
        cards.lay(painter, sprites, card, rect, rng.uniform(-90, 90))


def _aside(painter: QPainter, sprites: Sprites, room: QRectF, aside: Aside, unit: float) -> QRectF:
    covered = QRectF()
    cells = grid(len(aside.cards) + aside.face_down, room.adjusted(20 * unit, 0, -20 * unit, 0), 1.7, 150 * unit)
    for cell, card, tag in zip_longest(cells, aside.cards, aside.tags):
        wide = cell.width() * 0.88
        rect = QRectF(cell.center().x() - wide / 2, cell.top() + wide * 0.06, wide, wide * TALL)
        if card:
            sprites.stamp(painter, rect, cards.draw_rank_only, card, bleed=wide / 20)
        else:
            cards.lay(painter, sprites, None, rect)
        under = QRectF(rect.bottomLeft(), QPointF(rect.right(), cell.bottom()))
        ink.write(painter, under, tag or "", wide * 0.28, ink.GOLD)
        covered |= rect | under
    return covered


def _draw_recount(
    painter: QPainter, width: float, height: float, recount: Recount, unit: float, sprites: Sprites
) -> None:
    cells = grid(len(recount.cards), QRectF(0, 0, width, height), 2.1, 140 * unit)
    for cell, card, count in zip(cells, recount.cards, recount.counts, strict=False):
        small = cell.width() < _SMALLEST_WITH_PIPS
        wide = cell.width() * (0.82 if small else 0.9)
        rect = QRectF(cell.center().x() - wide / 2, cell.top() + wide * 0.04, wide, wide * TALL)
        sprites.stamp(painter, rect, cards.draw_index_only if small else cards.draw_face, card, bleed=wide / 20)
        if count:
            _draw_total(painter, QRectF(cell.left(), rect.bottom(), cell.width(), cell.bottom() - rect.bottom()), count)


def _draw_total(painter: QPainter, room: QRectF, total: str) -> None:
    """A bead on a thread, as in the lessons, so that a running total cannot be taken for its card's tag."""
    centre, radius = room.center(), 0.45 * min(room.height(), room.width())
    thread = f"M{room.left()} {centre.y()}L{room.right()} {centre.y()}"
    ink.shape(painter, thread, line=ink.CREAM, weight=max(1, radius / 12))
    ink.disc(painter, centre, radius, "#0a2a3f", ink.GOLD, max(1, radius / 11))
    ink.write(painter, ink.around(centre, 1.8 * radius, 1.3 * radius), total, 0.95 * radius, ink.GOLD)


def _matchup(painter: QPainter, sprites: Sprites, room: QRectF, matchup: Matchup, unit: float) -> QRectF:
    """A double's card lies crosswise, as at a table."""
    caption, gaps, last = 30 * unit, max(0, len(matchup.hand) - 1), TALL if matchup.doubled else 1
    size = min((room.height() / 2 - caption - 8 * unit) / TALL, room.width() / (last + 0.1 + 0.34 * gaps))
    step = min(size * 1.06, (room.width() - size * (last + 0.1)) / max(1, gaps))
    top = room.center().y() - size * TALL - caption - 4 * unit
    for name, hand, doubled in ((DEALER_LABEL, (matchup.up,), 0), (HAND_LABEL, matchup.hand, matchup.doubled)):
        ink.write(painter, QRectF(room.left(), top, room.width(), caption - 8 * unit), name, 15 * unit, ink.GOLD)
        wide = size * (TALL if doubled else 1) + step * (len(hand) - 1)
        covered = QRectF(room.center().x() - wide / 2, top + caption, wide, size * TALL)
        for place, card in enumerate(hand):
            crosswise = place >= len(hand) - doubled
            left = covered.left() + place * step + crosswise * size * (TALL - 1) / 2
            cards.lay(painter, sprites, card, QRectF(left, covered.top(), size, size * TALL), -90 * crosswise)
        top += size * TALL + caption + 8 * unit
    return covered


def _two_hands(painter: QPainter, sprites: Sprites, room: QRectF, matchup: Matchup, unit: float) -> QRectF:
    """The second cards lie higher, with an arrow between them."""
    caption, middle = 30 * unit, room.center().x()
    size = min((room.height() - 2 * caption) / (2 * TALL + 0.4), room.width() / 4.6)
    top = room.center().y() - size * (TALL + 0.2) - caption
    ink.write(painter, QRectF(room.left(), top, room.width(), caption), DEALER_LABEL, 15 * unit, ink.GOLD)
    cards.lay(painter, sprites, matchup.up, QRectF(middle - size / 2, top + caption, size, size * TALL))
    top += caption + size * (TALL + 0.4)
    for name, hand, side in (("FIRST HAND", matchup.hand, -2.05), ("SECOND HAND", matchup.other, 0.55)):
        left = middle + side * size
        for place, card in enumerate(hand):
            rect = QRectF(left + place * size / 2, top - place * size / 4, size, size * TALL)
            cards.lay(painter, sprites, card, rect)
        ink.write(painter, QRectF(left, top + size * TALL, size * 1.5, caption), name, 15 * unit, ink.GOLD)
    y, reach, arm = top - size * 0.13, size * 0.4, size * 0.08
    for way in (-1, 1):
        tip, neck = middle + way * reach, middle + way * (reach - arm)
        arrow = f"M{middle} {y}L{tip} {y}M{neck} {y - arm}L{tip} {y}M{neck} {y + arm}L{tip} {y}"
        ink.shape(painter, arrow, line=ink.GOLD, weight=3 * unit)
    return QRectF(middle - 2.05 * size, top - size / 4, 4.1 * size, size * (TALL + 0.25) + caption)


def _word_list(painter: QPainter, room: QRectF, words: WordList, unit: float) -> None:
    """Down the columns, so that the numbers can be run through."""
    rows = ceil(len(words.entries) / _WORD_COLUMNS)
    whole = ink.around(room.center(), min(room.width(), 900 * unit), min(room.height(), 60 * unit * rows))
    wide, high = whole.width() / _WORD_COLUMNS, whole.height() / rows
    for place, (meaning, word) in enumerate(words.entries):
        cell = QRectF(whole.left() + place // rows * wide, whole.top() + place % rows * high, wide, high)
        cell.adjust(6 * unit, 3 * unit, -6 * unit, -3 * unit)
        is_marked = word in words.marked
        ink.slab(painter, cell, 8 * unit, ink.GOLD if is_marked else "#30000000")
        figure = QRectF(cell.left() + 8 * unit, cell.top(), 0.24 * wide, cell.height())
        ink.write(painter, figure, meaning, 24 * unit, ink.BLACK if is_marked else ink.GOLD, ink.RIGHT)
        cell.adjust(figure.width() + 26 * unit, 0, -8 * unit, 0)
        ink.write(painter, cell, word, 24 * unit, ink.BLACK if is_marked else ink.CREAM, ink.LEFT, bold=is_marked)


def _notice(painter: QPainter, room: QRectF, notice: Notice, unit: float) -> None:
    column = QRectF(0, 0, min(room.width(), 780 * unit), room.height())
    column.moveCenter(room.center())
    for shrunk in range(20):
        scale = unit * 0.9**shrunk
        fonts = [ink.font(40 * scale), *[ink.font(21 * scale, bold=False)] * len(notice.lines)]
        texts = (notice.title, *notice.lines)
        boxes = [
            QFontMetricsF(font).boundingRect(column, _WRAPPED, text or " ")
            for font, text in zip(fonts, texts, strict=True)
        ]
        total = sum(box.height() + 10 * scale for box in boxes) + 22 * scale * bool(notice.lines)
        if total <= room.height() and max(box.width() for box in boxes) <= column.width():
            break
    y = room.center().y() - total / 2
    for place, (font, text, box) in enumerate(zip(fonts, texts, boxes, strict=True)):
        painter.setFont(font)
        painter.setPen(QColor(ink.CREAM if place else ink.GOLD))
        painter.drawText(QRectF(column.left(), y, column.width(), box.height() + 1), _WRAPPED, text)
        y += box.height() + 10 * scale
        if not place and notice.lines:
            rule = QRectF(room.center().x() - 50 * scale, y + 2 * scale, 100 * scale, 1.5 * scale)
            ink.slab(painter, rule, 0, "#90f2cd6b")
            y += 22 * scale
