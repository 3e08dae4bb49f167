"""A lesson's screens: a figure, the words beside it, and two buttons that keep their places."""

from collections.abc import Sequence

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFont, QKeyEvent, QMouseEvent, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from trainer.coach.course.teaching import LessonPage
from trainer.ui.announcing import announce
from trainer.ui.glossary.terms import explained
from trainer.ui.paint.description import as_sentences
from trainer.ui.theme import zoom, zoomed
from trainer.ui.today.figures.view import FigureView
from trainer.ui.widgets import KeyButton, label, scrolling

START_OVER_KEY = "Z"
_USUAL_WIDTH, _USUAL_HEIGHT = 860, 560  # above this size, the type grows
_LEAST_SIDE = 19  # the width of the words, in heights of a line of text


class OnwardKey(KeyButton):
    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        """Its second half would turn a page that has not been read."""


class LessonFrame(QWidget):
    left = Signal()

    def __init__(self, heading: str, back: KeyButton) -> None:
        super().__init__()
        self.figure, self.bar = FigureView(), QProgressBar()
        self.title, self.text = label(""), explained("")
        self.back, self.onward = back, OnwardKey("Space", "Go on")
        self.onward.setProperty("role", "primary")
        self.back.clicked.connect(self.go_back)
        self.onward.clicked.connect(self.go_on)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(heading)
        self.bar.setAccessibleName("Your place in the lesson")
        self._spoken = ""
        self._sheet = QWidget()
        self.words = QVBoxLayout(self._sheet)
        self.words.setContentsMargins(0, 0, 0, 0)
        self.words.setSpacing(12)
        self.words.addWidget(self.title)
        self.words.addWidget(self.text)
        self.words.addStretch(1)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        rows.addLayout(self._head(heading))
        rows.addLayout(self._body(), 1)

    def go_on(self) -> None:
        raise NotImplementedError

    def go_back(self) -> None:
        raise NotImplementedError

    def grow(self, growth: float) -> None:
        """For whatever else must keep up with the type."""

    def show_page(self, page: LessonPage, place: int, places: int, choices: Sequence[str] = ()) -> None:
        self.figure.show_figure(page.figure)
        self.title.setText(page.title)
        self.text.setText(page.text)
        self.text.setVisible(bool(page.text))
        self.bar.setRange(0, places)
        self.bar.setValue(place)
        self._spoken = as_sentences([page.title, page.text, self.figure.accessibleDescription(), *choices])
        announce(self, self._spoken)

    def showEvent(self, event: QShowEvent) -> None:
        announce(self, self._spoken)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Right):
            self.onward.click()
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)

    def resizeEvent(self, event: QResizeEvent) -> None:
        growth = max(1, min(self.width() / zoomed(_USUAL_WIDTH), self.height() / zoomed(_USUAL_HEIGHT))) ** 0.8
        self._sheet.setStyleSheet(f"QWidget {{ font-size: {self.font().pointSizeF() * 1.15 * growth:.1f}pt; }}")
        self.title.setStyleSheet(f"font-size: {self.font().pointSizeF() * 1.6 * growth:.1f}pt; font-weight: 700;")
        margin = zoomed(20 * growth)
        self._side.setContentsMargins(margin, margin, margin, margin * 4 // 5)
        self.words.setSpacing(zoomed(12 * growth))
        self.grow(growth * zoom())
        self._side.setMinimumWidth(_LEAST_SIDE * self.fontMetrics().height())
        for button in (self.back, self.onward):
            font = QFont(self.font())
            font.setPointSizeF(font.pointSizeF() * growth)
            button.setFont(font)
            button.setMinimumHeight(round(2.6 * button.fontMetrics().height()))

    def _head(self, heading: str) -> QHBoxLayout:
        name, leave = label(heading, "heading"), KeyButton("Esc", "Leave")
        name.setWordWrap(False)
        leave.clicked.connect(self.left)
        head = QHBoxLayout()
        head.setContentsMargins(16, 6, 16, 6)
        head.setSpacing(18)
        head.addWidget(name)
        head.addWidget(self.bar, 1)
        head.addWidget(leave)
        return head

    def _body(self) -> QHBoxLayout:
        keys = QHBoxLayout()
        keys.setSpacing(8)
        keys.addWidget(self.back)
        keys.addWidget(self.onward, 1)
        side = self._side = QWidget()
        side.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        column = QVBoxLayout(side)
        column.setContentsMargins(4, 0, 0, 0)
        column.addWidget(scrolling(self._sheet), 1)
        column.addLayout(keys)
        body = QHBoxLayout()
        body.addWidget(self.figure, 11)
        body.addWidget(side, 9)
        return body


class LessonView(LessonFrame):
    finished = Signal()
    turned = Signal(int)

    def __init__(self, heading: str, pages: Sequence[LessonPage], last_step: str, place: int = 0) -> None:
        """`last_step` labels the button that leads on from the last page."""
        super().__init__(heading, KeyButton("←", "Previous"))
        self.pages, self.place = pages, place
        self._last_step = last_step
        self.words.insertStretch(0, 1)
        self._turn_to(place)

    def go_on(self) -> None:
        if self.place + 1 == len(self.pages):
            self.finished.emit()
        else:
            self._turn_to(self.place + 1)

    def go_back(self) -> None:
        self._turn_to(self.place - 1)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Backspace) and not event.isAutoRepeat():
            self.back.click()
        else:
            super().keyPressEvent(event)

    def _turn_to(self, place: int) -> None:
        self.place = place
        self.turned.emit(place)
        self.show_page(self.pages[place], place + 1, len(self.pages))
        self.back.setEnabled(place > 0)
        self.onward.setText(self._last_step if place + 1 == len(self.pages) else "Go on")
