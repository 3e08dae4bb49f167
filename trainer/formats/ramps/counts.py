"""How players write the counts that a step of a ramp covers."""

import math
import re
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.formats.comparisons import DOWNWARD, UPWARD, with_signs
from trainer.formats.free_text import with_digits, without_brackets
from trainer.formats.labels import undated
from trainer.formats.sheets.source import LONGEST_LINE

OUT_OF_REACH = 20  # a bound such as 99 only says that there is none
COUNT_WORD = r"(?:(?:true|running)[ _-]?counts?|counts?|true|tcs?|rc)"
_NUMBER = r"([+-]? ?(?:\d+(?:[.,]\d+|½)?|½))"
_FILLER = (
    r"\b(?:at(?! least| most)|if|when|whenever|once|for|with|on|the|an?|any|is|it|of|exactly|equals"
    r"|(?:any|every)thing(?! else)"
    rf"|reaches|hits|gets to|goes|drops|falls|rises)\b|\b{COUNT_WORD}(?![a-z])"
)
_RANGE = re.compile(rf"(?:from |between )?{_NUMBER} ?(-|to|\.{{2,3}}|…|~|through|thru|and|or) ?{_NUMBER}")
_INTERVAL = re.compile(r"([\[(])(?:([+-]?[\d.]+)|-inf\w*|-∞) ?[,;] ?(?:([+-]?[\d.]+)|\+?inf\w*|\+?∞)([\])])")
_UPWARD = rf"(?:{UPWARD}|plus|up(?:wards?)?|onwards?)"
_DOWNWARD = rf"(?:{DOWNWARD}|down(?:wards?)?)"
_NAMED = {
    "negative": "<0",
    "positive": ">0",
    "neutral": "0",
    "even": "0",
    "negative or 0": "<=0",
    "negative or neutral": "<=0",
}
_OTHERWISE = r"otherwise|default|(?:all |any |everything |anything )?(?:others?(?: counts?)?|else)"


class Span(NamedTuple):
    """With neither end, it covers whatever the other steps leave."""

    low: Fraction | None = None  # the first count covered
    high: Fraction | None = None  # the last count covered
    after: Fraction | None = None  # the first count beyond it

    @staticmethod
    def below(count: Fraction) -> "Span":
        return Span(None, Fraction(math.ceil(count) - 1), count)

    @property
    def end(self) -> Fraction | None:
        """The first count beyond a stated bound. A count alone states none, and holds up to the next step."""
        return None if self.low == self.high else self.after

    @property
    def level(self) -> Fraction | None:
        """An open lower end stands for the highest count that it covers."""
        return self.high if self.low is None else self.low


def read_span(text: str) -> Span:
    if (span := span_of(text)) is None:
        raise InputError(f"{text!r} is not a count, such as -1, +2, <= 0, 2 to 3 or 4+")
    return span


@lru_cache(4096)
def span_of(text: str) -> Span | None:
    if len(text) > LONGEST_LINE:
        return None
    words, remarks = without_brackets(_without_interval(with_digits(text)))
    words = undated(words) if len(words.split()) < 3 and not re.search(r"[a-z]{4}", words) else words
    bounds = [each for each in remarks if re.fullmatch(f"{_UPWARD}|{_DOWNWARD}", each)]
    try:
        span = _span(" ".join([words, *bounds]))
        # As in `High (TC 4+)`. A number alone in brackets may be an accountant's minus.
        if not re.search(r"\d", words) and words and remarks:
            return _span(remarks[0]) or span
    except InputError:
        return None
    return span


def _without_interval(text: str) -> str:
    """`[2, 5)` is `>=2 <5`."""
    if not (found := _INTERVAL.fullmatch(text)):
        return text
    lower = found[2] and (">=" if found[1] == "[" else ">") + found[2]
    upper = found[3] and ("<=" if found[4] == "]" else "<") + found[3]
    return " ".join(filter(None, (lower, upper)))


def _span(text: str) -> Span | None:
    if re.fullmatch(_OTHERWISE, text := text.strip(" :")):
        return Span()
    text = re.sub(r"^else ?if\b|^elif\b", "", text)
    if around := re.fullmatch(rf"{_NUMBER} ?([<>])(=?) ?{COUNT_WORD} ?((?:[<>].*)?)", text):  # 2 <= TC < 5
        text = f"{'>' if around[2] == '<' else '<'}{around[3]}{around[1]} {around[4]}"
    text = with_signs(" ".join(re.sub(_FILLER, " ", text).split()))
    text = _NAMED.get(text, text).lstrip("=: ")
    if both := _RANGE.fullmatch(text):
        low, high = sorted((parse_number(both[1]), parse_number(both[3])))
        is_list = both[2] in ("and", "or") and not text.startswith("between")
        return None if is_list and high - low != 1 else Span(low, high, next_count(high))
    text = re.sub(rf"^(?:from )?{_NUMBER} to (?=<)", r">=\1 ", text)
    if two := re.fullmatch(r"(.*\d\+?)(?: ?(?:and|but|&&?|,) ?| )([<>].*)", text):
        ends = [end for end in map(_one_end, two.groups()) if end]
        lower, upper = [end for end in ends if end.high is None], [end for end in ends if end.low is None]
        return upper[0]._replace(low=lower[0].low) if lower and upper else None
    return _one_end(text)


def _one_end(text: str) -> Span | None:
    found = re.fullmatch(rf"(from|max(?:imum|\.)?|[<>]=?)? ?{_NUMBER} ?(?:({_UPWARD})|({_DOWNWARD}))?", text.strip())
    if not found:
        return None
    sign, number = found[1] or "", parse_number(found[2])
    is_up, is_down = found[3] or sign.startswith(">"), found[4] or sign.startswith(("<", "max"))
    if is_up and is_down:
        return None
    if sign == "<":
        return Span.below(number)
    if is_down:
        return Span(None, number, next_count(number))
    if is_up or sign:
        return Span(next_count(number) if sign == ">" else number)
    return Span(number, number, next_count(number))


def next_count(count: Fraction) -> Fraction:
    return Fraction(math.floor(count) + 1)


def first_count(span: Span, others: list[Span]) -> Fraction:
    """Where a step begins. One with no lower end, as in `<= 0`, `<= 2`, `<= 4`, follows on from the step below."""
    if span.low is not None:
        return span.low
    assert span.high is not None
    return max((each.after for each in others if each.after is not None and each.after <= span.high), default=span.high)
