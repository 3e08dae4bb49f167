"""Today's plan and the place in the course."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, field, replace
from datetime import date, datetime, timedelta
from typing import Any

from trainer.base.options import options_of
from trainer.coach.course.exercises import PASS
from trainer.coach.course.outline import Lesson, lessons_for
from trainer.coach.course.record import CourseRecord
from trainer.coach.findings import Finding
from trainer.coach.plan import (
    AT_THE_TABLE,
    DONE_MARK,
    ENOUGH_ANSWERS,
    OPTIONAL,
    WARM_UP,
    WEAKEST,
    Item,
    Learner,
    is_proven,
    lesson_item,
    placement,
    plan,
    review_item,
)
from trainer.coach.rating.ladder import Ladder, ladder_and_gain
from trainer.coach.rating.ranks import SHARP, SOLID
from trainer.coach.review import findings
from trainer.coach.schedule import due
from trainer.coach.side_practice import side_practice
from trainer.counting.chart_data import parse_spot
from trainer.drills.registry import DRILLS, TITLES
from trainer.drills.script import Drill
from trainer.drills.sprints.daily import DAILY_SHOE
from trainer.drills.table.play import TABLE
from trainer.history import recency, scores
from trainer.history.statistics import practice_days
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.profile import schema
from trainer.profile.settings import Settings
from trainer.readiness import scoring

WEEK = 7
EXPERIENCED = 200  # answers, after which nobody needs to be told what the cards are worth
TODAYS_SHOE = Item(DAILY_SHOE.name, DAILY_SHOE.title, DAILY_SHOE.about, 3)


@dataclass(frozen=True)
class SavedPlan:
    day: str = ""
    items: Sequence[Item] = ()
    passed: Sequence[str] = ()  # the marks of a `CourseRecord`
    ranking: Sequence[str] = ()
    is_skipped: bool = False  # whether the course was, when this was planned
    table: Sequence[str] = ()  # what the user's table called for then

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "SavedPlan":
        """The lessons that were passed outlive a plan that no longer reads."""
        passed = sorted(map(str, data.get("passed", ())))
        with suppress(TypeError):
            items = [Item(**item) for item in data.get("items", ())]
            ranking, table = list(data.get("ranking", ())), list(data.get("table", ()))
            return cls(str(data.get("day")), items, passed, ranking, bool(data.get("is_skipped")), table)
        return cls(passed=passed)

    def joined_with(self, stored: "SavedPlan | None") -> "SavedPlan":
        """No lesson that was passed is dropped, and nothing that was done today is undone."""
        if stored is None:
            return self
        passed = sorted({*self.passed, *stored.passed})
        if stored.day != self.day:
            is_newer = self.day < stored.day <= date.today().isoformat()  # this window was left open overnight
            return replace(stored if is_newer else self, passed=passed)
        done = [item for item in stored.items if item.result]
        items = [item if item.result else next(filter(item.is_same_as, done), item) for item in self.items]
        elsewhere = [item for item in done if not any(map(item.is_same_as, items))]
        return replace(self, items=[*elsewhere, *items], passed=passed)


@dataclass
class Today:
    system: str
    day: date
    learner: Learner
    items: list[Item]
    days: set[date]  # on which there was practice
    ranking: Sequence[str] = ()  # that the plan was ordered by
    gain: int = 0  # in the overall rating, today
    shoes: Mapping[date, int | None] = field(default_factory=dict)  # the week's scores in the daily shoe
    _skip: bool | None = None  # the user's choice about skipping the course, until it is saved

    @property
    def next(self) -> Item | None:
        return next((item for item in self.items if item.is_waiting), None)

    @property
    def suggested(self) -> Item:
        """The plan's next item. Once the plan is done, the next lesson, or else more time at the table."""
        if self.next:
            return self.next
        return lesson_item(self.course.next) if self.course.next else AT_THE_TABLE

    @property
    def due(self) -> int:
        return sum(map(len, self.learner.to_review.values()))

    @property
    def review(self) -> Item | None:
        """The plan's, until it is done, and then one of whatever is still due."""
        planned = (item for item in self.items if item.is_review and not item.result)
        return next(planned, None) or review_item(self.learner, TITLES)

    @property
    def noticed(self) -> Item | None:
        """A habit that the coach has found, and that the plan does not drill."""
        items = self.learner.habit_items(TITLES)
        return next((item for item in items if not any(map(item.is_same_as, self.items))), None)

    @property
    def may_play_the_shoe(self) -> bool:
        return self.learner.may_be_set("running-count")

    @property
    def course(self) -> CourseRecord:
        return self.learner.course

    @property
    def meets_a_new_table(self) -> bool:
        """Whether the next thing to do is a lesson that only a change of table has brought."""
        return not self.learner.is_learning and any(
            self.suggested.lesson == each.name for each in self.course.for_table
        )

    @property
    def is_new(self) -> bool:
        return not self.course.marks and not self.learner.has_history

    def shows_a_newcomer(self, item: Item) -> bool:
        """Whether choosing this says that the user has never counted."""
        starts_from_nothing = item.lesson == self.course.lessons[0].name and "deviations" not in self.course.taught
        return starts_from_nothing or (bool(item.lesson) and self.is_new)

    def save(self, store: Store) -> None:
        """Joins what is stored by now, which an import or another window may have added to, and takes that in."""
        course, skip, self._skip = self.course.with_skipped(False), self._skip, None
        # The skip is kept in one place only, so that taking it back holds for every system.
        plan = SavedPlan(
            self.day.isoformat(),
            list(self.items),
            sorted(course.marks),
            list(self.ranking),
            self.course.is_skipped,
            self.learner.table_calls_for,
        )

        def with_general_marks(stored: list[str] | None) -> list[str]:
            joined = replace(course, marks=frozenset(stored or ())).with_passed(course.marks_for_any_system)
            return sorted((joined if skip is None else joined.with_skipped(skip)).marks)

        setting = schema.daily_plan(self.system, SavedPlan.from_data)
        with store.writing():
            setting.update(store, plan.joined_with)
            if with_general_marks(None) or schema.COURSE.read(store):
                schema.COURSE.update(store, with_general_marks)
        saved = setting.read(store) or plan
        if saved.day == plan.day:
            self.items = list(saved.items)
        self._keep(course.with_passed([*saved.passed, *(schema.COURSE.read(store) or ())]))

    def begin(self, lesson: Lesson) -> None:
        self._keep(self.course.with_begun(lesson))

    def set_skipped(self, is_skipped: bool) -> None:
        self._skip = is_skipped
        self._keep(self.course.with_skipped(is_skipped))
        self.plan_anew()

    def skip_table_lessons(self) -> None:
        for lesson in self.course.for_table:
            self._keep(self.course.with_known(lesson.name))
        self.plan_anew()

    def record(self, item: Item, right: int, asked: int, passed: bool) -> None:
        """Only a pass ticks an item, and a later failure takes no tick away."""
        if passed and item.lesson:
            self._keep(self.course.with_lesson_passed(item.lesson, self.day))
        score = f"{right} of {asked}"
        for place, each in enumerate(self.items):
            if asked and each.is_same_as(item):
                self.items[place] = replace(each, result=score) if passed else replace(each, last_try=score)

    def after(self, item: Item) -> Item | None:
        """The plan's next item that is still to do. A lesson from outside the plan leads on to the next lesson."""
        places = [place for place, each in enumerate(self.items) if each.is_same_as(item)]
        if places:
            return next((each for each in self.items[places[0] + 1 :] if each.is_waiting), None)
        return lesson_item(self.course.ahead[0]) if item.lesson and self.learner.is_learning else None

    def placement(self) -> list[Item]:
        return placement(self.course, TITLES)

    def place(self, item: Item) -> None:
        """A part of the placement test was passed."""
        self._keep(self.course.with_passed([item.drill]))
        self.plan_anew()

    def plan_anew(self) -> None:
        """What is done stays done."""
        done = [each for each in self.items if each.result]
        finished = {each.lesson or each.drill for each in done if each.role != WARM_UP}
        fresh = plan(self.learner, TITLES, self.day, self.ranking)
        self.items = [*done, *(each for each in fresh if (each.lesson or each.drill) not in finished)]

    def _keep(self, course: CourseRecord) -> None:
        self.learner = replace(self.learner, course=course)


