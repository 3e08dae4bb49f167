"""The tiles of the Drills page, for a drill and for a sprint. One click on a tile opens it."""

from typing import Any

from PySide6.QtCore import QPointF, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from trainer.drills.script import Drill
from trainer.drills.sprints.contest import Sprint
from trainer.history.scores import Marks, RunMarks, Scores
from trainer.ui.paint import ink
from trainer.ui.practice.samples import SamplePicture
from trainer.ui.theme import colors
from trainer.ui.widgets import Button, button, label, set_role

# A chip's face and its markings, for each rank from the lowest.
_CHIPS = (
    ("#f2efe6", "#27508f"),
    ("#b8322c", "#ffffff"),
    ("#1f7a4d", "#ffffff"),
    ("#23272b", "#ffffff"),
    ("#63379b", "#ffffff"),
    ("#e6b84a", "#3b2a05"),
)


class DrillCard(Button):
    """A button whose face is a column of other widgets."""

    def __init__(self, drill: Drill[Any]) -> None:
        super().__init__("")
        self.drill = drill
        self.face = QVBoxLayout(self)
        self.face.setContentsMargins(12, 10, 12, 10)
        self.face.setSpacing(4)
        self.setAccessibleName(drill.title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)

    def sizeHint(self) -> QSize:
        return self.face.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self.face.minimumSize()

    def describe(self, *labels: QLabel) -> None:
        self.setAccessibleDescription(" ".join(each.text() for each in labels))


class PracticeCard(DrillCard):
    def __init__(self, drill: Drill[Any], line: str) -> None:
        super().__init__(drill)
        self.tried = False
        self._line = label(line, "muted")
        self.record = label("")
        self.options = _link("Options", f"Options for {drill.title}")
        self.eyes_free = _link("Eyes-free", f"{drill.title}, eyes-free") if drill.eyes_free else None
        foot = QHBoxLayout()
        foot.addWidget(self.record, 1)
        if self.eyes_free:
            self.eyes_free.setToolTip("Do this drill by ear, with one hand on the number pad.")
            foot.addWidget(self.eyes_free, 0, Qt.AlignmentFlag.AlignBottom)
        top = QHBoxLayout()
        top.addWidget(label(drill.title, "heading"), 1)
        top.addWidget(self.options, 0, Qt.AlignmentFlag.AlignTop)
        words = QVBoxLayout()
        words.setSpacing(2)
        words.addLayout(top)
        words.addWidget(self._line)
        words.addStretch()
        words.addLayout(foot)
        row = QHBoxLayout()
        row.setSpacing(12)
        row.addWidget(SamplePicture(drill.name, lines=4.6))
        row.addLayout(words, 1)
        self.face.addLayout(row)
        self.face.setContentsMargins(12, 12, 8, 12)

    def show_marks(self, marks: Marks | None, best_seconds: float | None) -> None:
        self.tried = marks is not None
        set_role(self.record, "" if self.tried else "muted")
        self.record.setText(_record(marks, best_seconds) if marks else "Not tried yet")
        self.describe(self._line, self.record)


def _link(text: str, name: str) -> QPushButton:
    link = button(text)
    link.setAccessibleName(name)
    link.setStyleSheet(
        "QPushButton { padding: 1px 6px; color: palette(link); background: transparent; }"
        "QPushButton:focus { padding: 0 5px; }"
        "QPushButton:!focus:!hover { border-color: transparent; }"
    )
    return link


def _record(marks: Marks, best_seconds: float | None) -> str:
    last = f"Last {_out_of(marks.last)}"
    if marks.judgement:
        last = f"{marks.judgement.sign} {marks.judgement.label}"
    if best_seconds is not None:
        return f"{last}  ·  Best {best_seconds:.1f} s"
    if marks.best:
        return f"{last}  ·  Best {_out_of(marks.best)}"
    return last


def _out_of(run: RunMarks) -> str:
    return f"{run.right} of {run.graded}"


class RankChip(QWidget):
    """A casino chip that bears the rank's number. It is an empty ring before the first rank."""

    def __init__(self) -> None:
        super().__init__()
        self.number = 0
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def sizeHint(self) -> QSize:
        side = round(2.6 * self.fontMetrics().height())
        return QSize(side, side)

    def paintEvent(self, event: QPaintEvent) -> None:
        theme = colors()
        face, marking = _CHIPS[self.number - 1] if self.number else (theme.hover, theme.outline)
        radius = self.width() / 2 - 1
        centre = QPointF(self.width() / 2, self.height() / 2)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink.set_fill_and_line(painter, face, theme.outline)
            painter.drawEllipse(centre, radius, radius)
            painter.setPen(QPen(QColor(marking), radius / 4.5, c=Qt.PenCapStyle.FlatCap))
            rim = ink.around(centre, 1.7 * radius, 1.7 * radius)
            for degrees in range(-12, 348, 60):
                painter.drawArc(rim, 16 * degrees, 16 * 24)
            ink.set_fill_and_line(painter, line=marking)
            painter.drawEllipse(centre, 0.6 * radius, 0.6 * radius)
            if self.number:
                ink.write(painter, QRectF(self.rect()), str(self.number), 0.8 * radius, marking)


class SprintCard(DrillCard):
    def __init__(self, sprint: Sprint) -> None:
        super().__init__(sprint)
        self._ladder = sprint.ladder
        self._chip = RankChip()
        self._bar = QProgressBar()
        self._bar.setAccessibleName("Progress to the next rank")
        self.rank = label("")
        self.record = label("")
        self.goal = label("", "muted")
        ladder = [f"{rank.name}: {rank.score}" for rank in sprint.ladder.ranks]
        self.setToolTip("\n".join([sprint.about, "", *ladder]))
        standing = QHBoxLayout()
        standing.setSpacing(10)
        standing.addWidget(self._chip)
        standing.addWidget(self.rank, 1)
        self.face.setSpacing(6)
        self.face.addWidget(label(sprint.topic, "heading"))
        self.face.addLayout(standing)
        self.face.addWidget(self.record)
        self.face.addStretch()
        self.face.addWidget(self._bar)
        self.face.addWidget(self.goal)

    def show_scores(self, scores: Scores | None, obstacle: str) -> None:
        best = scores.best if scores else 0
        rank = self._ladder.rank_of(best)
        following = self._ladder.next_rank(best)
        set_role(self.rank, "heading" if rank else "muted")
        self.rank.setText(rank.name if rank else "No rank yet")
        self.record.setText(f"Last {scores.last}  ·  Best {best}" if scores else self.drill.about)
        self.goal.setText(obstacle or self._ladder.goal(best))
        self._chip.number = len(self._ladder.earned(best))
        self._chip.update()
        self._bar.setRange(0, following.score if following else best)
        self._bar.setValue(best)
        self.describe(self.rank, self.record, self.goal)
