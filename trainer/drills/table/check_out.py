"""Half an hour of steered shoes with no feedback, then pass or fail."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, ClassVar

from trainer.base.numbers import parse_number, signed
from trainer.base.options import Whole, option
from trainer.base.words import counted, sentences
from trainer.counting.plan import Presence
from trainer.drills.answer import Answer
from trainer.drills.bets import plan_picture
from trainer.drills.judgement import Judgement
from trainer.drills.mistake_words import what_was_said
from trainer.drills.questions import BetQuestion, CauseQuestion
from trainer.drills.script import (
    LENGTH,
    Drill,
    Graded,
    Kept,
    Next,
    Practice,
    Report,
    Reveal,
    Script,
    Show,
    Step,
    Tell,
    Wait,
)
from trainer.drills.skills import Skill
from trainer.drills.table.length import MACHINE_ROUNDS, USUAL_ROUNDS, rounds_a_shoe, shoes_needed
from trainer.drills.table.options import SittingOptions
from trainer.drills.table.sitting import SITTING_SKILLS, Sitting
from trainer.game.rules import Rules
from trainer.game.shoe import cut_card_place

MONEY_TO_KEEP = 0.9  # of a perfect counter's win; half an hour is a small sample, so it leaves a margin
MOST_OVERTIME = 0.2  # of the rounds, for what has not yet come up
MOST_PLAYERS = 2  # more would only make it longer
MOST_MISSED = 0.2  # of the rounds
_SHARE = Whole(0, 100, "%")
_PASS = "To pass"
_ABOUT_LENGTH = "The check-out deals as many shoes as fill about half an hour, and never fewer than this."
_HELP = "The share of these answers that must be right."


@dataclass(frozen=True)
class Options(SittingOptions):
    # Neither is a choice in a check-out, so they are taken out of its options.
    stacked: ClassVar[bool] = True  # type: ignore[misc]
    grade_bets: ClassVar[bool] = True  # type: ignore[misc]

    length: int = option(3, Whole(1, 20), "Least number of shoes", _ABOUT_LENGTH, LENGTH)
    pass_count: int = option(90, _SHARE, "To pass: running and side counts", _HELP, _PASS)
    pass_true: int = option(85, _SHARE, "To pass: true count and tray", _HELP, _PASS)
    pass_plays: int = option(98, _SHARE, "To pass: plays", _HELP, _PASS)
    pass_bets: int = option(95, _SHARE, "To pass: bets", _HELP, _PASS)
    pass_tactics: int = option(80, _SHARE, "To pass: hands, side bets, joining, leaving and talk", _HELP, _PASS)


@dataclass(frozen=True)
class CheckOutReport(Report):
    judgement: Judgement
    disclosure: str = ""  # what the user must be told afterwards, however it went


def sit_for_an_exam(practice: Practice[Any], rules: Rules | None = None) -> Sitting:
    rules = rules or practice.strategy.rules
    sitting = Sitting(practice, replace(rules, players=min(rules.players, MOST_PLAYERS)))
    sitting.wagering.crowd = rules.players
    sitting.wagering.is_exam = True
    sitting.quizzes_aces = sitting.dealer.is_silent = True
    return sitting


def script(practice: Practice[Options]) -> Script:
    sitting = sit_for_an_exam(practice)
    shoes = max(practice.options.length, shoes_needed(sitting.rules, practice.betting))
    practice.options = replace(practice.options, length=shoes)
    sitting.steering.exam_rounds = round(shoes * rounds_a_shoe(sitting.rules, practice.betting))
    tally = _ShoeTally(sitting, shoes)
    sitting.is_last_round = tally.close_round
    while True:
        yield from in_silence(sitting, sitting.round())
        for _ in range(tally.done - practice.done):
            yield Next()


class _ShoeTally:
    """The last shoe is not done while something has yet to come up, unless that takes too long."""

    def __init__(self, sitting: Sitting, shoes: int) -> None:
        self._sitting, self._shoes = sitting, shoes
        self.done = self._rounds = self._dealt_out = self._overtime = 0

    def close_round(self) -> bool:
        """Whether it was the last."""
        sitting, steering = self._sitting, self._sitting.steering
        self._rounds += 1
        self._dealt_out += sitting.dealer.shoe.shuffle_due
        by_cards = self._dealt_out + _shoes_from_parts(sitting)
        shoes = self._rounds // MACHINE_ROUNDS if sitting.rules.continuous else by_cards
        self._overtime += shoes >= self._shoes or self._overtime > 0
        is_last = self._overtime > (0 if steering.is_done else MOST_OVERTIME * min(self._rounds, USUAL_ROUNDS))
        self.done = self._shoes if is_last else min(shoes, self._shoes - 1)
        return is_last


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
            if step.skill is Skill.ACES and step.reply.number is not None:
                dealer.ace_drift = step.reply.number - dealer.counter.aces_seen
            if step.skill is Skill.SECOND_COUNT and dealer.second and step.reply.number is not None:
                dealer.second.drift = step.reply.number - dealer.second.running
            if theirs is not None:
                dealer.drift = theirs - dealer.counter.running
            yield replace(step, tell=Tell.NOTHING)
            if step.reply.lost_count:
                yield from _give_the_count(sitting, step.skill)
        elif not isinstance(step, Reveal) and not (isinstance(step, Show | Wait) and step.about_verdict):
            reply = yield step


def _give_the_count(sitting: Sitting, lost: Skill) -> Script:
    """Someone who has no count at all could only guess for the rest of the shoe."""
    dealer = sitting.dealer
    if lost is Skill.ACES:
        dealer.ace_drift = Fraction(0)
        told = f"You have seen {counted(dealer.counter.aces_seen, 'ace')}."
    elif lost is Skill.SECOND_COUNT and dealer.second:
        dealer.second.drift = Fraction(0)
        dealer.second.telling.told()
        told = f"By {dealer.second.system.title}, the count is {signed(dealer.second.running)}."
    else:
        dealer.drift = Fraction(0)
        sitting.practice.telling.told()
        told = f"The running count is {signed(dealer.counter.running)}."
    yield Wait(dealer.picture(), f"{told} Carry on from there.")


def report(practice: Practice[Options], answers: Sequence[Answer]) -> CheckOutReport:
    options = practice.options

    def marks_for(*skills: Skill) -> list[bool]:
        return [bool(answer.correct) for answer in answers if answer.skill in skills]

    parts = {
        "Running count": (marks_for(Skill.RUNNING_COUNT), options.pass_count),
        "Aces": (marks_for(Skill.ACES), options.pass_count),
        "Second count": (marks_for(Skill.SECOND_COUNT), options.pass_count),
        "True count and tray": (marks_for(Skill.TRUE_COUNT, Skill.TRAY), options.pass_true),
        "Plays": (marks_for(Skill.PLAY, Skill.INSURANCE, Skill.SWITCH), options.pass_plays),
        "Bets": (marks_for(Skill.BET) + _side_bets_not_due(answers), options.pass_bets),
        "Side bets that were due": (_side_bets_made(practice.logged), options.pass_tactics),
        "Extra hands": (_extra_hands_opened(answers), options.pass_tactics),
        "Joining and dropping out": (marks_for(Skill.JOIN), options.pass_tactics),
        "Leaving": (marks_for(Skill.LEAVE), options.pass_tactics),
        "Table talk": (marks_for(Skill.TALK), options.pass_tactics),
    }
    is_finished = practice.done >= options.length
    judgement = Judgement.PASSED
    if is_finished:
        judgement, lines = _money_result(practice.kept(practice.logged))
    else:
        lines = [f"You played {practice.done} of {counted(options.length, 'shoe')}."]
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
    if judgement is Judgement.PASSED and not marks_for(Skill.PLAY) and is_finished:
        judgement = Judgement.NOT_FINISHED
        lines.append(f"{judgement.sign} You never got to play a hand, so take it again.")
    return judged_report(practice, judgement if is_finished else Judgement.NOT_FINISHED, lines, answers)


def _money_result(kept: Kept | None) -> tuple[Judgement, list[str]]:
    if kept is None:
        return Judgement.PASSED, ["Your plan has no win to keep at this table, so your marks alone decide."]
    judgement = Judgement.PASSED if kept.share >= MONEY_TO_KEEP else Judgement.FAILED
    percent = min(math.floor(round(100 * kept.share, 6)), 100)  # rounded down, so that the mark itself never fails
    share = f"{percent}%" if percent > 0 else "none"
    line = f"{judgement.sign} Money: you kept {share} of a perfect counter's win; you need {MONEY_TO_KEEP:.0%}."
    return judgement, [line, kept.leak] if kept.leak and judgement is Judgement.FAILED else [line]


def _extra_hands_opened(answers: Sequence[Answer]) -> list[bool]:
    """They are called for so seldom that someone who never opens one could still have enough bets right."""
    marks = []
    for answer in answers:
        asked = answer.asked
        if isinstance(asked, BetQuestion) and answer.expected and (asked.hands_called_for or 1) > 1:
            marks.append(bool(answer.correct) or asked.hands == asked.hands_called_for)
    return marks


def _side_bets_not_due(answers: Sequence[Answer]) -> list[bool]:
    """Each is a wrong bet. Leaving one out rightly is too easy to earn a mark."""
    return [False for each in answers if each.skill == Skill.SIDE_BET and not each.expected and not each.correct]


def _side_bets_made(answers: Sequence[Answer]) -> list[bool]:
    """A close call that was let go by shows nothing either way."""
    due = (each for each in answers if each.skill == Skill.SIDE_BET and each.expected)
    return [bool(each.given) for each in due if each.given or each.correct is False]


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
    "Play for about half an hour with no feedback, and then see whether you passed. The shoes are stacked, so that "
    "your big bets and the plays worth most come up. The count stays true.",
    Options(),
    script,
    "Shoe",
    primer=None,
    opening=plan_picture,
    report=report,
    slow_report=True,
    spoken=False,
    skills=(*SITTING_SKILLS, Skill.ACES),
)
