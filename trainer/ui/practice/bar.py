"""The strip under the felt: the verdict, the question, and the keys that answer it."""

from collections.abc import Sequence
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QHBoxLayout, QProgressBar, QSizePolicy, QVBoxLayout, QWidget

from trainer.session.tally import Feedback
from trainer.ui.widgets import KeyButton, label, set_role

Offer = tuple[str, str, str]  # the key as `Run.press` takes it, as its cap reads, and what it does
KEYPAD: tuple[Offer, ...] = tuple((key, key.replace("-", "−"), "") for key in "-0123456789.")


class AnswerBar(QWidget):
    pressed = Signal(str)

    def __init__(self) -> None:
        super().__init__()
        self.headline, self.reason = label("", "heading"), label("")
        self.prompt, self.entry = label("", "heading"), label("", "figure")
        self.fuse = QProgressBar()
        self._offers: Sequence[Offer] = ()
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
        self.headline.setText(feedback.headline)
        self.headline.setVisible(bool(feedback.headline))
        set_role(self.headline, feedback.tone)
        self.reason.setText(feedback.text)

    def show_question(self, prompt: str, entry: str | None, offers: Sequence[Offer]) -> None:
        self.prompt.setText(prompt)
        self.entry.setText("" if entry is None else entry.replace("-", "−") + "_")
        if offers == self._offers:
            return
        self._offers = offers
        while item := self._keys.takeAt(0):
            if old := item.widget():
                old.hide()
                old.deleteLater()
        for key, cap, text in offers:
            button = KeyButton(cap, text)
            button.clicked.connect(partial(self._press, key))
            self._keys.addWidget(button)
            button.show()

    def show_time_left(self, share: float | None) -> None:
        self.fuse.setVisible(share is not None)
        self.fuse.setValue(round(1000 * max(0.0, share or 0.0)))

    def _press(self, key: str, _checked: bool = False) -> None:
        self.pressed.emit(key)
