"""A file that is cut short, or has lost a page, its header or its schema."""

import os
import shutil
from datetime import date
from fractions import Fraction

import pytest

from tests.history.answers import SETUP, answer, play
from tests.history.harm import change_byte, fill, stored
from tests.history.journal_edits import save_entry
from trainer.history import backups
from trainer.history.buffered import BufferedStore
from trainer.history.copies import backups as backups_in
from trainer.history.database import FILE_NAME, DamagedError, StorageError
from trainer.history.journal.entry import JournalEntry
from trainer.history.records import Entry
from trainer.history.store import Store

PAGE, ANSWERS = 4096, 400
NIGHT = JournalEntry(
    id="night",
    date=date(2026, 3, 1),
    hours=Fraction(2),
    result=Fraction(-50),
    notes="Añejo " * 1200,
    trip="Alps",
    tips=Fraction(5),
    expenses=Fraction(60),
    comps=Fraction(9),
).at_rate("CHF", Fraction(9, 8))
SETTINGS = {"bets": {"unit": 5}, "long": {"text": "16 v T " * 2000}}
LONG_SETUP = SETUP | {"chart": {"name": "long", "cells": "H" * 9000}}
ENTRIES = [play(number, cost=number / 7, reason=f"<{number}> −", setup=LONG_SETUP) for number in range(ANSWERS)]


def write(store):
    store.set_setting("long", {"text": "x" * 30_000})
    for key, value in SETTINGS.items():
        store.set_setting(key, value)
    save_entry(store, NIGHT)
    store.add_all(ENTRIES)


@pytest.fixture(scope="module")
def sound(tmp_path_factory):
    with Store(tmp_path_factory.mktemp("sound")) as store:
        write(store)
    return (store.folder / FILE_NAME).read_bytes()


def recovered(folder):
    with BufferedStore(folder) as store:
        if not store.setting("set-aside"):
            with pytest.raises(DamagedError):
                backups.back_up(folder, date(2026, 3, 2))
            store.found_damaged()
        backups.recover(folder, folder / "damaged" / store.setting("set-aside"))
        return [entry for entry, _ in store.entries()], {key: store.setting(key) for key in SETTINGS}, store.journal()


def changed(data, at, to):
    return data[:at] + to + data[at + len(to) :]


