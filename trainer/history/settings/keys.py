"""The keys that the history itself must tell apart."""

from collections.abc import Mapping
from typing import Any

SET_ASIDE = "set-aside"  # the folder in `damaged` of a history that waits to be restored
MISSING = "missing"  # stands for that folder where the history was gone, and only its backups were there
WINDOW, TODAY, READINESS, DRILL = "window", "today.", "readiness.", "drill."
BOOKMARKS = "bookmarks."
OF_THE_JOURNAL = "journal_"  # starts every setting that tells of real money or real casinos
JOURNAL_PART = "journal-entries."  # no setting, though it travels among them: see carrying.py
EDITED_FROM = "edited-from"  # in a file of unsaved work only: the settings as they were before it
NO_SOUND = "no-sound"  # the user has been told that there is no sound device
LAB, BETS, TIMING = "lab", "bets", "timing"
FORM = "form"  # how many steps of upgrade.py the settings have been through
VISITS = "visits"  # see last_visit.py
RAIL = "rail"  # see short_rail.py
LOCAL = (WINDOW, RAIL, SET_ASIDE, NO_SOUND, VISITS)  # these mean nothing on another computer
WORKED_OUT = (TODAY, READINESS, BOOKMARKS)  # by the program, except for the lessons that were passed


def portable(settings: Mapping[str, Any]) -> dict[str, Any]:
    kept = {key: value for key, value in settings.items() if key not in LOCAL and not key.startswith(JOURNAL_PART)}
    return kept if kept.keys() - {FORM} else {}


def passed_in(plan: object) -> set[str]:
    """The marks of the course in a setting of `TODAY`."""
    marks = plan.get("passed") if isinstance(plan, dict) else None
    return set(map(str, marks)) if isinstance(marks, list) else set()


def users_work(settings: Mapping[str, Any]) -> dict[str, Any]:
    """What the program could not work out again."""
    chosen = {key: value for key, value in portable(settings).items() if not key.startswith(WORKED_OUT)}
    chosen.pop(FORM, None)
    return chosen | {key: marks for key in settings if key.startswith(TODAY) and (marks := passed_in(settings[key]))}
