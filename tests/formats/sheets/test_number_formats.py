"""A currency that is only in a cell's format counts in a log as it does in text, and nowhere else."""

from fractions import Fraction

import openpyxl
import pytest
from odf import opendocument, table, text
from openpyxl.formatting.rule import Rule
from openpyxl.styles import NamedStyle
from openpyxl.styles.differential import DifferentialStyle
from openpyxl.styles.numbers import BUILTIN_FORMATS, NumberFormat

from trainer.base.errors import InputError
from trainer.formats import files
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal

EUROS = LogChoices(rates={"USD": Fraction(1), "EUR": Fraction(2)})


def xlsx(folder, rows, book=None):
    """A cell is a text, or a number with its format."""
    book = book or openpyxl.Workbook()
    for number, row in enumerate(rows, 1):
        for column, cell in enumerate(row, 1):
            value, code = (cell, "General") if isinstance(cell, str) else cell
            book.active.cell(number, column, value).number_format = code
    book.save(folder / "mine.xlsx")
    return folder / "mine.xlsx"


def ods(folder, rows):
    """A cell is a text, or a number with what it shows and its attributes."""
    book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet")
    for row in rows:
        sheet.addElement(line := table.TableRow())
        for cell in row:
            if isinstance(cell, str):
                made = table.TableCell(valuetype="string")
            else:
                made = table.TableCell(value=cell[0], **{"valuetype": "currency", **cell[2]})
            made.addElement(text.P(text=cell if isinstance(cell, str) else cell[1]))
            line.addElement(made)
    book.spreadsheet.addElement(sheet)
    book.save(str(folder / "mine.ods"))
    return folder / "mine.ods"


def log_of(*results):
    return [["Date", "Result"], *([f"2026-03-{day:02}", result] for day, result in enumerate(results, 1))]


def results(path, choices):
    return [entry.result for entry in read_journal(LogFile.at(path), choices).entries]


def assert_asked_and_converted(path, code):
    """The log has 100 dollars, and then 100 of the other."""
    with pytest.raises(DoubtError, match=f"amounts are in ({code} and USD|USD and {code})"):
        read_journal(LogFile.at(path))
    assert results(path, LogChoices(rates={"USD": Fraction(1), code: Fraction(3)})) == [100, 300]


@pytest.mark.parametrize(
    ("written", "code"),
    [
        ("#,##0.00\\ [$€-407];[Red]\\-#,##0.00\\ [$€-407]", "EUR"),
        ("[$€-x-euro2]\\ #,##0", "EUR"),
        ("#,##0 €", "EUR"),
        ('General" euros"', "EUR"),
        ('[=0]"-";[$€-2]0', "EUR"),
        ('"£"#,##0', "GBP"),
        ('[$-409]"£"#,##0', "GBP"),
        ('_-"£"* #,##0.00_-;\\-"£"* #,##0.00_-;_-"£"* "-"??_-;_-@_-', "GBP"),
        ("[$KRW]\\ #,##0", "KRW"),
        ("[$₩-412]#,##0", "KRW"),
        ('#,##0"원"', "KRW"),
        ("#,##0.00\\ [$TRY];\\-#,##0.00\\ [$TRY]", "TRY"),
        ("[$R-1C09]\\ #,##0.00", "ZAR"),
        ("[$HK$-C04]#,##0", "HKD"),
        ("\\C\\H\\F\\ #,##0", "CHF"),
        ('"$"#,##0" CAD"', "CAD"),
    ],
)
def test_a_currency_in_an_xlsx_format_is_asked_about(tmp_path, written, code):
    assert_asked_and_converted(xlsx(tmp_path, log_of((100, "$#,##0"), (100, written))), code)


@pytest.mark.parametrize(
    ("shown", "said", "code"),
    [
        ("100,00 €", {"currency": "EUR"}, "EUR"),
        ("", {"currency": "KRW"}, "KRW"),
        ("$100.00", {"currency": "CAD"}, "CAD"),
        ("100", {"currency": "TRY"}, "TRY"),
        ("£100", {}, "GBP"),
        ("100 €", {"valuetype": "float"}, "EUR"),
    ],
)
def test_the_currency_of_an_ods_cell_is_asked_about(tmp_path, shown, said, code):
    assert_asked_and_converted(ods(tmp_path, log_of((100, "$100", {"currency": "USD"}), (100, shown, said))), code)


@pytest.mark.parametrize(
    "written",
    [
        *(BUILTIN_FORMATS[number] for number in (0, 4, 5, 6, 7, 8, 11, 42, 44)),
        "[$-409]#,##0",
        "[Red][>5]#,##0;[Color10]0",
        "_-* #,##0.00\\ _€_-;\\-* #,##0.00\\ _€_-",  # it only leaves room for the sign
        '0.0,"K"',
        '0" won";0" lost"',
    ],
)
def test_other_formats_name_no_currency(tmp_path, written):
    reading = read_journal(LogFile.at(xlsx(tmp_path, log_of((100, written)))))
    assert (reading.currencies, [entry.result for entry in reading.entries]) == ([], [100])


def test_named_and_conditional_styles_are_not_taken_for_those_of_cells(tmp_path):
    book = openpyxl.Workbook()
    book.add_named_style(NamedStyle("Pounds", number_format='"£"0'))
    conditional = DifferentialStyle(numFmt=NumberFormat(165, '"¥"0'))
    book.active.conditional_formatting.add("D1", Rule("expression", formula=["FALSE"], dxf=conditional))
    assert_asked_and_converted(xlsx(tmp_path, log_of((100, "$0"), (100, "€0")), book), "EUR")


def test_the_figure_is_read_as_a_number_whatever_its_format_shows(tmp_path):
    path = xlsx(tmp_path, log_of((1.125, "[$€-407]#,##0"), (-1250.5, "$#,##0"), "$1.000,25"))
    assert results(path, EUROS) == [Fraction("2.24"), Fraction("-1250.5"), Fraction("1000.25")]


def test_a_bare_figure_goes_by_the_formats_in_its_row(tmp_path):
    rows = [["Date", "Buy-in", "Cash-out"], ["2026-03-01", (100, "€0"), (150, "0")]]
    assert results(xlsx(tmp_path, [*rows, ["2026-03-02", (100, "$0"), (150, "0")]]), EUROS) == [100, 50]


def test_each_repeat_of_an_ods_cell_has_its_currency(tmp_path):
    twice = (100, "", {"currency": "EUR", "numbercolumnsrepeated": 2})
    rows = [["Date", "Table limit", "Result"], ["2026-03-01", twice], ["2026-03-02", "", "$100"]]
    assert results(ods(tmp_path, rows), EUROS) == [200, 100]


def test_true_is_no_amount_in_any_format(tmp_path):
    with pytest.raises(InputError, match="not an amount"):
        results(xlsx(tmp_path, log_of((5, "€0"), (6, "€0"), (True, "€0"))), EUROS)


def test_a_ramp_sees_plain_numbers(tmp_path):
    path = xlsx(tmp_path, [["TC", "Units"], ["0", (1, "[$€-407]0.00")], ["2", (4.5, "$0")]])
    assert [row.text for row in files.open_file(path).rows] == ["TC Units", "0 1", "2 4.5"]


def test_a_row_without_a_format_among_euros_is_asked_about(tmp_path):
    path = xlsx(tmp_path, log_of((100, "General"), (50, "[$€-407]0"), (20, "[$€-407]0")))
    with pytest.raises(DoubtError, match="--rate EUR=X"):
        results(path, LogChoices())
    assert results(path, EUROS) == [100, 100, 40]
