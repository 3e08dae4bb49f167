"""Daily copies of the history, and the way back from a damaged one."""

import shutil
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, closing, suppress
from dataclasses import replace
from datetime import date, datetime
from pathlib import Path

from trainer.base.atomic_write import DRAFT_SUFFIX, remove_abandoned_drafts
from trainer.base.history_files import FILE_NAME, FILE_NAMES, refuse_history
from trainer.base.words import sentences
from trainer.history import last_visit, mending
from trainer.history.copies import backups, is_after, new_place
from trainer.history.data_folder import BACKUPS
from trainer.history.database import StorageError, copy_checked, open_backup, reporting
from trainer.history.pages import open_pages
from trainer.history.records import Entry
from trainer.history.rows import DamagedRow, searchable
from trainer.history.salvage import Salvage
from trainer.history.settings import keys, made
from trainer.history.settings.carrying import Carried
from trainer.history.settings.joining import Manner, join
from trainer.history.settings.upgrade import upgraded
from trainer.history.store import Store
from trainer.history.taking_in import Imported, take_in
from trainer.history.transfer import Progress, telling

KEPT = 5
Amend = Callable[[Carried], None]


def back_up(folder: Path, day: date) -> str:
    """Once a day. Raises DamagedError, and keeps every older backup, if the history is not sound.

    Damaged rows are mended first, so that no backup takes them in. Returns what to tell the user about them.
    """
    target = folder / BACKUPS / f"daily-{day}.sqlite3"
    with reporting(f"Cannot make a backup in {target.parent}"):
        with Store(folder) as store:
            last_visit.look_for_replacement(store)
            if store.setting(keys.SET_ASIDE):
                return ""
            if target.exists():
                return mending.mend_rows(store, mending.unreadable_settings(store)).told
            told = mending.mend(store).told
            if not store.holds_work():
                return told
        copy_checked(folder / FILE_NAME, target)
        _remove_old_ones(target, day)
        return told


def back_up_now(folder: Path, reason: str, with_log: bool = True) -> Path:
    """A copy that is never removed. `reason` starts its name."""
    target = folder / BACKUPS / f"{reason}-{datetime.now():%Y%m%d-%H%M%S}.sqlite3"
    with reporting(f"Cannot make a backup in {target.parent}"):
        copy_checked(folder / FILE_NAME, target, with_log)
    return target


def _remove_old_ones(latest: Path, day: date) -> None:
    daily = sorted(latest.parent.glob("daily-*.sqlite3"), reverse=True)
    # Either today's clock is wrong or an earlier one was, so neither kind may crowd out the other.
    future = [each for each in daily if is_after(each, day)]
    past = [each for each in daily if each not in future]
    for kind in filter(None, (past, future)):
        # A history only grows, so a larger old backup holds answers that the newer ones lack.
        largest = max(kind, key=lambda each: each.stat().st_size)
        for each in set(kind[KEPT:]) - {largest, latest}:
            each.unlink(missing_ok=True)
    remove_abandoned_drafts(latest.parent, f"*{DRAFT_SUFFIX}")


def discard(place: Path) -> None:
    shutil.rmtree(place, ignore_errors=True)


def set_aside(folder: Path) -> Path:
    """Moves the history with its log, or else leaves all of it where it is."""
    what = f"The history in {folder} is damaged, and cannot be set aside. Close any other window that uses it"
    with reporting(what), ExitStack() as undo:
        place = new_place(folder)
        undo.callback(place.rmdir)
        # The log goes first: left behind, it would be taken for the new history's.
        for name in FILE_NAMES:
            with suppress(FileNotFoundError):
                (folder / name).rename(place / name)
                undo.callback((place / name).rename, folder / name)
        if not (place / FILE_NAME).exists():
            (place / FILE_NAME).touch()  # so that a log which was left alone is read too
        undo.pop_all()
        return place


