"""The strip above the felt: the run's name, how far it has come, and the buttons that are not answers."""

from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QFont, QFontMetrics, QPainter, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QLabel, QProgressBar, QSizePolicy, QWidget

from trainer.ui.widgets import KeyButton, label

_STEPS = 1000
_LEAST_SHARE = 0.67  # of the font's size: the largest text never shrinks below the usual one
_STATUS_LINES = 14  # the width that the status and the gaps around it need, in line heights


class ElidedLabel(QLabel):
    """Where large text leaves it too little room, it shrinks a little, and then ends in an ellipsis."""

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
        self._buttons = QHBoxLayout()
        self._buttons.setSpacing(4)
        self._named_by: QWidget = self.title
        self.dispensable: list[KeyButton] = []  # what they do can also be done in Settings
        row = self._row = QHBoxLayout(self)
        row.setContentsMargins(16, 4, 12, 4)
        row.setSpacing(14)
        row.addWidget(self.title)
        row.addWidget(self.progress, 2)
        row.addWidget(self.status, 3)
        row.addLayout(self._buttons)

    def add_button(self, cap: str, text: str) -> KeyButton:
        """Each goes to the left of the last."""
        button = KeyButton(cap, text)
        self._buttons.insertWidget(0, button)
        return button

    def replace_title(self, widget: QWidget) -> None:
        self.title.hide()
        self._named_by = widget
        self._row.insertWidget(0, widget)

    def event(self, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Resize, QEvent.Type.LayoutRequest):
            self._make_room_for_status()
        return super().event(event)

    def _make_room_for_status(self) -> None:
        """Where large text crowds the strip, the buttons give up their key caps, and then the dispensable ones go."""
        buttons = self.findChildren(KeyButton)
        wanted = [button for button in buttons if not button.isHidden() or button in self.dispensable]
        room = self.width() - self._named_by.sizeHint().width() - _STATUS_LINES * self.status.fontMetrics().height()
        for button in buttons:
            button.show_cap(room >= sum(each.width_needed(with_cap=True) for each in wanted))
        for button in self.dispensable:
            button.setVisible(room >= sum(each.width_needed(with_cap=False) for each in wanted))

    def show_progress(self, status: str, share: float | None) -> None:
        self.status.setText(status)
        self.progress.setVisible(share is not None)
        self.progress.setValue(round(_STEPS * (share or 0)))
