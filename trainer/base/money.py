"""Sums of money that may be won or lost."""

from fractions import Fraction

from trainer.base.numbers import dollars


def to_the_cent(amount: Fraction | float) -> Fraction:
    return Fraction(round(amount * 100), 100)


def money_text(amount: Fraction | float) -> str:
    """Such as `$30,000` or `−$12.50`."""
    digits = dollars(abs(to_the_cent(amount)))
    return f"−{digits}" if to_the_cent(amount) < 0 else digits


def signed_money(amount: Fraction | float) -> str:
    return f"+{money_text(amount)}" if to_the_cent(amount) > 0 else money_text(amount)


def whole_money(amount: float) -> str:
    return money_text(round(amount))


def signed_whole_money(amount: float) -> str:
    return signed_money(round(amount))
