"""Questions that no drill asks. They are logged as a lesson's own, so they touch no skill."""

from dataclasses import replace
from fractions import Fraction

from trainer.counting.strategy import Verdict
from trainer.drills.asking import dwell
from trainer.drills.picture import Picture
from trainer.drills.questions import LessonQuestion
from trainer.drills.script import Ask, Graded, Key, Reply, Script
from trainer.drills.skills import Skill

_YES, _NO = Key("Y", "Yes", "yes"), Key("N", "No", "no")


def ask_plainly(ask: Ask, expected: str | Fraction, reason: str) -> Script:
    reply: Reply = yield ask
    if isinstance(expected, Fraction) and reply.value is not None:
        reply = replace(reply, value=Fraction(reply.value))
    verdict = Verdict(reply.value == expected, expected, reason)
    yield Graded(Skill.LESSON, LessonQuestion(text=ask.prompt), reply, verdict)
    yield from dwell(ask.picture, verdict)


def ask_yes_or_no(picture: Picture, prompt: str, is_yes: bool, reason: str, hint: str = "") -> Script:
    return ask_plainly(Ask(picture, prompt, (_YES, _NO), hint=hint), (_YES if is_yes else _NO).value, reason)
