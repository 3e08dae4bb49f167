import os
import subprocess
import sys
from datetime import UTC, date
from fractions import Fraction
from pathlib import Path

import pytest

from tests.history.answers import EVENING, SETUP, answer
from trainer.history import statistics
from trainer.history.records import Entry, entry_record
from trainer.history.store import StorageError, Store

WRITER = """
import sys
from pathlib import Path
from tests.history.answers import answer
from trainer.history.store import Store
print("ready", flush=True)
sys.stdin.readline()
with Store(Path(sys.argv[1])) as store:
    for number in range(int(sys.argv[3])):
        store.add(answer(number, day=int(sys.argv[2])))
        print(number, flush=True)
"""


@pytest.fixture
def store(tmp_path):
    with Store(tmp_path) as store:
        yield store


def writer(folder, day, count):
    process = subprocess.Popen(
        [sys.executable, "-c", WRITER, str(folder), str(day), str(count)],
        cwd=Path(__file__).parents[2],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
    )
    assert process.stdout.readline() == "ready\n"
    return process


def test_answers_and_settings_come_back_after_a_restart(tmp_path):
    given = [
        answer(0),
        answer(1, given=None, correct=False, mark="timed-out", paused=True, setup={}),
        answer(2, expected="stand", given="1", correct=None, aided=True, reason="'); DROP TABLE answers; ♠"),
    ]
    with Store(tmp_path / "new" / ("a#b%20" if os.name == "nt" else "a?b#c")) as store:
        for one in given:
            store.add(one)
        store.set_setting("pace", 1)
        store.set_setting("pace", {"ms": [150, None]})
    with Store(store.folder) as store:
        assert store.answers() == given
        assert store.answers()[0].time.utcoffset() == EVENING.utcoffset()
        assert store.setting("pace") == {"ms": [150, None]}
        assert store.setting("unset") is None


def test_the_same_id_twice_adds_nothing(store):
    store.add(answer())
    store.add(answer(given=5))
    assert store.answers() == [answer()]
    assert statistics.answer_counts(store, "drill") == {"running-count": 1}


def test_equal_setups_are_stored_once_and_come_back_shared(store):
    store.add(answer(0))
    store.add(answer(1, setup=dict(reversed(SETUP.items()))))
    store.add(answer(2, setup=SETUP | {"rules": {"decks": 2}}))
    first, second, third = store.answers()
    assert first.setup is second.setup
    ids = {rules["decks"]: key for key, rules in store.rule_sets().items()}
    assert store.answers(rules=ids[2]) == [third]


def test_order_is_by_the_instant_and_days_are_the_users_own(store):
    late, early = answer(1), answer(0, time=EVENING.astimezone(UTC))
    store.add(late)
    store.add(early)
    assert store.answers() == [early, late]
    assert store.answers(until=date(2026, 3, 1)) == [late]
    assert store.answers(since=date(2026, 3, 2)) == [early]


def test_recent_gives_the_latest_oldest_first(store):
    given = [answer(n, skill="tray" if n % 2 else "play", time=EVENING) for n in range(6)]
    store.add_all(map(Entry, given))
    assert store.recent(2) == given[4:]
    assert store.recent(2, skill="play") == [given[2], given[4]]
    assert store.recent(9, system="ko") == store.recent(9, drill="table") == store.recent(-1) == []


@pytest.mark.parametrize("fault", [{"given": object()}, {"given": float("nan")}, {"response_ms": -1}])
def test_a_failed_write_leaves_nothing_and_the_next_one_works(store, fault):
    with pytest.raises(StorageError, match="Cannot save"):
        store.add_all([Entry(answer(0)), Entry(answer(1, **fault))])
    assert store.answers() == statistics.practice_days(store) == []
    store.add(answer(2))
    assert store.answers() == [answer(2)]


def test_a_full_disk_is_reported_and_loses_nothing_saved(store):
    store.add(answer(0))
    store.query("PRAGMA max_page_count = 1")
    with pytest.raises(StorageError, match="full"):
        store.add(answer(1, reason="x" * 100_000))
    assert store.answers() == [answer(0)]


def test_half_counts_are_kept(store):
    store.add(answer(expected=Fraction(-3, 2)))
    assert store.answers()[0].expected == -1.5


def test_spot_cost_and_unknown_keys_reach_the_record(store):
    store.add_all([Entry(answer(), spot="hard 16 v T", extra={"mood": ["tired"]})])
    store.set_cost(answer().id, 0.6)
    [record] = [entry_record(*found) for found in store.entries()]
    assert record == entry_record(Entry(answer(), "hard 16 v T", 0.6, {"mood": ["tired"]}))
    assert (record["spot"], record["cost"], record["mood"]) == ("hard 16 v T", 0.6, ["tired"])
    with pytest.raises(StorageError, match="nobody"):
        store.set_cost("nobody", 1.0)


def test_processes_that_start_at_once_all_keep_their_answers(tmp_path):
    writers = [writer(tmp_path, day, 15) for day in range(3)]
    for process in writers:
        print(file=process.stdin, flush=True)
    for process in writers:
        process.communicate()
    assert [process.returncode for process in writers] == [0, 0, 0]
    with Store(tmp_path) as store:
        assert len(store.answers()) == 45


def test_a_killed_process_loses_no_acknowledged_answer(tmp_path):
    process = writer(tmp_path, 0, 10**6)
    print(file=process.stdin, flush=True)
    seen = [process.stdout.readline() for _ in range(20)]
    process.kill()
    seen += process.stdout.readlines()
    process.communicate()
    with Store(tmp_path) as store:
        kept = store.answers()
        assert kept[: len(seen)] == [answer(int(number)) for number in seen]
        assert statistics.answer_counts(store, "drill") == {"running-count": len(kept)}
