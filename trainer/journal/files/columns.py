"""A table of a log, and which of its columns holds what."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from datetime import date
from functools import cached_property

from trainer.base.json_data import content_id
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import SheetLine, Uncalculated, cell_text
from trainer.history.journal.entry import same_name
from trainer.journal.files.cells import is_blank
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.dates import has_clock, may_be_date
from trainer.journal.files.headings import LONGEST_HEADING, Meaning, meanings
from trainer.journal.files.roles import DURATIONS, Role
from trainer.journal.files.writing import roles_in_export

_SAMPLE = 50  # cells that show what a column is like


class JournalColumns:
    """Several columns may claim one role until the checks have settled which is right."""

    def __init__(self, file_name: str, headings: SheetLine | None, lines: Sequence[SheetLine]) -> None:
        self.lines = lines
        self.headings = headings or lines[0]._replace(cells=("",) * max(len(line.cells) for line in lines))
        self.where = f"{file_name}, {self.headings.place}"
        self.filled: defaultdict[int, list[object]] = defaultdict(list)
        for line in in_time(lines):
            for place, cell in enumerate(line.cells):
                if cell != "" and not is_blank(cell):
                    self.filled[place].append(cell)
        self.names = _names(self.headings, max(self.filled, default=0) + 1)
        self.exported = roles_in_export(self.names)
        self.meanings: Mapping[int, Meaning] = meanings(self.headings.cells)
        self.chosen: set[int] = set()
        self.remarks: dict[int, str] = {}  # on a column that the checks took for something else
        self.to_work_out: dict[int, Role] = {}  # columns such as running totals, with the role that said so
        self._roles: dict[int, Role] = {}
        self._places: dict[Role, list[int]] = {}

    @cached_property
    def layout(self) -> str:
        """The same for these headings in any order and any code page. Empty where there are none."""
        names = sorted(same_name(name.encode("ascii", "ignore").decode()) for name in map(cell_text, self._headed))
        return content_id(names) if names else ""

    def take(self, place: int, role: Role, remark: str = "") -> None:
        self._places.get(self.role(place), [place]).remove(place)
        self._roles[place] = role
        if role is not Role.IGNORE:
            self._places.setdefault(role, []).append(place)
        for stale in ("dating", "starting"):
            vars(self).pop(stale, None)
        if remark:
            self.remarks[place] = remark

    def __contains__(self, role: Role) -> bool:
        return bool(self.places(role))

    def role(self, place: int) -> Role:
        return self._roles.get(place, Role.IGNORE)

    def shown_role(self, place: int) -> Role:
        return self.to_work_out.get(place) or self.role(place)

    def places(self, *roles: Role) -> list[int]:
        """Within a role, the likeliest comes first."""
        return [place for role in roles for place in self._places.get(role, ())]

    def guessed(self, *roles: Role) -> list[int]:
        return [place for place in self.places(*roles) if place not in self.chosen]

    def is_vague(self, place: int) -> bool:
        return place not in self.chosen and (place not in self.meanings or self.meanings[place].is_vague)

    def says_total(self, place: int) -> bool:
        return "total" in self.names[place].casefold()

    @property
    def unused(self) -> list[int]:
        """Those that hold anything."""
        return [place for place in sorted(self.filled) if self.filled[place] and self.role(place) is Role.IGNORE]

    @property
    def unknown(self) -> list[int]:
        """Those that are unused, though neither the user nor a check has said so."""
        return [place for place in self.unused if place not in self.chosen and place not in self.remarks]

    @property
    def missing(self) -> Role | None:
        """What a journal needs and this table lacks."""
        if not self.dating:
            return Role.DATE
        has_result = self.places(Role.RESULT, Role.NET, Role.WON) or (Role.BUY_IN in self and Role.CASH_OUT in self)
        return None if has_result else Role.RESULT

    @cached_property
    def dating(self) -> Role | None:
        """The column that gives a row its date."""
        if Role.DATE in self:
            return Role.DATE
        return next((role for role in (Role.START, Role.END) if self.holds_any(role, may_be_date)), None)

    @cached_property
    def starting(self) -> Role | None:
        """The column that gives a session its start."""
        return Role.START if Role.START in self else Role.DATE if self.holds_any(Role.DATE, has_clock) else None

    @property
    def has_hours(self) -> bool:
        return bool(self.places(*DURATIONS) or (Role.END in self and self.starting))

    def heading(self, role: Role) -> str:
        return self.names[self.places(role)[0]] if role in self else ""

    def cell(self, line: SheetLine, role: Role | None) -> object:
        places = self._places.get(role) if role else None
        cell = cell_at(line, places[0]) if places else ""
        if role is Role.DATE and self._places.get(Role.MONTH) and re.fullmatch(r"\d\d?", day := cell_text(cell)):
            month = cell_text(self.cell(line, Role.MONTH))
            return (
                f"{day} {date(2000, int(month), 1):%B}" if re.fullmatch("0?[1-9]|1[0-2]", month) else f"{day} {month}"
            )
        return cell

    def sample(self, place: int) -> list[object]:
        return self.filled[place][:_SAMPLE]

    def doubt(self, question: str, answers: Mapping[str, Mapping[int, Role]]) -> DoubtError:
        named = {
            label: LogChoices({self.names[place]: role for place, role in roles.items()})
            for label, roles in answers.items()
        }
        return DoubtError(self.where, question, named)

    def called(self, place: int) -> str:
        return f"“{self.names[place]}”"

    @property
    def _headed(self) -> list[object]:
        return [cell for cell in self.headings.cells if cell_text(cell)]

    def holds_any(self, role: Role, test: Callable[[object], bool]) -> bool:
        return any(test(cell) for place in self.places(role) for cell in self.sample(place))


def cell_at(line: SheetLine, place: int) -> object:
    return line.cells[place] if place < len(line.cells) else ""


def _names(headings: SheetLine, width: int) -> list[str]:
    """What the user calls each column. No two are alike."""
    names, seen = [], Counter[str]()
    for place in range(max(width, len(headings.cells))):
        cell = cell_at(headings, place)
        name = "" if isinstance(cell, Uncalculated) else cell_text(cell)[: 2 * LONGEST_HEADING]
        name = "".join(filter(str.isprintable, name)) or f"Column {place + 1}"
        seen[same_name(name)] += 1
        names.append(name if seen[same_name(name)] == 1 else f"{name} ({seen[same_name(name)]})")
    return names
