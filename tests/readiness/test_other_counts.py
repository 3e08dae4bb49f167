from dataclasses import replace

import pytest

from tests.readiness.learners import FEW_ROUNDS, RAMP, fill, learner
from trainer.base.errors import InputError
from trainer.lab.rivals import OwnErrors, best_for_them, rivals_of
from trainer.library.setup import Setup
from trainer.pricing.price import Price
from trainer.readiness.scoring import work_out


def compared(user, rows):
    fill(user.store, rows)
    question = OwnErrors(rivals_of(user.settings.table, "ko", False), user.store.for_worker())
    return {each.table.name: each for each in question(Price(FEW_ROUNDS))}


def test_ko_earns_more_for_someone_who_misreads_the_tray(user):
    played = compared(user, learner(tray_bias=52, tray_noise=13))
    assert list(played) == ["Hi-Lo, as now", "KO, the short list", "Hi-Lo, no indices", "Hi-Lo, every index"]
    assert played["Hi-Lo, as now"].kept == work_out(user.store, user.settings.table, FEW_ROUNDS).kept < 0.5
    assert played["KO, the short list"].kept > 0.9
    assert best_for_them(list(played.values())).startswith("“KO, the short list” would earn you about")


def test_a_cap_on_the_bet_goes_along_to_another_count(user):
    played = compared(user, learner(bets=lambda level: min(RAMP.units(level), 4)))
    assert played["KO, the short list"].kept == pytest.approx(played["Hi-Lo, as now"].kept, abs=0.15)


def test_a_longer_list_is_worth_less_to_someone_who_misses_most_indices(user):
    plain = {str(row[:2]): row[2] for row in learner(setup=replace(Setup.default(), chart="basic"))}
    played = compared(user, learner(plays=lambda row: plain.get(str(row[:2]), row[2])))
    every, none = played["Hi-Lo, every index"], played["Hi-Lo, no indices"]
    assert none.kept > 0.9
    assert every.win.mean - none.win.mean < 0.5 * (every.perfect.win.mean - none.perfect.win.mean)


def test_it_needs_as_many_answers_as_a_score_does(user):
    with pytest.raises(InputError, match="more tray answers"):
        compared(user, [])
