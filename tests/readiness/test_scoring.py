import math
from dataclasses import replace
from datetime import datetime
from fractions import Fraction

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.readiness.learners import AT_TABLE, FEW_ROUNDS, RAMP, bet, fill, learner, logged, without
from trainer.base.errors import InputError
from trainer.coach.today import load_today, plan_data
from trainer.counting.betting import BetOptions, Betting
from trainer.counting.plan import CoverRule, Tactics
from trainer.counting.ramp import Ramp
from trainer.game.hand import Action
from trainer.library.setup import Setup
from trainer.library.table import Table
from trainer.pricing.price import price
from trainer.pricing.runs import Deal
from trainer.readiness.answers.measuring import WINDOWS
from trainer.readiness.drilling import drill_for_part
from trainer.readiness.result import METHOD, Proof, Readiness, ReadinessVerdict
from trainer.readiness.scoring import kept_by, ranking, status, work_out
from trainer.readiness.words import ReadinessWords

NO_INDICES = replace(Setup.default(), chart="basic")


def worked_out(user, rows):
    fill(user.store, rows)
    return work_out(user.store, user.settings.table, FEW_ROUNDS)


def named(result, proof):
    return [part.what for part in result.parts if part.proof is proof]


def test_a_perfect_learner_is_ready_with_a_little_doubt(user):
    result = worked_out(user, learner())
    assert 0.6 < result.low < 0.95 < result.kept < 1 < result.high < 1.05
    assert (result.verdict, result.ranking, named(result, Proof.LEAKING)) == (ReadinessVerdict.READY, [], [])
    assert {"The running count", "Betting $80 from +5", "Taking insurance"} < set(named(result, Proof.PROVEN))
    assert worked_out(user, []) == result


# The true shares are from long runs of the kernel with `RAMP`.
@pytest.mark.parametrize(
    ("faults", "truth", "verdict", "ranked"),
    [
        ({"bets": lambda level: 1}, -0.47, ReadinessVerdict.LOSING, ["bet"]),
        ({"bets": lambda level: min(RAMP.units(level), 4)}, 0.39, ReadinessVerdict.LEAKING, ["bet"]),
        ({"bets": lambda level: RAMP.units(level + 1)}, 1.5, ReadinessVerdict.OVERBETTING, []),
        ({"tray_bias": 52, "tray_noise": 13}, 0.39, ReadinessVerdict.LEAKING, ["tray"]),
    ],
    ids=["never raises", "stops at 4 units", "one count early", "misreads the tray"],
)
def test_a_fault_is_priced_and_named(user, faults, truth, verdict, ranked):
    result = worked_out(user, learner(**faults))
    assert result.kept == pytest.approx(truth, abs=0.12)
    assert (result.verdict, result.ranking) == (verdict, ranked)


def test_drills_alone_never_make_anyone_ready(user):
    drills = {"play": "deviations", "insurance": "deviations", "bet": "bets"}
    result = worked_out(user, [(*row[:4], {"drill": drills.get(row[0], row[0])}) for row in learner()])
    assert (result.verdict, result.kept > 0.85) == (ReadinessVerdict.UNPROVEN, True)


def test_indices_that_were_never_practised_are_not_taken_as_known(user):
    result = worked_out(user, learner(setup=NO_INDICES))
    table = user.settings.table
    truth = price(replace(table, setup=NO_INDICES), Deal(FEW_ROUNDS)).win.mean / price(table, Deal(FEW_ROUNDS)).win.mean
    assert result.low < truth == pytest.approx(result.kept, abs=0.12)
    assert result.verdict is ReadinessVerdict.UNPROVEN
    assert named(result, Proof.UNTESTED)[:2] == ["Taking insurance", "Stand with 16 v T, by its index"]
    assert set(result.ranking) == {"insurance", "play"}


def test_an_index_that_runs_out_of_time_is_a_leak(user):
    plain = {str(row[:2]): row[2] for row in learner(setup=NO_INDICES)}
    result = worked_out(user, learner(plays=lambda row: row[2] if plain.get(str(row[:2])) == row[2] else None))
    assert result.kept < 0.7
    assert "Taking insurance" in named(result, Proof.LEAKING)


