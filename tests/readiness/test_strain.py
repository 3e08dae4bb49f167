"""Plenty of calm practice does not make up for a fault that talk or a losing run brings out."""

from tests.readiness.learners import AT_TABLE, bet, learner, logged
from trainer.readiness.scoring import kept_by


def test_flinching_in_one_sitting_of_nerve_is_not_drowned_by_calm_bets(user):
    def kept(drill):
        flinches = [bet(level, 2, drill=drill, run_id="losing") for level in (4, 5, 6) * 4]
        return kept_by(logged(learner() + flinches), user.settings.table).share

    assert kept("nerve") < 0.8 < kept("table")


def test_slips_after_talk_are_not_drowned_by_quiet_checks(user):
    def kept(talks):
        quiet = [("running-count", {"cards": ["7s"] * 20}, 0, 0, AT_TABLE)] * 150
        slips = [("running-count", {"cards": ["7s"] * 20, "talks": talks}, 0, off, AT_TABLE) for off in (3, -3, 0) * 4]
        return kept_by(logged(learner() + quiet + slips), user.settings.table).share

    assert kept(talks=1) < 0.9 < kept(talks=0)
