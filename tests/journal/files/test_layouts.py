from datetime import date
from fractions import Fraction

import pytest

from tests.journal.files.layouts import ASKED, READ, read, t, totals
from trainer.base.errors import InputError
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.roles import Role, RowRole


@pytest.mark.parametrize("name", READ)
def test_what_the_figures_prove_is_read_without_a_question(name):
    rows, expected = READ[name]
    assert totals(read(rows)) == expected


@pytest.mark.parametrize("name", ASKED)
def test_what_does_not_add_up_is_asked_and_each_answer_settles_it(name):
    rows, words, expected = ASKED[name]
    with pytest.raises(DoubtError, match=words) as doubt:
        read(rows)
    assert [totals(read(rows, answer)) for answer in doubt.value.answers.values()] == expected
    assert all(answer.flags in str(doubt.value) for answer in doubt.value.answers.values())


@pytest.mark.parametrize(
    ("rows", "rates", "result"),
    [
        ("Date,Hours,Result;D1,1,$100;D2,1,-€50", {"USD": "1", "EUR": "1.1"}, 45),
        ("Date,Hours,Result;D1,1,$100;D2,1,C$-50", {"USD": "1", "CAD": "0.7"}, 65),
        ("Date,Hours,Result;D1,1,100;D2,1,KRW -450000", {"KRW": "0.001"}, -350),
        ("Date,Hours,Ccy,Result;D1,1,,100;D2,1,eur,-50;D3,1,EUR,-50", {"EUR": "2"}, -100),
        ("Date,Hours,Currency,Result;D1,1,CAD,$100;D2,1,USD,$-50", {"USD": "1", "CAD": "0.7"}, 20),
        ("Date,Hours,Currency,In,Out;D1,1,£,100,200;D2,1,€,100,0", {"GBP": "1.25", "EUR": "1"}, 25),
        ("Date,Hours,Currency,Result;D1,1,USD,$100;D2,1,EUR,-$50", {"USD": "1", "EUR": "1.1"}, 45),
        ("Date,Hours,Result,Unit;D1,1,100,USD;D2,1,-50,EUR", {"USD": "1", "EUR": "1.1"}, 45),
        ("Date,Hours,Result (USD),Result (EUR);D1,1,100,;D2,1,,-50", {"USD": "1", "EUR": "1.1"}, 45),
        ("Date,Hours,Result (EUR);D1,1,100;Date,Hours,Result (GBP);D2,1,100", {"GBP": "1.25", "EUR": "1"}, 225),
    ],
)
def test_several_currencies_each_need_a_rate(rows, rates, result):
    with pytest.raises(DoubtError) as doubt:
        read(rows)
    assert all(f"--rate {code}=X" in str(doubt.value) for code in rates)
    given = {code: Fraction(rate) for code, rate in rates.items()}
    assert totals(read(rows, LogChoices(rates=given)))["result"] == result


@pytest.mark.parametrize("amount", ["MXN 1500", "1500"])
def test_one_currency_is_converted_if_it_has_a_rate(amount):
    [entry] = read(f"Date,Hours,Result,EV;D1,1,{amount},200", LogChoices(rates={"MXN": Fraction(1, 20)})).entries
    assert (entry.result, entry.expected, entry.currency, entry.result / entry.rate) == (75, 10, "MXN", 1500)


@pytest.mark.parametrize(
    ("rows", "name", "years"),
    [
        ("Log for 2024;Date,Hours,Result;2 Nov,1,5;14 Mar,1,5", "log.csv", [2024, 2024]),
        ("Date,Hours,Result;14 Mar,1,5;2 Nov,1,5", "blackjack-2024.csv", [2024, 2024]),
        ("Year,Date,Hours,Result;2023,14 Mar,1,5;2024,2 Nov,1,5", "log.csv", [2023, 2024]),
        ("Date,Hours,Result;2023,,;14 Mar,1,5;March 2024,,;14 Mar,1,5", "log.csv", [2023, 2024]),
        ("Date,Hours,Result;28 Dec 2024,1,5;3 Jan,1,5;2 Nov,1,5", "log.csv", [2024, 2025, 2025]),
        ("Season 2024/25;Date,Hours,Result;9 Sep,1,5;3 Apr,1,5", "log.csv", [2024, 2025]),
        ("Bankroll $2000 in 2024;Date,Hours,Result;3/14,1,5", "log.csv", [2024]),
        ("Log for 2024;Exported 2025-01-05;Date,Hours,Result;14 Mar,1,5", "log-2026-01-05.csv", [2024]),
        ("Starting bankroll 2000;Date,Hours,Result;14 Mar,1,5", "bj2024.csv", [2024]),
        ("Date (2024),Hours,Result;14.03.,1,5", "log.csv", [2024]),
        ("Date,Hours,Result;14 Mar,1,5;2 Nov 2024,1,5", "log.csv", [2024, 2024]),
        ("Log for 2024;Date,Hours,Result;3 Jan,1,5;28 Dec,1,5", "log.csv", [2024, 2024]),
    ],
)
def test_a_year_is_taken_from_wherever_the_file_gives_it(rows, name, years):
    assert [entry.date.year for entry in read(rows, name=name).entries] == years


@pytest.mark.parametrize("title", ["My log", "2025", "2024;Printed in 2025"])
def test_a_year_that_is_not_given_or_that_turns_is_asked_for(title):
    rows = f"{title};Date,Hours,Result;20 Dec,1,5;28 Dec,1,5;3 Jan,1,5"
    with pytest.raises(DoubtError, match="--first-year"):
        read(rows)
    assert read(rows, LogChoices(first_year=2024)).entries[-1].date == date(2025, 1, 3)


@pytest.mark.parametrize(
    ("rows", "names"),
    [("Päev|Koht|Aeg|Tulem;D1|X|2,5|-9", ["Aeg", "Tulem"]), ("D1|X|2,5|-9", ["column 3", "Column 4"])],
)
def test_any_table_can_be_read_once_its_columns_are_named(rows, names):
    with pytest.raises(DoubtError, match="--column HEADING=result"):
        read(rows)
    assert totals(read(rows, LogChoices(dict(zip(names, (Role.HOURS, Role.RESULT), strict=True))))) == t(1, 2.5, -9)


def test_breaks_that_the_user_names_are_not_taken_off_twice():
    rows = "Date,Start,End,Hours,Off,Result;D1,18:00,23:00,4.5,30,9"
    assert totals(read(rows, LogChoices({"Off": Role.BREAK}))) == t(1, 4.5, 9)


def test_a_row_can_be_taken_as_something_else():
    rows = "Date,Casino,Hours,Result;D1,Aunt May,0,900;D2,X,long,5;D3,Deposit,1,7"
    said = {"2": RowRole.TRANSFER, "3": RowRole.IGNORE, "4": RowRole.SESSION}
    assert totals(read(rows, LogChoices(rows=said))) == t(1, 1, 7, moved=900)


@pytest.mark.parametrize(
    ("choices", "cause"),
    [
        (LogChoices({"Hurs": Role.HOURS}), "no column 'Hurs'. It has Date, Hours and Result"),
        (LogChoices(rows={"9": RowRole.IGNORE}), "no row '9'"),
        (LogChoices(player="Al"), "'Al'"),
    ],
)
def test_a_choice_that_fits_nothing_is_refused(choices, cause):
    with pytest.raises(InputError, match=cause):
        read("Date,Hours,Result;D1,1,5", choices)
