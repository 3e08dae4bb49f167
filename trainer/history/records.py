"""An answer as JSON: the record that `history` prints, and checking one from a user's file."""

import json
import re
from collections import Counter
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from datetime import date, datetime
from typing import Any

from trainer.base.errors import InputError
from trainer.base.json_data import content_id
from trainer.drills.answer import Answer
from trainer.drills.skills import Skill
from trainer.game.cards import parse_card
from trainer.library.catalog import find_system


@dataclass(frozen=True)
class Entry:
    """An answer with what the history keeps beside it."""

    answer: Answer
    spot: str | None = None  # the chart's cell, for a play
    cost: float | None = None  # percent of the bet
    extra: Mapping[str, Any] = field(default_factory=dict)  # a record's keys that we do not know


def to_record(answer: Answer, setup_id: str | None = None) -> dict[str, Any]:
    """Pass `setup_id` if it is known: working it out means hashing the whole chart."""
    chart = answer.setup.get("chart")
    return {
        "id": answer.id,
        "time": answer.time.isoformat(timespec="microseconds" if answer.time.microsecond % 1000 else "milliseconds"),
        "drill": answer.drill,
        "skill": answer.skill,
        "system": answer.system,
        "question": dict(answer.question),
        "expected": answer.expected,
        "given": answer.given,
        "correct": answer.correct,
        "response_ms": answer.response_ms,
        "session": answer.run_id,
        "mark": answer.mark,
        "aided": answer.aided,
        "paused": answer.paused,
        "reason": answer.reason,
        "rules": answer.setup.get("rules"),
        "convention": answer.setup.get("convention"),
        "chart": chart.get("name") if isinstance(chart, Mapping) else chart,
        "setup": setup_id or content_id(answer.setup),
    }


def entry_record(entry: Entry, setup_id: str | None = None) -> dict[str, Any]:
    record = to_record(entry.answer, setup_id) | {"spot": entry.spot, "cost": entry.cost}
    return record | {key: value for key, value in entry.extra.items() if key not in record}


REQUIRED = ("time", "drill", "system", "question", "expected", "given", "correct", "response_ms")
SETUP_PARTS = ("rules", "convention", "chart")
OPTIONAL = ("id", "session", "skill", "mark", "aided", "paused", "reason", "spot", "cost", *SETUP_PARTS, "setup")
DEEPEST = 20
LARGEST = 10**15
LONGEST_MS = 10**10
MOST_CARDS = 5000
LOCAL_DAYS = date(1971, 1, 1), date(2199, 12, 31)  # for a time without an offset, which Countroom never writes
FIRST_DAY, LAST_DAY = date(1000, 1, 1), date(9999, 12, 30)  # whatever a wrong clock may have said
_CONTROL = re.compile("[\x00-\x1f\x7f-\x9f]")
_SURROGATE = re.compile("[\ud800-\udfff]")
_NULL = type(None)


def parse_json(text: str) -> Any:
    try:
        return json.loads(text)
    except json.JSONDecodeError as error:
        raise InputError(f"not JSON ({error.msg}, at character {error.pos + 1})") from None
    except (ValueError, RecursionError):
        raise InputError("a number is too long, or the data is nested too deeply") from None


class RecordReader:
    """For one file, whose later records may name a setup that an earlier one spelled out."""

    def __init__(self) -> None:
        self._setups: dict[str, Mapping[str, Any]] = {}
        self._alike: Counter[str] = Counter()
        self._systems: dict[str, str] = {}

    def entry(self, record: object) -> Entry:
        if not isinstance(record, dict):
            raise InputError(f"expected one answer as a JSON object, not {_brief(record)}")
        if missing := [key for key in REQUIRED if key not in record]:
            raise InputError(f"missing {', '.join(map(repr, missing))}")
        for key, value in record.items():
            check_data(key, [key, value], 0)
        drill, setup = _name(record, "drill"), self._setup(record)
        skill = _text(record, "skill") or _usual_skill(drill)
        _check_question(record, skill)
        answer = Answer(
            id=str(_get(record, "id", "text", str, int, _NULL) or ""),
            time=_time(record),
            drill=drill,
            skill=skill,
            system=_name(record, "system") if "system" in setup else self._system(_name(record, "system")),
            question=record["question"],
            expected=record["expected"],
            given=record["given"],
            correct=_get(record, "correct", "true, false or null", bool, _NULL),
            response_ms=_response_ms(record),
            run_id=str(_get(record, "session", "text", str, int, _NULL) or ""),
            mark=_text(record, "mark"),
            aided=bool(_get(record, "aided", "true or false", bool, _NULL)),
            paused=bool(_get(record, "paused", "true or false", bool, _NULL)),
            reason=_text(record, "reason"),
            setup=setup,
        )
        cost = _get(record, "cost", "a number or null", int, float, _NULL)
        extra = {key: value for key, value in record.items() if key not in REQUIRED and key not in OPTIONAL}
        entry = Entry(answer, _text(record, "spot") or None, cost, extra)
        return entry if answer.id else replace(entry, answer=replace(answer, id=self._derived_id(entry)))

    def _derived_id(self, entry: Entry) -> str:
        """Equal lines are numbered, so they stay two, and are the same two at the next import."""
        content = content_id(entry_record(entry, "-"))
        self._alike[content] += 1
        return f"import-{content}-{self._alike[content]}"

    def _system(self, name: str) -> str:
        if name not in self._systems:
            self._systems[name] = system.name if (system := find_system(name)) else name
        return self._systems[name]

    def _setup(self, record: Mapping[str, Any]) -> Mapping[str, Any]:
        setup = _get(record, "setup", "an object or an id", dict, str, _NULL)
        if isinstance(setup, str) and setup in self._setups:
            return self._setups[setup]
        if not isinstance(setup, dict):
            setup = {key: record[key] for key in SETUP_PARTS if record.get(key) is not None}
        for key in ("rules", "convention"):
            _get(setup, key, "an object or null", dict, _NULL)
        return self._setups.setdefault(content_id(setup), setup)


