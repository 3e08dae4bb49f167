"""What the user has said about logs that have certain headings."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class LogLayout:
    columns: Mapping[str, str]  # roles, by heading
    code_page: str = ""
    rows: Mapping[str, str] = field(default_factory=dict)  # what some rows are, by a hash of their cells

    def to_data(self) -> dict[str, Any]:
        return {"columns": dict(self.columns), "code_page": self.code_page, "rows": dict(self.rows)}

    @classmethod
    def from_data(cls, data: Mapping[str, Any]) -> "LogLayout":
        columns, rows = ({str(name): str(role) for name, role in data[key].items()} for key in ("columns", "rows"))
        return cls(columns, str(data["code_page"]), rows)
