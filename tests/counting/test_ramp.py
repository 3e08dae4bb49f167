from dataclasses import replace
from fractions import Fraction

import pytest

from trainer.counting.ramp import Ramp
from trainer.library.catalog import systems

BY_RUNNING_COUNT = [name for name, system in systems().items() if system.divisor is None]


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_usual_hi_lo_ramp(decks):
    assert str(Ramp.usual(systems()["hi-lo"], decks)) == "0:1,1:2,2:6,3:8"


@pytest.mark.parametrize("name", systems())
def test_the_usual_ramp_climbs_in_round_bets_from_the_minimum_off_the_top(name):
    system = systems()[name]
    ramp = Ramp.usual(system, 6)
    bets = [units for _, units in ramp.steps]
    assert bets == sorted(set(bets))
    assert {1, 8} <= set(bets) <= {1, 2, 4, 6, 8}
    assert ramp.units(system.initial_count(6)) == 1


@pytest.mark.parametrize(
    ("divisor", "ramp"), [("1/8", "0:1,1:8"), ("1/2", "0:1,1:8"), (2, "1:1,2:2,3:4,4:6,6:8")], ids=str
)
def test_an_own_systems_ramp_goes_by_its_divisor_and_never_rises_at_zero(divisor, ramp):
    own = replace(systems()["hi-lo"], divisor=Fraction(divisor))
    assert str(Ramp.usual(own, 6)) == ramp


def test_two_bets_with_a_true_count_rise_at_plus_two():
    assert str(Ramp.two_bets(systems()["hi-lo"], 6)) == "1:1,2:8"


@pytest.mark.parametrize("decks", [1, 2, 6, 8])
@pytest.mark.parametrize("name", BY_RUNNING_COUNT)
def test_without_a_true_count_the_usual_ramp_rises_from_the_key_count(name, decks):
    system = systems()[name]
    ramp, key = Ramp.usual(system, decks), system.key_count(decks)
    assert ramp.units(system.initial_count(decks)) == ramp.units(key - 1) == 1
    assert ramp.units(key) > 1
    assert ramp.steps[-1][1] == 8


@pytest.mark.parametrize("decks", [6, 8])
def test_ko_has_its_top_bet_out_at_the_pivot(decks):
    assert Ramp.usual(systems()["ko"], decks).units(4) == 8
