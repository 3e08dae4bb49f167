"""Decides whether rows that are labelled by bare numbers are hard totals, soft totals, pairs or surrenders."""

import re
from dataclasses import replace
from itertools import groupby, pairwise

from trainer.formats.charts.draft import Draft
from trainer.formats.charts.grid import PlayRow, places
from trainer.formats.labels import (
    KIND_TITLES,
    LEAVE_OUT,
    SURRENDER,
    bare_numbers,
    block_kind,
    is_plain_title,
    kind_in_name,
    named_hands,
)
from trainer.formats.plays import code_of
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.source import Question, Source

_ACE = 11
_LEAST_BLOCK = 3  # fewer rows that repeat a hand are a slip, and no block of their own


def with_kinds(source: Source, draft: Draft, rows: list[PlayRow]) -> list[PlayRow]:
    """The rows that the user has not left out, with a kind wherever their label needs one."""
    rows = _without_busts(rows)
    done = [row for row in in_time(rows) if not bare_numbers(row.label)]
    given = {hand.kind for row in done for hand in named_hands(row.label)} - {"hard"}
    given |= {row.kind for row in rows if row.kind}
    bare = sorted((row for row in rows if bare_numbers(row.label)), key=lambda row: row.table)
    hard: set[tuple[int, int]] = set()
    for _, run in groupby(bare, key=lambda row: (row.table, row.kind)):
        table = list(run)
        if _belies_its_title(source, table):
            given.discard(table[0].kind or "")
            table = [replace(row, kind=None) for row in table]
        for block in in_time([table] if table[0].kind else _blocks(table)):
            kind = _kind(source, draft, block, given, repeats=bool(hard & _spots(block)))
            given.add(kind)
            hard |= _spots(block) if kind == "hard" else set()
            done += [] if kind == LEAVE_OUT else _as_kind(block, kind)
    order = {row.place: place for place, row in enumerate(source.rows)}
    return sorted(done, key=lambda row: order[row.row.place])


def _belies_its_title(source: Source, rows: list[PlayRow]) -> bool:
    """Then it was a sentence, such as `Soft hands count the ace as eleven`, above a table of hard totals."""
    kind = rows[0].kind
    if kind not in ("soft", "pair") or _fits(rows)[kind] or _looks_soft(rows) or _splits(rows):
        return False
    return not any(
        block_kind(cell) == kind and is_plain_title(cell) for row in source.rows for cell in (row.text, *row.cells[:1])
    )


def _fits(block: list[PlayRow]) -> dict[str, bool]:
    numbers = _numbers(block)
    return {
        "soft": min(numbers) >= 12 or max(numbers) <= 10,
        "pair": max(numbers) <= _ACE or (len(numbers) >= _LEAST_BLOCK and not any(each % 2 for each in numbers)),
        SURRENDER: _codes(block) <= {"y", "n", "r", "rh", "rs", "h"},
    }


def _without_busts(rows: list[PlayRow]) -> list[PlayRow]:
    """22 is a pair of twos, unless it follows 21 and is never split or hit."""
    return [
        row
        for place, row in enumerate(rows)
        if row.label != "22" or rows[place - 1].label != "21" or _codes([row]) - {"s"}
    ]


def _blocks(rows: list[PlayRow]) -> list[list[PlayRow]]:
    """Without titles, a new block begins where the numbers jump and start to repeat."""
    runs: list[list[PlayRow]] = []
    seen: set[tuple[int, int]] = set()
    for row in in_time(rows):
        numbers, before = bare_numbers(row.label), bare_numbers(runs[-1][-1].label) if runs else []
        follows = any(abs(number - other) <= 1 for number in numbers for other in before)
        if not follows or seen & _spots([row]) or (_is_soft_18(row) and min(_numbers(runs[-1])) < 12):
            runs.append([])
            seen = set()
        runs[-1].append(row)
        seen |= _spots([row])
    for earlier, later in pairwise(runs):
        if _begins_the_next(earlier, later):
            later.insert(0, earlier.pop())
    blocks: list[list[PlayRow]] = []
    for run in runs:
        is_new = len(run) >= _LEAST_BLOCK and (seen & _spots(run) or _splits(run))
        if not blocks or is_new or _is_soft_18(run[0]):
            blocks.append([])
            seen = set()
        blocks[-1] += run
        seen |= _spots(run)
    return blocks


