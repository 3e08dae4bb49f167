from dataclasses import replace
from datetime import datetime
from fractions import Fraction

import pytest

from tests.readiness.learners import FEW_ROUNDS, RAMP, bet, fill, learner, stiff_hands
from tests.user import User
from trainer.base.errors import InputError
from trainer.coach.today import load_today, plan_data
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.history.store import Store
from trainer.library.charts import strategy_for
from trainer.library.setup import Setup
from trainer.readiness.result import METHOD, Readiness, ReadinessVerdict
from trainer.readiness.scoring import ranking, status, work_out
from trainer.readiness.words import ReadinessWords
from trainer.simulation.game import Errors, Game
from trainer.simulation.runner import final


@pytest.fixture
def user(tmp_path, monkeypatch):
    monkeypatch.setattr("trainer.readiness.estimate.USERS", 50)
    with Store(tmp_path) as store:
        made = User(store)
        made.settings.set_setup(Setup.default())
        made.settings.set_ramp(RAMP)
        yield made


def worked_out(user, rows, rounds=FEW_ROUNDS):
    fill(user.store, rows)
    return work_out(user.store, user.settings.table, rounds)


def test_a_perfect_learner_is_ready_but_few_answers_leave_doubt(user):
    result = worked_out(user, learner())
    assert 0.85 < result.kept < 1
    assert result.low < result.kept < result.high
    assert (result.verdict, result.ranking) == (ReadinessVerdict.READY, [])
    assert replace(result, table_plays=0).verdict is ReadinessVerdict.UNPROVEN
    assert worked_out(user, []) == result


# The true shares are from long runs of the kernel with `RAMP`: see `truths` in benchmarks/readiness.py.
@pytest.mark.parametrize(
    ("faults", "truth", "verdict", "ranked"),
    [
        ({"bets": lambda level: 1}, -0.47, ReadinessVerdict.LOSING, ["bet"]),
        ({"bets": lambda level: min(RAMP.units(level), 4)}, 0.39, ReadinessVerdict.LEAKING, ["bet"]),
        ({"bets": lambda level: RAMP.units(level + 1)}, 1.5, ReadinessVerdict.OVERBETTING, []),
        ({"swap_every": 37}, 0.66, ReadinessVerdict.LEAKING, ["play"]),
        ({"tray_bias": 52, "tray_noise": 13}, 0.39, ReadinessVerdict.LEAKING, ["tray"]),
    ],
    ids=["never raises", "stops at 4 units", "one count early", "swaps stiff hands", "misreads the tray"],
)
def test_a_fault_is_priced_and_named(user, faults, truth, verdict, ranked):
    result = worked_out(user, learner(**faults))
    assert result.kept == pytest.approx(truth, abs=0.12)
    assert (result.verdict, result.ranking) == (verdict, ranked)


def test_a_cap_seen_at_one_step_holds_at_the_steps_never_met(user):
    rows = [row for row in learner() if row[0] != "bet"]
    result = worked_out(user, rows + [bet(0, 1)] * 20 + [bet(2, 1)] * 6)
    assert result.kept < 0.2


def test_one_cell_always_missed_is_not_blamed_on_its_whole_family(user):
    twelve = ("play", {"cards": ["Ts", "2h"], "up": "4d"}, "stand", "hit")
    others = [row for row in learner() if row[1] != twelve[1]]
    assert worked_out(user, others + [twelve] * 30).kept > 0.75


def test_a_misread_tray_is_not_also_a_wrong_division(user):
    wrong = [("true-count", {"running_count": 12, "cards_left": 104}, 6, 4)] * 20
    shares = {gain.skill: gain.share for gain in worked_out(user, learner(tray_bias=52) + wrong).gains}
    assert abs(shares["true-count"]) < 0.02 < shares["tray"]


def test_it_is_said_in_money_an_hour(user):
    result = replace(worked_out(user, learner()), perfect=1.125, win=-0.375, kept=-1 / 3, unit=10, rounds_per_hour=80)
    assert ReadinessWords(result).money() == "You would lose about $3 an hour. A perfect counter wins about $9."
    bolder = replace(result, win=1.5, kept=4 / 3, swings=1.26)
    assert "at more risk" in ReadinessWords(bolder).caution()


