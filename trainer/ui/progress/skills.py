"""Every skill's level, what the chosen one needs next, and how levels are earned."""

from collections.abc import Sequence
from functools import partial
from itertools import pairwise

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractButton, QDialog, QGridLayout, QHBoxLayout, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.words import sentences
from trainer.coach.progress import words as words
from trainer.coach.progress.levels import LEVELS, UNRATED, Track
from trainer.coach.progress.overview import SkillStanding
from trainer.coach.progress.trends import Direction
from trainer.drills.registry import DRILLS
from trainer.ui.context import Navigator
from trainer.ui.glossary.terms import explained
from trainer.ui.theme import colors
from trainer.ui.widgets import Panel, button, label, scrolling

# Where each column starts and ends, as shares of the row.
_NAME = (0.0, 0.27)
_METER = (0.27, 0.43)
_LEVEL = (0.44, 0.62)
_SCORE = (0.62, 0.745)
_TREND = (0.745, 1.0)
_WIDTH_IN_LETTERS = 60
_MOST_GROWTH = 1.35


def _column(row: QWidget, shares: tuple[float, float]) -> QRectF:
    margin = row.fontMetrics().height() / 2
    width = row.width() - 2 * margin
    return QRectF(margin + shares[0] * width, 0, (shares[1] - shares[0]) * width, row.height())


def _write(painter: QPainter, box: QRectF, text: str, color: str) -> None:
    painter.setPen(QColor(color))
    fitted = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, round(box.width()))
    painter.drawText(box, Qt.AlignmentFlag.AlignVCenter, fitted)


class SkillHeadings(QWidget):
    def sizeHint(self) -> QSize:
        return QSize(0, self.fontMetrics().height())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            for shares, title in ((_NAME, "Skill"), (_METER, "Level"), (_SCORE, "Right"), (_TREND, "This week")):
                _write(painter, _column(self, shares), title, colors().muted)


class SkillRow(QAbstractButton):
    """The rows of one list exclude each other, so the arrow keys move among them."""

    def __init__(self, skill: SkillStanding) -> None:
        super().__init__()
        self.skill = skill
        self.setCheckable(True)
        self.setAutoExclusive(True)
        self.toggled.connect(self._take_tab_stop)
        self._take_tab_stop(False)
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setAttribute(Qt.WidgetAttribute.WA_Hover)
        self.setSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        self.setAccessibleName(f"{skill.track.title}: {skill.level.title}")
        self.setAccessibleDescription(sentences(words.record(skill), words.change(skill), words.goal(skill)))

    def _take_tab_stop(self, is_chosen: bool) -> None:
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus if is_chosen else Qt.FocusPolicy.ClickFocus)

    def sizeHint(self) -> QSize:
        metrics = self.fontMetrics()
        return QSize(_WIDTH_IN_LETTERS * metrics.horizontalAdvance("x"), round(1.7 * metrics.height()))

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c = colors()
        skill = self.skill
        trend_colors = {Direction.BETTER: c.good, Direction.WORSE: c.bad, Direction.MIXED: c.warn}
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self._paint_background(painter)
            self._paint_meter(painter)
            font = self._grown_font()
            painter.setFont(font)
            _write(painter, _column(self, _LEVEL), skill.level.title, c.muted if skill.level is UNRATED else c.text)
            _write(painter, _column(self, _SCORE), words.score(skill), c.text)
            _write(
                painter, _column(self, _TREND), words.trend(skill), trend_colors.get(skill.change.direction, c.muted)
            )
            font.setWeight(QFont.Weight.DemiBold)
            painter.setFont(font)
            _write(painter, _column(self, _NAME), skill.track.title, c.text)

    def _grown_font(self) -> QFont:
        """The type grows with the row, in a large window."""
        least = self.minimumSizeHint()
        room = min(self.width() / least.width(), self.height() / least.height())
        font = self.font()
        font.setPointSizeF(font.pointSizeF() * max(1, min(0.9 * room, _MOST_GROWTH)))
        return font

    def _paint_background(self, painter: QPainter) -> None:
        c = colors()
        if self.isChecked() or self.underMouse() or self.hasFocus():
            painter.setPen(QPen(QColor(c.accent), 2) if self.hasFocus() else QPen(Qt.PenStyle.NoPen))
            painter.setBrush(QColor(c.tint if self.isChecked() else c.hover))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(1, 1, -1, -1), 7, 7)

    def _paint_meter(self, painter: QPainter) -> None:
        """A level that is earned is a filled bar, and one to come is an outline."""
        c = colors()
        box = _column(self, _METER)
        step = box.width() / LEVELS[-1].number
        height = min(0.45 * step, 0.3 * self.height())
        for place in range(LEVELS[-1].number):
            is_earned = place < self.skill.level.number
            painter.setPen(QColor(c.accent if is_earned else c.outline))
            painter.setBrush(QColor(c.accent if is_earned else c.surface))
            bar = QRectF(box.left() + place * step, box.center().y() - height / 2, step - 4, height)
            painter.drawRoundedRect(bar, 3, 3)


