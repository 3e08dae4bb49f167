import os
from datetime import date

import pytest

from tests.history.harm import files, fill, scribble, stored
from trainer.history.backups import KEPT, back_up, recover, restore, set_aside
from trainer.history.copies import backups
from trainer.history.database import DamagedError
from trainer.history.store import Store


def test_one_backup_a_day_and_the_latest_are_kept(tmp_path):
    for day in range(1, 9):
        fill(tmp_path, [2 * day])
        back_up(tmp_path, date(2026, 3, day))
        fill(tmp_path, [2 * day + 1])
        back_up(tmp_path, date(2026, 3, day))
    assert len(backups(tmp_path)) == KEPT
    assert restore(tmp_path / "other", backups(tmp_path)[0]).answers == 15


def test_a_fresh_start_does_not_displace_the_long_history(tmp_path):
    fill(tmp_path, range(300))
    back_up(tmp_path, date(2026, 2, 1))
    set_aside(tmp_path)
    for day in range(1, 9):
        fill(tmp_path, [1000 + day])
        back_up(tmp_path, date(2026, 3, day))
    assert restore(tmp_path, backups(tmp_path)[-1]).answers == 300


@pytest.mark.parametrize(("part", "recovered"), [(None, 8), ("answers", 5), ("answers_by_time", 8), ("days", 8)])
def test_damage_displaces_no_backup_and_what_reads_comes_back(tmp_path, part, recovered):
    fill(tmp_path, range(5), bets={"unit": 5})
    back_up(tmp_path, date(2026, 3, 1))
    fill(tmp_path, range(8))
    scribble(tmp_path, part)
    good = files(tmp_path / "backups")
    with pytest.raises(DamagedError):
        back_up(tmp_path, date(2026, 3, 2))
    assert files(tmp_path / "backups") == good
    (tmp_path / "backups" / "daily-2026-03-03.sqlite3").write_bytes(b"rot" * 999)
    place = set_aside(tmp_path)
    wreck = files(place)
    assert recover(tmp_path, place).answers == stored(tmp_path) == recovered
    assert files(place) == wreck
    with Store(tmp_path) as store:
        assert store.setting("bets") == {"unit": 5}


def test_an_abandoned_draft_is_removed_and_one_being_written_is_left(tmp_path):
    fill(tmp_path, [1])
    (tmp_path / "backups").mkdir()
    drafts = [tmp_path / "backups" / name for name in ("daily-2026-02-01.7.partial", ".countroom-7-7.partial")]
    for draft in drafts:
        draft.touch()
        os.utime(draft, (10**9, 10**9))
    fresh = tmp_path / "backups" / ".countroom-8-8.partial"
    fresh.touch()
    back_up(tmp_path, date(2026, 3, 1))
    assert list((tmp_path / "backups").glob("*.partial")) == [fresh]


def test_backups_dated_in_the_future_crowd_out_no_real_one(tmp_path):
    for day in range(1, 9):
        fill(tmp_path, [day])
        back_up(tmp_path, date(2199, 1, day))
    for day in range(1, 9):
        fill(tmp_path, [10 + day])
        back_up(tmp_path, date(2026, 3, day))
    assert [each.stem for each in backups(tmp_path)[:KEPT]] == [f"daily-2026-03-0{day}" for day in range(8, 3, -1)]
    (tmp_path / "history.sqlite3").unlink()
    assert recover(tmp_path, tmp_path / "damaged" / "missing").answers == 16


@pytest.mark.parametrize(
    ("settings", "made"),
    [({"ramps": {"hi-lo": "0:1"}}, 1), ({"today.hi-lo": {"passed": ["cards"]}}, 1), ({"window": "00"}, 0)],
)
def test_work_without_any_answer_is_backed_up_too(tmp_path, settings, made):
    fill(tmp_path, (), **settings)
    back_up(tmp_path, date(2026, 3, 1))
    assert len(backups(tmp_path)) == made
