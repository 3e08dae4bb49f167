"""How players write a play, and an index."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from trainer.base.numbers import parse_number
from trainer.formats.sheets.source import LONGEST_LINE
from trainer.game.hand import Action

ACTIONS = {"h": Action.HIT, "s": Action.STAND, "d": Action.DOUBLE, "p": Action.SPLIT, "r": Action.SURRENDER}
NUMBER = r"[+-]? ?\d+(?:[.,]\d+)?"
BLANK = ("", "-", "--", ".", "·")
_WORDS = {
    "hit": "h",
    "draw": "h",
    "stand": "s",
    "stay": "s",
    "stick": "s",
    "st": "s",
    "std": "s",
    "double": "d",
    "dd": "d",
    "db": "d",
    "doubledown": "d",
    "dbl": "d",
    "split": "p",
    "sp": "p",
    "spl": "p",
    "surrender": "r",
    "sur": "r",
    "surr": "r",
    "su": "r",
    "sr": "r",
    "srh": "rh",
    "srs": "rs",
    "srp": "rp",
    "yes": "y",
    "no": "n",
}
_FILLER = {"if", "allowed", "possible", "otherwise", "else", "or", "down", "then"}
_COMPARING = (
    ("at(?: or |/)above|at least", ">="),
    ("at(?: or |/)below|at most", "<="),
    ("(?:greater|more|higher) than", ">"),
    ("(?:less|lower) than", "<"),
)
_CODE = re.compile(r"r?(?:p?(?:d[hs]?|[hsn])|p)|r|y|yn")


class Bound(NamedTuple):
    when: str  # empty for a bare number
    value: Fraction
    suffixed: bool = False  # written as 4+ or -1-

    @property
    def upward(self) -> bool:
        return "<" not in self.when


@lru_cache(maxsize=1024)
def code_of(text: str) -> str | None:
    """In lower case, with words as letters: `Double/Stand` is `ds`."""
    text = re.sub(r"^(?:don'?t|do not|no) (?:split|surrender)$", "n", text.lower())
    text = re.sub(r"^split if das.*", "yn", text)
    words = [word for word in re.split(r"[ ,/;.()_]+|(?<=[a-z])-(?=[a-z])", text) if word and word not in _FILLER]
    code = "".join(_WORDS.get(word, word.replace("u", "r", 1) if len(word) <= 2 else word) for word in words)
    return code if _CODE.fullmatch(code) else None


def is_play(cell: str) -> bool:
    return bool(code_of(cell) or ((bound := bound_of(cell)) and bound.when))


@lru_cache(maxsize=1024)
def bound_of(text: str) -> Bound | None:
    """`4+`, `-1-`, `>= 2`, `< -1`, `3 or more`, `below 0`, or a bare number."""
    if len(text) > LONGEST_LINE or not re.search(r"\d", text):
        return None
    if re.search(r"\(\d+\)", text):  # an accountant's minus, or just brackets
        return None
    if re.search(r"\d,\d{3}|\d{13}", text):  # a sum of money, as in a ramp
        return None
    text = text.lower()
    for words, sign in _COMPARING:
        text = re.sub(words, sign, text)
    text = re.sub(r"\b(?:at|when|if|tc|true count|count|is)\b|[:()]", " ", text).strip()
    for words, sign in (("from|=>", ">="), ("above|over", ">"), ("below|under", "<"), ("up to|=<", "<=")):
        text = re.sub(rf"^(?:{words}) ?", sign, text)
    text = re.sub(r" ?(?:or|and) (?:more|higher|above|up|over|greater)$", "≥", text)
    text = re.sub(r" ?(?:or|and) (?:less|lower|below|under)$", "≤", text)
    if not (found := re.fullmatch(rf"([<>]=?)? ?({NUMBER}) ?([+≥≤-])?", text)) or (found[1] and found[3]):
        return None
    when = found[1] or {None: "", "+": ">=", "≥": ">=", "-": "<=", "≤": "<="}[found[3]]
    return Bound(when, parse_number(found[2]), found[3] in ("+", "-"))
