"""Small files that stand for huge ones are refused, and ordinary files with much empty or hidden space are read."""

import re
import zipfile
from datetime import date
from itertools import count
from types import SimpleNamespace

import pytest
from python_calamine import CalamineWorkbook

from trainer.base.errors import InputError
from trainer.base.money import parse_money
from trainer.base.numbers import exact, parse_number
from trainer.formats import files
from trainer.formats.sheets import allowance
from trainer.formats.sheets.opening import read_contents
from trainer.formats.sheets.workbooks import parts, reading
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal
from trainer.library.setup import Setup


def xlsx(*sheets, strings="", about="", hidden=(), prolog=""):
    states = ['state="hidden"' * (n in hidden) for n in range(len(sheets))]
    listed = "".join(f'<sheet name="S{n}" r:id="r{n}" {state}/>' for n, state in enumerate(states))
    links = "".join(f'<Relationship Id="r{n}" Target="worksheets/{n}.xml"/>' for n in range(len(sheets)))
    return {
        "xl/workbook.xml": f'<workbook xmlns:r="r"><sheets>{listed}</sheets>{about}</workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst>{strings}</sst>",
    } | {f"xl/worksheets/{n}.xml": f"{prolog}<worksheet>{in_place(each)}</worksheet>" for n, each in enumerate(sheets)}


def in_place(sheet):
    rows, first, merged = sheet.partition("<mergeCell ")
    return f"<sheetData>{rows}</sheetData><mergeCells>{first}{merged}</mergeCells>"


def row(*cells):
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def ods(rows, hidden=""):
    style = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    tables = f'<table:table table:name="H" table:style-name="h">{hidden}</table:table>'
    tables += f'<table:table table:name="S0">{rows}</table:table>'
    return {"content.xml": f"<office:d>{style}<office:spreadsheet>{tables}</office:spreadsheet></office:d>"}


def ods_row(*cells, down=1, across=1):
    start, end = f'<table:table-cell table:number-columns-repeated="{across}"', "</table:table-cell>"
    made = "".join(
        f'{start} office:value-type="string"><text:p>{cell}</text:p>{end}' if cell else f"{start}/>" for cell in cells
    )
    return f'<table:table-row table:number-rows-repeated="{down}">{made}</table:table-row>'


def at(reference):
    return f'<row><c r="{reference}"><v>1</v></c></row>'


def styled(sheet, styles):
    return xlsx(sheet) | {"xl/styles.xml": f"<styleSheet>{styles}</styleSheet>"}


@pytest.fixture
def pack(tmp_path):
    def pack(contents, encoding="utf-8", method=zipfile.ZIP_DEFLATED):
        with zipfile.ZipFile(tmp_path / "mine.xlsx", "w", method) as archive:
            for name, xml in contents.items():
                archive.writestr(name, xml.encode(encoding))
        return tmp_path / "mine.xlsx"

    return pack


