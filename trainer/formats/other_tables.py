"""Sets aside the tables that stand around a chart, a ramp or a system, such as one of odds, before it is read."""

import re
from collections.abc import Callable, Iterator, Sequence
from itertools import groupby
from typing import NamedTuple

from trainer.formats.free_text import QUANTITIES
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import Row, Source, tidy

_ODDS = re.compile(
    r"\b(?:edge|adv|advantage|ev|eor|removal|odds|chances?|bust\w*|breaks?|wins?|pays|payouts?|gain|profit|expect\w*"
    r"|freq\w*|prob\w*|often|share|sd|variance|ruin|bankroll)\b|%",
    re.I,
)
_FIGURE = re.compile(r"[~<>+($€£ -]*\.?\d[\d.,:/ -]*(?:(?:to|in) [\d.]+)?[ %$€£)]*")
_NAMES_A_COLUMN = re.compile(
    rf"(?:{QUANTITIES}|week|month|trip|date|true|count|tc|total|dealer|upcard|number)s?\b", re.I
)
# One label, and then at once a percentage or a fine decimal.
_LINE_OF_ODDS = re.compile(
    rf"\D{{0,20}}[\d.+-]{{0,9}}\W{{0,9}}(?:(?:{_ODDS.pattern})\W{{1,9}})?(?:[\d.,]{{1,9}} ?%|(?<![\d.])\d?\.\d\d+)",
    re.I,
)
_IN_A_LIST = re.compile(r":(?: |$)|(?<![<>])=|->|→")
_MOST_WORDS = 7
_LEAST_LABELS = 4  # fewer numbers in a row are figures, and no headings

Table = list[list[str]]  # the headings, and then the rows under them


class Subject(NamedTuple):
    """What a reader looks for."""

    is_entry: Callable[[str], object]  # a cell that could be part of it, and so is no heading
    is_in: Callable[[Table], bool]  # asked of a table without its odds
    key: int = 1  # so many cells open a row and say what it is for
    is_in_order: Callable[[Table], bool] = lambda rows: True
    is_idle: Callable[[list[str]], bool] = lambda cells: False  # a subheading that its reader should not see


class _Found(NamedTuple):
    rows: list[Row]
    columns: range
    table: Table


def sifted(source: Source, subject: Subject) -> Iterator[Source]:
    """First without every other table. Then, for a reader that found nothing, without only those of odds."""
    odds: set[tuple[str, int]] = set()  # cells, by the place of their row
    others: set[tuple[str, int]] = set()
    ours: set[str] = set()
    above: Table = []  # the last table of ours, or else the last headings that had no rows
    for found in _tables(source.rows, subject):
        places = {row.place for row in found.rows}
        if not any(_FIGURE.fullmatch(cell) for row in found.table[1:] for cell in row):
            above = found.table if not ours and subject.is_in(found.table[:1]) else above
            continue
        if joined := _continued(above, found.table, subject):
            odds |= _cells(found.rows[:1] if subject.is_idle(found.table[0]) else [], found.columns)
            above, ours = joined, ours | places
            continue
        rows, columns = _odds_in(found.table)
        odds |= _cells([found.rows[n] for n in rows], found.columns)
        odds |= _cells([row for row in found.rows if not row.middles], [found.columns[n] for n in columns])
        if _is_ours(found.table, subject):
            above, ours = found.table, ours | places
        else:
            (others if _without_odds(found.table) else odds).update(_cells(found.rows, found.columns))
            source.account.tables |= dict.fromkeys(places, found.rows[0].place)
    title = ""
    for are_figures, run in groupby(
        in_time(source.rows), lambda row: row.place not in ours and _is_figure(row, subject)
    ):
        lines = list(run)
        # One alone may be a step or an index with a slip in it.
        if are_figures and len(lines) > 1 and (names_odds(title) or all("%" in row.text for row in lines)):
            others |= _cells(lines, range(max(len(row.cells) for row in lines)))
        title = lines[-1].text
    yield source.without(odds | others)
    if others:
        yield source.without(odds)


def _continued(above: Table, table: Table, subject: Subject) -> Table:
    """Both as one, if the headings of the second are only a subheading over more rows of the first."""
    (first, *rest), *rows = table
    if not above or len(table[0]) > len(above[0]) or not first or any(map(_FIGURE.fullmatch, rest)):
        return []

    def entries(row: list[str]) -> set[int]:
        plain = {n: cell for n, cell in enumerate(row) if not re.search(r"%|(?<![1-9])0\.\d[1-46-8]", cell)}
        return {n for n, cell in plain.items() if _FIGURE.fullmatch(cell) or subject.is_entry(cell)}

    keys = {tuple(row[: subject.key]) for row in above}
    needed = set.intersection(*map(entries, above[1:])) if above[1:] else {0, 1}
    new = [row for row in rows if needed <= entries(row) and tuple(row[: subject.key]) not in keys]
    joined = [*above, *([*row, *[""] * (len(above[0]) - len(row))] for row in rows)]
    signs = [
        first[0].isupper() and not any(cell[:1].isupper() for cell in rest),  # headings would be written alike
        not (_NAMES_A_COLUMN.match(first) or any(map(names_odds, rest))),
        subject.is_in_order(joined[1:]),
    ]
    return joined if needed and 2 * len(new) >= len(rows) and sum(signs) > 1 and _is_ours(joined, subject) else []


