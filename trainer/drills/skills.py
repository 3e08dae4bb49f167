"""What a question can test. The values are stored with every answer, so they never change."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from typing import Self

from trainer.base.money import money_text
from trainer.base.numbers import shown, signed

NumberWriter = Callable[[Fraction | float], str]


class Skill(StrEnum):
    label: str
    write_number: NumberWriter
    praise: str  # at the table a verdict stays up under the next question, so it names what it was about

    def __new__(cls, value: str, label: str, write_number: NumberWriter = shown, praise: str = "Right") -> Self:
        skill = str.__new__(cls, value)
        skill._value_ = value
        skill.label = label
        skill.write_number = write_number
        skill.praise = praise
        return skill

    TAG = "tag", "Tags", signed
    RUNNING_COUNT = "running-count", "Running count", signed, "Right count"
    COUNTDOWN = "countdown", "Countdown", signed
    REAL_DECK = "real-deck", "Real cards", signed
    ACES = "aces", "Aces"
    SECOND_COUNT = "second-count", "Second count", signed, "Right second count"
    TRAY = "tray", "Decks left", shown, "Right estimate"
    TRUE_COUNT = "true-count", "True count", signed, "Right true count"
    BET = "bet", "Bets", money_text, "Right bet"
    SIDE_BET = "side-bet", "Side bets", money_text, "Right side bet"
    PLAY = "play", "Plays", shown, "Right play"
    INSURANCE = "insurance", "Insurance"
    SWITCH = "switch", "Switch"
    INDEX = "index", "Indices", signed
    JOIN = "join", "Join"
    LEAVE = "leave", "Leaving", shown, "Right choice"
    CALL = "call", "Calling in", shown, "Right choice"
    CODE_WORD = "code-word", "Code words", signed
    TABLE_CHOICE = "table-choice", "Choosing a table", shown, "Right choice"
    TWO_COUNTS = "two-counts", "Two counts at once", signed, "Right count"
    PAYOUT = "payout", "Payout"
    TALK = "talk", "Table talk", shown, "Good answer"
    CAUSE = "cause", "Cause"
    LESSON = "lesson", "Lesson questions"


_BY_NAME = {skill.value: skill for skill in Skill}


def skill_title(name: str) -> str:
    """An imported answer may name a skill that we do not know."""
    skill = _BY_NAME.get(name)
    return skill.label if skill else name.replace("-", " ").capitalize()


def number_writer(name: str) -> NumberWriter:
    skill = _BY_NAME.get(name)
    return skill.write_number if skill else shown
