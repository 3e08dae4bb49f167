"""Which column of a table holds what, going by the headings and, where they leave doubt, by the cells."""

import re
from collections import defaultdict
from collections.abc import Sequence
from datetime import time

from trainer.base.errors import InputError
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import SheetLine, Uncalculated, cell_text
from trainer.journal.files.cells import is_blank
from trainer.journal.files.dates import may_be_date
from trainer.journal.files.headings import EXPECTATION, MONEY, Holds, meanings
from trainer.journal.files.hours import looks_like_time

OUTCOMES = {
    **dict.fromkeys(("w", "win", "won", "up", "profit"), 1),
    **dict.fromkeys(("l", "loss", "lost", "lose", "down"), -1),
    **dict.fromkeys(("even", "push", "tie", "draw", "break even"), 0),
}
_AS_TIMES = {Holds.BUY_IN: Holds.START, Holds.CASH_OUT: Holds.END}
_AS_MONEY = {Holds.START: Holds.BUY_IN, Holds.END: Holds.CASH_OUT}
_MAY_REPEAT = (Holds.NOTES, Holds.CASINO, Holds.GAME)


class JournalColumns:
    def __init__(self, headings: SheetLine, lines: Sequence[SheetLine]) -> None:
        self.headings, self.lines = headings, lines
        self._places: dict[Holds, int] = {}
        self._filled: defaultdict[int, list[object]] = defaultdict(list)
        for line in in_time(lines):
            for place, cell in enumerate(line.cells):
                if cell != "" and not is_blank(cell):
                    self._filled[place].append(cell)
        for place, heading in enumerate(headings.cells):
            if isinstance(heading, Uncalculated) and self._filled[place]:
                raise InputError(heading.cause)
        found = meanings(headings.cells)
        has_result = any(holds in (Holds.RESULT, Holds.CASH_OUT, Holds.WIN) for holds, _ in found.values())
        for place, (named, _) in sorted(found.items(), key=lambda each: each[1][1]):
            if not (holds := self._by_cells(place, named, has_result)):
                continue
            first = self._places.setdefault(holds, place)
            if first != place and found[first] == found[place] and holds not in _MAY_REPEAT:
                raise InputError(f"two columns are headed {self._heading(place)!r}: rename or remove one")
        if Holds.LOSS in self and Holds.WIN not in self and self.heading(Holds.RESULT).lower() == "profit":
            self._places[Holds.WIN] = self._places.pop(Holds.RESULT)
        if Holds.START in self and not any(map(may_be_date, self.column(Holds.DATE))):
            self._take_dates_from_start()

    def __contains__(self, holds: Holds) -> bool:
        return holds in self._places

    @property
    def missing(self) -> str:
        """What a journal needs and this table lacks."""
        if Holds.DATE not in self:
            return "the date: head one Date"
        if not (Holds.RESULT in self or Holds.WIN in self or (Holds.BUY_IN in self and Holds.CASH_OUT in self)):
            return "the result: head one Result, or two Buy-in and Cash-out"
        return ""

    @property
    def has_hours(self) -> bool:
        return Holds.HOURS in self or Holds.MINUTES in self or (Holds.START in self and Holds.END in self)

    @property
    def unused(self) -> list[str]:
        """The other columns that hold anything."""
        others = sorted(place for place, cells in self._filled.items() if cells and place not in self._places.values())
        return [repr(self._heading(place)[:40]) if self._heading(place) else f"number {place + 1}" for place in others]

    def heading(self, holds: Holds) -> str:
        return self._heading(self._places[holds]) if holds in self else ""

    def cell(self, line: SheetLine, holds: Holds) -> object:
        return _at(line, self._places[holds]) if holds in self else ""

    def column(self, holds: Holds) -> list[object]:
        return self._filled[self._places[holds]] if holds in self else []

    def refuse_uncalculated(self, line: SheetLine) -> None:
        """Only in the columns that are read."""
        for place in sorted(self._places.values()):
            if isinstance(cell := _at(line, place), Uncalculated):
                raise InputError(f"under {self._heading(place)}, {cell.cause}")

    def _heading(self, place: int) -> str:
        return cell_text(_at(self.headings, place))

    def _take_dates_from_start(self) -> None:
        if any(map(may_be_date, self.column(Holds.START))):
            self._places[Holds.DATE] = self._places[Holds.START]

    def _by_cells(self, place: int, named: Holds, has_result: bool) -> Holds | None:
        """In, Out, Start and End may be times or money. Time may be the hours played, or the time of day."""
        cells, heading = self._filled[place], self._heading(place).lower()
        texts = [cell_text(cell).lower() for cell in cells]
        has_times = any(map(looks_like_time, cells))
        if named in _AS_TIMES and heading in ("in", "out") and has_times:
            return _AS_TIMES[named]
        if (
            named in _AS_MONEY
            and cells
            and not has_times
            and (not has_result or re.search("[$€£]", heading + texts[0]))
        ):
            return _AS_MONEY[named]
        if named is Holds.HOURS and heading in ("time", "zeit") and self._is_time_of_day(cells):
            return Holds.START
        if named is Holds.RESULT and 2 * sum(bool(OUTCOMES.get(text)) for text in texts) > len(texts):
            return Holds.OUTCOME
        if named in (*MONEY, *EXPECTATION) and texts and all(text.endswith("%") for text in texts):
            return None
        return named

    def _is_time_of_day(self, cells: Sequence[object]) -> bool:
        texts = [cell_text(cell).lower() for cell in cells if isinstance(cell, str | time)]
        return Holds.END in self or any(
            re.fullmatch(r"(1[3-9]|2[0-3]):[\d:]+|[\d:. ]+[ap]\.?m\.?", text) for text in texts
        )


def _at(line: SheetLine, place: int) -> object:
    return line.cells[place] if place < len(line.cells) else ""
