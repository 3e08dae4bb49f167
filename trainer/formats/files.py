"""Users' charts, ramps and systems: reading them for a setup, and writing them out."""

import re
from collections.abc import Iterator
from pathlib import Path

from trainer.base.atomic_write import naming_write_faults
from trainer.base.csv_files import guarded, write_csv
from trainer.counting.betting import Betting
from trainer.counting.chart import Chart
from trainer.counting.system import System
from trainer.formats.charts import reading as charts
from trainer.formats.charts.list_columns import unwritten_headings
from trainer.formats.charts.reading import ChartReading
from trainer.formats.labels import card_value, names_hand
from trainer.formats.other_tables import Subject, sifted
from trainer.formats.plays import code_of, is_play
from trainer.formats.ramps.plan_rows import plan_rows
from trainer.formats.ramps.reading import RampReading, ramp_rows, read_ramp
from trainer.formats.ramps.steps import heads_counts
from trainer.formats.sheets.allowance import in_time, time_allowed
from trainer.formats.sheets.opening import SUFFIXES, read_contents
from trainer.formats.sheets.source import Source, source_of, written
from trainer.formats.sheets.spreadsheet import MOST_COLUMNS
from trainer.formats.sheets.workbooks.filled import Merged, Sheet
from trainer.formats.systems.layouts import written_systems
from trainer.formats.systems.reading import read_system, system_rows
from trainer.formats.unused import unused_parts
from trainer.library import analyses
from trainer.library.setup import Setup

__all__ = [
    "SUFFIXES",
    "ChartReading",
    "RampReading",
    "Source",
    "from_text",
    "kind_of",
    "open_file",
    "read_chart",
    "read_ramp",
    "read_system",
    "unused_parts",
    "write_chart",
    "write_plan",
    "write_system",
]
_SECONDS_FOR_A_CHART = 8  # its workbook may hold thousands of rows of other figures
_ANY_SUBJECT = Subject(lambda cell: len(cell) < 3, lambda table: True)
_OF_PLAYS = re.compile(
    r"\w ?\b(?:vs?\.?|versus) ?(?:dealer )?(?:\d+|[at]|ace|ten)\b|up.?card"
    r"|dealer.{0,200}(?:action|move|play|index|basic)|^(?:hand|hard|soft|pair).* 7 8 9 "
)
_OF_BETS = re.compile(r"(?<!insurance )\b(?:bets?|wager|units?)\b|\d ?[ux×](?!\w)|[$€£]")
_AMOUNT = re.compile(r"\W{0,3}[\d½][\d½.,/]{0,40}\W{0,2}(?:units?|u|x)?", re.I)  # a bet, a tag or an index


def open_file(path: Path | str) -> Source:
    return source_of(str(path), read_contents(path), _spreading)


def from_text(text: str, name: str = "the clipboard") -> Source:
    return source_of(name, text, _spreading)


def _spreading(sheet: Sheet) -> Iterator[Merged]:
    """A merged play or number holds for each of its cells. A title, which has no hand before it, does not."""
    first_filled = {at: top for top, row in reversed(sheet.rows.items()) for at, cell in enumerate(row) if cell != ""}
    for value, down, across in sheet.merged:
        top, left, columns = down[0], across[0], [at for at in across if at < MOST_COLUMNS]
        if code_of(written(value)) and any(each != "" for each in sheet.rows[top][:left]):
            yield Merged(value, down, columns)
        elif _AMOUNT.fullmatch(written(value)):
            yield Merged(value, down, [at for at in columns if at == left or first_filled.get(at, top) < top])


def kind_of(source: Source) -> str:
    with time_allowed(source.name):
        return _kind_by_look(source)


def _kind_by_look(source: Source) -> str:
    *_, source = sifted(source.afresh(), _ANY_SUBJECT)
    texts = [row.text.lower() for row in source.rows]
    terse = [text for text in texts if len(text.split()) < 12] or texts  # a sentence may mention anything
    plays, bets = (sum(bool(words.search(text)) for text in in_time(terse)) for words in (_OF_PLAYS, _OF_BETS))
    if any(sum(map(is_play, row.cells)) >= 5 for row in in_time(source.rows)) or plays >= max(bets, 2):
        return "chart"
    if unwritten_headings(source):
        return "chart"
    wide = [row.cells for row in source.rows if len(row.cells) > 10 and sum(len(cell) < 3 for cell in row.cells) > 9]
    if any(names_hand(cells[0]) and not card_value(cells[0]) for cells in wide):
        return "chart"  # its plays are numbers, which would pass for tags
    if any(system.is_whole for system in written_systems(source)):
        return "system"
    if sum(len(row.cells) >= 10 and len(set(row.cells)) <= 6 for row in source.rows) >= 8:
        return "chart"  # in a code of its own
    if plays >= max(bets, 1) or (not bets and any("insur" in text for text in texts)):  # ramps mention insurance too
        return "chart"
    if bets > 1 or (bets and any(map(heads_counts, (cell for row in source.rows for cell in row.cells)))):
        return "ramp"
    return "system" if any(re.search(r"\b(?:tags?|cards?)\b", text) for text in texts) else "ramp"


def read_chart(source: Source, setup: Setup) -> ChartReading:
    basic = Chart("", "", analyses.basics(setup.rules).cells)
    with time_allowed(source.name, _SECONDS_FOR_A_CHART):
        return charts.read_chart(source, basic, setup.system, setup.rules)


def write_chart(chart: Chart, path: Path | str) -> None:
    _write(charts.chart_rows(chart), Path(path))


def write_plan(betting: Betting, path: Path | str) -> None:
    _write([*ramp_rows(betting.ramp), *plan_rows(betting.options.unit, betting.tactics)], Path(path))


def write_system(system: System, path: Path | str) -> None:
    _write(system_rows(system), Path(path))


def _write(rows: list[list[str]], path: Path) -> None:
    cells = ([cell if re.fullmatch(r"-[\d.]+", cell) else guarded(cell) for cell in row] for row in rows)
    with naming_write_faults(path):
        write_csv(path, cells, private=False)  # it is meant to be shared
