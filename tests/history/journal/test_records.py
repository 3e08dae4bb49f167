import json
import sqlite3
from contextlib import closing
from dataclasses import replace
from datetime import date
from fractions import Fraction
from pathlib import Path

import pytest

from tests.history.harm import chosen, fill, locked, scribble
from tests.history.journal_edits import delete_entry, save_entry
from trainer.history import backups, copies, transfer
from trainer.history.buffered import BufferedStore
from trainer.history.database import FILE_NAME
from trainer.history.journal.entry import JournalEntry
from trainer.history.settings import carrying
from trainer.history.store import StorageError, Store

FIXTURES = Path(__file__).parents[2] / "fixtures"
WON = JournalEntry(
    id="a", date=date(2026, 3, 6), casino="Casino Zürich", game="6D H17", hours=Fraction(7, 3), buy_in=Fraction(1000),
    cash_out=Fraction("1712.5"), result=Fraction("712.5"), notes="good cut\nslow dealer", expected=93.5, deviation=1210,
)  # fmt: skip
LOST = JournalEntry(id="c", date=date(2026, 3, 8), casino="Old Mill", hours=Fraction(4), result=Fraction(-1175))
EDITED = replace(WON, casino="Riverside")


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path / "data") as made:
        save_entry(made, LOST)
        save_entry(made, WON)
        yield made


def journal(folder):
    with Store(folder) as store:
        return store.journal()


def load(folder, dump):
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript((FIXTURES / dump).read_text("utf-8"))


def test_entries_are_listed_changed_deleted_and_brought_back(store):
    assert journal(store.folder) == [WON, LOST]
    save_entry(store, EDITED)
    delete_entry(store, LOST.id)
    assert journal(store.folder) == [EDITED]
    save_entry(store, LOST)
    assert journal(store.folder) == [EDITED, LOST]


def test_a_released_history_is_backed_up_and_gains_a_journal(tmp_path):
    load(tmp_path, "881ccf8/history.sql")
    with Store(tmp_path) as store:
        save_entry(store, WON)
    *_, backup = copies.backups(tmp_path)
    assert backups.restore(tmp_path, backup).answers == 0
    assert journal(tmp_path) == [WON]


def test_changes_wait_for_a_locked_history_and_can_be_saved_elsewhere(store, tmp_path):
    with BufferedStore(store.folder) as window, Store(tmp_path / "other") as other:
        with locked(store.folder):
            save_entry(window, EDITED)
            delete_entry(window, LOST.id)
            with window.for_worker()() as worker:
                assert window.journal() == worker.journal() == [EDITED]
            assert window.unsaved_work
            window.save_unsaved(tmp_path / "unsaved.countroom")
        save_entry(store, second := replace(LOST, id="from another window"))
        window.flush()
        assert (store.journal(), window.unsaved_work) == ([EDITED, second], {})
        transfer.import_file(other, tmp_path / "unsaved.countroom")
        assert other.journal() == [EDITED]


def test_an_old_export_undoes_nothing_and_a_newer_one_brings_its_edits(store, tmp_path):
    old, new = tmp_path / "old.countroom", tmp_path / "new.countroom"
    transfer.export_history(store, old)
    save_entry(store, EDITED)
    delete_entry(store, LOST.id)
    transfer.export_history(store, new)
    assert (transfer.import_file(store, old).journal_entries, store.journal()) == (0, [EDITED])
    assert "Old Mill" not in new.read_text()
    with Store(tmp_path / "other") as other:
        assert [transfer.import_file(other, path).journal_entries for path in (old, old, new, old)] == [2, 0, 1, 0]
        assert (other.journal(), chosen(other)) == ([EDITED, LOST], {})


def test_an_export_is_still_a_line_of_settings_and_then_answers(store, tmp_path):
    fill(store.folder, range(2))
    transfer.export_history(store, path := tmp_path / "all.countroom")
    first, *answers = map(json.loads, path.read_text().splitlines())
    assert (list(first), ["drill" in each for each in answers]) == (["countroom_settings"], [True, True])


def test_a_journal_too_long_for_one_line_takes_several(store, tmp_path, monkeypatch):
    monkeypatch.setattr(carrying, "LONGEST_JOURNAL_PART", 10)
    transfer.export_history(store, path := tmp_path / "all.countroom")
    with Store(tmp_path / "other") as other:
        transfer.import_file(other, path)
        assert (other.journal(), len(path.read_text().splitlines())) == ([WON, LOST], 2)


@pytest.mark.parametrize("bad", ['"1/0"', "4", '"1e999999999"', '"-4"', "null"])
def test_a_bad_entry_stops_the_whole_import(store, tmp_path, bad):
    transfer.export_history(store, path := tmp_path / "all.countroom")
    path.write_text(path.read_text().replace('"7/3"', bad))
    with Store(tmp_path / "other") as other:
        with pytest.raises(StorageError, match=r"line 1: journal entry 2: .*hours"):
            transfer.import_file(other, path)
        assert other.journal() == []


def test_restore_brings_back_a_deleted_entry_and_keeps_an_edit(store):
    backups.back_up(store.folder, date(2026, 3, 9))
    save_entry(store, EDITED)
    delete_entry(store, LOST.id)
    assert backups.restore(store.folder, copies.backups(store.folder)[0]).journal_entries == 1
    assert store.journal() == [EDITED, LOST]


@pytest.mark.parametrize(("harmed", "recovered"), [("answers", [EDITED]), ("journal", [WON, LOST])])
def test_a_damaged_history_gives_the_latest_that_still_reads(store, harmed, recovered):
    backups.back_up(store.folder, date(2026, 3, 9))
    save_entry(store, EDITED)
    delete_entry(store, LOST.id)
    store.close()
    scribble(store.folder, harmed)
    backups.recover(store.folder, backups.set_aside(store.folder))
    assert journal(store.folder) == recovered
