import os
from datetime import date, datetime, time, timedelta

import openpyxl
import pytest
from odf import opendocument, table, text

from trainer.base.errors import InputError
from trainer.formats import files
from trainer.formats.sheets.opening import read_contents
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal
from trainer.library.setup import Setup


def save(path, rows, merged=()):
    """Each merged range is a row and a column from 0, and its height and width."""
    if path.suffix == ".xlsx":
        book = openpyxl.Workbook()
        for row in rows:
            book.active.append([cell or None for cell in row])
        for top, left, down, across in merged:
            book.active.merge_cells(None, top + 1, left + 1, top + down, left + across)
    else:
        book, sheet = opendocument.OpenDocumentSpreadsheet(), table.Table(name="Sheet")
        spans = {
            (top, left): {"numberrowsspanned": down, "numbercolumnsspanned": across}
            for top, left, down, across in merged
        }
        for top, row in enumerate(rows):
            sheet.addElement(line := table.TableRow())
            for left, cell in enumerate(row):
                if cell.startswith("="):
                    line.addElement(table.TableCell(formula=f"of:{cell}"))
                elif cell:
                    shown = {"stringvalue": ""} if cell.startswith("#") else {}  # as LibreOffice saves an error
                    line.addElement(made := table.TableCell(valuetype="string", **shown, **spans.get((top, left), {})))
                    made.addElement(text.P(text=cell))
                else:
                    line.addElement(table.CoveredTableCell())
        book.spreadsheet.addElement(sheet)
    book.save(str(path))
    return path


@pytest.fixture(params=["xlsx", "ods"])
def path(request, tmp_path):
    return tmp_path / f"mine.{request.param}"


def test_merged_plays_fill_their_cells_and_a_title_does_not(path):
    rows = [["Surrender", "", ""], ["", "2", "3"], ["13", "Stand", ""], ["14", "", ""]]
    source = files.open_file(save(path, rows, [(0, 0, 1, 3), (2, 1, 2, 2)]))
    assert [row.text for row in source.rows] == ["Surrender", "2 3", "13 Stand Stand", "14 Stand Stand"]


def test_a_merged_bet_or_tag_holds_for_each_count_or_card(path):
    save(path, [["TC", "Units"], ["0", "1"], ["1", ""], ["2", "4"]], [(1, 1, 2, 1)])
    assert str(files.read_ramp(files.open_file(path)).ramp) == "0:1,1:1,2:4"
    tags = ["+1", "", "", "", "", "0", "", "", "-1", ""]
    save(path, [list("23456789TA"), tags], [(1, 0, 1, 5), (1, 5, 1, 3), (1, 8, 1, 2)])
    assert [row.text for row in files.open_file(path).rows][1] == "+1 +1 +1 +1 +1 0 0 0 -1 -1"


@pytest.mark.parametrize("error", ["#REF!", "#DIV/0!", "#N/A"])
def test_an_error_cell_is_named(path, error):
    save(path, [["Hand", "2", "3"], ["12", "H", error]])
    with pytest.raises(InputError, match=f"row 2, cell 3: C2 shows the error {error}"):
        files.open_file(path)
    assert read_contents(path)["Sheet"].rows[1][2] == error  # which is what the journal sees


READERS = {
    "chart": lambda source: files.read_chart(source, Setup.default()),
    "ramp": files.read_ramp,
    "system": files.read_system,
}
UPCARDS = "Hard,2,3,4,5,6,7,8,9,10,A"


def rows_in(lines):
    return [line.split(",") for line in lines.split(";")]


@pytest.mark.parametrize(
    ("kind", "lines", "cell"),
    [
        ("ramp", "TC,Units;0,1;2,=B2*4", "B3"),
        ("ramp", "TC,Units;0,1;1,2;=A3+1,=B3*2", "A4"),
        ("ramp", "TC,Units;0,1;2,4;Leave below,=A2-1", "B4"),
        ("chart", f"{UPCARDS};12,H,H,S,S,S,H,H,H,H,H;Insurance,=1+2", "B3"),
        ("chart", f"{UPCARDS};12,H,H,S,S,S,H,H,H,H,H;13,S,S,S,S,S,H,H,H,H,=J3", "K3"),
        ("chart", f"{UPCARDS};7,H,H,H,H,H,H,H,H,H,H;=A2+1,H,H,H,H,H,H,H,H,H,H", "A3"),
        ("chart", "Play,Index,Action;16 v 10,0,Stand;15 v 10,=B2+4,Stand", "B3"),
        ("system", "Card,Tag;2-6,1;7-9,0;10,-1;A,=B4", "B5"),
        ("system", "Card,Tag;2-6,1;7-9,0;10,-1;A,-1;Divisor,=1/2", "B6"),
    ],
)
def test_a_formula_without_a_result_is_named_where_it_would_be_read(path, kind, lines, cell):
    source = files.open_file(save(path, rows_in(lines)))
    with pytest.raises(InputError, match=f"cell {cell} holds a formula saved without its result"):
        READERS[kind](source)
    assert not source.account.is_waiting


