"""Someone who practised the usual ramp of 0.2.0 keeps it."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from tests.history.answers import answer
from trainer.history import backups, mending, transfer
from trainer.history.database import FILE_NAME, open_database, open_read_only
from trainer.history.migrations import MIGRATIONS
from trainer.history.settings.upgrade import upgraded
from trainer.history.store import Store
from trainer.profile.settings import Settings

FIXTURES = Path(__file__).parents[2] / "fixtures"
FIRST, SECOND = "881ccf8", "d68cfa6"  # only the first has bets, all with Hi-Lo; both have ramps of their own
OLD, NEW = "1:1,2:2,3:4,4:6,5:8", "0:1,1:2,2:6,3:8"
OWN = "own:Zoë’s count"
NO_RAMPS = "DELETE FROM settings WHERE key IN ('ramps', 'current_ramps');"


def load(release, folder, edits=""):
    folder.mkdir()
    with closing(sqlite3.connect(folder / FILE_NAME)) as db:
        db.executescript((FIXTURES / release / "history.sql").read_text(encoding="utf-8") + edits)
    return folder


def as_bets(skill, system):
    return f"UPDATE answers SET skill = 'bet', system = '{system}' WHERE skill = '{skill}';"


def export_without_ramps(release, name, folder):
    lines = (FIXTURES / release / name).read_text(encoding="utf-8").splitlines()
    records = [json.loads(line) for line in lines]
    for record in records:
        record.get(transfer.SETTINGS_KEY, {}).pop("ramps", None)
    (folder / name).write_text("\n".join(map(json.dumps, records)), encoding="utf-8")
    return folder / name


def ramp_in_force(store):
    return str(Settings(store).betting.ramp)


def by_opening(old, new):
    return Store(old)


def read_only(old, new):
    return Store(old, open_read_only(old / FILE_NAME))


def by_restoring(old, new):
    backups.restore(new, shutil.copy(old / FILE_NAME, old.parent / "backup.sqlite3"))
    return Store(new)


def by_recovering(old, new):
    backups.recover(old, backups.set_aside(old))
    return Store(old)


@pytest.mark.parametrize("arrive", [by_opening, read_only, by_restoring, by_recovering])
@pytest.mark.parametrize(
    ("release", "edits", "in_force", "stored"),
    [
        (FIRST, "", OLD, {"hi-lo": OLD}),
        (SECOND, "", NEW, None),
        (SECOND, as_bets("tag", "hi-lo"), OLD, {"hi-lo": OLD}),
        (
            SECOND,
            as_bets("tag", OWN) + as_bets("play", "zen"),
            NEW,
            {OWN: "3:1,4:2,6:4,8:6,10:8", "zen": "3:1,4:2,5:4,7:6,9:8"},
        ),
        (SECOND, as_bets("tag", "ko") + as_bets("play", "own:Deleted"), NEW, None),
    ],
    ids=["first release", "no bets", "second release", "other systems", "unchanged or deleted"],
)
def test_the_old_ramp_is_stored_for_each_system_that_was_bet_with(tmp_path, arrive, release, edits, in_force, stored):
    with arrive(load(release, tmp_path / "old", NO_RAMPS + edits), tmp_path / "new") as store:
        assert (ramp_in_force(store), store.setting("ramps")) == (in_force, stored)


def test_bets_keep_the_old_ramp_in_a_history_without_settings(tmp_path):
    with Store(load(FIRST, tmp_path / "old", "DELETE FROM settings;")) as store:
        assert ramp_in_force(store) == OLD


def test_a_history_that_has_had_only_the_first_step_gets_the_second(tmp_path):
    old = load(FIRST, tmp_path / "old")
    with closing(open_database(old / FILE_NAME, MIGRATIONS[:3])) as db:
        db.executescript(NO_RAMPS + "UPDATE settings SET value = '1' WHERE key = 'form';")
    with Store(old) as store:
        assert ramp_in_force(store) == OLD


def test_a_keeper_can_go_over_to_the_new_ramp_for_good(tmp_path):
    with Store(load(FIRST, tmp_path / "old", NO_RAMPS)) as store:
        Settings(store).set_ramp(None)
        transfer.export_history(store, tmp_path / "all.countroom")
    with Store(tmp_path / "old") as store, Store(tmp_path / "new") as other:
        transfer.import_file(other, tmp_path / "all.countroom")
        assert (ramp_in_force(store), ramp_in_force(other)) == (NEW, NEW)


@pytest.mark.parametrize(
    ("release", "name", "ramp"),
    [(FIRST, "export.countroom", OLD), (FIRST, "export.jsonl", OLD), (SECOND, "export.countroom", NEW)],
)
def test_an_old_export_brings_the_old_ramp_if_it_holds_bets(tmp_path, release, name, ramp):
    with Store(tmp_path / "new") as store:
        transfer.import_file(store, export_without_ramps(release, name, tmp_path))
        assert ramp_in_force(store) == ramp


@pytest.mark.parametrize("name", ["all.countroom", "all.jsonl", "all.csv"])
def test_bets_of_today_without_settings_do_not_pass_for_old_ones(tmp_path, name):
    with Store(tmp_path / "one") as store, Store(tmp_path / "other") as other:
        store.add(answer(drill="bets", skill="bet"))
        transfer.export_history(store, tmp_path / name)
        assert transfer.import_file(other, tmp_path / name).answers == 1
        assert ramp_in_force(other) == NEW


@pytest.mark.parametrize("recovers", [False, True], ids=["mended", "recovered"])
def test_the_old_ramp_does_not_hide_an_own_one_that_only_a_backup_still_has(tmp_path, recovers):
    old = load(FIRST, tmp_path / "old", "UPDATE settings SET value = '{' WHERE key = 'ramps';")
    (old / "backups").mkdir()
    shutil.copy(load(FIRST, tmp_path / "sound") / FILE_NAME, old / "backups" / "daily-2020-01-01.sqlite3")
    with by_recovering(old, old) if recovers else Store(old) as store:
        mending.mend(store)
        assert ramp_in_force(store) == "0:1,2:2,3:4,4:8"


@pytest.mark.parametrize(("system", "ramp"), [("hi-lo", OLD), ("ko", "0:1,1:2,2:4,3:6,4:8")])
def test_a_rule_set_becomes_a_table_with_the_old_ramp(system, ramp):
    settings = upgraded({"setup": {"system": system}, "rule-sets": {"Pitch": {"decks": 2}}})
    assert settings["tables"]["Pitch"]["ramp"] == ramp
