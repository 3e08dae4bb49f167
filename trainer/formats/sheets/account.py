"""What one reading of a file has used, and what it had to ask the user."""

from collections.abc import Mapping
from dataclasses import dataclass, field


@dataclass(frozen=True)
class Question:
    """Something that only the user can say. The window asks it, and the command line refuses the file."""

    text: str  # a whole question, which no other in the file shares
    choices: Mapping[str, str]  # each answer, and its label


@dataclass
class Account:
    answers: Mapping[str, str] = field(default_factory=dict)  # by the text of the question
    asked: dict[str, Question] = field(default_factory=dict)  # answered or not
    used: dict[str, set[int]] = field(default_factory=dict)  # columns, by the place of their row
    remarks: list[tuple[str, str]] = field(default_factory=list)  # passed over, each after the place of its row

    @property
    def is_waiting(self) -> bool:
        return not all(map(self.answer, self.asked.values()))

    def answer(self, question: Question) -> str:
        """Empty if there is none yet."""
        given = self.answers.get(question.text, "")
        return given if given in question.choices else ""
