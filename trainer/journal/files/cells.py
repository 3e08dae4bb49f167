"""A journal's cells of money and of words, as spreadsheets write them."""

import re
from fractions import Fraction
from functools import lru_cache

from trainer.base.csv_files import unguarded
from trainer.base.errors import InputError
from trainer.base.money import parse_money, without_currency
from trainer.base.numbers import quoted
from trainer.formats.sheets.spreadsheet import Uncalculated, cell_text, is_number

_NOTHING = ("", "-", "--", "n/a", "na", "n.a.", "nil", "?", "null", "none")
_EVEN = ("even", "push", "break even", "breakeven", "-")  # the accounting format writes zero as a dash
_FIGURE = re.compile(r"(?!\d\d?\.\d\d?\.|\d{4}\.\d\d?\.)[-+( ]*[.,]?\d[\d.,' ]*(?:e[-+]?\d+|k|[½¼¾])?[-) ]*")
_cached = lru_cache(maxsize=2**16, typed=True)  # the checks and the reading each ask about every cell


@_cached
def is_blank(cell: object) -> bool:
    return cell_text(cell).lower() in _NOTHING


@_cached
def is_figure(cell: object) -> bool:
    """Whether it looks like a number or an amount, however its file writes them."""
    if isinstance(cell, str):
        return bool(_FIGURE.fullmatch(bare := without_currency(cell[:100])) or bare in _EVEN)
    return is_number(cell) or isinstance(cell, Uncalculated)


@_cached
def read_amount(cell: object, file_mark: str) -> Fraction:
    text = cell_text(cell)
    if is_number(cell):
        if "e+" in text:
            raise InputError(f"{text} is too large to be an amount of money")
        return round(Fraction(text), 8)  # without the noise that a formula leaves
    if re.search(r"\d/\d", text):
        raise InputError(f"{quoted(text)} is not an amount of money, but looks like a date or a table's limits")
    return Fraction(0) if without_currency(text) in _EVEN else parse_money(text, file_mark)


def read_words(cell: object) -> str:
    if not isinstance(cell, str):
        return cell_text(cell)
    return words if (words := unguarded(cell)) != cell else re.sub(r"\r\n?", "\n", cell).strip()
