"""The daily shoe's banner on the Drills page, with the scores of the past week."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.coach.drill_records import DAYS_SHOWN, DrillRecords
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.ui.paint import ink
from trainer.ui.practice.samples import FELT, SamplePicture
from trainer.ui.practice.tiles import DrillCard
from trainer.ui.widgets import label

_UNSCORED = "–"
_LOOK = f"""
DailyCard {{ border-radius: 12px;
    background: qlineargradient(x1: 0, y1: 0, x2: 1, y2: 1, stop: 0 {FELT[0]}, stop: 1 {FELT[1]}); }}
DailyCard:hover {{ background: {FELT[0]}; }}
DailyCard:focus {{ border: 3px solid {ink.GOLD}; }}
QLabel {{ color: white; }}
QLabel#call {{ background: {ink.GOLD}; color: {FELT[1]}; border-radius: 7px; padding: 6px 14px; font-weight: 700; }}
"""


class PastDays(QWidget):
    """A ring for each day, filled with its score."""

    def __init__(self) -> None:
        super().__init__()
        self.days: list[tuple[str, str]] = []  # a day's name, and its score if it was played
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        line = self.fontMetrics().height()
        return QSize(round(2.2 * line * DAYS_SHOWN), 3 * line)

    def show_days(self, records: DrillRecords) -> None:
        self.days = []
        for day in records.days:
            score = records.daily.get(day)
            result = "" if day not in records.daily else _UNSCORED if score is None else str(score)
            self.days.append(("Today" if day == records.today else f"{day:%a}", result))
        self.setAccessibleName(", ".join(f"{name}: {result or 'not played'}" for name, result in self.days))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        line = self.fontMetrics().height()
        width = self.width() / DAYS_SHOWN
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for place, (name, result) in enumerate(self.days):
                ring = QRectF((place + 0.5) * width - 0.85 * line, 1, 1.7 * line, 1.7 * line)
                ink.slab(painter, ring, line, "#f2efe6" if result else "", ink.MINT)
                ink.write(painter, ring, result, 0.85 * line, FELT[1])
                ink.write(
                    painter, QRectF(place * width, 2 * line, width, line), name, 0.68 * line, ink.MINT, bold=False
                )


class DailyCard(DrillCard):
    def __init__(self) -> None:
        super().__init__(DAILY_SHOE)
        self.past = PastDays()
        self.record = label("")
        self._call = label("")
        self._call.setObjectName("call")
        self._call.setWordWrap(False)
        self._call.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.setStyleSheet(_LOOK)
        words = QVBoxLayout()
        words.addStretch()
        words.addWidget(label(DAILY_SHOE.title, "title"))
        words.addWidget(self.record)
        words.addStretch()
        side = QVBoxLayout()
        side.addStretch()
        side.addWidget(self.past)
        side.addWidget(self._call)
        side.addStretch()
        row = QHBoxLayout()
        row.setSpacing(16)
        row.addWidget(SamplePicture(DAILY_SHOE.name, lines=5.4, on_felt=False))
        row.addLayout(words, 1)
        row.addLayout(side)
        self.face.addLayout(row)
        self.face.setContentsMargins(16, 10, 18, 12)

    def show_records(self, records: DrillRecords) -> None:
        score = records.daily.get(records.today)
        played = records.today in records.daily
        if not played:
            self.record.setText(DAILY_SHOE.about)
        elif score is None:
            self.record.setText("Your first try today set no score. A new shoe comes tomorrow.")
        else:
            self.record.setText(f"You scored {score} of {DAILY_SHOE.checks} today. A new shoe comes tomorrow.")
        self._call.setText("Play it again for practice" if played else "Play today's shoe")
        self.past.show_days(records)
        self.describe(self.record)
