"""The course's units and lessons, in order, for one system and table."""

from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field, replace
from functools import cache
from typing import Any

from trainer.base.folders import read_toml
from trainer.coach.course.conditions import conditions_of, fitted
from trainer.counting.chart import Index, IndexKey
from trainer.counting.index_groups import index_groups
from trainer.counting.sides import INSURANCE_BET
from trainer.drills.lessons.points.side_bets import TaughtBet, TaughtCount
from trainer.game.hand import Action
from trainer.library import charts
from trainer.library.ranked_groups import ranked_groups
from trainer.library.ranking import ranked_indices
from trainer.library.setup import Setup
from trainer.library.sides import uses_of_second_count

INDICES, CHANGES, SHORT_DECK, SIDE_BETS, SECOND_COUNT = "indices", "changes", "short-deck", "side-bets", "second-count"
WHOLE_DECKS = "whole decks"  # what an index lesson covers in every game that has all its cards
_UNITS = ("game", "count", "strategy", "betting", INDICES, "casino")
_TABLES = ("switch", "free-bet", "spanish-21", "side-bets")
_INDICES_A_LESSON = 3
_MOST_INDICES = 18
_NEEDED_INDEX_LESSONS = 2  # the others wait until the course is done
_MORE_INDICES = "After the course: more indices"
# The drill under whose name an exercise's answers are logged, where that is not its own name.
_DRILLS = {"chart": "basic", CHANGES: "basic", INDICES: "deviations", "first-shoe": "table", "whole-shoe": "table"}
_DRILLS |= dict.fromkeys(("guided", SHORT_DECK, SIDE_BETS, SECOND_COUNT), "")


@dataclass(frozen=True)
class Lesson:
    """docs/course.md explains the fields that come from resources/lessons/."""

    name: str
    unit: str
    title: str
    about: str
    minutes: int
    topic: str = ""
    by_system: bool = False
    for_table: bool = False
    exercise: str = ""
    part: str = ""
    hint: str = ""
    help: str = ""
    needs: tuple[str, ...] = ()
    pages: tuple[Mapping[str, Any], ...] = ()
    hands: tuple[Mapping[str, Any], ...] = ()
    questions: tuple[Mapping[str, Any], ...] = ()
    indices: Mapping[IndexKey, Index] = field(default_factory=dict)  # empty until the chart is worked out
    side_bets: tuple[TaughtBet, ...] = ()  # empty until the lesson is `worked_out`
    second: TaughtCount | None = None  # likewise
    covers: tuple[str, ...] = ()  # it is offered again when it comes to cover something new
    is_extra: bool = False

    @property
    def drill(self) -> str:
        """Empty if no drill asks what it does."""
        return _DRILLS.get(self.exercise, self.exercise)

    @property
    def points(self) -> list[str]:
        """What its pages teach, in their order. Its try and its test ask about these, and about nothing else."""
        taught = [point for page in self.pages for point in page["teaches"]]
        return [INDICES] if self.uses_indices else list(dict.fromkeys(taught))

    @property
    def uses_chart(self) -> bool:
        return self.exercise in ("chart", CHANGES, INDICES)

    @property
    def uses_indices(self) -> bool:
        return self.exercise == INDICES

    @property
    def takes_working_out(self) -> bool:
        return self.exercise in (CHANGES, SIDE_BETS, SECOND_COUNT)

    @property
    def cover_marks(self) -> set[str]:
        return {f"{self.name}: {each}" for each in self.covers}


def lessons_for(setup: Setup) -> list[Lesson]:
    holding = conditions_of(setup)
    lessons: list[Lesson] = []
    for unit in _UNITS:
        for name, data in _entries(unit).items():
            if fields := fitted(data, holding):
                fields.pop("ends", None)
                lesson = Lesson(name, _file(unit)["title"], **{**fields, "needs": tuple(data.get("needs", ()))})
                lesson = replace(lesson, covers=_covered(lesson, setup))
                lessons += _index_lessons(lesson, setup) if name == INDICES else [lesson]
    return sorted(lessons, key=lambda lesson: lesson.is_extra)


def indices_to_teach(setup: Setup) -> dict[IndexKey, Index]:
    """Those of the user's chart that can come up in this game, the most valuable first."""
    listed = charts.listed_chart(setup).keyed_indices()
    if INSURANCE_BET in uses_of_second_count(setup):  # its own lesson teaches that
        listed.pop(IndexKey(None, Action.INSURE), None)
    ranked = ranked_groups(each for each in ranked_indices(setup) if each.key in listed and each.worth is not None)
    return {key: each.rule for each in ranked[:_MOST_INDICES] for key in each.keys}


@cache
def _file(name: str) -> Mapping[str, Any]:
    return read_toml(f"lessons/{name}.toml")


def _entries(unit: str) -> dict[str, Any]:
    """A unit's own lessons, and then those that some tables add at its end."""
    added = (entry for table in _TABLES for entry in _file(table)["lessons"].items())
    return {**_file(unit)["lessons"], **{name: data for name, data in added if data["ends"] == unit}}


def _covered(lesson: Lesson, setup: Setup) -> tuple[str, ...]:
    game, second = setup.rules.variant, setup.sides.second
    if lesson.exercise == SIDE_BETS:
        by = dict.fromkeys(uses_of_second_count(setup), f" by {second and second.name}")
        return tuple(f"{name} in {game}{by.get(name, '')}" for name in setup.rules.side_offers)
    if lesson.exercise == SECOND_COUNT and second:
        return (
            second.name,
            *(f"{name} by {second.name}" for name in uses_of_second_count(setup) if name == INSURANCE_BET),
        )
    if not lesson.uses_indices:
        return ()
    return (game,) if setup.rules.deck.missing else (WHOLE_DECKS,)


def _index_lessons(model: Lesson, setup: Setup) -> Iterator[Lesson]:
    is_ready = charts.is_ready(setup)
    indices = index_groups(indices_to_teach(setup)) if is_ready else []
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
            indices={key: index for group in indices[first:last] for key, index in group.items()},
            is_extra=is_extra,
        )


def _index_title(first: int, last: int) -> str:
    if first == 1:
        return "Your first index" if last == 1 else "Your first indices"
    return f"Index {first}" if first == last else f"Indices {first} to {last}"
