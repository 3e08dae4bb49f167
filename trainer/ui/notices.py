"""Strips above the page, for trouble with the history. They never take the focus from a drill."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date
from functools import partial
from pathlib import Path

from PySide6.QtCore import Qt, QTimer, Signal
from PySide6.QtGui import QAccessible, QAccessibleEvent, QKeySequence
from PySide6.QtWidgets import QFileDialog, QFrame, QHBoxLayout, QPushButton, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import counted, long_date, sentences
from trainer.history import backups, copies, mending
from trainer.history.buffered import OPENING_WAIT, BufferedStore
from trainer.history.data_folder import DAMAGED
from trainer.history.database import DamagedError
from trainer.history.last_visit import REPLACED
from trainer.history.settings.keys import MISSING
from trainer.history.store import StorageError, Store
from trainer.history.taking_in import Imported
from trainer.history.transfer import WHOLE
from trainer.profile import schema
from trainer.profile.settings import Change
from trainer.ui.context import Context
from trainer.ui.jobs import Jobs
from trainer.ui.keyboard import key_names
from trainer.ui.transfers import Transfer
from trainer.ui.widgets import button, label

RETRY_MS, FIRST_BACKUP_MS, BACKUP_MS = 1000, 3000, 600_000


class Strip(QFrame):
    def __init__(self, name: str) -> None:
        super().__init__()
        self.setAccessibleName(name)
        self.setStyleSheet("Strip { background: rgba(230, 170, 40, 60); border-bottom: 2px solid #c9971c; }")
        self.words, self._row = label(""), QHBoxLayout(self)
        self.words.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
        self._row.setContentsMargins(24, 6, 24, 6)
        self._row.addWidget(self.words, 1)
        self.hide()

    def offer(self, text: str, key: str, action: Callable[[], object]) -> QPushButton:
        made = button(f"{text} ({key_names(key)})")
        made.setFocusPolicy(Qt.FocusPolicy.TabFocus)
        made.setShortcut(QKeySequence(key))
        made.clicked.connect(lambda: action())
        self._row.addWidget(made)
        return made

    def say(self, text: str) -> None:
        appears = bool(text) and self.isHidden()
        self.words.setText(text)
        self.setAccessibleDescription(text)
        self.setVisible(bool(text))
        if appears:
            QAccessible.updateAccessibility(QAccessibleEvent(self, QAccessible.Event.Alert))


class Notices(QWidget):
    restored = Signal()  # the page on show was drawn without what has come back, or come from another window

    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self.jobs = context, Jobs(self)
        self._recovery = Transfer(self)
        self._store = context.store if isinstance(context.store, BufferedStore) else None
        self._let_go: object = None  # what was unsaved when the user was last warned, or saved it elsewhere
        self._advice = ""
        self._version: object = None  # of the store
        self.unsaved, self.damage, self.news = Strip("Not saved"), Strip("History to restore"), Strip("Notice")
        self.unsaved.offer("Save elsewhere…", "Alt+S", self._choose_file)
        self.restore = self.damage.offer("Restore", "Alt+R", self._recover)
        self.damage.offer("Not now", "Alt+A", self._put_off)
        self.news.offer("Dismiss", "Alt+D", self.news.hide)
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.setSpacing(0)
        for strip in (self.unsaved, self.damage, self.news):
            rows.addWidget(strip)
        self._retry, self._backup = QTimer(self, interval=RETRY_MS), QTimer(self, interval=FIRST_BACKUP_MS)
        if self._store:
            self._store.listeners.append(self._refresh)
            self._retry.timeout.connect(self._store.flush)
            self._retry.timeout.connect(self._tell_news)
            self._retry.timeout.connect(self._mend_noticed_rows)
            self._retry.timeout.connect(self._follow_other_windows)
            self._backup.timeout.connect(self.back_up)
            self._retry.start()
            self._backup.start()
            self._refresh()

    def tell_fault(self, text: str) -> None:
        self.news.say(text)

    def may_close(self, close: Callable[[], object]) -> bool:
        """Over unsaved work it asks first, and calls `close` if the user then wants that."""
        if not self._store:
            return True
        if self._store.unsaved_work and self._let_go != self._store.unsaved_work:
            self._store.flush(OPENING_WAIT)
            if self._store.unsaved_work:
                self._ask_about_closing(close)
                return False
        self._retry.stop()
        self._backup.stop()
        return True

    def _ask_about_closing(self, close: Callable[[], object]) -> None:
        from trainer.ui.files.dialog import Dialog  # the first frame needs no dialog

        def lose_it() -> None:
            dialog.accept()
            close()

        dialog = Dialog(
            self,
            "Your latest work is not saved",
            "Save elsewhere…",
            partial(QTimer.singleShot, 0, self, self._choose_file),
        )
        dialog.hold(label("If you leave now, it is lost. You can save it to another disk, and import it later."))
        dialog.offer("Lose it and leave").clicked.connect(lose_it)
        dialog.rejected.connect(self._hold_on)
        dialog.ok.clicked.connect(self._hold_on)
        self._advise("")
        dialog.open()

    def _hold_on(self) -> None:
        self._let_go = None

    def save_elsewhere(self, path: Path) -> None:
        assert self._store
        try:
            self._store.save_unsaved(path)
        except InputError as error:
            self.news.say(str(error))
        else:
            self.news.say("")
            self._advise(f"A copy is in {path}. You can import it later in Settings, under Data.")

    def back_up(self) -> None:
        if self._is_free():
            folder = self._context.store.folder
            self._backup.setInterval(BACKUP_MS)
            self._look_after(lambda: backups.back_up(folder, date.today()))

    def _tell_news(self) -> None:
        assert self._store
        if self._store.news:
            self.news.say(sentences(*dict.fromkeys(self._store.news)))
            self._store.news.clear()
            self._reload()
            self.restored.emit()

    def _follow_other_windows(self) -> None:
        with suppress(StorageError):
            if (version := self._context.store.version) != self._version:
                self._version = version
                if self._context.settings.follow_other_windows() & (Change.SETUP | Change.BETTING):
                    self.restored.emit()
                self._context.navigator.written_elsewhere.emit()

    def _mend_noticed_rows(self) -> None:
        folder, damaged = self._context.store.folder, self._context.store.damaged
        if not (damaged and self._is_free()):
            return
        noticed = [damaged.pop(key) for key in list(damaged)]

        def mend() -> str:
            with Store(folder) as store:
                return mending.mend(store, noticed).told

        self._look_after(mend)

    def _is_free(self) -> bool:
        return bool(self._store and not self._store.trouble and not self.jobs.busy and not self._recovery.busy)

    def _look_after(self, work: Callable[[], str]) -> None:
        """`work` returns what to say about the rows that it mended. It raises DamagedError for worse damage."""

        def attempt(_: object) -> str | None:
            try:
                return work()
            except DamagedError:
                return None

        def done(told: str | None) -> None:
            assert self._store
            if told is None:
                self._store.found_damaged()
            elif told:
                self._store.damaged.clear()
                self.news.say(told)
                self._reload()

        self.jobs.add(attempt, done, self.news.say)

    def _advise(self, advice: str) -> None:
        assert self._store
        self._let_go, self._advice = self._store.unsaved_work, advice
        self._refresh()

    def _refresh(self) -> None:
        assert self._store
        trouble, work = self._store.trouble, self._store.unsaved_work
        if not trouble or self._let_go != work:
            self._let_go, self._advice = None, ""
        held = counted(self._store.unsaved_answers, "answer") if list(work) == ["answers"] else "your work"
        advice = self._advice or f"You can go on: it is keeping {held} in memory, and will keep trying."
        self.unsaved.say(trouble and f"Countroom cannot save. {advice}\n{trouble}.")
        if not (place := self._set_aside()):
            self.damage.say("")
        elif self.damage.isHidden():
            self.damage.say(_offer(self._store.folder, place))

    def _set_aside(self) -> Path | None:
        name = schema.DAMAGED_FOLDER.read(self._context.store)
        return self._context.store.folder / DAMAGED / name if name else None

    def _choose_file(self) -> None:
        suggested = str(Path.home() / f"unsaved-{date.today()}{WHOLE}")
        if name := QFileDialog.getSaveFileName(self, "Save elsewhere", suggested, f"Countroom (*{WHOLE})")[0]:
            self.save_elsewhere(Path(name if name.endswith(WHOLE) else name + WHOLE))

    def _recover(self) -> None:
        if place := self._set_aside():
            folder = self._context.store.folder
            self.restore.setEnabled(False)
            self.news.say("Restoring your history…")
            self._recovery.start(
                "restore", partial(backups.recover, folder, place), self._recovered, self._restore_ended
            )

    def _recovered(self, found: Imported) -> None:
        self._end_offer()
        self._restore_ended(sentences(found.summary("Restored"), found.remarks))
        self._reload()
        self.restored.emit()

    def _reload(self) -> None:
        self._context.navigator.journal_changed.emit()
        self._context.settings.reload()

    def _restore_ended(self, outcome: str) -> None:
        self.restore.setEnabled(True)
        self.news.say(outcome)

    def _put_off(self) -> None:
        self._end_offer()
        self.news.say("You can restore your history later, in Settings › Data, under Backups.")

    def _end_offer(self) -> None:
        schema.DAMAGED_FOLDER.write(self._context.store, None)


def _offer(folder: Path, place: Path) -> str:
    latest = copies.backups(folder)
    backup = f"the backup of {long_date(copies.made_at(latest[0]))}" if latest else "your latest backup"
    if place.name == MISSING:
        return f"Your history was missing, so Countroom looks empty for now. Restore brings back {backup}."
    if place.name.startswith(REPLACED):
        return "Your history lacks your last visit here, perhaps because another program replaced it. Restore adds it."
    source = "There is no backup, but Restore brings back whatever can still be read."
    if latest:
        source = f"Restore brings back {backup}, and whatever else can still be read."
    return f"Your history was damaged, so Countroom looks empty for now. {source} The damaged file is kept in {place}."