def test_an_american_shoe_does_not_prove_the_plays_of_a_european_table(user):
    user.settings.set_setup(Setup.default().with_game("european"))
    result = worked_out(user, learner())
    assert result.verdict is not ReadinessVerdict.READY
    assert any("11 v T" in what for what in named(result, Proof.UNTESTED))
    american = replace(user.settings.table, setup=Setup.default()).dealt_with(hole_card="none", resplit_aces=True)
    dealt, perfect = (price(each, Deal(FEW_ROUNDS)).win.mean for each in (american, user.settings.table))
    assert result.low < dealt / perfect == pytest.approx(result.kept, abs=0.1)


def test_misses_with_a_big_bet_out_are_not_drowned_by_cheap_hands(user):
    def shy(when):
        return lambda row: "hit" if row[2] == "double" and when(row[1]["true_count"]) else row[2]

    cheap, dear = (
        kept_by(logged(learner(plays=shy(when))), user.settings.table)
        for when in (lambda level: level in (-2, -1), lambda level: level in (3, 4))
    )
    assert dear.share < cheap.share - 0.15
    assert dear.leak.startswith("“Doubling hard hands” cost you most")


def test_doubling_for_less_costs_money(user):
    rows = [(row[0], {**row[1], "doubled": 0.2}, *row[2:]) if row[2] == "double" else row for row in learner()]
    assert worked_out(user, rows).kept < 0


def test_one_hand_always_missed_in_the_drill_is_charged_alone(user):
    twelve = ("play", {"cards": ["Ts", "3h"], "up": "6d", "true_count": 0}, "stand", "hit")
    result = worked_out(user, learner() + [twelve] * 30)
    [leak] = [part for part in result.parts if part.proof is Proof.LEAKING]
    assert 0.8 < result.kept < 0.97
    assert (leak.what, leak.spots) == ("Hard 12 to 16", ("hard 13 v 6",))


def test_no_step_of_the_ramp_vouches_for_a_higher_one(user):
    result = worked_out(user, [row for row in learner() if row[0] != "bet" or row[1]["true_count"] < 4])
    assert named(result, Proof.UNTESTED) == ["Betting $80 from +5", "Betting $60 from +4"]
    assert result.low < 0 < 0.95 < result.high
    assert result.verdict is ReadinessVerdict.UNPROVEN


def test_a_habit_that_is_given_up_at_the_table_is_forgotten_and_one_given_up_in_a_drill_is_not(user):
    def top_bet(result):
        return next(part for part in result.parts if part.what == "Betting $80 from +5")

    def more(name, **fields):
        return [
            bet(5 + each % 3, 8, id=f"{name} {each}", time=datetime.now().astimezone(), **fields) for each in range(30)
        ]

    capped = top_bet(worked_out(user, learner(bets=lambda level: min(RAMP.units(level), 6))))
    drilled = top_bet(worked_out(user, more("drill")))
    assert (capped.proof, drilled.proof) == (Proof.LEAKING, Proof.LEAKING)
    assert (drill_for_part(capped).name, drill_for_part(drilled).name) == ("bets", "table")
    assert drilled.evidence.startswith("At the table you missed")
    mended = worked_out(user, more("table", drill="table", run_id="later"))
    assert (top_bet(mended).proof, mended.kept > 0.95) == (Proof.PROVEN, True)


def test_a_fault_that_comes_and_goes_is_not_taken_as_mended(user):
    rows = [row for row in learner() if row[0] != "bet" or row[1]["true_count"] < 5]
    top_bets = [bet(6, units, **AT_TABLE) for units in [8] * 4 + [1] * 40 + [8] * 50]
    assert worked_out(user, rows + top_bets).kept < 0.7


def test_a_lost_count_costs_the_rest_of_the_shoe(user):
    lost = [("running-count", {"cards": ["7s"] * 20}, 0, None if each % 10 == 0 else 0) for each in range(60)]
    assert -0.15 < worked_out(user, without("running-count", learner()) + lost).kept < 0.25


