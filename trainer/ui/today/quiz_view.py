"""A lesson's multiple-choice questions, and how they went."""

from collections.abc import Sequence
from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout

from trainer.coach.course.exercises import choices_to_pass
from trainer.coach.course.figures import Score
from trainer.coach.course.teaching import ChoiceQuestion, LessonPage
from trainer.ui.glossary.terms import explained
from trainer.ui.keyboard import typed
from trainer.ui.theme import colors
from trainer.ui.today.lesson import LessonFrame
from trainer.ui.today.parts import LaidOutButton
from trainer.ui.widgets import label, set_role


class ChoiceButton(LaidOutButton):
    def __init__(self, number: int) -> None:
        line = QHBoxLayout()
        super().__init__(line)
        self._number = number
        self._mark, self._words = label(""), label("")
        self._mark.setWordWrap(False)
        line.setContentsMargins(12, 9, 12, 9)
        line.setSpacing(12)
        line.addWidget(self._mark)
        line.addWidget(self._words, 1)

    def offer(self, text: str) -> None:
        self._words.setText(text)
        self.setAccessibleName(text)
        self._mark.setText(ascii_uppercase[self._number])
        set_role(self._mark, "muted")
        self.setStyleSheet("")

    def mark(self, is_right: bool) -> None:
        self._mark.setText("✓" if is_right else "✗")
        set_role(self._mark, "good" if is_right else "bad")
        self.setStyleSheet(f"ChoiceButton {{ border: 2px solid {colors().good if is_right else colors().bad}; }}")


class QuizView(LessonFrame):
    finished = Signal()  # before the result is shown, so that `next_step` can still be set
    went_on = Signal()
    retry_wanted = Signal()
    reading_wanted = Signal()

    def __init__(self, heading: str, questions: Sequence[ChoiceQuestion]) -> None:
        super().__init__(heading)
        self.questions = questions
        self.marks: list[bool] = []
        self.place = 0
        self.next_step = ""
        self.choices = [ChoiceButton(number) for number in range(max(len(each.choices) for each in questions))]
        self.verdict, self.why = label(""), explained("")
        for number, choice in enumerate(self.choices):
            choice.clicked.connect(partial(self.choose, number))
        for widget in (*self.choices, self.verdict, self.why):
            self.words.insertWidget(self.words.count() - 1, widget)
        self.back.setText("Read again")
        self._ask()

    @property
    def is_over(self) -> bool:
        return self.place == len(self.questions)

    @property
    def passed(self) -> bool:
        return self.is_over and sum(self.marks) >= choices_to_pass(len(self.questions))

    def choose(self, number: int, _checked: bool = False) -> None:
        self.setFocus()
        if self.is_over or len(self.marks) > self.place or number >= len(self.questions[self.place].choices):
            return
        question = self.questions[self.place]
        is_right = number == question.right
        self.marks.append(is_right)
        self.choices[number].mark(is_right)
        self.choices[question.right].mark(True)
        self.verdict.setText("✓ Right" if is_right else "✗ Not quite")
        set_role(self.verdict, "good" if is_right else "bad")
        self.why.setText(question.why)
        self.bar.setValue(len(self.marks))
        self.onward.setEnabled(True)

    def go_on(self) -> None:
        if self.is_over:
            (self.went_on if self.passed else self.retry_wanted).emit()
            return
        self.place += 1
        if self.is_over:
            self.finished.emit()
            self._show_result()
        else:
            self._ask()

    def go_back(self) -> None:
        self.reading_wanted.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if typed(event) in tuple(ascii_uppercase) and not event.isAutoRepeat():
            self.choose(ascii_uppercase.index(typed(event)))
        else:
            super().keyPressEvent(event)

    def _ask(self) -> None:
        question = self.questions[self.place]
        self._show(LessonPage(question.text, "", question.figure), question.choices)
        self.onward.setEnabled(False)

    def _show_result(self) -> None:
        total = len(self.questions)
        missed = [question.why for question, mark in zip(self.questions, self.marks, strict=True) if not mark]
        score = f"You got {sum(self.marks)} of {total} right."
        if not self.passed:
            score = f"{score} You need {choices_to_pass(total)} to pass."
        if missed:
            score = f"{score} Here is what to remember:"
        title = "You passed" if self.passed else "Not yet"
        self._show(LessonPage(title, "\n\n".join([score, *missed]), Score(tuple(self.marks), self.passed)), ())
        self.onward.setText(self.next_step if self.passed else "Try again")

    def _show(self, page: LessonPage, choices: Sequence[str]) -> None:
        self.show_page(page, self.place, len(self.questions))
        for number, button in enumerate(self.choices):
            button.setVisible(number < len(choices))
        for button, text in zip(self.choices, choices, strict=False):
            button.offer(text)
        self.verdict.setText("")
        self.why.setText("")
