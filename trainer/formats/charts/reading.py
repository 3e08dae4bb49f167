"""A user's chart, from a file and to one."""

import re
from dataclasses import dataclass, replace

from trainer.base.errors import InputError
from trainer.base.numbers import signed
from trainer.base.words import counted
from trainer.counting.chart import ROWS, Chart, Index, Spot
from trainer.counting.chart_data import index_bound
from trainer.counting.system import System
from trainer.formats.charts.block_kinds import with_kinds
from trainer.formats.charts.cells import read_cells, refuse_other_game
from trainer.formats.charts.codes import Codes
from trainer.formats.charts.draft import Draft
from trainer.formats.charts.grid import Grid
from trainer.formats.charts.index_list import IndexList, opens_an_index
from trainer.formats.charts.list_columns import holds_counts, names_a_list, unwritten_headings
from trainer.formats.charts.narrower import with_narrower_cells
from trainer.formats.charts.row_labels import labelled
from trainer.formats.labels import names_hand
from trainer.formats.other_tables import Subject, Table, sifted
from trainer.formats.plays import BLANK, bound_of, is_play
from trainer.formats.sheets.source import Source
from trainer.game.cards import UPCARDS, value_name
from trainer.game.hand import Action
from trainer.game.rules import Rules

_ABOUT = re.compile(r"(rounding(?=:| \S+$)|system(?=:| [^:]+$)):? (\S+(?: \S+){0,3})", re.I)
_ROUNDINGS = ("floor", "truncate", "round")


@dataclass(frozen=True)
class ChartReading:
    chart: Chart  # only the cells that the file gave
    notes: list[str]


def read_chart(source: Source, basic: Chart, system: System, rules: Rules) -> ChartReading:
    for part in sifted(source, Subject(_is_entry, _is_chart, key=2)):
        if reading := _read(part, Draft(basic, system, rules)):
            return reading
    raise source.error("no chart found: it needs a table of hands against upcards, or lines such as 16 v 10, 0, Stand")


def _is_chart(table: Table) -> bool:
    """A row of plays, a list, or else codes or small round numbers under the upcards."""
    headings, *rows = table
    cells = [cell for row in rows for cell in row[1:] if cell not in BLANK]
    if sum(map(names_hand, headings)) > 1:
        return not all(re.fullmatch(r"[+-]?[\d.,]+%?", cell) for cell in cells) or holds_counts(cells, 2)
    is_terse = any(is_play(cell) or bound_of(cell) for cell in cells) or " " not in "".join(cells)
    if (is_terse and names_a_list(headings)) or any(sum(map(is_play, row)) > 1 for row in rows):
        return True
    return any(opens_an_index(cell) for row in rows for cell in (*row, " ".join(row)))


def _is_entry(cell: str) -> bool:
    return names_hand(cell) or opens_an_index(cell) or (len(cell) < 4 and is_play(cell))


def _read(source: Source, draft: Draft) -> ChartReading | None:
    codes, about = Codes(source, knows_marks=draft.rules.bonuses.go_by_suit), {}
    grid, listed = Grid(source), IndexList(source, draft)
    if headings := unwritten_headings(source):
        listed.take_header(headings, source.rows)
        draft.note("There are no headings, so each row was read as a hand, an upcard and a play.")
    for place, row in enumerate(source.rows):
        with source.at(row):
            codes.take_key(row)
            if said := _ABOUT.fullmatch(row.text):
                about[said[1].lower()] = said[2].lower() if said[1].lower() == "rounding" else said[2]
                if about.get("rounding", "floor") not in _ROUNDINGS:
                    raise InputError(f"the rounding is one of {', '.join(_ROUNDINGS)}")
                source.use(row)
            elif listed.take_header(row, source.rows[place + 1 : place + 20]):
                grid.end_table()
            elif not listed.holds(row) and grid.take_header(row):
                listed.end_table()
            elif listed.take_row(row):
                continue
            elif grid.take_plays(row):
                listed.end_table()
            else:
                grid.take_title(row)
                listed.take_title(row)
    refuse_other_game(source, draft, [*grid.rows, *listed.plays])
    codes.translate(grid.rows)
    codes.translate(listed.plays)
    read_cells(source, draft, with_kinds(source, draft, labelled(source, [*grid.rows, *listed.plays])))
    chart = replace(draft.chart("file", source.title), rounding=about.get("rounding", ""))
    if not chart.cells and not chart.insurance:
        return None
    left = sum(spot not in chart.cells for spot in draft.basic.cells if not spot.case)
    indices = sum(1 for _ in chart.indices())
    notes = [
        f"{counted(len(chart.cells), 'cell')} read, with {indices} {'index' if indices == 1 else 'indices'}.",
        f"{left} left to basic strategy.",
        f"Insurance is taken {chart.insurance}."
        if chart.insurance
        else "There is no insurance index, so it is never taken.",
    ]
    if indices and (start := draft.system.initial_count(draft.rules.decks)) and draft.system.is_balanced:
        notes.append(f"The indices were read as those of a count that starts a shoe at {signed(start)}, and not at 0.")
    chart = with_narrower_cells(chart, draft)
    return ChartReading(replace(chart, system=about.get("system", "")), [*notes, *draft.notes])


def chart_rows(chart: Chart) -> list[list[str]]:
    """The codes as a table, and under it the indices as a list."""
    rows = [[key, value] for key, value in (("Rounding", chart.rounding), ("System", chart.system)) if value]
    rows.append(["Hand", *map(value_name, UPCARDS)])
    firsts = {spot._replace(up=0) for spot in chart.cells}
    for first in sorted(firsts, key=lambda spot: (spot.case, list(ROWS).index(spot.kind), spot.row)):
        cells = (chart.cells.get(first._replace(up=up)) for up in UPCARDS)
        rows.append([_label(first), *((cell.code.replace("Pn", "Y/N") if cell else "") for cell in cells)])
    rows += [[], ["Play", "Index", "Action"]]
    if chart.insurance:
        rows.append(["Insurance", index_bound(chart.insurance), "Take"])
    for spot, index in chart.indices():
        rows.append([f"{_label(spot)} v {value_name(spot.up)}", index_bound(index), _action(spot, index)])
    return rows


def _label(spot: Spot) -> str:
    """With its kind in front, no spreadsheet takes it for a date."""
    return spot.hand + (f" ({spot.case})" if spot.case else "")


def _action(spot: Spot, index: Index) -> str:
    usual_stand = spot.kind == "hard" and spot.row >= 12 and index.upward
    if index.action is Action.STAND and not usual_stand:
        return "Stand only"
    return index.action.capitalize()