class LevelsDialog(QDialog):
    def __init__(self, parent: QWidget, tracks: Sequence[Track]) -> None:
        super().__init__(parent)
        self.setWindowTitle("How levels are earned")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        sheet = QWidget()
        rows = QVBoxLayout(sheet)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(label(words.HOW_LEVELS_ARE_EARNED))
        rows.addWidget(_requirements(tracks))
        rows.addWidget(label(words.HOW_TRENDS_ARE_FOUND))
        rows.addStretch()
        close = button("Close", primary=True)
        close.clicked.connect(self.accept)
        column = QVBoxLayout(self)
        column.addWidget(scrolling(sheet))
        column.addWidget(close, 0, Qt.AlignmentFlag.AlignRight)
        line = self.fontMetrics().height()
        self.resize(min(44 * line, parent.window().width()), min(33 * line, parent.window().height()))


def _requirements(tracks: Sequence[Track]) -> Panel:
    grid = QGridLayout()
    for row, title in enumerate(["Answers", "Right", *(track.title for track in tracks)], 1):
        grid.addWidget(label(title, "muted"), row, 0)
    for level in LEVELS[1:]:
        figures = [str(level.answers), f"{level.percent_right}%" if level.percent_right else "any"]
        figures += [words.speed(track, level.allowed_ms(track)) if level.slack else "any" for track in tracks]
        grid.addWidget(label(level.title, "heading"), 0, level.number)
        for row, figure in enumerate(figures, 1):
            grid.addWidget(label(figure), row, level.number)
    panel = Panel()
    panel.body.addLayout(grid)
    return panel


class SkillList(Panel):
    def __init__(self, navigator: Navigator) -> None:
        super().__init__()
        self._navigator = navigator
        self.rows: list[SkillRow] = []
        self.heading = label("", "heading")
        self.how = button("How levels are earned")
        self.detail = explained("")
        self.drill = button("Drill it")
        self.setAccessibleName("Your skills")
        self.how.clicked.connect(self._explain_levels)
        self.drill.clicked.connect(self._drill_chosen)

        top = QHBoxLayout()
        top.addWidget(self.heading, 1)
        top.addWidget(self.how)
        self._list = QVBoxLayout()
        self._list.setSpacing(0)
        bottom = QHBoxLayout()
        bottom.addWidget(self.detail, 1)
        bottom.addWidget(self.drill)
        self.body.setSpacing(6)
        self.body.addLayout(top)
        self.body.addWidget(SkillHeadings())
        self.body.addLayout(self._list, 1)
        self.body.addLayout(bottom)

    def display(self, system_title: str, skills: Sequence[SkillStanding], chosen: SkillStanding) -> None:
        self.heading.setText(f"Your skills in {system_title}")
        # Room for the longest detail, so that choosing a row does not move the others.
        self.detail.setMinimumHeight(4 * self.fontMetrics().lineSpacing())
        for row in self.rows:
            row.setParent(None)
            row.deleteLater()
        self.rows = [SkillRow(skill) for skill in skills]
        for row in self.rows:
            self._list.addWidget(row)
            row.toggled.connect(partial(self._describe, row.skill))
            row.setChecked(row.skill is chosen)
        for before, after in pairwise([self.how, *self.rows, self.drill]):
            self.setTabOrder(before, after)

    def _describe(self, skill: SkillStanding, is_chosen: bool) -> None:
        if is_chosen:
            title = skill.track.title
            self.detail.setText(sentences(words.record(skill), words.change(skill), words.goal(skill)))
            self.drill.setAccessibleName(f"Drill it: {title}")

    def _drill_chosen(self) -> None:
        chosen = next(row.skill for row in self.rows if row.isChecked())
        self._navigator.drill_wanted.emit(DRILLS[chosen.track.drill])

    def _explain_levels(self) -> None:
        LevelsDialog(self, [row.skill.track for row in self.rows]).open()
