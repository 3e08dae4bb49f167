"""Reads the line of a chart that gives the index for insurance."""

import re

from trainer.base.errors import InputError
from trainer.counting.chart import Index
from trainer.formats.charts.draft import Draft
from trainer.formats.plays import NUMBER, bound_of
from trainer.game.hand import Action

INSURANCE = re.compile(r"insur|even money|versicher|\bassurance|^ins\.?$", re.I)
_NO_INDEX = (
    r"\b[23] ?(?::|to|-to-) ?[12]\b|^\d+[.)] |\d{1,20}/\d+|[$€£] ?\d+|[\d.]{1,20}[ -]?(?:%|decks?|units?|d\b)|\b[sh]17"
)
_BEFORE = r"[<>]=?|(?:at or )?(?:above|below)|over|under|\b\w+ than"
_BOUND = rf"(?:(?:{_BEFORE}) ?)?{NUMBER}(?:[+-]| (?:or|and) (?:less|lower|below))?"
_LONGEST = 14  # words; a longer line is prose


def insurance_index(draft: Draft, said: str, running: bool) -> Index | None:
    """None if the line only speaks of insurance."""
    text = re.sub(_NO_INDEX, "", said.lower())
    bounds = re.findall(_BOUND, text)
    if not bounds or len(text.split()) > _LONGEST or re.search(r"\b(?:pays?|costs?|lesson|step|chapter|page)\b", text):
        return None
    if len(bounds) > 1 or not (bound := bound_of(bounds[0])):
        raise InputError("insurance takes one index, as in: Insurance 3+")
    # "Never insure unless the count is 3 or more" takes it from 3.
    taken = bound.upward or not re.search(r"\b(?:decline|don'?t|no|not|never)\b", text)
    return draft.index(Action.INSURE, bound, taken, running or bool(re.search(r"running|\brc\b", text)))
