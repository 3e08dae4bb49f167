from datetime import datetime

import pytest

from tests.readiness_learners import WIDE, fill, learner
from tests.user import User
from trainer.base.errors import InputError
from trainer.coach.readiness import ranking, status, work_out
from trainer.coach.today import load_today, plan_data
from trainer.counting.ramp import Ramp
from trainer.history.store import Store


@pytest.fixture
def user(tmp_path):
    with Store(tmp_path) as store:
        made = User(store)
        made.settings.set_ramp(Ramp.parse(WIDE))
        yield made


def worked_out(user, rows, rounds=2_000_000):
    fill(user.store, rows)
    return work_out(user.store, user.settings.setup, user.settings.betting, rounds=rounds)


def test_a_perfect_learner_keeps_it_all_but_few_answers_leave_doubt(user):
    result = worked_out(user, learner())
    assert (result.kept, result.high, result.ranking) == (1, 1, [])
    assert result.low < 1


def test_a_sloppy_tray_reader_is_told_so_and_the_plan_follows(user):
    store = user.store
    result = worked_out(user, learner(tray_bias=100, tray_noise=40, slips=1), 5_000_000)
    assert result.ranking[0] == "tray"
    assert result.low < result.kept < result.high < 1
    before = load_today(store, user.settings.setup, Ramp(), [], datetime.now().astimezone(), ["bet"])
    before.save(store)
    assert before.items[0].drill == "bets"
    result.save(store, "hi-lo")
    assert status(store, user.settings.setup, user.settings.betting).last == result
    assert plan_data(store, [])[0]["drill"] == "tray"
    user.settings.set_ramp(None)
    assert not status(store, user.settings.setup, user.settings.betting).is_current
    assert ranking(store, user.settings.setup, user.settings.betting) == []


def test_a_flat_bet_has_no_edge_to_keep(user):
    user.settings.set_ramp(Ramp())
    result = worked_out(user, learner(slips=9))
    assert result.kept is None
    assert result.perfect < 0


def test_too_little_history_is_named(user):
    with pytest.raises(InputError, match="12 more tray answers"):
        worked_out(user, learner()[:40])
