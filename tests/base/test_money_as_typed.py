from fractions import Fraction

import pytest

from trainer.base.errors import OptionError
from trainer.base.options import values_of, with_values
from trainer.profile.options import LabOptions


@pytest.mark.parametrize(
    ("typed", "meant"),
    [("30,000", "30000"), ("1.250,50 €", "1250.5"), ("1.000.000", "1000000"), ("12.50", "12.5"), ("1.125", "1.125")],
)
def test_money_that_has_one_meaning_is_read_and_survives_saving(typed, meant):
    options = with_values(LabOptions(), {"bankroll": typed})
    assert options.bankroll == Fraction(meant)
    assert with_values(LabOptions(), values_of(options)) == options


@pytest.mark.parametrize("typed", ["30.000", "€2.500", "1.250"])
def test_a_point_before_three_digits_is_not_guessed(typed):
    with pytest.raises(OptionError, match="thousands or a decimal") as refusal:
        with_values(LabOptions(), {"bankroll": typed})
    assert refusal.value.in_form.startswith("“Bankroll”")
