"""Whole check-outs and stacked tables, judged by the answers that they log."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import pairwise

import pytest

from tests.drills.screen_players import PerfectPlayer, setup_of, sit_down
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.chart import INSURANCE_SPOT, Spot
from trainer.counting.plan import Tactics
from trainer.counting.ramp import Ramp
from trainer.drills.skills import Skill
from trainer.drills.table.length import shoes_needed

SHOE = setup_of("shoe-s17", chart="illustrious-18", surrender="late")
WORTH_MOST = (
    INSURANCE_SPOT,
    *(Spot("hard", row, up) for row, up in [(16, 10), (15, 10), (10, 10), (12, 3), (12, 2), (13, 2), (12, 4), (9, 2)]),
    *(Spot("pair", 10, up) for up in (5, 6)),
)
RAMP = "0:1,2:2,3:4,4:8"


@pytest.fixture(autouse=True)
def short_check_outs():
    """These are dealt whole."""


def plan(ramp=RAMP, aces=False, **counts):
    tactics = Tactics(**{name: Fraction(count) for name, count in counts.items()})
    return Betting(Ramp.parse(ramp), BetOptions(ace_side_count=aces), tactics)


def dealt(name, setup, betting=None, player=PerfectPlayer, **options):
    driver = sit_down(name, setup, betting=betting, **options)
    driver._run.practice.worth_most = lambda: WORTH_MOST
    player(driver).play()
    return driver._run


@cache
def usual():
    return dealt("check-out", SHOE, plan())


def answers(run, skill):
    return [each for each in run.score.answers if each.skill == skill]


def share(rows, least):
    return sum(row.level >= least for row in rows) / len(rows)


def plays(run):
    """Each with its round, the chart's advice, and whether that departs from basic strategy."""
    strategy = run.practice.strategy
    for row in run.practice.ledger:
        for play in row.plays:
            advice = strategy.advise(play.situation, play.count)
            yield row, play.situation, advice, advice.action is not strategy.basic_play(play.situation)


def test_a_check_out_lasts_about_170_rounds_and_ends_on_the_running_count():
    run = usual()
    assert run.report.title == "Passed"
    assert 160 <= len(run.practice.ledger) <= 205
    assert run.score.answers[-1].skill == Skill.RUNNING_COUNT
    assert all(row.stacked for row in run.practice.ledger)
    assert {each.asked.stacked for skill in (Skill.BET, Skill.PLAY) for each in answers(run, skill)} == {True}


def test_most_bets_are_raised_early_and_late_and_every_step_comes_up():
    rows = usual().practice.ledger
    assert 0.5 < share(rows, 2) < 0.72
    assert share(rows, 4) > share(rows, 2) / 2
    assert share(rows, 6) > 0.05
    parts = rows[:85], rows[85:], *([row for row in rows if (row.count.unseen > 195) == early] for early in (0, 1))
    assert all(share(part, 2) > 0.25 for part in parts)
    bets = Counter(row.bet.amount for row in rows)
    assert all(bets[amount] >= 4 for amount in (10, 20, 40, 80))


def test_the_hands_worth_most_come_on_both_sides_of_their_indices():
    met = Counter((advice.spot or INSURANCE_SPOT, departs) for _, _, advice, departs in plays(usual()))
    assert all(met[spot, True] >= 2 for spot in WORTH_MOST)
    assert min(met[INSURANCE_SPOT, True], met[INSURANCE_SPOT, False]) >= 3
    assert sum(met[spot, False] for spot in WORTH_MOST) >= 8


def test_rare_kinds_of_hand_meet_a_raised_bet():
    raised = [advice for row, _, advice, _ in plays(usual()) if row.level >= 2 and advice.spot]
    met = Counter([advice.spot.kind for advice in raised] + [advice.action for advice in raised])
    assert all(met[kind] >= 3 for kind in ("soft", "pair", "double", "surrender"))


def test_a_plan_that_leaves_and_adds_a_hand_meets_both():
    run = dealt("check-out", SHOE, plan("0:1,2:2x4", leave_below=-1))
    rows = run.practice.ledger
    assert run.report.title == "Passed"
    assert len(answers(run, Skill.LEAVE)) >= 4
    assert sum(row.level in (-1, 0) and not row.opens_shoe for row in rows) >= 4
    assert sum(before.bet.hands != row.bet.hands for before, row in pairwise(rows)) >= 4


def test_a_back_counter_joins_and_drops_out_beside_one_other_player():
    run = dealt("check-out", SHOE.with_values({"players": 5}), plan(enter_at=2, exit_below=1))
    turns = Counter((each.asked.playing, each.given) for each in answers(run, Skill.JOIN))
    assert run.report.title == "Passed"
    assert min(turns[False, "in"], turns[True, "out"]) >= 4


def test_the_aces_are_asked_for_and_often_change_the_bet():
    betting = plan("0:1,2:2,4:4,6:8", aces=True)
    run = dealt("check-out", setup_of("double-deck", "hi-opt-2", "basic"), betting)
    units, reading = betting.ramp.units, run.practice.strategy.reading
    assert run.report.title == "Passed"
    assert any(line.startswith("✓ Aces") for line in run.report.lines)
    assert sum(units(row.level) != units(reading(row.count).level) for row in run.practice.ledger) >= 12
    assert all(each.asked.aces_left is not None for each in answers(run, Skill.BET))


def test_counts_that_no_shoe_reaches_are_not_waited_for():
    run = dealt("check-out", setup_of("single-deck"), plan("0:1,2:4,90:8", leave_below=-90))
    assert run.report.title == "Passed"
    assert len(run.practice.ledger) < 190


def test_the_number_of_shoes_goes_by_the_table():
    games = "shoe-s17", "double-deck", "single-deck", "continuous"
    assert [shoes_needed(setup_of(game).rules, plan()) for game in games] == [4, 13, 26, 6]


@pytest.mark.parametrize(
    "setup",
    [
        setup_of("shoe-s17", "ko"),
        setup_of("shoe-s17", "halves", "basic", decks=8),
        setup_of("double-deck", players=4, seat=3, face_down=True),
        setup_of("single-deck", players=2),
        setup_of("switch", players=2),
        setup_of("free-bet"),
        setup_of("european"),
    ],
    ids=["ko", "halves", "pitch", "single", "switch", "free-bet", "european"],
)
def test_a_short_stacked_sitting_gets_to_raised_bets_with_the_count_true(setup):
    run = dealt("table", setup, length=28, stacked=True)
    assert all(each.correct for each in run.score.answers)
    least = min(row.bet.amount for row in run.practice.ledger)
    assert sum(row.bet.amount > least for row in run.practice.ledger) >= 7


def test_a_stacked_table_deals_the_weak_hands_even_from_a_machine():
    weak = [Spot("pair", 9, 7), Spot("soft", 18, 9), Spot("hard", 21, 2), Spot("hard", 4, 5, "split")]
    run = dealt("table", setup_of("continuous"), length=28, stacked=True, weak=weak)
    assert all(each.correct for each in run.score.answers)
    assert {advice.spot for _, _, advice, _ in plays(run)} >= set(weak[:2])


def test_which_shoes_go_nowhere_cannot_be_foretold():
    def is_cold(seed):
        return share(dealt("table", SHOE, plan(), length=7, stacked=True, seed=seed).practice.ledger, 1) == 0

    assert 1 <= sum(map(is_cold, range(16))) <= 8
