"""Which answers a query is about."""

from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Filter:
    """None lets everything through. Days are the user's own, and both ends are included."""

    drill: str | None = None
    skill: str | None = None
    system: str | None = None
    rules: str | None = None  # an id from `Store.rule_sets`
    session: str | None = None
    aided: bool | None = None
    since: date | None = None
    until: date | None = None

    def sql(self) -> tuple[str, list[object]]:
        tests = {
            "drill = ?": self.drill,
            "skill = ?": self.skill,
            "system = ?": self.system,
            "rules = ?": self.rules,
            "session = ?": self.session,
            "aided = ?": self.aided,
            "day >= ?": self.since and self.since.isoformat(),
            "day <= ?": self.until and self.until.isoformat(),
        }
        used = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(used) or "1", list(used.values())


EVERYTHING = Filter()
