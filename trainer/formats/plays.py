"""How players write a play, and an index."""

import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from trainer.base.numbers import parse_number
from trainer.formats.by_cards import by_cards
from trainer.formats.comparisons import DOWNWARD, UPWARD, with_signs
from trainer.formats.sheets.source import LONGEST_LINE
from trainer.game.hand import Action

ACTIONS = {"h": Action.HIT, "s": Action.STAND, "d": Action.DOUBLE, "p": Action.SPLIT, "r": Action.SURRENDER}
NUMBER = r"[+-]? ?\d+(?:[.,]\d+)?"
PLAY_WORDS = "hit|stand|stay|double|split|surrender"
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
    return bool(code_of(cell) or by_cards(cell) or ((bound := bound_of(cell)) and bound.when))


@lru_cache(maxsize=1024)
def bound_of(text: str) -> Bound | None:
    """`4+`, `-1-`, `>= 2`, `< -1`, `3 or more`, `below 0`, or a bare number."""
    # Brackets may be an accountant's minus, and thousands are money.
    if len(text) > LONGEST_LINE or re.search(r"\(\d+\)|\d,\d{3}|\d{13}", text):
        return None
    words = re.sub(r"\b(?:at(?! least| most)|when|if|tc|true count|count|is)\b|[:()]", " ", text.lower())
    words = with_signs(" ".join(words.split()).replace("from", ">="))
    if not (found := re.fullmatch(rf"([<>]=?)? ?({NUMBER})(?(1)| ?(?:({UPWARD})|({DOWNWARD}))?)", words)):
        return None
    when = found[1] or (">=" if found[3] else "<=" if found[4] else "")
    return Bound(when, parse_number(found[2]), words.endswith(("+", "-")))
