"""One drill's tile. A click on it opens the drill, and its other modes lie on its picture."""

from enum import Enum
from functools import partial
from typing import Any

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QVBoxLayout

from trainer.coach.drill_records import DrillRecord
from trainer.drills.judgement import Judgement
from trainer.drills.script import Drill
from trainer.drills.sprints.minute import SPRINT_OF
from trainer.ui.icons import SIDE, Tool, icon_for
from trainer.ui.keyboard import typed
from trainer.ui.pages import Page
from trainer.ui.paint import ink
from trainer.ui.practice.samples import SamplePicture
from trainer.ui.rating import RatingView
from trainer.ui.widgets import Button, label, set_role

_PICTURE_LINES = 3.2  # at the least


class DrillMode(Enum):
    SPRINT = "Sprint", "S", "Score as much as you can in 60 seconds", None
    EYES_FREE = "Eyes-free", "Y", "Eyes-free: do it by ear", Tool.EYES_FREE
    OPTIONS = "Options", "O", "Options: its length and difficulty", Page.SETTINGS

    def __init__(self, title: str, key: str, about: str, icon: Page | Tool | None) -> None:
        self.title, self.key, self.about, self.icon = title, key, about, icon


class ModeButton(Button):
    """It lies on felt, and so looks the same in both themes."""

    def __init__(self, mode: DrillMode, drill_title: str) -> None:
        super().__init__(mode.title)
        self._mode, self._type = mode, self.font()
        self.setAccessibleName(f"{drill_title}: {mode.title}")
        self.setToolTip(f"{mode.about} ({mode.key})")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)

    def fit(self, font: QFont) -> None:
        """Through a stylesheet, some buttons missed a change of size that came while their page was hidden."""
        self._type = QFont(font)
        self._type.setPointSizeF(0.9 * font.pointSizeF())
        self.updateGeometry()

    def sizeHint(self) -> QSize:
        metrics = QFontMetrics(self._type)
        side = round(1.6 * metrics.height())
        words = 0 if self._mode.icon else metrics.horizontalAdvance(self.text()) + side * 2 // 3
        return QSize(max(side, words), side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        face, icon = QRectF(self.rect()).adjusted(1, 1, -1, -1), self._mode.icon
        is_lit = self.underMouse() or self.hasFocus()
        colour = QColor("white" if is_lit or not icon else ink.MINT)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            fill = "#90000000" if is_lit else "" if icon else "#48000000"
            ink.slab(painter, face, face.height() / 2, fill, ink.GOLD if self.hasFocus() else "", 2)
            if icon is None:
                painter.setPen(colour)
                painter.setFont(self._type)
                painter.drawText(face, Qt.AlignmentFlag.AlignCenter, self.text())
                return
            painter.translate(face.center())
            painter.scale(0.64 * face.height() / SIDE, 0.64 * face.height() / SIDE)
            pen = QPen(colour, 1.6, c=Qt.PenCapStyle.RoundCap, j=Qt.PenJoinStyle.RoundJoin)
            painter.strokePath(icon_for(icon).translated(-SIDE / 2, -SIDE / 2), pen)


class DrillCard(Button):
    mode_chosen = Signal(object)  # a DrillMode

    def __init__(self, drill: Drill[Any], line: str) -> None:
        super().__init__("")
        self.drill = drill
        self.record = DrillRecord()
        self.rating, self.standing = RatingView(), label("")
        self._picture = SamplePicture(drill.name)
        self._title, self._line = label(drill.title, "heading"), label(line, "muted")
        offered = {DrillMode.SPRINT: drill.name in SPRINT_OF, DrillMode.EYES_FREE: drill.eyes_free}
        self.modes = {mode: ModeButton(mode, drill.title) for mode in DrillMode if offered.get(mode, True)}
        self.setAccessibleName(drill.title)
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Expanding)
        self._picture.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Ignored)
        self._corners = QHBoxLayout(self._picture)
        self._corners.setSpacing(0)
        self._corners.addStretch()
        for mode, each in self.modes.items():
            self._corners.insertWidget(-1 if mode.icon else 0, each, 0, Qt.AlignmentFlag.AlignTop)
            each.clicked.connect(partial(self._choose, mode))
        self._words = QVBoxLayout()
        for words in (self._title, self._line, self.standing):
            words.setWordWrap(False)
            words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        for part in (self._title, self._line, self.rating, self.standing):
            self._words.addWidget(part)
        self._face = QVBoxLayout(self)
        self._face.addWidget(self._picture, 1)
        self._face.addLayout(self._words)
        self.show_record(self.record, is_paused=False)

    def sizeHint(self) -> QSize:
        return self._face.minimumSize()

    def minimumSizeHint(self) -> QSize:
        return self._face.minimumSize()

    def width_with_its_line(self, metrics: QFontMetrics) -> int:
        return metrics.horizontalAdvance(self._line.text()) + 2 * _inset(metrics.height())

    def fit(self, font: QFont, has_line: bool) -> None:
        line = QFontMetrics(font).height()
        for each in self.modes.values():
            each.fit(font)
        self.ensurePolished()
        self._line.setVisible(has_line)
        self.setToolTip("" if has_line else self._line.text())
        self._picture.setMinimumHeight(round(_PICTURE_LINES * line))
        self.standing.setFixedHeight(self.rating.sizeHint().height())
        edge = line // 3
        self._face.setContentsMargins(edge, edge, edge, line // 2)
        self._face.setSpacing(line // 2)
        self._corners.setContentsMargins(edge - 1, edge - 1, edge - 1, 0)
        self._words.setContentsMargins(_inset(line) - edge, 0, 0, 0)
        self._words.setSpacing(line // 4)

    def show_record(self, record: DrillRecord, is_paused: bool) -> None:
        self.record = record
        rating = None if is_paused else record.rating
        if rating:
            self.rating.show_rating(rating)
        self.rating.setVisible(rating is not None)
        self.standing.setVisible(rating is None)
        self.standing.setText("Paused" if is_paused else record.words)
        set_role(self.standing, "warn" if is_paused else "good" if record.judgement is Judgement.PASSED else "muted")
        standing = self.rating.accessibleName() if rating else self.standing.text()
        self.setAccessibleDescription(f"{self._line.text()} {standing}")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        mode = next((each for each in self.modes if each.key == typed(event)), None)
        if mode is None:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self._choose(mode)

    def _choose(self, mode: DrillMode, _checked: bool = False) -> None:
        self.mode_chosen.emit(mode)


def _inset(line: int) -> int:
    return line * 3 // 4