def test_the_tables_limit_holds_the_perfect_counter_too(user):
    unlimited = worked_out(user, learner(bets=lambda level: min(RAMP.units(level), 4)))
    user.settings.set_setup(user.settings.setup.with_values({"table_max": 40}))
    limited = worked_out(user, [])
    assert limited.perfect == pytest.approx(unlimited.win, abs=0.1)
    assert limited.kept > 0.7


def test_the_plan_follows_the_costliest_skill_until_the_ramp_changes(user):
    store = user.store
    result = worked_out(user, learner(tray_bias=100, tray_noise=40, slips=1))
    before = load_today(store, user.settings.setup, [], datetime.now().astimezone(), ["bet"])
    before.save(store)
    assert before.items[0].drill == "bets"
    result.save(store, "hi-lo")
    assert status(store, user.settings.table).last == result
    assert plan_data(store, [])[0]["drill"] == "tray"
    user.settings.set_ramp(Ramp.parse("0:1,2:12"))
    assert not status(store, user.settings.table).is_current
    assert ranking(store, user.settings.table) == []


def test_staying_in_shoes_that_the_plan_leaves_is_priced_and_named(user):
    never_leaving = worked_out(user, learner())
    never_leaving.save(user.store, "hi-lo")
    user.settings.set_tactics(Tactics(Fraction(-1)))
    assert not status(user.store, user.settings.table).is_current
    low = {"true_count": -2, "leave_below": -1}
    untried = worked_out(user, [])
    assert untried.perfect > 1.5 * never_leaving.perfect
    assert untried.money(untried.win) == pytest.approx(never_leaving.money(never_leaving.win), rel=0.12)
    assert untried.ranking == ["leave"]
    leaving = worked_out(user, [("leave", low, "leave", "leave", {"id": f"left {each}"}) for each in range(20)])
    assert leaving.kept > 0.8
    staying = worked_out(user, [("leave", low, "leave", "stay", {"id": f"stayed {each}"}) for each in range(100)])
    assert untried.win < staying.win < 0.85 * leaving.win
    assert staying.ranking == ["leave"]


def test_cover_costs_the_perfect_counter_too(user):
    free = worked_out(user, learner())
    user.settings.set_tactics(Tactics(cover=frozenset([CoverRule.NO_RAISE_AFTER_LOSS])))
    covered = worked_out(user, [])
    assert 0.7 < covered.perfect / free.perfect < 0.95
    assert covered.kept > 0.8


@pytest.mark.parametrize(("hands", "least", "most"), [(2, 0.8, 1.05), (1, 0.2, 0.55)])
def test_a_second_hand_that_is_never_opened_is_a_wrong_bet(user, hands, least, most):
    ramp = Ramp.parse("0:1,2:2x3,3:2x6,4:2x9")
    user.settings.set_ramp(ramp)
    rows = [row for row in learner() if row[0] != "bet"]
    for level in [*range(-2, 8)] * 6:
        skill, question, expected, given, _ = bet(level, ramp.units(level), ramp)
        called = ramp.hands_at(level) or 1
        question |= {"hands": min(hands, called), "hands_called_for": called}
        rows.append((skill, question, expected, given, {"correct": hands >= called}))
    assert least < worked_out(user, rows).kept < most


def test_a_score_is_out_of_date_once_the_tags_change_and_not_for_a_new_title(user):
    system = user.systems.save(replace(user.settings.setup.system, name="", title="Mine"))
    Readiness("2026-01-01", "", user.settings.table.id, METHOD).save(user.store, system.name)
    user.systems.save(replace(system, title="Renamed"))
    assert status(user.store, user.settings.table).is_current
    zen = user.settings.own.find_system("zen")
    user.systems.save(replace(system, title="Renamed", black=zen.black, red=zen.red))
    assert not status(user.store, user.settings.table).is_current


def test_a_flat_bet_has_no_edge_to_keep(user):
    user.settings.set_ramp(Ramp())
    result = worked_out(user, learner(slips=9))
    assert (result.kept, result.verdict) == (None, ReadinessVerdict.NO_EDGE)
    assert result.win < result.perfect < 0


