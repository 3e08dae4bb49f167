import csv
from dataclasses import replace
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from tests.history.journal_edits import delete_entry, save_entry
from trainer.cli import main
from trainer.history.journal.entry import JournalEntry
from trainer.history.store import Store

SAMPLE = Path(__file__).parents[1] / "samples" / "journal.csv"
ROW = "2026-03-06,X,1,5\n"


@pytest.fixture
def data(tmp_path):
    return tmp_path / "default-data"


def log(folder, rows):
    (folder / "log.csv").write_text(f"Date,Casino,Hours,Result\n{rows}")
    return folder / "log.csv"


def test_the_sample_is_imported_once(ask, capsys):
    first, again = (ask(f"journal --import {SAMPLE}") for _ in range(2))
    assert (first["imported"], again["imported"], again["skipped"]) == (4, 0, 4)
    assert again["totals"].items() >= {"sessions": 4, "hours": 10.75, "result": 277.5, "expected": 515}.items()
    assert ask("journal")["sessions"][0].items() >= {
        "date": "2026-03-06", "casino": "Riverside", "game": "6D H17", "hours": 2.5, "result": 640, "expected": 100,
        "notes": "good cut",
    }.items()  # fmt: skip
    assert main(["journal"]) == 0
    assert capsys.readouterr().out.splitlines()[-1].split() == ["total", "4", "sessions", "10.75", "+$277.50", "+$515"]


def test_equal_rows_stay_apart(ask, tmp_path):
    assert [ask(f"journal --import {log(tmp_path, ROW * count)}")["imported"] for count in (2, 2, 3, 1)] == [2, 0, 1, 0]


def test_an_edited_or_deleted_session_does_not_come_back(ask, data):
    ask(f"journal --import {SAMPLE}")
    with Store(data) as store:
        edited, deleted, *_ = store.journal()
        save_entry(store, replace(edited, hours=Fraction(9)))
        delete_entry(store, deleted.id)
    assert [each["hours"] for each in ask(f"journal --import {SAMPLE}")["sessions"]] == [9, 1.25, 3]


def test_a_refused_file_leaves_nothing_behind(ask, refuse, tmp_path, data):
    assert "row 3" in refuse(f"journal --import {log(tmp_path, ROW + '2026-03-07,X,1,lots')}")
    assert "--dates" in refuse(f"journal --import {log(tmp_path, '06/03/2026,X,1,5')}")
    assert "must end in .csv" in refuse(f"journal --import {SAMPLE} --export {tmp_path / 'log.pdf'}")
    assert "left as it is" in refuse(f"journal --export {tmp_path / 'log.csv'}")
    assert (ask("journal")["totals"]["expected"], data.exists()) == (None, False)
    assert ask(f"journal --import {tmp_path / 'log.csv'} --dates month-first")["sessions"][0]["date"] == "2026-06-03"


def test_an_export_keeps_words_as_text_and_comes_back_unchanged(ask, tmp_path, data):
    words = ["=SUM(A1)", "+1", "-2", "@x", "'quoted'", " padded ", "\t=1", 'a "b"; c,\r\nd – *e*', "Total", "", "Date"]
    with Store(data) as store:
        for each in words:
            save_entry(store,
                JournalEntry(date=date(2026, 3, 6), casino=each, game=each, notes=each, hours=Fraction(7, 3),
                             result=Fraction("-12.5"), expected=33.125, deviation=1e-7)
            )  # fmt: skip
    before = ask(f"journal --export {tmp_path / 'out.csv'}")["sessions"]
    with (tmp_path / "out.csv").open(encoding="utf-8-sig", newline="") as file:
        cells = [row[key] for row in csv.DictReader(file) for key in ("Casino", "Game", "Notes")]
    assert not [cell for cell in cells if cell.startswith(tuple("=+-@\t"))]
    assert ask(f"journal --import {tmp_path / 'out.csv'}")["sessions"] == before
    assert ask(f"journal --import {tmp_path / 'out.csv'} --data-dir {tmp_path / 'other'}")["sessions"] == before


@pytest.mark.parametrize("order", [("bare", "timed", "bare", "timed"), ("timed", "bare")])
def test_a_log_with_and_without_its_hours_is_the_same_sessions(ask, tmp_path, order):
    (tmp_path / "bare.csv").write_text("Date,Casino,Result\n" + "2026-03-06,X,5\n" * 2)
    files = {"bare": tmp_path / "bare.csv", "timed": log(tmp_path, ROW + "2026-03-06,X,3,5\n")}
    for name in order:
        totals = ask(f"journal --import {files[name]}")["totals"]
    assert (totals["sessions"], totals["hours"], totals["result"]) == (2, 4, 10)
