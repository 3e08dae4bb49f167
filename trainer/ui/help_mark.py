"""A small ? that explains the thing beside it on demand."""

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QCursor, QKeyEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QHBoxLayout, QSizePolicy, QWidget

from trainer.ui.announcing import announce
from trainer.ui.glossary.marking import MarkedLabel
from trainer.ui.popover import Popover
from trainer.ui.theme import colors
from trainer.ui.widgets import Button, tooltip


class HelpMark(Button):
    """The pointer shows its words in passing. A click, Space or F1 holds them open, with their terms linked."""

    _said = Signal(str)

    def __init__(self, subject: str, words: str = "") -> None:
        super().__init__("")
        self.words = ""
        self.setAccessibleName(f"Explain: {subject}")
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        self.setAutoDefault(False)
        self.installEventFilter(self)
        self.clicked.connect(self.explain)
        self.say(words)

    def say(self, words: str) -> None:
        self.words = words
        self.setToolTip(tooltip(words))
        self.setAccessibleDescription(words)
        self._said.emit(words)

    def serve(self, control: QWidget) -> None:
        """F1 on `control` asks for the words, and a screen reader gets them with it. So Tab passes the mark by."""
        self._said.connect(control.setAccessibleDescription)
        control.setAccessibleDescription(self.words)
        control.installEventFilter(self)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)

    def explain(self) -> None:
        HelpPopover(self).open_at(self.mapToGlobal(self.rect().center()))
        announce(self, self.words)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if not isinstance(event, QKeyEvent) or event.key() != Qt.Key.Key_F1:
            return False
        event.accept()  # or the window would show its list of keys
        if event.type() == QEvent.Type.KeyPress:
            self.explain()
        return True

    def sizeHint(self) -> QSize:
        side = self.fontMetrics().height() + 8
        return QSize(side, side)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def paintEvent(self, event: QPaintEvent) -> None:
        c, font = colors(), self.font()
        is_lit = self.hasFocus() or self.underMouse()
        font.setPointSizeF(font.pointSizeF() * 0.8)
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(QColor(c.accent if is_lit else c.outline), 2.5 if self.hasFocus() else 1))
            painter.drawEllipse(QRectF(self.rect()).adjusted(3.5, 3.5, -3.5, -3.5))
            painter.setPen(QColor(c.accent if is_lit else c.muted))
            painter.setFont(font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, "?")


class HelpPopover(Popover):
    hangs_left = True  # under the option, since a mark ends its row

    def __init__(self, mark: HelpMark) -> None:
        super().__init__(mark)
        self.words = MarkedLabel(mark.words)
        self.words.setStyleSheet(f"font-size: {mark.font().pointSizeF():.1f}pt")
        self.words.linkActivated.connect(self._define)
        self.setAccessibleName(mark.accessibleName())
        self.body.setContentsMargins(12, 10, 12, 10)
        self.body.addWidget(self.words)

    def _define(self, term: str) -> None:
        from trainer.ui.glossary.popover import TermPopover

        self.dismiss()
        TermPopover(self.source, term).open_at(QCursor.pos())


def with_help(widget: QWidget, mark: HelpMark) -> QWidget:
    holder = QWidget()
    row = QHBoxLayout(holder)
    row.setContentsMargins(0, 0, 0, 0)
    row.addWidget(widget, 1)
    row.addWidget(mark)
    return holder


def helped(control: QWidget, subject: str, words: str) -> QWidget:
    """A control that is in no form, with its mark."""
    mark = HelpMark(subject, words)
    mark.serve(control)
    return with_help(control, mark)
