"""Reads what a list says about one hand or about insurance, such as `Stand at +4, otherwise hit`."""

import re
from difflib import get_close_matches
from itertools import combinations
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.counting.chart import Index
from trainer.formats.charts.draft import Draft
from trainer.formats.comparisons import DOWNWARD, UPWARD
from trainer.formats.free_text import clauses, with_digits, without_quantities
from trainer.formats.plays import ACTIONS, NUMBER, PLAY_WORDS, Bound, bound_of, code_of
from trainer.game.hand import Action

_PLAY = rf"\b(?:{PLAY_WORDS}|[hsdpr])\b"
_PLAY_WORD = rf"\b(?:{PLAY_WORDS})\b"
# What is played on the other side of the index is left to the chart.
_FALLBACKS = (
    rf"\b(?:else|otherwise|instead of|rather than|normally|usually|basic(?: strategy)?(?: says| is)?):? "
    rf"(?:{_PLAY}(?:/{_PLAY})?|(?:hitt|stand|doubl|splitt)ing)",
    rf"{_PLAY} (?:otherwise|if not)\b",
    rf"{_PLAY} ?(?:->|→|=>) ?(?={_PLAY})",
    rf"(?:(?<=double)|(?<=split)|(?<=surrender)|(?<=\b[dpr]))(?: ?/ ?| or ){_PLAY}",
)
_BELOW = re.compile(
    rf"({_PLAY}.{{0,200}}?)[(;,] ?(?:{_PLAY} (?:if )?below(?: {NUMBER})?|below(?: {NUMBER})?:? {_PLAY})\)?$"
)
_FILLER = (
    r"\b(?:running|rc|only|tens|but|of|a|the|to|on|hard|soft|if allowed|if possible)\b"
    r"|[,;](?!\d)|->|[→@!\u2600-\u2bff\ufe0f\U0001f300-\U0001faff]|\.$|(?<![<>])=(?![<>])"
)
_WAYS = {
    ">=": rf">=|at or above|{UPWARD}|gte|ge",
    ">": r">|above|over|gt",
    "<=": rf"<=|at or below|(?!-){DOWNWARD}|lte|le",
    "<": r"<|below|under|lt",
}
_HEADING_WAY = re.compile(rf"[<>]=?|\b(?:at or )?(?:above|below)\b|\b(?=\w)(?:{UPWARD}|{DOWNWARD})\b")
_DECLINES = re.compile(r"\b(?:don'?t|do not|no) (?=split|double|surrender)", re.I)
INSURANCE = re.compile(r"insur|even money|versicher|\bassurance|^ins\.?$", re.I)
_NO_INDEX = re.compile(  # odds, sums and expected values
    r"\b[23] ?(?::|to|-to-) ?[12]\b|^\d+[.)] |\d{1,20}(?:/| in | (?:times )?out of | times in )\d+|[$€£] ?[\d,.]+"
    r"|(?<!\d)[+-]?\d{0,9}\.\d{3,}|[\d.]{1,20}[ -]?units?"
)
_NAMES_AN_INDEX = re.compile(r"\b(?:tc|rc|count|index|(?:at|from|above|over|or) \d)\b|[+<>=-] ?\d|\d(?:\+| or )")
_BEFORE = r"[<>]=?|(?:at or )?(?:above|below)|over|under|\b\w+ than"
_BOUND = rf"(?:(?:{_BEFORE}) ?)?{NUMBER}(?:[+-]| (?!-){DOWNWARD})?"
_RUNNING = r"\b(?:running|rc)\b"
_MOST_WORDS, _MOST_CLAUSES = 14, 8


class Phrase(NamedTuple):
    action: Action | None
    bound: Bound
    declined: bool  # as in "do not split"
    running: bool
    only: bool


def _indices_only(text: str) -> str:
    return without_quantities(_NO_INDEX.sub("", text.lower()))


def could_be_an_index(text: str) -> bool:
    """What follows a hand against an upcard, unless it is a title or a sentence about that hand."""
    said = _indices_only(text)
    words = re.findall(r"[^\W\d]+", clauses(said.strip(" ([-,"))[0])
    if re.search(r"\d", said):
        return bool(re.search(_PLAY_WORD, said) or len(words) < 4 or _NAMES_AN_INDEX.search(said))
    if re.search(rf"{_PLAY_WORD} (?:at|from|above|below)\b", said):
        return True
    is_short = len("".join(words)) < 3  # such as O for 0
    return not re.search(r"\d", text) and bool(is_short or (len(words) < 5 and re.search(_PLAY_WORD, said)))


