"""That a casino backed the user off, or barred them."""

import datetime
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.base.words import short_date
from trainer.history.journal.entry import LONGEST_NAME, LONGEST_NOTES, check_date, same_name


@dataclass(frozen=True)
class Incident:
    casino: str
    date: datetime.date
    is_bar: bool
    note: str = ""

    def __post_init__(self) -> None:
        if not same_name(self.casino):
            raise InputError("Type the name of the casino")
        check_date(self.date)
        if len(self.casino) > LONGEST_NAME or len(self.note) > LONGEST_NOTES:
            raise InputError("The name of the casino or the note is too long")

    @property
    def key(self) -> str:
        """Each is stored apart, so that two histories that are joined keep those of both."""
        return content_id(self.to_data() | {"casino": same_name(self.casino)})

    @property
    def title(self) -> str:
        return "Barred" if self.is_bar else "Backed off"

    @property
    def in_words(self) -> str:
        return f"{self.title} on {short_date(self.date)}"

    def to_data(self) -> dict[str, Any]:
        return vars(self) | {"date": self.date.isoformat()}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "Incident":
        match data:
            case {"casino": str(casino), "date": str(day), "is_bar": bool(is_bar), "note": str(note)}:
                return cls(casino, datetime.date.fromisoformat(day), is_bar, note)
        raise ValueError(f"{data!r:.40} is not a back-off or a bar")
