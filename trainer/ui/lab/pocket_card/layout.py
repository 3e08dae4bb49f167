"""Fits a card to the sides of a wallet card, or to a phone's screen."""

import math
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from PySide6.QtCore import QSize

from trainer.lab.pocket_card import CardSection, PocketCard
from trainer.ui.lab.pocket_card.typesetting import CardFace, Typeset, Typesetter

DOTS_PER_INCH = 720  # so a point is ten
SIDE = QSize(2426, 1531)  # 85.6 × 54 mm
_MARGIN, _GUTTER, _LEADING = 85, 100, 1.2
_TITLE, _ABOUT, _RUNNING_ON = 100, 62, 70
# The type's size, the columns, and whether sections stay whole: the first that fits on one side is taken.
_ONE_SIDE = [*product(range(90, 60, -5), (1, 2), [True]), *product((70, 65, 60), [2], [False])]
_LOOSER = (1.5, 1.4, 1.3)  # spare height goes between the rows

_PHONE = QSize(1080, 1920)
_PHONE_MARGIN, _PHONE_GUTTER, _PHONE_LEADING = 64, 56, 1.4
_PHONE_TITLE, _PHONE_ABOUT, _PHONE_TYPE = 68, 38, 48
_PHONE_LONG_LIST = (40, 36, 32)
_LONG_LIST = 40  # lines, beyond which the picture has them in two columns


def sides(card: PocketCard) -> list[CardFace]:
    """The bets are on the front and the indices on the back, unless insurance is the only one."""
    head = _head(card, SIDE.width() - 2 * _MARGIN, _TITLE, _ABOUT)
    if len(card.playing) == 1:
        contents = _sides_of([*card.betting, *card.playing], head)
    else:
        contents = _sides_of(card.betting, head) + _sides_of(card.playing, Typeset())
    return [CardFace(SIDE, Typeset().with_part(content, _MARGIN, _MARGIN)) for content in contents]


def picture(card: PocketCard) -> CardFace:
    width = _PHONE.width() - 2 * _PHONE_MARGIN
    wide = Typesetter(_PHONE_TYPE, width, _PHONE_LEADING)
    (betting,) = wide.columns(card.betting, math.inf)
    is_long = _lines_in(card.playing) > _LONG_LIST
    playing = _halved(card.playing, width) if is_long else wide.columns(card.playing, math.inf)[0]
    head = _head(card, width, _PHONE_TITLE, _PHONE_ABOUT)
    content = head.above(betting, _PHONE_TYPE / 2).above(playing, _PHONE_TYPE)
    size = _PHONE.expandedTo(QSize(0, math.ceil(content.height) + 2 * _PHONE_MARGIN))
    return CardFace(size, Typeset().with_part(content, _PHONE_MARGIN, _PHONE_MARGIN))


def _halved(sections: Sequence[CardSection], width: float) -> Typeset:
    """In two columns of about the same height."""
    setters = [Typesetter(size, (width - _PHONE_GUTTER) / 2, _PHONE_LEADING) for size in _PHONE_LONG_LIST]
    setter = next((each for each in setters if each.has_room_for(sections)), setters[-1])
    height = setter.columns(sections, math.inf)[0].height / 2
    while len(halves := setter.columns(sections, height)) > 2:
        height += 2 * setter.size
    return _side_by_side(halves, setter.width + _PHONE_GUTTER)


def _lines_in(sections: Sequence[CardSection]) -> int:
    return sum(len(section.lines) for section in sections)


def _head(card: PocketCard, width: float, title: int, about: int) -> Typeset:
    name = Typesetter(title, width, _LEADING).paragraph(card.title, bold=True)
    return name.above(Typesetter(about, width, _LEADING).paragraph(card.about))


def _sides_of(sections: Sequence[CardSection], head: Typeset) -> list[Typeset]:
    """One side, in the largest type that fits. What is too long for that runs on, in type that is easy to read."""
    gap = _ABOUT / 2
    height = SIDE.height() - 2 * _MARGIN - (head.height and head.height + gap)
    for size, count, keep_whole in _ONE_SIDE:
        setter = _setter(size, count)
        if _lines_in(sections) * size > count * height or not setter.has_room_for(sections):
            continue
        if len(columns := setter.columns(sections, height, keep_whole)) <= count:
            looser = (replace(setter, leading=each).columns(sections, height, keep_whole) for each in _LOOSER)
            columns = next((each for each in looser if _breaks(each) == _breaks(columns)), columns)
            return [head.above(_side_by_side(columns, setter.width + _GUTTER), gap)]
    setter = _setter(_RUNNING_ON, 2)
    columns = setter.columns(sections, height)
    pairs = (columns[first : first + 2] for first in range(0, len(columns), 2))
    return [head.above(_side_by_side(pair, setter.width + _GUTTER), gap) for pair in pairs]


def _breaks(columns: Sequence[Typeset]) -> list[int]:
    """The same for two settings that end each column at the same row."""
    return [len(column.texts) for column in columns]


def _setter(size: int, columns: int) -> Typesetter:
    return Typesetter(size, (SIDE.width() - 2 * _MARGIN + _GUTTER) / columns - _GUTTER, _LEADING)


def _side_by_side(columns: Sequence[Typeset], step: float) -> Typeset:
    whole = Typeset()
    for place, column in enumerate(columns):
        whole = whole.with_part(column, place * step, 0)
    return whole
