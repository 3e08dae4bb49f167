"""A casino log as a file or a paste, opened as a spreadsheet."""

from functools import cached_property
from pathlib import Path

from trainer.base.text import has_code_page
from trainer.formats.sheets.allowance import in_time, time_allowed
from trainer.formats.sheets.opening import contents_of, read_bytes, spreadsheet_of
from trainer.formats.sheets.spreadsheet import Spreadsheet
from trainer.formats.sheets.workbooks.filled import Merged, Sheet
from trainer.journal.files.headings import meanings
from trainer.journal.files.roles import PLAY, Role
from trainer.journal.files.tables import is_heading_row, likeness_to_headings

MOST_LINES = 20_000


class LogFile:
    def __init__(self, name: str, contents: bytes | str) -> None:
        self.name, self._contents = name, contents
        self._opened: dict[str, Spreadsheet] = {}

    @classmethod
    def at(cls, path: Path) -> "LogFile":
        return cls(str(path), read_bytes(path))

    def spreadsheet(self, code_page: str = "") -> Spreadsheet:
        if (book := self._opened.get(code_page)) is None:
            data = self._contents
            contents = data if isinstance(data, str) else contents_of(self.name, data, MOST_LINES, code_page)
            book = spreadsheet_of(self.name, contents, MOST_LINES, _spreading, likeness_to_headings)
            self._opened = {code_page: book}
        return book

    @cached_property
    def has_code_page(self) -> bool:
        """Ask only once it has opened."""
        is_text = all(book.separator for book in self._opened.values())
        return isinstance(self._contents, bytes) and is_text and has_code_page(self._contents)

    @property
    def looks_like_journal(self) -> bool:
        """Rather than like a chart, or a ramp with its From and To."""
        rows = (line.cells for lines in self.spreadsheet().sheets.values() for line in in_time(lines))
        held = (each.role for row in rows if is_heading_row(row) for each in meanings(row).values())
        with time_allowed(self.name):
            return any(role in (*PLAY, Role.CASINO, Role.HOURS) for role in held)


def _spreading(sheet: Sheet) -> list[Merged]:
    """A date or a casino that is merged down the page holds for each row. An amount must not count twice."""
    return [each._replace(columns=each.columns[:1]) for each in sheet.merged if not isinstance(each.value, int | float)]
