"""Asks which hands are meant where a chart's rows have no labels, or labels of their own."""

import re
from itertools import groupby

from trainer.counting.chart import ROWS
from trainer.formats.charts.grid import PlayRow, places
from trainer.formats.free_text import without_idle_remark
from trainer.formats.labels import LEAVE_OUT, names_hand
from trainer.formats.sheets.source import Doubt, Question, Source
from trainer.game.cards import value_name

_MOST_LABELS = 24
_OR_ASK = "or import the file in the window, which asks"


def _hands(kind: str) -> list[str]:
    return [f"{kind} {value_name(row) if kind == 'pair' else row}" for row in ROWS[kind]]


_CHOICES = {hand: re.sub(r"Pair (\d)", r"Pair of \1s", hand.title()) for kind in ROWS for hand in _hands(kind)}
_CHOICES |= {"pair T": "Pair of tens", "pair A": "Pair of aces"}


def labelled(source: Source, rows: list[PlayRow]) -> list[PlayRow]:
    """The rows that the user has not left out, each with a label that names a hand."""
    for (has_label, _), run in groupby(rows, key=lambda row: (bool(row.label), row.table)):
        waiting = [] if has_label else list(run)
        while waiting:
            waiting = _label_one_block(source, waiting)
    unknown: dict[str, Doubt] = {}
    for row in rows:
        row.label = without_idle_remark(source, row.row, row.label, names_hand)
        if row.label != LEAVE_OUT and not names_hand(row.label):
            question = Question(f"Which hand is {row.label!r}?", {**_CHOICES, LEAVE_OUT: "Leave it out"})
            cause = f"{row.label!r} is not a hand: write it as 16, 13-16, A,7 or 8,8, {_OR_ASK} what it means"
            unknown.setdefault(row.label, Doubt(question, cause, row.row, row.column))
    if len(unknown) > _MOST_LABELS:
        raise source.error(*next(iter(unknown.values()))[1:])
    meant = dict(zip(unknown, source.ask_all(list(unknown.values())), strict=True))
    for row in rows:
        row.label = meant.get(row.label, row.label)
    return [row for row in rows if row.label != LEAVE_OUT]


def _label_one_block(source: Source, rows: list[PlayRow]) -> list[PlayRow]:
    """Returns the rows after that block."""
    place = rows[0].row.place
    cause = f"these plays have no hand ({places(rows)}): start each row with one, such as 16, A,7 or 8,8, {_OR_ASK}"
    plays = " ".join(cell.text for cell in rows[0].cells)[:30]
    question = Question(f"Which hand is in {place} ({plays})?", {**_CHOICES, LEAVE_OUT: "Leave this row out"})
    first = source.ask(question, cause, rows[0].row)
    run = [first]
    if first != LEAVE_OUT and len(rows) > 1:
        hands = _hands(first.split()[0])
        start = hands.index(first)
        ends = {hand: _CHOICES[hand] for end, hand in enumerate(hands) if abs(end - start) < len(rows)}
        question = Question(f"With which hand does the block from {place} end?", ends)
        end = hands.index(source.ask(question, cause, rows[0].row))
        run = hands[start : end + 1] or hands[end : start + 1][::-1]
    for row, hand in zip(rows, run, strict=False):
        row.label = hand
    return rows[len(run) :]
