import math
from dataclasses import replace
from fractions import Fraction
from functools import cache
from itertools import accumulate, islice
from operator import mul
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from benchmarks.pit_bettors import BETTORS, staked_by
from tests.drills.screen_players import setup_of
from tests.pit.ledgers import row
from trainer.counting.betting import Betting
from trainer.counting.plan import Bet, CoverRule, LastRound, Tactics
from trainer.counting.ramp import Ramp
from trainer.library.charts import strategy_for
from trainer.pit.cover import median_lifetime
from trainer.pit.evidence import Size, changes_of_bet, watch
from trainer.pit.sittings import dealt_rounds, with_bets

SETUP = setup_of("shoe-s17")
GAMES = {
    "shoe": SETUP,
    "unbalanced": SETUP.with_system("ko"),
    "pitch": setup_of("double-deck"),
    "shuffler": SETUP.with_game("continuous", {"csm_reload": 40}),
}
COUNTED = ["shoe", "unbalanced", "pitch"]
ROUNDS, SITTING = 1200, 300


@cache
def dealt(game, leave_below=None):
    strategy = strategy_for(GAMES[game])
    betting = Betting(Ramp(), tactics=Tactics(leave_below))
    return strategy, list(islice(dealt_rounds(strategy, betting, Random(1)), ROUNDS))


def median(game, ramp, **tactics):
    strategy, rows = dealt(game, tactics.get("leave_below"))
    return median_lifetime(strategy, with_bets(strategy, Betting(ramp, tactics=Tactics(**tactics)), rows))


def usual_to(game, top):
    strategy = strategy_for(GAMES[game])
    usual = Ramp.usual(strategy.system, strategy.rules.decks)
    return Ramp.of((count, 1 + (units - 1) * (Fraction(top) - 1) / 7) for count, units in usual.steps)


@pytest.mark.parametrize("game", GAMES)
def test_the_pit_is_seldom_sure_of_simulated_bettors_who_do_not_count(game):
    strategy, rows = dealt(game)
    rng, starts = Random(2), range(0, ROUNDS, SITTING)
    ledgers = [staked_by(bettor, rows[at : at + SITTING], rng) for bettor in BETTORS.values() for at in starts]
    assert sum(bool(watch(changes_of_bet(strategy, each), SITTING).sure) for each in ledgers) <= 0.05 * len(ledgers)


@pytest.mark.parametrize("game", COUNTED)
def test_a_wider_spread_is_stopped_sooner(game):
    tiny, four, eight, twelve, fifty = (median(game, usual_to(game, top)) for top in ("1.4", 4, 8, 12, 50))
    assert math.inf == tiny > four > eight > twelve > fifty


@pytest.mark.parametrize("game", ["shoe", "pitch"])
def test_a_rare_jump_to_50_is_stopped_before_the_usual_spread(game):
    assert median(game, Ramp.parse("3:1,4:50")) < median(game, usual_to(game, 8))


@pytest.mark.parametrize(
    ("ramp", "tactics"), [("-2:0,-1:1", {}), ("0:1", {"enter_at": Fraction(2)}), ("0:1", {"leave_below": Fraction(-1)})]
)
def test_a_flat_bettor_is_stopped_for_sitting_out_back_counting_or_leaving(ramp, tactics):
    assert median("shoe", Ramp.parse(ramp), **tactics) < 600


def test_the_spread_still_tells_for_a_plan_that_leaves():
    tiny, usual = (median("shoe", usual_to("shoe", top), leave_below=Fraction(-1)) for top in ("1.4", 8))
    assert tiny > 2 * usual


def test_an_odd_opening_bet_does_not_hide_the_shoe():
    strategy, rows = dealt("shoe")
    ledger = with_bets(strategy, Betting(usual_to("shoe", 12)), rows)
    ledger = [replace(each, bet=Bet(1, Fraction(200))) if each.opens_shoe else each for each in ledger]
    assert median_lifetime(strategy, ledger) < 400


def test_a_raise_on_a_hunch_at_a_low_count_costs_no_patience():
    ledger = [row(0, 312), row(-3, 306, 500)]
    assert watch(changes_of_bet(strategy_for(SETUP), ledger), 2).size == Size()