LONG = "x" * 30_000
RAMP = row("TC", "Units") + row(0, 1) + row(2, 4)
ODS_RAMP = ods_row("TC", "Units") + ods_row("0", "1") + ods_row("2", "4")
OVERSIZED = {
    "repeated cells": (ods(ods_row(LONG, down=4000, across=200)), "5 MB of text"),
    "repeated rows": (ods(ods_row("x", down=10**6)), "more than 5,000 rows"),
    "counted spaces": (ods(ods_row('x<text:s text:c="4000000000"/>')), "5 MB of text"),
    "a count of 5,000 digits": (ods(ods_row("x", down="9" * 5000)), "where a whole number belongs"),
    "a shared string": (xlsx('<row><c t="s"><v>0</v></c></row>' * 200, strings=f"<si><t>{LONG}</t></si>"), "5 MB of"),
    "a merged text": (xlsx(row(LONG) + row("", 1) * 200 + '<mergeCell ref="A1:A999"/>'), "5 MB of text"),
    "overlapping ranges": (xlsx(row(1) * 200 + '<mergeCell ref="A1:XFD1048576"/>' * 200), "5 MB of text"),
    "a far corner": (xlsx(RAMP + at("XFD1048576")), "4,000,000 cells, as far as XFD1048576"),
    "a far ods corner": (ods(ods_row("", down=9999) + ods_row("x", across=1000)), "as far as ALL10000"),
    "far cells on several sheets": (xlsx(*[at("ZZ5000")] * 2), "spreads over more than"),
    "a cell outside the rows": (xlsx('<c r="ZZZ1"/><row r="99"><c><v>1</v></c></row>'), "outside any row"),
    "a sheet in a sheet": (ods('<table:table table:name="T"/>'), "nested"),
    "styles": (styled(RAMP, f'<font><name val="{LONG}"/></font>' + "<xf/>" * 4000), "far more styles"),
    "number formats": (styled(RAMP, "<numFmt/>" * 70_001), "far more number formats"),
    "twin sheets": ({"content.xml": ods("")["content.xml"].replace('"H"', '"S0"')}, "a name of their own"),
    "other prefixes": ({"content.xml": ods(ODS_RAMP)["content.xml"].replace("office:", "o:")}, "unusual prefixes"),
    "a panic in calamine": (
        styled('<row><c s="0"><v>-1e300</v></c></row>', '<cellXfs><xf numFmtId="14"/></cellXfs>'),
        "not a readable",
    ),
    "sheets": (xlsx(*[""] * 1001), "more than 1,000 sheets"),
    "attributes": (xlsx("<row " + " ".join(f'a{n}=""' for n in range(6000)) + "/>"), "far more attributes"),
    "a long attribute": (xlsx(f'<c a="{LONG * 100}"/>'), "far longer"),
    "a long cell": (xlsx(row(LONG * 10)), "far too long"),
    "nesting": (xlsx("<a>" * 5000 + "</a>" * 5000), "nested far too deeply"),
    "entities": (xlsx(row("&a;"), prolog='<!DOCTYPE worksheet [<!ENTITY a "x">]>'), "entities"),
    "xlsb": ({"xl/workbook.bin": ""}, "another format"),
    "a text document": ({"content.xml": "<text><table/></text>"}, "another kind of document"),
}


@pytest.mark.parametrize("name", OVERSIZED)
def test_an_oversized_workbook_is_refused_with_its_cause(pack, name):
    contents, cause = OVERSIZED[name]
    with pytest.raises(InputError, match=f"mine.xlsx.*{cause}"):
        files.open_file(pack(contents))


def shared(index):
    return f'<row><c t="s"><v>{index}</v></c></row>' * 2000


STRINGS = f"<si/><si><t>{LONG}</t></si>" + "<si><t>x</t></si>" * 9
COPIED_TOO_OFTEN = {
    "a shared string": xlsx(shared(1), strings=STRINGS),
    "a comment in its number": xlsx(shared("1<!---->0"), strings=STRINGS),
    "prefixed tags": xlsx(re.sub("<(/?)", r"<\1x:", shared(1)), strings=STRINGS),
    "ods cells": ods(ods_row(LONG, down=2000)),
    "ods sums": ods(ods_row("€", down=4000, across=200).replace('"string"', '"currency" office:value="1"')),
    "an ods formula": ods(ods_row("", down=2000).replace("/>", f' table:formula="{LONG}"/>')),
}


@pytest.mark.parametrize("name", COPIED_TOO_OFTEN)
def test_a_text_that_calamine_would_copy_too_often_never_reaches_it(pack, monkeypatch, name):
    monkeypatch.delattr(reading, "CalamineWorkbook")
    with pytest.raises(InputError, match="5 MB of text"):
        read_contents(pack(COPIED_TOO_OFTEN[name]))


def test_calamine_gets_the_part_that_was_measured_and_no_other(pack):
    others = {"XL/Worksheets/0.XML": xlsx(row("measured"))["xl/worksheets/0.xml"], "xl/workbook.bin": ""}
    assert read_contents(pack(xlsx(row("passed over")) | others))["S0"].rows == {0: ["measured"]}


def test_calamine_gets_no_hidden_ods_cells_nor_the_empty_ones_that_end_a_row(pack, monkeypatch):
    given = []

    def opened(file):
        given.append(zipfile.ZipFile(file).read("content.xml").decode())
        file.seek(0)
        return CalamineWorkbook.from_filelike(file)

    monkeypatch.setattr(reading, "CalamineWorkbook", SimpleNamespace(from_filelike=opened))
    assert list(read_contents(pack(ods(ods_row("", "é", "", "") + ods_row(""), hidden=ODS_RAMP)))) == ["S0"]
    assert given == [ods(ods_row("", "é") + ods_row())["content.xml"]]


