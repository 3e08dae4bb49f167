"""How charts of Spanish 21 write a play that goes by the number of cards and the suits, such as `D4` or `S5*`."""

import re
from functools import lru_cache
from typing import NamedTuple

from trainer.counting.chart import LONGEST_CASE
from trainer.counting.squares import SUIT_MARKS
from trainer.game.bonuses import Suiting

_MARKS = {"\\*": "*", "'": "†", "′": "†", "$": "†", "''": "♠", '"': "♠", "″": "♠"} | {mark: mark for mark in SUIT_MARKS}
_CHANGE = rf"([3-{LONGEST_CASE}])(h|s|d[hs]?|)"
_CELL = re.compile(rf"(r?d[hs]?|r?[hs]|r?p|r)((?:{_CHANGE})*) ?({'|'.join(map(re.escape, _MARKS))}|)")
_LETTERS_FOR_MARKS = {"s": "†", "p": "♠"}


class ByCards(NamedTuple):
    code: str  # with two cards
    changes: tuple[tuple[int, str], ...]  # the code from so many cards
    hitting: tuple[Suiting, ...]  # the draws to 6-7-8 or 7-7-7 that hit

    def with_cards(self, size: int) -> str:
        """Empty where a plain R leaves it to basic strategy."""
        return next((code for least, code in reversed(self.changes) if size >= least), self.code.removeprefix("r"))


@lru_cache(maxsize=1024)
def by_cards(text: str) -> ByCards | None:
    """None for a plain code too."""
    text = re.sub(r"(?<=^s\d)[sp]$", lambda letter: _LETTERS_FOR_MARKS[letter[0]], text.lower())
    if not (found := _CELL.fullmatch(text)):
        return None
    code, numbered, mark = found[1], found[2], found[5]
    changes = tuple((int(size), play or "h") for size, play in re.findall(_CHANGE, numbered))
    sizes = [size for size, _ in changes]
    if sizes != sorted(set(sizes)) or (changes and (code == changes[0][1] or "p" in code)) or not (changes or mark):
        return None
    return ByCards(code, changes, SUIT_MARKS[_MARKS[mark]] if mark else ())
