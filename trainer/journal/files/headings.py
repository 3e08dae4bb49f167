"""What a heading, or a word in a row, is known to mean. The names are in resources/log-headings.toml."""

import re
from collections.abc import Sequence
from functools import cache, lru_cache
from typing import Any, NamedTuple

from trainer.base.calendar_names import folded
from trainer.base.folders import read_toml
from trainer.base.money import without_currency
from trainer.journal.files.roles import DURATIONS, Role

LONGEST_HEADING = 60
_PER_HOUR = re.compile(r"(?:/ ?|\b(?:per|pro|par|an) )(?:hour|hr|h|stunde|std|heure)\b|\b(?:hourly|ph)\b")
_HOURLY = {Role.EXPECTED: Role.HOURLY_EXPECTED, Role.DEVIATION: Role.HOURLY_DEVIATION}
# In brackets, these change what the figures mean.
_OTHER_MEASURE = re.compile(r"unit|%|cum|running|ytd|to date|so far|\bk\b|000|hand|round|/100")


class Meaning(NamedTuple):
    role: Role
    rank: int  # the lower is the likelier
    is_vague: bool
    unit: Role | None = None  # of time, where the heading names one


@lru_cache(maxsize=4096)
def meaning(heading: str) -> Meaning | None:
    if len(heading) > LONGEST_HEADING or "%" in heading or not re.match(r"[^\d]*[^\W\d]|\W+$", heading):
        return None
    text = folded(re.sub(r"(?<=[a-z])(?=[A-Z])", " ", heading).replace("_", " ").replace("#", " number "))
    text, hourly = _PER_HOUR.subn(" ", re.sub(r"\+ ?/? ?[-−]|±", "plus minus", text))
    text = _glued_unit().sub(r" \g<0>", text.replace("(m)", "(min)"))
    unit = next((role for word in reversed(words_of(text)) if (role := _units().get(word))), None)
    if {"and", "mm"} & set(words_of(text)) or re.search(r"\w[:/]\w", text):  # as in "Time (hrs:mins)"
        unit = unit and Role.HOURS
    forms = [text] if _OTHER_MEASURE.search(text) else [text, re.sub(r"[(\[].*[)\]]", " ", text)]
    found = next(filter(None, map(_look_up, forms)), None)
    if found is None or (hourly and found.role not in _HOURLY):
        return None
    role = _HOURLY[found.role] if hourly else unit if unit and found.role in DURATIONS else found.role
    is_vague = found.is_vague and not (unit and role in DURATIONS)
    return Meaning(role, found.rank, is_vague, unit)


def meanings(cells: Sequence[object]) -> dict[int, Meaning]:
    return {place: found for place, cell in enumerate(cells) if isinstance(cell, str) and (found := meaning(cell))}


def is_listed(kind: str, heading: str) -> bool:
    """Whether it is among the `special` headings of that kind."""
    return " ".join(words_of(without_currency(heading))) in _listed(_data()["special"][kind])


def speaks_of(role: Role, heading: str) -> bool:
    """Whether a heading that is not known has a word for that role, and none that makes it a statistic."""
    text = f" {' '.join(words_of(heading))} "

    def has(kind: str) -> bool:
        return any(f" {name} " in text for name in _listed(_data()["special"][kind]))

    return has(role) and not has("statistics")


def words_of(text: str) -> list[str]:
    """In lower case, and without accents."""
    return re.findall(r"[^\W_]+", folded(text))


@lru_cache(maxsize=4096)
def said_by(text: str) -> tuple[frozenset[str], bool]:
    """The kinds of row that a cell has words for, such as `deposit`, and whether it has no other words."""
    left, kinds = " ".join(words_of(text[:200])), set()
    for found in _row_pattern().finditer(left):
        kinds.add(_row_words()[found[0]])
    return frozenset(kinds), bool(kinds) and not _row_pattern().sub("", left).strip()


def _look_up(text: str) -> Meaning | None:
    """Drops more and more of the words that do not change what a column holds."""
    whole, words = words_of(text), words_of(without_currency(text))
    if words != whole and words[1:] and words[-1] == "in":  # as in "Result in $", unless that makes "Buy in $" unknown
        return _look_up(" ".join(words)) or _look_up(" ".join(words[:-1]))
    plain = [word for word in words if word not in _listed(_data()["fillers"])]
    timeless = [word for word in plain if word not in _units() and word not in ("in", "m", "s")]
    unnumbered = [word for word in plain if not word.isdecimal()]
    tries = [whole, words, plain, timeless if any(map(_units().get, plain)) else [], unnumbered]
    for doubt, kept in enumerate(tries):
        found = _names().get("".join(kept))
        fits = {3: (*DURATIONS, Role.BREAK), 4: (Role.REBUY,)}.get(doubt, Role)
        if found and found.role in fits:
            return found._replace(rank=len(tries) * found.rank + doubt)
    return None


@cache
def _data() -> dict[str, Any]:
    return read_toml("log-headings.toml")


@cache
def _listed(names: str) -> tuple[str, ...]:
    return tuple(" ".join(words_of(name)) for name in names.split(",") if name)


@cache
def _names() -> dict[str, Meaning]:
    names: dict[str, Meaning] = {}
    for role, lists in _data()["columns"].items():
        sure, vague = _listed(lists.get("sure", "")), _listed(lists.get("vague", ""))
        for rank, name in enumerate([*sure, *vague]):
            names[name.replace(" ", "")] = Meaning(Role(role), rank, rank >= len(sure))
    return names


@cache
def _units() -> dict[str, Role]:
    return {name: role for role in DURATIONS for name in _listed(_data()["columns"][role]["sure"]) if " " not in name}


@cache
def _glued_unit() -> re.Pattern[str]:
    """As in `breakminutes`."""
    return re.compile(rf"(?<=[a-z]{{4}})(?:{'|'.join(name for name in _units() if len(name) > 3)})\b")


@cache
def _row_words() -> dict[str, str]:
    return {name: kind for kind, names in _data()["rows"].items() for name in _listed(names)}


@cache
def _row_pattern() -> re.Pattern[str]:
    return re.compile(rf"\b(?:{'|'.join(sorted(_row_words(), key=len, reverse=True))})\b")
