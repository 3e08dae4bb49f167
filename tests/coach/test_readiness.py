from datetime import datetime

import pytest

from tests.readiness_learners import WIDE, fill, learner
from trainer.base.errors import InputError
from trainer.coach.readiness import ranking, status, work_out
from trainer.coach.today import load_today, plan_data
from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.profile.profile import Profile


@pytest.fixture
def profile(tmp_path):
    with Store(tmp_path) as store:
        made = Profile(store)
        made.set_ramp(Ramp.parse(WIDE))
        yield made


def worked_out(profile, rows, rounds=2_000_000):
    fill(profile.store, rows)
    return work_out(profile.store, profile.setup, profile.betting, rounds=rounds)


def test_a_perfect_learner_keeps_it_all_but_few_answers_leave_doubt(profile):
    result = worked_out(profile, learner())
    assert (result.kept, result.high, result.ranking) == (1, 1, [])
    assert result.low < 1


def test_a_sloppy_tray_reader_is_told_so_and_the_plan_follows(profile):
    store = profile.store
    result = worked_out(profile, learner(tray_bias=100, tray_noise=40, slips=1), 5_000_000)
    assert result.ranking[0] == "tray"
    assert result.low < result.kept < result.high < 1
    before = load_today(store, profile.setup, Ramp(), [], datetime.now().astimezone(), ["bet"])
    before.save(store)
    assert before.items[0].drill == "bets"
    result.save(store, "hi-lo")
    assert status(store, profile.setup, profile.betting).last == result
    assert plan_data(store, [])[0]["drill"] == "tray"
    profile.set_ramp(None)
    assert not status(store, profile.setup, profile.betting).is_current
    assert ranking(store, profile.setup, profile.betting) == []


def test_a_flat_bet_has_no_edge_to_keep(profile):
    profile.set_ramp(Ramp())
    result = worked_out(profile, learner(slips=9))
    assert result.kept is None
    assert result.perfect < 0


def test_too_little_history_is_named(profile):
    with pytest.raises(InputError, match="12 more tray answers"):
        worked_out(profile, learner()[:40])
