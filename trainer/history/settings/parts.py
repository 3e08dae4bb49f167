"""Taking out and replacing the parts of a setting that do not read, such as one chart among several."""

from collections.abc import Iterable, Mapping
from functools import reduce
from typing import Any

from trainer.history.settings import made
from trainer.history.settings.kinds import Part
from trainer.history.settings.reading import as_mapping


def part_of(saved: object, part: Part) -> Any:
    return reduce(lambda value, name: as_mapping(value).get(name), part, saved)


def with_part(saved: object, part: Part, value: object) -> Any:
    """A value of None takes the part out."""
    if not part:
        return value
    whole = dict(as_mapping(saved))
    whole[part[0]] = with_part(whole.get(part[0]), part[1:], value)
    if whole[part[0]] is None:
        del whole[part[0]]
    return whole


def replaced(key: str, saved: object, part: Part, copies: Iterable[object]) -> Any:
    """With that part from the first of `copies` in which it reads, or else without it."""
    for copy in copies:
        mended = with_part(saved, part, value := part_of(copy, part))
        if value is not None and part not in made.unreadable_parts(key, mended):
            return mended
    return with_part(saved, part, None)


def latest_that_read(versions: Iterable[Mapping[str, Any]]) -> dict[str, Any]:
    """Of the settings of one history, the oldest first. What reads in none of them stays as it was last."""
    latest: dict[str, Any] = {}
    for settings in versions:
        for key, saved in settings.items():
            for part in made.unreadable_parts(key, saved) if key in latest else ():
                if part_of(mended := replaced(key, saved, part, [latest[key]]), part) is not None:
                    saved = mended
            latest[key] = saved
    return latest
