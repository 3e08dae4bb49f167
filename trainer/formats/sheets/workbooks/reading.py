"""A workbook's visible sheets: calamine's values, with the marks that were noted while it was measured."""

import io
import zipfile
from collections.abc import Sequence
from itertools import product

from python_calamine import CalamineSheet, CalamineWorkbook, CellError, SheetVisibleEnum

from trainer.base.errors import InputError
from trainer.formats.sheets.allowance import check_time, time_allowed
from trainer.formats.sheets.spreadsheet import ErrorText, FileError
from trainer.formats.sheets.workbooks.filled import Sheet, SheetFiller
from trainer.formats.sheets.workbooks.footprint import Footprint, SheetMarks
from trainer.formats.sheets.workbooks.ods import CONTENT, OdsSurvey
from trainer.formats.sheets.workbooks.parts import Parts
from trainer.formats.sheets.workbooks.xlsx import XlsxSurvey

_LONGEST_TITLE = 100


def read_sheets(name: str, data: bytes, most_rows: int) -> dict[str, Sheet]:
    footprint, repacked, filler = Footprint(name), io.BytesIO(), SheetFiller(name, most_rows)
    sheets: dict[str, Sheet] = {}
    try:
        with (
            zipfile.ZipFile(io.BytesIO(data)) as archive,
            zipfile.ZipFile(repacked, "w", zipfile.ZIP_DEFLATED, compresslevel=1) as target,
        ):
            parts = Parts(name, archive, target)
            is_ods = CONTENT in parts
            (OdsSurvey if is_ods else XlsxSurvey)(parts, footprint).run()
        repacked.seek(0)
        with time_allowed(name), CalamineWorkbook.from_filelike(repacked) as workbook:
            if len({title[:_LONGEST_TITLE] for title in workbook.sheet_names}) != len(footprint.marks):
                raise ValueError("its sheets do not each have a name of their own")
            for each, marks in zip(workbook.sheets_metadata, footprint.marks, strict=True):
                check_time()
                if each.visible == SheetVisibleEnum.Visible:
                    read = workbook.get_sheet_by_name(each.name, load_merged_cells=not is_ods)
                    sheet = sheets[each.name[:_LONGEST_TITLE]] = _filled(filler, read, marks)
                    filler.finish(sheet, marks.merged if is_ods else read.merged_cell_ranges)
        if not sheets:
            raise ValueError("it has no visible sheet")
    except (InputError, KeyboardInterrupt, SystemExit):
        raise
    except BaseException as error:  # a panic in calamine is no Exception
        raise FileError(f"{name} is not a readable xlsx or ods spreadsheet: {str(error)[:200]}") from None
    return sheets


def _filled(filler: SheetFiller, read: CalamineSheet, marks: SheetMarks) -> Sheet:
    sheet = Sheet()
    rows: Sequence[Sequence[object]] = read.to_python(skip_empty_area=False, preserve_errors=True)
    for number, row in enumerate(rows):
        for column, value in enumerate(row):
            if isinstance(value, CellError):
                filler.put(sheet, (number, column), ErrorText(value.value or "#ERROR!"))
            elif value != "":
                filler.put(sheet, (number, column), value)
    for (top, left), down, across, mark in marks.cells:
        for cell in product(range(top, top + down), range(left, left + across)):
            filler.put(sheet, cell, mark)
    for (top, left), down, across, label in marks.labels:
        for cell in product(range(top, top + down), range(left, left + across)):
            sheet.label(cell, label)
    return sheet
