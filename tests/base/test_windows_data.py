"""Windows' folders, laid out under a made-up home."""

import errno
import os
import shutil
import stat
from pathlib import Path

import pytest

from tests.history.answers import answer
from trainer.base import folders
from trainer.base.folders import data_folder
from trainer.history.filters import Filter
from trainer.history.records import Entry
from trainer.history.store import Store
from trainer.profile.people import Profiles

USUAL = "AppData/Local/countroom"


def private(version):
    return f"AppData/Local/Packages/PythonSoftwareFoundation.Python.{version}_qbz5n2kfra8p0/LocalCache/Local/countroom"


@pytest.fixture(autouse=True)
def windows(tmp_path, monkeypatch):
    monkeypatch.delenv("COUNTROOM_DATA_DIR")
    monkeypatch.setattr(folders, "ON_WINDOWS", True)
    monkeypatch.setattr(folders.platformdirs, "user_data_path", lambda *_, **__: tmp_path / USUAL)
    monkeypatch.setattr(Path, "home", lambda: tmp_path)


def practise(folder, day):
    with Store(folder) as store:
        store.add_all([Entry(answer(id=str(day)))])
    for file in folder.iterdir():
        os.utime(file, (86400 * day, 86400 * day))


def days_by_profile(root):
    days = []
    for profile in Profiles(root).all():
        with Store(profile.folder) as store:
            days += [int(entry.answer.id) for entry, _ in store.entries(Filter())]
    return days


def refuse_renaming(monkeypatch, number, when):
    rename = Path.rename

    def refusing(path, target):
        if when(path, Path(target)):
            raise OSError(number, os.strerror(number))
        return rename(path, target)

    monkeypatch.setattr(Path, "rename", refusing)


def between_drives(path, target):
    return ("AppData" in path.parts) != ("AppData" in target.parts)


def test_a_new_user_gets_a_folder_outside_appdata_and_a_cache_is_no_history(tmp_path):
    for folder in (USUAL, private("3.12")):
        (tmp_path / folder / "Cache").mkdir(parents=True)
    assert data_folder(None) == tmp_path / ".countroom"
    assert not (tmp_path / ".countroom").exists()


@pytest.mark.parametrize("place", [USUAL, private("3.12"), private("3.12") + ".moving1"])
def test_a_history_outlives_its_python(tmp_path, place):
    practise(tmp_path / place, 1)
    practise(Profiles(tmp_path / place).create("Ann").folder, 2)
    (tmp_path / place).chmod(0o755)
    home = data_folder(None)
    shutil.rmtree(tmp_path / "AppData")
    assert days_by_profile(data_folder(None)) == [1, 2]
    assert os.name == "nt" or stat.S_IMODE(home.stat().st_mode) == 0o700


@pytest.mark.parametrize("other_drive", [False, True])
def test_the_histories_of_several_pythons_become_profiles_with_the_latest_first(tmp_path, monkeypatch, other_drive):
    for place, day in ((USUAL, 3), (private("3.11"), 1), (private("3.12"), 4)):
        practise(tmp_path / place, day)
    practise(Profiles(tmp_path / USUAL).create("Ann").folder, 2)
    if other_drive:
        refuse_renaming(monkeypatch, errno.EXDEV, between_drives)
    home = data_folder(None)
    assert data_folder(None) == home == tmp_path / ".countroom"
    assert days_by_profile(home) == [4, 2, 3, 1]
    assert Profiles(home).all()[1].name == "Ann"
    assert os.name == "nt" or {stat.S_IMODE(each.stat().st_mode) for each in home.glob("profiles/*")} == {0o700}


def test_a_history_that_an_earlier_version_makes_later_replaces_nothing(tmp_path):
    practise(data_folder(None), 1)
    practise(tmp_path / USUAL, 2)
    assert days_by_profile(data_folder(None)) == [1, 2]


@pytest.mark.parametrize("place", [USUAL, private("3.12")])
def test_a_history_in_use_is_shared_where_it_lies_and_moved_later(tmp_path, place):
    practise(tmp_path / place, 1)
    with pytest.MonkeyPatch.context() as in_use:
        refuse_renaming(in_use, errno.EACCES, lambda *_: True)
        assert data_folder(None) == tmp_path / place
    assert data_folder(None) == tmp_path / ".countroom"
    assert days_by_profile(data_folder(None)) == [1]


def test_half_a_copy_is_never_used(tmp_path, monkeypatch):
    def fill_the_disk(source, target):
        target.mkdir()
        raise OSError(errno.ENOSPC, "full")

    practise(tmp_path / private("3.12"), 1)
    refuse_renaming(monkeypatch, errno.EXDEV, between_drives)
    monkeypatch.setattr(shutil, "copytree", fill_the_disk)
    assert days_by_profile(data_folder(None)) == [1]
    assert list(tmp_path.iterdir()) == [tmp_path / "AppData"]


def test_naming_another_folder_moves_nothing_and_naming_the_old_one_follows_it(tmp_path):
    practise(tmp_path / USUAL, 1)
    assert data_folder(tmp_path / "own") == tmp_path / "own"
    assert (tmp_path / USUAL).exists()
    assert data_folder(tmp_path / USUAL) == tmp_path / ".countroom"