def test_a_shoe_does_not_prove_the_counting_of_a_pitch_game(user):
    at_a_shoe = {"setup": {"rules": {"decks": 6, "face_down": False}}}
    rows = [(*row[:4], at_a_shoe | dict(*row[4:])) for row in learner()]
    user.settings.set_setup(Setup.default().with_values({"decks": 1, "face_down": True}))
    result = worked_out(user, rows)
    assert result.verdict is ReadinessVerdict.UNPROVEN
    assert "The decks left" in named(result, Proof.UNTESTED)


def test_a_machine_has_no_edge_and_asks_for_no_true_counts_first(user):
    user.settings.set_setup(Setup.default().with_values({"shuffler": "continuous"}))
    rows = [row for row in learner() if row[0] in ("play", "running-count")]
    assert worked_out(user, rows).verdict is ReadinessVerdict.NO_EDGE


def test_a_cap_seen_at_one_step_holds_at_the_steps_never_met(user):
    assert worked_out(user, without("bet", learner()) + [bet(0, 1)] * 20 + [bet(2, 1)] * 6).kept < 0.2


def test_misses_blamed_on_a_tray_that_passes_its_checks_still_cost_what_they_cost(user):
    rows = []
    for row in learner(bets=lambda level: min(RAMP.units(level), 4)):
        rows += [row, ("cause", {}, "", "tray", AT_TABLE)] if row[2] != row[3] else [row]
    result = worked_out(user, rows)
    assert result.kept == pytest.approx(0.39, abs=0.12)
    assert named(result, Proof.LEAKING) == ["The decks left"]


def test_slips_below_zero_are_not_drowned_by_the_high_counts_of_stacked_shoes(user):
    def check(level, slip):
        count = ("running-count", {"cards": ["7s"] * 20}, 3 * level, 3 * level + slip, AT_TABLE)
        return [bet(level, RAMP.units(level), **AT_TABLE), count]

    dropping_the_minus = check(5, 0) * 60 + check(0, 0) * 6 + check(-1, 0) * 3 + check(-1, 6) * 3
    result = worked_out(user, without("running-count", learner()) + dropping_the_minus)
    assert result.kept < 0.7
    assert named(result, Proof.LEAKING) == ["The running count"]


def test_a_misread_tray_is_not_also_a_wrong_division(user):
    wrong = [("true-count", {"running_count": 12, "cards_left": 104}, 6, 4)] * 20
    shares = {gain.skill: gain.share for gain in worked_out(user, learner(tray_bias=52) + wrong).gains}
    assert abs(shares["true-count"]) < 0.02 < shares["tray"]


def test_leaving_every_shoe_half_way_is_a_leak(user):
    rows = []
    for shoe in range(12):
        for left in range(306, 160, -6):
            skill, question, *rest = bet(shoe % 4 - 1, RAMP.units(shoe % 4 - 1), **AT_TABLE)
            rows.append((skill, {**question, "cards_left": left}, *rest))
        leaving = {"true_count": shoe % 4 - 1, "cards_left": 156}
        rows.append(("leave", leaving, "stay", "leave", {**AT_TABLE, "correct": None}))
    at_the_start = [(row[0], {**row[1], "cards_left": 300}, *row[2:]) if row[0] == "bet" else row for row in learner()]
    result = worked_out(user, at_the_start + rows)
    assert result.kept < 0.45
    assert named(result, Proof.LEAKING) == ["Staying to the end of the shoe"]


def test_a_slow_player_is_paid_for_the_rounds_that_they_get(user):
    result = worked_out(user, [(*row[:4], {**dict(*row[4:]), "response_ms": 20_000}) for row in learner()])
    assert result.own_rounds_per_hour == pytest.approx(62, abs=5)
    assert result.kept == pytest.approx(result.pace, abs=0.03)
    assert (result.verdict, named(result, Proof.LEAKING)) == (ReadinessVerdict.LEAKING, ["Keeping up with the dealer"])


