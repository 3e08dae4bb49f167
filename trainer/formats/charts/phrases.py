"""Reads what a list says about one hand or about insurance, such as `Stand at +4, otherwise hit`."""

import re
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.counting.chart import Index
from trainer.formats.charts.draft import Draft
from trainer.formats.plays import ACTIONS, NUMBER, Bound, bound_of, code_of
from trainer.game.hand import Action

_PLAY = r"\b(?:hit|stand|stay|double|split|surrender|[hsdpr])\b"
# What is played on the other side of the index is left to the chart.
_FALLBACKS = (
    rf"\b(?:else|otherwise|instead of|rather than|normally|basic(?: strategy)?(?: says| is)?):? {_PLAY}",
    rf"{_PLAY} (?:otherwise|if not)\b",
    rf"{_PLAY} ?(?:->|→|=>) ?(?={_PLAY})",
    rf"(?:(?<=double)|(?<=split)|(?<=surrender)|(?<=\b[dpr]))(?: ?/ ?| or ){_PLAY}",
)
_BELOW = re.compile(
    rf"({_PLAY}.{{0,200}}?)[(;,] ?(?:{_PLAY} (?:if )?below(?: {NUMBER})?|below(?: {NUMBER})?:? {_PLAY})\)?$"
)
_FILLER = (
    r"\b(?:running|rc|only|tens|of|a|the|to|on|hard|soft|if allowed|if possible)\b"
    r"|[,;](?!\d)|->|→|@|\.$|(?<![<>])=(?![<>])"
)
_WAYS = {
    ">=": r">=|\+|at or above|(?:or|and) (?:more|higher|above|up|over)|gte|ge",
    ">": r">|above|over|gt",
    "<=": r"<=|at or below|(?:or|and) (?:less|lower|below|under)|lte|le",
    "<": r"<|below|under|lt",
}
_HEADING_WAY = re.compile(
    r"[<>]=?|\b(?:at or )?(?:above|below)\b|\b(?:or|and) (?:more|higher|above|less|lower|below)\b"
)
INSURANCE = re.compile(r"insur|even money|versicher|\bassurance|^ins\.?$", re.I)
_NO_INDEX = (
    r"\b[23] ?(?::|to|-to-) ?[12]\b|^\d+[.)] |\d{1,20}/\d+|[$€£] ?\d+|[\d.]{1,20}[ -]?(?:%|decks?|units?|d\b)|\b[sh]17"
)
_BEFORE = r"[<>]=?|(?:at or )?(?:above|below)|over|under|\b\w+ than"
_BOUND = rf"(?:(?:{_BEFORE}) ?)?{NUMBER}(?:[+-]| (?:or|and) (?:less|lower|below))?"
_MOST_WORDS = 14


class Phrase(NamedTuple):
    action: Action | None
    bound: Bound
    declined: bool  # as in "do not split"
    running: bool
    only: bool


def phrase_of(parts: list[str]) -> Phrase:
    """The parts are cells. Each may name the play, the index, or the way that it goes."""
    actions: set[Action] = set()
    bounds: list[Bound | None] = []
    ways: set[str] = set()
    said = " ".join(parts).strip()
    declined = bool(re.search(r"\b(?:don'?t|do not|no) (?:split|double|surrender)", said, re.I))
    for part in parts:
        words = _without_fallback(part.lower().replace("running count", "running").replace("double down", "double"))
        words = re.sub(r"\b(?:don'?t|do not|no) (?=split|double|surrender)", "", words)
        actions |= {ACTIONS[code[0]] for word in re.findall("[a-z]+", words) if (code := _play(word))}
        rest = re.sub(_FILLER, " ", re.sub("[a-z]+", lambda word: "" if _play(word[0]) else word[0], words))
        rest = " ".join(re.sub(r"\( *\)", "", rest).split()).strip(": ").removeprefix("- ").removesuffix(" -")
        if way := next((way for way, pattern in _WAYS.items() if re.fullmatch(pattern, rest.replace("_", " "))), ""):
            ways.add(way)
        elif rest.strip("-"):
            bounds.append(bound_of(rest))
    known = [bound for bound in bounds if bound]
    ways |= {bound.when for bound in known if bound.when}
    if len(known) < len(bounds) or len({bound.value for bound in known}) != 1 or len(actions) > 1 or len(ways) > 1:
        raise InputError(f"{said!r} is not one index and one play, such as: +4, Stand")
    bound = Bound(next(iter(ways), ""), known[0].value, all(each.suffixed for each in known))
    running, only = (bool(re.search(rf"\b{flag}\b", said, re.I)) for flag in ("(?:running|rc)", "only"))
    return Phrase(
        next(iter(actions), None), bound, declined, running, only and not re.search("only (?:at|if|when)", said)
    )


def under_heading(phrase: Phrase, heading: str) -> Phrase:
    """A heading such as `Hit if TC <=` gives the play and the way, for the rows that do not."""
    words = heading.lower()
    plays = set(re.findall(r"\b(?:hit|stand|double|split)\b", re.sub(r"\(.{0,200}?\)|double.deck", "", words)))
    if phrase.action is None and len(plays) == 1:
        phrase = phrase._replace(action=ACTIONS[_play(plays.pop())])
    ways = {
        way for way, pattern in _WAYS.items() for found in _HEADING_WAY.findall(words) if re.fullmatch(pattern, found)
    }
    if not phrase.bound.when and len(ways) == 1:
        way = ways.pop()
        # `Index (>=)` heads the whole list, and does not make a hit begin at high counts.
        if "<" in way or not (phrase.action is Action.HIT or phrase.declined):
            phrase = phrase._replace(bound=phrase.bound._replace(when=way))
    return phrase


def _play(word: str) -> str:
    code = code_of(word) or ""
    return code if code[:1] in ACTIONS else ""


def _without_fallback(words: str) -> str:
    if (below := _BELOW.search(words)) and len(set(re.findall(r"\d+", words))) <= 1:
        words = words[: below.end(1)]
    for pattern in _FALLBACKS:
        words = re.sub(pattern, " ", words)
    return words


def insurance_index(draft: Draft, said: str, running: bool) -> Index | None:
    """None if the line only speaks of insurance."""
    text = re.sub(_NO_INDEX, "", said.lower())
    bounds = re.findall(_BOUND, text)
    is_prose = len(text.split()) > _MOST_WORDS or re.search(r"\b(?:pays?|costs?|lesson|step|chapter|page)\b", text)
    if not bounds or is_prose:
        return None
    if len(bounds) > 1 or not (bound := bound_of(bounds[0])):
        raise InputError("insurance takes one index, as in: Insurance 3+")
    # "Never insure unless the count is 3 or more" takes it from 3.
    taken = bound.upward or not re.search(r"\b(?:decline|don'?t|no|not|never)\b", text)
    return draft.index(Action.INSURE, bound, taken, running or bool(re.search(r"running|\brc\b", text)))
