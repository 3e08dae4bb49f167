"""A history that goes missing, or that another program replaces."""

import os
import shutil
from datetime import date
from fractions import Fraction

import pytest

from tests.history.answers import answer
from tests.history.harm import chosen, fill, from_the_future, stored
from tests.history.journal_edits import save_entry
from tests.history.own_items import charts
from trainer.history import backups, last_visit
from trainer.history.buffered import BufferedStore
from trainer.history.copies import damaged_histories
from trainer.history.database import FILE_NAME
from trainer.history.journal.entry import JournalEntry
from trainer.history.store import Store

posix = pytest.mark.skipif(os.name != "posix", reason="Windows lets nobody replace an open file")
NIGHT = JournalEntry(id="night", date=date(2026, 3, 1), hours=Fraction(1), result=Fraction(5))


@pytest.fixture
def folder(tmp_path):
    fill(tmp_path / "here", range(5))
    return tmp_path / "here"


@pytest.fixture
def incoming(folder, tmp_path):
    shutil.copytree(folder, tmp_path / "there")
    fill(tmp_path / "there", range(100, 180), charts=charts("Theirs"))
    return tmp_path / "there" / FILE_NAME


@posix
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile, shutil.copy2])
@pytest.mark.parametrize(
    "then", [BufferedStore.flush, BufferedStore.renew_locks, BufferedStore.for_worker, BufferedStore.close]
)
def test_both_versions_are_kept_whatever_the_window_does_next(folder, incoming, put, then):
    with BufferedStore(folder) as store:
        store.add(answer(10))
        store.set_setting("charts", charts("Mine"))
        save_entry(store, NIGHT)
        put(incoming, folder / FILE_NAME)
        then(store)
        assert ("joined the two versions" in store.news[0], store.trouble) == (True, "")
    with Store(folder) as joined:
        assert joined.query("PRAGMA integrity_check")[0][0] == "ok"
        assert (len(joined.answers()), joined.journal()) == (86, [NIGHT])
        assert chosen(joined) == {"charts": charts("Mine", "Theirs")}
    assert damaged_histories(folder) == []


@posix
@pytest.mark.parametrize("put", [os.replace, shutil.copyfile])
def test_two_windows_both_follow(folder, incoming, put, monkeypatch):
    monkeypatch.setattr("trainer.history.replacement._CHECKPOINT_SECONDS", 0)
    with BufferedStore(folder) as one, BufferedStore(folder) as two:
        one.add(answer(10))
        two.add(answer(11))
        one.flush()
        put(incoming, folder / FILE_NAME)
        one.add(answer(12))
        two.add(answer(13))
    assert stored(folder) == 89


@posix
def test_where_the_two_differ_the_window_goes_on_as_it_was(folder, incoming):
    fill(incoming.parent, (), bets={"unit": 50, "cover": 2}, journal_bankroll=["9000", "0001-01-01"])
    with BufferedStore(folder) as store:
        store.set_setting("bets", {"unit": 25})
        incoming.replace(folder / FILE_NAME)
        store.set_setting("journal_bankroll", ["5000", "0001-01-01"])
        assert (store.setting("bets"), store.setting("journal_bankroll")[0]) == ({"unit": 25, "cover": 2}, "5000")
        assert "the betting options and the real bankroll (the other started with $9,000)" in store.news[0]


def test_other_connections_writing_much_are_no_replacement(folder):
    with BufferedStore(folder) as one, BufferedStore(folder) as two:
        size = (folder / FILE_NAME).stat().st_size
        for number in range(10, 400):
            (one, two)[number // 150 % 2].add(answer(number))
        fill(folder, range(1000, 9000))
        one.flush()
        assert (one.news, two.news, (folder / FILE_NAME).stat().st_size > size) == ([], [], True)


def test_nor_is_a_new_time_on_the_file(folder):
    with BufferedStore(folder) as store:
        store.add(answer(10))
        os.utime(folder / FILE_NAME, (10**9, 10**9))
        store.add(answer(11))
        assert store.news == []


@posix
def test_a_history_deleted_under_the_window_is_written_again(folder):
    with BufferedStore(folder) as store:
        store.add(answer(10))
        (folder / FILE_NAME).unlink()
        store.add(answer(11))
        assert store.setting("set-aside") is None
    assert stored(folder) == 7


@posix
def test_a_newer_release_s_history_is_left_untouched_and_ours_is_kept(folder, incoming):
    from_the_future(incoming.parent)
    newer = incoming.read_bytes()
    with BufferedStore(folder) as store:
        store.add(answer(10))
        incoming.replace(folder / FILE_NAME)
        store.flush()
        assert "newer Countroom" in store.trouble
    assert ((folder / FILE_NAME).read_bytes(), stored(damaged_histories(folder)[0])) == (newer, 6)


def test_the_commands_say_that_a_history_is_missing_beside_its_backups(folder, refuse, tmp_path):
    backups.back_up(folder, date(2026, 3, 1))
    (folder / FILE_NAME).unlink()
    for command in ("history", f"history --export '{tmp_path}/all.countroom'", "journal", "coach", "readiness"):
        assert "is missing. Open Countroom's window to restore" in refuse(f"{command} --data-dir '{folder}'")
    assert not (tmp_path / "all.countroom").exists()


def test_the_answers_in_a_log_that_was_left_alone_come_back(folder, tmp_path):
    backups.back_up(folder, date(2026, 3, 1))
    with Store(folder) as store:
        store.add(answer(10))
        left = shutil.copytree(folder, tmp_path / "left")
    (left / FILE_NAME).unlink()
    with BufferedStore(left) as store:
        backups.recover(left, left / "damaged" / store.setting("set-aside"))
    assert stored(left) == 6


def test_writing_over_the_file_costs_nothing_that_had_left_the_log(folder, incoming):
    fill(folder, [7], charts=charts("Earlier"))
    last_visit.keep(folder)
    with BufferedStore(folder) as store:
        save_entry(store, NIGHT)
        store.update_setting("charts", lambda saved: saved | charts("Mine"))
        store.add(answer(10))
        store.renew_locks()  # which folds the log into the file
        shutil.copyfile(incoming, folder / FILE_NAME)
        store.add(answer(11))
    last_visit.keep(folder)
    with Store(folder) as joined:
        assert (len(joined.answers()), joined.journal(), joined.setting("set-aside")) == (88, [NIGHT], None)
        assert joined.setting("charts") == charts("Earlier", "Mine", "Theirs")


@pytest.mark.parametrize("look", [last_visit.keep, lambda folder: backups.back_up(folder, date(2026, 3, 1))])
def test_a_replacement_between_visits_is_offered_the_last_one(folder, incoming, look):
    fill(folder, [10], charts=charts("Mine"))
    last_visit.keep(folder)
    incoming.replace(folder / FILE_NAME)
    look(folder)
    with Store(folder) as store:
        backups.recover(folder, folder / "damaged" / store.setting("set-aside"))
        look(folder)
        assert (len(store.answers()), store.setting("set-aside")) == (86, None)
        assert store.setting("charts") == charts("Mine", "Theirs")


def test_a_history_that_went_on_elsewhere_is_no_loss(folder, tmp_path):
    last_visit.keep(folder)
    there = shutil.copytree(folder, tmp_path / "there")
    fill(there, [10])
    last_visit.keep(there)
    (there / FILE_NAME).replace(folder / FILE_NAME)
    last_visit.keep(folder)
    assert sorted(each.name for each in folder.iterdir()) == ["backups", FILE_NAME]
    assert stored(folder) == 6