@pytest.mark.parametrize(("checks", "off", "proof"), [(0, 0, "untested"), (30, 0, "proven"), (30, 4, "leaking")])
def test_an_ace_side_count_has_to_be_proven(user, checks, off, proof):
    setup = Setup.default().with_system("hi-opt-2")
    user.settings.set_setup(setup)
    user.settings.set_betting(Betting(RAMP, BetOptions(ace_side_count=True)))
    aces = [("aces", {"cards": ["As"] * 8}, 8, 8 + off * (-1) ** each, AT_TABLE) for each in range(checks)]
    fill(user.store, learner(setup=setup) + aces, "hi-opt-2")
    result = work_out(user.store, user.settings.table, FEW_ROUNDS)
    assert {part.what: part.proof for part in result.parts}["The ace side count"] == proof
    assert (result.kept > 0.93) == (proof == "proven")


def test_it_is_said_in_money_an_hour(user):
    result = replace(worked_out(user, learner()), perfect=1.125, win=-0.375, kept=-1 / 3, unit=10, rounds_per_hour=80)
    assert ReadinessWords(result).money() == "You would lose about $3 an hour. A perfect counter wins about $9."
    bolder = replace(result, win=1.5, kept=4 / 3, overbetting=1.26)
    assert "at more risk" in ReadinessWords(bolder).caution()


def test_the_tables_limit_holds_the_perfect_counter_too(user):
    unlimited = worked_out(user, learner(bets=lambda level: min(RAMP.units(level), 4)))
    user.settings.set_setup(user.settings.setup.with_values({"table_max": 40}))
    limited = worked_out(user, [])
    assert limited.perfect == pytest.approx(unlimited.win, abs=0.1)
    assert limited.kept > 0.7


def test_the_plan_follows_the_costliest_skill_and_each_table_keeps_its_own_score(user):
    store = user.store
    result = worked_out(user, learner(tray_bias=100, tray_noise=40, slips=1))
    before = load_today(store, user.settings.setup, [], datetime.now().astimezone(), ["bet"])
    before.set_skipped(True)
    before.save(store)
    assert before.items[0].drill == "bets"
    result.save(store)
    assert plan_data(store, [])[0]["drill"] == "tray"
    user.settings.set_ramp(Ramp.parse("0:1,2:12"))
    assert (status(store, user.settings.table).last, ranking(store, user.settings.table)) == (None, [])
    user.settings.set_ramp(RAMP)
    assert status(store, user.settings.table).last == result


def test_staying_in_shoes_that_the_plan_leaves_is_priced_and_named(user):
    never_leaving = worked_out(user, learner())
    user.settings.set_tactics(Tactics(Fraction(-1)))
    low = {"true_count": -2, "leave_below": -1}
    untried = worked_out(user, [])
    assert untried.money(untried.win) == pytest.approx(never_leaving.money(never_leaving.win), rel=0.12)
    assert (untried.ranking, named(untried, Proof.UNTESTED)) == (["leave"], ["Leaving below −1"])
    leaving = worked_out(user, [("leave", low, "leave", "leave", {"id": f"left {each}"}) for each in range(20)])
    assert leaving.kept > 0.9
    staying = worked_out(user, [("leave", low, "leave", "stay", {"id": f"stayed {each}"}) for each in range(180)])
    assert untried.win < staying.win < 0.95 * leaving.win
    assert named(staying, Proof.LEAKING) == ["Leaving below −1"]


def test_cover_costs_the_perfect_counter_too(user):
    free = worked_out(user, learner())
    user.settings.set_tactics(Tactics(cover=frozenset([CoverRule.NO_RAISE_AFTER_LOSS])))
    covered = worked_out(user, [])
    assert 0.7 < covered.perfect / free.perfect < 0.95
    assert covered.kept > 0.9


@pytest.mark.parametrize(("hands", "least", "most"), [(2, 0.9, 1.05), (1, 0.5, 0.8)])
def test_a_second_hand_that_is_never_opened_is_a_leak(user, hands, least, most):
    ramp = Ramp.parse("0:1,2:2x3,3:2x6,4:2x9")
    user.settings.set_ramp(ramp)
    rows = []
    for skill, question, expected, made, *more in learner(bets=ramp.units, ramp=ramp):
        called = ramp.hands_at(question["true_count"]) or 1 if skill == "bet" else 0
        on_hands = {"hands": min(hands, called), "hands_called_for": called} if called else {}
        rows.append((skill, question | on_hands, expected, made, {**dict(*more), "correct": hands >= called}))
    result = worked_out(user, rows)
    assert least < result.kept < most
    assert named(result, Proof.LEAKING) == ["Playing 2 hands from +2"] * (hands == 1)


