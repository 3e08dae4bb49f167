"""The overall rating and each skill's, of which one is chosen."""

from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QBoxLayout, QSizePolicy

from trainer.coach.rating.ladder import Ladder, Rating
from trainer.coach.rating.tracks import TRACKS, Track
from trainer.ui.rating import RatingView
from trainer.ui.theme import colors
from trainer.ui.widgets import Panel, label

_LEAD = 1.9  # times the size of the other ratings


class SkillRow(QAbstractButton):
    """The rows of one list exclude each other, so the arrow keys move among them."""

    def __init__(self, track: Track | None) -> None:
        super().__init__()
        self.title, self.view = label(track.title if track else "Overall"), RatingView(1 if track else _LEAD)
        self.title.setWordWrap(False)
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.toggled.connect(self._take_tab_stop)
        self._take_tab_stop(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self._box = QBoxLayout(QBoxLayout.Direction.LeftToRight if track else QBoxLayout.Direction.TopToBottom, self)
        self._box.setContentsMargins(12, 3, 12, 3)
        if track:
            self._box.addWidget(self.title, 1)
            self._box.addWidget(self.view)
        else:
            self._box.setSpacing(2)
            self._box.addStretch()
            self._box.addWidget(self.title)
            self._box.addWidget(self.view)
            self._box.addStretch()

    def display(self, rating: Rating) -> None:
        self.view.show_rating(rating)
        self.setAccessibleName(f"{self.title.text()}: {self.view.accessibleName()}")

    def sizeHint(self) -> QSize:
        return self._box.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.isChecked() or self.underMouse() or self.hasFocus():
            c = colors()
            with QPainter(self) as painter:
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
                painter.setPen(QPen(QColor(c.accent), 2) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
                painter.setBrush(QColor(c.tint if self.isChecked() else c.hover))
                painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)

    def _take_tab_stop(self, is_chosen: bool) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_chosen else Qt.FocusPolicy.ClickFocus)


class SkillList(Panel):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.chosen: Track | None = None  # None stands for the overall rating
        self.rows = {track: SkillRow(track) for track in (None, *TRACKS)}
        self.setAccessibleName("Your ratings")
        self.body.setContentsMargins(8, 8, 8, 8)
        self.body.setSpacing(0)
        for track, row in self.rows.items():
            self.body.addWidget(row, 1 if track else 2)
            row.toggled.connect(partial(self._choose, track))
        self.rows[None].setChecked(True)

    def display(self, ladder: Ladder) -> None:
        self.rows[None].display(ladder.overall)
        for track in TRACKS:
            self.rows[track].setVisible(track in ladder.skills)
            self.rows[track].display(ladder.skills.get(track, Rating()))
        if self.chosen not in ladder.skills or not ladder.overall.is_rated:
            self.rows[None].setChecked(True)

    def _choose(self, track: Track | None, is_chosen: bool) -> None:
        if is_chosen:
            self.chosen = track
            self.changed.emit()
