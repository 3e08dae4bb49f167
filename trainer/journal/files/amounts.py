"""Money as spreadsheets write it: `$1,640.00`, `($640)`, `-1.250,50 €`."""

import re
from collections.abc import Iterable
from fractions import Fraction

from trainer.base.errors import InputError
from trainer.journal.files.lines import cell_text

_CURRENCY = re.compile(
    r"(?:us|ca?|au?|nz|hk|s|r)?\$|[€£¥₹₩₱]"
    r"|(?<![a-z])(?:usd|eur|gbp|cad|aud|nzd|chf|sek|nok|dkk|czk|pln|zar|jpy|kr\.?|fr\.?|zł|kč|dollars?|euros?)(?![a-z])"
)
_PLAIN = str.maketrans("−–—‐‑’", "-----'")
_SIGNED = re.compile(
    r"(?P<before>\(-?|[-+]?) ?(?P<digits>[\d.,' ]{0,40}\d\.?)(?P<power>e[-+]?\d\d?| ?k)? ?(?P<after>[-)]?)"
)
_GROUPED = re.compile(r"\d*|[1-9]\d{0,2}([.,' ])(?:\d{3}\1)*\d{3}|[1-9]\d?,(?:\d\d,)+\d{3}")
_TWO_WAYS = re.compile(r"[1-9]\d{0,2}([.,])\d{3}")
_NOTHING = ("", "-", "--", "n/a", "na", "?", "null", "none")
_EVEN = ("even", "push", "break even", "breakeven", "-")


def is_blank(cell: object) -> bool:
    return cell_text(cell).lower().translate(_PLAIN) in _NOTHING


def currencies(cells: Iterable[object]) -> list[str]:
    return sorted({sign for cell in cells for sign in re.findall("[$€£¥]", cell_text(cell))})


def decimal_mark(cells: Iterable[object]) -> str:
    """The point or the comma, if the figures that leave no doubt all agree on it."""
    marks = set()
    for cell in cells:
        parts = _SIGNED.fullmatch(_bare(cell)) if isinstance(cell, str) else None
        if parts and not _TWO_WAYS.fullmatch(parts["digits"]):
            marks.add(_own_mark(parts["digits"]))
    marks.discard("")
    return marks.pop() if len(marks) == 1 else ""


def read_amount(cell: object, file_mark: str) -> Fraction:
    """`file_mark` is the file's decimal mark, which settles what `1.250` is."""
    if type(cell) in (int, float) and re.search(r"\d", text := cell_text(cell)):
        if "e+" in text:
            raise InputError(f"{text} is too large to be an amount of money")
        return round(Fraction(text), 8)  # without the noise that a formula leaves
    text = re.sub(r"(?<=\d)[,.]-$", "", _bare(cell))  # 640,- has no cents
    if text in _EVEN:  # the accounting format writes zero as a dash
        return Fraction(0)
    refusal = InputError(f"{cell_text(cell)[:40]!r} is not an amount of money")
    parts = _SIGNED.fullmatch(text)
    if not parts or parts["before"].startswith("(") != (parts["after"] == ")"):
        raise refusal
    digits, power = parts["digits"].strip(), (parts["power"] or "").strip()
    two_ways = None if power else _TWO_WAYS.fullmatch(digits)
    mark = _settled(cell_text(cell), two_ways[1], file_mark) if two_ways else _own_mark(digits)
    whole, _, part = digits.partition(mark) if mark else (digits, "", "")
    if not _GROUPED.fullmatch(whole) or not re.fullmatch(r"\d*", part):
        raise refusal
    amount = Fraction(f"0{''.join(filter(str.isdecimal, whole))}.{part}0{'e3' if power == 'k' else power}")
    return -amount if parts["before"] not in ("", "+") or parts["after"] else amount


def _bare(cell: object) -> str:
    return " ".join(_CURRENCY.sub("", cell_text(cell).lower().translate(_PLAIN).lstrip("'")).split())


def _own_mark(digits: str) -> str:
    """The last point or comma, unless it is repeated and so parts the thousands."""
    marks: list[str] = re.findall("[.,]", digits)
    return marks[-1] if marks and marks.count(marks[-1]) == 1 else ""


def _settled(text: str, mark: str, file_mark: str) -> str:
    """The decimal mark of a figure such as `1,250` or `1.250`: empty if its mark parts the thousands."""
    usual_for_thousands = re.search("[$£¥]" if mark == "," else "€", text)
    if usual_for_thousands or (file_mark or ".") != mark:
        return ""
    if file_mark:
        return mark
    raise InputError(f"{text!r} could be thousands or a decimal: write it without the point, or with its cents")