def _begins_the_next(earlier: list[PlayRow], later: list[PlayRow]) -> bool:
    """In 17, 18, 19, 18, 17 the 19 fits both runs, so its plays say where it belongs."""
    if len(earlier) < _LEAST_BLOCK or earlier[-2].label != later[0].label:
        return False
    turn = earlier[-1:]
    is_soft = _looks_soft(turn) or (_numbers(turn) == {12} and "s" not in _codes(turn))
    return _looks_soft(earlier[:-1]) != _looks_soft(later) == is_soft


def _is_soft_18(row: PlayRow) -> bool:
    """No other hand stands against a 7 and an 8, and hits against a 9 and a ten."""
    plays = {cell.up: code_of(cell.text) for cell in row.cells}
    return bare_numbers(row.label) == [18] and [plays.get(up) for up in (7, 8, 9, 10)] == ["s", "s", "h", "h"]


def _kind(source: Source, draft: Draft, block: list[PlayRow], given: set[str], repeats: bool) -> str:
    title, codes = block[0].kind, _codes(block)
    if title and not (title == SURRENDER and any(code[0] in "dp" for code in codes)):
        return title
    numbers, named, fits = _numbers(block), kind_in_name(source.title), _fits(block)
    named = named if named and fits.get(named) and named not in given else None
    if fits["pair"] and (_splits(block) or (named == "pair" and "y" in codes)):
        found = "pair"
    elif _looks_soft(block) and (repeats or "soft" not in given):
        found = "soft" if named == "soft" or (repeats and "soft" not in given) else ""
    elif named == SURRENDER and "y" in codes:
        found = SURRENDER
    elif not (title or named or (repeats and len(numbers) >= _LEAST_BLOCK) or codes & {"y", "n"}):
        return "hard"
    else:
        found = ""
    if found and not title:
        draft.note(f"The block in {places(block)} has no title, and was read as {KIND_TITLES[found].lower()}.")
        return found
    where = places(block) + (f", cell {block[0].column + 1}" if block[0].column else "")
    question = Question(f"Which hands are in {where}?", {**KIND_TITLES, LEAVE_OUT: "Leave this block out"})
    cause = f"it is not clear which hands are in {where}: put a title above them (Hard, Soft, Pairs or Surrender)"
    return source.ask(question, cause, block[0].row)


def _looks_soft(block: list[PlayRow]) -> bool:
    """No hard total above 12 is doubled, and hard 17 is not hit."""
    numbers = _numbers(block)
    above = [row for row in block if min(bare_numbers(row.label)) > 12]
    hits_17 = len(numbers) >= _LEAST_BLOCK and _codes([row for row in block if row.label == "17"]) == {"h"}
    doubles = any(code.startswith("d") for code in _codes(above))
    return min(numbers) >= 12 and (hits_17 or doubles or any(map(_is_soft_18, block)))


def _as_kind(block: list[PlayRow], kind: str) -> list[PlayRow]:
    """Soft totals may go by the card beside the ace, and pairs by their totals."""
    numbers, names = _numbers(block), {}
    if kind == "soft" and max(numbers) <= 10:
        names = {str(number): f"soft {number + _ACE}" for number in numbers}
    elif kind == "pair" and max(numbers) > _ACE and not any(number % 2 for number in numbers):
        names = {str(number): f"pair {number // 2}" for number in numbers}
    return [replace(row, kind=kind, label=names.get(re.sub(r"\.0$|:$", "", row.label), row.label)) for row in block]


def _numbers(rows: list[PlayRow]) -> set[int]:
    return {number for row in rows for number in bare_numbers(row.label)}


def _spots(rows: list[PlayRow]) -> set[tuple[int, int]]:
    return {(number, cell.up) for row in rows for number in bare_numbers(row.label) for cell in row.cells}


def _codes(rows: list[PlayRow]) -> set[str]:
    return {code for row in rows for cell in row.cells if (code := code_of(cell.text))}


def _splits(rows: list[PlayRow]) -> bool:
    return any("p" in code for code in _codes(rows))
