"""What the user has said about a log, and the questions that ask for it."""

import shlex
from collections.abc import Mapping
from dataclasses import dataclass, field
from fractions import Fraction

from trainer.base.words import listed
from trainer.formats.sheets.spreadsheet import FileError
from trainer.history.journal.entry import same_name
from trainer.journal.files.dates import DateOrder
from trainer.journal.files.roles import ADDED_UP, Role, RowRole


@dataclass(frozen=True)
class LogChoices:
    columns: Mapping[str, Role] = field(default_factory=dict)  # by heading
    rows: Mapping[str, RowRole] = field(default_factory=dict)  # by number, such as 7 or March!7
    rates: Mapping[str, Fraction] = field(default_factory=dict)  # by currency
    dates: DateOrder | None = None
    first_year: int | None = None
    player: str = ""
    code_page: str = ""

    def then(self, later: "LogChoices") -> "LogChoices":
        """A column that is given a role takes it from any that had it."""
        names = set(map(same_name, later.columns))
        taken = {role for role in later.columns.values() if role not in (*ADDED_UP, Role.IGNORE)}
        columns = {
            name: Role.IGNORE if role in taken else role
            for name, role in self.columns.items()
            if same_name(name) not in names
        }
        return LogChoices(
            {**columns, **later.columns},
            {**self.rows, **later.rows},
            {**self.rates, **later.rates},
            later.dates or self.dates,
            later.first_year or self.first_year,
            later.player or self.player,
            later.code_page or self.code_page,
        )

    @property
    def flags(self) -> str:
        pairs = [
            *(("--column", f"{name}={role}") for name, role in self.columns.items()),
            *(("--row", f"{number}={role}") for number, role in self.rows.items()),
            ("--dates", self.dates),
            ("--first-year", self.first_year),
            ("--player", self.player),
        ]
        return " ".join(f"{flag} {shlex.quote(str(value))}" for flag, value in pairs if value)


class DoubtError(FileError):
    """Something that only the user can settle. The window asks, and the command names the flags that answer."""

    def __init__(self, where: str, question: str, answers: Mapping[str, LogChoices], advice: str = "") -> None:
        self.question, self.answers = question, answers  # by their labels
        ways = [f"{choices.flags} ({label[:1].lower()}{label[1:]})" for label, choices in answers.items()]
        super().__init__(f"{where}: {question} {advice or 'Answer with ' + listed(ways, 'or')}")


class BadRowError(FileError):
    def __init__(self, message: str, row: str, is_untimed: bool) -> None:
        super().__init__(message)
        self.answers = {"Leave this row out": LogChoices(rows={row: RowRole.IGNORE})}
        if is_untimed:
            self.answers["It is a deposit or a withdrawal"] = LogChoices(rows={row: RowRole.TRANSFER})
