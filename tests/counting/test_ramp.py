import pytest

from trainer.counting.ramp import Ramp
from trainer.library.catalog import systems

BY_RUNNING_COUNT = [name for name, system in systems().items() if system.divisor is None]


@pytest.mark.parametrize("decks", range(1, 9))
def test_the_usual_hi_lo_ramp(decks):
    assert str(Ramp.usual(systems()["hi-lo"], decks)) == "1:1,2:2,3:4,4:6,5:8"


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
