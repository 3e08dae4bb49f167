import csv
import io
from datetime import date, datetime, time, timedelta
from fractions import Fraction
from pathlib import Path

import openpyxl
import pytest
from odf import opendocument, table, text

from trainer.base.errors import InputError
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.dates import DateOrder
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal

SAMPLE = Path(__file__).parents[2] / "samples" / "journal.csv"
MARCH_6 = date(2026, 3, 6)


def read(content, order=None):
    return read_journal(LogFile("log.csv", content), LogChoices(dates=order))


def one(**cells):
    """The entry of a row that has these cells in place of the usual ones. None leaves a column out."""
    cells = {"Date": "2026-03-06", "Hours": "2", "Result": "100"} | cells
    file = io.StringIO()
    csv.writer(file).writerows(zip(*(pair for pair in cells.items() if pair[1] is not None), strict=True))
    [entry] = read(file.getvalue()).entries
    return entry


def figures(reading):
    return [(entry.date, entry.hours, entry.result) for entry in reading.entries]


def test_the_sample_is_read_whole():
    reading = read_journal(LogFile.at(SAMPLE))
    assert [(e.casino, e.game, e.hours, e.buy_in, e.result, e.expected, e.notes) for e in reading.entries] == [
        ("Riverside", "6D H17", 2.5, 1000, 640, 100, "good cut"),
        ("Riverside", "6D H17", 4, 2000, -1175, 160, ""),
        ("Old Mill", "DD", 1.25, 500, 212.5, 75, "crowded, slow dealer"),
        ("Old Mill", "DD", 3, 1500, 600, 180, ""),
    ]
    assert reading.remarks == ["Row 1 was not used: Blackjack log 2026", "Row 8 was not used: Total, 10.75"]


@pytest.mark.parametrize(
    ("amount", "spellings"),
    [
        (-640, ["($640)", "$(640.00)", "-$640", "$-640", "640-", "−640", "- 640 USD", "(640,00 €)", "-640,- €"]),
        (Fraction("-1250.5"), ["-1.250,50 €", "-1 250,50", "-1\u202f250,5", "CHF -1'250.50", "-1,250.50", "-1250,5"]),
        (1250, ["1,250", "$1,250", "1.250 €", "+1250", "1.25k", "1.25E+03", "'1250", "£1,250.00", "1250."]),
        (1250000, ["1.250.000", "1,250,000", "12,50,000"]),
        (0, ["$ -", "even", "0,00"]),
    ],
)
def test_money(amount, spellings):
    assert {each: one(Result=each).result for each in spellings} == dict.fromkeys(spellings, amount)


def test_the_other_figures_settle_a_point_before_three_digits():
    assert one(Result="1.250", Hours="2,5").result == 1250
    assert one(Result="712.500", Hours="2.5").result == 712.5


@pytest.mark.parametrize(
    "hours", ["2.5", "2,5", "2:30", "02:30:00", "2h30", "2h 30m", "2 hours 30 minutes", "150 min", "2½", "2.5 hrs",
              "2.500", "2.5E+00", "２．５", "PT2H30M", "23:00-01:30", "7pm to 9:30pm"]
)  # fmt: skip
def test_hours(hours):
    assert one(Hours=hours).hours == 2.5


@pytest.mark.parametrize(
    ("start", "end"),
    [("22:30", "1:00"), ("10:30 PM", "1 a.m."), ("2230", "0100"), ("22h30", "01h00"), ("21:30", "24:00"),
     ("9:30pm", "midnight"), ("11:00", "1:30 pm"), ("2026-03-06 22:30", "2026-03-07 01:00"), ("19.30", "22.00")],
)  # fmt: skip
def test_start_and_end_times(start, end):
    assert one(Hours=None, Start=start, End=end).hours == 2.5


@pytest.mark.parametrize(
    "day", ["2026/03/06", "2026-3-6", "6 March 2026", "Mar 6, 2026", "6-Mar-26", "Friday, March 6th 2026", "46087",
            "20260306", "2026-03-06T23:30:00-08:00", "2026.03.06"]
)  # fmt: skip
@pytest.mark.parametrize("order", [None, DateOrder.DAY_FIRST])
def test_dates_that_leave_no_doubt(day, order):
    assert read(f"Date;Hours;Result\n{day};1;5", order).entries[0].date == MARCH_6