def _cells(rows: list[Row], columns: Sequence[int]) -> set[tuple[str, int]]:
    return {(row.place, column) for row in rows for column in (range(len(row.cells)) if row.middles else columns)}


def _is_figure(row: Row, subject: Subject) -> bool:
    if not (found := _LINE_OF_ODDS.match(row.text)):
        return False
    return not any(subject.is_entry(word) for word in row.text[found.end() :].split() if "%" not in word)


def names_odds(heading: str) -> bool:
    """`Bet (for a 1% edge)` does not, nor `Bet with this bankroll`."""
    return bool(_ODDS.search(re.sub(r"(?i)\([^()]{3,}\)|^(?:bets?|units) (?:with|for|to|at|by|on) .*", "", heading)))


def _odds_in(table: Table) -> tuple[list[int], list[int]]:
    """The rows and the columns that hold odds, by their heading or by their look."""

    def are_odds(heading: str, *cells: str) -> bool:
        figures = [cell for cell in cells if _FIGURE.fullmatch(cell)]
        shares = figures if names_odds(heading) else [cell for cell in cells if "%" in cell]
        return 2 * len(shares) > sum(map(bool, cells))

    is_across = len(table[0]) > _LEAST_LABELS and sum(len(cell) < 3 for cell in table[0]) >= _LEAST_LABELS
    if is_across and (
        rows := [n for n, row in enumerate(table) if n and are_odds(f"{table[0][0]} {row[0]}", *row[1:])]
    ):
        return rows, []
    return [], [n for n, column in enumerate(zip(*table, strict=True)) if n and are_odds(*column)]


def _without_odds(table: Table) -> Table:
    """Empty if only labels are left."""
    rows, columns = _odds_in(table)
    left = [[cell for at, cell in enumerate(row) if at not in columns] for n, row in enumerate(table) if n not in rows]
    return left if len(left) > 1 and len(left[0]) > 1 else []


def _is_ours(table: Table, subject: Subject) -> bool:
    return bool(left := _without_odds(table)) and subject.is_in(left)


def _tables(rows: Sequence[Row], subject: Subject) -> Iterator[_Found]:
    """Each has headings of its own. An empty column parts two tables, unless it takes both to make the subject."""
    lines = [_in_columns(row) for row in in_time(rows)]
    for at, line in enumerate(in_time(lines)):
        filled = "".join("x" if cell else " " for cell in line)
        spans = [range(*run.span()) for run in re.finditer("x+", filled)]
        found = [each for span in spans if (each := _table_at(rows, lines, at, span, subject))]
        if len(spans) > 1 and not any(_is_ours(each.table, subject) for each in found):
            whole = _table_at(rows, lines, at, range(spans[0].start, len(line)), subject)
            found = [whole] if whole and _is_ours(whole.table, subject) else found
        yield from found


def _in_columns(row: Row) -> list[str]:
    by_gaps = list(map(tidy, re.split(r"\s{2,}", row.line.strip()))) if row.middles else []
    return by_gaps if len(by_gaps) > 1 else list(row.cells)


def _table_at(rows: Sequence[Row], lines: list[list[str]], at: int, span: range, subject: Subject) -> _Found | None:
    def part(n: int) -> list[str]:
        return [*lines[n][span.start : span.stop], *[""] * len(span)][: len(span)]

    def is_heading(n: int) -> bool:
        opens = not n or rows[n].is_apart or sum(map(bool, part(n - 1))) < 2 or len(lines[n - 1]) != len(lines[n])
        return _are_headings(part(n), opens, subject)

    if at + 1 == len(rows) or not is_heading(at):
        return None
    if span.start and any(lines[at + 1][span.start - 1 : span.start]):  # the corner is empty
        span = range(span.start - 1, span.stop)
    end = at + 1
    while end < len(rows) and sum(map(bool, part(end))) > 1 and not is_heading(end):
        is_wider = any(lines[end][span.stop : span.stop + 1]) or (rows[at].middles and len(lines[end]) != len(span))
        if is_wider or any(map(_IN_A_LIST.search, part(end))) or bool(rows[end].middles) != bool(rows[at].middles):
            break
        is_spaced_out = rows[at + 1].is_apart and _look(part(end)) == _look(part(end - 1))
        if end > at + 1 and rows[end].is_apart and not is_spaced_out:
            break
        end += 1
    return _Found(list(rows[at:end]), span, [part(n) for n in range(at, end)])


def _are_headings(cells: list[str], opens: bool, subject: Subject) -> bool:
    """Words, or else cards or counts. Those could be a row of figures, unless nothing stands right above them."""
    filled = list(filter(None, cells))
    if any(_IN_A_LIST.search(cell) or len(cell.split()) > _MOST_WORDS for cell in filled):
        return False
    labels = [cell for cell in filled if _FIGURE.fullmatch(cell) or subject.is_entry(cell)]
    if not labels:
        return len(filled) > 1
    is_run = len(set(labels)) == len(labels) >= _LEAST_LABELS and not any("." in each or "%" in each for each in labels)
    return is_run and not _FIGURE.fullmatch(cells[0].removeprefix("2")) and (opens or {*"23456789"} <= set(labels))


def _look(cells: list[str]) -> list[tuple[bool, ...]]:
    return [(bool(cell), "%" in cell, bool(_FIGURE.fullmatch(cell))) for cell in cells[1:]]