def test_a_formula_without_a_result_does_no_harm_beside_a_ramp(path):
    source = files.open_file(save(path, rows_in("TC,Units,Bet;0,1,=B2*25;2,4,=B3*25;Total,=B2+B3")))
    assert str(files.read_ramp(source).ramp) == "0:1,2:4"
    assert files.unused_parts(source)[-1] == "row 4: 'Total (a formula with no saved result)'"


@pytest.mark.parametrize(
    ("lines", "cell"),
    [
        ("Date,Hours,Buy-in,Rebuy,Cash-out;2026-03-06,2,500,=2*500,1200", "D2"),
        ("Date,Hours,Win,Loss;2026-03-06,2,700,=2*500", "D2"),
        ("Date,Hours,Result;2026-03-06,2,700;=A2+1,=B2,=-1000", "A3"),
        ("Date,Hours,Win,=Z1;2026-03-06,2,700,1000", "D1"),
        ("=Z1,Hours,Result;2026-03-06,2,700", "A1"),
    ],
)
def test_the_journal_names_a_formula_without_a_result(path, lines, cell):
    with pytest.raises(InputError, match=f"cell {cell} holds a formula saved without its result"):
        read_journal(LogFile.at(save(path, rows_in(lines))))


def test_the_journal_needs_no_result_for_a_total_a_spare_row_or_an_unused_column(path):
    save(path, rows_in("Date,Hours,Result,So far;2026-03-06,2,-300,=C2;,,=E3-F3;Total,=SUM(B2:B3),=SUM(C2:C3)"))
    assert [entry.result for entry in read_journal(LogFile.at(path)).entries] == [-300]


def test_an_ods_duration_of_more_than_a_day_gives_its_hours(tmp_path):
    book = opendocument.load(save(tmp_path / "mine.ods", rows_in("Date,Result,Hours;2026-03-06,5")))
    book.getElementsByType(table.TableRow)[1].addElement(table.TableCell(valuetype="time", timevalue="PT26H30M00S"))
    book.save(str(tmp_path / "mine.ods"))
    assert [entry.hours for entry in read_journal(LogFile.at(tmp_path / "mine.ods")).entries] == [26.5]


@pytest.mark.skipif(os.name != "posix", reason="only POSIX has these permissions")
def test_an_export_is_as_readable_as_any_new_file(tmp_path):
    (tmp_path / "plain").touch()
    files.write_system(Setup.default().system, tmp_path / "out.csv")
    assert (tmp_path / "out.csv").stat().st_mode == (tmp_path / "plain").stat().st_mode


@pytest.mark.parametrize("is_from_1904", [False, True])
def test_the_format_of_a_number_says_whether_it_is_a_date_or_a_time(tmp_path, is_from_1904):
    cells = {
        "d mmm yy": date(2026, 3, 6),
        "[$-409]m/d/yy h:mm AM/PM;@": datetime(2026, 3, 6, 19, 30),
        "h:mm": time(2, 30),
        "[hh]:mm": timedelta(hours=26, minutes=20),
        '0.0 "hours"': 2.5,
        r"0.0\h": 2.5,
        "[Red]#,##0.00 [$USD];[Magenta]-0": -640.0,
    }
    book = openpyxl.Workbook()
    if is_from_1904:
        book.epoch = datetime(1904, 1, 1)
    for column, (code, value) in enumerate(cells.items(), 1):
        book.active.cell(1, column, value).number_format = code
    book.save(tmp_path / "mine.xlsx")
    assert read_contents(tmp_path / "mine.xlsx")["Sheet"].rows == {0: list(cells.values())}
