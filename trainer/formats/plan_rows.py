"""The rows of a ramp file that are not steps: the unit, when to leave, and the cover rules."""

import re
from dataclasses import dataclass, replace
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_money, parse_number
from trainer.base.options import with_values
from trainer.counting.betting import BetOptions
from trainer.counting.plan import Tactics, parse_cover
from trainer.formats.source import Source

_ROW = re.compile(r"(?P<name>one unit is|leave[ _-]below|cover(?: rules)?(?=[ :=]|$))[ :=]*(?P<value>.*)", re.I)
_NEVER, _NONE = "never", "none"


@dataclass(frozen=True)
class PlanRows:
    steps: Source  # what is left of the file
    unit: Fraction | None
    tactics: Tactics | None  # None if the file says nothing of leaving or cover


def read_plan_rows(source: Source) -> PlanRows:
    steps = []
    unit: Fraction | None = None
    tactics: Tactics | None = None
    seen = set()
    for row in source.rows:
        found = _ROW.fullmatch(row.text.lower())
        if not found:
            steps.append(row)
            continue
        name, value = found["name"], found["value"]
        with source.at(row):
            if name in seen:
                raise InputError(f"a second row for “{name}”")
            seen.add(name)
            if name.startswith("one"):
                unit = with_values(BetOptions(), {"unit": parse_money(value)}).unit
            elif name.startswith("leave"):
                count = None if value in ("", _NEVER, _NONE) else parse_number(value)
                tactics = replace(tactics or Tactics(), leave_below=count)
            else:
                tactics = replace(tactics or Tactics(), cover=parse_cover("" if value == _NONE else value))
    return PlanRows(replace(source, rows=tuple(steps)), unit, tactics)


def plan_rows(unit: Fraction, tactics: Tactics) -> list[list[str]]:
    return [
        ["One unit is", str(exact(unit))],
        ["Leave below", _NEVER if tactics.leave_below is None else str(exact(tactics.leave_below))],
        ["Cover", " ".join(sorted(tactics.cover)) or _NONE],
    ]
