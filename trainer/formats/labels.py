"""How players name cards, hands and blocks."""

import re
from datetime import date, timedelta
from functools import lru_cache
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.counting.chart import DOUBLED_CASES, LONGEST_CASE, ROWS
from trainer.formats.comparisons import DOWNWARD, UPWARD
from trainer.formats.sheets.source import LONGEST_LINE
from trainer.game.cards import ACE, TEN, UPCARDS, value_name

SURRENDER, LEAVE_OUT = "surrender", "leave out"
KIND_TITLES = {"hard": "Hard totals", "soft": "Soft totals", "pair": "Pairs", SURRENDER: "Surrenders"}
DOUBLED_KINDS = {"doubled hard": "hard", "doubled soft": "soft"}  # blocks of doubled hands, with the kind of their rows
DOUBLED_HARD, DOUBLED_SOFT = DOUBLED_KINDS
_DOUBLED = (
    r"rescues?|forfeits?|(?<!re)doubled|(?:after|already|once) (?:a |you |the )?doubl\w+(?: down)?"
    r"|double(?: ?down)? (?:surrender|rescue)"
)
_BESIDE_DOUBLED = (
    r"hard|soft|totals?|hands?|player|already|once|when|if|to|or|for|you|have|down|surrender|strategy|chart"
)
_SPELT = dict(zip("two three four five six seven eight nine jack queen king".split(), "23456789jqk", strict=True))  # noqa: SIM905
_SPELT["deuce"] = "2"
_TITLE_WORDS = r"hard|soft|pairs?|split(?:s|ting)?|surrenders?|late|early|totals?|hands?|player|table|fab 4|the|indices"
_IN_TITLES = rf"{_TITLE_WORDS}|basic|strategy|chart|sheet|doubl\w+|down|deviations|index|plays?|decks?|card|cheat|[a-z]"
_AFTER_A_TITLE = re.compile(r"[(\[:,;/\\]| -|\d| (?:for|with|in|when|if|against|vs?|versus)\b")
_CARD = r"(?:10|[2-9atjqk]|aces?|tens?)"
# Not from `calendar_names`: in its many languages, words such as "out" and "set" are months.
_MONTHS = {name: n for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}  # noqa: SIM905
_MONTHS |= {"mär": 3, "mrz": 3, "mai": 5, "okt": 10, "dez": 12}
_KINDS = {"hard": "hard|hart", "soft": "soft|weich", "pair": "pair|split|paar", SURRENDER: "surrender|aufgeben"}
_KIND_FIRST = re.compile(
    r"(hard|soft|pairs? of|pairs?|[hnsp]) ?([<>]=? ?\d+|\d.*|[at](?:ces|ens)?|[atjqk][-, ]?(?:10|[2-9atjqk]))"
)
_CASE = re.compile(r"(?:split|token)(?: [2-6] cards)?|[2-6] cards|[a2-9t]-[a2-9t]|[67]-[78] (?:mixed|suited|spades)")


class RowLabel(NamedTuple):
    kind: str
    row: int
    case: str = ""


@lru_cache(maxsize=1024)
def card_value(text: str) -> int | None:
    word = in_figures(text.lower()).removesuffix(".0").removesuffix(",0")
    if word in ("a", "ace", "aces", "ass", "1", "11", "1/11", "11/1", "a/11", "11/a", "a/1"):
        return ACE
    if re.fullmatch(r"(?:(?:10|[tjqk]|tens?|faces?)[ ,/&+-]*){1,5}", word) and not word.endswith(("+", "-")):
        return TEN
    return int(word) if re.fullmatch("[2-9]", word) else None


def in_figures(text: str) -> str:
    """`eights` is `8s`."""
    return re.sub(rf"\b({'|'.join(_SPELT)})(?:e?(s))?\b", lambda word: _SPELT[word[1]] + (word[2] or ""), text)


@lru_cache(maxsize=1024)
def upcards_of(heading: str) -> list[int]:
    """`7`, `Seven`, `Dealer 7`, `vs 7`, `2-6` or `9/10/A`. Empty for anything else."""
    text = re.sub(
        r"^(?:dealer(?:'?s)?|vs?\.?|up(?:card)?|d(?=\d+$|[ta]$))[ _:]*| ?\((?:\w|1/11|1\d)\)$", "", heading.lower()
    )
    if value := card_value(text):
        return [value]
    if (
        len(ends := re.split(" ?- ?| to ", text)) == 2
        and (low := card_value(ends[0]))
        and (high := card_value(ends[1]))
    ):
        return list(UPCARDS[UPCARDS.index(low) : UPCARDS.index(high) + 1])
    values = [card_value(part) or 0 for part in text.split("/")]
    return list(dict.fromkeys(values)) if all(values) else []


