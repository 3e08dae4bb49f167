"""The four figures above the plots of Progress."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.base.words import counted
from trainer.history.review import FEW
from trainer.history.tally import NO_FIGURE, Tally, accuracy_text, seconds_text
from trainer.ui.widgets import Panel, label


class Figure(Panel):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.value, self.note = label("", "figure"), label("", "muted")
        self.value.setWordWrap(False)
        self.setAccessibleName(name)
        self.body.setSpacing(0)
        self.body.setContentsMargins(14, 10, 6, 10)
        for part in (label(name), self.value, self.note):
            self.body.addWidget(part)
        self.body.addStretch()

    def display(self, value: str, note: str) -> None:
        self.value.setText(value)
        self.note.setText(note)
        self.setAccessibleDescription(f"{value}, {note}")


class Headlines(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.accuracy, self.speed = Figure("Accuracy"), Figure("Typical time")
        self.answers, self.streak = Figure("Answers"), Figure("Streak")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for figure in (self.accuracy, self.speed, self.answers, self.streak):
            row.addWidget(figure, 1)

    def display(self, unaided: Tally, aided: int, streak: int, days: int) -> None:
        if not unaided.graded:
            self.accuracy.display(NO_FIGURE, "Nothing is scored yet")
        elif unaided.graded < FEW:
            self.accuracy.display(f"{unaided.right} of {unaided.graded}", "Too few to judge")
        else:
            self.accuracy.display(accuracy_text(unaided), f"{unaided.right:,} of {unaided.graded:,} right")
        slow = f"9 in 10 within {seconds_text(unaided.p90_ms)}" if unaided.times else "Nothing is timed yet"
        self.speed.display(seconds_text(unaided.median_ms), slow)
        unscored = aided + unaided.answers - unaided.graded
        note = f"{unscored:,} not scored" if unscored else "All are scored"
        self.answers.display(f"{unaided.answers + aided:,}", note)
        self.answers.setToolTip("An answer is not scored if help was on show, or if no chart fits the rules.")
        self.streak.display(counted(streak, "day"), f"{counted(days, 'day')} of practice")
