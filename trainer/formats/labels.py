"""How players name cards, hands and blocks."""

import re
from datetime import date, timedelta
from typing import NamedTuple

from trainer.base.errors import InputError
from trainer.counting.chart import LONGEST_CASE, ROWS
from trainer.game.cards import ACE, TEN, value_name

SURRENDER = "surrender"
_CARD = r"(?:10|[2-9atjqk]|aces?|tens?)"
_MONTHS = {name: n for n, name in enumerate("jan feb mar apr may jun jul aug sep oct nov dec".split(), 1)}  # noqa: SIM905
_MONTHS |= {"mär": 3, "mrz": 3, "mai": 5, "okt": 10, "dez": 12}
_KINDS = {"hard": "hard|hart", "soft": "soft|weich", "pair": "pair|split|paar", SURRENDER: "surrender|aufgeben"}
_OR_MORE = r"(?:\+|(?:or|and|&) ?(?:more|higher|above|up|over|greater))"
_OR_LESS = r"(?:-|(?:or|and|&) ?(?:less|lower|below|under|fewer))"
_CASE = re.compile(r"(?:split|token)(?: [2-6] cards)?|[2-6] cards|[a2-9t]-[a2-9t]")


class RowLabel(NamedTuple):
    kind: str
    row: int
    case: str = ""


def card_value(text: str) -> int | None:
    word = text.lower().removesuffix(".0").removesuffix(",0")
    if word in ("a", "ace", "aces", "ass", "1", "11", "1/11"):
        return ACE
    if re.fullmatch(r"(?:(?:10|[tjqk]|tens?|faces?)[ ,/&+-]*){1,5}", word) and not word.endswith(("+", "-")):
        return TEN
    return int(word) if re.fullmatch("[2-9]", word) else None


def block_kind(title: str) -> str | None:
    """Only a title that opens with it: `Dealer stands on soft 17` names no block."""
    words = re.sub(r"^(?:\W|\d+[.)]|(?:late|early|player'?s?|your?|table|when to|dealer)\b)*", "", title.lower())
    if re.search(r"\b(allowed|offered|no|yes|soft 17)\b", re.sub(r"\(.*?\)", "", words)):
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
    text, cases = undated(label).strip(" :"), [""]
    if bracket := re.fullmatch(r"(.*?) ?\((.*)\)", text):
        text, case = bracket.groups()
        if longer := re.fullmatch(r"([2-6])(?:\+| or more) cards", case):
            cases = [f"{size} cards" for size in range(int(longer[1]), LONGEST_CASE + 1)]
        elif _CASE.fullmatch(case):
            cases = [case if " " in case or "-" not in case else case.upper()]
        elif not re.fullmatch(rf"(?:soft |hard )?\d+|{_CARD}[,-]{_CARD}", case):
            return []
    hands = _hands(text, block if block in ROWS else "hard")
    if any(hand.row not in ROWS[hand.kind] for hand in hands):
        raise InputError(f"there is no such hand as {label!r}")
    return [hand._replace(case=case or hand.case) for hand in hands for case in cases]


def _hands(text: str, kind: str) -> list[RowLabel]:
    if named := re.fullmatch(r"(hard|soft|pairs? of|pairs?|[hnsp]) ?([<>]=? ?\d+|\d.*|[at](?:ces|ens)?)", text):
        word, text = named.groups()
        low = re.fullmatch(r"[2-9at]|1[01]", text)  # no soft total is this low, so `s8` is a split
        kind = "pair" if word[0] == "p" or (word == "s" and low) else "soft" if word[0] == "s" else "hard"
    if total := re.fullmatch(r"a(1[2-9]|2[01])", text):
        return [RowLabel("soft", int(total[1]))]
    if one := _one(text, kind):
        return [one]
    if ended := re.fullmatch(rf"(.+?) ?(?:({_OR_MORE})|{_OR_LESS})", text):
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
    if kind == "pair" and (value := card_value(text)) and not re.fullmatch(r"\d+[-,/]\d+", text):
        return RowLabel("pair", value)
    if re.fullmatch(r"\d|1\d|2[01]", text):
        return RowLabel(kind, int(text))
    two = re.fullmatch(rf"({_CARD}) ?([-,./+ ]?) ?({_CARD})", "10,10" if text in ("10.1", "10,1") else text)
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
