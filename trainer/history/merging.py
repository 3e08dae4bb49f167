"""Joining the settings that come from another computer with those here."""

from collections.abc import Mapping
from typing import Any

from trainer.base.errors import InputError
from trainer.base.json_data import to_json
from trainer.history.record_reader import check_data

SET_ASIDE = "set-aside"  # the folder of a damaged history that waits to be restored
WINDOW, TODAY, READINESS = "window", "today.", "readiness."
JOURNAL_PART = "journal-entries."  # no setting, though it travels among them: see journal_transfer.py
NO_SOUND = "no-sound"  # the user has been told that there is no sound device
LOCAL = (WINDOW, SET_ASIDE, NO_SOUND)  # these mean nothing on another computer
WORKED_OUT = (TODAY, READINESS)  # by the program: they hold together only as a whole


def portable(settings: Mapping[str, Any]) -> dict[str, Any]:
    return {key: value for key, value in settings.items() if key not in LOCAL and not key.startswith(JOURNAL_PART)}


def checked(settings: object) -> dict[str, Any]:
    if not isinstance(settings, dict):
        raise InputError("the settings must be a JSON object")
    for key, value in settings.items():
        check_data(key, [key, value], 0)
    return settings


def in_parts(settings: Mapping[str, Any], longest: int) -> list[dict[str, Any]]:
    """In parts that each fit on a line of an export. Only someone with dozens of own charts gets more than one."""
    parts: list[dict[str, Any]] = [{}]
    length = 0
    for key, value in settings.items():
        pieces = [{name: each} for name, each in value.items()] if value and isinstance(value, dict) else [value]
        for piece in pieces:
            size = len(to_json({key: piece}))
            if length and length + size > longest:
                parts.append({})
                length = 0
            add_part(parts[-1], {key: piece})
            length += size
    return parts


def add_part(settings: dict[str, Any], part: Mapping[str, Any]) -> None:
    for key, value in part.items():
        both_named = isinstance(value, dict) and isinstance(settings.get(key), dict)
        settings[key] = settings[key] | value if both_named else value


def imported(own: Mapping[str, Any], offered: Mapping[str, Any], overwrite: bool) -> tuple[dict[str, Any], list[str]]:
    """The settings to write, and the names of those where the user's own differ and stay."""
    changed, kept = {}, []
    for key, theirs in portable(offered).items():
        mine = own.get(key)
        if not isinstance(mine, dict):
            value = theirs if mine is None or overwrite else mine
        elif not isinstance(theirs, dict):
            value = mine
        elif key.startswith(WORKED_OUT):
            value = dict(theirs if overwrite else mine)
            if passed := _passed(mine) | _passed(theirs):
                value["passed"] = sorted(passed)
        elif overwrite:
            value = mine | theirs
        else:
            value = theirs | mine
            kept += [f"{key} ({name.removeprefix('own:')})" for name in theirs if value[name] != theirs[name]]
        if value != mine:
            changed[key] = value
    return changed, kept


def _passed(plan: Mapping[str, Any]) -> set[str]:
    lessons = plan.get("passed")
    return set(map(str, lessons)) if isinstance(lessons, list) else set()