def phrase_of(parts: list[str]) -> tuple[Phrase, list[str]]:
    """The parts are cells. As few of their remarks as need be are passed over, and those come second."""
    if phrase := _phrase(parts):
        return phrase, []
    pieces = [each for part in parts for each in clauses(part)]
    for size in range(1, len(pieces) if len(pieces) <= _MOST_CLAUSES else 0):
        for left in combinations(reversed(range(len(pieces))), size):
            phrase = _phrase([each for n, each in enumerate(pieces) if n not in left])
            if phrase and all(_is_remark(pieces[n].lower(), phrase, is_first=not n) for n in left):
                return phrase, [pieces[n].strip("()[]. ") for n in sorted(left)]
    raise InputError(f"{' '.join(parts).strip()!r} is not one index and one play, such as: +4, Stand")


def _is_remark(text: str, phrase: Phrase, is_first: bool) -> bool:
    """Not if it could be a second index, or the play, the way or the count that the rest leaves unsaid."""
    said = _indices_only(text)
    words, has_play = re.findall(r"[^\W\d]+", said), re.search(_PLAY_WORD, said)
    if re.search(r"\d", said) and (has_play or is_first or len(words) < 2):
        return _is_other_side(_phrase([text.strip("()[]")]), phrase)
    is_near_a_play = any(get_close_matches(word, PLAY_WORDS.split("|"), cutoff=0.75) for word in words)
    if has_play and (len(words) == 1 or (phrase.action is Action.HIT and phrase.bound.upward)):
        return False
    if not phrase.action and (is_near_a_play or (len(words) == 1 and said == text)):
        return False
    turns = not has_play and not phrase.bound.when and re.search(r"\b(?:below|lower|or less|under)\b", said)
    return not (turns or (is_first and has_play) or re.search(_RUNNING, said))


def _is_other_side(other: Phrase | None, phrase: Phrase) -> bool:
    """As in `Stand at +2 (hit at +1 or below)`."""
    if not other or other.action is not Action.HIT or other.bound.upward or not phrase.bound.upward:
        return False
    return other.bound.value + (other.bound.when == "<=") == phrase.bound.value + (phrase.bound.when == ">")


def _phrase(parts: list[str]) -> Phrase | None:
    actions: set[Action] = set()
    bounds: list[Bound | None] = []
    ways: set[str] = set()
    said = " ".join(parts).strip()
    for part in parts:
        words = _without_fallback(
            with_digits(part).replace("running count", "running").replace("double down", "double")
        )
        words = _DECLINES.sub("", words)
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
        return None
    bound = Bound(next(iter(ways), ""), known[0].value, all(each.suffixed for each in known))
    running, only = (bool(re.search(flag, said, re.I)) for flag in (_RUNNING, r"\bonly\b(?! at| if| when)"))
    return Phrase(next(iter(actions), None), bound, bool(_DECLINES.search(said)), running, only)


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
    text = _indices_only(said)
    if re.search(r"\d", first := clauses(text)[0]) and INSURANCE.search(first):
        text = " ".join([first, *(each for each in clauses(text)[1:] if len(each.split()) < 4)])
    bounds = re.findall(_BOUND, text)
    is_prose = len(text.split()) > _MOST_WORDS or re.search(r"\b(?:pays?|costs?|lesson|step|chapter|page)\b", text)
    is_aside = len(text.split()) > 5 and not _NAMES_AN_INDEX.search(text)
    if is_prose or is_aside or not (bounds or re.search(r" \+[a-z]\b", text)):
        return None
    if len(bounds) != 1 or not (bound := bound_of(bounds[0])):
        raise InputError("insurance takes one index, as in: Insurance 3+")
    # "Never insure unless the count is 3 or more" takes it from 3.
    taken = bound.upward or not re.search(r"\b(?:decline|don'?t|no|not|never)\b", text)
    return draft.index(Action.INSURE, bound, taken, running or bool(re.search(_RUNNING, text)))
