"""The unaided answers that the overview of Progress judges. The rollups say how far back to read."""

import json
from collections import Counter
from collections.abc import Collection
from dataclasses import dataclass, field
from datetime import UTC, date, datetime, timedelta

from trainer.drills.skills import Skill
from trainer.history.store import Store
from trainer.history.tally import Tally, unpack

PRACTICE_DAYS = 60
FEWEST_PACED_CARDS = 10  # anybody can keep up with a handful of cards


@dataclass(frozen=True)
class SkillResults:
    """Graded answers. The speed of a running count is the pace of its cards, and of the rest the time taken."""

    answers: int = 0
    right: int = 0
    speeds: Counter[float] = field(default_factory=Counter)  # how many answers had each, in milliseconds

    def __add__(self, other: "SkillResults") -> "SkillResults":
        return SkillResults(self.answers + other.answers, self.right + other.right, self.speeds + other.speeds)

    @property
    def tally(self) -> Tally:
        return Tally(self.answers, self.answers, self.right)

    @property
    def median_ms(self) -> float | None:
        """Of two middle speeds, the slower."""
        faster_half = self.speeds.total() // 2
        for ms in sorted(self.speeds):
            faster_half -= self.speeds[ms]
            if faster_half < 0:
                return ms
        return None


@dataclass(frozen=True)
class DayResults:
    day: date
    drill: str
    skill: str
    results: SkillResults


def latest_days(store: Store, system: str) -> list[DayResults]:
    """For the latest days on which this system was practised, the newest first."""
    days = "SELECT DISTINCT day FROM days INDEXED BY days_in_brief WHERE system = ? ORDER BY day DESC LIMIT ?"
    ((since,),) = store.query(f"SELECT min(day) FROM ({days})", [system, PRACTICE_DAYS])
    wanted = "day >= ? AND system = ? AND NOT aided AND graded"
    paces: dict[tuple[str, str], Counter[float]] = {}
    for day, drill, pace_ms, answers in store.query(
        f"SELECT day, drill, pace_ms, graded FROM paces WHERE monthly = 0 AND {wanted}", [since, system]
    ):
        paces.setdefault((day, drill), Counter())[pace_ms] += answers
    found = []
    for day, drill, skill, answers, right, times in store.query(
        "SELECT day, drill, skill, sum(graded), sum(right_answers), sum_times(times)"
        f" FROM days INDEXED BY days_in_brief WHERE {wanted} GROUP BY day, drill, skill ORDER BY day DESC",
        [since, system],
    ):
        if skill == Skill.RUNNING_COUNT:
            speeds = paces.get((day, drill), Counter())
        else:
            speeds = Tally(times=unpack(times)).answers_by_ms
        found.append(DayResults(date.fromisoformat(day), drill, skill, SkillResults(answers, right, speeds)))
    return found


def latest_results(store: Store, system: str, days: Collection[DayResults], limit: int) -> SkillResults:
    """The latest `limit` answers of these days, which come newest first."""
    needed: list[DayResults] = []
    answers = 0
    for each in days:
        if answers >= limit and each.day < needed[-1].day:
            break
        needed.append(each)
        answers += each.results.answers
    if not needed:
        return SkillResults()
    first = needed[-1].day
    # A day begins up to 14 hours before it does in UTC.
    earliest = datetime(first.year, first.month, first.day, tzinfo=UTC) - timedelta(hours=14)
    rows = store.query(
        """SELECT correct, CASE
            WHEN paused THEN NULL
            WHEN skill != ? THEN nullif(response_ms, 0)
            WHEN NOT json_valid(question) THEN NULL
            WHEN json_array_length(question, '$.cards') >= ? THEN json_extract(question, '$.pace_ms')
        END FROM answers INDEXED BY answers_by_system
        WHERE system = ? AND skill IN (SELECT value FROM json_each(?)) AND drill IN (SELECT value FROM json_each(?))
            AND utc_ms >= ? AND NOT aided AND correct IS NOT NULL
        ORDER BY utc_ms DESC, number DESC LIMIT ?""",
        [
            Skill.RUNNING_COUNT,
            FEWEST_PACED_CARDS,
            system,
            json.dumps([each.skill for each in needed]),
            json.dumps([each.drill for each in needed]),
            1000 * earliest.timestamp(),
            limit,
        ],
    )
    speeds = Counter(float(ms) for _, ms in rows if isinstance(ms, int | float) and ms > 0)
    return SkillResults(len(rows), sum(correct for correct, _ in rows), speeds)
