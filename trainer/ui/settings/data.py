"""The Data tab: export, import and backups."""

from collections.abc import Callable
from datetime import date
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QComboBox, QFileDialog, QSizePolicy, QWidget

from trainer.base.words import counted, sentences
from trainer.history import backups, mending, transfer
from trainer.history.copies import backups as backups_in
from trainer.history.copies import damaged_histories, made_at
from trainer.history.store import Store
from trainer.ui.context import Context
from trainer.ui.help_mark import helped
from trainer.ui.picker import DropDown
from trainer.ui.settings.sheet import explained_panel, from_the_left, lay_out, panel_of
from trainer.ui.transfers import Transfer
from trainer.ui.widgets import button, label, set_role

FORMATS = {
    "Everything (*.countroom)": transfer.WHOLE,
    "One answer a line, without the journal (*.jsonl)": ".jsonl",
    "Answers only, for a spreadsheet (*.csv)": ".csv",
}
Outcome = tuple[str, str]  # what was done, and any remarks
_DOING = {"export": "Exporting…", "import": "Importing…", "restore": "Restoring…"}
_MOVING = (
    "Export writes this profile's answers, journal, settings, charts, ramps and count systems to one file. "
    "Import adds such a file to this profile."
)
_OVERWRITING = "Unless this is ticked, you keep your settings, and get both of two charts or tables that share a name."
_BACKUPS = (
    f"Countroom makes a backup each day, and keeps the last {backups.KEPT}. "
    "Restoring one adds whatever is missing from your history, and removes nothing."
)


class DataSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context, self._folder, self.jobs = context, context.store.folder, Transfer(self)
        export, import_, self.restore = button("Export…"), button("Import…"), button("Restore")
        export.clicked.connect(self._choose_target)
        import_.clicked.connect(self._choose_source)
        self.restore.clicked.connect(self._restore)
        self.overwrite = QCheckBox("Let the next import replace my settings, charts, tables and bankroll")
        self.backups, self.status, self.remarks = DropDown(), label(""), label("")
        self.backups.setAccessibleName("Backup")
        self.backups.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToContents)
        path = label(str(self._folder.absolute()))
        path.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        path.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)  # a long one cannot wrap
        overwrite = helped(self.overwrite, "Replacing", _OVERWRITING)
        moving = explained_panel("Move to another computer", _MOVING, from_the_left(export, import_), overwrite)
        kept = explained_panel("Backups", _BACKUPS, from_the_left(self.backups, self.restore))
        where = panel_of("This profile's data folder", path)
        lay_out(self, self.status, self.remarks, moving, kept, where)
        self.status.hide()
        self.remarks.hide()

    def showEvent(self, event: QShowEvent) -> None:
        self._list_backups()

    def _list_backups(self) -> None:
        self.backups.clear()
        for backup in backups_in(self._folder):
            self.backups.addItem(f"{made_at(backup):%d %B %Y, %H:%M}", str(backup))
        for place in damaged_histories(self._folder):
            self.backups.addItem(f"The history set aside on {made_at(place):%d %B %Y, %H:%M}", str(place))
        for control in (self.restore, self.backups):
            control.setEnabled(self.backups.count() > 0)
        if not self.backups.count():
            self.backups.addItem("There is no backup yet")

    def export_to(self, path: Path) -> None:
        open_store = self._context.store.for_worker()

        def export(progress: transfer.Progress) -> Outcome:
            with open_store() as store:
                store.damaged = {}  # its own, since the window empties the one that they share
                exported = counted(transfer.export_history(store, path, progress), "answer")
                self._context.store.damaged.update(store.damaged)
                return f"Exported {exported} to {path}.", sentences(
                    transfer.besides_answers(path), mending.left_out(store.damaged.values())
                )

        self._start("export", export, reload=False)

    def import_from(self, path: Path) -> None:
        folder, overwrite = self._folder, self.overwrite.isChecked()
        self.overwrite.setChecked(False)

        def take(progress: transfer.Progress) -> Outcome:
            with Store(folder) as store:
                if overwrite:
                    backups.back_up_now(folder, "before-import")
                found = transfer.import_file(store, path, progress, overwrite)
            return found.summary("Imported", "new answer"), found.remarks

        self._start("import", take)

    def _restore(self) -> None:
        folder, backup = self._folder, Path(self.backups.currentData())

        def restore(progress: transfer.Progress) -> Outcome:
            found = (backups.recover if backup.is_dir() else backups.restore)(folder, backup, progress)
            return found.summary("Restored", "missing answer"), found.remarks

        self._start("restore", restore)

    def _start(self, name: str, work: Callable[[transfer.Progress], Outcome], reload: bool = True) -> None:
        def done(outcome: Outcome) -> None:
            self._say(outcome[0], "good", outcome[1])
            if reload:
                self._list_backups()
                self._context.settings.reload()
                self._context.navigator.journal_changed.emit()

        if not self.jobs.busy:
            self._say(_DOING[name], "muted")
            self.jobs.start(name, work, done, lambda why: self._say(f"Nothing was changed. {why}", "bad"))

    def _say(self, text: str, role: str, remarks: str = "") -> None:
        self.remarks.setText(remarks)
        self.remarks.setVisible(bool(remarks))
        self.status.setText(text)
        set_role(self.status, role)
        self.status.show()

    def _choose_target(self) -> None:
        suggested = str(Path.home() / f"history-{date.today()}{transfer.WHOLE}")
        name, kind = QFileDialog.getSaveFileName(self, "Export", suggested, ";;".join(FORMATS))
        if name:
            known = Path(name).suffix.lower() in FORMATS.values()
            self.export_to(Path(name if known else name + FORMATS.get(kind, transfer.WHOLE)))

    def _choose_source(self) -> None:
        kinds = f"Histories ({' '.join(f'*{suffix}' for suffix in FORMATS.values())})"
        if name := QFileDialog.getOpenFileName(self, "Import", str(Path.home()), kinds)[0]:
            self.import_from(Path(name))
