"""Exact numbers, as people type and read them."""

import re
from collections import defaultdict
from collections.abc import Iterable
from fractions import Fraction

from trainer.base.errors import AmbiguousNumberError, InputError

_MINUSES = str.maketrans("−–—‐‑", "-----")
_VULGAR = {"½": " 1/2", "¼": " 1/4", "¾": " 3/4", "⅓": " 1/3", "⅔": " 2/3", "⁄": "/"}
_DECIMAL = re.compile(r"\d{1,12}(?:\.\d{0,20})?|\.\d{1,20}")
_THOUSANDS = re.compile(r"[+-]?[1-9]\d{0,2},\d{3}")
_MIXED = re.compile(r"(?:(\d{1,12})\s+)?(\d{1,70})/([1-9]\d{0,69})")  # `exact` may write a quotient of two decimals
_TOO_LARGE, _TOO_FINE = 10**12, 10**70  # for a number, and for either part of a fraction
_LONGEST_QUOTE = 60


def parse_number(text: str) -> Fraction:
    """Read `-3`, `+1.5`, `1,5`, `−½` or `1 1/2`."""
    if _THOUSANDS.fullmatch(text.strip()):
        raise AmbiguousNumberError(f"{text!r} could be thousands or a decimal: write it without the comma")
    plain = text.translate(_MINUSES).replace(",", ".").strip()
    for sign, spelled in _VULGAR.items():
        plain = plain.replace(sign, spelled)
    direction = -1 if plain.startswith("-") else 1
    digits = (plain[1:] if plain.startswith(("+", "-")) else plain).strip()
    if _DECIMAL.fullmatch(digits):
        return direction * Fraction(digits)
    if mixed := _MIXED.fullmatch(digits):
        size = int(mixed[1] or 0) + Fraction(int(mixed[2]), int(mixed[3]))
        if can_be_saved(size):
            return direction * size
    raise InputError(f"{quoted(text)} is not a number")


def can_be_saved(number: Fraction) -> bool:
    """Whether `parse_number` reads what `exact` writes for it."""
    return abs(number) < _TOO_LARGE and max(abs(number.numerator), number.denominator) < _TOO_FINE


def quoted(value: object) -> str:
    """For a message about what was typed, which may be thousands of characters."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else f"{text[: _LONGEST_QUOTE - 2]}…{text[-1]}"


def refuse_if_grouped(text: str) -> None:
    """For where a whole number belongs: there `1.201` is a thousand and more in half of the world."""
    if _THOUSANDS.fullmatch(text.strip().replace(".", ",")):
        raise AmbiguousNumberError(
            f"{text!r} could be thousands or a decimal: write a whole number without a separator"
        )


def plain(number: Fraction | float) -> int | float:
    """For JSON: whole numbers without a point."""
    return int(number) if number == int(number) else float(number)


def exact(number: Fraction) -> int | float | str:
    """Plain data that `parse_number` reads back without loss: a third stays `1/3`."""
    text = str(plain(number))
    return plain(number) if "e" not in text and Fraction(text) == number else str(number)


def exact_sum(numbers: Iterable[Fraction]) -> Fraction:
    """Many times quicker than `sum`, which reduces the fraction at every step."""
    numerators: dict[int, int] = defaultdict(int)
    for number in numbers:
        numerator, denominator = number.as_integer_ratio()
        numerators[denominator] += numerator
    return sum((Fraction(numerator, denominator) for denominator, numerator in numerators.items()), Fraction(0))


def unmistakable(number: float | str) -> str:
    """Never with three decimals, which could be taken for thousands."""
    return re.sub(r"\.\d{3}$", r"\g<0>0", str(number))


def shown(number: Fraction | float) -> str:
    """For the screen: two decimals at most, and a real minus sign."""
    digits = f"{abs(float(number)):.2f}".rstrip("0").rstrip(".")
    return f"−{digits}" if number < 0 and digits != "0" else digits


def signed(number: Fraction | float) -> str:
    return f"+{shown(number)}" if number > 0 else shown(number)


def percent(number: float) -> str:
    return f"{number:.{2 if abs(number) < 1 else 1}f}%".replace("-", "−")
