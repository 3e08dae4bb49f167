from fractions import Fraction

import pytest

from tests.support import rules_of
from trainer.base.errors import InputError
from trainer.counting.betting import Betting
from trainer.counting.plan import LastRound, Tactics, parse_cover
from trainer.counting.ramp import Ramp


def test_a_step_names_its_hands_or_plays_the_rules_boxes():
    ramp = Ramp.parse("0:1, 2:2×4, 4:12")
    assert str(ramp) == "0:1,2:2x4,4:12"
    bets = [Betting(ramp).called_for(rules_of("boxes=3"), Fraction(level)) for level in (-1, 3, 4)]
    assert bets == [(3, 10), (2, 40), (3, 120)]


def test_a_full_table_has_no_box_for_a_second_hand():
    assert Betting(Ramp.parse("0:2x1")).hands(rules_of("players=7"), 0) == 1


@pytest.mark.parametrize("spec", ["0:0x4", "0:4x1", "0:2x", "0:x2"])
def test_a_step_with_no_sensible_hands_is_refused(spec):
    with pytest.raises(InputError):
        Ramp.parse(spec)


@pytest.mark.parametrize(
    ("cover", "wanted", "net", "allowed"),
    [
        ("no-raise-after-loss", 8, -1, 2),
        ("no-raise-after-loss", 8, 0, 8),
        ("no-cut-after-win", 1, 1, 2),
        ("no-cut-after-win", 1, -1, 1),
        ("same-after-push", 8, 0, 2),
        ("at-most-double,no-cut-after-win", 8, 1, 4),
    ],
)
def test_cover_limits_a_bet_by_the_round_before(cover, wanted, net, allowed):
    tactics = Tactics.from_data(Tactics(cover=parse_cover(cover)).to_data())
    assert tactics.covered(wanted, LastRound(2, net)) == allowed
    assert tactics.covered(wanted, None) == wanted
