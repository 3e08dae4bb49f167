"""Each part leads to a run that tests it, and the check-out goes by the same money."""

from dataclasses import replace

import pytest

from tests.drills.driver import Driver
from tests.drills.screen_players import PerfectPlayer
from tests.readiness.learners import FEW_ROUNDS, RAMP, fill, learner, logged
from trainer.coach.plan import WHERE_THE_MONEY_IS
from trainer.coach.starting import RunStarter
from trainer.coach.today import drill_for
from trainer.counting.chart import INSURANCE_SPOT
from trainer.counting.chart_data import parse_spot
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.library.setup import Setup
from trainer.readiness.drilling import drill_for_part
from trainer.readiness.scoring import kept_by, work_out


def started(user, drill):
    return RunStarter(user.settings, user.store, seed=1).start(drill)


@pytest.fixture
def moved_to_europe(user):
    user.settings.set_setup(Setup.default().with_game("european"))
    fill(user.store, learner())
    score = work_out(user.store, user.settings.table, FEW_ROUNDS)
    score.save(user.store)
    return {part.what: part for part in score.parts}


def test_every_part_starts_a_run_that_can_ask_about_it(user, moved_to_europe):
    drills = {what: drill_for_part(part) for what, part in moved_to_europe.items()}
    assert all(started(user, drill).step for drill in drills.values())
    assert {what: drills[what].name for what in ("The decks left", "Taking insurance", "Betting $80 from +5")} == {
        "The decks left": "tray",
        "Taking insurance": "deviations",
        "Betting $80 from +5": "bets",
    }
    unlearned = started(user, drills["Hit with 10 v T, in this game"])
    assert (unlearned.practice.options.stacked, unlearned.practice.weak()[0]) == (True, parse_spot("hard 10 v T"))


def test_one_drill_takes_along_other_untested_hands(moved_to_europe):
    untested = [part for part in moved_to_europe.values() if part.proof == "untested"]
    focus = drill_for_part(moved_to_europe["Hit with 11 v T, in this game"], untested).focus
    assert focus[0] == parse_spot("hard 11 v T")
    assert parse_spot("pair 8 v A") in focus


def test_one_check_out_is_enough_for_a_score(user):
    driver = Driver(DRILLS["check-out"], user.store, user.settings.setup, betting=user.settings.betting)
    PerfectPlayer(driver).play()
    score = work_out(user.store, user.settings.table, FEW_ROUNDS)
    assert (score.kept > 0.9, score.is_much_untested) == (True, False)


def test_the_check_out_and_the_plan_ask_what_the_score_found_untested(user, moved_to_europe):
    wanted = started(user, DRILLS["check-out"]).practice.worth_most()[:12]
    assert {INSURANCE_SPOT, parse_spot("hard 11 v T"), parse_spot("hard 10 v A")} < set(wanted)
    assert parse_spot("hard 11 v T") in started(user, drill_for(WHERE_THE_MONEY_IS)).practice.weak()[:12]


def test_what_has_come_up_on_both_sides_of_its_index_is_no_longer_wanted(user):
    sixteen = parse_spot("hard 16 v T")
    assert sixteen in started(user, DRILLS["deviations"]).practice.weak()
    drill = replace(DRILLS["deviations"], focus=(sixteen,))
    PerfectPlayer(Driver(drill, user.store, user.settings.setup, length=20)).play()
    assert sixteen not in started(user, DRILLS["deviations"]).practice.weak()


def test_answers_without_a_miss_keep_all_and_a_cap_is_named(user):
    table = user.settings.table
    assert kept_by(logged(learner()[:400]), table) == (pytest.approx(1), "")
    capped = kept_by(logged(learner(bets=lambda level: min(RAMP.units(level), 4))), table)
    assert capped.share == pytest.approx(0.39, abs=0.08)
    assert capped.leak.startswith("“Betting $80 from +5” cost you most")
    assert kept_by(logged(learner()), table.with_ramp(Ramp())) is None
