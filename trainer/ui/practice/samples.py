"""A small picture of each drill, for its tile."""

from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import QPointF, QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.game.cards import parse_cards
from trainer.ui.paint import cards, chips, ink
from trainer.ui.paint.layout import TALL
from trainer.ui.paint.sprites import SMOOTH, Sprites
from trainer.ui.paint.tray import draw_tray

FELT = ("#17694a", "#0d4531")


@dataclass(frozen=True)
class Sketch:
    cards: str = ""
    caption: str = ""
    discards: int = 0  # in a tray of six decks
    bet: int = 0


# They serve every game, so they show no ten-spot and no count that depends on the deck.
SAMPLES = {
    "tags": Sketch("5s", "+1"),
    "running-count": Sketch("4h Ks 6d", "Count?"),
    "countdown": Sketch("2c Jd 7s Ah", "0:30"),
    "table-scan": Sketch("9s 3h Kd 6c As"),
    "tray": Sketch(discards=190),
    "true-count": Sketch(discards=156, caption="÷ 3"),
    "bets": Sketch(bet=80),
    "ace-side-count": Sketch("As Ah"),
    "basic": Sketch("Ah 7c", "Hit?"),
    "index-recall": Sketch("Qs 6h", "From?"),
    "deviations": Sketch("Jd 2s", "Stand?"),
    "switch": Sketch("Ks 6d 5h Qc", "Swap?"),
    "back-counting": Sketch("3d 5c 4s", "Join?"),
    "check-out": Sketch("As Kh", "Test"),
    "strict-check-out": Sketch("Ad Js", "Strict"),
    "real-deck": Sketch("8d 3s Qh", "Yours"),
    "nerve": Sketch(bet=400),
    "two-tables": Sketch("4c Kh", "Which?"),
    "spotter": Sketch("2d 6s 5h", "Call?"),
    "big-player": Sketch(bet=200, caption="“Eggs”"),
}


class SamplePicture(QWidget):
    """A patch of felt of any shape, with the sketch in its middle."""

    def __init__(self, name: str) -> None:
        super().__init__()
        self._sample = SAMPLES[name]
        self._sprites = Sprites(self)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        side = 4 * self.fontMetrics().height()
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        sample, felt = self._sample, QRectF(self.rect())
        # The corners of a wide one are kept clear for a tile's modes.
        side = min(felt.height(), felt.width() if felt.width() == felt.height() else 0.38 * felt.width())
        room = ink.around(felt.center(), side, side)
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            ink.slab(painter, felt, 6, ink.fade(0, 0, 0, felt.height(), *FELT))
            if sample.caption:
                under = QRectF(room.left(), room.top() + 0.72 * side, side, 0.24 * side)
                ink.write(painter, under, sample.caption, side / 6, ink.GOLD)
                room.setHeight(0.78 * side)
            if sample.discards:
                tray = ink.around(room.center(), 0.8 * side, 0.86 * room.height())
                self._sprites.stamp(painter, tray, draw_tray, sample.discards, 6, True, False)
            elif sample.bet:
                stack = ink.around(room.center(), 0.5 * side, 0.5 * side)
                self._sprites.stamp(painter, stack, chips.draw_stack, Fraction(sample.bet), bleed=side / 4)
            else:
                self._fan(painter, room)

    def _fan(self, painter: QPainter, room: QRectF) -> None:
        hand = parse_cards(self._sample.cards)
        width = 0.41 * room.width()
        spread = min(0.9 * room.width(), 0.8 * self.width() - width)
        step = min(0.55 * width, spread / max(1, len(hand) - 1))
        for place, card in enumerate(hand):
            from_middle = place - (len(hand) - 1) / 2
            centre = room.center() + QPointF(from_middle * step, 0)
            cards.lay(painter, self._sprites, card, ink.around(centre, width, width * TALL), 6 * from_middle)
