"""The strip under the felt: the verdict, the question, and the keys that answer it."""

from collections.abc import Mapping, Sequence
from functools import partial

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QColor, QFont, QFontMetrics, QPaintEvent
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from trainer.practice.score import Feedback
from trainer.ui.theme import colors
from trainer.ui.widgets import KeyButton, draw_key_cap, face_painter, label, set_role

Offer = tuple[str, str, str]  # the key as `Run.press` takes it, as its cap reads, and what it does
KEYPAD: tuple[Offer, ...] = tuple((key, key.replace("-", "−"), "") for key in "-0123456789.")
KEYPAD += (("backspace", "⌫", ""),)


class SignalButton(KeyButton):
    """A play's key with its hand signal, on a line of its own so that six of them fit in a row."""

    def __init__(self, key: str, text: str, signal: str) -> None:
        super().__init__(key, text)
        self.signal = signal
        self.setAccessibleDescription(f"Key: {key}. Hand signal: {signal}")

    def sizeHint(self) -> QSize:
        return QSize(super().sizeHint().width(), 2 * self.fontMetrics().lineSpacing() + 10)

    def paintEvent(self, event: QPaintEvent) -> None:
        cap, ink = self._cap(), QColor(colors().text)
        left, middle = (self.width() - self._face_width()) // 2, self.height() // 2
        words = left + cap.width() + self._GAP
        with face_painter(self) as painter:
            draw_key_cap(painter, QRectF(left, middle - cap.height() // 2, cap.width(), cap.height()), self.key, ink)
            painter.setPen(ink)
            painter.drawText(QRectF(words, 0, self.width(), middle + 1), Qt.AlignmentFlag.AlignBottom, self.text())
            painter.setPen(QColor(colors().muted))
            painter.setFont(self._small())
            painter.drawText(QRectF(words, middle + 1, self.width(), middle), Qt.AlignmentFlag.AlignTop, self.signal)

    def _small(self) -> QFont:
        font = QFont(self.font())
        font.setPointSizeF(font.pointSizeF() * 0.85)
        return font

    def _face_width(self) -> int:
        signal = QFontMetrics(self._small()).horizontalAdvance(self.signal)
        return max(super()._face_width(), self._cap().width() + self._GAP + signal)


class AnswerBar(QWidget):
    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.reason = label("", "heading"), label("")
        self.prompt, self.entry = label("", "heading"), label("", "figure")
        self.fuse = QProgressBar()
        self.feedback = Feedback()
        self._offers: Sequence[Offer] = ()
        self._signals: Mapping[str, str] | None = None
        self._buttons: dict[tuple[Offer, str], KeyButton] = {}
        self._keys = QHBoxLayout()
        self._keys.setSpacing(4)
        self.entry.setAccessibleName("Your answer")
        self.fuse.setAccessibleName("Time left to answer")
        self.fuse.setRange(0, 1000)
        self.fuse.setTextVisible(False)
        self.fuse.setFixedHeight(4)
        policy = self.fuse.sizePolicy()
        policy.setRetainSizeWhenHidden(True)
        self.fuse.setSizePolicy(policy)
        for each in (self.headline, self.prompt, self.entry):
            each.setWordWrap(False)
        # Fixed heights: the felt must not jump as the words come and go.
        line = self.fontMetrics().lineSpacing()
        self.reason.setFixedHeight(2 * line + 8)
        self.reason.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Fixed)
        self.entry.setFixedHeight(2 * line + 14)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignVCenter)
        verdict, question, rows = QHBoxLayout(), QHBoxLayout(), QVBoxLayout(self)
        verdict.setSpacing(12)
        verdict.addWidget(self.headline)
        verdict.addWidget(self.reason, 1)
        question.setSpacing(10)
        question.addWidget(self.prompt)
        question.addWidget(self.entry)
        question.addStretch(1)
        question.addLayout(self._keys)
        rows.setContentsMargins(16, 0, 16, 8)
        rows.setSpacing(2)
        rows.addWidget(self.fuse)
        rows.addLayout(verdict)
        rows.addLayout(question)

    def show_feedback(self, feedback: Feedback) -> None:
        self.feedback = feedback
        self.headline.setText(feedback.headline)
        self.headline.setVisible(bool(feedback.headline))
        set_role(self.headline, feedback.tone)
        self.reason.setText(feedback.text)

    def show_question(
        self, prompt: str, entry: str | None, offers: Sequence[Offer], signals: Mapping[str, str] | None = None
    ) -> None:
        self.prompt.setText(prompt)
        self.entry.setText("" if entry is None else entry.replace("-", "−") + "_")
        if (offers, signals) == (self._offers, self._signals):
            return
        self._offers, self._signals = offers, signals
        while item := self._keys.takeAt(0):
            if old := item.widget():
                old.hide()
        for offer in offers:
            button = self._button(offer, (signals or {}).get(offer[0], ""))
            self._keys.addWidget(button)
            button.show()

    def prepare_keypad(self) -> None:
        """Making a dozen buttons takes a frame, which the end of a paced run cannot spare."""
        for offer in KEYPAD:
            self._button(offer).ensurePolished()

    def _button(self, offer: Offer, signal: str = "") -> KeyButton:
        if (offer, signal) not in self._buttons:
            key, cap, text = offer
            button = self._buttons[offer, signal] = SignalButton(cap, text, signal) if signal else KeyButton(cap, text)
            button.setParent(self)
            button.hide()
            button.clicked.connect(partial(self._press, key))
        return self._buttons[offer, signal]

    def show_time_left(self, share: float | None) -> None:
        self.fuse.setVisible(share is not None)
        self.fuse.setValue(round(1000 * max(0.0, share or 0.0)))

    def _press(self, key: str, _checked: bool = False) -> None:
        self.pressed.emit(key)
