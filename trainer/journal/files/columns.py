"""Which column of a table holds what: as the user says, or else by its heading, where its cells fit."""

import re
from collections import Counter, defaultdict
from collections.abc import Callable, Mapping, Sequence
from functools import cached_property

from trainer.base.json_data import content_id
from trainer.base.money import currency_of
from trainer.formats.sheets.allowance import in_time
from trainer.formats.sheets.spreadsheet import SheetLine, Uncalculated, cell_text
from trainer.history.journal.entry import same_name
from trainer.journal.files.cells import is_blank, is_figure
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.dates import has_clock, is_whole_date, may_be_date
from trainer.journal.files.headings import LONGEST_HEADING, Meaning, meanings, said_by, words_of
from trainer.journal.files.hours import looks_like_time
from trainer.journal.files.roles import ADDED_UP, COSTS, DURATIONS, MONEY, MOVES, Role
from trainer.journal.files.writing import roles_in_export

OUTCOMES = {"win": 1, "loss": -1, "even": 0}
_AS_TIMES = {Role.BUY_IN: Role.START, Role.CASH_OUT: Role.END}
_AS_MONEY = {Role.START: Role.BUY_IN, Role.END: Role.CASH_OUT}
_TIME_OR_DURATION = ("time", "zeit", "heure", "hora", "время")
_SAMPLE = 50  # cells that show what a column is like


class JournalColumns:
    """Several columns may claim one role until `checks.py` has settled which is right."""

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
        self._roles: dict[int, Role] = {}
        self._places: dict[Role, list[int]] = {}

    @cached_property
    def layout(self) -> str:
        """The same for these headings in any order and any code page. Empty where there are none."""
        names = sorted(same_name(name.encode("ascii", "ignore").decode()) for name in map(cell_text, self._headed))
        return content_id(names) if names else ""

    def assign(self, roles: Mapping[str, Role]) -> None:
        """`roles` are the user's, by heading."""
        wanted = {same_name(name): role for name, role in {**self.exported, **roles}.items()}
        chosen = {place: role for place, name in enumerate(self.names) if (role := wanted.get(same_name(name)))}
        taken = set(chosen.values()) - set(ADDED_UP)
        self.chosen = set(chosen)
        for place in sorted(self.meanings.keys() - self.chosen, key=lambda place: self.meanings[place].rank):
            if (role := self._by_cells(place)) not in taken:
                self.take(place, role)
        for place, role in chosen.items():
            self.take(place, role)
        if Role.LOST in self and Role.WON not in self:
            for place in self.guessed(Role.RESULT):
                if words_of(self.names[place]) == ["profit"]:
                    self.take(place, Role.WON)
        self._find_dates()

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
        return next((role for role in (Role.START, Role.END) if self._any(role, may_be_date)), None)

    @cached_property
    def starting(self) -> Role | None:
        """The column that gives a session its start."""
        return Role.START if Role.START in self else Role.DATE if self._any(Role.DATE, has_clock) else None

    @property
    def has_hours(self) -> bool:
        return bool(self.places(*DURATIONS) or (Role.END in self and self.starting))

    def heading(self, role: Role) -> str:
        return self.names[self.places(role)[0]] if role in self else ""

    def cell(self, line: SheetLine, role: Role | None) -> object:
        places = self._places.get(role) if role else None
        return cell_at(line, places[0]) if places else ""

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

    def _any(self, role: Role, test: Callable[[object], bool]) -> bool:
        return any(test(cell) for place in self.places(role) for cell in self.sample(place))

    def _find_dates(self) -> None:
        """Dates are known by their cells, so a column of weekdays gives way, and an unknown heading is no obstacle."""

        def is_dated(place: int) -> bool:
            cells = [cell for cell in self.sample(place) if not is_figure(cell)]
            return 2 * sum(map(may_be_date, cells)) > len(self.sample(place))

        undated = [place for place in self.guessed(Role.DATE) if not any(map(may_be_date, self.sample(place)))]
        is_known = undated != self.places(Role.DATE) or self._any(Role.START, may_be_date)
        found = [] if is_known else [place for place in self.unused if place not in self.chosen and is_dated(place)]
        for place in undated if is_known or found else ():
            self.take(place, Role.IGNORE)
        for place in found:
            self.take(place, Role.DATE)

    def _by_cells(self, place: int) -> Role:
        named, cells = self.meanings[place], self.sample(place)
        role, words, texts = named.role, words_of(self.names[place]), list(map(cell_text, cells))
        has_times, figures = any(map(looks_like_time, cells)), sum(map(is_figure, cells))
        others = {each.role for other, each in self.meanings.items() if other != place}
        if role in _AS_TIMES and named.is_vague and has_times:  # In and Out
            return _AS_TIMES[role]
        if role in _AS_MONEY and named.is_vague and figures and not has_times:  # Start and End
            is_money = not others & {Role.RESULT, Role.CASH_OUT, Role.WON} or currency_of(self.names[place] + texts[0])
            return _AS_MONEY[role] if is_money else role
        if role is Role.END and any(map(is_whole_date, cells)) and not any(map(has_clock, cells)):
            return Role.IGNORE
        if role is Role.HOURS and words in [[each] for each in _TIME_OR_DURATION]:
            is_late = any(re.fullmatch(r"(1[3-9]|2[0-3]):[\d:]+|[\d:. ]+[ap]\.?m\.?", each.lower()) for each in texts)
            if Role.START not in others and (Role.END in others or is_late or (has_times and others & {*DURATIONS})):
                return Role.START
        if role is Role.RESULT and 2 * sum(bool(outcome_of(text)) for text in texts) > len(texts):
            return Role.OUTCOME
        if role in MONEY and texts and all(text.endswith("%") for text in texts):
            return Role.IGNORE
        if role in (Role.PLAYER, Role.CURRENCY):
            is_a_casino = named.is_vague and Role.CASINO not in others
            return Role.IGNORE if figures or is_a_casino else role
        if role is Role.COMPS:  # a free meal is no money
            return role if figures == len(cells) else Role.IGNORE
        is_optional = role in (*COSTS, *MOVES, Role.YEAR, Role.WON, Role.LOST) or (role in MONEY and named.is_vague)
        return Role.IGNORE if is_optional and cells and not figures else role


def cell_at(line: SheetLine, place: int) -> object:
    return line.cells[place] if place < len(line.cells) else ""


def outcome_of(text: str) -> int | None:
    """For a word such as Win or Loss, beside an amount with no sign."""
    kinds, is_whole = said_by(text)
    return OUTCOMES.get(min(kinds)) if is_whole and len(kinds) == 1 else None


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