def read_today(store: Store, table: Table) -> Today:
    """As it stands at this moment."""
    return load_today(store, table.setup, findings(store), datetime.now().astimezone(), scoring.ranking(store, table))


def to_work_on(store: Store, table: Table) -> Item | None:
    """The plan's item for the weakest skill or, once that is done, its next item."""
    today = read_today(store, table)
    return next((item for item in today.items if item.role == WEAKEST and not item.result), today.next)


def load_today(
    store: Store | None, setup: Setup, habits: Sequence[Finding], now: datetime, ranking: Sequence[str] = ()
) -> Today:
    """Writes nothing. A saved plan holds for the rest of its day, unless the ranking or the kind of table changes."""
    system, day = setup.system, now.date()
    habits = [habit for habit in habits if habit.suits(system)]
    course = CourseRecord(lessons_for(setup))
    if store is None:
        learner = Learner(course, {}, (), habits)
        return Today(system.name, day, learner, plan(learner, TITLES, day, ranking), set())
    saved = schema.daily_plan(system.name, SavedPlan.from_data).read(store) or SavedPlan()
    standings = _standings(store, setup)
    ladder, gain = ladder_and_gain(store, system, day)
    course = _as_far_as_passed(course, store, saved, standings, setup)
    course = course.with_passed(_outgrown(course, store, ladder, setup))
    items = [item for item in saved.items if saved.day == day.isoformat() and _still_stands(item, course)]
    # A plan that was never begun gives way when a history arrives, say by import.
    has_moved = set(saved.passed) != course.with_skipped(False).marks
    if has_moved and not any(item.result for item in items):
        items = []
    days = {*practice_days(store), *course.days}
    last_day = max((each for each in days if each <= day), default=None)
    to_review, behind = due(store, setup.rules, system, now), sum(each < day for each in days)
    learner = Learner(course, standings, to_review, habits, ladder, last_day, side_practice(store, setup), behind)
    shoes = scores.daily_scores(store, DAILY_SHOE.name, day - timedelta(WEEK - 1))
    today = Today(system.name, day, learner, items, days, ranking, gain, shoes)
    has_changed = (saved.is_skipped, list(saved.table)) != (course.is_skipped, learner.table_calls_for)
    if not items or has_changed or (today.next and list(saved.ranking) != list(ranking)):
        today.plan_anew()
    return today


