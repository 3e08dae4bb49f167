"""The time and peak memory in which oversized files are refused, each in a process of its own. POSIX only.

A time is that of the whole command, as a ratio to the same command with an ordinary workbook.
"""

import os
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable
from pathlib import Path

TARGET_MB = 1000
LONG = "x" * 30_000
Contents = str | dict[str, str]  # text, or the parts of an archive
CHART, JOURNAL = ["chart", "--chart"], ["journal", "--import"]


def xlsx(*sheets: str, strings: str = "", styles: str = "", merged: str = "") -> Contents:
    main = 'xmlns="http://schemas.openxmlformats.org/spreadsheetml/2006/main"'
    kind = "http://schemas.openxmlformats.org/officeDocument/2006/relationships"
    listed = "".join(f'<sheet name="S{n}" r:id="r{n}"/>' for n in range(len(sheets)))
    links = "".join(
        f'<Relationship Id="r{n}" Type="{kind}/worksheet" Target="worksheets/{n}.xml"/>' for n in range(len(sheets))
    )
    first = f'<Relationship Id="r" Type="{kind}/officeDocument" Target="xl/workbook.xml"/>'
    ranges = f"<mergeCells>{merged}</mergeCells>"
    bodies = (f"<worksheet {main}><sheetData>{each}</sheetData>{ranges}</worksheet>" for each in sheets)
    return {
        "_rels/.rels": f"<Relationships>{first}</Relationships>",
        "xl/workbook.xml": f'<workbook {main} xmlns:r="{kind}"><sheets>{listed}</sheets></workbook>',
        "xl/_rels/workbook.xml.rels": f"<Relationships>{links}</Relationships>",
        "xl/sharedStrings.xml": f"<sst {main}>{strings}</sst>",
        "xl/styles.xml": f"<styleSheet {main}>{styles}</styleSheet>",
    } | {f"xl/worksheets/{n}.xml": body for n, body in enumerate(bodies)}


def row(*cells: object) -> str:
    return "<row>" + "".join(f'<c t="inlineStr"><is><t>{cell}</t></is></c>' for cell in cells) + "</row>"


def ods(text: str, down: int = 1, across: int = 1, rows: str = "", hidden: str = "") -> Contents:
    prefixes = " ".join(f'xmlns:{each}="{each}"' for each in ("office", "style", "table", "text"))
    cell = f'table:number-columns-repeated="{across}" office:value-type="string"><text:p>{text}</text:p>'
    line = f'<table:table-row table:number-rows-repeated="{down}"><table:table-cell {cell}</table:table-cell>'
    style = '<style:style style:name="h"><style:table-properties table:display="false"/></style:style>'
    tables = f'<table:table table:name="S">{line}</table:table-row>{rows}</table:table>'
    tables += f'<table:table table:name="H" table:style-name="h">{hidden}</table:table>'
    return {
        "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
        "META-INF/manifest.xml": "<manifest/>",
        "content.xml": f"<office:d {prefixes}>{style}<office:spreadsheet>{tables}</office:spreadsheet></office:d>",
    }


def ods_row(*cells: str, down: int = 1) -> str:
    made = "".join(f"<table:table-cell {cell}/>" for cell in cells)
    return f'<table:table-row table:number-rows-repeated="{down}">{made}</table:table-row>'


