import os
import shutil
import subprocess
import sys
import tempfile
from pathlib import Path

import pytest

from tests.history.answers import answer, play
from tests.history.harm import chosen, files, fill, from_the_future, locked, scribble, stored
from trainer.history.buffered import BufferedStore
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.history.transfer import export_history, import_file

ROOT = Path(__file__).parents[2]
posix = pytest.mark.skipif(os.name != "posix", reason="needs fork, limits and file modes")

HINDERED = """
import os, resource, sys
from pathlib import Path
from tests.history.answers import answer
from trainer.history.buffered import BufferedStore
folder, fault = Path(sys.argv[1]), sys.argv[2]
if os.getuid() == 0:
    for each in (folder, *folder.iterdir()):
        os.chown(each, 65534, 65534)
    os.setuid(65534)
def allow(writing):
    if fault == "full":
        resource.setrlimit(resource.RLIMIT_FSIZE, (-1 if writing else 0, -1))
    else:
        for each in (folder, *folder.iterdir()):
            each.chmod(0o700 if writing else 0o500)
allow(False)
with BufferedStore(folder) as store:
    store.add(answer(50))
    store.update_setting("charts", lambda saved: {**(saved or {}), "new": 1})
    with store.for_worker()() as reader:
        print(bool(store.trouble), store.unsaved_answers, len(store.answers()), len(reader.answers()))
    allow(True)
    store.flush()
    print(repr(store.trouble))
"""


def python(*arguments):
    return subprocess.run([sys.executable, *arguments], cwd=ROOT, capture_output=True, text=True, timeout=60)


@posix
def test_a_killed_writer_loses_no_acknowledged_answer():
    done = python("benchmarks/kills.py", "25")
    assert (done.returncode, "0 lost" in done.stdout) == (0, True), done


@posix
@pytest.mark.parametrize("fault", ["full", "read-only"])
@pytest.mark.parametrize("before", [0, 3])
def test_starting_where_nothing_can_be_written(fault, before):
    with tempfile.TemporaryDirectory() as name:  # tmp_path is closed to other users
        if before:
            fill(Path(name), range(before), charts={"old": 1})
        done = python("-c", HINDERED, name, fault)
        assert done.stdout.splitlines() == [f"True 1 {before} {before}", "''"], done.stderr
        with Store(Path(name)) as store:
            assert len(store.answers()) == before + 1
            assert set(store.setting("charts")) == ({"old", "new"} if before else {"new"})


EXPORTING = """
import os, sys
from trainer.cli import main
sound, read_only, target = sys.argv[1:]
main(["history", "--json", "--data-dir", sound, "--export", sound + "/all.jsonl"])  # imports all, while it may
if os.getuid() == 0:
    os.setuid(65534)
sys.exit(main(["history", "--data-dir", read_only, "--export", target]))
"""


@posix
def test_a_read_only_folder_with_a_log_and_no_shared_memory_is_read_whole(tmp_path):
    fill(tmp_path, range(10))
    with tempfile.TemporaryDirectory() as name, Store(tmp_path) as store:
        store.add_all(Entry(answer(number)) for number in range(10, 90))
        Path(name).chmod(0o777)
        copy = shutil.copytree(tmp_path, Path(name, "copy"), ignore=shutil.ignore_patterns("*-shm"))
        for each in (*copy.iterdir(), copy):
            each.chmod(0o555)
        before, done = files(copy), python("-c", EXPORTING, str(tmp_path), str(copy), f"{name}/all.jsonl")
        assert "Exported 90 answers" in done.stdout, done.stderr
        assert files(copy) == before


def test_the_disk_itself_is_written_to_on_a_mac(tmp_path):
    with BufferedStore(tmp_path) as store:
        assert [store.query(f"PRAGMA {name}")[0][0] for name in ("fullfsync", "synchronous")] == [1, 2]


