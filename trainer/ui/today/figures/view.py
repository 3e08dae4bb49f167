"""The widget that shows a lesson's figure on felt."""

from PySide6.QtCore import QRectF, QSize
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QWidget

from trainer.base.money import money_text
from trainer.coach.course import figures
from trainer.coach.course.figures import Figure
from trainer.drills.picture import Picture
from trainer.ui.paint.description import describe
from trainer.ui.paint.felt import draw_cloth
from trainer.ui.paint.sprites import SMOOTH, Sprites
from trainer.ui.paint.subjects import paint_subject
from trainer.ui.today.figures import cards, signals, supply, tables


class FigureView(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.figure: Figure = figures.CardGroups(())
        self._sprites = Sprites(self)
        self.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Expanding)
        self.setAccessibleName("Illustration")

    def minimumSizeHint(self) -> QSize:
        return QSize(300, 200)

    def show_figure(self, figure: Figure) -> None:
        self.figure = figure
        self.setAccessibleDescription(_described(figure))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHints(SMOOTH)
            if isinstance(self.figure, Picture):
                self._sprites.stamp(painter, QRectF(self.rect()), draw_cloth, opaque=True)
                paint_subject(painter, self._sprites, QRectF(self.rect()), self.figure)
            else:
                self._sprites.stamp(painter, QRectF(self.rect()), _draw, self.figure, opaque=True)


def _draw(painter: QPainter, width: float, height: float, figure: Figure) -> None:
    painter.save()
    draw_cloth(painter, width, height)
    painter.restore()
    margin = 0.04 * min(width, height)
    room = QRectF(margin, margin, width - 2 * margin, height - 2 * margin)
    match figure:
        case figures.CardGroups():
            cards.paint_groups(painter, room, figure)
        case figures.CountTrail():
            cards.paint_trail(painter, room, figure)
        case figures.Thresholds():
            cards.paint_thresholds(painter, room, figure)
        case figures.ChartRows():
            tables.paint_chart(painter, room, figure)
        case figures.RampChips():
            tables.paint_ramp(painter, room, figure)
        case figures.EdgeBars():
            tables.paint_bars(painter, room, figure)
        case figures.Listing():
            tables.paint_listing(painter, room, figure)
        case figures.HandSignals():
            signals.paint_signals(painter, room, figure)
        case figures.CardSupply():
            supply.paint_supply(painter, room, figure)


def _described(figure: Figure) -> str:
    """For a screen reader."""
    match figure:
        case Picture():
            parts = [describe(figure)]
        case figures.CardGroups():
            parts = [
                f"{group.heading}: {' '.join(str(card or 'face down') for card in group.cards)} {group.caption}"
                for group in figure.groups
            ]
        case figures.CountTrail():
            steps = zip(figure.cards, figure.tags, figure.counts[1:], strict=True)
            parts = [f"{card} has the tag {tag}, which makes the count {count}" for card, tag, count in steps]
        case figures.Thresholds():
            parts = [f"{line.heading}: {', '.join((*line.below, *line.above))}" for line in figure.lines]
        case figures.ChartRows():
            meanings = tables.meanings_in(figure)
            parts = [
                f"{hand}, against 2 to ace: {'; '.join(meanings.get(code, code) for code in codes)}"
                for hand, codes in figure.rows
            ]
            parts += [f"{code} means {meaning}" for code, meaning in figure.key if code[1:]]
        case figures.Listing():
            parts = [figure.heading, *(f"{name}: {value}" for name, value in figure.rows), figure.footer]
        case figures.RampChips():
            parts = [f"{figure.count_name} {counts}: bet {money_text(amount)}" for counts, amount in figure.steps]
        case figures.EdgeBars():
            parts = [f"{name}: {money_text(win, signed=True)}" for name, win in figure.bars]
        case figures.HandSignals():
            parts = [f"{heading} {caption}" for _, heading, caption in figure.signals]
        case figures.CardSupply():
            parts = ["A continuous shuffler" if figure.is_continuous else "A shoe with its cut card, and the tray"]
    return ". ".join(parts)
