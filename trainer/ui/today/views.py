"""An item of the plan on screen: a lesson's pages, and a drill that leads on to the next item."""

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QVBoxLayout, QWidget

from trainer.coach.path import Lesson
from trainer.ui.paint.stage import Stage
from trainer.ui.practice.view import RunView
from trainer.ui.widgets import KeyButton, label


class PlanRunView(RunView):
    onward = "Go on"


class LessonView(QWidget):
    left = Signal()
    finished = Signal()

    def __init__(self, lesson: Lesson) -> None:
        super().__init__()
        self.lesson, self.place = lesson, 0
        self.stage, self.status = Stage(), label("", "muted")
        self.title, self.text = label("", "title"), label("")
        font = self.text.font()
        font.setPointSizeF(self.font().pointSizeF() * 1.2)
        self.text.setFont(font)
        self.text.setAlignment(Qt.AlignmentFlag.AlignTop)
        self.text.setMinimumHeight(4 * self.text.fontMetrics().lineSpacing())
        self.back, self.onward, leave = KeyButton("←", "Previous"), KeyButton("Space", ""), KeyButton("Esc", "Back")
        self.onward.setProperty("role", "primary")
        self.back.clicked.connect(lambda: self.turn(-1))
        self.onward.clicked.connect(lambda: self.turn(1))
        leave.clicked.connect(self.left)
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAccessibleName(f"Lesson: {lesson.title}")
        head, keys, words, rows = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(), QVBoxLayout(self)
        heading = label(self.accessibleName(), "heading")
        heading.setWordWrap(False)
        head.setContentsMargins(16, 6, 16, 6)
        head.setSpacing(14)
        head.addWidget(heading)
        head.addWidget(self.status, 1)
        head.addWidget(leave)
        keys.addStretch()
        keys.addWidget(self.back)
        keys.addWidget(self.onward)
        words.setContentsMargins(32, 16, 32, 14)
        words.setSpacing(6)
        words.addWidget(self.title)
        words.addWidget(self.text)
        words.addLayout(keys)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        rows.addLayout(head)
        rows.addWidget(self.stage, 1)
        rows.addLayout(words)
        self.turn(0)

    def turn(self, by: int) -> None:
        screens = self.lesson.screens
        if self.place + by == len(screens):
            self.finished.emit()
            return
        self.place = max(0, self.place + by)
        screen = screens[self.place]
        self.stage.show_picture(screen.picture)
        self.title.setText(screen.title)
        self.text.setText(screen.text)
        self.setAccessibleDescription(f"{screen.title}. {screen.text}")
        self.status.setText(f"{self.place + 1} of {len(screens)}")
        self.back.setEnabled(self.place > 0)
        self.onward.setText("Go on" if screen is not screens[-1] else "Try it" if self.lesson.drill else "Done")

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.isAutoRepeat():
            return
        if event.key() in (Qt.Key.Key_Space, Qt.Key.Key_Return, Qt.Key.Key_Enter, Qt.Key.Key_Right):
            self.turn(1)
        elif event.key() in (Qt.Key.Key_Left, Qt.Key.Key_Backspace):
            self.turn(-1)
        elif event.key() == Qt.Key.Key_Escape:
            self.left.emit()
        else:
            super().keyPressEvent(event)
