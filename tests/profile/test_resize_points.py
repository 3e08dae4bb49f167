from fractions import Fraction

import pytest

from trainer.base.errors import OptionError
from trainer.base.options import options_of
from trainer.profile.options import LabOptions

OPTION = options_of(LabOptions)["resize_at"]


@pytest.mark.parametrize(
    "typed", ["50%, 75%, 150%", "50 75 150", "50,75,150", "150 %; 75 % ;50 %;", "50%75%150%", "50, 50, 75, 100 and 150"]
)
def test_points_are_read_as_people_type_them(typed):
    assert OPTION.parse(typed) == (Fraction(1, 2), Fraction(3, 4), Fraction(3, 2))


@pytest.mark.parametrize(
    ("typed", "saved"), [("", "Never"), (" NEVER ", "Never"), ("100%", "Never"), ("400 33.33 10", "10%, 33.33%, 400%")]
)
def test_points_are_saved_as_they_are_shown(typed, saved):
    assert OPTION.kind.dump(OPTION.parse(typed)) == saved


@pytest.mark.parametrize(
    "typed",
    [
        *("half", "%", "-50%", "0", "0.5", "62,5", "50-75", "401%", "10 20 30 40 50 60 70 80 90"),
        *("$50", "150 €", "10000", "10,000", "12,500", "15.000", "10 050", "10k"),
    ],
)
def test_nonsense_and_money_are_refused(typed):
    with pytest.raises(OptionError) as refusal:
        OPTION.parse(typed)
    assert "Type up to 8 percentages of your bankroll, each from 10% to 400%" in refusal.value.in_form
