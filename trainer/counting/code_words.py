"""The words by which a team passes the running count."""

import math
import re
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from itertools import permutations

from trainer.base.errors import InputError
from trainer.counting.convention import HALF

HIGHEST = 18  # that has a word of its own
LONGEST = 20  # characters
MEANINGS = (*map(str, range(1, HIGHEST + 1)), "0", "minus", "a half")
_ZERO, _MINUS, _A_HALF = range(HIGHEST, len(MEANINGS))
# Those for 1 to 18 are from Bringing Down the House. The last three are our own.
_USUAL = (
    "tree", "switch", "stool", "car", "glove", "gun", "craps", "pool", "cat", "bowling", "football", "eggs", "witch",
    "ring", "paycheck", "sweet", "magazine", "voting booth", "doughnut", "cellar", "moon",
)  # fmt: skip


def as_passed(count: Fraction) -> Fraction:
    """Words go no finer than a half, though an own system's tags may."""
    return math.floor(count / HALF + HALF) * HALF


def _holds(text: str, word: str, ending: str = "") -> bool:
    return bool(re.search(rf"(?<!\w){re.escape(word.casefold())}{ending}", text.casefold()))


@dataclass(frozen=True)
class CodeWords:
    words: tuple[str, ...] = _USUAL  # one for each of `MEANINGS`

    @classmethod
    def of(cls, typed: object) -> "CodeWords":
        """Refuses words that could not be told apart in a sentence."""
        if not (isinstance(typed, list) and len(typed) == len(MEANINGS) and all(type(each) is str for each in typed)):
            raise InputError(f"a team needs {len(MEANINGS)} code words")
        words = tuple(" ".join(each.split()) for each in typed)
        for word, meaning in zip(words, MEANINGS, strict=True):
            if not word:
                raise InputError(f"The word for {meaning} is blank.")
            if len(word) > LONGEST:
                raise InputError(f"The word for {meaning} is longer than {LONGEST} letters.")
            if not word.isprintable() or not any(map(str.isalpha, word)):
                raise InputError(f"The word for {meaning} must be made of letters.")
        for (inner, one), (outer, other) in permutations(zip(words, MEANINGS, strict=True), 2):
            if inner.casefold() == outer.casefold():
                raise InputError(f"“{inner}” cannot stand for both {one} and {other}.")
            if _holds(outer, inner, r"(?!\w)"):
                raise InputError(f"“{outer}”, for {other}, holds “{inner}”, which stands for {one}.")
        return cls(words)

    def with_those_that_fit(self, typed: list[str]) -> "CodeWords":
        """Each typed word that is sound beside the rest."""
        words = self
        for place, word in enumerate(typed):
            with suppress(InputError):
                words = CodeWords.of([*words.words[:place], word, *words.words[place + 1 :]])
        return words

    def to_data(self) -> list[str]:
        return list(self.words)

    def spelled(self, count: Fraction) -> list[tuple[str, str]]:
        """The words for a count, in order, each with its meaning. One above `HIGHEST` goes digit by digit."""
        whole, part = divmod(abs(as_passed(count)), 1)
        figures = [whole] if whole <= HIGHEST else map(int, str(whole))
        places = [*[_MINUS] * (as_passed(count) < 0), *(figure - 1 if figure else _ZERO for figure in figures)]
        return [(self.words[place], MEANINGS[place]) for place in (*places, *[_A_HALF] * bool(part))]

    def for_count(self, count: Fraction) -> list[str]:
        return [word for word, _ in self.spelled(count)]

    def are_heard_in(self, text: str) -> bool:
        """Even as the start of a longer word, which a listener might take for one."""
        return any(_holds(text, word) for word in self.words)
