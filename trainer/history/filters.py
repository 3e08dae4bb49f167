"""Which answers a query is about."""

import json
from dataclasses import dataclass
from datetime import date

from trainer.game.variants import CLASSIC

# The ids of the rules of every variant but one. Rules that name none, as those of an import, are classic.
OTHER_GAMES = (
    "SELECT id FROM rules WHERE"
    f" coalesce(iif(json_valid(body), json_extract(body, '$.variant'), NULL), '{CLASSIC.name}') != ?"
)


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
    variant: str | None = None  # 16 v T is another question in each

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
            f"rules NOT IN ({OTHER_GAMES})": self.variant,
            "session = ?": self.run_id,
            "aided = ?": self.aided,
            "day >= ?": self.since and self.since.isoformat(),
            "day <= ?": self.until and self.until.isoformat(),
        }
        used = {test: value for test, value in tests.items() if value is not None}
        return " AND ".join(used) or "1", list(used.values())


EVERYTHING = Filter()
