"""One text is one amount, wherever it is typed or found."""

import json
from fractions import Fraction

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

from trainer.base.errors import InputError, OptionError
from trainer.base.money import editable_text, money_text, parse_money
from trainer.base.numbers import exact
from trainer.base.options import values_of, with_values
from trainer.counting.betting import BetOptions
from trainer.formats import files
from trainer.journal.files.reading import read_journal, spreadsheet_from_text
from trainer.profile.options import LabOptions

seeded = settings(max_examples=200, derandomize=True, deadline=None)


def as_a_bet(text, least="$1"):
    reading = files.read_ramp(files.from_text(f"Count;Bet\n0;{least}\n2;{text}"))
    return reading.ramp.units(Fraction(2)) * reading.unit


def in_a_journal(text, hours="2"):
    return read_journal(spreadsheet_from_text(f"Date;Hours;Result\n2026-03-06;{hours};{text}", "log")).entries[0].result


WAYS_IN = {
    "a field": parse_money,
    "the unit": lambda text: with_values(BetOptions(), {"unit": text}).unit,
    "the bankroll": lambda text: with_values(LabOptions(), {"bankroll": text}).bankroll,
    "a ramp's bet": lambda text: as_a_bet(text, "$100"),
    "a ramp's unit": lambda text: files.read_ramp(files.from_text(f"Count;Units\n0;1\nOne unit is;{text}")).unit,
    "a journal": in_a_journal,
}


def outcome(read, text):
    try:
        return read(text)
    except InputError:
        return None


@seeded
@given(
    st.sampled_from(["{}", "${}", "{} €", "€{}", "£ {}", "{} USD", "CHF {}", "C${}", "{} kr"]),
    st.integers(100, 999_999),
    st.sampled_from([(",", "."), (".", ","), (" ", ","), ("'", "."), ("", "."), ("", ",")]),
    st.sampled_from(["", "5", "50", "05"]),
)
@example("${}", 1250, (".", ","), "")
@example("{}", 1250, (",", "."), "")
def test_every_way_in_reads_what_was_meant(form, whole, marks, cents):
    text = form.format(f"{whole:,}".replace(",", marks[0]) + (cents and marks[1] + cents))
    found = {name: outcome(read, text) for name, read in WAYS_IN.items()}
    meant = Fraction(f"{whole}.{cents}0")
    if text[-4:-3] == "." and form == "{}":
        assert found.pop("a ramp's bet") in (None, meant)  # its other bets may settle it
        meant = None
    assert found == dict.fromkeys(found, meant)


@seeded
@given(st.from_regex(r"[$€]?[0-9]{1,4}([.,' ][0-9]{1,4}){0,2}( ?[$€k])?", fullmatch=True))
def test_no_text_is_two_amounts(text):
    found = {outcome(read, text) for read in WAYS_IN.values()} - {None}
    assert not found or max(found) - min(found) <= Fraction(1, 200)  # a journal keeps whole cents


@pytest.mark.parametrize("typed", ["30.000", "1.250", "1.125"])
def test_a_bare_point_before_three_digits_is_not_guessed(typed):
    with pytest.raises(OptionError, match="thousands or a decimal") as refusal:
        with_values(LabOptions(), {"bankroll": typed})
    assert refusal.value.in_form.startswith("“Bankroll”")
    with pytest.raises(InputError, match="thousands or a decimal"):
        as_a_bet(typed, least="3.750")


@pytest.mark.parametrize(("typed", "hours"), [("$1.250", "2.5"), ("1,250 €", "2,5")])
def test_a_sum_that_its_file_would_make_a_decimal_is_refused(typed, hours):
    with pytest.raises(InputError, match="thousands or a decimal"):
        in_a_journal(typed, hours)


@pytest.mark.parametrize("typed", ["12€50", "25/50", "1,25,0"])
def test_a_journal_makes_no_sum_of_other_figures(typed):
    with pytest.raises(InputError, match="not an amount of money"):
        in_a_journal(typed)


@seeded
@given(st.integers(-(10**12), 10**12), st.booleans(), st.sampled_from(["", ".", ","]))
def test_what_is_shown_reads_back(cents, signed, file_mark):
    assert parse_money(money_text(Fraction(cents, 100), signed), file_mark) == Fraction(cents, 100)


@seeded
@given(st.integers(1000, 10**6), st.sampled_from([1, 3, 8, 100, 1000, 10_000]))
@example(1125, 1000)
def test_a_part_of_a_cent_survives_wherever_it_is_kept(number, parts):
    unit = Fraction(number, parts)
    assert parse_money(editable_text(unit)) == unit
    assert with_values(BetOptions(), json.loads(json.dumps(values_of(BetOptions(unit=unit))))).unit == unit
    assert files.read_ramp(files.from_text(f"Count,Units\r\n0,1\r\nOne unit is,{exact(unit)}\r\n")).unit == unit