def load_course(store: Store, setup: Setup) -> CourseRecord:
    saved = schema.daily_plan(setup.system.name, SavedPlan.from_data).read(store) or SavedPlan()
    standings = _standings(store, setup)
    return _as_far_as_passed(CourseRecord(lessons_for(setup)), store, saved, standings, setup)


def _standings(store: Store, setup: Setup) -> dict[str, recency.Standing]:
    system, variant = setup.system.name, setup.rules.variant
    return {drill: found for drill in TITLES if (found := recency.standing(store, drill, system, variant))}


def _as_far_as_passed(
    course: CourseRecord, store: Store, saved: SavedPlan, standings: Mapping[str, recency.Standing], setup: Setup
) -> CourseRecord:
    course = course.with_passed([*saved.passed, *(schema.COURSE.read(store) or ())])
    return course.with_passed(_proven_topics(course, standings, setup))


def _proven_topics(course: CourseRecord, standings: Mapping[str, recency.Standing], setup: Setup) -> set[str]:
    proven = {drill for drill, standing in standings.items() if is_proven(standing)} - course.begun
    return _topics(course, proven, setup)


def _outgrown(course: CourseRecord, store: Store, ladder: Ladder, setup: Setup) -> set[str]:
    """What practice of any kind has shown to need no lesson. A lesson's own test asks too little to make one Sharp."""
    proven = {
        track.drill
        for track, rating in ladder.skills.items()
        if rating.answers >= ENOUGH_ANSWERS and rating.points >= (SHARP if track.drill in course.begun else SOLID).floor
    }
    if "running-count" in proven:
        proven.add("tags")
    answers, right = recency.overall_standing(store)
    is_experienced = answers >= EXPERIENCED and right >= PASS * answers
    the_game = next(iter(course.units.values())) if is_experienced else []
    return _topics(course, proven, setup) | {lesson.name for lesson in the_game if lesson.topic}


def _topics(course: CourseRecord, drills: set[str], setup: Setup) -> set[str]:
    proven = set(drills)
    if setup.ticks_in_force.cleared:  # the drill may have asked no index at all
        proven.discard("deviations")
    return proven & {lesson.topic for lesson in course.lessons if lesson.topic}


def _still_stands(item: Item, course: CourseRecord) -> bool:
    if not item.lesson:
        return item.drill in TITLES
    lesson = course.lesson(item.lesson)
    return lesson is not None and (bool(item.result) or item.role == WARM_UP or course.is_to_do(lesson))


def drill_for(item: Item) -> Drill[Any]:
    """For an item that is not a lesson."""
    if item.drill == DAILY_SHOE.name:
        return DAILY_SHOE
    drill = DRILLS.get(item.drill, TABLE)
    known = options_of(type(drill.options))
    overrides = {key: value for key, value in {"minutes": 0, **item.overrides}.items() if key in known}
    focus = tuple(map(parse_spot, item.focus))
    pass_mark = None if item.role == WARM_UP else PASS if item.test else DONE_MARK
    return replace(drill, title=item.title, overrides=overrides, focus=focus, pass_mark=pass_mark)


def plan_data(store: Store | None, habits: Sequence[Finding]) -> list[dict[str, Any]]:
    """Each entry names a drill. Where the day holds only reading, the next lessons that have one are listed."""
    setup, ranked = Setup.default(), []
    if store:
        settings = Settings(store)
        setup, ranked = settings.setup, scoring.ranking(store, settings.table)
    today = load_today(store, setup, habits, datetime.now().astimezone(), ranked)
    if not any(item.drill for item in today.items):
        drilled = replace(today.course, lessons=[lesson for lesson in today.course.lessons if lesson.drill])
        today.items = plan(replace(today.learner, course=drilled), TITLES, today.day, ranked)
    return [
        {
            "drill": item.drill,
            "title": item.title,
            "why": item.why,
            "minutes": item.minutes,
            "done": bool(item.result),
            "optional": item.role == OPTIONAL,
        }
        for item in today.items
        if item.drill
    ]
