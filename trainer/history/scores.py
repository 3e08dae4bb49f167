"""The scores of each drill's runs: the last, the best, and the earlier ones."""

from contextlib import suppress
from datetime import date
from itertools import islice
from typing import NamedTuple

from trainer.drills.countdown import QUICKEST_DECK
from trainer.drills.skills import Skill
from trainer.history.store import Store

SCORE = "score"
_IS_A_SCORE = f"skill = '{SCORE}' AND given GLOB '[0-9]*' AND length(given) <= 4"  # an import may hold anything


class Scores(NamedTuple):
    last: int
    best: int


def sprint_scores(store: Store, drill: str, system: str) -> Scores | None:
    rows = store.query(
        "SELECT CAST(given AS INTEGER) FROM answers INDEXED BY answers_by_system"
        f" WHERE system = ? AND drill = ? AND {_IS_A_SCORE} ORDER BY utc_ms",
        [system, drill],
    )
    scores = [score for (score,) in rows]
    return Scores(scores[-1], max(scores)) if scores else None


def daily_run_id(day: date, unique: str) -> str:
    """It names the shoe's date, which a run that passes midnight could not tell from its answers."""
    return f"{day.isoformat()}-{unique}"


def daily_scores(store: Store, drill: str, since: date) -> dict[date, int | None]:
    """By each day that was played, the score of the first try in any system. None if that try set no score."""
    first_tries: dict[date, str] = {}
    for (run_id,) in store.query(
        "SELECT session FROM runs WHERE drill = ? AND day >= ? ORDER BY first_ms, day", [drill, since.isoformat()]
    ):
        with suppress(ValueError):  # an imported run may have any id
            first_tries.setdefault(date.fromisoformat(run_id[: len("2000-01-01")]), run_id)
    return {day: _score_of_run(store, run_id) for day, run_id in first_tries.items() if day >= since}


def _score_of_run(store: Store, run_id: str) -> int | None:
    rows = store.query(
        f"SELECT CAST(given AS INTEGER) FROM answers INDEXED BY answers_by_session WHERE session = ? AND {_IS_A_SCORE}",
        [run_id],
    )
    return rows[0][0] if rows else None


def latest_runs(store: Store, drill: str, system: str, limit: int) -> dict[str, date]:
    """The day of each by its id, newest first. Only runs with a graded answer that was given without help."""
    runs: dict[str, date] = {}
    for run_id, day in store.query(
        "SELECT session, day FROM runs WHERE drill = ? AND system = ? AND NOT aided AND graded"
        " ORDER BY day DESC, last_ms DESC LIMIT ?",
        [drill, system, limit * len(Skill)],  # a run has a row for each skill
    ):
        runs.setdefault(run_id, date.fromisoformat(day))
    return dict(islice(runs.items(), limit))


def fastest_deck(store: Store, system: str) -> float | None:
    """In seconds, among the countdowns that were right and had no pause or help."""
    ((ms,),) = store.query(
        "SELECT min(ms) FROM bests WHERE kind = 'deck' AND system = ? AND ms >= ?", [system, 1000 * QUICKEST_DECK]
    )
    return ms / 1000 if isinstance(ms, int | float) else None
