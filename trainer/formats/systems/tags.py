"""How players write the cards of a tag table, and their tags."""

import re
from fractions import Fraction
from functools import lru_cache

from trainer.base.errors import InputError
from trainer.base.numbers import parse_number
from trainer.formats.free_text import with_digits, without_brackets
from trainer.formats.labels import card_value, in_figures, undated
from trainer.formats.sheets.source import LONGEST_LINE
from trainer.game.cards import RANKS, TEN

COLOURS = ("black", "red")
Place = tuple[str, str]  # a rank and a colour
_FILLER = (
    r"\b(?:red|black)(?![a-z]{2})|[(),/&;·•|\[\]']|\b(?:and|or|cards?|ranks?|all|any|the|each|every|for|on|from"
    r"|low|high|neutral|mid|middle|small|big|valued?)\b"
)
_LARGEST_TAG, _FINEST_TAG = 100, 100


@lru_cache(4096)
def places(label: str) -> tuple[Place, ...]:
    """`7`, `red 7`, `2-6`, `10-K`, `7, 8, 9`, `tens and aces` or `Low cards (2-6)`. Empty if it names no cards."""
    if len(label) > LONGEST_LINE:
        return ()
    outside, remarks = without_brackets(label)
    if found := _places(label):
        return found
    if any(re.search(r"\d|red|black", remark, re.I) for remark in remarks):
        return ()
    return _places(outside)


def _places(label: str) -> tuple[Place, ...]:
    text = with_digits(in_figures(undated(label).strip(" :")))
    text = re.sub(r"(?:(?<=\d)|(?<=\b[jqk]))'?s\b|(?<=10)[ -]valued?s?\b", "", text)
    text = re.sub(r"\b(?:faces?|courts?|pictures?)\b", "j q k", re.sub(r"\.{2,}|…|~|\bthr(?:ough|u)\b", "-", text))
    if re.fullmatch(r"[2-9]{3,}|[tjqka]{2,5}", text):  # 23456 or TJQKA
        text = " ".join(text)
    colours = [colour for colour in COLOURS if colour in text] or list(COLOURS)
    if len(colours) == 1 or {"red", "black"} <= set(text.split()):
        # In `2-6, red 7` the colour belongs to one card only.
        parts = [part for part in re.split(r",|&|\band\b|(?<=\d) (?=(?:red|black) \w)", text) if part.strip()]
        if len(parts) > 1 and all(found := [_places(part.strip()) for part in parts]):
            return tuple(place for each in found for place in each)
    words = re.findall(r"-|\bto\b|[a-z]+|\d+(?:\.0)?|\S", re.sub(_FILLER, " ", text))
    ranks: list[str] = []
    for place, word in enumerate(words):
        if word in ("-", "to") and 0 < place < len(words) - 1:
            continue
        name = word.upper()
        value = None if word == "1" else card_value(word)
        if name not in tuple(RANKS) and not value:
            return ()
        rank = name if name in tuple(RANKS) else RANKS[(value or TEN) - 1]
        if place and words[place - 1] in ("-", "to") and ranks:
            ranks += (*RANKS, "A")[RANKS.index(ranks[-1]) + 1 : RANKS.index(rank) or len(RANKS)]
        ranks.append(rank)
    return tuple((rank, colour) for rank in ranks for colour in colours)


def read_tag(text: str) -> Fraction:
    """`+1`, `-½`, `minus one` or `0 (neutral)`."""
    if not text:
        raise InputError("the tag is missing")
    words = with_digits(without_brackets(text)[0] or text)
    words = re.sub(r"^(?:add |±|\+/-)| points?$| each$", "", re.sub(r"^subtract ", "-", words))
    words = "0" if words in ("neutral", "ignore", "ignored", "nothing") else words
    if undated(words) != words:
        raise InputError(f"{text!r} is a date: a spreadsheet may have made it of a fraction, so write 0.5")
    if re.search(r"\b(?:red|black)\b|\*$|^[+-]?[01]/[+-]?[01]$", text, re.I):
        raise InputError(f"{text!r} is not one tag: if it goes by colour, give red 7 and black 7 a tag each")
    tag = parse_number(words)
    if abs(tag) > _LARGEST_TAG or tag.denominator > _FINEST_TAG:
        raise InputError(f"a tag of {text} is beyond ±{_LARGEST_TAG}, or finer than a hundredth")
    return tag


@lru_cache(4096)
def tag_of(text: str) -> Fraction | None:
    try:
        return read_tag(text[:LONGEST_LINE])
    except InputError:
        return None