def test_an_export_holds_the_answers_that_still_wait(tmp_path):
    fill(tmp_path, [1])
    with BufferedStore(tmp_path) as store, locked(tmp_path):
        store.add(answer(2))
        with store.for_worker()() as reader:
            assert export_history(reader, tmp_path / "all.csv") == 2


def test_a_disk_that_fills_during_a_drill(tmp_path):
    with BufferedStore(tmp_path) as store:
        store.query("PRAGMA max_page_count = 1")
        for number in range(60):
            store.add(answer(number))
        assert "full" in store.trouble
        assert store.unsaved_answers + stored(tmp_path) == 60
        store.query("PRAGMA max_page_count = 100000")
        store.flush()
        assert (store.trouble, stored(tmp_path)) == ("", 60)


def test_every_kind_of_write_waits_out_a_lock_and_can_be_saved_elsewhere(tmp_path):
    with BufferedStore(tmp_path / "a") as store, Store(tmp_path / "b") as elsewhere:
        store.add(play(0).answer)
        with locked(store.folder):
            store.add(play(1).answer)
            store.set_cost("answer-0-0", 1.5)
            store.set_cost("answer-0-1", 2.5)
            store.set_setting("bets", {"unit": 5})
            assert store.setting("bets") == {"unit": 5}
            store.save_unsaved(tmp_path / "unsaved.countroom")
        store.flush()
        assert [entry.cost for entry, _ in store.entries()] == [1.5, 2.5]
        assert import_file(elsewhere, tmp_path / "unsaved.countroom").answers == 1
        assert chosen(elsewhere) == chosen(store) == {"bets": {"unit": 5}}


def test_two_windows_keep_each_other_s_work(tmp_path):
    fill(tmp_path, (), charts={"old": 0, "gone": 0}, appearance={"theme": "light", "motion": True})
    with BufferedStore(tmp_path) as one, BufferedStore(tmp_path) as two:
        with locked(tmp_path):
            one.update_setting("charts", lambda saved: {"one": 1, **{k: v for k, v in saved.items() if k != "gone"}})
            two.update_setting("charts", lambda saved: {**saved, "two": 2})
        one.update_setting("appearance", lambda saved: {**saved, "theme": "dark"})
        two.update_setting("appearance", lambda saved: {**saved, "motion": False})
        for number in range(10):
            (one, two)[number % 2].add(answer(number))
        assert chosen(one) == {
            "charts": {"old": 0, "one": 1, "two": 2},
            "appearance": {"theme": "dark", "motion": False},
        }
    assert stored(tmp_path) == 10


@posix
def test_a_window_follows_when_another_sets_the_history_aside(tmp_path):
    with BufferedStore(tmp_path) as one, BufferedStore(tmp_path) as two:
        one.found_damaged()
        one.add(answer(1))
        two.add(answer(2))
    assert stored(tmp_path) == 2


def test_a_damaged_history_is_set_aside_with_its_log(tmp_path):
    fill(tmp_path, range(3))
    scribble(tmp_path)
    (tmp_path / "history.sqlite3-wal").write_bytes(b"log" * 100)
    before = files(tmp_path)
    with BufferedStore(tmp_path) as store:
        store.add(answer(9))
        assert files(tmp_path / "damaged" / store.setting("set-aside")) == before
    assert stored(tmp_path) == 1


def test_damage_that_a_write_finds_does_not_cost_the_answer(tmp_path):
    fill(tmp_path, range(3))
    scribble(tmp_path, "answers")
    with BufferedStore(tmp_path) as store:
        store.add(answer(9))
        assert store.setting("set-aside")
    assert stored(tmp_path) == 1


def test_a_newer_history_is_left_untouched(tmp_path):
    fill(tmp_path, range(3))
    from_the_future(tmp_path)
    before = files(tmp_path)["history.sqlite3"]
    with BufferedStore(tmp_path) as store:
        store.add(answer(9))
        assert "newer Countroom" in store.trouble
    assert files(tmp_path)["history.sqlite3"] == before
