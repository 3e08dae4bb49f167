"""Small helpers for writing sentences."""

from collections.abc import Sequence
from datetime import date
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.base.numbers import shown


def counted(number: Fraction | float, noun: str, plural: str = "") -> str:
    """Such as `1 deck`, `2.5 decks` or `1,200 answers`."""
    figure = f"{number:,}" if isinstance(number, int) else shown(number)
    return f"{figure} {noun if number == 1 else plural or f'{noun}s'}"


def listed(items: Sequence[str], joiner: str = "and") -> str:
    """Such as `a, b and c`."""
    return f"{', '.join(items[:-1])} {joiner} {items[-1]}" if len(items) > 1 else "".join(items)


def some_of(items: Sequence[str], most: int = 3) -> str:
    """Such as `a, b, c and 12 more`."""
    return listed([*items[:most], f"{len(items) - most:,} more"] if len(items) > most else items)


def span(first: int, last: int) -> str:
    """Such as `12–16`, or `12` alone."""
    return str(first) if first == last else f"{first}–{last}"


def sentences(*each: str) -> str:
    """Joins whole sentences, and leaves out the empty ones."""
    return " ".join(filter(None, each))


def capitalised(text: str) -> str:
    """Unlike `str.capitalize`, this leaves the other letters alone, as `soft 18 v A` needs."""
    return text[:1].upper() + text[1:]


def short_date(day: date) -> str:
    """Such as `6 Mar 2026`."""
    return f"{day.day} {day:%b %Y}"


def long_date(day: date) -> str:
    """Such as `6 March 2026`."""
    return f"{day.day} {day:%B %Y}"


def nothing_changed(error: InputError) -> str:
    """For the window, when it refuses a change."""
    return f"Nothing was changed: {error.in_form.removesuffix('.')}."
