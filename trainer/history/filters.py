"""Which answers a query is about."""

import json
from dataclasses import dataclass
from datetime import date


@dataclass(frozen=True)
class Filter:
    """None lets everything through. Days are the user's own, and both ends are included."""

    drill: str | None = None
    skill: str | None = None
    system: str | None = None
    rules: str | tuple[str, ...] | None = None  # ids from `Store.rule_sets`
    run_id: str | None = None
    aided: bool | None = None
    since: date | None = None
    until: date | None = None
    drills: tuple[str, ...] = ()  # any of these
    except_drills: tuple[str, ...] = ()

    def sql(self) -> tuple[str, list[object]]:
        rules = None if self.rules is None else json.dumps([self.rules] if isinstance(self.rules, str) else self.rules)
        left_out = json.dumps(self.except_drills) if self.except_drills else None
        tests = {
            "drill = ?": self.drill,
            "drill IN (SELECT value FROM json_each(?))": json.dumps(self.drills) if self.drills else None,
            "drill NOT IN (SELECT value FROM json_each(?))": left_out,
            "skill = ?": self.skill,
            "system = ?": self.system,
            "rules IN (SELECT value FROM json_each(?))": rules,
            "session = ?": self.run_id,
            "aided = ?": self.aided,
            "day >= ?": self.since and self.since.isoformat(),
            "day <= ?": self.until and self.until.isoformat(),
        }
        used = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(used) or "1", list(used.values())


EVERYTHING = Filter()