def check_importable(entry: Entry) -> None:
    """Raises InputError for a stored answer that an import would refuse."""
    answer = entry.answer
    record = {
        "time": answer.time.isoformat(),
        "drill": answer.drill,
        "system": answer.system,
        "question": answer.question,
        "expected": answer.expected,
        "given": answer.given,
        "response_ms": answer.response_ms,
        "cost": entry.cost,
    }
    for key, value in (*record.items(), *entry.extra.items()):
        check_data(key, [key, value], 0)
    for key in ("drill", "system"):
        _name(record, key)
    _time(record)
    _response_ms(record)
    _get(record, "cost", "a number or null", int, float, _NULL)
    _check_question(record, answer.skill)


def _brief(value: object) -> str:
    if isinstance(value, list | dict):
        return "a list" if isinstance(value, list) else "an object"
    text = json.dumps(value, ensure_ascii=False)
    return text if len(text) <= 40 else f"{text[:37]}..."


def _refusal(key: str, wanted: str, value: object) -> InputError:
    return InputError(f"{key[:40]!r} must be {wanted}, not {_brief(value)}")


def _get(record: Mapping[str, Any], key: str, wanted: str, *types: type) -> Any:
    if type(value := record.get(key)) not in types:
        raise _refusal(key, wanted, value)
    return value


def _text(record: Mapping[str, Any], key: str) -> str:
    return _get(record, key, "text", str, _NULL) or ""


def _name(record: Mapping[str, Any], key: str) -> str:
    name: str = _get(record, key, "a name", str).strip()
    if not name or _CONTROL.search(name):
        raise _refusal(key, "a name", name)
    return name


def _time(record: Mapping[str, Any]) -> datetime:
    wanted = "a time such as 2026-03-01T18:04:11+00:00"
    text = _get(record, "time", wanted, str)
    try:
        time = datetime.fromisoformat(text.strip())
    except ValueError:
        raise _refusal("time", wanted, text) from None
    first, last = (FIRST_DAY, LAST_DAY) if time.tzinfo else LOCAL_DAYS
    if not first <= time.date() <= last:
        raise _refusal("time", f"{wanted}, from {first.year} to {last.year}", text)
    return time


def _response_ms(record: Mapping[str, Any]) -> int:
    wanted = f"a number from 0 to {LONGEST_MS:,}"
    ms: float = _get(record, "response_ms", wanted, int, float)
    if not 0 <= ms <= LONGEST_MS:
        raise _refusal("response_ms", wanted, ms)
    if ms < 10 and ms != round(ms):  # nobody is so quick: these are seconds, or thousands with a point
        raise _refusal("response_ms", "in whole milliseconds, such as 1201", ms)
    return round(ms)


def _usual_skill(drill: str) -> str:
    from trainer.drills.registry import main_skill  # here, so that opening a history loads no drill

    return str(main_skill(drill) or drill)


def _check_question(record: Mapping[str, Any], skill: str) -> None:
    question = _get(record, "question", "an object", dict)
    if skill != Skill.RUNNING_COUNT:
        return
    for holder, key in ((record, "expected"), (record, "given"), (question, "start"), (question, "pace_ms")):
        _get(holder, key, "a number", int, float, _NULL)
    cards = _get(question, "cards", "a list of cards", list, _NULL) or []
    if len(cards) > MOST_CARDS:
        raise InputError(f"'cards' holds more than {MOST_CARDS:,} cards")
    for card in cards:
        try:
            parse_card(str(card))
        except InputError:
            raise _refusal("cards", "cards such as 5h, T or K♠", card) from None


def check_data(key: str, value: object, depth: int) -> None:
    if isinstance(value, str):
        if not value.isascii() and _SURROGATE.search(value):
            raise _refusal(key, "whole Unicode characters", value)
    elif isinstance(value, int | float):
        if not abs(value) <= LARGEST:  # NaN fails this too
            raise _refusal(key, "made of finite numbers up to 1e15", value)
    elif isinstance(value, list | dict):
        if depth > DEEPEST:
            raise InputError(f"{key[:40]!r} is nested more than {DEEPEST} deep")
        for each in (*value, *value.values()) if isinstance(value, dict) else value:
            check_data(key, each, depth + 1)
