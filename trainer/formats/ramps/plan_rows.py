"""What a ramp file holds beside its steps: the unit, when to join, drop out and leave, and the cover rules."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, NamedTuple

from trainer.base.errors import InputError
from trainer.base.money import parse_money
from trainer.base.numbers import exact, parse_number
from trainer.base.options import with_values
from trainer.counting.betting import BetOptions
from trainer.counting.plan import COUNT_TITLES, Tactics, parse_cover
from trainer.formats.ramps.steps import BET, HANDS, TOTAL, heads_counts
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import Row, Source

_COUNTS = {  # by their titles, or by the flags of `simulate`
    "enter_at": "join[ _-](?:from|at)|enter[ _-]at",
    "exit_below": "(?:drop[ _-]?out|exit)[ _-]below",
    "leave_below": "leave[ _-]below",
}
_NAMES = "|".join(["one unit is", *_COUNTS.values()])
_ROW = re.compile(rf"(?P<name>{_NAMES}|cover(?: rules)?(?=[ :=]+(?:\S+-\S|\S+$)|[ :=]*$))[ :=]*(?P<value>.*)", re.I)
_COVER_RULES = re.compile(r"[a-z]+(?:-[a-z]+)+(?:[ ,]+[a-z-]+)*|none", re.I)
_EXPORTED_UNIT = re.compile(r"One unit is,[\d.]*[1-9],*")  # as `plan_rows` writes it, so its point is a decimal one
_NEVER, _NONE = "never", "none"


@dataclass(frozen=True)
class PlanRows:
    steps: Source  # what is left of the file
    unit: Fraction | None
    tactics: Tactics | None  # None if the file says nothing of joining, leaving or cover


class _Setting(NamedTuple):
    name: str
    value: str
    row: Row
    cells: list[tuple[Row, int]]  # that it takes up


def read_plan_rows(source: Source) -> PlanRows:
    unit: Fraction | None = None
    tactics: dict[str, Any] = {}
    seen = set()
    taken: set[tuple[str, int]] = set()
    for name, value, row, cells in _settings(source):
        taken.update((each.place, column) for each, column in cells)
        for each, column in cells:
            source.use(each, [column])
        with source.at(row):
            key = next((key for key, pattern in _COUNTS.items() if re.fullmatch(pattern, name)), name)
            if key in seen:
                raise InputError(f"a second row for “{name}”")
            seen.add(key)
            if name.startswith("one"):
                mark = "." if _EXPORTED_UNIT.fullmatch(row.line) else ""
                unit = with_values(BetOptions(), {"unit": parse_money(value, mark)}).unit
            elif key in _COUNTS:
                tactics[key] = None if value in ("", _NEVER, _NONE) else parse_number(value)
            else:
                tactics["cover"] = parse_cover("" if value == _NONE else value)
    try:
        return PlanRows(source.without(taken), unit, Tactics(**tactics) if tactics else None)
    except InputError as error:
        raise source.error(str(error)) from None


def _settings(source: Source) -> Iterator[_Setting]:
    """Each has a row of its own, or a column of its own, or two cells beside the steps."""
    candidates = [row for row in source.rows if any(map(heads_counts, row.cells)) and sum(map(bool, row.cells)) > 1]
    head = next((row for row in candidates if any(map(BET.search, row.cells))), candidates[0] if candidates else None)
    headings = head.cells if head else ()
    main = _main_columns(headings)
    for row in in_time(source.rows):
        whole_row = [(row, column) for column in range(len(row.cells))]
        if row.middles:
            if found := _ROW.fullmatch(row.text.lower()):
                yield _Setting(found["name"], found["value"], row, whole_row)
            continue
        for column, cell in enumerate(row.cells):
            if not (found := _ROW.fullmatch(cell.lower())):
                continue
            name = found["name"]
            is_step = main and column not in main and re.search(r"\d", _cell(row, main[0]))
            if row is head or is_step:
                yield from _beside(source, row, column, found, heads_a_column=row is head)
            elif found["value"]:
                yield _Setting(name, _value(row, column, name, headings, found["value"]), row, whole_row)
                break
            else:
                yield _Setting(name, _value(row, _value_column(row, column, main), name, headings), row, whole_row)
                break


def _main_columns(headings: tuple[str, ...]) -> list[int]:
    """That of the counts, and then that of the bets. Empty unless both are headed."""
    counts = [column for column, text in enumerate(headings) if heads_counts(text)]
    bets = [column for column, text in enumerate(headings) if BET.search(text) and not _ROW.fullmatch(text)]
    bets.sort(key=lambda column: bool(TOTAL.search(headings[column])))
    return [counts[-1], bets[0]] if counts and bets else []


def _cell(row: Row, column: int) -> str:
    return row.cells[column].lower() if 0 <= column < len(row.cells) else ""


def _value_column(row: Row, label: int, main: list[int]) -> int:
    """A name under the counts has its value under the bets, wherever that column has been moved to."""
    partners = [column for column in main if column != label] if label in main else []
    tried = (*partners, *range(label + 1, len(row.cells)), *reversed(range(0 if main else label)))
    return next((column for column in tried if _cell(row, column)), len(row.cells))


def _value(row: Row, column: int, name: str, headings: tuple[str, ...], start: str = "") -> str:
    """With the cells into which a comma has cut it, but without remarks."""
    parts = [start or _cell(row, column)]
    for after in range(column + 1, len(row.cells)):
        cell, heading = _cell(row, after), headings[after] if after < len(headings) else ""
        if name.startswith("cover"):
            parts += [cell] if _COVER_RULES.fullmatch(cell) and (not heading or cell.count("-") > 1) else []
        elif cell.isdigit() and (not heading or HANDS.fullmatch(heading)):
            parts.append(cell)
        else:
            break
    return " ".join(parts)


def _beside(source: Source, row: Row, column: int, found: re.Match[str], heads_a_column: bool) -> Iterator[_Setting]:
    name, value = found["name"], found["value"] or _cell(row, column + 1)
    is_value = _COVER_RULES.fullmatch(value) if name.startswith("cover") else re.match(r"\W*\d|never$|none$", value)
    if is_value:
        yield _Setting(name, value, row, [(row, column)] + [(row, column + 1)] * (not found["value"]))
    elif heads_a_column:
        below = [each for each in source.rows[source.rows.index(row) + 1 :] if _cell(each, column)]
        values = list(dict.fromkeys(_cell(each, column) for each in below))
        if len(values) > 1 and not name.startswith("cover"):
            raise source.error(f"there are several values for “{name}”: keep one", row, column)
        if values:
            yield _Setting(name, " ".join(values), below[0], [(each, column) for each in (row, *below)])


def plan_rows(unit: Fraction, tactics: Tactics) -> list[list[str]]:
    counts = {COUNT_TITLES[key]: str(exact(count)) for key, count in tactics.stated_counts.items()}
    counts.setdefault(COUNT_TITLES["leave_below"], _NEVER)
    return [
        ["One unit is", str(exact(unit))],
        *map(list, counts.items()),
        ["Cover", " ".join(sorted(tactics.cover)) or _NONE],
    ]
