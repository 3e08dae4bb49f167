"""The names of the user's own charts, systems and tables, and what a setting is called in a message."""

from collections.abc import Iterable
from itertools import count

from trainer.history.settings import keys
from trainer.library import catalog

OWN = "own:"  # starts the name of an own chart or system
LONGEST_TITLE = 60


def free_name(wanted: str, taken: Iterable[str]) -> str:
    used = {each.casefold() for each in taken}
    tries = (f"{wanted} {number}" if number > 1 else wanted for number in count(1))
    return next(each for each in tries if each.casefold() not in used)


_WHOLE = {
    "setup": "the game in use",
    "charts": "your charts",
    "systems": "your count systems",
    "tables": "your tables",
    "table_in_use": "the choice of table",
    "ramps": "your ramps",
    "tactics": "your betting tactics",
    "ticks": "your ticked indices",
    "last_charts": "the choice of chart",
    "game_charts": "the choice of chart",
    "learned": "the strategy that you learned",
    "code_words": "your team's code words",
    "practice_winnings": "the play money",
    "journal_bankroll": "the real bankroll",
    "journal_casinos": "a casino's back-offs and bars",
    "journal_currency": "the journal's currency",
    "journal_lab_figures": "the Lab's earlier bankroll",
    "journal_layouts": "what the columns of a spreadsheet hold",
    "journal_waiting": "the table of some sessions",
    "appearance": "the appearance",
    "sound": "the sound",
    "leniency": "the grading",
    keys.BETS: "the betting options",
    keys.TIMING: "the table's pace",
    keys.LAB: "the Lab's options",
    keys.WINDOW: "the window's size",
    keys.RAIL: "the list of pages",
}
NAMED = {"charts": "chart", "systems": "count system", "tables": "table"}
_BY_SYSTEM = {"ramps": "ramp", "tactics": "betting tactics", "ticks": "ticked indices"}
_BY_START = {
    keys.DRILL: "a drill's options",
    keys.TODAY: "your lessons",
    keys.BOOKMARKS: "your place in a lesson",
    keys.READINESS: "your readiness",
}


def called(key: str, name: str = "") -> str:
    """`name` is that of one item in the setting."""
    if name and key in NAMED:
        return f"the {NAMED[key]} {quoted(name.removeprefix(OWN))}"
    if name and key in _BY_SYSTEM:
        system = name.partition("/")[0] if key == "ticks" else name
        known = catalog.systems().get(system)
        return f"the {_BY_SYSTEM[key]} for {known.title if known else quoted(system.removeprefix(OWN))}"
    by_start = (words for start, words in _BY_START.items() if key.startswith(start))
    return _WHOLE.get(key) or next(by_start, f"the setting {quoted(key)}")


def quoted(name: str) -> str:
    return f"“{legible(name)}”"


def legible(value: object, longest: int = 60) -> str:
    return "".join(each if each.isprintable() else "?" for each in str(value)[:longest])
