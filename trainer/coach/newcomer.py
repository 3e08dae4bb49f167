"""What the table should not yet expect of someone who is learning from the course."""

from trainer.coach.course.outline import SECOND_COUNT, SIDE_BETS
from trainer.coach.course.record import CourseRecord
from trainer.coach.today import load_course
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.history.store import Store
from trainer.library.setup import Setup

# By the drill that a lesson ends in. No lesson teaches the aces, so they wait for all the rest.
_TAUGHT_BY = {
    "basic": (Skill.PLAY, Skill.INSURANCE, Skill.SWITCH),
    "running-count": (Skill.RUNNING_COUNT, Skill.TRUE_COUNT),
    "tray": (Skill.TRAY, Skill.TRUE_COUNT),
    "true-count": (Skill.TRUE_COUNT,),
    "bets": (Skill.BET, Skill.LEAVE, Skill.JOIN),
    "deviations": (Skill.INDEX,),
}
_TAUGHT_IN = {SIDE_BETS: Skill.SIDE_BET, SECOND_COUNT: Skill.SECOND_COUNT}  # by the lesson's exercise
HISTORY = 100  # answers outside the course, which is more than a look at a drill or the placement test gives


def untaught_skills(store: Store, setup: Setup) -> frozenset[Skill]:
    """Empty for someone who has finished or skipped the course, or who practised without it."""
    course = load_course(store, setup)
    waiting = {skill for drill in course.waiting for skill in _TAUGHT_BY.get(drill, ())}
    waiting |= {_TAUGHT_IN[lesson.exercise] for lesson in course.ahead if lesson.exercise in _TAUGHT_IN}
    if not waiting or _has_a_history(store, course, waiting):
        return frozenset()
    return frozenset({*waiting, Skill.ACES})


def _has_a_history(store: Store, course: CourseRecord, waiting: set[Skill]) -> bool:
    """A newcomer's table logs nothing that is still to be taught, so one such answer comes from before."""
    asked_by_the_course = {Skill.RUNNING_COUNT} if TABLE.name in course.begun else set()
    if any(store.recent(1, skill=skill, drill=TABLE.name) for skill in waiting - asked_by_the_course):
        return True
    drills = course.waiting & _TAUGHT_BY.keys()
    return sum(len(store.recent(HISTORY, drill=drill)) for drill in drills - course.begun) >= HISTORY