def is_plain_title(text: str) -> bool:
    """Such as `Soft totals`, which says nothing but what a block holds."""
    return bool(
        re.fullmatch(rf"(?:\W*(?:{_TITLE_WORDS}|hart|weich|paare?)\b)+\W*", text.lower()) or _doubled_kind(text)
    )


def _doubled_kind(title: str) -> str | None:
    """For a title such as `Double down rescue` or `Soft totals, already doubled`."""
    words = " ".join(re.findall(r"[^\W_]+", re.sub(r"\((?!hard|soft|after|already).{0,200}?\)", "", title.lower())))
    rest, found = re.subn(rf"\b(?:{_DOUBLED})\b", "", words)
    if not found or not all(re.fullmatch(_BESIDE_DOUBLED, word) for word in rest.split()):
        return None
    return DOUBLED_SOFT if "soft" in words and "hard" not in words else DOUBLED_HARD


def kind_in_name(title: str) -> str | None:
    """What a file's name says that it holds, if it names just one kind."""
    text = re.sub(r"soft.?17|(?:no|after|re|with).?(?:split|surrender)", "", title.lower()).replace("fab", SURRENDER)
    kinds = [kind for kind, pattern in _KINDS.items() if re.search(f"(?:{pattern})(?!ware|t\\b)", text)]
    return kinds[0] if len(kinds) == 1 else None


@lru_cache(maxsize=1024)
def block_kind(title: str) -> str | None:
    """Only a title that opens with it. `Dealer stands on soft 17` names no block, nor does `Split your bankroll`."""
    if doubled := _doubled_kind(title):
        return doubled
    words = re.sub(r"^(?:\W|\d+[.)]|(?:late|early|player'?s?|your?|table|when to|dealer)\b)*", "", title.lower())
    first, *rest = re.findall(r"[^\W\d]+", _AFTER_A_TITLE.split(words)[0]) or [""]
    if len(rest) > 1 and not re.fullmatch(_IN_TITLES, rest[0]) and not first.startswith(SURRENDER):
        return None
    if re.search(r"\b(allowed|offered|no|yes|soft 17)\b", re.sub(r"\(.{0,200}?\)", "", words)):
        return None
    return next((kind for kind, pattern in _KINDS.items() if re.match(pattern, words)), None)


def undated(text: str) -> str:
    """`4-8` or `2-2` again, if a spreadsheet took it for a date."""
    text = re.sub(r"[ t]\d\d?:\d\d.*", "", text.lower())
    if re.fullmatch(r"[3-5]\d{4}", text):
        text = str(date(1899, 12, 30) + timedelta(int(text)))
    if iso := re.fullmatch(r"(\d{4})[-/](\d\d?)[-/](\d\d?)", text):
        year, month, day = map(int, iso.groups())
        numbers = [month, year % 100 if day == 1 else day]  # 5-13 may have become May 2013
    elif local := re.fullmatch(r"(\d\d?)[./-](\d\d?)(?:[./-]\d{4}|[./]\d\d|\.)", text):
        numbers = [int(local[1]), int(local[2])]
    elif (word := re.search(r"[a-zä]{3,}", text)) and word[0][:3] in _MONTHS and (day_ := re.search(r"\d\d?", text)):
        numbers = [_MONTHS[word[0][:3]], int(day_[0])]
    else:
        return text
    return f"{min(numbers)}-{max(numbers)}"


def hands_of(label: str, block: str | None = None) -> list[RowLabel]:
    """Empty if the label names no hand. A bare number is of the block's kind."""
    named = named_hands(label, block)
    hands = [hand for hand in named if hand.row in ROWS[hand.kind]]
    if named and not hands:
        raise InputError(f"there is no such hand as {label!r}")
    if not named and names_hand(label):
        raise InputError(f"{label!r} can only be a pair: write it as {label},{label}")
    return hands


def names_hand(label: str) -> bool:
    """In a block of some kind."""
    return bool(named_hands(label) or named_hands(label, "pair"))


def bare_numbers(label: str) -> list[int]:
    """The numbers of a label that does not say its kind, such as `13-16`. An ace is 11."""
    hard, soft = named_hands(label), named_hands(label, "soft")
    if not hard:
        return [11 if hand.row == ACE else hand.row for hand in named_hands(label, "pair")]
    return [hand.row for hand in hard] if hard != soft and not hard[0].case else []


