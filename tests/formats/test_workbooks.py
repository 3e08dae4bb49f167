import openpyxl
import pytest
from odf import opendocument, table, text

from trainer.base.errors import InputError
from trainer.formats import files
from trainer.formats.workbook import read_contents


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


def test_a_formula_without_a_result_is_no_blank(path):
    save(path, [["TC", "Units"], ["0", "1"], ["2", "=B2*4"]])
    with pytest.raises(InputError, match=r"row 3, cell 2.*formula saved without its result"):
        files.read_ramp(files.open_file(path))