def test_hidden_ods_sheets_have_a_limit_of_their_own(pack, monkeypatch):
    monkeypatch.setattr(parts, "MOST_ELEMENTS", 3000)
    rows = ods_row("x") * 900
    assert len(read_contents(pack(ods(rows, hidden=rows)))["S0"].rows) == 900
    with pytest.raises(InputError, match="too many cells"):
        read_contents(pack(ods("", hidden=rows * 2)))


def test_a_chart_sheet_and_a_stray_note_do_no_harm(pack):
    contents = xlsx("", RAMP + at("Z10000")) | {"xl/worksheets/0.xml": "<chartsheet><drawing/></chartsheet>"}
    assert [list(sheet.rows) for sheet in read_contents(pack(contents)).values()] == [[], [0, 1, 2, 9999]]


def test_only_a_packing_that_can_be_undone_in_pieces_is_opened(pack):
    with pytest.raises(InputError, match="packed in a way"):
        files.open_file(pack(xlsx(RAMP), method=zipfile.ZIP_BZIP2))


@pytest.mark.parametrize(
    ("limit", "cause"), [("LARGEST_UNPACKED", "once unpacked"), ("MOST_ELEMENTS", "too many cells")]
)
def test_the_visible_sheets_share_the_limits_on_unpacking(pack, monkeypatch, limit, cause):
    monkeypatch.setattr(parts, limit, {"LARGEST_UNPACKED": 15_000, "MOST_ELEMENTS": 3000}[limit])
    sheets = [f"<row>{'<c/>' * 2000}</row>"] * 2
    assert list(read_contents(pack(xlsx(*sheets, hidden=[1])))) == ["S0"]
    with pytest.raises(InputError, match=cause):
        read_contents(pack(xlsx(*sheets)))


ORDINARY = {
    "a styled cell far below": xlsx(RAMP + '<row r="10000"><c r="XFD10000" s="1"></c></row>'),
    "a false dimension": xlsx('<dimension ref="A1:XFD1048576"/>' + RAMP),
    "a long hidden sheet": xlsx(row("x") * 6000, RAMP, hidden=[0]),
    "a huge merged title": xlsx(RAMP + row("Good luck") + '<mergeCell ref="A4:XFD1048576"/>'),
    "a remark far below": xlsx(RAMP + row("Good luck").replace("<row>", '<row r="1048576">')),
    "a million styled rows": ods(ODS_RAMP + ods_row("", down=1_048_000, across=16_384)),
    "a long hidden ods sheet": ods(ODS_RAMP, hidden=ods_row(LONG, down=10**6, across=1000)),
}


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16"])
@pytest.mark.parametrize("name", ORDINARY)
def test_empty_and_hidden_space_costs_nothing(pack, name, encoding):
    assert str(files.read_ramp(files.open_file(pack(ORDINARY[name], encoding))).ramp) == "0:1,2:4"


def test_the_parts_of_an_xlsx_are_found_by_their_links(pack):
    contents = xlsx('<row><c t="s"><v>0</v></c></row>', strings="<si><r><t>a_x000D_</t></r><r><t>b</t></r></si>")
    moved = {name.replace("xl/", "book/").replace("sharedS", "s"): xml for name, xml in contents.items()}
    moved["_rels/.rels"] = '<Relationship Type="a/officeDocument" Target="/book/workbook.xml"/>'
    link = '<Relationship Type="a/sharedStrings" Target="../book/Strings.xml"/></R'
    moved["book/_rels/workbook.xml.rels"] = moved["book/_rels/workbook.xml.rels"].replace("</R", link)
    assert read_contents(pack(moved))["S0"].rows == {0: ["a\rb"]}


def test_a_journal_may_have_as_many_rows_in_a_workbook_as_in_text(pack):
    def journal(sessions):
        return LogFile.at(
            pack(ods(ods_row("Date", "Result") + ods_row("2026-03-06", "5", down=sessions)))
        ).spreadsheet()

    assert len(journal(19_999).sheets["S0"]) == 20_000
    with pytest.raises(InputError, match="more than 20,000 rows"):
        journal(20_000)


