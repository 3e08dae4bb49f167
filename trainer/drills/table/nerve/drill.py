"""A sitting of fair shoes that were chosen because their big bets lose. The user is told so only afterwards."""

import math
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from trainer.base.money import money_text
from trainer.base.options import Whole, option
from trainer.drills.answer import Answer
from trainer.drills.bets import plan_picture
from trainer.drills.judgement import Judgement
from trainer.drills.script import LENGTH, Drill, Next, Practice, Report, Script
from trainer.drills.skills import Skill
from trainer.drills.table.check_out import in_silence, judged_report, sit_for_an_exam
from trainer.drills.table.length import rounds_a_shoe
from trainer.drills.table.nerve.shoes import losing_shoe
from trainer.drills.table.nerve.trial import Stakes, judge, was_tested
from trainer.drills.table.options import SittingOptions
from trainer.drills.table.sitting import SITTING_SKILLS

DISCLOSURE = "These shoes were shuffled fairly, and chosen because the big bets lose."
_TITLES = {
    Judgement.PASSED: "You kept your nerve",
    Judgement.FAILED: "You left your plan",
    Judgement.NOT_FINISHED: "This sitting proves nothing",
}
_MOST_OVERTIME = 3  # times the rounds, for someone whose own plays have turned the cards their way


@dataclass(frozen=True)
class Options(SittingOptions):
    # The shoes are chosen for one way of dealing them, and the verdict needs the causes, so these are no choice.
    stacked: ClassVar[bool] = False  # type: ignore[misc]
    bad_players: ClassVar[bool] = False  # type: ignore[misc]
    grade_bets: ClassVar[bool] = True  # type: ignore[misc]
    find_cause: ClassVar[bool] = True  # type: ignore[misc]

    length: int = option(60, Whole(1, 300), "Least number of rounds", "The last shoe is played to its end.", LENGTH)


def script(practice: Practice[Options]) -> Script:
    rules, ledger, least = practice.strategy.rules, practice.ledger, practice.options.length
    practice.options = replace(practice.options, length=0)  # until it is known which round is the last
    # No count climbs at a shuffling machine, so its players borrow a shoe.
    sitting = sit_for_an_exam(practice, replace(rules, shuffler="cut-card") if rules.continuous else rules)
    stakes, a_shoe = Stakes.of(practice.strategy, practice.betting), rounds_a_shoe(sitting.rules, practice.betting)
    sitting.dealer.choose_shoe = lambda: losing_shoe(sitting, stakes)
    practice.share_done = lambda: min(len(ledger) / (a_shoe * math.ceil(least / a_shoe)), 0.95)
    while True:
        yield from in_silence(sitting, sitting.round())
        overtime = len(ledger) - _MOST_OVERTIME * least
        is_enough = overtime >= 0 or (len(ledger) >= least and was_tested(ledger, stakes))
        # Someone who keeps leaving never comes to the end of a shoe.
        if is_enough and (sitting.dealer.shoe.shuffle_due or overtime >= 2 * a_shoe):
            practice.options = replace(practice.options, length=len(ledger))
        net = sitting.net
        yield Next(f"You are {'down' if net < 0 else 'up'} {money_text(abs(net))}" if net else "")


def report(practice: Practice[Options], answers: Sequence[Answer]) -> Report:
    missed_checks = sum(each.skill == Skill.RUNNING_COUNT and not each.correct for each in answers)
    stakes = Stakes.of(practice.strategy, practice.betting)
    judgement, lines = judge(practice.strategy, practice.ledger, stakes, missed_checks)
    if not 0 < practice.options.length <= practice.done:
        judgement = Judgement.NOT_FINISHED
        lines = [f"{judgement.sign} You got up before the end.", *(line for line in lines if line[0] != judgement.sign)]
    judged = judged_report(practice, judgement, [*lines, DISCLOSURE], answers)
    return replace(judged, title=_TITLES[judgement], disclosure=DISCLOSURE)


DRILL = Drill(
    "nerve",
    "Nerve",
    "Play whole shoes as if the money were yours. There are no verdicts until the end.",
    Options(),
    script,
    "Round",
    primer=None,
    opening=plan_picture,
    report=report,
    skills=tuple(dict.fromkeys((Skill.BET, *SITTING_SKILLS, Skill.ACES))),
)
