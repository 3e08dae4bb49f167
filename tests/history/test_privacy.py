import os
import stat
from datetime import date

import pytest

from tests.history.answers import answer
from tests.history.harm import fill, scribble
from trainer.base.atomic_write import replacing
from trainer.history import backups
from trainer.history.buffered import BufferedStore
from trainer.history.store import Store
from trainer.profile.people import Profiles

pytestmark = pytest.mark.skipif(os.name != "posix", reason="needs file modes")


@pytest.fixture(autouse=True)
def usual_umask():
    before = os.umask(0o022)
    yield
    os.umask(before)


def mode(path):
    return stat.S_IMODE(path.stat().st_mode)


def open_to_others(folder):
    return [each.name for each in (folder, *folder.rglob("*")) if mode(each) & 0o077]


def test_nothing_in_a_new_data_folder_is_open_to_others(tmp_path):
    folder = tmp_path / "data"
    fill(Profiles(folder).create("Guest").folder, [1])
    fill(folder, [1], charts={"own:spoiled": 1})
    backups.back_up(folder, date(2026, 3, 1))
    scribble(folder)
    with BufferedStore(folder) as store:
        store.add(answer())
        assert {"backups", "damaged", "history.sqlite3-wal"} < {each.name for each in folder.iterdir()}
        assert open_to_others(folder) == []


@pytest.mark.parametrize("is_shared", [False, True])
def test_an_earlier_release_s_folder_is_closed_unless_it_holds_other_things(tmp_path, is_shared):
    fill(folder := tmp_path / "data", [1])
    backups.back_up(folder, date(2026, 3, 1))
    if is_shared:
        (folder / "letter.txt").touch()
    for each in (folder, *folder.rglob("*")):
        each.chmod(0o755 if each.is_dir() else 0o644)
    with Store(folder):
        assert open_to_others(folder) == (["data", "letter.txt"] if is_shared else [])


@pytest.mark.parametrize("before", [None, 0o600, 0o644])
@pytest.mark.parametrize("command", ["history --export '{}.countroom'", "journal --export '{}.csv'"])
def test_an_export_is_its_owner_s_alone(ask, tmp_path, command, before):
    fill(tmp_path / "data", [1])
    command = command.format(tmp_path / "out")
    path = tmp_path / command.rpartition("/")[2].strip("'")
    if before:
        path.touch(before)
    ask(f"{command} --data-dir '{tmp_path / 'data'}'")
    assert mode(path) == 0o600


@pytest.mark.parametrize(("before", "after"), [(None, 0o644), (0o600, 0o600), (0o640, 0o640)])
def test_a_file_to_share_is_never_opened_wider_and_a_link_stays(tmp_path, before, after):
    path, link = tmp_path / "rules.toml", tmp_path / "link.toml"
    link.symlink_to(path)
    if before:
        path.touch(before)
    with replacing(link, private=False) as draft:
        draft.write_text("decks = 2")
    assert (mode(path), path.read_text(), link.is_symlink()) == (after, "decks = 2", True)
