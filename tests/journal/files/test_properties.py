"""However a log is saved, and in whatever order its columns come, it gives the same totals."""

import csv
import io
import re
import shlex
from datetime import date, datetime
from fractions import Fraction

import openpyxl
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from tests.journal.files.layouts import ASKED, READ, text_of, totals
from tests.journal.files.test_logs import CASES, TESTS
from trainer.base.errors import InputError
from trainer.journal.files.choices import DoubtError, LogChoices
from trainer.journal.files.log_file import LogFile
from trainer.journal.files.reading import read_journal
from trainer.journal.files.roles import Role


def rows_of(text):
    return list(csv.reader(text.splitlines(), delimiter=";" if ";" in text.splitlines()[0] else ","))


def choices_of(flags):
    words = shlex.split(flags)
    said = [(flag, *value.split("=")) for flag, value in zip(words[::2], words[1::2], strict=True)]
    return LogChoices(
        columns={name: Role(value) for flag, name, value in said if flag == "--column"},
        rates={name: Fraction(value) for flag, name, value in said if flag == "--rate"},
    )


def saved(rows, **dialect):
    file = io.StringIO()
    csv.writer(file, **dialect).writerows(rows)
    return file.getvalue()


def outcome(contents, choices):
    reading = read_journal(LogFile("log", contents), choices)
    return totals(reading), sorted(entry.date for entry in reading.entries)


LOGS = {
    **{
        case["file"]: (rows_of((TESTS / case["file"]).read_text("utf-8")), choices_of(case["if_asked"]))
        for case in CASES
    },
    **{name: (rows_of(text_of(rows)), LogChoices()) for name, (rows, _) in READ.items()},
}
# Columns that a log may have, and that hold nothing for the journal.
EXTRAS = {
    "Dealer": st.sampled_from(["Kim", "slow", "", "Lee, again"]),
    "Mood": st.integers(1, 5).map(str),
    "Decks": st.sampled_from(["2", "6", "8"]),
    "Penetration": st.sampled_from(["75%", "0.8", "5/6"]),
    "Max bet": st.integers(1, 40).map(lambda units: f"${25 * units}"),
    "Hands": st.integers(40, 900).map(str),
    "Balance": st.integers(1000, 99_999).map(str),
    "Win/hr": st.integers(-300, 300).map(str),
    "Result (units)": st.integers(-40, 40).map(str),
    "Entered on": st.dates(date(2026, 1, 1), date(2026, 12, 31)).map(str),
    "": st.sampled_from(["", "x", "7"]),
}


@st.composite
def rearranged(draw, rows):
    width = max(map(len, rows))
    top = next(number for number, row in enumerate(rows) if sum(map(bool, row)) > 1)
    names = sorted(
        EXTRAS.keys() - ({"Entered on"} if {"Quand", "Spieltag"} & set(rows[top]) else set())
    )  # or either may be the date
    extras = draw(st.lists(st.sampled_from(names), max_size=3, unique=True))
    order = draw(st.permutations(range(width + len(extras))))
    table = [rows[top] + extras]
    for row in rows[top + 1 :]:
        table.append(row + [draw(EXTRAS[name]) if sum(map(bool, row)) > 1 else "" for name in extras])
    return rows[:top] + [[row[place] for place in order] for row in table]


@pytest.mark.parametrize("name", LOGS)
@settings(max_examples=6)
@given(data=st.data())
def test_reordering_or_adding_columns_changes_no_total(name, data):
    rows, choices = LOGS[name]
    assert outcome(saved(data.draw(rearranged(rows))), choices) == outcome(saved(rows), choices)


@pytest.mark.parametrize("name", ASKED)
@settings(max_examples=6)
@given(data=st.data())
def test_reordering_or_adding_columns_silences_no_question(name, data):
    with pytest.raises(DoubtError, match=ASKED[name][1]):
        outcome(saved(data.draw(rearranged(rows_of(text_of(ASKED[name][0]))))), LogChoices())


def as_workbook(rows):
    def typed(cell):
        if re.fullmatch(r"-?\d+(\.\d+)?", cell):
            return float(cell)
        if re.fullmatch(r"\d{4}-\d\d-\d\d( [\d:]+)?", cell):
            return datetime.fromisoformat(cell)
        return (
            datetime.strptime(cell, "%H:%M").time() if re.fullmatch(r"(1?\d|0\d|2[0-3]):\d\d", cell) else cell or None
        )

    book, file = openpyxl.Workbook(), io.BytesIO()
    for row in rows:
        book.active.append(list(map(typed, row)))
    book.save(file)
    return file.getvalue()


WAYS = {
    "semicolons in Windows' code page": lambda rows: saved(rows, delimiter=";").encode("cp1252"),
    "tabs in UTF-16": lambda rows: saved(rows, delimiter="\t").encode("utf-16"),
    "all quoted, with a mark": lambda rows: saved(rows, quoting=csv.QUOTE_ALL).encode("utf-8-sig"),
    "capitals": lambda rows: saved([[cell.upper() for cell in row] for row in rows]),
    "padded": lambda rows: saved([[f" {cell} " for cell in row] for row in rows]),
    "a title and blank rows": lambda rows: saved([["My log"], *(each for row in rows for each in ([], row))]),
    "an empty column at each side": lambda rows: saved([["", *row, ""] for row in rows]),
    "Markdown": lambda rows: "".join(f"| {' | '.join(row)} |\n" for row in rows),
    "a workbook": as_workbook,
}


@pytest.mark.parametrize("way", WAYS)
def test_a_log_saved_in_another_way_gives_the_same_totals(way):
    def tried(contents, choices):
        try:
            return outcome(contents, choices)
        except InputError as error:
            return str(error)

    clean = {name: outcome(saved(rows), choices) for name, (rows, choices) in LOGS.items()}
    other = {name: tried(WAYS[way](rows), choices) for name, (rows, choices) in LOGS.items()}
    assert {name: each for name, each in other.items() if each != clean[name]} == {}
