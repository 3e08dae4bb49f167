"""What the table should not yet expect of someone who is learning from the course."""

from trainer.coach.course.record import CourseRecord
from trainer.coach.today import load_course
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.history.store import Store
from trainer.library.setup import Setup

# By the drill that a lesson ends in. No lesson teaches Switch or the aces, so they wait for all the rest.
_TAUGHT_BY = {
    "basic": (Skill.PLAY, Skill.INSURANCE),
    "running-count": (Skill.RUNNING_COUNT, Skill.TRUE_COUNT),
    "tray": (Skill.TRAY, Skill.TRUE_COUNT),
    "true-count": (Skill.TRUE_COUNT,),
    "bets": (Skill.BET, Skill.LEAVE, Skill.JOIN),
    "deviations": (Skill.INDEX,),
}
_NEVER_TAUGHT = (Skill.SWITCH, Skill.ACES)
HISTORY = 100  # answers outside the course, which is more than a look at a drill or the placement test gives


def untaught_skills(store: Store, setup: Setup) -> frozenset[Skill]:
    """Empty for someone who has finished or skipped the course, or who practised without it."""
    course = load_course(store, setup)
    waiting = {skill for lesson in course.ahead for skill in _TAUGHT_BY.get(lesson.drill, ())}
    if not waiting or _has_a_history(store, course, waiting):
        return frozenset()
    return frozenset({*waiting, *_NEVER_TAUGHT})


def _has_a_history(store: Store, course: CourseRecord, waiting: set[Skill]) -> bool:
    """A newcomer's table logs nothing that is still to be taught, so one such answer comes from before."""
    asked_by_the_course = {Skill.RUNNING_COUNT} if TABLE.name in course.begun else set()
    if any(store.recent(1, skill=skill, drill=TABLE.name) for skill in waiting - asked_by_the_course):
        return True
    drills = {lesson.drill for lesson in course.ahead} & _TAUGHT_BY.keys()
    return sum(len(store.recent(HISTORY, drill=drill)) for drill in drills - course.begun) >= HISTORY
