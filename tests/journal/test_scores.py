from dataclasses import replace

from tests.readiness.conftest import few_players, user
from tests.readiness.learners import FEW_ROUNDS, fill, learner
from trainer.counting.derived import silently
from trainer.journal.scores import CurrentScores
from trainer.readiness.result import METHOD, Readiness

__all__ = ["few_players", "user"]


def test_an_outdated_score_is_never_gone_by(user):
    store, table = user.store, user.settings.table

    def found():
        return CurrentScores().of_scored(store, {"Home": table}, FEW_ROUNDS, silently).get("Home")

    Readiness("2026-03-01", "", table.id, METHOD, kept=0.99, source="earlier answers").save(store)
    assert found() is None
    fill(store, learner(slips=20))
    current = found()
    assert current.kept < 0.9
    replace(current, kept=0.123).save(store)
    assert found().kept == 0.123
