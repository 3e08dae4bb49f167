"""A date is read as its writer meant it, or is asked about."""

import subprocess
import sys
from datetime import date, datetime, time

import pytest
from babel.dates import format_date
from hypothesis import given, settings
from hypothesis import strategies as st

from trainer.base.calendar_names import LANGUAGES
from trainer.base.errors import InputError
from trainer.formats.sheets.opening import spreadsheet_of
from trainer.journal.files.dates import (
    DateOrder,
    DateOrderError,
    NoYearError,
    date_order,
    has_clock,
    in_language_of,
    is_date,
    is_whole_date,
    read_moment,
)
from trainer.journal.files.written_date import LEAP_YEAR

DAY_FIRST, MONTH_FIRST = DateOrder
MARCH_6, MARCH_14 = datetime(2026, 3, 6), datetime(2026, 3, 14)


def book_of(cells):
    text = "".join(f'"{cell}",X\n' for cell in cells)
    return spreadsheet_of("log", text, 100, lambda sheet: [], lambda cells: {})


def order_of(*cells):
    book = book_of(cells)
    return date_order(book, zip(next(iter(book.sheets.values())), cells, strict=True))


def days_of(*cells):
    order = order_of(*cells)
    with in_language_of(book_of(cells)):
        return [read_moment(cell, order).date() for cell in cells]


@pytest.mark.parametrize("language", LANGUAGES)
def test_a_year_of_dates_in_each_language(language):
    days = [date(2026, month, 13 + month) for month in range(1, 13)]
    forms = ["full", "long", "d MMM y", "d LLLL y", "dd-LLL-yy", "EEE d MMMM y", "EEEEEE, dd.MM.y", "cccc dd/MM/y"]
    for form in forms[:2] if language in ("ja", "ko", "zh") else forms:
        texts = [format_date(day, form, language) for day in days]
        for cells in (texts, [text.upper() for text in texts]):
            assert days_of(*cells) == days, cells


@pytest.mark.parametrize(
    "text",
    ["14 de marzo de 2026", "Sa, 14.03.2026", "sam. 14 mars 2026", "14-Mrz-26", "14 Maerz 2026", "14 MARZ 2026",
     "2026年3月14日(土)", "2026년 3월 14일", "14.III.2026", "14 brezna 2026", "the 14th of March, 2026", "Mar 14 '26",
     "14MAR26", "14. 3. 2026", "14/03/2026 (Sat)", "14 мар 26", "20260314", "14032026", "03142026", 46095, "Mar 14/26"],
)  # fmt: skip
def test_other_ways_to_write_a_day(text):
    assert read_moment(text, order_of(text)) == MARCH_14


@pytest.mark.parametrize(
    "text",
    ["14.03.2026, 19:30 Uhr", "14.03.2026 19.30", "14 mars 2026 à 19h30", "14/3/2026 7:30 p. m.", "20260314T1930Z",
     "2026. 3. 14. 오후 7:30", "March 14, 2026 at 7:30 PM", "Sat Mar 14 19:30:00 PDT 2026", "2026-03-14 1930",
     "Sat Mar 14 2026 19:30:00 GMT-0700 (Pacific Daylight Time)", "14/3/2026 - 19:30", "2026-03-14 19:30 HKT",
     "2026-03-14 19:30-21:30", "2026-03-14T19:30:00.000-11:00", "14 Mar 19.30", "202603141930", "46095,8125",
     int(datetime(2026, 3, 14, 19, 30).timestamp())],
)  # fmt: skip
def test_a_time_beside_the_date(text):
    assert has_clock(text)
    assert read_moment(text, DAY_FIRST, 2026) == datetime(2026, 3, 14, 19, 30)


def test_which_cells_have_a_clock():
    assert all(map(has_clock, ["2026-03-14 00:00", "7 pm", time(0), datetime(2026, 3, 14, 0, 1)]))
    assert not any(map(has_clock, ["2026-03-14", "14.03.26", "14 Mar", 46095, MARCH_14, MARCH_14.date(), "", "$20"]))


def test_a_word_that_is_a_weekday_and_a_month():
    for text in ("mar. 17/03/2026", "mar 17 mar 2026", "mar. 17/03", "Mar 17"):
        assert read_moment(text, DAY_FIRST, 2026) == datetime(2026, 3, 17)
    assert read_moment("mar. 07/04/2026", order_of("mar. 07/04/2026")) == datetime(2026, 4, 7)
    assert read_moment("1er mars 2026", None) == datetime(2026, 3, 1)


def test_a_word_that_is_two_months_goes_by_the_rest_of_the_file():
    cell = "14 listopada 2026"
    assert is_date(cell)
    with pytest.raises(InputError, match="could be in October or November"):
        days_of(cell, "3 listopada 2026")
    assert days_of(cell, "3 grudnia 2026")[0].month == 11
    assert days_of(cell, "3. rujna 2026.")[0].month == 10
    assert read_moment(f"sobota, {cell}", None).month == 11


