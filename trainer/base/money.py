"""Sums of money, as people type and read them."""

from fractions import Fraction

_CENTS_BELOW = 100


def to_the_cent(amount: Fraction | float) -> Fraction:
    return Fraction(round(amount * 100), 100)


def money_text(amount: Fraction | float, signed: bool = False) -> str:
    """Such as `$12`, `$30,000` or `−$12.50`. Every sum that is shown is written here."""
    dollars, cents = divmod(abs(in_cents := round(amount * 100)), 100)
    sign = "−" if in_cents < 0 else "+" if signed and in_cents else ""
    return f"{sign}${dollars:,}.{cents:02}" if cents else f"{sign}${dollars:,}"


def estimate_text(amount: float, signed: bool = False) -> str:
    """For a sum that was worked out and not counted. A large one has no cents."""
    return money_text(amount if abs(amount) < _CENTS_BELOW else round(amount), signed)


def margin_text(error: float) -> str:
    """A small error is rounded up, since $0 would call the figure exact."""
    return estimate_text(error and max(error, 0.01))
