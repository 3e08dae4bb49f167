"""One text is one amount, wherever it is typed or found."""

import json
import unicodedata
from fractions import Fraction

import pytest
from babel.numbers import get_territory_currencies
from hypothesis import example, given, settings
from hypothesis import strategies as st

from trainer.base.errors import InputError, OptionError
from trainer.base.money import currencies_for, currency_of, editable_text, money_text, parse_money, parse_rate
from trainer.base.numbers import exact
from trainer.base.options import values_of, with_values
from trainer.counting.betting import BetOptions
from trainer.formats import files
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal
from trainer.profile.options import LabOptions

seeded = settings(max_examples=200, derandomize=True, deadline=None)


def as_a_bet(text, least="$1"):
    reading = files.read_ramp(files.from_text(f"Count;Bet\n0;{least}\n2;{text}"))
    return reading.ramp.units(Fraction(2)) * reading.unit


def in_a_journal(text, hours="2"):
    return read_journal(LogFile("log", f"Date;Hours;Result\n2026-03-06;{hours};{text}")).entries[0].result


WAYS_IN = {
    "a field": parse_money,
    "the unit": lambda text: with_values(BetOptions(), {"unit": text}).unit,
    "the trip money": lambda text: with_values(LabOptions(), {"trip_bankroll": text}).trip_bankroll,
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
        with_values(LabOptions(), {"trip_bankroll": typed})
    assert refusal.value.in_form.startswith("“Trip money”")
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


@pytest.mark.parametrize(
    ("text", "currency"),
    [("MXN 1500", "MXN"), ("1500 krw", "KRW"), ("MX$1,500", "MXN"), ("MOP$ 1,500", "MOP"), ("NT$1500", "TWD"),
     ("RM1,500", "MYR"), ("Rs. 1,500/-", "rs"), ("1.500 Ft", "HUF"), ("1 500 lei", "lei"), ("R 1500", "ZAR"),
     ("S/ 1500", "PEN"), ("1500 TRY", "TRY"), ("฿1500", "THB"), ("1500 ₸", "KZT"), ("₩1,500", "KRW"), ("£1500", "GBP"),
     ("C$1500", "CAD"), ("US$1500", "USD"), ("1 500 $ US", "USD"), ("$1,500 CAD", "CAD"), ("1500 euros", "EUR"),
     ("1500 Mexican pesos", "MXN"), ("$1500", "$"), ("1500 dollars", "$"), ("￥1500", "¥"), ("1500 kr.", "kr"),
     ("1500円", "JPY"), ("1.5k", "")],
)  # fmt: skip
def test_a_sum_in_any_currency(text, currency):
    assert (parse_money(text), parse_money(f"-{text}"), currency_of(text)) == (1500, -1500, currency)


def test_every_code_in_use_and_every_sign():
    for code in {
        code for country in ("AL", "CU", "GE", "MO", "PE", "TO", "VN") for code in get_territory_currencies(country)
    }:
        assert (parse_money(f"{code} -40"), currency_of(code), currencies_for(code)) == (-40, code, {code})
    for sign in (chr(point) for point in range(0x20000) if unicodedata.category(chr(point)) == "Sc"):
        assert parse_money(f"{sign}40") == parse_money(f"40 {sign}") == 40
        assert currency_of(f"{sign}40")


@pytest.mark.parametrize("text", ["all 50", "top 100", "Try 25", "100 won", "100 L", "50 km", "XYZ 50", "2 BB"])
def test_an_ordinary_word_is_no_currency(text):
    assert (outcome(parse_money, text), currency_of(text)) == (None, "")


@pytest.mark.parametrize(
    ("heading", "currency"),
    [("Result (EUR)", "EUR"), ("Buy-in €", "EUR"), ("Buy-in $", "$"), ("net_usd", "USD"), ("RESULT (TRY)", "TRY"),
     ("Eredmény Ft", "HUF"), ("Won", ""), ("ALL IN", ""), ("TOP WIN", ""), ("Real result", ""), ("Std", "")],
)  # fmt: skip
def test_the_currency_of_a_heading(heading, currency):
    assert currency_of(heading) == currency


def test_what_a_shared_sign_may_mean():
    assert (currencies_for("¥"), currencies_for("kr")) == ({"JPY", "CNY"}, {"DKK", "ISK", "NOK", "SEK"})
    assert currencies_for("$") >= {"USD", "CAD", "MXN"}
    assert "EUR" not in currencies_for("$")


def test_a_dinar_may_have_thousandths():
    assert (outcome(parse_money, "KWD 1.250"), parse_money("KWD 1.250", ".")) == (None, Fraction(5, 4))


def test_exchange_rates():
    rates = {"1.085": "1.085", "0,00073": "0.00073", "1/1350": "0.000740740741", "1 / 1.250": "0.8", "$2": "2"}
    assert {text: parse_rate(text) for text in rates} == {text: Fraction(rate) for text, rate in rates.items()}
    assert {outcome(parse_rate, text) for text in ("0", "-1", "1/0", "", "soon", "1/1,350", "1e-20", "1.2.3")} == {None}
