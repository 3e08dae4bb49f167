"""The names of months and weekdays, from Babel. English is tried first, so that most files wait for no other."""

import re
import unicodedata
from collections import defaultdict
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

ENGLISH = ("en",)
LANGUAGES = (
    *("en", "bg", "ca", "cs", "da", "de", "de_AT", "el", "es", "es_PE", "et", "fi", "fr", "hr", "hu", "id", "it", "ja"),
    *("ko", "lt", "lv", "nb", "nl", "pl", "pt", "ro", "ru", "sk", "sl", "sr_Latn", "sv", "tr", "uk", "zh"),
)
_SHORTEST_CUT = 3  # letters. Spreadsheets and people cut names off where they like
_LETTERS = str.maketrans({"ı": "i", "ł": "l", "ø": "o", "đ": "d"})
_SPELT_OUT = str.maketrans({"ä": "ae", "ö": "oe", "ø": "oe", "ü": "ue"})


class NameMeaning(NamedTuple):
    number: int  # January is 1, and Monday is 0
    language: str


_Names = dict[str, frozenset[NameMeaning]]
# Excel and people write these, and Babel does not.
_ALSO = {("months", "de"): {"mrz": 3}, ("days", "de"): {"sonnabend": 5}}


def folded(text: str) -> str:
    """Without capitals and accents, as names are looked up."""
    if text.isascii():
        return text.lower()
    parts = unicodedata.normalize("NFKD", text.casefold()).translate(_LETTERS)
    return unicodedata.normalize("NFC", "".join(each for each in parts if not unicodedata.combining(each)))


def months_named(word: str) -> frozenset[NameMeaning]:
    """`word` is folded. More than one month may have that name, as listopad is October only in Croatian."""
    return _meanings("months", word)


def weekdays_named(word: str) -> frozenset[NameMeaning]:
    return _meanings("days", word)


def _meanings(kind: str, word: str) -> frozenset[NameMeaning]:
    # Shorter words are shared: Sa is Tuesday in Turkish.
    in_english = _names(kind, ENGLISH).get(word) if len(word) >= _SHORTEST_CUT else None
    return in_english or _names(kind, LANGUAGES).get(word, frozenset())


@cache
def _names(kind: str, languages: tuple[str, ...]) -> _Names:
    whole: defaultdict[str, set[NameMeaning]] = defaultdict(set)
    cut: defaultdict[str, set[NameMeaning]] = defaultdict(set)
    for language in languages:
        for name, number in _written(kind, language):
            for spelling in {name, name.lower().translate(_SPELT_OUT)}:
                word = max(re.findall(r"[^\W_]+", folded(spelling)), key=len)  # of "de març" or "terça-feira"
                whole[word].add(NameMeaning(number, language))
                for length in range(_SHORTEST_CUT, len(word)):
                    cut[word[:length]].add(NameMeaning(number, language))
    return {word: frozenset(meanings) for word, meanings in (cut | whole).items()}


def _written(kind: str, language: str) -> Iterator[tuple[str, int]]:
    from babel import Locale  # here, so that start-up does not wait for it

    names = getattr(Locale.parse(language), kind)
    widths = ("wide", "abbreviated", "short") if kind == "days" else ("wide", "abbreviated")
    for context in ("format", "stand-alone"):
        for width in widths:
            yield from ((name, number) for number, name in names[context][width].items())
    yield from _ALSO.get((kind, language), {}).items()
