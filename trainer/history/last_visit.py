"""A copy of the history as the window left it, so that nothing is lost if another program replaces it meanwhile.

Each copy adds a mark to the history first. A history that lacks the copy's mark has not grown out of it.
"""

import os
from contextlib import closing, suppress
from pathlib import Path

from trainer.history.copies import new_place
from trainer.history.data_folder import BACKUPS
from trainer.history.database import FILE_NAME, StorageError, copy_checked, open_backup, reporting
from trainer.history.settings import keys
from trainer.history.store import Store

COPY = Path(BACKUPS, "last-visit.sqlite3")
REPLACED = "replaced-"  # starts the name of the folder that such a copy is moved to
_MOST_MARKS = 500  # other computers that share the history add theirs


def keep(folder: Path) -> None:
    with reporting(f"Cannot make a backup in {folder / BACKUPS}"), Store(folder) as store:
        look_for_replacement(store)
        if store.holds_work() and not store.setting(keys.SET_ASIDE):
            add_marks(store, [os.urandom(6).hex()])
            copy_checked(folder / FILE_NAME, folder / COPY)


def look_for_replacement(store: Store) -> None:
    """If there was one, the copy is set aside, and the window offers to restore it."""
    copy, last = store.folder / COPY, []
    with suppress(StorageError), closing(Store(copy.parent, open_backup(copy))) as source:
        last = marks_in(source.setting(keys.VISITS))[-1:]
    with store.writing():
        if last and last[0] not in marks_in(store.setting(keys.VISITS)) and not store.setting(keys.SET_ASIDE):
            place = new_place(store.folder, REPLACED)
            copy.rename(place / FILE_NAME)
            store.set_setting(keys.SET_ASIDE, place.name)


def marks_in(saved: object) -> list[str]:
    return list(map(str, saved)) if isinstance(saved, list) else []


def add_marks(store: Store, marks: list[str]) -> None:
    if marks:
        store.update_setting(keys.VISITS, lambda saved: list(dict.fromkeys(marks_in(saved) + marks))[-_MOST_MARKS:])