def test_the_order_of_day_and_month_holds_for_the_whole_file():
    def first(*days, order=None, heading="Date"):
        return read(f"{heading},Hours,Net\n" + "".join(f"{day},1,5\n" for day in days), order).entries[0].date

    assert first("06/03/2026", "21/03/2026") == first("3/6/26", "3/21/26") == MARCH_6
    assert first("6.3.26", order=DateOrder.DAY_FIRST) == first("6/3/26", heading="Date (dd/mm/yy)") == MARCH_6
    assert first("03/03/2026") == date(2026, 3, 3)
    with pytest.raises(DoubtError, match=r"row 3: Which day is 06/03/2026.* day-first .6 March 2026.* .3 June 2026"):
        first("2026-03-21", "06/03/2026")
    with pytest.raises(InputError, match=r"row 3: 3/21/2026 .* from 21/3/2026 in row 2"):
        first("21/3/2026", "3/21/2026")
    with pytest.raises(InputError, match="may start with its year"):
        first("26-03-06", "26-03-21")
    with pytest.raises(InputError, match=r"row 2: .* when it is read month-first"):
        first("21/3/2026", order=DateOrder.MONTH_FIRST)


@pytest.mark.parametrize(
    "content",
    [
        "Session Date\tVenue\tHrs Played\tWin/Loss ($)\n2026-03-06\tX\t2.5\t-640",
        "Datum;Spielbank;Dauer;Gewinn/Verlust\n2026-03-06;X;2,5;-640,00",
        "date,location,duration_min,won,lost\n2026-03-06,X,150,,640",
        "Date,Casino,Hours,Minutes,Profit,Loss\n2026-03-06,X,2,30,0,(640)",
        "Date,Casino,Time,W/L,Amount\n2026-03-06,X,2:30,L,640",
        "Day,Date,Casino,In,Out,+/-\nFri,2026-03-06,X,23:00,01:30,-640",
        "Date,Casino,Time in,Time out,In,Out\n2026-03-06,X,23:00,01:30,1000,360",
        "Date,Casino,Hours,Start,End\n2026-03-06,X,2.5,1000,360",
        "Date,Casino,Hours,BuyIn,Rebuys,CashOut\n2026-03-06,X,2.5,500,500,360",
        "Start,End,Casino,P&L\n2026-03-06 23:00,2026-03-07 01:30,X,-640",
        "Date,Casino,Total hours,Hours,Total profit,Net,Result (units),Win/hr\n2026-03-06,X,9,2.5,1,-640,2,3",
        "Date,Casino,Hours,Result\n2026-01-01,Opening bankroll,,\n2026-03-06,X,2.5,-640\n,Hourly rate,,-256",
        "Date,Casino,Hours,Result\n2026-03-06,X,2.5,-640\n\n,Casino,Hours,Result\n,X,2.5,-640",
        "Date,Time,Casino,Hours,Result\n2026-03-06,19:00,X,2.5,-640",
        "| Date | Casino | Hours | Result |\n|---|---|---|---|\n| 2026-03-06 | X | 2.5 | -640 |",
        "sep=;\n\nMy log\n;Date;Casino;Hours;Result\n;2026-03-06;X;2.5;-640\n;;;2.5;-640\n;;;;$0.00\nBankroll:;;;;9000",
    ],
)
def test_layouts(content):
    reading = read(content)
    assert (figures(reading), reading.entries[0].casino) == ([(MARCH_6, 2.5, -640)], "X")


def test_the_expectation_may_be_for_an_hour_or_for_the_session():
    for heading in ("EV/hr", "Hourly EV", "EV ($/h)", "Expected win per hour"):
        assert one(**{heading: "$40"}).expected == 80
    for heading in ("EV", "Session EV", "Expected ($)", "EV per session"):
        assert one(**{heading: "$40"}).expected == 40
    assert one(Hours="4", **{"SD per hour": "500"}).deviation == 1000
    assert one(EV="1.2%").expected is one(EV="").expected is None


def test_what_was_not_used_is_named():
    reading = read(
        "Date,Casino,Hours,Result,Mood,\nMarch 2026\n2026-03-06,Total Rewards,1,5,2,x\n2026-03-07,,,\n"
        "March total,,1,5\nDate,Hours,Result\n2026-04-01,2,7"
    )
    assert [entry.result for entry in reading.entries] == [5, 7]
    assert [remark.partition(" was")[0] for remark in reading.remarks] == [
        "The column “Mood”", "The column “Column 6”", "Row 2", "Row 4", "Row 5"
    ]  # fmt: skip


