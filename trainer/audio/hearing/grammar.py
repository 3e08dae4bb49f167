"""What may be said at one moment, and what each way of writing it down means."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property

from trainer.audio.words import TENS, UNDER_TWENTY

Meaning = Fraction | str  # a number, or the name of a choice

_SMALL = {word: value for value, word in enumerate(UNDER_TWENTY)}
_TENS = {word: 20 + 10 * place for place, word in enumerate(TENS)}
_SIGNS = {"minus": -1, "negative": -1, "plus": 1, "positive": 1}
_PARTS = {
    "half": Fraction(1, 2),
    "a half": Fraction(1, 2),
    "one half": Fraction(1, 2),
    "quarter": Fraction(1, 4),
    "a quarter": Fraction(1, 4),
    "one quarter": Fraction(1, 4),
    "three quarters": Fraction(3, 4),
    "3 quarters": Fraction(3, 4),
    "1/2": Fraction(1, 2),
    "1/4": Fraction(1, 4),
    "3/4": Fraction(3, 4),
}
_UNITS = ("deck", "decks", "dollars")
_NUMBER_WORDS = {*_SMALL, *_TENS, *_SIGNS, *_UNITS, *" ".join(_PARTS).split(), "and", "point", "hundred", "thousand"}
_NUMBER_WORDS.add("bet")
# Words that sound the same, and not merely alike: the model cannot know which was meant.
_SAME_SOUND = {"to": "two", "too": "two", "for": "four", "fore": "four", "won": "one", "ate": "eight"}
_SAME_SOUND |= {"know": "no", "paws": "pause", "ensure": "insure", "by": "buy", "write": "right", "dex": "decks"}
_WORD = re.compile(r"\d+(?:[./]\d+)?|[^\W\d_]+")


def words_of(text: str) -> list[str]:
    """Without capitals and punctuation, and with a sign as its word."""
    text = re.sub(r"(?<=\d),(?=\d{3})|['’]", "", text.lower())
    text = re.sub(r"(?<!\w)[-−](?=\d)", "minus ", text).replace("+", "plus ")
    return _WORD.findall(text)


def number_in(words: Sequence[str]) -> Fraction | None:
    """None unless the words are one number and nothing else."""
    if words and words[-1] in _UNITS:
        words = words[:-1]
    if words and words[0] == "bet":
        words = words[1:]
    sign = 1
    if words and words[0] in _SIGNS:
        sign, words = _SIGNS[words[0]], words[1:]
    size = _size(words)
    return None if size is None else sign * size


def _size(words: Sequence[str]) -> Fraction | None:
    if len(words) == 1 and re.fullmatch(r"(0|[1-9]\d*)\.\d\d?", words[0]):
        return Fraction(words[0])
    for place, word in enumerate(words):
        before = words[: place - 1] if place and words[place - 1] == "and" else words[:place]
        part = _decimals(words[place + 1 :]) if word == "point" else _PARTS.get(" ".join(words[place:]))
        if part is not None and (whole := _whole(before) if place else 0) is not None:
            return whole + part
    whole = _whole(words)
    return None if whole is None else Fraction(whole)


def _decimals(words: Sequence[str]) -> Fraction | None:
    digits = str(_under_hundred(words) or "") or "".join(str(_SMALL.get(word, word)) for word in words)
    return Fraction(f"0.{digits}") if re.fullmatch(r"\d\d?", digits) else None


def _whole(words: Sequence[str]) -> int | None:
    for name, size in (("thousand", 1000), ("hundred", 100)):
        if name in words:
            place = words.index(name)
            before, after = words[:place], words[place + 1 :]
            times = 1 if list(before) in ([], ["a"]) else _whole(before)
            rest = _whole(after[1:] if after[0] == "and" else after) if after else 0
            return times * size + rest if times and times < size and rest is not None and rest < size else None
    if len(words) == 1 and re.fullmatch(r"0|[1-9]\d{0,5}", words[0]):
        return int(words[0])
    if len(words) > 1 and 0 < _SMALL.get(words[0], 0) < 10 and (tens := _under_hundred(words[1:]) or 0) >= 10:
        return 100 * _SMALL[words[0]] + tens  # "one fifty"
    return _under_hundred(words)


def _under_hundred(words: Sequence[str]) -> int | None:
    if len(words) == 1:
        return _SMALL.get(words[0], _TENS.get(words[0]))
    if len(words) == 2 and words[0] in _TENS and 0 < _SMALL.get(words[1], 0) < 10:
        return _TENS[words[0]] + _SMALL[words[1]]
    return None


def _plain(words: Sequence[str]) -> list[str]:
    return [_SAME_SOUND.get(word, word) for word in words]


def _key(words: Sequence[str]) -> Meaning:
    """A choice such as +1 is the same however its number is said."""
    number = number_in(words)
    return " ".join(str(_SMALL.get(word, word)) for word in words) if number is None else number


@dataclass(frozen=True)
class Grammar:
    """It goes by the kind of question and never by its answer, or a wrong answer could pass for the right one."""

    phrases: Mapping[str, str] = field(default_factory=dict)  # each with the choice that it names
    numbers: bool = False
    corrects: bool = False  # "no, twenty" is then another answer

    def meaning(self, text: str) -> Meaning | None:
        words = _plain(words_of(text))
        key = _key(words)
        if self.corrects and key not in self._choices and words[:1] == ["no"]:
            key = _key(words[1:])
        return self._choices.get(key, key if self.numbers and isinstance(key, Fraction) else None)

    def may_begin(self, text: str) -> bool:
        """Whether more letters could give it a meaning. It errs toward yes."""
        words = [word for word in words_of(text) if not (word[0].isdigit() and self._has_figures)]
        if words and text[-1].isalpha() and words.pop() not in self._beginnings:
            return False
        return self._words.issuperset(words)

    @cached_property
    def _choices(self) -> dict[Meaning, str]:
        return {_key(_plain(words_of(phrase))): choice for phrase, choice in self.phrases.items()}

    @cached_property
    def _has_figures(self) -> bool:
        return self.numbers or any(re.search(r"\d", str(key)) for key in self._choices)

    @cached_property
    def _words(self) -> frozenset[str]:
        known = {word for phrase in self.phrases for word in _plain(words_of(phrase))}
        known |= _NUMBER_WORDS if self._has_figures else set()
        return frozenset(known | {word for word, same in _SAME_SOUND.items() if same in known})

    @cached_property
    def _beginnings(self) -> frozenset[str]:
        return frozenset(word[: end + 1] for word in self._words for end in range(len(word)))
