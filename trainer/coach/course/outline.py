"""The course's units and lessons, in order, for one system and table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from trainer.base.folders import read_toml
from trainer.counting.chart import Index, IndexKey
from trainer.library import charts
from trainer.library.ranking import ranked_indices
from trainer.library.setup import Setup

INDICES = "indices"
_UNITS = ("game", "count", "strategy", "betting", INDICES, "casino")
_INDICES_A_LESSON = 3
_MOST_INDICES = 18
_NEEDED_INDEX_LESSONS = 2  # the others wait until the course is done
_MORE_INDICES = "After the course: more indices"
# The drill under whose name an exercise's answers are logged, where that is not its own name.
_DRILLS = {"guided": "", "chart": "basic", INDICES: "deviations", "first-shoe": "table", "whole-shoe": "table"}


@dataclass(frozen=True)
class Lesson:
    """docs/course.md explains the fields that come from resources/lessons/."""

    name: str
    unit: str
    title: str
    about: str
    topic: str
    minutes: int
    by_system: bool = False
    exercise: str = ""
    part: str = ""
    hint: str = ""
    help: str = ""
    needs: tuple[str, ...] = ()
    pages: tuple[Mapping[str, Any], ...] = ()
    hands: tuple[Mapping[str, Any], ...] = ()
    questions: tuple[Mapping[str, Any], ...] = ()
    indices: Mapping[IndexKey, Index] = field(default_factory=dict)  # empty until the chart is worked out
    is_extra: bool = False

    @property
    def drill(self) -> str:
        """Empty if the lesson logs no answers."""
        return _DRILLS.get(self.exercise, self.exercise)

    @property
    def points(self) -> list[str]:
        """What its pages teach, in their order. Its try and its test ask about these, and about nothing else."""
        taught = [point for page in self.pages for point in page["teaches"]]
        return [INDICES] if self.uses_indices else list(dict.fromkeys(taught))

    @property
    def uses_chart(self) -> bool:
        return self.exercise in ("chart", INDICES)

    @property
    def uses_indices(self) -> bool:
        return self.exercise == INDICES


def lessons_for(setup: Setup) -> list[Lesson]:
    holding = _conditions(setup)
    lessons: list[Lesson] = []
    for unit in map(_unit, _UNITS):
        for name, data in unit["lessons"].items():
            if data.get("only") not in holding:
                continue
            fields = {key: value for key, value in data.items() if key != "only"}
            for key in ("pages", "hands", "questions"):
                fields[key] = tuple(each for each in data.get(key, ()) if each.get("only") in holding)
            fields["needs"] = tuple(data.get("needs", ()))
            lesson = Lesson(name, unit["title"], **fields)
            lessons += _index_lessons(lesson, setup) if name == INDICES else [lesson]
    return sorted(lessons, key=lambda lesson: lesson.is_extra)


def indices_to_teach(setup: Setup) -> dict[IndexKey, Index]:
    """Those of the user's chart that can come up in this game, the most valuable first."""
    listed = charts.listed_chart(setup).keyed_indices()
    ranked = [each for each in ranked_indices(setup) if each.key in listed and each.worth is not None]
    return {each.key: each.rule for each in ranked[:_MOST_INDICES]}


@cache
def _unit(name: str) -> Mapping[str, Any]:
    return read_toml(f"lessons/{name}.toml")


def _conditions(setup: Setup) -> set[str | None]:
    """The values of `only` that hold."""
    system = setup.system
    holding = {None, "undivided" if system.divisor is None else "divided"}
    holding.add("unbalanced" if system.imbalance else "balanced")
    if setup.rules.surrender != "none":
        holding.add("surrender")
    if setup.rules.hit_soft_17:
        holding.add("hits-soft-17")
    if 0 in (*system.black, *system.red):
        holding.add("neutral-tags")
    return holding


def _index_lessons(model: Lesson, setup: Setup) -> Iterator[Lesson]:
    is_ready = charts.is_ready(setup)
    indices = list(indices_to_teach(setup).items()) if is_ready else []
    total = len(indices) if is_ready else _MOST_INDICES
    for number, first in enumerate(range(0, total, _INDICES_A_LESSON), 1):
        last = min(first + _INDICES_A_LESSON, total)
        is_extra = number > _NEEDED_INDEX_LESSONS
        yield replace(
            model,
            name=f"{INDICES}-{number}",
            unit=_MORE_INDICES if is_extra else model.unit,
            title=_index_title(first + 1, last),
            pages=model.pages if number == 1 else (),
            indices=dict(indices[first:last]),
            is_extra=is_extra,
        )


def _index_title(first: int, last: int) -> str:
    if first == 1:
        return "Your first index" if last == 1 else "Your first indices"
    return f"Index {first}" if first == last else f"Indices {first} to {last}"
