"""The four figures at the top of Progress."""

from PySide6.QtWidgets import QHBoxLayout, QWidget

from trainer.base.words import counted
from trainer.history import wording
from trainer.history.tally import Tally
from trainer.ui.widgets import Panel, label


class Figure(Panel):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.value, self.note = label("", "figure"), label("", "muted")
        self.value.setWordWrap(False)
        self.setAccessibleName(name)
        self.body.setSpacing(0)
        self.body.setContentsMargins(18, 12, 12, 12)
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
        self.accuracy, self.speed = Figure("Accuracy"), Figure("Median time")
        self.answers, self.streak = Figure("Answers"), Figure("Streak")
        row = QHBoxLayout(self)
        row.setContentsMargins(0, 0, 0, 0)
        row.setSpacing(12)
        for figure in (self.accuracy, self.speed, self.answers, self.streak):
            row.addWidget(figure, 1)

    def display(self, unaided: Tally, aided: int, streak: int, days: int) -> None:
        score = f"{unaided.right:,} of {unaided.graded:,} right" if unaided.graded else "None graded"
        self.accuracy.display(wording.accuracy(unaided), score)
        slow = f"9 in 10 within {wording.seconds(unaided.p90_ms)}" if unaided.times else "None timed"
        self.speed.display(wording.seconds(unaided.median_ms), slow)
        apart = {"aided": aided, "ungraded": unaided.answers - unaided.graded}
        note = ", ".join(f"{count:,} {kind}" for kind, count in apart.items() if count)
        self.answers.display(f"{unaided.answers + aided:,}", f"Not scored: {note}" if note else "None aided")
        self.streak.display(counted(streak, "day"), f"{counted(days, 'day')} in all")