def test_too_little_history_is_named(user):
    with pytest.raises(InputError, match="2 more tray answers"):
        worked_out(user, learner()[:32] + stiff_hands(50))


def test_a_small_cost_is_named_once_the_answers_show_it(user):
    rows = [row for row in learner() if row[0] != "bet"]
    bets = [bet(level, 7 if level >= 5 else RAMP.units(level)) for level in [*range(-2, 8)] * 30]
    result = worked_out(user, rows + bets)
    assert result.ranking == ["bet"]
    assert 0.08 < result.gains[0].share < 0.17


def test_a_plan_with_cover_and_leaving_is_worth_what_the_simulator_deals(user):
    user.settings.set_tactics(
        Tactics(Fraction(-1), frozenset([CoverRule.NO_RAISE_AFTER_LOSS, CoverRule.AT_MOST_DOUBLE]))
    )
    low = {"true_count": -2, "leave_below": -1}
    leavings = [("leave", low, "leave", "leave")] * 200
    result = worked_out(user, learner(tray_bias=52, bets=lambda level: min(RAMP.units(level), 4)) + leavings)
    game = Game(strategy_for(user.settings.setup), user.settings.betting)
    perfect = final(game, FEW_ROUNDS).priced(RAMP).mean
    capped = Ramp.parse("1:1,2:2,3:4")
    erring = replace(game, betting=replace(game.betting, ramp=capped), errors=Errors(tray_bias=52))
    assert result.perfect == pytest.approx(100 * perfect)
    assert result.kept == pytest.approx(final(erring, FEW_ROUNDS).priced(capped).mean / perfect, abs=0.06)


def joins(was_playing, expected, given, times):
    question = {"true_count": 0, "playing": was_playing, "line": 0 if was_playing else 2}
    return [
        ("join", question, expected, given, {"id": f"{was_playing} {expected} {given} {each}"}) for each in range(times)
    ]


WATCHES, JOINS, DROPS_OUT = joins(False, "out", "out", 200), joins(False, "in", "in", 30), joins(True, "out", "out", 30)


@pytest.fixture
def back_counter(user):
    user.settings.set_setup(user.settings.setup.with_values({"players": 3}))
    user.settings.set_tactics(Tactics(enter_at=Fraction(2), exit_below=Fraction(0)))
    fill(user.store, learner())
    return user


def test_a_back_counter_has_no_score_before_joining_and_dropping_out_by_todays_counts(back_counter):
    store, settings = back_counter.store, back_counter.settings
    fill(store, WATCHES + JOINS)
    assert status(store, settings.table).missing == {"join": 3}
    fill(store, DROPS_OUT)
    assert status(store, settings.table).missing == {}
    settings.set_tactics(Tactics(enter_at=Fraction(3)))
    assert status(store, settings.table).missing == {"join": 20}


@pytest.mark.parametrize(
    ("rows", "least", "most"),
    [
        (JOINS + DROPS_OUT, 0.82, 1),
        (JOINS + joins(True, "out", "in", 30), 0.2, 0.6),  # never drops out
        (joins(False, "in", "in", 15) + joins(False, "in", "out", 15) + DROPS_OUT, 0.35, 0.58),  # joins half the time
        (joins(False, "in", "out", 30) + DROPS_OUT, -0.02, 0.02),
    ],
)
def test_a_back_counter_is_charged_for_not_joining_and_for_not_dropping_out(back_counter, rows, least, most):
    result = worked_out(back_counter, WATCHES + rows)
    assert least <= result.kept <= most
    assert (result.verdict is ReadinessVerdict.READY, result.ranking[:1]) == (
        (True, []) if most == 1 else (False, ["join"])
    )


def test_a_lone_player_who_sits_out_is_given_no_hourly_win(back_counter, ask):
    back_counter.settings.set_setup(back_counter.settings.setup.with_values({"players": 1}))
    result = worked_out(back_counter, WATCHES + JOINS + DROPS_OUT)
    assert result.rounds_per_hour is None
    assert "an hour" not in ReadinessWords(result).money()
