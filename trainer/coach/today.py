"""Today's plan and the place on the path, kept for each system."""

from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import date, datetime
from typing import Any

from trainer.base.options import options_of
from trainer.base.resources import read_toml
from trainer.coach import readiness
from trainer.coach.due import due
from trainer.coach.findings import Finding
from trainer.coach.path import Course, Lesson
from trainer.coach.plan import PASS, Item, Learner, is_proven, placement, plan
from trainer.counting.chart_data import parse_spot
from trainer.counting.ramp import Ramp
from trainer.drills.answer import Answer
from trainer.drills.registry import DRILLS, TITLES
from trainer.drills.script import Drill
from trainer.drills.table.play import TABLE
from trainer.history import recency
from trainer.history.statistics import practice_days
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.profile import schema
from trainer.profile.settings import Settings


@dataclass(frozen=True)
class SavedPlan:
    day: str = ""
    items: Sequence[Item] = ()
    passed: Sequence[str] = ()  # lessons
    ranking: Sequence[str] = ()

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "SavedPlan":
        """The lessons that were passed outlive a plan that no longer reads."""
        passed = sorted(map(str, data.get("passed", ())))
        with suppress(TypeError):
            items = [Item(**item) for item in data.get("items", ())]
            return cls(str(data.get("day")), items, passed, list(data.get("ranking", ())))
        return cls(passed=passed)


@dataclass
class Today:
    system: str
    day: date
    learner: Learner
    items: list[Item]
    days: set[date]  # on which there was practice
    ranking: Sequence[str] = ()  # that the plan was ordered by

    @property
    def next(self) -> Item | None:
        return next((item for item in self.items if not item.result), None)

    @property
    def is_new(self) -> bool:
        return not self.learner.passed and not self.learner.standings

    def lesson(self, name: str) -> Lesson:
        return next(lesson for lesson in self.learner.lessons if lesson.name == name)

    def save(self, store: Store) -> None:
        plan = SavedPlan(self.day.isoformat(), list(self.items), sorted(self.learner.passed), list(self.ranking))
        setting = schema.daily_plan(self.system, SavedPlan.from_data)
        if setting.read(store) != plan:
            setting.write(store, plan)

    def complete(self, item: Item, answers: Sequence[Answer]) -> None:
        """A drill with no answer is not done, and a lesson mostly missed comes again tomorrow."""
        if item.drill and not answers:
            return
        if item.lesson and 2 * sum(bool(answer.correct) for answer in answers) >= len(answers):
            self._pass(item.lesson)
        result = f"{sum(bool(answer.correct) for answer in answers)} of {len(answers)}" if answers else "Read"
        self.items = [
            replace(each, result=result) if each is item or (item.lesson and each.lesson == item.lesson) else each
            for each in self.items
        ]

    def placement(self) -> list[Item]:
        return placement(self.learner.ahead)

    def place(self, item: Item, answers: Sequence[Answer]) -> bool:
        """Whether this part of the placement test was passed. If so, the day is planned anew."""
        right = sum(bool(answer.correct) and not answer.aided for answer in answers)
        if right < PASS * max(len(answers), int(str(item.overrides["length"]))):
            return False
        self._pass(item.lesson)
        self.plan_anew()
        return True

    def plan_anew(self) -> None:
        """What is done stays done."""
        done = [each for each in self.items if each.result]
        fresh = plan(self.learner, TITLES, self.day, self.ranking)
        self.items = [*done, *(each for each in fresh if all(each.drill != old.drill for old in done))]

    def _pass(self, lesson: str) -> None:
        self.learner = replace(self.learner, passed={*self.learner.passed, lesson})


def load_today(
    store: Store | None,
    setup: Setup,
    ramp: Ramp,
    findings: Sequence[Finding],
    now: datetime,
    ranking: Sequence[str] = (),
) -> Today:
    """Writes nothing. A saved plan holds for the rest of its day, unless the ranking changes."""
    system, day = setup.system, now.date()
    findings = [finding for finding in findings if finding.suits(system)]
    lessons = Course(system, setup.rules.decks, setup.convention, ramp).lessons(read_toml("lessons.toml"))
    if store is None:
        learner = Learner(lessons, set(), {}, (), findings)
        return Today(system.name, day, learner, plan(learner, TITLES, day, ranking), set())
    saved = schema.daily_plan(system.name, SavedPlan.from_data).read(store) or SavedPlan()
    standings = {drill: found for drill in TITLES if (found := recency.standing(store, drill, system.name))}
    passed = {each.name for each in lessons if each.drill in standings and is_proven(standings[each.drill])}
    passed |= set(saved.passed)
    items = list(saved.items) if saved.day == day.isoformat() else []
    names = {"", *(lesson.name for lesson in lessons)}
    items = [item for item in items if item.drill in {"", *TITLES} and item.lesson in names]
    learner = Learner(lessons, passed, standings, due(store, setup.rules, system, now), findings)
    # A first plan that was never begun gives way when a history arrives, say by import.
    if list(saved.passed) != sorted(passed) and not any(item.result for item in items):
        items = []
    today = Today(system.name, day, learner, items, set(practice_days(store)), ranking)
    if not items or (today.next and list(saved.ranking) != list(ranking)):
        today.plan_anew()
    return today


def drill_for(item: Item) -> Drill[Any]:
    drill = DRILLS.get(item.drill, TABLE)
    known = options_of(type(drill.options))
    overrides = {key: value for key, value in {"minutes": 0, **item.overrides}.items() if key in known}
    return replace(drill, title=item.title, overrides=overrides, focus=tuple(map(parse_spot, item.focus)))


def plan_data(store: Store | None, findings: Sequence[Finding]) -> list[dict[str, Any]]:
    setup, ranked = Setup.default(), []
    if store:
        settings = Settings(store)
        setup, ranked = settings.setup, readiness.ranking(store, settings.setup, settings.betting)
    today = load_today(store, setup, Ramp(), findings, datetime.now().astimezone(), ranked)
    return [
        {"drill": item.drill, "title": item.title, "why": item.why, "minutes": item.minutes, "done": bool(item.result)}
        for item in today.items
        if item.drill
    ]