def test_a_raise_before_the_true_count_has_moved_is_heard():
    ledger = [row(0, 312), row(3, 306, 80)]
    assert watch(changes_of_bet(strategy_for(SETUP), ledger), 2).size == Size(7, 7)


RATIOS = st.fractions(Fraction(11, 10), 5, max_denominator=10)
HOLDING = st.frozensets(st.sampled_from([rule for rule in CoverRule if rule is not CoverRule.AT_MOST_DOUBLE]))
_BRIEF = settings(max_examples=30)


@st.composite
def sittings(draw):
    """A game, a place in its cards, and a ramp. The first two steps hold at and below the count that opens a shoe."""
    game = draw(st.sampled_from(COUNTED))
    strategy, rows = dealt(game)
    start = draw(st.sampled_from([at for at, each in enumerate(rows[:-SITTING]) if each.opens_shoe]))
    opening, first = rows[0].level, usual_to(game, 8).steps[1][0]
    counts = [opening - 3, opening - 2, *sorted(first + up for up in draw(st.sets(st.integers(0, 4), min_size=2)))]
    ratios = [draw(st.just(Fraction(1)) | RATIOS), *(draw(RATIOS) for _ in counts[2:])]
    return strategy, rows[start : start + SITTING], counts, list(accumulate([Fraction(1), *ratios], mul))


def lasts(sitting, units, cover=frozenset(), hands=lambda level: 1):
    """Without the table's limits. A pit that is sure but still waiting is taken to see nothing bolder."""
    strategy, rows, counts, _ = sitting
    ramp, tactics, ledger, last = Ramp(tuple(zip(counts, units, strict=True))), Tactics(cover=cover), [], None
    for each in rows:
        bet = Bet(hands(each.level), tactics.covered(ramp.units(each.level), None if each.opens_shoe else last))
        last = LastRound(bet.amount, each.net)
        ledger.append(replace(each, bet=bet, net=each.net * bet.hands * bet.amount))
    seen = watch(changes_of_bet(strategy, ledger), SITTING)
    return seen.flagged or (seen.size.patience if seen.sure else math.inf)


@_BRIEF
@given(sittings(), st.data(), RATIOS, HOLDING)
def test_widening_a_step_never_lasts_longer(sitting, data, ratio, cover):
    units = sitting[-1]
    step = data.draw(st.sampled_from([at for at in range(1, len(units)) if units[at] > units[at - 1]]))
    assert lasts(sitting, [*units[:step], *(each * ratio for each in units[step:])], cover) <= lasts(
        sitting, units, cover
    )


@_BRIEF
@given(sittings(), st.data(), RATIOS, HOLDING)
def test_adding_to_the_bets_from_a_step_up_never_lasts_longer(sitting, data, more, cover):
    units = sitting[-1]
    step = data.draw(st.integers(2, len(units) - 1))
    assert lasts(sitting, [*units[:step], *(each + more for each in units[step:])], cover) <= lasts(
        sitting, units, cover
    )


@_BRIEF
@given(sittings(), st.data(), HOLDING)
def test_reaching_the_top_in_fewer_steps_never_lasts_longer(sitting, data, cover):
    units = sitting[-1]
    step = data.draw(st.integers(2, len(units) - 2))
    assert lasts(sitting, [*units[:step], *[units[-1]] * len(units[step:])], cover) <= lasts(sitting, units, cover)


@_BRIEF
@given(sittings(), st.data(), st.integers(2, 3))
def test_spreading_to_more_hands_never_lasts_longer(sitting, data, hands):
    *_, counts, units = sitting
    start = data.draw(st.sampled_from(counts[2:]))
    assert lasts(sitting, units, hands=lambda level: hands if level >= start else 1) <= lasts(sitting, units)


@_BRIEF
@given(sittings())
def test_sitting_out_never_lasts_longer_than_betting_less(sitting):
    units = sitting[-1]
    assert lasts(sitting, [Fraction(0), *units[1:]]) <= lasts(sitting, [units[0] / 2, *units[1:]])


@_BRIEF
@given(sittings(), st.fractions(Fraction(1, 100), 1000, max_denominator=100), st.frozensets(st.sampled_from(CoverRule)))
def test_the_size_of_the_unit_does_not_matter(sitting, unit, cover):
    units = sitting[-1]
    assert lasts(sitting, [each * unit for each in units], cover) == lasts(sitting, units, cover)
