"""What follows a lesson's pages: a try with help, and then a test without."""

import math
from collections.abc import Mapping
from dataclasses import replace
from functools import lru_cache, partial
from typing import Any, NamedTuple

from trainer.base.options import values_of
from trainer.coach.course.cases import cases_of, laid_out
from trainer.coach.course.outline import CHANGES, INDICES, SECOND_COUNT, SHORT_DECK, SIDE_BETS, Lesson
from trainer.coach.course.placeholders import lesson_words
from trainer.counting.betting import Betting
from trainer.counting.chart import INSURANCE_SPOT, Index, IndexKey, Spot
from trainer.counting.strategy import Strategy
from trainer.drills.lessons import guided, helping, shoes
from trainer.drills.lessons.choosing import TaughtPoint, ask_points
from trainer.drills.lessons.points import (
    adding,
    chart,
    dividing,
    indices,
    ramp,
    short_deck,
    side_bets,
    swaps,
    tags,
    trays,
)
from trainer.drills.lessons.points.changes import Changes
from trainer.drills.lessons.shoe_misses import with_misses_again
from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill, Practice, Script, Timed
from trainer.drills.skills import Skill
from trainer.drills.table.play import TABLE
from trainer.game.hand import Action
from trainer.library import charts
from trainer.library.setup import Setup

PASS = 0.8


class Exercise(NamedTuple):
    tries: int = 0  # rounds of a shoe; any other try asks each point once
    questions: int = 0  # the fewest in a test, which has more if there are more points
    options: Mapping[str, object] = {}  # where they differ from the drill's defaults
    pass_mark: float = PASS


_EXERCISES = {
    "guided": Exercise(options={"pace_ms": 700}),
    "tags": Exercise(questions=15),
    "running-count": Exercise(questions=5, options={"pace_ms": adding.PACE_MS, "adapt": False}),
    "first-shoe": Exercise(2, 0, {"pace_ms": 1000}, pass_mark=0.7),
    "chart": Exercise(questions=10),
    "tray": Exercise(questions=5),
    "true-count": Exercise(questions=10),
    "bets": Exercise(questions=10),
    INDICES: Exercise(questions=10),
    CHANGES: Exercise(questions=10),
    SHORT_DECK: Exercise(questions=10),
    SIDE_BETS: Exercise(questions=5),
    SECOND_COUNT: Exercise(questions=10),
    "whole-shoe": Exercise(3, 0, {"pace_ms": 900, "find_cause": False, "quiz": "running-count", "quiz_every": 2}),
}
# Where an exercise asks other things than the drill under whose name it is logged.
_SKILLS = {
    "guided": (Skill.LESSON,),
    "true-count": (Skill.TRUE_COUNT, Skill.RUNNING_COUNT),
    CHANGES: (Skill.PLAY, Skill.SWITCH),
    SHORT_DECK: (Skill.LESSON, Skill.TRUE_COUNT, Skill.BET),
}
# Logs the exercises that no drill is like.
_LESSON = Drill(
    "lesson", "Lesson", "", Timed(), partial(ask_points, (), False), skills=(Skill.LESSON,), uses_chart=False
)


def points_of(lesson: Lesson, strategy: Strategy, betting: Betting) -> dict[str, list[TaughtPoint]] | None:
    """What each of the lesson's points comes to for this user, which may be nothing. None if its test is no drill's."""
    match lesson.exercise:
        case "chart":
            part = chart.ChartPart(strategy, lesson.part)
            return {name: part.points(name) for name in lesson.points}
        case "bets":
            return {name: ramp.points(name, strategy, betting) for name in lesson.points}
        case "indices":
            return {INDICES: indices.points(lesson.indices, strategy)}
        case "changes":
            sheets = changes_in(strategy)
            return _in_turn(
                {name: swaps.points(strategy) if name == swaps.SWAPS else sheets.points(name) for name in lesson.points}
            )
        case "short-deck":
            return _in_turn({name: short_deck.points(name, strategy, betting) for name in lesson.points})
        case "side-bets" | "second-count":
            found = {bet.title: side_bets.points(bet, strategy) for bet in lesson.side_bets}
            if lesson.second:
                found = {
                    name: side_bets.second_points(name, lesson.second.system, strategy) for name in lesson.points
                } | found
            return _in_turn(found)
    module = {"tags": tags, "running-count": adding, "tray": trays, "true-count": dividing}.get(lesson.exercise)
    return {name: module.points(name, strategy) for name in lesson.points} if module else None


@lru_cache(1)
def changes_in(strategy: Strategy) -> Changes:
    """They are measured against the usual shoe game with the same rule for soft 17, whose chart is shipped."""
    game = Setup.default().with_game("shoe-h17" if strategy.rules.hit_soft_17 else "shoe-s17")
    return Changes(strategy, charts.strategy_without_indices(game, strategy.leniency).basic)


def _in_turn(found: Mapping[str, list[TaughtPoint]]) -> dict[str, list[TaughtPoint]]:
    """So that the questions follow the pages."""
    return {
        name: [point._replace(level=10 * place + point.level) for point in points]
        for place, (name, points) in enumerate(found.items())
    }


