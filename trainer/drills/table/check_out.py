"""Several shoes with no feedback, then pass or fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import Any

from trainer.base.numbers import parse_number, signed
from trainer.base.options import Whole, option
from trainer.base.words import counted, sentences
from trainer.drills.answer import Answer
from trainer.drills.judgement import Judgement
from trainer.drills.mistake_words import what_was_said
from trainer.drills.questions import CauseQuestion
from trainer.drills.script import LENGTH, Drill, Graded, Next, Practice, Report, Reveal, Script, Show, Step, Tell, Wait
from trainer.drills.skills import Skill
from trainer.drills.table.options import SittingOptions
from trainer.drills.table.sitting import SITTING_SKILLS, Sitting

MACHINE_ROUNDS = 30  # what stands for a shoe where the cards never run out
_SHARE = Whole(0, 100, "%")
_PASS = "To pass"
_HELP = "The share of these answers that must be right."


@dataclass(frozen=True)
class Options(SittingOptions):
    length: int = option(3, Whole(1, 20), "Shoes", "The check-out ends after this many shoes.", LENGTH)
    pass_count: int = option(90, _SHARE, "To pass: running count", _HELP, _PASS)
    pass_true: int = option(85, _SHARE, "To pass: true count and tray", _HELP, _PASS)
    pass_plays: int = option(98, _SHARE, "To pass: plays", _HELP, _PASS)
    pass_bets: int = option(95, _SHARE, "To pass: bets", _HELP, _PASS)


@dataclass(frozen=True)
class CheckOutReport(Report):
    judgement: Judgement


def script(practice: Practice[Options]) -> Script:
    sitting = Sitting(practice)
    while True:
        for rounds in count(1):
            yield from in_silence(sitting, sitting.round())
            if rounds == MACHINE_ROUNDS if sitting.rules.continuous else sitting.dealer.shoe.shuffle_due:
                break
        yield Next()


def in_silence(sitting: Sitting, steps: Script) -> Script:
    """Drops every verdict. A wrong count is then never put right, so what follows is graded by the user's own."""
    dealer, reply = sitting.dealer, None
    while True:
        try:
            step: Step = steps.send(reply)
        except StopIteration:
            return
        reply = None
        if isinstance(step, Graded):
            theirs = step.reply.number if step.skill is Skill.RUNNING_COUNT else None
            if isinstance(step.question, CauseQuestion) and step.question.their_running_count is not None:
                theirs = parse_number(str(step.question.their_running_count))
            if theirs is not None:
                dealer.drift = theirs - dealer.counter.running
            yield replace(step, tell=Tell.NOTHING)
            if step.reply.lost_count:
                yield from _give_the_count(sitting)
        elif not isinstance(step, Reveal) and not (isinstance(step, Show | Wait) and step.about_verdict):
            reply = yield step


def _give_the_count(sitting: Sitting) -> Script:
    """Someone who has no count at all could only guess for the rest of the shoe."""
    dealer = sitting.dealer
    dealer.drift = Fraction(0)
    sitting.practice.telling.told()
    yield Wait(dealer.picture(), f"The running count is {signed(dealer.counter.running)}. Carry on from there.")


def report(practice: Practice[Options], answers: Sequence[Answer]) -> CheckOutReport:
    options = practice.options
    parts = {
        "Running count": ((Skill.RUNNING_COUNT,), options.pass_count),
        "True count and tray": ((Skill.TRUE_COUNT, Skill.TRAY), options.pass_true),
        "Plays": ((Skill.PLAY, Skill.INSURANCE, Skill.SWITCH), options.pass_plays),
        "Bets": ((Skill.BET,), options.pass_bets),
    }
    lines = [f"You played {practice.done} of {counted(options.length, 'shoe')}."]
    judgement = Judgement.PASSED
    for title, (skills, needed) in parts.items():
        marks = [bool(answer.correct) for answer in answers if answer.skill in skills]
        if not marks:
            continue
        share = 100 * sum(marks) // len(marks)
        part = Judgement.PASSED if share >= needed else Judgement.FAILED
        lines.append(f"{part.sign} {title}: {sum(marks)} of {len(marks)} is {share}%; you need {needed}%.")
        if part is Judgement.FAILED:
            judgement = part
    if practice.done < options.length:
        judgement = Judgement.NOT_FINISHED
    return judged_report(practice, judgement, lines, answers)


def judged_report(
    practice: Practice[Any], judgement: Judgement, lines: Sequence[str], answers: Sequence[Answer]
) -> CheckOutReport:
    strategy = practice.strategy
    graded_by = f"Graded by {strategy.system.title} and the chart “{strategy.chart.title}”."
    mistakes = [sentences(what_was_said(answer), answer.reason) for answer in answers if not answer.correct]
    return CheckOutReport(judgement.label, (*lines, graded_by), tuple(mistakes), judgement)


DRILL = Drill(
    "check-out",
    "Check-out",
    "Play several shoes with no feedback, and then see whether you passed. Losing the count is one error.",
    Options(),
    script,
    "Shoe",
    report=report,
    skills=SITTING_SKILLS,
)