def restore(folder: Path, backup: Path, progress: Progress | None = None) -> Imported:
    """Adds what the history lacks, deleted journal entries too, and takes nothing away."""
    with Store(folder) as store, ExitStack() as files:
        with reporting(f"Cannot read {backup}"):
            refuse_history(backup)
            source = Salvage(files.enter_context(open_pages(backup)))
        if source.is_empty:
            raise StorageError(f"The backup {backup} is damaged, and nothing in it can be read")
        found = _take(store, [source], progress, Manner(undeletes=True))
        if store.setting(keys.SET_ASIDE) == keys.MISSING:
            _take_back_plans(store, [source])
    if _is_sound(backup):
        return found
    return replace(found, damage=sentences(found.damage, "This backup is damaged, so an older one may hold more."))


def recover(folder: Path, damaged: Path, progress: Progress | None = None, amend: Amend | None = None) -> Imported:
    """From the backups as far back as the latest sound one, and from all that a history in `damaged` holds.

    `amend` comes from a window that was using that history. It adds what only that window knows, and those
    settings then stand wherever the two differ.
    """
    paths, found = [damaged / FILE_NAME], backups(folder)
    future = [backup for backup in found if is_after(backup, date.today())]
    for backup in found[: len(found) - len(future)]:
        paths.insert(0, backup)
        if _is_sound(backup):
            break
    with Store(folder) as store, ExitStack() as files:
        sources = []
        for path in [*reversed(future), *paths]:
            with suppress(OSError):
                sources.append(Salvage(files.enter_context(open_pages(path))))
        taken = _take(store, sources, progress, Manner(offers_own=amend is not None), amend)
        if store.setting(keys.SET_ASIDE) in (damaged.name, keys.MISSING):
            _take_back_plans(store, sources)
        return taken


def _take_back_plans(store: Store, sources: Sequence[Salvage]) -> None:
    """What the coach has worked out since the damage, it worked out from an empty history. This ends the offer."""
    plans = {key: value for each in sources for key, value in upgraded(each.settings).items()}
    plans = {key: value for key, value in plans.items() if key.startswith(keys.WORKED_OUT)}
    with store.writing():
        for key, value in join(store.settings(), plans, Manner(overwrites=True)).changed.items():
            store.set_setting(key, value)
        store.set_setting(keys.SET_ASIDE, None)


def _is_sound(backup: Path) -> bool:
    with suppress(StorageError), closing(Store(backup.parent, open_backup(backup))) as source:
        return source.query("PRAGMA quick_check(1)")[0][0] == "ok" and not mending.find_damage(source)
    return False


def _take(
    store: Store, sources: Sequence[Salvage], progress: Progress | None, manner: Manner, amend: Amend | None = None
) -> Imported:
    """`sources` are copies of one history, the oldest first."""
    bodies = {key: body for source in sources for key, body in source.bodies.items()}
    offered = Carried()
    # In a copy that has lost its ramps, the upgrade would store some that hide those of an earlier copy.
    with_ramps = [source for source in sources if made.RAMPS.key in source.settings] or sources
    offered.settings = made.latest_that_read(
        upgraded(source.settings, source.bet_with() if source in with_ramps else ()) for source in sources
    )
    offered.journal = [record for source in sources for record in source.journal]
    if amend:
        amend(offered)

    def entries() -> Iterator[Entry]:
        seen: set[int] = set()
        for source in sources:
            source.bodies = bodies  # one copy may hold the setup that another has lost
            yield from source.entries(seen)

    suspects = mending.find_damage(store)
    with store.writing():
        mended = mending.mend_rows(store, suspects)
        new = take_in(store, telling(entries(), progress), offered, manner)
        last_visit.add_marks(store, last_visit.marks_in(offered.settings.get(keys.VISITS)))
    held = {*bodies, *store.settings(), *(record.id for record in store.journal_records())}
    lost = [row for source in sources for row in source.damaged if not _has_copy(store, row, held)]
    return replace(
        new,
        answers=new.answers + sum(row.table == "answers" for row in mended.replaced),
        damage=sentences(mended.told, mending.left_out(lost)),
    )


def _has_copy(store: Store, row: DamagedRow, held: set[str]) -> bool:
    if row.table == "answers":
        return bool(store.query("SELECT 1 FROM answers WHERE id = ?", [searchable(row.cells["id"])]))
    return row.cells.get("id", row.cells.get("key")) in held