ONE, ACROSS = 'office:value="1"', 'table:number-columns-repeated="{}" '.format
ORDINARY = xlsx(row("Hard", *range(2, 11), "A") + "".join(row(total, *"SSSSSHHHHH") for total in range(13, 17)))
SPARSE = '<row><c r="A1"><v>1</v></c></row><row><c r="ZZ5000"><v>1</v></c></row>'
SHARED = "<row>" + '<c t="s"><v>0</v></c>' * 40 + "</row>"
OVERSIZED: dict[str, Callable[[], Contents]] = {
    "a long text in repeated ods cells": lambda: ods(LONG, 4000, 200),
    "four billion spaces in one ods cell": lambda: ods('x<text:s text:c="4000000000"/>'),
    "a long shared xlsx string": lambda: xlsx(SHARED * 4000, strings=f"<si><t>{LONG}</t></si>"),
    "120 MB of shared strings": lambda: xlsx("", strings=f"<si><t>{LONG}🂡</t></si>" * 4000),
    "300 sparse sheets": lambda: xlsx(*[SPARSE] * 300),
    "a cell with 200,000 attributes": lambda: xlsx(
        row(1).replace("<c ", "<c " + "".join(f'a{n}="1" ' for n in range(200_000)))
    ),
    "elements nested a million deep": lambda: xlsx("<a>" * 10**6 + "</a>" * 10**6),
    "ten million empty cells": lambda: xlsx(("<row>" + "<c/>" * 1000 + "</row>") * 10_000),
    "two million merged ranges": lambda: xlsx(row(1) * 999, merged='<mergeCell ref="A1:XFD1048576"/>' * 1_990_000),
    "a value in the far corner": lambda: xlsx(row(1) + '<row><c r="XFD1048576"><v>1</v></c></row>'),
    "a value in the far corner of an ods": lambda: ods("x", rows=ods_row("", down=10**6) + ods_row(ACROSS(999), ONE)),
    "the largest rectangle allowed": lambda: xlsx(row(1) + '<row><c r="D1000000"><v>1</v></c></row>'),
    "the largest ods rectangle allowed": lambda: ods("x", rows=ods_row(ACROSS(999), ONE) * 3999),
    "four million repeated ods numbers": lambda: ods("x", rows=ods_row(ACROSS(1000) + ONE) * 3999),
    "a billion repeated cells in a hidden ods sheet": lambda: ods("x", hidden=ods_row(ACROSS(999) + ONE, down=10**6)),
    "five million cells in a hidden ods sheet": lambda: ods("x", hidden=ods_row(*[""] * 1000) * 5000),
    "16,000 empty cells after each ods row": lambda: ods("x", rows=ods_row(ACROSS(16_000), "") * 100_000),
    "a million formulas with no result": lambda: xlsx(("<row>" + "<c><f/></c>" * 100 + "</row>") * 14_000),
    "a long font name in 100,000 styles": lambda: xlsx(
        "", styles=f'<fonts><font><name val="{LONG}"/></font></fonts><cellXfs>' + "<xf/>" * 10**5 + "</cellXfs>"
    ),
    "lines of 19,000 spaces": lambda: f"TC{' ' * 19_000}x\n" * 270,
    "five million empty lines": lambda: "\n" * 5_000_000 + "x",
    "a quote left open on every line": lambda: f'{"x" * 1000}","y\n' * 4900,
    "a million cells of different numbers": lambda: "\n".join(
        ",".join(str((200 * line + cell) % 9973) for cell in range(200)) for line in range(5000)
    ),
}


def write(name: str, path: str) -> None:
    contents = OVERSIZED[name]() if name else ORDINARY
    if isinstance(contents, str):
        Path(path).write_text(contents)
        return
    with zipfile.ZipFile(path, "w", zipfile.ZIP_DEFLATED) as archive:
        for part, xml in contents.items():
            archive.writestr(part, xml)


def run(name: str, arguments: list[str], folder: str) -> tuple[float, float, str]:
    """The processor's seconds, the peak in MB, and the refusal if there is one."""
    # The file is built in another process, because a child's peak starts from its parent's.
    subprocess.run([sys.executable, __file__, name, f"{folder}/file"], check=True)
    command = [sys.executable, "-m", "trainer", *arguments, f"{folder}/file", "--data-dir", f"{folder}/data"]
    with subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE, text=True) as child:
        said = child.stderr.read() if child.stderr else ""
        _, status, usage = os.wait4(child.pid, 0)
    if bool(status) != bool(name) or (name and not said.startswith("countroom: ")):
        raise SystemExit(f"{name or 'The ordinary workbook'} did not end as it should: {said[-300:]}")
    peak = usage.ru_maxrss / (10**6 if sys.platform == "darwin" else 10**6 / 1024)
    return usage.ru_utime + usage.ru_stime, peak, said.strip().partition(f"{folder}/")[2]


def main() -> int:
    with tempfile.TemporaryDirectory() as folder:
        usual, peak, _ = min(run("", CHART, folder) for _ in range(3))
        print(f"an ordinary workbook: {usual:.2f} s, {peak:.0f} MB")
        for name in OVERSIZED:
            print(name)
            for arguments in (CHART, JOURNAL):
                seconds, own, refusal = run(name, arguments, folder)
                print(
                    f"  as a {arguments[0]}: {seconds / usual:.1f} times as long, {own:.0f} MB: {refusal}", flush=True
                )
                peak = max(peak, own)
    print(f"the highest peak: {peak:.0f} MB (target {TARGET_MB})")
    return int(peak > TARGET_MB)


if __name__ == "__main__":
    if sys.argv[1:]:
        write(*sys.argv[1:])
    else:
        sys.exit(main())
