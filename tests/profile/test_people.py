import pytest

from tests.history.harm import fill, stored
from trainer.base.errors import InputError
from trainer.base.history_files import OTHERS
from trainer.history.data_folder import NAME_FILE
from trainer.profile.people import FIRST_NAME, LAST_USED_FILE, Profiles


@pytest.fixture
def profiles(tmp_path):
    return Profiles(tmp_path / "data")


def test_the_data_folder_is_the_first_profile_and_looking_writes_nothing(profiles):
    assert [(each.name, each.folder) for each in profiles.all()] == [(FIRST_NAME, profiles.root)]
    assert profiles.last_used() == profiles.folder_of(None) == profiles.root
    assert not profiles.root.exists()


@pytest.mark.parametrize("name", ["../other", "a/b", "C:\\x", "CON", ".", "<b>Zoë</b> & 李"])
def test_a_name_is_text_and_never_a_path(profiles, name):
    made = profiles.create(name)
    assert made.folder == profiles.root / OTHERS / "2"
    assert profiles.all()[1].name == name
    assert profiles.folder_of(name.swapcase()) == made.folder


@pytest.mark.parametrize("name", ["", "  ", "x" * 41, "a\0b", "\udcff", " first  PROFILE "])
def test_a_bad_name_makes_nothing(profiles, name):
    with pytest.raises(InputError):
        profiles.create(name)
    assert not profiles.root.exists()


def test_renaming_moves_nothing(profiles):
    fill(profiles.root, range(3))
    ann = profiles.create("Ann")
    profiles.rename(profiles.all()[0], "Bob")
    profiles.rename(ann, "ANN")
    assert [(each.name, each.folder) for each in profiles.all()] == [("Bob", profiles.root), ("ANN", ann.folder)]
    assert stored(profiles.root) == 3


@pytest.mark.parametrize("damage", [b"", b"\xff\xfe\x00", b"x" * 100_000, b"Bob"], ids=range(4))
def test_damaged_names_lose_no_profile(profiles, damage):
    made = [profiles.create(name) for name in ("Ann", "Bob")]
    profiles.remember(made[0])
    assert profiles.last_used() == made[0].folder
    for path in (made[0].folder / NAME_FILE, profiles.root / NAME_FILE, profiles.root / OTHERS / LAST_USED_FILE):
        path.write_bytes(damage)
    reached = [profiles.folder_of(each.name) for each in profiles.all()]
    assert reached == [profiles.root, made[0].folder, made[1].folder]
    assert profiles.last_used() == profiles.root


def test_commands_read_the_first_profile_unless_told_otherwise(profiles, ask, refuse):
    ann = profiles.create("Ann")
    profiles.remember(ann)
    fill(profiles.root, range(3))
    fill(ann.folder, range(1))
    command = f"history --data-dir {profiles.root.as_posix()}"
    assert len(ask(command)["answers"]) == 3
    assert len(ask(f"--profile ann {command}")["answers"]) == 1
    assert "'Ann'" in refuse(f"{command} --profile Bob")


def test_a_profile_that_cannot_be_made_leaves_none_behind(tmp_path, monkeypatch):
    def full(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr("pathlib.Path.write_text", full)
    with pytest.raises(InputError, match="No space"):
        Profiles(tmp_path).create("Guest")
    assert len(Profiles(tmp_path).all()) == 1
