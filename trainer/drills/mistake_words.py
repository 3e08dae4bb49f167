"""A wrong answer in words. An imported one may hold anything."""

from trainer.counting.betting import bet_in_words
from trainer.counting.strategy import Mark
from trainer.drills.answer import Answer
from trainer.drills.questions import BetQuestion, SideBetQuestion
from trainer.drills.skills import Skill, number_writer

_LONGEST = 80  # characters


def what_was_said(answer: Answer) -> str:
    if isinstance(answer.asked, SideBetQuestion) and answer.given is not None:
        return "You made the side bet." if answer.given else "You did not make the side bet."
    if isinstance(answer.asked, BetQuestion) and (bet := _on_hands(answer.given, answer.asked.hands)):
        return f"You bet {bet}."
    if answer.skill == Skill.CALL and answer.given is not None:
        return "You called the big player in." if answer.given == "call" else "You did not call."
    if answer.given is not None:
        return f"You said {_written(answer, answer.given)}."
    if answer.mark == Mark.LOST_COUNT:
        return "You lost the count."
    return "Time ran out."


def what_was_right(answer: Answer) -> str:
    if isinstance(answer.asked, SideBetQuestion):
        return "It was due." if answer.expected else "It was not due."
    if isinstance(answer.asked, BetQuestion) and (bet := _on_hands(answer.expected, answer.asked.hands_called_for)):
        return f"The right bet was {bet}."
    return f"The right answer was {_written(answer, answer.expected)}."


def _on_hands(amount: object, hands: int | None) -> str:
    if hands and isinstance(amount, int | float) and 0 < amount < 1e9:
        return bet_in_words(amount, hands)
    return ""


def _written(answer: Answer, value: object) -> str:
    if isinstance(value, int | float) and abs(value) < 1e9:
        return number_writer(answer.skill)(value)
    return str(value)[:_LONGEST].removesuffix(".")