HARM = {
    "the last page is cut off": lambda data: data[:-PAGE],
    "half is cut off": lambda data: data[: len(data) // 2 // PAGE * PAGE],
    "a page of answers is zeroed": lambda data: changed(data, data.index(b"<120>") // PAGE * PAGE, bytes(PAGE)),
    "the page above all answers is zeroed": lambda data: changed(data, 7 * PAGE, bytes(PAGE)),
    "the first page is zeroed": lambda data: changed(data, 0, bytes(PAGE)),
    "the page size": lambda data: changed(data, 16, b"\x20"),
    "the file format": lambda data: changed(data, 47, b"\x09"),
    "the version is huge": lambda data: changed(data, 61, b"\x01"),
    "the version is zero": lambda data: changed(data, 63, b"\x00"),
    "the version is too low": lambda data: changed(data, 63, b"\x01"),
    "a column's name": lambda data: data.replace(b"question TEXT", b"quastion TEXT"),
    "a table's name": lambda data: data.replace(b"CREATE TABLE answers", b"CREATE TABLE answerz"),
    "the schema is not UTF-8": lambda data: data.replace(b"CREATE TABLE answers", b"CREATE TAB\xffE answers"),
}


@pytest.mark.parametrize("harm", HARM)
def test_everything_that_is_still_in_the_file_comes_back(tmp_path, sound, harm):
    wreck = HARM[harm](sound)
    (tmp_path / FILE_NAME).write_bytes(wreck)
    held = [entry for entry in ENTRIES if entry.answer.reason.encode() in wreck]
    assert held
    assert recovered(tmp_path) == (held, SETTINGS, [NIGHT])


def test_what_a_crash_left_in_the_log_comes_back(tmp_path):
    with Store(tmp_path / "live") as store:
        write(store)
        store.query("PRAGMA wal_checkpoint(RESTART)")  # the log keeps its old frames behind the new ones
        store.set_setting("bets", {"unit": 10})
        store.add(answer(900))
        shutil.copytree(store.folder, tmp_path / "crashed")
    with (tmp_path / "crashed" / FILE_NAME).open("r+b") as file:
        file.write(bytes(PAGE))
    place = backups.set_aside(tmp_path / "crashed")
    assert backups.recover(tmp_path / "crashed", place).answers == ANSWERS + 1
    with Store(tmp_path / "crashed") as store:
        assert store.setting("bets") == {"unit": 10}


def test_answers_outlive_their_setup_and_keep_their_rules(tmp_path, sound):
    (tmp_path / FILE_NAME).write_bytes(sound.replace(b"HHHH", b"HHH\0", 1)[:-PAGE])
    entries, _, _ = recovered(tmp_path)
    assert len(entries) > ANSWERS - 30
    assert entries[0].answer.setup == {"rules": SETUP["rules"]}


def test_a_changed_id_does_not_double_an_answer(tmp_path):
    fill(tmp_path, range(3))
    backups.back_up(tmp_path, date(2026, 3, 1))
    change_byte(tmp_path, "answers", "id", b"b")
    assert recovered(tmp_path)[0] == [Entry(answer(number)) for number in range(3)]


def test_a_damaged_backup_gives_what_it_holds_and_says_so(tmp_path, sound):
    (tmp_path / FILE_NAME).write_bytes(sound)
    backups.back_up(tmp_path, date(2026, 3, 1))
    [backup] = backups_in(tmp_path)
    os.truncate(backup, len(sound) - PAGE)
    found = backups.restore(tmp_path / "new", backup)
    assert found.answers == stored(tmp_path / "new") > ANSWERS - 30
    assert "This backup is damaged" in found.remarks
    backup.write_bytes(b"rot" * 9000)
    with pytest.raises(StorageError, match="nothing in it can be read"):
        backups.restore(tmp_path / "new", backup)


def test_a_history_cut_to_nothing_is_not_taken_for_a_new_one(tmp_path, sound):
    (tmp_path / FILE_NAME).write_bytes(sound)
    backups.back_up(tmp_path, date(2026, 3, 1))
    (tmp_path / FILE_NAME).write_bytes(b"")
    with pytest.raises(DamagedError, match="empty"):
        Store(tmp_path)
    answers, settings, journal = recovered(tmp_path)
    assert (len(answers), settings, [entry.id for entry in journal]) == (ANSWERS, SETTINGS, ["night"])


@pytest.mark.parametrize("first_write", [lambda store: None, lambda store: store.set_setting("bets", {})])
def test_a_header_that_forbids_writing_is_damage(tmp_path, sound, first_write):
    (tmp_path / FILE_NAME).write_bytes(changed(sound, 18, b"\x09"))
    with BufferedStore(tmp_path) as store:
        first_write(store)
        assert not store.trouble
        store.add(answer(900))
        assert not store.trouble
        backups.recover(tmp_path, tmp_path / "damaged" / store.setting("set-aside"))
    assert stored(tmp_path) == ANSWERS + 1


@pytest.mark.parametrize(("put_off", "items"), [(False, ["half done"]), (True, [{"result": "5 of 5"}])])
def test_the_days_plan_comes_back_unless_the_restore_was_put_off(tmp_path, put_off, items):
    fill(tmp_path, [1], **{"today.hi-lo": {"items": ["half done"], "passed": ["tags"]}})
    place = backups.set_aside(tmp_path)
    since = {"items": [{"result": "5 of 5"}], "passed": ["cards"]}
    fill(tmp_path, [], **{"today.hi-lo": since, "set-aside": None if put_off else place.name})
    backups.recover(tmp_path, place)
    with Store(tmp_path) as store:
        assert store.setting("today.hi-lo") == {"items": items, "passed": ["cards", "tags"]}
