"""The names of the user's own charts, systems and tables."""

from collections.abc import Iterable
from itertools import count

OWN = "own:"  # starts the name of an own chart or system
LONGEST_TITLE = 60


def free_name(wanted: str, taken: Iterable[str]) -> str:
    used = {each.casefold() for each in taken}
    tries = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(each for each in tries if each.casefold() not in used)
