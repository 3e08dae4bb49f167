"""Figures made of numbers: a part of the chart, the ramp, what each table is worth, and a score."""

from PySide6.QtCore import QPointF, QRectF
from PySide6.QtGui import QPainter

from trainer.base.money import money_text
from trainer.coach.course.figures import ChartRows, EdgeBars, RampChips, Score
from trainer.game.cards import ACE, UPCARDS
from trainer.ui.charts import notation
from trainer.ui.paint import chips, ink
from trainer.ui.today.figures.panels import backing, enter_grid, panels

MEANINGS = {"H": "Hit", "S": "Stand", "D": "Double", "Ds": "Double, or else stand", "P": "Split", "R": "Surrender"}
_CELL, _ROW, _TITLES = 44, 38, 100


def paint_chart(painter: QPainter, room: QRectF, chart: ChartRows) -> None:
    used = [code for code in MEANINGS if any(code in codes for _, codes in chart.rows)]
    width = _TITLES + _CELL * len(UPCARDS)
    bottom = 64 + _ROW * len(chart.rows)
    enter_grid(painter, room, width, bottom + 14 + 34 * ((len(used) + 1) // 2))
    ink.write(painter, QRectF(_TITLES, 0, width - _TITLES, 28), "The dealer's upcard", 19, ink.GOLD)
    ink.write(painter, QRectF(0, 32, _TITLES - 10, 30), "You", 19, ink.GOLD, ink.RIGHT)
    for column, up in enumerate(UPCARDS):
        name = "A" if up == ACE else str(up)
        ink.write(painter, QRectF(_TITLES + column * _CELL, 32, _CELL, 30), name, 21, ink.CREAM)
    for row, (title, codes) in enumerate(chart.rows):
        top = 64 + row * _ROW
        ink.write(painter, QRectF(0, top, _TITLES - 10, _ROW), title, 21, ink.CREAM, ink.RIGHT)
        for column, code in enumerate(codes):
            if code:
                _cell(painter, QRectF(_TITLES + column * _CELL, top, _CELL, _ROW), code)
    for place, code in enumerate(used):
        key = QRectF(_TITLES + 180 * (place % 2), bottom + 14 + 34 * (place // 2), 38, 32)
        _cell(painter, key, code)
        words = QRectF(key.right() + 8, key.top(), 200 if place % 2 else 130, 32)
        ink.write(painter, words, MEANINGS[code], 18, ink.CREAM, ink.LEFT, bold=False)


def _cell(painter: QPainter, box: QRectF, code: str) -> None:
    ink.slab(painter, box.adjusted(1.5, 1.5, -1.5, -1.5), 5, notation.fill(code))
    ink.write(painter, box, code, 19, ink.BLACK)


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


def paint_score(painter: QPainter, room: QRectF, score: Score) -> None:
    """A large chip, gold for a pass, above a tick or a cross for each question."""
    enter_grid(painter, room, 480, 440)
    centre = QPointF(240, 180)
    ink.disc(painter, centre + QPointF(0, 8), 132, "#50000000")
    ink.disc(painter, centre, 130, ink.fade(110, 50, 370, 310, "#ffe69a", "#d9a326") if score.passed else "#55626b")
    ink.set_fill_and_line(painter, line=ink.PAPER, weight=20)
    for spot in range(8):
        painter.drawArc(ink.around(centre, 232, 232), spot * 45 * 16, 10 * 16)
    ink.disc(painter, centre, 92, ink.PAPER)
    ink.write(painter, ink.around(centre, 160, 60), f"{sum(score.marks)} of {len(score.marks)}", 44, ink.BLACK)
    for place, is_right in enumerate(score.marks):
        spot_centre = QPointF(240 + 60 * (place - (len(score.marks) - 1) / 2), 372)
        ink.disc(painter, spot_centre, 22, ink.CREAM if is_right else ink.WINE)
        mark, colour = ("✓", ink.BLACK) if is_right else ("✗", ink.CREAM)
        ink.write(painter, ink.around(spot_centre, 40, 40), mark, 26, colour)
