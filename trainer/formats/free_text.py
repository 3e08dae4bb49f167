"""What ramps and tag tables share: each is small, and may run down the page or across it, or be typed as a list."""

import re
from collections.abc import Sequence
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


def without_brackets(text: str) -> tuple[str, list[str]]:
    """The text, and what stood in its brackets."""
    return " ".join(_BRACKETS.sub(" ", text).split()), [each.strip() for each in _BRACKETS.findall(text)]


def typed_lines(rows: Sequence[Row]) -> list[str]:
    """Each row as one line, without its bullet and Markdown. True cells are parted by bars."""
    lines = [row.line if row.middles or ", " in row.line else " | ".join(filter(None, row.cells)) for row in rows]
    lines = [" ".join(re.sub(r'\*\*|[`"]|(?<!\w)_|_(?!\w)', "", line).split()) for line in lines]
    # The dash of `- 2` is a minus sign where other lines begin with their number.
    is_minus = any(re.match(r"[+-]?\d(?!\d*[.)] )|\+ \d", line) and len(line.split()) < 7 for line in lines[1:])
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
