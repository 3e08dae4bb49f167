"""Sets a card's sections in columns, and paints them. Lengths are in the pixels of the final PDF or picture."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import chain
from typing import NamedTuple

from PySide6.QtCore import QLineF, QPointF, QSize
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QPen

from trainer.lab.pocket_card import CardLine, CardSection

_FAMILIES = ["Arial", "Liberation Sans", "Nimbus Sans"]  # alike in width, and narrower than some desktops' own
_HAIRLINE = "#c4c4c4"


class Lettering(NamedTuple):
    x: float
    baseline: float
    text: str
    font: QFont


class Underline(NamedTuple):
    line: QLineF
    weight: float
    color: str


@dataclass(frozen=True)
class Typeset:
    """Some text and lines, measured from their own top left corner."""

    height: float = 0
    texts: tuple[Lettering, ...] = ()
    underlines: tuple[Underline, ...] = ()

    def with_part(self, part: "Typeset", x: float, y: float) -> "Typeset":
        texts = (each._replace(x=each.x + x, baseline=each.baseline + y) for each in part.texts)
        lines = (each._replace(line=each.line.translated(x, y)) for each in part.underlines)
        return Typeset(max(self.height, y + part.height), (*self.texts, *texts), (*self.underlines, *lines))

    def above(self, part: "Typeset", gap: float = 0) -> "Typeset":
        return self.with_part(part, 0, self.height and self.height + gap)


@dataclass(frozen=True)
class CardFace:
    """One side of the card, or the whole picture."""

    size: QSize
    content: Typeset

    def paint(self, painter: QPainter) -> None:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for line, weight, color in self.content.underlines:
            painter.setPen(QPen(QColor(color), weight))
            painter.drawLine(line)
        painter.setPen(QColor("black"))
        for x, baseline, text, font in self.content.texts:
            painter.setFont(font)
            painter.drawText(QPointF(x, baseline), text)


@dataclass(frozen=True)
class Typesetter:
    size: int  # of the type
    width: float  # of a column
    leading: float  # the height of a row, in sizes of the type

    def paragraph(self, text: str, bold: bool = False) -> Typeset:
        font, step = _font(self.size, bold), 1.15 * self.size
        first = (self.leading / 2 + 0.35) * self.size  # centres the capitals in a row
        lines = enumerate(_wrapped(text, QFontMetricsF(font), self.width))
        texts = tuple(Lettering(0, first + place * step, line, font) for place, line in lines)
        return Typeset(self.leading * self.size + step * (len(texts) - 1), texts)

    def row(self, line: CardLine, is_heading: bool = False) -> Typeset:
        """The value stands at the right, and drops to a line of its own if the two would touch."""
        row = self.paragraph(line.text, bold=is_heading)
        if line.value:
            value = self.paragraph(line.value, bold=is_heading)
            left = self.width - max(map(_width, value.texts))
            fits = len(row.texts) == 1 and _width(row.texts[0]) + self.size / 2 <= left
            row = row.with_part(value, left, 0 if fits else row.height)
        weight, color = (self.size / 12, "black") if is_heading else (self.size / 30, _HAIRLINE)
        return replace(row, underlines=(Underline(QLineF(0, row.height, self.width, row.height), weight, color),))

    def has_room_for(self, sections: Sequence[CardSection]) -> bool:
        """Whether every value stands beside its text."""
        headings = (self.row(section.heading, is_heading=True) for section in sections)
        rows = (self.row(line) for section in sections for line in section.lines if line.value)
        return all(row.height < 2 * self.size for row in chain(headings, rows))

    def columns(self, sections: Sequence[CardSection], height: float, keep_whole: bool = False) -> list[Typeset]:
        """A section that runs on repeats its heading. With `keep_whole`, one that does not fit starts a column."""
        columns, gap = [Typeset()], (self.leading - 0.7) * self.size
        for section in sections:
            heading, rows = self.row(section.heading, is_heading=True), list(map(self.row, section.lines))
            together = rows if keep_whole else rows[:2]
            needed = gap + heading.height + sum(row.height for row in together)
            if columns[-1].height and columns[-1].height + needed > height:
                columns.append(Typeset())
            columns[-1] = columns[-1].above(heading, gap)
            for row in rows:
                if columns[-1].height + row.height > height:
                    columns.append(heading)
                columns[-1] = columns[-1].above(row)
        return columns


def _font(size: int, bold: bool) -> QFont:
    font = QFont(_FAMILIES)
    font.setStyleHint(QFont.StyleHint.SansSerif)
    font.setPixelSize(size)
    font.setBold(bold)
    font.setHintingPreference(QFont.HintingPreference.PreferNoHinting)  # the same widths on every device
    return font


def _width(lettering: Lettering) -> float:
    return QFontMetricsF(lettering.font).horizontalAdvance(lettering.text)


def _wrapped(text: str, metrics: QFontMetricsF, width: float) -> Iterator[str]:
    """Breaks at spaces, and inside a word only if it is wider than a line."""
    rest = re.sub(r"[^\S\xa0]+", " ", text).strip()  # a no-break space stays
    while metrics.horizontalAdvance(rest) > width:
        end = next(end for end in range(1, len(rest) + 1) if metrics.horizontalAdvance(rest[: end + 1]) > width)
        line = rest[: end + 1].rpartition(" ")[0] or rest[:end]
        yield line
        rest = rest[len(line) :].lstrip()
    yield rest
