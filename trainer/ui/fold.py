"""A heading that says what is in force, and opens to the controls that change it."""

from PySide6.QtCore import QPointF, QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QLabel, QSizePolicy, QVBoxLayout, QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import Button, label, reveal


class FoldHead(Button):
    def __init__(self, title: str) -> None:
        super().__init__("")
        self.title, self.summary = label(title, "name"), label("", "help")
        self.setAccessibleName(title)
        self.setCheckable(True)
        self.setAutoDefault(False)
        policy = QSizePolicy(QSizePolicy.Policy.Preferred, QSizePolicy.Policy.Preferred)
        policy.setHeightForWidth(True)
        self.setSizePolicy(policy)
        self._lines = QVBoxLayout(self)
        self._lines.setContentsMargins(8, 5, 30, 6)
        self._lines.setSpacing(0)
        for each in (self.title, self.summary):
            each.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
            self._lines.addWidget(each)
        self.summary.hide()

    def sizeHint(self) -> QSize:
        return self._lines.sizeHint()

    def minimumSizeHint(self) -> QSize:
        return self._lines.minimumSize()

    def paintEvent(self, event: QPaintEvent) -> None:
        super().paintEvent(event)
        reach = self.fontMetrics().height() / 4
        x, y = self.width() - 10 - reach, self.title.geometry().center().y() + 1
        drop = reach / 2 * (-1 if self.isChecked() else 1)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(colors().muted), reach / 2.5, c=Qt.PenCapStyle.RoundCap))
            painter.drawPolyline([QPointF(x - reach, y - drop), QPointF(x, y + drop), QPointF(x + reach, y - drop)])


class Fold(QWidget):
    opening = Signal()  # for controls that are built only when they are first wanted

    def __init__(self, title: str, *controls: QWidget) -> None:
        super().__init__()
        self.head, self._inside = FoldHead(title), QWidget()
        column, self.body = QVBoxLayout(self), QVBoxLayout(self._inside)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(0)
        column.addWidget(self.head)
        column.addWidget(self._inside)
        self.body.setContentsMargins(6, 6, 4, 10)
        for control in controls:
            self.body.addWidget(control)
        self._inside.hide()
        self.head.toggled.connect(self._toggle)

    def say(self, summary: str) -> None:
        self.head.summary.setText(summary)
        self._show_summary()
        self.head.setAccessibleDescription(summary)

    def open(self) -> None:
        self.head.setChecked(True)
        reveal(self)

    def _show_summary(self) -> None:
        """Not above open controls, which a summary that grew would push from under the pointer."""
        self.head.summary.setVisible(bool(self.head.summary.text()) and not self.head.isChecked())

    def _toggle(self, is_open: bool) -> None:
        shown = (each for each in self._inside.findChildren(QLabel) if each.isVisible())
        if problem := next((each for each in shown if each.property("role") == "bad"), None):
            with QSignalBlocker(self.head):  # an edit that was refused stays in view until it is mended
                self.head.setChecked(True)
            reveal(problem)
            return
        if is_open:
            self.opening.emit()
            reveal(self)
        self._show_summary()
        self._inside.setVisible(is_open)
