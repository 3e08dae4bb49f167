"""Figures made of numbers: a part of the chart, the ramp, a pay table, and what each table is worth."""

import math

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.base.money import money_text
from trainer.coach.course.figures import ChartRows, EdgeBars, Listing, RampChips
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.ui.paint import chips, ink
from trainer.ui.today.figures.panels import backing, enter_grid, panels

_CELL, _ROW, _TITLES, _LETTER = 44, 38, 100, 12
_KEY_ROW, _SHORT_KEY = 34, 140


def meanings_in(chart: ChartRows) -> dict[str, str]:
    """Of the codes that its key explains."""
    key = dict(chart.key) or {code: notation.meaning(code) for _, codes in chart.rows for code in codes if code}
    return dict(sorted(key.items(), key=lambda each: ("HSPDR".index(each[0][0]), each[0])))


def _key_places(meanings: dict[str, str]) -> list[tuple[str, int, int]]:
    """Each code with its column and row. Those that mean one word come first, three to a row."""
    short = [code for code in meanings if " " not in meanings[code]]
    long = [code for code in meanings if code not in short]
    return [(code, place % 3, place // 3) for place, code in enumerate(short)] + [
        (code, 0, row) for row, code in enumerate(long, math.ceil(len(short) / 3))
    ]


def paint_chart(painter: QPainter, room: QRectF, chart: ChartRows) -> None:
    meanings = meanings_in(chart)
    keys = _key_places(meanings)
    left = max(_TITLES, _LETTER * max((len(title) for title, _ in chart.rows), default=0))
    width, bottom = left + _CELL * len(UPCARDS), 64 + _ROW * len(chart.rows)
    enter_grid(painter, room, width, bottom + 14 + _KEY_ROW * len({row for *_, row in keys}))
    ink.write(painter, QRectF(left, 0, width - left, 28), "The dealer's card", 19, ink.GOLD)
    ink.write(painter, QRectF(0, 32, left - 10, 30), "Your hand", 19, ink.GOLD, ink.RIGHT)
    for column, up in enumerate(UPCARDS):
        ink.write(painter, QRectF(left + column * _CELL, 32, _CELL, 30), notation.upcard_title(up), 21, ink.CREAM)
    for row, (title, codes) in enumerate(chart.rows):
        top = 64 + row * _ROW
        ink.write(painter, QRectF(0, top, left - 10, _ROW), title, 21, ink.CREAM, ink.RIGHT)
        for column, code in enumerate(codes):
            if code:
                _cell(painter, QRectF(left + column * _CELL, top, _CELL, _ROW), code, (row, column) in chart.faint)
    for code, column, row in keys:
        key = QRectF(left + _SHORT_KEY * column, bottom + 14 + _KEY_ROW * row, 38, 32)
        _cell(painter, key, code)
        words = QRectF(key.right() + 8, key.top(), width - key.right() - 8, 32)
        ink.write(painter, words, meanings[code], 18, ink.CREAM, ink.LEFT, bold=False)


def _cell(painter: QPainter, box: QRectF, code: str, is_faint: bool = False) -> None:
    ink.slab(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), 5, "#48081c16" if is_faint else notation.fill(code))
    ink.write(painter, box, notation.written(code), 19, ink.MINT if is_faint else ink.BLACK, bold=not is_faint)


def paint_listing(painter: QPainter, room: QRectF, listing: Listing) -> None:
    names, values = (max(len(row[side]) for row in listing.rows) for side in (0, 1))
    width = max(420, 11 * names + 13 * values + 70)
    bottom = 64 + _ROW * len(listing.rows)
    height = bottom + 18 + 52 * bool(listing.footer)
    enter_grid(painter, room, width, height)
    backing(painter, QRectF(0, 0, width, height))
    ink.write(painter, QRectF(24, 16, width - 48, 36), listing.heading, 25, ink.CREAM)
    for place, (name, value) in enumerate(listing.rows):
        top = 64 + place * _ROW
        ink.shape(painter, f"M24 {top}L{width - 24} {top}", line="#30ffffff", weight=1)
        ink.write(painter, QRectF(24, top, width - 58 - 13 * values, _ROW), name, 20, ink.CREAM, ink.LEFT, bold=False)
        ink.write(painter, QRectF(24, top, width - 48, _ROW), value, 21, ink.GOLD, ink.RIGHT)
    if listing.footer:
        footer = QRectF(24, bottom + 6, width - 48, 42)
        ink.slab(painter, footer, 8, ink.GOLD)
        ink.write(painter, footer.adjusted(8, 0, -8, 0), listing.footer, 22, ink.BLACK)


def paint_ramp(painter: QPainter, room: QRectF, ramp: RampChips) -> None:
    width, height = 170, 200
    for box, (counts, amount) in zip(panels(len(ramp.steps), room, width / height), ramp.steps, strict=True):
        backing(painter, box)
        painter.save()
        enter_grid(painter, box, width, height)
        ink.write(painter, QRectF(12, 12, width - 24, 22), ramp.count_name, 15, ink.MINT, bold=False)
        ink.write(painter, QRectF(12, 34, width - 24, 32), counts, 24, ink.GOLD)
        if amount:
            painter.translate(37, 80)
            chips.draw_stack(painter, 96, 96, amount)
        else:
            ink.write(painter, QRectF(12, 80, width - 24, 96), "Bet 0", 26, ink.CREAM)
        painter.restore()


def paint_bars(painter: QPainter, room: QRectF, figure: EdgeBars) -> None:
    pitch, zero = 160, 270
    width = pitch * len(figure.bars)
    enter_grid(painter, room, width, 420)
    ink.write(painter, QRectF(0, 0, width, 32), "A counter's average result in 100 rounds", 22, ink.CREAM)
    scale = 190 / max(abs(win) for _, win in figure.bars)
    for place, (name, win) in enumerate(figure.bars):
        bar = QRectF(QPointF(place * pitch + 35, zero), QPointF(place * pitch + 125, zero - win * scale)).normalized()
        ink.slab(painter, bar, 3, ink.GOLD if win > 0 else "#f08a80")
        top = bar.top() - 34 if win > 0 else bar.bottom() + 2
        ink.write(painter, QRectF(place * pitch, top, pitch, 32), money_text(win, signed=True), 24, ink.CREAM)
        ink.write(painter, QRectF(place * pitch + 2, 376, pitch - 4, 30), name, 18, ink.CREAM)
    ink.shape(painter, f"M0 {zero}L{width} {zero}", line=ink.CREAM, weight=1.5)