def test_an_empty_text_is_a_result_and_a_zero_that_awaits_calculation_is_none(pack):
    def cells(contents):
        return list(map(str, read_contents(pack(contents))["S0"].rows[0]))

    zero, asks = "<row><c><f>1-1</f><v>0</v></c>", '<calcPr fullCalcOnLoad="1"/>'
    missing = "(a formula with no saved result)"
    assert cells(xlsx('<row><c t="str"><f>""</f><v></v></c><c t="str"><f>""</f></c></row>')) == ["", missing]
    assert cells(xlsx(f"{zero}</row>")) == ["0.0"]
    assert cells(xlsx(f"{zero}</row>", about=asks)) == [missing]
    assert cells(xlsx(f"{zero}<c><f>1</f><v>1</v></c></row>", about=asks)) == ["0.0", "1.0"]
    formulas = '<table:table-cell table:formula="f"><text:p/></table:table-cell>'
    formulas += '<table:table-cell table:formula="f" office:value-type="float"/>'
    assert cells(ods(f"<table:table-row>{formulas}</table:table-row>")) == ["", missing]


JOURNAL = "Date,Hours,Result\n2026-03-06,2,5"


@pytest.mark.parametrize(
    "read",
    [
        lambda: files.kind_of(files.from_text("16 v 10, 0, Stand", "mine")),
        lambda: files.read_chart(files.from_text("16 v 10, 0, Stand", "mine"), Setup.default()),
        lambda: files.read_ramp(files.from_text("TC,Units\n0,1\n2,4", "mine")),
        lambda: files.read_system(files.from_text("2-6: +1\n7-9: 0\n10, A: -1", "mine")),
        lambda: LogFile("mine", JOURNAL).looks_like_journal,
        lambda: read_journal(LogFile("mine", JOURNAL)),
    ],
    ids=["kind", "chart", "ramp", "system", "look of a journal", "journal"],
)
def test_every_reader_gives_up_when_its_time_is_spent(monkeypatch, read):
    assert read()
    monkeypatch.setattr(allowance, "thread_time", count(step=60).__next__)
    with pytest.raises(InputError, match="mine takes too long to read"):
        read()
    allowance.check_time()  # the deadline has gone with the reading


@pytest.mark.parametrize("typed", ["1e999999999", "1/0", "9" * 5000, "9" * 40 + "/1"], ids=lambda typed: typed[:12])
@pytest.mark.parametrize(
    "read",
    [parse_number, parse_money, lambda typed: files.read_ramp(files.from_text(f"TC;Units\n0;1\n2;{typed[:1900]}"))],
)
def test_an_impossible_number_gets_a_short_refusal(read, typed):
    with pytest.raises(InputError) as refusal:
        read(typed)
    assert len(str(refusal.value)) < 500


def test_a_number_with_many_decimals_reads_back_as_it_was_saved():
    number = parse_number("0.12345678901234567891") / 7
    assert parse_number(str(exact(number))) == number


def test_a_cell_at_the_end_of_the_floats_is_no_amount(pack):
    session = row("2026-03-06", 2, 5).replace("</row>", "<c><v>1.7e308</v></c></row>")
    with pytest.raises(InputError, match=r"row 2: under EV per hour, 1\.7e\+308 is too large"):
        read_journal(LogFile.at(pack(xlsx(row("Date", "Hours", "Result", "EV per hour") + session))))


@pytest.mark.parametrize(
    ("total", "is_a_sum"),
    [
        ("5.5,-1", True),
        ("6.52,4", True),
        (",-1", True),
        ("5.5,", True),
        ("3,-3", False),
        ("5.6,-1", False),
        ("5.5,4", False),
    ],
)
def test_a_dated_total_is_known_by_the_sums_of_the_last_sessions(total, is_a_sum):
    lines = ["Date,Casino,Hours,Result", "2026-03-01,X,1,5", "2026-03-02,X,2.5,2", "2026-03-03,X,3,-3"]
    last = read_journal(LogFile("mine", "\n".join([*lines, f"2026-03-04,Total,{total}"]))).entries[-1]
    assert last.date == date(2026, 3, 3 if is_a_sum else 4)
