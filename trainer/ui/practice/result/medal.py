"""The score in its ring, and the flourish around it."""

import math
from random import Random

from PySide6.QtCore import QEasingCurve, QPointF, QRectF, Qt, QVariantAnimation
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen, QPolygonF
from PySide6.QtWidgets import QWidget

from trainer.game.cards import Card
from trainer.practice.result.words import Lead, Mood
from trainer.ui.paint import ink
from trainer.ui.paint.cards import draw_face
from trainer.ui.paint.chips import COLOURS
from trainer.ui.theme import colors

GOLD = "#e0a91f"
# Everything is drawn around the ring's centre, in a hundredth of its radius.
_RADIUS, _BAND = 100, 16
_ABOVE, _BELOW, _ASIDE = 172, 128, 165  # the least room that it needs
_FAN = tuple(Card(rank, suit) for rank, suit in zip("TJQKA", "shcds", strict=True))
_STARS, _CONFETTI = 9, 26


class Medal(QWidget):
    """The ring fills as far as the score. A triumph is a disc among stars, and a celebration fans cards behind it."""

    def __init__(self) -> None:
        super().__init__()
        self.lead = Lead(Mood.PLAIN, "")
        self.is_celebrating = False
        self._filling, self._burst = self._animation(600), self._animation(1100)

    def display(self, lead: Lead) -> None:
        self.lead, self.is_celebrating = lead, False
        self.setAccessibleName(f"Score: {lead.figure} {lead.unit}" if lead.unit else lead.headline)
        self._burst.stop()
        self.update()

    def fill(self, motion: bool) -> None:
        self._play(self._filling, motion)

    def celebrate(self, motion: bool) -> None:
        self.is_celebrating = True
        self._play(self._burst, motion)

    def _animation(self, ms: int) -> QVariantAnimation:
        made = QVariantAnimation(self)
        made.setStartValue(0.0)
        made.setEndValue(1.0)
        made.setDuration(ms)
        made.setEasingCurve(QEasingCurve.Type.OutCubic)
        made.valueChanged.connect(lambda _: self.update())
        return made

    def _play(self, animation: QVariantAnimation, motion: bool) -> None:
        animation.stop()
        if motion:
            animation.start()
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        scale = min(self.height() / (_ABOVE + _BELOW), self.width() / (2 * _ASIDE))
        if scale <= 0:
            return
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(self.width() / 2, (self.height() + (_ABOVE - _BELOW) * scale) / 2)
            painter.scale(scale, scale)
            if self.is_celebrating:
                _paint_confetti(painter, min(self.width() / 2 / scale, 520) - 16, _done(self._burst))
                _paint_fan(painter, _done(self._burst))
            elif self.lead.mood is Mood.TRIUMPH:
                _paint_stars(painter, _done(self._filling))
            _paint_ring(painter, self.lead, _done(self._filling))


def _done(animation: QVariantAnimation) -> float:
    return float(animation.currentValue()) if animation.state() is QVariantAnimation.State.Running else 1.0


def _paint_ring(painter: QPainter, lead: Lead, filled: float) -> None:
    c, is_solid = colors(), lead.mood is Mood.TRIUMPH
    colour = {Mood.TRIUMPH: c.good, Mood.GOOD: c.good, Mood.PLAIN: c.warn, Mood.POOR: c.bad}[lead.mood]
    ring = ink.around(QPointF(), 2 * _RADIUS, 2 * _RADIUS)
    ink.disc(painter, QPointF(), _RADIUS + _BAND / 2, colour if is_solid else c.window)
    if not is_solid:
        track = QColor(colour)
        track.setAlpha(55)
        painter.setPen(QPen(track, _BAND))
        painter.drawEllipse(ring)
    if lead.share and not is_solid:
        painter.setPen(QPen(QColor(colour), _BAND, c=Qt.PenCapStyle.FlatCap))
        painter.drawArc(ring, 90 * 16, round(-360 * 16 * lead.share * filled))
    figure = QRectF(-80, -68, 160, 104) if lead.unit else ring
    ink.write(painter, figure, lead.figure, 84 if lead.unit else 110, c.on_accent if is_solid else c.text)
    ink.write(painter, QRectF(-62, 24, 124, 40), lead.unit, 29, c.on_accent if is_solid else c.muted, bold=False)


def _paint_star(painter: QPainter, centre: QPointF, radius: float) -> None:
    ink.set_fill_and_line(painter, GOLD)
    corners = [centre + _towards(36 * corner, radius * (0.45 if corner % 2 else 1)) for corner in range(10)]
    painter.drawPolygon(QPolygonF(corners))


def _towards(degrees: float, reach: float) -> QPointF:
    return QPointF(math.sin(math.radians(degrees)), -math.cos(math.radians(degrees))) * reach


def _paint_stars(painter: QPainter, done: float) -> None:
    for star in range(_STARS):
        _paint_star(painter, _towards(25 * (star - _STARS // 2), 140 * done), 11 if star % 2 else 17)


def _paint_fan(painter: QPainter, done: float) -> None:
    for place, card in enumerate(_FAN):
        painter.save()
        painter.rotate(31 * (place - len(_FAN) // 2) * done)
        painter.translate(-42, -100 - 62 * done)
        draw_face(painter, 84, 84 * 1.4, card)
        painter.restore()


def _paint_confetti(painter: QPainter, widest: float, done: float) -> None:
    """Chips and stars are thrown to either side, and stay where they land."""
    if widest < _ASIDE + 40:
        return
    rng, colours = Random(21), [each for each in COLOURS.values() if QColor(each).lightness() > 60]
    for piece in range(_CONFETTI):
        out = (piece // 2 + rng.random() / 2) / (_CONFETTI // 2)
        x = (_ASIDE + 20 + out * (widest - _ASIDE - 20)) * (-1) ** piece
        y = -140 + 230 * ((piece // 2 * 0.382 + piece % 2 * 0.2) % 1)
        centre, radius = QPointF(x * done, y * done**2), 16 - 8 * out
        if piece % 3 == 0:
            _paint_star(painter, centre, radius)
            continue
        ink.disc(painter, centre, radius, colours[piece % len(colours)])
        spots = QPen(QColor("white"), radius / 4, c=Qt.PenCapStyle.FlatCap)
        spots.setDashPattern([math.pi / 2, math.pi / 2])
        painter.setPen(spots)
        painter.drawEllipse(centre, 0.75 * radius, 0.75 * radius)
