"""The strip above the felt: the run's name, how far it has come, and the buttons that are not answers."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QBoxLayout, QHBoxLayout, QLabel, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from trainer.ui.widgets import KeyButton, label

_STEPS = 1000
_LEAST_SHARE = 0.67  # of the font's size: the largest text never shrinks below the usual one
_STATUS_LINES, _LEAST_STATUS_LINES = 14, 11  # the width that the status likes and needs, in line heights
_GAP = 12


class ElidedLabel(QLabel):
    """Where large text leaves it too little room, it shrinks a little, and then ends in an ellipsis."""

    def __init__(self, text: str = "") -> None:
        super().__init__(text)
        self.setTextFormat(Qt.TextFormat.PlainText)

    def fitted(self) -> tuple[QFont, str]:
        font = self.font()
        needed = self.fontMetrics().horizontalAdvance(self.text())
        if needed > self.width():
            # Glyphs round to whole pixels, so aim a little under the room.
            share = max(_LEAST_SHARE, 0.95 * self.width() / needed)
            font.setPointSizeF(font.pointSizeF() * share)
        return font, QFontMetrics(font).elidedText(self.text(), Qt.TextElideMode.ElideRight, self.width())

    def paintEvent(self, event: QPaintEvent) -> None:
        font, text = self.fitted()
        with QPainter(self) as painter:
            painter.setFont(font)
            painter.drawText(self.rect(), Qt.AlignmentFlag.AlignVCenter, text)


class RunHead(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.title = label("", "heading")
        self.status = ElidedLabel()
        self.status.setProperty("role", "muted")
        self.progress = QProgressBar()
        self.title.setWordWrap(False)
        # Neither takes its width from its content, so that nothing shifts as the run goes on.
        for each in (self.status, self.progress):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self.progress.setAccessibleName("Progress through the run")
        self.progress.setRange(0, _STEPS)
        self.progress.setTextVisible(False)
        self._names, self._words, self._buttons = QHBoxLayout(), QVBoxLayout(), QHBoxLayout()
        self._names.setSpacing(4)
        self._names.addWidget(self.title)
        self._words.setSpacing(0)
        self._words.addWidget(self.status)
        self._buttons.setSpacing(4)
        self._buttons.addStretch()
        about = QHBoxLayout()
        about.setSpacing(_GAP)
        about.addLayout(self._names)
        about.addWidget(self.progress, 2)
        about.addLayout(self._words, 3)
        self._halves = QBoxLayout(QBoxLayout.Direction.LeftToRight, self)
        self._halves.setContentsMargins(_GAP, 4, _GAP, 4)
        self._halves.setSpacing(4)
        self._halves.addLayout(about, 1)
        self._halves.addLayout(self._buttons)
        # It fits itself to the window, and never widens it.
        self.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)

    def add_button(self, cap: str, text: str, at_the_end: bool = False) -> KeyButton:
        """Each goes to the left of the last, unless it is wanted at the end."""
        button = KeyButton(cap, text)
        self._buttons.insertWidget(-1 if at_the_end else 1, button)
        return button

    def replace_title(self, *widgets: QWidget) -> None:
        self.title.hide()
        for each in widgets:
            self._names.addWidget(each)

    def add_under_status(self, line: QWidget) -> None:
        self._words.addWidget(line)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._make_room_for_status()
        return super().event(event)

    def _make_room_for_status(self) -> None:
        """Where the strip is crowded, the buttons give up their key caps, and then move to a row of their own."""
        buttons = self.findChildren(KeyButton)
        shown = [button for button in buttons if not button.isHidden()]
        capped, bare = (sum(each.width_needed(with_cap) + 4 for each in shown) for with_cap in (True, False))
        line, width = self.status.fontMetrics().height(), self.width() - 2 * _GAP
        self.status.setMinimumWidth(_LEAST_STATUS_LINES * line)
        wraps = width < self._names.minimumSize().width() + _GAP + self.status.minimumWidth() + bare
        room = width if wraps else width - self._names.sizeHint().width() - _GAP - _STATUS_LINES * line
        self._halves.setDirection(QBoxLayout.Direction.TopToBottom if wraps else QBoxLayout.Direction.LeftToRight)
        for button in buttons:
            button.show_cap(room >= capped)

    def show_progress(self, status: str, share: float | None) -> None:
        self.status.setText(status)
        self.progress.setVisible(share is not None)
        self.progress.setValue(round(_STEPS * (share or 0)))
