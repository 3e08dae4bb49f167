"""A heading that says what is in force, and opens to the controls that change it."""

from PySide6.QtCore import QPointF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QSizePolicy, QVBoxLayout, QWidget

from trainer.ui.theme import colors
from trainer.ui.widgets import Button, label, reveal


class FoldHead(Button):
    def __init__(self, title: str) -> None:
        super().__init__("")
        self.title, self.summary = label(title, "name"), label("", "help")
        self.setAccessibleName(title)
        self.setCheckable(True)
        self.setAutoDefault(False)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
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
        self.head.summary.setVisible(bool(summary))
        self.head.setAccessibleDescription(summary)

    def open(self) -> None:
        self.head.setChecked(True)
        reveal(self)

    def _toggle(self, is_open: bool) -> None:
        if is_open:
            self.opening.emit()
            reveal(self)
        elif (focus := self.window().focusWidget()) and self._inside.isAncestorOf(focus):
            self.head.setFocus()
        self._inside.setVisible(is_open)
