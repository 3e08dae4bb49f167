"""How players write a play, and an index."""

import re
from fractions import Fraction
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.game.hand import Action

ACTIONS = {"h": Action.HIT, "s": Action.STAND, "d": Action.DOUBLE, "p": Action.SPLIT, "r": Action.SURRENDER}
NUMBER = r"[+-]? ?\d+(?:[.,]\d+)?"
BLANK = ("", "-", "--", ".", "·")
_WORDS = {
    "hit": "h",
    "draw": "h",
    "stand": "s",
    "stay": "s",
    "double": "d",
    "dd": "d",
    "dbl": "d",
    "split": "p",
    "sp": "p",
    "spl": "p",
    "surrender": "r",
    "sur": "r",
    "surr": "r",
    "su": "r",
    "yes": "y",
    "no": "n",
}
_FILLER = {"if", "allowed", "possible", "otherwise", "else", "or", "down", "then"}
_CODE = re.compile(r"r?(?:p?(?:d[hs]?|[hsn])|p)|r|y|yn")


class Bound(NamedTuple):
    when: str  # empty for a bare number
    value: Fraction
    suffixed: bool = False  # written as 4+ or -1-

    @property
    def upward(self) -> bool:
        return "<" not in self.when


def code_of(text: str) -> str | None:
    """In lower case, with words as letters: `Double/Stand` is `ds`."""
    text = re.sub(r"^(?:don'?t|do not|no) (?:split|surrender)$", "n", text.lower())
    text = re.sub(r"^split if das.*", "yn", text)
    words = [word for word in re.split(r"[ ,/;.()]+", text) if word and word not in _FILLER]
    code = "".join(_WORDS.get(word, word.replace("u", "r", 1) if len(word) <= 2 else word) for word in words)
    return code if _CODE.fullmatch(code) else None


def check_legend(text: str) -> None:
    """A key that gives a letter another meaning would turn the whole chart around."""
    for letters, word in re.findall(r"(?<![\w/])([a-z]{1,2}) ?= ?(hit|stand|double|split|surrender)", text.lower()):
        code = (code_of(letters) or _WORDS[word]).replace("y", _WORDS[word])
        if code[0] != _WORDS[word]:
            raise InputError(
                f"the key says {letters.upper()} = {word}, but here {word} is written {_WORDS[word].upper()}"
            )


def bound_of(text: str) -> Bound | None:
    """`4+`, `-1-`, `>= 2`, `< -1`, `3 or more`, `below 0`, or a bare number."""
    if re.search(r"\(\d+\)", text):  # an accountant's minus, or just brackets
        return None
    if re.search(r"\d,\d{3}|\d{13}", text):  # a sum of money, as in a ramp
        return None
    text = re.sub(r"\b(?:at|when|if|tc|true count|count|is)\b|[:()]", " ", text.lower()).strip()
    for words, sign in (("from|=>", ">="), ("above|over", ">"), ("below|under", "<"), ("up to|=<", "<=")):
        text = re.sub(rf"^(?:{words}) ?", sign, text)
    text = re.sub(r" ?(?:or|and) (?:more|higher|above|up|over|greater)$", "≥", text)
    text = re.sub(r" ?(?:or|and) (?:less|lower|below|under)$", "≤", text)
    if not (found := re.fullmatch(rf"([<>]=?)? ?({NUMBER}) ?([+≥≤-])?", text)) or (found[1] and found[3]):
        return None
    when = found[1] or {None: "", "+": ">=", "≥": ">=", "-": "<=", "≤": "<="}[found[3]]
    return Bound(when, parse_number(found[2]), found[3] in ("+", "-"))