def test_a_score_is_out_of_date_once_the_tags_change_and_not_for_a_new_title(user):
    system = user.systems.save(replace(user.settings.setup.system, name="", title="Mine"))
    Readiness("2026-01-01", "", user.settings.table.id, METHOD).save(user.store)
    user.systems.save(replace(system, title="Renamed"))
    assert status(user.store, user.settings.table).last
    zen = user.settings.own.find_system("zen")
    user.systems.save(replace(system, title="Renamed", black=zen.black, red=zen.red))
    assert not status(user.store, user.settings.table).last


def test_a_flat_bet_has_no_edge_to_keep(user):
    user.settings.set_ramp(Ramp())
    result = worked_out(user, learner(slips=9))
    assert (result.kept, result.verdict) == (None, ReadinessVerdict.NO_EDGE)
    assert result.win < result.perfect < 0


def test_too_little_history_is_named(user):
    with pytest.raises(InputError, match="2 more tray answers"):
        worked_out(user, learner()[:24])


def joins(was_playing, expected, given, times):
    level = {"in": 3, "out": -1}[expected]
    question = {"true_count": level, "playing": was_playing, "line": 0 if was_playing else 2}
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
    settings.set_tactics(Tactics(enter_at=Fraction(4)))
    assert status(store, settings.table).missing == {"join": 3}


@pytest.mark.parametrize(
    ("rows", "least", "most", "leaks"),
    [
        (JOINS + DROPS_OUT, 0.9, 1, []),
        (JOINS + joins(True, "out", "in", 30), 0.8, 0.97, ["Dropping out below 0"]),
        (joins(False, "in", "out", 30) + DROPS_OUT, -0.02, 0.02, ["Joining from +2"]),
    ],
)
def test_a_back_counter_is_charged_for_not_joining_and_for_not_dropping_out(back_counter, rows, least, most, leaks):
    result = worked_out(back_counter, WATCHES + rows)
    assert least <= result.kept <= most
    assert named(result, Proof.LEAKING) == leaks


def test_a_lone_player_who_sits_out_is_given_no_hourly_win(back_counter):
    back_counter.settings.set_setup(back_counter.settings.setup.with_values({"players": 1}))
    result = worked_out(back_counter, WATCHES + JOINS + DROPS_OUT)
    assert result.own_rounds_per_hour is None
    assert "an hour" not in ReadinessWords(result).money()


ODD_NUMBERS = st.sampled_from([None, 0, -1, 0.5, 3, -7, 52, 1e9, -1e9, 1e300, "x", [], True])
ODD_CARDS = st.sampled_from([None, [], ["As"], ["As", "Ah"], ["Ts", "6h"], ["2s"] * 9, ["Ts", "Th", "9s"], "Ts"])
ODD_FIELDS = ("running_count", "true_count", "cards_left", "decks_left", "unit", "hands", "hands_called_for", "line")
ODD_ANSWERS = ODD_NUMBERS | st.sampled_from([*Action, "leave", "stay", "in", "out"]).map(str)
ODD_ROWS = st.tuples(
    st.sampled_from(list(WINDOWS)).map(str),
    st.fixed_dictionaries(
        {"cards": ODD_CARDS, "other": ODD_CARDS, "up": st.sampled_from(["As", "6h"])},
        optional=dict.fromkeys((*ODD_FIELDS, "aces_left", "leave_below", "doubled", "pace_ms"), ODD_NUMBERS),
    ),
    ODD_ANSWERS,
    ODD_ANSWERS,
    st.sampled_from([{}, AT_TABLE]),
)


@given(st.lists(ODD_ROWS, min_size=10, max_size=30))
def test_whatever_was_imported_gives_a_figure(rows):
    table = Table(Setup.default(), Betting(RAMP, tactics=Tactics(Fraction(-1))))
    assert math.isfinite(kept_by(logged(rows), table).share)