def practice_drill(lesson: Lesson) -> Drill[Any]:
    """Its answers are logged as aided."""
    drill = _drill(lesson, is_helped=True)
    if lesson.exercise == "whole-shoe":
        drill = replace(drill, overrides={**drill.overrides, "show_count": True})
    if lesson.hint:
        drill = helping.with_hint(drill, lesson.hint)
    return replace(drill, title=f"Try it: {lesson.title}", aided=True)


def final_drill(lesson: Lesson) -> Drill[Any]:
    """The test of a lesson that has no multiple-choice questions."""
    return replace(
        _drill(lesson, is_helped=False),
        title=f"Test: {lesson.title}",
        pass_mark=_EXERCISES[lesson.exercise].pass_mark,
        passes_by_skill=lesson.exercise == "whole-shoe" or swaps.SWAPS in lesson.points,
    )


def placement_on(taught: Mapping[IndexKey, Index], practice: Practice[Any]) -> Script:
    """A newcomer's own list is still empty, so the placement test asks about the course's indices."""
    some = practice.rng.sample(list(taught), min(len(taught), practice.options.length))
    return ask_points(indices.points({key: taught[key] for key in some}, practice.strategy), False, practice)


def what_passes(lesson: Lesson, points: int) -> str:
    """Of a lesson that has no multiple-choice questions."""
    exercise = _EXERCISES[lesson.exercise]
    if lesson.exercise == "first-shoe":
        return (
            "Now you keep the count yourself, from a fresh shuffle until the cut card comes out. "
            f"We still tell you how to play. Get {exercise.pass_mark:.0%} of the counts right to pass."
        )
    if not exercise.questions:
        return (
            "The count is hidden now, and you play a short shoe from its shuffle. "
            f"To pass, get {exercise.pass_mark:.0%} right in each of your counts, bets and plays."
        )
    questions = max(points, exercise.questions)
    if swaps.SWAPS in lesson.points:
        both = f"To pass, get {exercise.pass_mark:.0%} right in both your switches and your plays."
        return f"There are {questions} questions. {both}"
    mark = to_pass(questions, math.ceil(round(exercise.pass_mark * questions, 6)))
    if lesson.exercise == "running-count":
        return f"This time the cards come one after another, and then you give the count. {mark}"
    return mark


def to_pass(questions: int, needed: int) -> str:
    return f"There are {questions} questions. Get {needed} right to pass."


def _focus(lesson: Lesson) -> tuple[Spot, ...]:
    if lesson.part:
        return tuple(chart.spots_of(lesson.part))
    return tuple(key.spot or INSURANCE_SPOT for key in lesson.indices)


def _script(lesson: Lesson, is_helped: bool, practice: Practice[Any]) -> Script:
    """How long it is depends on the user's system, chart and bets, so the script sets the run's length."""
    exercise = _EXERCISES[lesson.exercise]
    if found := points_of(lesson, practice.strategy, practice.betting):
        points = [point for each in found.values() for point in each]
        length, script = (
            max(len(points), 0 if is_helped else exercise.questions),
            ask_points(points, is_helped, practice),
        )
    elif lesson.hands:
        hands = _guided_hands(lesson, practice)
        length, script = len(hands), guided.script(hands, lesson.for_table, practice)
    else:
        deal = partial(shoes.first_shoe, is_helped) if lesson.exercise == "first-shoe" else shoes.whole_shoe
        length, script = exercise.tries if is_helped else 0, with_misses_again(deal, practice)
    practice.options = replace(practice.options, length=length)
    return script


def _guided_hands(lesson: Lesson, practice: Practice[Any]) -> list[guided.GuidedHand]:
    words, hands = lesson_words(practice.strategy, practice.betting), []
    for point in dict.fromkeys(hand["point"] for hand in lesson.hands):
        if point in lesson.points:
            hand = practice.rng.choice(cases_of(point, lesson.hands, words))
            cards = [card for card in laid_out(hand["cards"], practice.strategy.rules.deck, practice.rng) if card]
            advice = [(Action(action), said) for action, said in hand["advice"]]
            hands.append(guided.GuidedHand(cards, hand["before"], advice, hand["after"]))
    return hands


def _drill(lesson: Lesson, is_helped: bool) -> Drill[Any]:
    drill = DRILLS.get(lesson.drill, TABLE if lesson.drill or lesson.hands else _LESSON)
    return replace(
        drill,
        script=partial(_script, lesson, is_helped),
        about=lesson.about,
        skills=_SKILLS.get(lesson.exercise, drill.skills),
        focus=_focus(lesson),
        # The user's own options for the drill could ask what the lesson did not show.
        overrides={**values_of(drill.options), **_EXERCISES[lesson.exercise].options},
        uses_chart=drill.uses_chart and not lesson.hands,
        eyes_free=drill.eyes_free and lesson.exercise != "true-count",
        primer=None,
    )