@pytest.mark.parametrize(
    ("row", "cause"),
    [
        ("2026-02-30,X,2,100,200,,", "'2026-02-30' is not a date"),
        ("2026-13-05,X,2,100,200,,", "is not a date"),
        ("32/03/26,X,2,100,200,,", "is not a date"),
        ("someday,,2,100,200,,", "is not a date"),
        ("2026-03-07,X,long,100,200,,", "under Hours, 'long'"),
        ("2026-03-07,X,-2,100,200,,", "hours must be from 0"),
        ("2026-03-07,X,,100,200,,", "needs its hours"),
        ("2026-03-07,X,2,100,,,", "needs a result"),
        ("2026-03-07,X,2,100,200,50,", "the result is $50, but the cash-out less the buy-in is $100"),
        ("2026-03-07,X,2,,,1.250,", "could be thousands or a decimal"),
        ("2026-03-07,X,2,,,#REF!,", "not an amount"),
        ("2026-03-07,X,2,,,1e99,", "cannot be more than"),
        ("2026-03-07,X,2,,,$1,000,fine", "more cells than there are headings"),
        ('2026-03-07,X,2,,,5,"open\n2026-03-08,X,2,,,5,', "quotation mark"),
        ("2026-03-07,X,10:00-2:00,,,5,", "add am and pm"),
    ],
)
def test_a_bad_row_names_itself(row, cause):
    with pytest.raises(InputError, match=r"^log\.csv, row 3: ") as refusal:
        read(f"Date,Casino,Hours,Buy-in,Cash-out,Result,Notes\n2026-03-06,X,1,0,5,5,\n{row}")
    assert cause in str(refusal.value)


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        ("", "no row of headings"),
        ("Date,Casino,Hours\n2026-03-06,X,1", "no column holds the result"),
        ("Date,Casino,Hours,Result\n,X,2,100", "row 2: it has no date"),
        ("Date,Amount\n2026-03-06,5", "no column holds the hours"),
        ("Date,Hours,Result,Result\n2026-03-06,1,5,6", "“Result” and “Result .2.” could each be"),
        ("Date,Hours,Result\n" + "1,1,1\n" * 20_001, "more than 20,000 rows"),
    ],
    ids=range(6),
)
def test_a_file_that_is_no_journal_is_refused(content, cause):
    with pytest.raises(InputError, match=cause):
        read(content)


def test_a_workbook_with_typed_cells_and_several_sheets(tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Summary", 5])
    march, april = book.create_sheet("March"), book.create_sheet("April")
    march.append(["Date", "Hours", "Result", "Notes"])
    march.append([datetime(2026, 3, 6), time(2, 30), 0.1 + 0.2, '"quoted" – *so*\nnext'])
    march.append([None, timedelta(hours=26, minutes=20), -1250])
    march.merge_cells("A2:A3")
    april.append(["Date", "Start", "End", "Result"])
    april.append([date(2026, 4, 1), time(22), time(1, 15), 5])
    book.save(tmp_path / "log.xlsx")
    reading = read_journal(LogFile.at(tmp_path / "log.xlsx"))
    assert figures(reading) == [
        (MARCH_6, 2.5, Fraction(3, 10)), (MARCH_6, Fraction(79, 3), -1250), (date(2026, 4, 1), 3.25, 5)
    ]  # fmt: skip
    assert reading.entries[0].notes == '"quoted" – *so*\nnext'
    assert [remark[:30] for remark in reading.remarks] == ["The sheet 'Sheet' was not used"]


def test_an_ods_file_with_typed_cells(tmp_path):
    document, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Log")
    headings, *rows = (table.TableRow() for _ in range(3))
    for heading in ("Date", "Hours", "Result"):
        headings.addElement(cell := table.TableCell(valuetype="string"))
        cell.addElement(text.P(text=heading))
    sheet.addElement(headings)
    for row, duration in zip(rows, ("PT02H30M00S", "PT26H00M00S"), strict=True):
        row.addElement(table.TableCell(valuetype="date", datevalue="2026-03-06"))
        row.addElement(table.TableCell(valuetype="time", timevalue=duration))
        row.addElement(table.TableCell(valuetype="currency", value="-1250.5"))
        sheet.addElement(row)
    document.spreadsheet.addElement(sheet)
    document.save(tmp_path / "log.ods")
    assert figures(read_journal(LogFile.at(tmp_path / "log.ods"))) == [
        (MARCH_6, 2.5, -1250.5), (MARCH_6, 26, -1250.5)
    ]  # fmt: skip


@pytest.mark.parametrize(
    "content",
    [
        "Date,Casino,Result\n2026-03-06,X,-640\nTotal,,-640",
        "Date,Time,Result\n2026-03-06,19:00,-640",
        "Date,Casino,Buy-in,Cash-out,EV per hour\n2026-03-06,X,1000,360,25\n\nDate,Amount\n2026-03-07,30",
    ],
)
def test_a_log_without_hours_is_read_with_a_remark(content):
    reading = read(content)
    assert figures(reading) == [(MARCH_6, 0, -640)]
    assert reading.entries[0].expected is None
    assert reading.remarks[0].startswith("No column holds the hours")


def test_daily_sums_beside_the_sessions_are_not_counted_again():
    reading = read("Date,Result\n2026-03-06,5\n\nDate,Casino,Hours,Result\n2026-03-06,X,1,5")
    assert figures(reading) == [(MARCH_6, 1, 5)]
    assert "row 1 was not used" in reading.remarks[0]
