"""What the readers share for text that is typed freely, and for small tables that run down the page or across it."""

import re
from collections.abc import Callable, Sequence
from typing import NamedTuple

from trainer.formats.sheets.source import Question, Row, Source

ARROW = r"-+>|=+>|[→⇒⟶➔➜➡►]"
_DIGITS = "one|two|three|four|five|six|seven|eight|nine"
_TEENS = "ten|eleven|twelve|thirteen|fourteen|fifteen|sixteen|seventeen|eighteen|nineteen"
_TENS = "twenty|thirty|forty|fifty|sixty|seventy|eighty|ninety"
_NUMBERS = {word: n for n, word in enumerate(f"zero|{_DIGITS}|{_TEENS}".split("|"))}
_NUMBERS |= {word: 10 * n for n, word in enumerate(_TENS.split("|"), 2)}
_NUMBER_WORD = re.compile(rf"\b(?:({_TENS})[ -](?=(?:{_DIGITS})\b))?({'|'.join(_NUMBERS)})\b")
_BRACKETS = re.compile(r"[(\[]([^()\[\]]*)[)\]]")
QUANTITIES = "deck|card|hand|round|shoe|player|time|second|minute|hour|day|year|session"
_QUANTITY = re.compile(
    r"[+-]?[\d.]{1,20} ?(?:%|percent)|\b(?:3:2|6:5)\b|\b(?:19|20)\d\d\b(?! ?[$€£u])|\b[sh]17\b|(?:\bthe |#)\d+"
    rf"|(?<![\d.+-])[\d.]{{1,20}}[ -]?(?:d|{QUANTITIES})s?\b"
)
_REMARK = re.compile(r" ?(?:([(\[][^()\[\]]*[)\]])|(?: -+ | // | # |<-+ ?|[,;.!] )(?=[^\W\d]))| (?=[\d.]{1,9}%$)")
_OF_THE_GAME = re.compile(
    r"\d|\b(?:\w\w?|n?das|not|only|else|unless|ace|ten|suit\w*|card\w*|deck\w*|soft|hard|pair\w*|count"
    r"|hit\w*|stand\w*|stay|doubl\w+|split\w*|surr\w*|late|early|after|with\w*|multi\w*)\b"
)
_MOST_CHOICES, _MOST_ROWS, _MOST_CELLS = 40, 1000, 12_000


class TextCell(NamedTuple):
    text: str
    row: Row
    column: int | None  # None for a part of a sentence


Line = list[TextCell]


def is_small(source: Source) -> bool:
    """Small enough to be searched for a ramp or a system at once."""
    width = max((len(row.cells) for row in source.rows if not row.middles), default=0)
    return len(source.rows) <= _MOST_ROWS and sum(max(width, len(row.cells)) for row in source.rows) <= _MOST_CELLS


def both_ways(source: Source) -> list[list[Line]]:
    """The rows, and then the columns. Plain text is aligned at its right, as a heading may be of several words."""
    width = max((len(row.cells) for row in source.rows), default=0)
    rows = []
    for row in source.rows:
        cells = [TextCell(cell, row, column) for column, cell in enumerate(row.cells)]
        padding = [TextCell("", row, len(cells))] * (width - len(cells))
        rows.append(padding + cells if row.middles else cells + padding)
    return [rows, [list(column) for column in zip(*rows, strict=True)]]


def with_digits(text: str) -> str:
    """In lower case, with `minus two` as `-2`."""
    text = _NUMBER_WORD.sub(lambda found: str(_NUMBERS.get(found[1], 0) + _NUMBERS[found[2]]), text.lower())
    text = re.sub(r"\b(?:minus|negative) (?=\d)", "-", text)
    return re.sub(r"\b(?:plus|positive) (?=\d)", "+", text)


def without_quantities(text: str) -> str:
    """In digits, less the numbers that are no count, index or tag, as in `6 decks`, `3:2` and `42%`."""
    return _QUANTITY.sub("", with_digits(text))


def opens_with_a_quantity(text: str) -> bool:
    return bool(_QUANTITY.match(with_digits(text)))


def clauses(text: str) -> list[str]:
    """The text, cut at its brackets, dashes and stops."""
    return [each for each in _REMARK.split(text) if each] or [""]


def without_idle_remark(source: Source, row: Row, text: str, is_read: Callable[[str], object]) -> str:
    """`16 (the worst)` as `16`. A remark in the words of the game stays, as it may change the meaning."""
    first, *rest = clauses(text)
    remark = " ".join(rest).strip("()[]")
    if not rest or is_read(text) or not is_read(first) or _OF_THE_GAME.search(with_digits(remark)):
        return text
    source.pass_over(row, remark)
    return first


def is_sentence(text: str) -> bool:
    return len(re.findall(r"[^\W\d]{2,}", text)) > 2


def without_brackets(text: str) -> tuple[str, list[str]]:
    """The text, and what stood in its brackets."""
    return " ".join(_BRACKETS.sub(" ", text).split()), [each.strip() for each in _BRACKETS.findall(text)]


def typed_lines(rows: Sequence[Row]) -> list[str]:
    """Each row as one line, without its bullet and Markdown. True cells are parted by bars."""
    lines = [row.line if row.middles or ", " in row.line else " | ".join(filter(None, row.cells)) for row in rows]
    lines = [" ".join(re.sub(r'\*\*|[`"]|(?<!\w)_|_(?!\w)', "", line).split()) for line in lines]
    # The dash of `- 2` is a minus sign where other lines begin with a count or a tag.
    opening = r"(?:[+-]\d|\+ \d|0\b|\d+(?: ?[:=→|]| \W?\d| (?:or|and|to) ))(?!.*%)"
    is_minus = any(re.match(opening, line) and len(line.split()) < 7 for line in lines[1:])
    if is_minus:
        lines = [re.sub(r"^([+-]) (?=\d)", r"\1", line) for line in lines]
    bullets = r"^(?:[^\w\s<>=+$€£¥(\[.½-]+ ?|[+-] |\d{1,2}[.)] (?=\S+ ))+"
    return [re.sub(bullets, "", line).rstrip(" .,;|") for line in lines]


def choose(source: Source, plural: str, singular: str, titles: Sequence[str]) -> int:
    """Which of several the user means, by its place among the titles."""
    if len(titles) == 1:
        return 0
    if len(titles) > _MOST_CHOICES:
        raise source.error(f"there are {len(titles)} {plural}: keep one")
    labels = [title[:50] if titles.count(title) == 1 else f"{title[:50]} ({n})" for n, title in enumerate(titles, 1)]
    question = Question(f"Which {singular} do you want?", {str(n): label for n, label in enumerate(labels)})
    named = ", ".join(f"'{label}'" for label in labels)
    return int(source.ask(question, f"there are several {plural} ({named}): keep one, or choose it in the window"))
