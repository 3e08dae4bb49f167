"""What the rating reads: the runs of one system, and the few facts of each answer that it goes by."""

from contextlib import suppress
from datetime import date
from typing import Any, NamedTuple

from trainer.drills.skills import Skill
from trainer.history.store import Store


class RunPart(NamedTuple):
    """The graded answers that one run gave to one skill on one day, without help."""

    drill: str
    skill: str
    run_id: str
    day: date
    answers: int
    first_ms: int
    last_ms: int


class RatedAnswer(NamedTuple):
    correct: bool
    expected: str  # as it is stored
    response_ms: int
    paused: bool
    mark: str
    spot: str
    setup_id: str
    cards: int
    first_card: str
    pace_ms: float  # 0 where the cards did not come at a set pace
    is_countdown: bool
    count_as: str  # the form in which a question gave the count, where it can give it in several


def practised(store: Store, system: str) -> list[tuple[str, str, int]]:
    """Each drill and skill that has graded answers without help, and their number."""
    rows = store.query(
        "SELECT drill, skill, total(graded) FROM days WHERE system = ? AND NOT aided AND graded GROUP BY drill, skill",
        [system],
    )
    return [(drill, skill, int(answers)) for drill, skill, answers in rows]


def graded_by_day(store: Store, system: str) -> list[tuple[str, str, int, int]]:
    """The drill, the skill, the answers without help and the right ones among them. The latest day is first."""
    rows = store.query(
        "SELECT drill, skill, total(graded), total(right_answers) FROM days WHERE system = ? AND NOT aided AND graded"
        " GROUP BY day, drill, skill ORDER BY day DESC",
        [system],
    )
    return [(drill, skill, int(answers), int(right)) for drill, skill, answers, right in rows]


def run_parts(store: Store, system: str, drill: str, skill: str, until: date, enough: int) -> list[RunPart]:
    """Of the fewest whole days, back from `until`, that hold `enough` answers."""
    parts: list[RunPart] = []
    rows = store.each_row(
        "SELECT session, day, sum(graded), min(first_ms), max(last_ms) FROM runs"
        " WHERE drill = ? AND day <= ? AND +skill = ? AND +system = ? AND NOT aided AND graded"
        " GROUP BY day, session ORDER BY day DESC, session DESC",
        [drill, until.isoformat(), skill, system],
    )
    for run_id, day, answers, first_ms, last_ms in rows:
        with suppress(ValueError, TypeError):  # a damaged row, which the next backup sets aside
            part = RunPart(drill, skill, run_id, date.fromisoformat(day), int(answers), int(first_ms), int(last_ms))
            if enough <= 0 and part.day < parts[-1].day:
                break
            parts.append(part)
            enough -= part.answers
    return parts


def rated_answers(store: Store, system: str, part: RunPart, limit: int) -> list[RatedAnswer]:
    """The latest `limit` of them."""
    rows = store.query(
        """SELECT correct, expected, response_ms, paused, mark, spot, setup,
            coalesce(json_array_length(asked, '$.cards'), json_extract(asked, '$.counted')),
            json_extract(asked, '$.cards[0]'), json_extract(asked, '$.pace_ms'), json_extract(asked, '$.count_as')
        FROM (
            SELECT *, iif(json_valid(question), question, '{}') AS asked FROM answers INDEXED BY answers_by_session
            WHERE session = ? AND utc_ms BETWEEN ? AND ? AND drill = ? AND skill = ? AND system = ?
                AND NOT aided AND correct IS NOT NULL
            ORDER BY utc_ms DESC, number DESC LIMIT ?
        )""",
        [part.run_id, part.first_ms, part.last_ms, part.drill, part.skill, system, limit],
    )
    return [_rated(part.skill, *row) for row in rows]


def _rated(
    skill: str, correct: Any, expected: Any, ms: Any, paused: Any, mark: Any, spot: Any, setup: Any, *asked: Any
) -> RatedAnswer:
    """An imported answer may hold anything."""
    cards, first_card, pace_ms, count_as = asked
    return RatedAnswer(
        correct=bool(correct),
        expected=str(expected),
        response_ms=int(_positive(ms)),
        paused=bool(paused),
        mark=str(mark),
        spot=str(spot or ""),
        setup_id=str(setup),
        cards=int(_positive(cards)),
        first_card=str(first_card or ""),
        pace_ms=_positive(pace_ms),
        is_countdown=skill in (Skill.COUNTDOWN, Skill.REAL_DECK),
        count_as=str(count_as or ""),
    )


def _positive(value: object) -> float:
    return value if isinstance(value, int | float) and 0 < value < 1e9 else 0
