import sqlite3

import pytest

from tests.history.answers import answer
from trainer.drills.judgement import Judgement
from trainer.history.buffered import BufferedStore
from trainer.history.database import FILE_NAME
from trainer.history.records import Entry
from trainer.history.run_notes import RunNote, note_of, save_note
from trainer.history.store import Store
from trainer.history.transfer import export_history, import_file

FAILED = RunNote(Judgement.FAILED, "alike")


@pytest.mark.parametrize("suffix", [".csv", ".jsonl", ".countroom"])
def test_a_result_travels_in_every_export_and_adds_no_answer(tmp_path, suffix):
    file = tmp_path / f"export{suffix}"
    with Store(tmp_path / "here") as store:
        store.add_all([Entry(answer(0)), Entry(answer(1)), Entry(answer(2, correct=None))])
        save_note(store, answer(1).id, FAILED)
        assert export_history(store, file) == 3
    with Store(tmp_path / "there") as store:
        assert import_file(store, file).answers == 3
        assert note_of(store, "run-0") == FAILED


@pytest.mark.parametrize("odd", ["won", 3, None, ["passed"], {"a": 1}])
def test_an_odd_imported_result_is_no_result(tmp_path, odd):
    with Store(tmp_path) as store:
        store.add_all([Entry(answer(), extra={"run_result": odd})])
        assert note_of(store, "run-0").judgement is None


@pytest.mark.parametrize("answer_waits_too", [False, True])
def test_a_result_waits_while_the_history_is_locked(tmp_path, answer_waits_too):
    with BufferedStore(tmp_path) as store:
        store.add(answer(0))
        other = sqlite3.connect(tmp_path / FILE_NAME)
        other.execute("BEGIN IMMEDIATE")
        last = answer(1 if answer_waits_too else 0)
        if answer_waits_too:
            store.add(last)
        save_note(store, last.id, FAILED)
        assert store.trouble
        other.close()
        store.flush()
        assert note_of(store, "run-0") == FAILED
