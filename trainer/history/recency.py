"""The little of the history that a day's plan needs. No query here reads more as the answers pile up."""

from datetime import UTC, date, datetime
from typing import NamedTuple

from trainer.counting.chart import Spot
from trainer.counting.chart_data import parse_spot
from trainer.drills.skills import Skill
from trainer.history.store import Store

WINDOWS = {Skill.PLAY: 1500, Skill.INDEX: 300}
ENOUGH = 40  # answers by which a drill is judged


class Standing(NamedTuple):
    """A drill's latest unaided answers."""

    answers: int
    right: int
    last_day: date

    @property
    def share(self) -> float:
        return self.right / self.answers


class Review(NamedTuple):
    drill: str  # the one that would ask it again
    spot: Spot
    time: datetime
    correct: bool
    response_ms: int  # 0 if it was not timed
    cost: float | None = None


def reviews(store: Store, system: str) -> list[Review]:
    """The latest unaided answers about chart cells, oldest first."""
    found = []
    for skill, limit in WINDOWS.items():
        rows = store.query(
            "SELECT drill, spot, utc_ms, correct, response_ms, paused, aided, cost FROM answers"
            " WHERE system = ? AND skill = ? ORDER BY utc_ms DESC, number DESC LIMIT ?",
            [system, skill, limit],
        )
        for drill, key, utc_ms, correct, ms, paused, aided, cost in reversed(rows):
            if aided or correct is None or not key:
                continue
            try:
                spot = parse_spot(key)
            except ValueError:  # an imported answer may name anything
                continue
            again = "index-recall" if skill is Skill.INDEX else "basic" if drill == "basic" else "deviations"
            time = datetime.fromtimestamp(utc_ms / 1000, UTC)
            found.append(Review(again, spot, time, bool(correct), 0 if paused else ms, cost))
    return found


def standing(store: Store, drill: str, system: str) -> Standing | None:
    """Over the fewest latest days that hold enough unaided answers."""
    rows = store.query(
        "SELECT day, SUM(graded), SUM(right_answers) FROM days WHERE drill = ? AND system = ? AND NOT aided"
        " AND graded GROUP BY day ORDER BY day DESC LIMIT ?",
        [drill, system, ENOUGH],
    )
    answers = right = 0
    for _, graded, right_answers in rows:
        if answers < ENOUGH:
            answers, right = answers + graded, right + right_answers
    return Standing(answers, right, date.fromisoformat(rows[0][0])) if rows else None
