"""What stands on the felt under the cards: the question, the entry, the verdict and the buttons."""

from dataclasses import dataclass
from fractions import Fraction

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QFontMetricsF, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import QLabel, QWidget

from trainer.base.words import sentences
from trainer.drills.script import Show, Wait
from trainer.practice.offers import ROWS
from trainer.practice.run import Run
from trainer.practice.score import Feedback
from trainer.ui.glossary.terms import TermLabel
from trainer.ui.paint import chips, ink
from trainer.ui.practice.pad import ROW_HEIGHT, Pad

# At the smallest scale. Each line has a fixed height, so that the felt does not jump as words come and go.
_FUSE, _LINE, _REASON, _FOOT = 7, 37, 42, 4
HEIGHT = _FUSE + _LINE + _REASON + ROWS * ROW_HEIGHT + _FOOT
_WIDTH, _ENTRY_WIDTH, _CLOCK_WIDTH, _SPACE = 830, 118, 96, 14
_HANDS_WIDTH = 52
_LINE_TYPE, _REASON_TYPE, _INTRODUCTION_TYPE = 24, 16, 19


@dataclass(frozen=True)
class Prompt:
    text: str = ""
    hint: str = ""
    entry: str | None = None  # None where no number is asked for
    stake: Fraction | None = None  # the entry as chips
    hands: int = 1  # that the stake is on


def prompt_of(run: Run) -> Prompt:
    step = run.step
    if step is None or run.paused:
        return Prompt()
    if isinstance(step, Show):
        return Prompt("Get ready" if step.leads_to else "")
    if isinstance(step, Wait):
        return Prompt(step.prompt)
    entry = None if step.keys else run.entry.text
    return Prompt(run.hurry or step.prompt, step.hint, entry, run.stake, run.entry.hands or 1)


class FeltLabel(QLabel):
    """One line, which fills the label's height and shrinks to fit its width."""

    def __init__(self, parent: QWidget, colour: str) -> None:
        super().__init__(parent)
        self.setTextFormat(Qt.TextFormat.PlainText)
        self.colour = colour

    @property
    def type_size(self) -> float:
        return self.height() * _LINE_TYPE / _LINE

    def paintEvent(self, event: QPaintEvent) -> None:
        margin = self.height() * _SPACE / _LINE / 3  # kept even when squeezed, so that neighbours never touch
        with QPainter(self) as painter:
            ink.write(
                painter, QRectF(self.rect()).adjusted(margin, 0, -margin, 0), self.text(), self.type_size, self.colour
            )


class EntryBox(FeltLabel):
    """The number being typed, with a stack of chips if it is a bet."""

    stake: Fraction | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        box = QRectF(self.rect()).adjusted(1, 1, -1, -1)
        high = box.height()
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink.slab(painter, box, high / 5, ink.SMOKE, ink.GOLD, 2)
            room = box.adjusted(high * (0.9 if self.stake else 0.1), 0, -high * 0.1, 0)
            colour = self.colour if self.text() else "#70f2cd6b"
            ink.write(painter, room, self.text() or "?", self.type_size * 1.1, colour)
            if self.stake:
                painter.translate(high * 0.2, high * 0.18)
                chips.draw_stack(painter, high * 0.66, high * 0.66, self.stake)


class Fuse(QWidget):
    """A line that burns down from both ends, as the time to answer runs out."""

    share: float | None = None

    def paintEvent(self, event: QPaintEvent) -> None:
        if self.share is None:
            return
        whole = QRectF(self.rect())
        left = ink.around(whole.center(), whole.width() * self.share, whole.height())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            ink.slab(painter, whole, whole.height() / 2, "#40000000")
            ink.slab(painter, left, whole.height() / 2, ink.GOLD if self.share > 0.25 else ink.TONES["bad"])


