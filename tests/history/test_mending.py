"""One changed byte costs at most its own row."""

import json
import shutil
from dataclasses import replace
from datetime import date
from fractions import Fraction

import pytest

from tests.history.answers import answer, play
from tests.history.harm import change_byte
from tests.history.journal_edits import save_entry
from tests.history.own_items import charts
from trainer.cli import main
from trainer.history import backups, mending, recency, run_notes, transfer
from trainer.history.copies import backups as backups_in
from trainer.history.journal.entry import EntryKind, JournalEntry
from trainer.history.records import Entry
from trainer.history.store import Store

TEXTS = ("id", "time", "day", "session", "drill", "skill", "system", "rules", "setup", "mark", "reason", "spot")
JSON = [("answers", name) for name in ("question", "expected", "given", "extra")]
JSON += [("setups", "body"), ("rules", "body"), ("settings", "value"), ("journal", "record")]
KEYS = [("setups", "id"), ("rules", "id"), ("settings", "key"), ("journal", "id")]


@pytest.fixture(scope="module")
def backed_up(tmp_path_factory):
    """The second row of each table is the one that will be damaged."""
    with Store(tmp_path_factory.mktemp("sound")) as store, store.writing():
        setup = {"rules": {"decks": 2}, "chart": {"name": "mine"}}
        store.add_all([Entry(answer(0)), play(1, cost=0.5, mark="close-call", reason="Stand", setup=setup), play(2)])
        store.set_setting("appearance", {"theme": "dark"})
        store.set_setting("charts", charts("Mine"))
        for day in (1, 2):
            night = JournalEntry(id=f"night-{day}", date=date(2026, 3, day), hours=Fraction(1), result=Fraction(5))
            abroad = replace(night, trip="Alps", tips=Fraction(5), expenses=Fraction(60), comps=Fraction(9))
            save_entry(store, abroad.at_rate("CHF", Fraction(9, 8)))
        for kind in (EntryKind.TRANSFER, EntryKind.OPENING):
            save_entry(store, JournalEntry(id=kind.value, kind=kind, date=date(2026, 3, 3), moved=Fraction(500)))
    backups.back_up(store.folder, date(2026, 3, 1))
    return store.folder


@pytest.fixture
def folder(backed_up, tmp_path):
    return shutil.copytree(backed_up, tmp_path / "data")


def contents(folder):
    with Store(folder) as store:
        assert store.query("PRAGMA integrity_check")[0][0] == "ok"
        sums = [sorted(map(tuple, store.query(f"SELECT * FROM {table}"))) for table in ("days", "runs", "cells")]
        return list(store.entries()), store.settings(), store.journal(), store.rule_sets(), sums


@pytest.mark.parametrize(
    ("table", "column", "to"),
    [(*cell, b"\xff") for cell in (*JSON, *KEYS, *(("answers", name) for name in TEXTS))]
    + [(*cell, b"#") for cell in (*JSON, ("answers", "time"))],
)
def test_the_row_is_named_and_replaced_from_a_backup(backed_up, folder, table, column, to):
    change_byte(folder, table, column, to)
    with Store(folder) as store:
        assert len(store.answers()) >= 2
        assert len(recency.reviews(store, "hi-lo")) >= 1
        assert run_notes.note_of(store, "run-0") == run_notes.RunNote()
    told = backups.back_up(folder, date(2026, 3, 2))
    assert "found damage in " in told
    assert "A sound copy was put back" in told
    assert contents(folder) == contents(backed_up)
    assert json.loads((folder / "damaged" / "rows.jsonl").read_text().splitlines()[0])["table"] == table


@pytest.mark.parametrize(
    ("table", "column", "name", "answers"),
    [
        ("answers", "question", "the table answer of 2026-03-01 20:04:12 (id answer-0-1)", 2),
        ("setups", "body", "the record of the chart and count system", 3),
        ("settings", "value", "your charts", 3),
        ("journal", "record", "the journal entry of 2026-03-02 (id night-2)", 3),
    ],
)
def test_without_a_backup_the_rest_goes_on_and_a_later_restore_mends_it(
    backed_up, folder, tmp_path, capsys, table, column, name, answers
):
    shutil.rmtree(folder / "backups")
    change_byte(folder, table, column, where="key = 'charts'" if table == "settings" else "rowid = 2")
    assert main(["history", "--json", "--data-dir", str(folder), "--export", str(tmp_path / "all.countroom")]) == 0
    printed = capsys.readouterr()
    assert len(json.loads(printed.out)["answers"]) == answers
    assert name in printed.err
    with Store(tmp_path / "other") as other:
        assert transfer.import_file(other, tmp_path / "all.countroom").answers == answers
    told = backups.back_up(folder, date(2026, 3, 2))
    assert name in told
    assert "No backup has a sound copy" in told
    assert backups.restore(tmp_path / "third", backups_in(folder)[0]).damage == ""
    backups.restore(folder, backups_in(backed_up)[0])
    assert contents(folder) == contents(backed_up)


def test_the_journal_command_names_the_entry_that_it_passes_over(folder, capsys):
    change_byte(folder, "journal", "record")
    assert main(["journal", "--data-dir", str(folder)]) == 0
    assert "(id night-2) is damaged" in capsys.readouterr().err


def test_a_card_that_is_no_card_does_not_spoil_the_export(folder, tmp_path):
    change_byte(folder, "answers", "question", b"?", at=11, where="rowid = 1")
    with Store(folder) as store, Store(tmp_path / "other") as other:
        assert transfer.export_history(store, tmp_path / "all.csv") == 2
        assert transfer.import_file(other, tmp_path / "all.csv").answers == 2
        assert [row.number for row in mending.mend(store).replaced] == [1]


def test_a_damaged_setting_that_was_saved_over_still_comes_back(folder):
    change_byte(folder, "settings", "value")
    with Store(folder) as store:
        store.update_setting("charts", lambda saved: {**(saved or {}), **charts("New")})
        mending.mend(store, store.damaged.values())
        assert store.setting("charts") == charts("Mine", "New")
