"""Figures made of numbers: a part of the chart, the ramp, and what each table is worth."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.base.money import money_text
from trainer.coach.course.figures import ChartRows, EdgeBars, RampChips
from trainer.game.cards import UPCARDS
from trainer.practice import notation
from trainer.ui.paint import chips, ink
from trainer.ui.today.figures.panels import backing, enter_grid, panels

_CELL, _ROW, _TITLES = 44, 38, 100
_KEY_ROW, _SHORT_KEY = 34, 140


def _key_places(chart: ChartRows) -> list[tuple[str, int, int]]:
    """Each code in use, with its column and row. Those that mean one word share the first row."""
    used = sorted(
        {code for _, codes in chart.rows for code in codes if code}, key=lambda code: ("HSPDR".index(code[0]), code)
    )
    short = [code for code in used if " " not in notation.meaning(code)]
    long = [code for code in used if code not in short]
    return [(code, place, 0) for place, code in enumerate(short)] + [
        (code, 0, row) for row, code in enumerate(long, bool(short))
    ]


def paint_chart(painter: QPainter, room: QRectF, chart: ChartRows) -> None:
    keys = _key_places(chart)
    width = _TITLES + _CELL * len(UPCARDS)
    bottom = 64 + _ROW * len(chart.rows)
    enter_grid(painter, room, width, bottom + 14 + _KEY_ROW * len({row for *_, row in keys}))
    ink.write(painter, QRectF(_TITLES, 0, width - _TITLES, 28), "The dealer's card", 19, ink.GOLD)
    ink.write(painter, QRectF(0, 32, _TITLES - 10, 30), "Your hand", 19, ink.GOLD, ink.RIGHT)
    for column, up in enumerate(UPCARDS):
        name = notation.upcard_title(up)
        ink.write(painter, QRectF(_TITLES + column * _CELL, 32, _CELL, 30), name, 21, ink.CREAM)
    for row, (title, codes) in enumerate(chart.rows):
        top = 64 + row * _ROW
        ink.write(painter, QRectF(0, top, _TITLES - 10, _ROW), title, 21, ink.CREAM, ink.RIGHT)
        for column, code in enumerate(codes):
            if code:
                _cell(painter, QRectF(_TITLES + column * _CELL, top, _CELL, _ROW), code)
    for code, column, row in keys:
        key = QRectF(_TITLES + _SHORT_KEY * column, bottom + 14 + _KEY_ROW * row, 38, 32)
        _cell(painter, key, code)
        words = QRectF(key.right() + 8, key.top(), width - key.right() - 8, 32)
        ink.write(painter, words, notation.meaning(code), 18, ink.CREAM, ink.LEFT, bold=False)


def _cell(painter: QPainter, box: QRectF, code: str) -> None:
    ink.slab(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), 5, notation.fill(code))
    ink.write(painter, box, notation.written(code), 19, ink.BLACK)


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