class AnswerBar(QWidget):
    """Everything in it is in proportion to its height."""

    remarked = Signal()  # the words under the question have changed, though the run has not moved

    def __init__(self) -> None:
        super().__init__()
        self.feedback = Feedback()
        self._asked = Prompt()
        self.headline = FeltLabel(self, ink.CREAM)
        self.prompt = FeltLabel(self, ink.CREAM)
        self.entry = EntryBox(self, ink.GOLD)
        self.clock = FeltLabel(self, ink.GOLD)
        self.fuse = Fuse(self)
        self.pad = Pad(self)
        self.reason = TermLabel()
        self.reason.setParent(self)
        self.reason.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.reason.setAlignment(Qt.AlignmentFlag.AlignCenter)
        self.entry.setAccessibleName("Your answer")
        self.clock.setAccessibleName("Clock")
        self.fuse.setAccessibleName("Time left to answer")

    def show_feedback(self, feedback: Feedback) -> None:
        self.show_words(self._asked, feedback)
        self.remarked.emit()

    def show_words(self, asked: Prompt, feedback: Feedback) -> None:
        unchanged = (asked, feedback) == (self._asked, self.feedback)
        self._asked, self.feedback = asked, feedback
        if unchanged:
            return
        self.headline.colour = ink.TONES.get(feedback.tone, ink.CREAM)
        self.headline.setText(feedback.headline)
        self.prompt.setText(asked.text)
        self.entry.stake = asked.stake
        typed = (asked.entry or "").replace("-", "−")
        self.entry.setText(f"{asked.hands} × {typed or '?'}" if asked.hands > 1 else typed)
        self.reason.setText(sentences(feedback.text, asked.hint))
        self._arrange()

    def show_time(self, clock: str, share_left: float | None) -> None:
        if bool(clock) != bool(self.clock.text()):
            self.clock.setText(clock)
            self._arrange()
        self.clock.setText(clock)
        if share_left != self.fuse.share:
            self.fuse.share = share_left
            self.fuse.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._arrange()

    def _arrange(self) -> None:
        scale = self.height() / HEIGHT
        width = min(_WIDTH * scale, self.width() - 16)
        left = (self.width() - width) / 2
        fuse = QRectF(left + width / 4, 0, width / 2, 4 * scale)
        line = QRectF(left, _FUSE * scale, width, _LINE * scale)
        reason = QRectF(left, line.bottom(), width, _REASON * scale)
        pad = QRectF(left, reason.bottom(), width, ROWS * ROW_HEIGHT * scale)
        type_size = _REASON_TYPE
        if not (self.headline.text() or self.prompt.text() or self.clock.text()) and self._asked.hint:
            # An introduction has the question's line too.
            reason.setTop(line.top())
            type_size = _INTRODUCTION_TYPE
        clock_width = _CLOCK_WIDTH * scale if self.clock.text() else 0
        self.fuse.setGeometry(fuse.toRect())
        self.clock.setGeometry(line.adjusted(width - clock_width, 0, 0, 0).toRect())
        self.reason.setGeometry(reason.toRect())
        self.pad.setGeometry(pad.toRect())
        self._centre_in(line.adjusted(clock_width, 0, -clock_width, 0), scale)
        size = ink.fitting_size(self.reason.text(), reason, type_size * scale, bold=False)
        style = f"TermLabel {{ color: {ink.CREAM}; font-size: {size}px; }}"
        if style != self.reason.styleSheet():
            self.reason.setStyleSheet(style)

    def _centre_in(self, line: QRectF, scale: float) -> None:
        """The verdict, the question and the entry stand side by side."""
        metrics = QFontMetricsF(ink.font(line.toRect().height() * _LINE_TYPE / _LINE))
        widths = {
            each: metrics.horizontalAdvance(each.text()) + _SPACE * scale if each.text() else 0
            for each in (self.headline, self.prompt)
        }
        widths[self.entry] = 0 if self._asked.entry is None else _ENTRY_WIDTH * scale
        if self._asked.hands > 1:
            widths[self.entry] += _HANDS_WIDTH * scale
        wanted = sum(widths.values())
        squeeze = min(1, line.width() / max(wanted, 1))
        x = line.center().x() - wanted * squeeze / 2
        for each, width in widths.items():
            each.setGeometry(QRectF(x, line.top(), width * squeeze, line.height()).toRect())
            each.update()
            x += width * squeeze