def test_a_weekday_settles_the_order_or_is_a_fault():
    assert order_of("Fr, 06.03.2026") is DAY_FIRST
    assert order_of("Wed 06/03/2026") is MONTH_FIRST
    assert order_of("Wed 06/03/2026", "21/03/2026") is DAY_FIRST
    with pytest.raises(DateOrderError):
        order_of("So, 01.03.2026")  # 3 January is a Saturday, which is So in Czech
    for cell in ("Wed 06/03/2026", "Mittwoch, 6. März 2026", "Wed 6 Mar"):
        assert is_date(cell)
        with pytest.raises(InputError, match="wrong weekday: 6 March 2026 is a Friday"):
            read_moment(cell, DAY_FIRST, 2026)


@pytest.mark.parametrize("cell", ["060326", "06032026", 60326, 6032026, 60326.0])
def test_a_date_without_separators_obeys_the_order(cell):
    assert (read_moment(cell, DAY_FIRST), read_moment(cell, MONTH_FIRST)) == (MARCH_6, datetime(2026, 6, 3))
    with pytest.raises(DateOrderError) as doubt:
        order_of(cell)
    assert doubt.value.readings == {DAY_FIRST: "6 March 2026", MONTH_FIRST: "3 June 2026"}
    assert (order_of(cell, "210326"), order_of(cell, 32126)) == (DAY_FIRST, MONTH_FIRST)


def test_five_figures_are_a_serial_among_serials():
    assert read_moment(40326, order_of(40326, 40377)) == datetime(2010, 5, 28)
    assert read_moment(40326, order_of(40326, 210326)) == datetime(2026, 3, 4)
    assert read_moment(40426, order_of(40426)) == datetime(2026, 4, 4)
    assert read_moment(46087, DAY_FIRST) == MARCH_6
    with pytest.raises(InputError, match="40326 could be a spreadsheet's number"):
        order_of(40326, 40377, "21/03/2010")


@pytest.mark.parametrize("cells", [["26-03-06", "26-04-18"], ["251230", "260102"], ["260314"]])
def test_a_short_year_that_may_come_first_is_not_taken_for_the_day(cells):
    with pytest.raises(InputError, match="may start with its year"):
        order_of(*cells)


@pytest.mark.parametrize(
    "text", ["14 Mar", "14.03.", "3/14", "14-03", "Sat 14 Mar", "Sa 14.03", "3月14日", "márc. 14."]
)
def test_a_date_without_a_year(text):
    assert (is_date(text), is_whole_date(text)) == (True, False)
    assert read_moment(text, order_of(text), 2026) == MARCH_14
    with pytest.raises(NoYearError, match="has no year"):
        read_moment(text, order_of(text))


def test_the_year_that_is_given_only_fills_a_gap():
    assert read_moment("14 Mar 2026", None, 2020) == MARCH_14
    assert read_moment("Sat 14 Mar", None, LEAP_YEAR).month == 3
    assert read_moment("29 Feb", None, 2024) == datetime(2024, 2, 29)
    with pytest.raises(InputError, match="not a date in 2026"):
        read_moment("29 Feb", None, 2026)
    with pytest.raises(DateOrderError, match="6/3 could be 6 March or 3 June"):
        order_of("6/3")


@pytest.mark.parametrize(
    "cell",
    ["2.5", 2.5, "150", "9.30", "14.03", "9:30", "7 pm", "2h30", "1-8", "25/50", "$3/14", "-60326", "1,250", "2026",
     "March", "March 2026", "Sat", "Sat 14", "2 x", "14-15 Mar 2026", "31 Feb", "Total 14 Mar", time(9, 30), "",
     "10.-11. März", "Mar 10-11, 2026", "3/4 Mar 2026"],
)  # fmt: skip
def test_what_is_no_date(cell):
    assert not is_date(cell)


@settings(max_examples=300, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from([*"0 3 14 24 26 00 2026 9999 60326 mar Sa lip t pm z 月".split(), *" .:/-+,"])))  # noqa: SIM905
def test_any_text_is_read_or_refused(parts):
    try:
        read_moment("".join(parts), DAY_FIRST, 2026)
    except InputError:
        return
    assert is_date("".join(parts))


def test_an_ordinary_file_waits_for_no_other_language():
    code = """
import sys
from trainer.base.money import parse_money
from trainer.journal.files.dates import read_moment
read_moment("2026-03-14T19:30:00Z", None), read_moment("3/14/2026 7:30 PM", None), parse_money("$1,250.50")
assert "babel" not in sys.modules
read_moment("Sat, 14 March 2026", None), read_moment("Mar 14, 2026", None), read_moment("Sat 3/14/26", None)
from babel import localedata
assert set(localedata._cache) == {"root", "en"}, set(localedata._cache)
"""
    subprocess.run([sys.executable, "-c", code], check=True)
