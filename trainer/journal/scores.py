"""The readiness scores that the Journal goes by. A saved one counts only while it is of the latest answers."""

from collections.abc import Mapping
from contextlib import suppress
from threading import Lock

from trainer.base.errors import InputError
from trainer.counting.derived import Progress
from trainer.history.store import Store
from trainer.library.table import Table
from trainer.readiness.answers.measuring import sample_of
from trainer.readiness.result import Readiness, last_result
from trainer.readiness.scoring import work_out


class CurrentScores:
    """For workers. It remembers what it has had to work out."""

    def __init__(self) -> None:
        self._worked_out: dict[str, Readiness] = {}
        self._turn = Lock()  # so that the second to ask finds what the first has worked out

    def at(self, store: Store, table: Table, rounds: int, progress: Progress) -> Readiness | None:
        """Where the answers are too few for a new score, only an old one that says the user loses still stands."""
        source, last = sample_of(store, table).source, last_result(store, table)
        if last and last.source == source:
            return last
        with self._turn, suppress(InputError):
            score = self._worked_out.get(table.id)
            if not score or score.source != source:
                score = self._worked_out[table.id] = work_out(store, table, rounds, progress)
            return score
        return last if last and last.kept is not None and last.kept <= 0 else None

    def of_scored(
        self, store: Store, tables: Mapping[str, Table], rounds: int, progress: Progress
    ) -> dict[str, Readiness]:
        """By name, for those that the user has had scored, and that have a win to keep."""
        scored = {name: table for name, table in tables.items() if last_result(store, table)}
        scores = {name: self.at(store, table, rounds, progress) for name, table in scored.items()}
        return {name: score for name, score in scores.items() if score and score.kept is not None}
