from fractions import Fraction

import pytest

from trainer.base.errors import OptionError
from trainer.game.penetration import as_typed
from trainer.library.setup import Setup


@pytest.mark.parametrize(
    ("values", "share"),
    [
        ({"penetration": "4.5/6"}, "3/4"),
        ({"penetration": "4¾ / 6"}, "19/24"),
        ({"penetration": "2/3"}, "2/3"),
        ({"penetration": "1,25 decks cut off"}, "19/24"),
        ({"cut_off": 1.25}, "19/24"),
        ({"cut_off": "1,5", "decks": 8}, "13/16"),
        ({"decks": 2, "cut_off": "0.5"}, "3/4"),
    ],
)
def test_the_depth_is_read_as_counters_say_it_and_shown_so_that_it_reads_back(values, share):
    rules = Setup.default().with_values(values).rules
    assert rules.penetration == Fraction(share)
    assert rules.with_values({"penetration": as_typed(rules.penetration, rules.decks)}) == rules


@pytest.mark.parametrize(
    "values",
    [
        {"cut_off": 1, "penetration": 0.75},
        {"cut_off": 2, "decks": 2},
        {"cut_off": 0},
        {"cut_off": "deep"},
        {"penetration": "7/6"},
        {"penetration": "4.5/0"},
    ],
)
def test_an_impossible_depth_is_refused_by_its_key_and_by_its_label(values):
    with pytest.raises(OptionError, match=next(iter(values))) as refusal:
        Setup.default().with_values(values)
    assert "“Penetration”" in refusal.value.in_form


def test_a_cut_off_overrides_a_preset_and_goes_by_the_final_number_of_decks(tmp_path):
    path = tmp_path / "rules.toml"
    path.write_text("cut_off = 1\ndecks = 2")
    for game, overrides, share in (
        ("double-deck", {"cut_off": 0.5}, "3/4"),
        (path, {}, "1/2"),
        (path, {"decks": 8}, "7/8"),
        (path, {"penetration": "60%"}, "3/5"),
    ):
        assert Setup.default().with_game(str(game), overrides).rules.penetration == Fraction(share)


@pytest.mark.parametrize(("typed", "money"), [("$25", 25), ("30,000", 30000), ("$1,250.50", 1250.5), ("1,5", 1.5)])
def test_limits_are_read_as_money(typed, money):
    assert Setup.default().with_values({"table_max": typed}).rules.table_max == money
