"""Several shoes with no feedback, then pass or fail."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import count
from typing import Any

from trainer.base.numbers import parse_number, signed
from trainer.base.options import Whole, option
from trainer.base.words import counted, sentences
from trainer.counting.plan import Presence
from trainer.drills.answer import Answer
from trainer.drills.bets import plan_picture
from trainer.drills.judgement import Judgement
from trainer.drills.mistake_words import what_was_said
from trainer.drills.questions import BetQuestion, CauseQuestion
from trainer.drills.script import LENGTH, Drill, Graded, Next, Practice, Report, Reveal, Script, Show, Step, Tell, Wait
from trainer.drills.skills import Skill
from trainer.drills.table.options import SittingOptions
from trainer.drills.table.sitting import SITTING_SKILLS, Sitting
from trainer.game.shoe import cut_card_place

MACHINE_ROUNDS = 30  # what stands for a shoe where the cards never run out
MOST_MISSED = 0.2  # of the rounds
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
    pass_tactics: int = option(80, _SHARE, "To pass: hands, joining and leaving", _HELP, _PASS)


@dataclass(frozen=True)
class CheckOutReport(Report):
    judgement: Judgement


def script(practice: Practice[Options]) -> Script:
    sitting = Sitting(practice)
    sitting.wagering.may_leave_unplanned = False  # or it could be passed without ever keeping a count
    dealt_out = 0
    for rounds in count(1):
        yield from in_silence(sitting, sitting.round())
        if sitting.rules.continuous:
            shoes = rounds // MACHINE_ROUNDS
        else:
            dealt_out += sitting.dealer.shoe.shuffle_due
            shoes = dealt_out + _shoes_from_parts(sitting)
        for _ in range(shoes - practice.done):
            yield Next()


def _shoes_from_parts(sitting: Sitting) -> int:
    """A shoe that was left counts only for the cards that were dealt from it."""
    shoe, whole = sitting.dealer.shoe, cut_card_place(sitting.rules)
    in_this_shoe = 0 if shoe.shuffle_due else min(len(shoe.tray), whole - 1)
    return (sitting.wagering.cards_in_shoes_left + in_this_shoe) // whole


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

    def marks_for(*skills: Skill) -> list[bool]:
        return [bool(answer.correct) for answer in answers if answer.skill in skills]

    parts = {
        "Running count": (marks_for(Skill.RUNNING_COUNT), options.pass_count),
        "True count and tray": (marks_for(Skill.TRUE_COUNT, Skill.TRAY), options.pass_true),
        "Plays": (marks_for(Skill.PLAY, Skill.INSURANCE, Skill.SWITCH), options.pass_plays),
        "Bets": (marks_for(Skill.BET), options.pass_bets),
        "Extra hands": (_extra_hands_opened(answers), options.pass_tactics),
        "Joining and dropping out": (marks_for(Skill.JOIN), options.pass_tactics),
        "Leaving": (marks_for(Skill.LEAVE), options.pass_tactics),
    }
    lines = [f"You played {practice.done} of {counted(options.length, 'shoe')}."]
    judgement = Judgement.PASSED
    for title, (marks, needed) in parts.items():
        if not marks:
            continue
        share = 100 * sum(marks) // len(marks)
        part = Judgement.PASSED if share >= needed else Judgement.FAILED
        lines.append(f"{part.sign} {title}: {sum(marks)} of {len(marks)} is {share}%; you need {needed}%.")
        if part is Judgement.FAILED:
            judgement = part
    if (missed := _rounds_missed(practice)) > MOST_MISSED * len(practice.ledger):
        judgement = Judgement.FAILED
        lines.append(f"{judgement.sign} You sat out {counted(missed, 'round')} in which your plan bets.")
    if judgement is Judgement.PASSED and not marks_for(Skill.PLAY) and practice.done >= options.length:
        judgement = Judgement.NOT_FINISHED
        lines.append(f"{judgement.sign} You never got to play a hand, so take it again.")
    if practice.done < options.length:
        judgement = Judgement.NOT_FINISHED
    return judged_report(practice, judgement, lines, answers)


def _extra_hands_opened(answers: Sequence[Answer]) -> list[bool]:
    """They are called for so seldom that someone who never opens one could still have enough bets right."""
    marks = []
    for answer in answers:
        asked = answer.asked
        if isinstance(asked, BetQuestion) and answer.expected and (asked.hands_called_for or 1) > 1:
            marks.append(bool(answer.correct) or asked.hands == asked.hands_called_for)
    return marks


def _rounds_missed(practice: Practice[Options]) -> int:
    """Sitting out is one mistake however long it lasts. A round at the ramp's edge may be a close call."""
    ramp, tactics = practice.betting.ramp, practice.betting.tactics
    missed = [row.level - 1 for row in practice.ledger if row.called_for.amount and not row.bet.amount]
    return sum(1 for level in missed if ramp.units(level) and tactics.plays_at(level, Presence.WATCHING))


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
    primer=None,
    opening=plan_picture,
    report=report,
    spoken=False,
    skills=SITTING_SKILLS,
)
