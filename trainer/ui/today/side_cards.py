"""The two cards beside the plan: the rating, and the daily shoe."""

from datetime import date

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.numbers import signed
from trainer.coach.rating.ladder import Rating
from trainer.coach.rating.ranks import next_rank
from trainer.coach.today import TODAYS_SHOE, Today
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.ui.rating import RankBar, RatingView
from trainer.ui.theme import colors
from trainer.ui.today.banner import week_until
from trainer.ui.today.parts import LaidOutButton
from trainer.ui.widgets import label, one_line

_UNSCORED = "–"


class SideCard(LaidOutButton):
    def __init__(self, title: str, note: str, note_role: str, words: str, *parts: QWidget) -> None:
        rows, head = QVBoxLayout(), QHBoxLayout()
        super().__init__(rows)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.words = label(words, "muted")
        self.setAccessibleName(", ".join(filter(None, [title, *(part.accessibleName() for part in parts), note])))
        self.setAccessibleDescription(words)
        head.addWidget(label(title, "heading"), 1)
        head.addWidget(one_line(note, note_role))
        rows.setContentsMargins(18, 12, 18, 12)
        rows.addLayout(head)
        rows.addStretch()
        for part in (*parts, self.words):
            rows.addWidget(part)
        rows.addStretch()


class OverallCard(SideCard):
    def __init__(self, rating: Rating, gain: int) -> None:
        view, bar = RatingView(size=1.7), RankBar()
        view.show_rating(rating)
        bar.show_rating(rating)
        following = next_rank(rating.points)
        if not rating.is_rated:
            words = "It grows as you practise."
        elif following:
            words = f"{following.name} begins at {following.floor}."
        else:
            words = "You hold the highest rank."
        note = f"{signed(gain)} today" if gain else ""
        super().__init__("Your rating", note, "good" if gain > 0 else "muted", words, view, bar)
        self.view = view


class WeekOfShoes(QWidget):
    """A ring for each day, filled with its score."""

    def __init__(self, today: Today) -> None:
        super().__init__()
        self._days = [(day, _score_text(today, day)) for day in week_until(today.day)]
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Fixed)
        self.setAccessibleName(", ".join(f"{day:%A}: {score}" for day, score in self._days if score))

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(2 * line * len(self._days), 2 * line)

    def paintEvent(self, event: QPaintEvent) -> None:
        c, line = colors(), self.fontMetrics().height()
        step = min(self.width() / len(self._days), 2.3 * line)
        side = min(step - 3, 1.8 * line)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (day, score) in enumerate(self._days):
                ring = QRectF(1 + place * step, (self.height() - side) / 2, side, side)
                is_today = place + 1 == len(self._days) and self.isEnabled()
                painter.setPen(QPen(QColor(c.accent if score or is_today else c.border), line / 12))
                painter.setBrush(QColor(c.accent if score else c.surface))
                painter.drawEllipse(ring)
                font = self.font()
                font.setBold(bool(score))
                font.setPixelSize(round(side * (0.48 if score else 0.4)))
                painter.setFont(font)
                painter.setPen(QColor(c.on_accent if score else c.muted))
                painter.drawText(ring, Qt.AlignmentFlag.AlignCenter, score or f"{day:%a}"[0])


class ShoeCard(SideCard):
    def __init__(self, today: Today) -> None:
        score, note = today.shoes.get(today.day), ""
        if not today.may_play_the_shoe:
            words = "It opens when you can count."
        elif today.day not in today.shoes:
            words, note = "Keep the count as the cards speed up.", f"Play · {TODAYS_SHOE.minutes} min"
        elif score is None:
            words = "Your first try set no score. A new shoe comes tomorrow."
        else:
            words = f"You scored {score} of {DAILY_SHOE.checks}. A new shoe comes tomorrow."
        super().__init__(DAILY_SHOE.title, note, "good", words, WeekOfShoes(today))
        self.setEnabled(today.may_play_the_shoe)


def _score_text(today: Today, day: date) -> str:
    score = today.shoes.get(day)
    return "" if day not in today.shoes else _UNSCORED if score is None else str(score)
