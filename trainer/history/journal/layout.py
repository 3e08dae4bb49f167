"""What the user has said about logs that have certain headings."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any


@dataclass(frozen=True)
class LogLayout:
    columns: Mapping[str, str]  # roles, by heading
    code_page: str = ""

    def to_data(self) -> dict[str, Any]:
        return {"columns": dict(self.columns), "code_page": self.code_page}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "LogLayout":
        return cls({str(name): str(role) for name, role in data["columns"].items()}, str(data["code_page"]))
