"""Sums of money, as people type and read them."""

import re
from collections.abc import Iterable
from contextlib import suppress
from decimal import Decimal
from fractions import Fraction

from trainer.base.currencies import codes_of, has_thousandths, named_currencies
from trainer.base.errors import AmbiguousNumberError, InputError
from trainer.base.numbers import exact, parse_number, quoted, unmistakable
from trainer.base.text import plain_text

# The everyday ones, which are safe to look for in a sentence. Many other codes are also words.
CURRENCY = re.compile(
    r"(?:us|ca?|au?|nz|hk|s|r)?\$|[€£¥₹₩₱]|(?<![a-z])"
    r"(?:usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|czk|pln|zar|jpy|kr\.?|fr\.?|zł|kč|dollars?|euros?|pounds?|bucks)(?![a-z])",
    re.I,
)
TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")  # thousands in some countries, and a decimal in others
_SIGNED = re.compile(
    r"(?P<before>\( ?-?|[-+]?) ?(?P<digits>[\d.,' ]{0,40}\d\.?)(?P<power>e[-+]?\d\d?| ?k)? ?(?P<after>[-)]?)"
)
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}([.,' ])(?:\d{3}\1)*\d{3}|[1-9]\d?,(?:\d\d,)+\d{3}")
_NO_PART_OF_A_FIGURE = re.compile(r"[^-+\d.,' ()/ke½¼¾]")
_RATE = re.compile(r"(\d{0,12}[.,]?\d{1,20}(?:e-\d\d?)?)(?: ?/ ?(\d{0,12}[.,]?\d{1,20}))?")
_RATE_PLACES = 12
_CENTS_BELOW = 100


def parse_money(text: str, file_mark: str = "") -> Fraction:
    """Such as `$1,640.00`, `($640)`, `-1.250,50 €` or `12½`. Every sum that is typed, or is in a file, is read here.

    `file_mark` is the decimal mark of the file that holds it, if that is known.
    """
    bare = re.sub(r"(?<=\d)[,./]-$", "", without_currency(text))  # 640,- has no cents
    parts = _SIGNED.fullmatch(bare)
    if parts and parts["before"].startswith("(") == (parts["after"] == ")"):
        digits, power = parts["digits"].strip(), (parts["power"] or "").strip()
        two_ways = None if power else TWO_WAYS.fullmatch(digits)
        mark = _settled(plain_text(text), two_ways[1], file_mark) if two_ways else _own_mark(digits)
        whole, _, part = digits.partition(mark) if mark else (digits, "", "")
        if _GROUPED.fullmatch(whole) and re.fullmatch(r"\d*", part):
            amount = Fraction(f"0{''.join(filter(str.isdecimal, whole))}.{part}0{'e3' if power == 'k' else power}")
            return -amount if parts["before"] not in ("", "+") or parts["after"] else amount
    with suppress(InputError):
        return parse_number(bare)  # a fraction
    raise InputError(f"{quoted(plain_text(text))} is not an amount of money")


def without_currency(text: str) -> str:
    """In lower case, and without the apostrophe by which a spreadsheet keeps a number as text."""
    text = plain_text(text).lstrip("'")
    if _NO_PART_OF_A_FIGURE.search(CURRENCY.sub("", text.lower())):
        for _, start, end in reversed(named_currencies(text)):
            text = f"{text[:start]} {text[end:]}"
    return " ".join(CURRENCY.sub(" ", text.lower()).split())


def currency_of(text: str) -> str:
    """What a cell or a heading names: a code such as EUR, a sign such as $ that several share, or nothing."""
    text = plain_text(text)
    names = [each.name for each in named_currencies(text)] if _NO_PART_OF_A_FIGURE.search(text) else []
    return max(names, key=str.isupper, default="")  # $100 CAD is in CAD


def currencies_for(sign: str) -> frozenset[str]:
    """The codes that an answer of `currency_of` may stand for."""
    return codes_of(sign) or frozenset([sign] if re.fullmatch("[A-Z]{3}", sign) else [])


def parse_rate(text: str) -> Fraction:
    """An exchange rate, such as `1.085`, `0,00073` or `1/1350`."""
    bare = without_currency(text)
    if parts := _RATE.fullmatch(bare):
        if re.fullmatch(r"[1-9]\d{0,2},\d{3}", parts[2] or ""):
            raise AmbiguousNumberError(f"{quoted(bare)} could hold thousands or a decimal: write it without the comma")
        top, bottom = (Fraction(each.replace(",", ".")) for each in parts.groups("1"))
        if bottom and 0 < (rate := round(top / bottom, _RATE_PLACES)) < 10**_RATE_PLACES:
            return rate
    raise InputError(f"{quoted(plain_text(text))} is not an exchange rate, such as 1.085 or 1/1350")


def rate_text(rate: Fraction, least_places: int = 0) -> str:
    """With as many decimals as `parse_rate` keeps."""
    whole, _, part = f"{Decimal(rate.numerator) / rate.denominator:.{_RATE_PLACES}f}".partition(".")
    return f"{whole}.{part.rstrip('0').ljust(least_places, '0')}".removesuffix(".")


def decimal_mark(texts: Iterable[str]) -> str:
    """The point or the comma, if the figures that leave no doubt all agree on it."""
    figures = (parts["digits"] for text in texts if (parts := _SIGNED.fullmatch(without_currency(text))))
    marks = {_own_mark(digits) for digits in figures if not TWO_WAYS.fullmatch(digits)} - {""}
    return marks.pop() if len(marks) == 1 else ""


def _own_mark(digits: str) -> str:
    """The last point or comma, unless it is repeated and so parts the thousands."""
    marks: list[str] = re.findall("[.,]", digits)
    return marks[-1] if marks and marks.count(marks[-1]) == 1 else ""


def _settled(text: str, mark: str, file_mark: str) -> str:
    """The decimal mark of a figure such as `1,250` or `1.250`: empty if its mark parts the thousands.

    Only some dinars and rials have thousandths, so with another sign the figure is never a decimal. It is refused
    where its file says otherwise, unless that currency is usually written so.
    """
    has_sign = CURRENCY.search(text) or ((name := currency_of(text)) and not any(map(has_thousandths, codes_of(name))))
    if mark == file_mark and not has_sign:
        return mark
    is_usual = re.search("[$£¥]" if mark == "," else "€", text)
    if is_usual or (mark != file_mark and (has_sign or file_mark or mark == ",")):
        return ""
    name = "comma" if mark == "," else "point"
    raise AmbiguousNumberError(
        f"{quoted(text)} could be thousands or a decimal: write it without the {name}, or with its cents"
    )


def to_the_cent(amount: Fraction | float) -> Fraction:
    return Fraction(round(amount * 100), 100)


def money_text(amount: Fraction | float, signed: bool = False) -> str:
    """Such as `$12`, `$30,000` or `−$12.50`. Every sum that is shown is written here."""
    dollars, cents = divmod(abs(in_cents := round(amount * 100)), 100)
    sign = "−" if in_cents < 0 else "+" if signed and in_cents else ""
    return f"{sign}${dollars:,}.{cents:02}" if cents else f"{sign}${dollars:,}"


def editable_text(amount: Fraction) -> str:
    """For a field, from which it must read back the same even if it has a part of a cent."""
    return money_text(amount) if amount == to_the_cent(amount) else unmistakable(exact(amount))


def estimate_text(amount: float, signed: bool = False) -> str:
    """For a sum that was worked out and not counted. A large one has no cents."""
    return money_text(amount if abs(amount) < _CENTS_BELOW else round(amount), signed)


def margin_text(error: float) -> str:
    """A small error is rounded up, since $0 would call the figure exact."""
    return estimate_text(error and max(error, 0.01))
