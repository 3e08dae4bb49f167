import csv
from datetime import date
from fractions import Fraction as F

import pytest
from hypothesis import given
from hypothesis import strategies as st

from tests.history.journal_edits import as_record
from tests.journal.year import YEAR, entry
from trainer.base.errors import InputError
from trainer.base.money import parse_money
from trainer.history.journal.entry import EntryKind
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal
from trainer.journal.imports.comparing import RowStatus, compare
from trainer.journal.printout import printout
from trainer.journal.year_log import likeliest_year, write_year_csv, year_log, years_of

LATER = date(2027, 2, 1)


def cells(table):
    return [[row.cells.get(column.heading, "") for column in table.columns] for row in table.rows]


def test_the_csv_is_one_table_of_the_years_sessions_and_then_its_costs(tmp_path):
    assert write_year_csv(YEAR, 2026, tmp_path / "log.csv") == 4
    assert (tmp_path / "log.csv").read_text("utf-8-sig").splitlines() == [
        "Date,Type,Casino,Game,Trip,Hours,Buy-in,Cash-out,Won,Lost,Tips,Expenses,Comps,Net,"
        "Played in,Converted at,Before conversion,Description",
        "2026-01-01,Session,Old Mill,,,2.00,,,1000.00,,25.00,,60.00,1035.00,,,,",
        "2026-03-06,Session,old mill,DD,,1.33,500.00,200.00,,300.00,,40.00,,-340.00,,,,",
        "2026-03-07,Session,'@Baden,,,3.00,,,109.04,,,,,109.04,EUR,1.0850,100.50,",
        "2026-12-31,Session,Old Mill,,,0.00,,,0.00,,,,,0.00,,,,",
        "2026-03-02,Expense,,,Spring,,,,,,,420.00,,-420.00,,,,'=Flight",
        "2026-03-03,Comp,,,,,,,,,,,90.00,90.00,,,,Room",
    ]


def test_the_printout_has_wins_and_losses_apart_and_agrees_with_the_csv(tmp_path):
    words = printout(year_log(YEAR, 2026), LATER)
    assert cells(words.summary) == [
        ["Winning sessions", "2", "5.00", "$1,109.04"],
        ["Losing sessions", "1", "1.33", "−$300.00"],
        ["Sessions that broke even", "1", "", "$0.00"],
        ["Result at the tables", "4", "6.33", "$809.04"],
        ["Tips", "", "", "−$25.00"],
        ["Expenses", "", "", "−$460.00"],
        ["Comps", "", "", "$150.00"],
        ["Net", "", "", "$474.04"],
    ]
    months, casinos, sessions, costs = words.tables
    assert [row[0] for row in cells(months)] == ["January 2026", "March 2026", "December 2026", "Total"]
    assert [row[-1] for row in cells(casinos)] == ["$109.04", "$695.00", "−$330.00", "$474.04"]
    assert sessions.rows[2].remark == "Won 100.50 EUR, at 1 EUR = $1.085"
    assert cells(costs)[0] == ["2 Mar 2026", "Spring", "=Flight", "$420.00", "", "−$420.00"]
    assert not any(private in repr(words) for private in ("Backed off", "4,242", "5,555", "Savings", "30,000"))
    write_year_csv(YEAR, 2026, tmp_path / "log.csv")
    rows = csv.DictReader((tmp_path / "log.csv").read_text("utf-8-sig").splitlines())
    assert sum(F(row["Net"]) for row in rows) == F("474.04")


def test_a_journal_that_is_kept_in_euros_prints_no_dollars():
    words = printout(year_log([*YEAR, entry(5, 1, casino="Lucky $lots", result=5)], 2026), LATER, "EUR")
    texts = [
        text
        for table in (words.summary, *words.tables)
        for row in table.rows
        for text in (*row.cells.values(), row.remark)
    ]
    assert {text for text in texts if "$" in text} == {"Lucky $lots"}
    assert ("in EUR" in words.subtitle, cells(words.summary)[-1][-1]) == (True, "479.04")


def test_importing_the_csv_finds_nothing_new(tmp_path):
    cost = entry(4, 1, kind=EntryKind.COST, tips=5, expenses=33, comps=50).at_rate("GBP", F("1.2711"))
    chips = entry(4, 2, hours=F(17, 8), buy_in=333, cash_out=0, tips=7, result=-326).at_rate("EUR", F("1.0853"))
    entries = [*YEAR, cost, chips]
    write_year_csv(entries, 2026, tmp_path / "log.csv")
    read = read_journal(LogFile.at(tmp_path / "log.csv"))
    compared = compare(read, list(map(as_record, entries)), "log.csv")
    assert [status for _, status in compared.rows] == [RowStatus.KNOWN] * 8


def test_empty_columns_and_tables_are_left_out_and_an_unfinished_year_is_told():
    log = year_log([entry(5, 1, result=-10)], 2026)
    _, sessions = printout(log, LATER).tables
    assert [column.heading for column in sessions.columns] == ["Date", "Lost", "Net"]
    assert "before the year was over" in printout(log, date(2026, 12, 30)).subtitle
    assert "before" not in printout(log, LATER).subtitle


_CENTS = st.integers(0, 9999).map(lambda cents: F(cents, 100))


@given(st.lists(st.tuples(_CENTS, _CENTS, _CENTS, st.booleans(), st.integers(1, 30_000)), min_size=1, max_size=6))
def test_every_row_and_every_total_adds_up_as_it_is_printed(typed):
    entries = [
        entry(
            1 + rate % 3, 1, hours=F(rate, 997), result=out - buy + tips * in_chips, buy_in=buy, cash_out=out, tips=tips
        ).at_rate("EUR", F(rate, 10_000))
        for buy, out, tips, in_chips, rate in typed
    ]
    log = year_log(entries, 2026)
    for table in printout(log, LATER).tables:
        *rows, total = ({name: cell or "0" for name, cell in row.cells.items()} for row in table.rows)
        for name in ("Hours", "Won", "Lost", "Tips", "Net"):
            assert sum(parse_money(row.get(name, "0")) for row in rows) == parse_money(total.get(name, "0"))
        for row in rows:
            won, lost, tips, net = (parse_money(row.get(name, "0")) for name in ("Won", "Lost", "Tips", "Net"))
            assert won - lost - tips == net
    for printed, exact in zip(log.sessions, sorted(entries, key=lambda each: each.date), strict=True):
        assert abs(printed.result - exact.result) <= F(1, 200)
        assert round(printed.hours * 60) == round(exact.hours * 60)


def test_a_year_of_transfers_alone_and_a_missing_folder_are_refused(tmp_path):
    assert years_of(YEAR) == [2025, 2026]
    with pytest.raises(InputError, match="no sessions or costs in 2027, only in 2025 and 2026"):
        write_year_csv(YEAR, 2027, tmp_path / "log.csv")
    with pytest.raises(InputError, match="Cannot write"):
        write_year_csv(YEAR, 2026, tmp_path / "missing" / "log.csv")
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("years", "wanted"), [([2025, 2026, 2027], 2026), ([2027], 2027), ([2019, 2022], 2022), ([2025, 2027], 2027)]
)
def test_the_year_offered_is_last_year_or_the_nearest(years, wanted):
    assert likeliest_year(years, LATER) == wanted