@lru_cache(maxsize=1024)
def named_hands(label: str, block: str | None = None) -> list[RowLabel]:
    """Also those that cannot be held, such as hard 2."""
    if len(label) > LONGEST_LINE:
        return []
    text, cases = in_figures(undated(label)).replace("_", " ").strip(" :[]"), [""]
    if block in DOUBLED_KINDS:
        block, cases = DOUBLED_KINDS[block or ""], [DOUBLED_CASES[0]]
    text = re.sub(r"^doubled (.+)", r"\1 (doubled)", text)
    text = re.sub(r"^\((.*)\)$", r"\1", text)
    text = re.sub(r"^(hard|soft|pairs?) ?[:-] ?|^2 (?=(?:\d+'?|ace|ten)s$)", r"\1 ", text).strip()
    text = re.sub(r"^0?(\d+):0?\1(?::00)?$", r"\1,\1", text)  # a spreadsheet takes 9:9 for a time of day
    text = re.sub(r"^(1[2-9]|2[01]|\d+(?= ?\(?h)) ?([hs])$|^(.+?)[ -]?\(?(hard|soft|pair)\)?$", r"\2\4 \1\3", text)
    if bracket := re.fullmatch(r"(.*?) ?\((.*)\)", text):
        text, case = bracket.groups()
        if longer := re.fullmatch(r"([2-6])(?:\+| or more) cards", case):
            cases = [f"{size} cards" for size in range(int(longer[1]), LONGEST_CASE + 1)]
        elif doubled := [each for each in DOUBLED_CASES if in_figures(each) == case]:
            cases = doubled
        elif _CASE.fullmatch(case):
            cases = [case if " " in case or "-" not in case else case.upper()]
        elif not re.fullmatch(rf"(?:soft |hard )?\d+|{_CARD}[,-]{_CARD}", case):
            return []
    hands = _hands(text, block if block in ROWS else "hard")
    return [hand._replace(case=case or hand.case) for hand in hands for case in cases]


def _hands(text: str, kind: str) -> list[RowLabel]:
    if named := _KIND_FIRST.fullmatch(text):
        word, text = named.groups()
        low = re.fullmatch(r"[2-9at]|1[01]", text)  # no soft total is this low, so `s8` is a split
        kind = "pair" if word[0] == "p" or (word == "s" and low) else "soft" if word[0] == "s" else "hard"
    if text in ("bj", "blackjack"):
        return [RowLabel("soft", 21)]
    if total := re.fullmatch(r"a(1[2-9]|2[01])", text):
        return [RowLabel("soft", int(total[1]))]
    if one := _one(text, kind):
        return [one]
    if ended := re.fullmatch(rf"(.+?) ?(?:({UPWARD})|{DOWNWARD})", text):
        text = (">=" if ended[2] else "<=") + ended[1]
    if (bound := re.fullmatch(r"([<>])(=?) ?(.+)", text)) and (edge := _one(bound[3], kind)):
        rows = [row for row in ROWS[edge.kind] if row == edge.row or (row > edge.row) == (bound[1] == ">")]
        return [RowLabel(edge.kind, row) for row in rows if row != edge.row or bound[2]]
    for joint in re.finditer(r" ?(-|to|/|&|and|or|;|, ) ?| ", text):
        first = _one(text[: joint.start()], kind)
        if first and (last := _one(text[joint.end() :], kind)) and first.kind == last.kind:
            spans = joint[1] in ("-", "to") and first.row < last.row
            return [RowLabel(first.kind, row) for row in range(first.row, last.row + 1)] if spans else [first, last]
    return []


def _one(text: str, kind: str) -> RowLabel | None:
    text = text.removesuffix(".0").removesuffix(",0")
    if plural := re.fullmatch(r"(10|[2-9at])'?s|(ace|ten)s", text):
        return RowLabel("pair", card_value(plural[1] or plural[2]) or 0)
    if re.fullmatch("11[-, ]?11|1[-,]1", text):
        return RowLabel("pair", ACE)
    if kind == "pair" and (value := card_value(text)) and not re.fullmatch(r"\d+[-,/]\d+", text):
        return RowLabel("pair", value)
    if re.fullmatch(r"\d|1\d|2[013-9]|3[01]", text):
        return RowLabel(kind, int(text))
    two = re.fullmatch(rf"({_CARD}) ?([^\w<>=]?|x|and) ?({_CARD})", "10,10" if text in ("10.1", "10,1") else text)
    if not two:
        return None
    first, second = (card_value(card) or 0 for card in (two[1], two[3]))
    if first == second:
        return RowLabel("pair", first)
    if ACE in (first, second):
        return RowLabel("soft", 10 + first + second)
    if two[2] in (",", "+") and kind == "hard":  # 4-8 is a range, but 10,6 is two cards
        return RowLabel("hard", first + second, "-".join(map(value_name, sorted((first, second)))))
    return None
