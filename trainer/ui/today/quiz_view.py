"""A lesson's multiple-choice questions."""

from functools import partial
from string import ascii_uppercase

from PySide6.QtCore import Signal
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout

from trainer.coach.course.quiz import Quiz
from trainer.coach.course.teaching import LessonPage
from trainer.drills.lessons.choosing import AGAIN
from trainer.ui.announcing import announce
from trainer.ui.glossary.terms import explained
from trainer.ui.keyboard import typed
from trainer.ui.theme import colors
from trainer.ui.today.lesson import START_OVER_KEY, LessonFrame
from trainer.ui.today.parts import LaidOutButton
from trainer.ui.widgets import KeyButton, label, set_role


class ChoiceButton(LaidOutButton):
    def __init__(self, number: int) -> None:
        line = QHBoxLayout()
        super().__init__(line)
        self._number = number
        self._mark, self._words = label(""), label("")
        self._mark.setWordWrap(False)
        self._line = line
        line.addWidget(self._mark)
        line.addWidget(self._words, 1)

    def grow(self, growth: float) -> None:
        across, down = round(12 * growth), round(9 * growth)
        self._line.setContentsMargins(across, down, across, down)
        self._line.setSpacing(across)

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
    answered = Signal()
    finished = Signal()
    started_over = Signal()

    def __init__(self, heading: str, quiz: Quiz) -> None:
        super().__init__(heading, KeyButton(START_OVER_KEY, "Start over"))
        self.quiz = quiz
        self.choices = [ChoiceButton(number) for number in range(max(len(each.choices) for each in quiz.questions))]
        self.verdict, self.why = label(""), explained("")
        for number, choice in enumerate(self.choices):
            choice.clicked.connect(partial(self.choose, number))
        for widget in (*self.choices, self.verdict, self.why):
            self.words.insertWidget(self.words.count() - 1, widget)
        self.go_on()

    def choose(self, number: int, _checked: bool = False) -> None:
        self.setFocus()
        question = self.quiz.question
        if question is None or self.onward.isEnabled() or number >= len(question.choices):
            return
        self.quiz.answer(number)
        self.answered.emit()
        is_right = number == question.right
        self.choices[number].mark(is_right)
        self.choices[question.right].mark(True)
        self.verdict.setText("✓ Right" if is_right else "✗ Not quite")
        set_role(self.verdict, "good" if is_right else "bad")
        self.why.setText(question.why)
        self.bar.setRange(0, len(self.quiz.turns))
        self.bar.setValue(len(self.quiz.marks))
        self.onward.setEnabled(True)
        said = "Right." if is_right else f"Not quite. The answer is: {question.choices[question.right]}."
        announce(self, f"{said} {question.why}")

    def go_on(self) -> None:
        quiz, question = self.quiz, self.quiz.question
        if question is None:
            self.finished.emit()
            return
        page = LessonPage(question.text, AGAIN if quiz.is_repeating else "", question.figure)
        lettered = [f"{letter}: {text}" for letter, text in zip(ascii_uppercase, question.choices, strict=False)]
        self.show_page(page, len(quiz.marks), len(quiz.turns), lettered)
        for number, button in enumerate(self.choices):
            button.setVisible(number < len(question.choices))
        for button, text in zip(self.choices, question.choices, strict=False):
            button.offer(text)
        self.verdict.setText("")
        self.why.setText("")
        self.onward.setEnabled(False)

    def grow(self, growth: float) -> None:
        for choice in self.choices:
            choice.grow(growth)

    def go_back(self) -> None:
        self.started_over.emit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key = "" if event.isAutoRepeat() else typed(event)
        if key == START_OVER_KEY:
            self.back.click()
        elif key in tuple(ascii_uppercase):
            self.choose(ascii_uppercase.index(key))
        else:
            super().keyPressEvent(event)
