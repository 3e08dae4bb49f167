"""The profiles in one data folder. Each is a folder with a history of its own, and none is ever moved or deleted.

The first profile is the data folder itself, and the others are numbered folders inside it. Each holds its own name, so
there is no list that could be lost.
"""

import unicodedata
from contextlib import ExitStack, suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from trainer.base.atomic_write import replacing
from trainer.base.errors import InputError
from trainer.base.history_files import OTHERS
from trainer.base.private_files import OWNER_ONLY, make_private_folder
from trainer.base.words import listed
from trainer.history.data_folder import NAME_FILE
from trainer.history.settings import made
from trainer.history.store import Store
from trainer.profile import schema

LAST_USED_FILE = "last-used.txt"
FIRST_NAME = "First profile"
LONGEST_NAME = 40


@dataclass(frozen=True)
class Profile:
    name: str
    folder: Path


class Profiles:
    def __init__(self, root: Path) -> None:
        self.root = root
        self.wanted: Profile | None = None  # to be opened once the window has closed

    def all(self) -> list[Profile]:
        found = [Profile(_saved_name(self.root) or FIRST_NAME, self.root)]
        for folder in self._other_folders():
            name = _saved_name(folder) or f"Profile {folder.name}"
            found.append(Profile(_unlike(name, found), folder))
        return found

    def at(self, folder: Path) -> Profile:
        gone = Profile(f"Profile {folder.name}", folder)  # its folder was taken away while it was in use
        return next((each for each in self.all() if each.folder == folder), gone)

    def folder_of(self, name: str | None) -> Path:
        """Without a name, it is the first profile's."""
        if name is None:
            return self.root
        profiles = self.all()
        if found := _named(name, profiles):
            return found.folder
        raise InputError(f"no profile is called {name!r}: choose {listed([repr(p.name) for p in profiles], 'or')}")

    def last_used(self) -> Path:
        saved = _first_line(self.root / OTHERS / LAST_USED_FILE)
        return next((folder for folder in self._other_folders() if folder.name == saved), self.root)

    def remember(self, profile: Profile) -> None:
        """If this cannot be saved, the window merely opens on another profile next time."""
        with suppress(OSError):
            _write(self.root / OTHERS / LAST_USED_FILE, "" if profile.folder == self.root else profile.folder.name)

    def free_name(self, name: str) -> str:
        return _unlike(name, self.all())

    def create(self, name: str) -> Profile:
        name = _checked(name, self.all())
        try:
            with ExitStack() as undo:
                undo.callback((folder := self._new_folder()).rmdir)
                _write(folder / NAME_FILE, name)
                undo.pop_all()
        except OSError as error:
            raise InputError(f"the profile cannot be made in {self.root / OTHERS} ({error.strerror})") from None
        return Profile(name, folder)

    def rename(self, profile: Profile, name: str) -> None:
        name = _checked(name, [each for each in self.all() if each.folder != profile.folder])
        try:
            _write(profile.folder / NAME_FILE, name)
        except OSError as error:
            raise InputError(f"the name cannot be saved in {profile.folder} ({error.strerror})") from None

    def _other_folders(self) -> list[Path]:
        with suppress(OSError):
            folders = [each for each in (self.root / OTHERS).iterdir() if each.is_dir()]
            return sorted(folders, key=lambda folder: (len(folder.name), folder.name))
        return []

    def _new_folder(self) -> Path:
        for parent in (self.root, self.root / OTHERS):
            make_private_folder(parent)
        number = 2
        while True:
            folder = self.root / OTHERS / str(number)
            with suppress(FileExistsError):  # which also settles a race with another window
                folder.mkdir(OWNER_ONLY)
                return folder
            number += 1


def _tidied(name: str) -> str:
    return unicodedata.normalize("NFC", " ".join(name.split()))


def _named(name: str, profiles: list[Profile]) -> Profile | None:
    return next((each for each in profiles if each.name.casefold() == _tidied(name).casefold()), None)


def _unlike(name: str, profiles: list[Profile]) -> str:
    if not _named(name, profiles):
        return name
    numbered = (f"{name[: LONGEST_NAME - 5].rstrip()} {number}" for number in count(2))
    return next(each for each in numbered if not _named(each, profiles))


def _checked(name: str, others: list[Profile]) -> str:
    name = _tidied(name)
    if not name:
        raise InputError("type a name first")
    if len(name) > LONGEST_NAME:
        raise InputError(f"a name can have at most {LONGEST_NAME} characters")
    if any(unicodedata.category(character) in ("Cc", "Cs") for character in name):
        raise InputError("this name holds a character that cannot be shown")
    if taken := _named(name, others):
        raise InputError(f"there is already a profile called “{taken.name}”")
    return name


def _saved_name(folder: Path) -> str:
    """Empty if the name is missing or damaged."""
    with suppress(InputError):
        return _checked(_first_line(folder / NAME_FILE), [])
    return ""


def _first_line(path: Path) -> str:
    with suppress(OSError, UnicodeError), path.open(encoding="utf-8-sig") as file:
        return file.readline(1000).strip()
    return ""


def _write(path: Path, text: str) -> None:
    with replacing(path) as draft:
        draft.write_text(f"{text}\n", encoding="utf-8")


LOOK = (schema.APPEARANCE.key, schema.WINDOW_GEOMETRY.key)
GAME_AND_CHARTS = (
    made.SETUP.key,
    schema.LENIENCY.key,
    schema.BETS.key,
    schema.LAB.key,
    made.CHARTS.key,
    made.SYSTEMS.key,
    made.TABLES.key,
    made.TABLE_IN_USE.key,
    made.TACTICS.key,
    made.TICKS.key,
    made.RAMPS.key,
    made.LAST_CHARTS.key,
    made.GAME_CHARTS.key,
)


def carry_over(source: Store, folder: Path, keys: tuple[str, ...]) -> None:
    with Store(folder) as target, target.writing():
        for key in keys:
            if (value := source.setting(key)) is not None:
                target.set_setting(key, value)
