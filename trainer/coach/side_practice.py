"""What the day's plan adds for someone whose betting plan has a side bet or a second count."""

from datetime import date
from typing import NamedTuple

from trainer.coach.course.outline import SECOND_COUNT, SIDE_BETS
from trainer.counting.sides import ALWAYS
from trainer.drills import ace_side_count, bets
from trainer.drills.skills import Skill
from trainer.history.recency import ENOUGH, Standing
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.library.sides import sides_for


class SidePractice(NamedTuple):
    lesson: str  # that teaches it
    drill: str
    skill: Skill
    title: str
    why: str
    standing: Standing | None = None  # in the skill, wherever it was asked

    def is_due(self, day: date, target: float) -> bool:
        """Every day until it is known, and then every third."""
        standing = self.standing
        return (
            not standing or standing.answers < ENOUGH or standing.share < target or (day - standing.last_day).days > 2
        )


_SECOND_COUNT = SidePractice(
    SECOND_COUNT,
    ace_side_count.DRILL.name,
    Skill.SECOND_COUNT,
    "Two counts at once",
    "Keep your second count beside your main one.",
)
_SIDE_BETS = SidePractice(
    SIDE_BETS, bets.DRILL.name, Skill.SIDE_BET, "Bets and side bets", "Make a side bet only once its trigger is met."
)


def side_practice(store: Store, setup: Setup) -> list[SidePractice]:
    """It may work out the triggers, so ask on a worker."""
    sides = sides_for(setup)
    wanted = {_SECOND_COUNT: sides.second, _SIDE_BETS: any(wager.trigger != ALWAYS for wager in sides.wagers)}
    return [each._replace(standing=_standing(store, each.skill, setup)) for each in wanted if wanted[each]]


def _standing(store: Store, skill: Skill, setup: Setup) -> Standing | None:
    recent = store.recent(2 * ENOUGH, skill=skill, system=setup.system.name)
    graded = [answer for answer in recent if answer.correct is not None and not answer.aided][-ENOUGH:]
    return Standing(len(graded), sum(bool(each.correct) for each in graded), graded[-1].time.date()) if graded else None
