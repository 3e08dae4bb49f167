"""Import, Paste and Export, for the place where a chart, ramp or system lives."""

import re
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QPushButton, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.profile.settings import EVERYTHING
from trainer.ui.context import Context
from trainer.ui.files.offered import FileKind
from trainer.ui.keyboard import key_names
from trainer.ui.widgets import button, label, set_role

if TYPE_CHECKING:
    from trainer.ui.files.importing import ImportDialog


class FileButtons(QWidget):
    def __init__(self, context: Context, kind: FileKind, *more: QPushButton) -> None:
        super().__init__()
        self._context, self._kind = context, kind
        self.open, self.paste, self.export = button("Import…"), button("Paste"), button("Export…")
        self.message = label("")
        hints = {
            self.open: key_names(f"Import a {kind} from a file (Ctrl+O), or drop one on the window"),
            self.paste: key_names(f"Paste a {kind} copied from a spreadsheet (Ctrl+V)"),
            self.export: f"Export this {kind} as CSV",
        }
        for each, hint in hints.items():
            each.setToolTip(hint)
            each.setAccessibleName(hint)
        row, column = QHBoxLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.addLayout(row)
        column.addWidget(self.message)
        for each in (*hints, *more):
            row.addWidget(each)
        row.addStretch()
        self.message.hide()
        self.open.clicked.connect(self._open)
        self.paste.clicked.connect(self._paste)
        self.export.clicked.connect(self._export)
        context.settings.on_change(EVERYTHING, self.message.hide)

    def say(self, text: str, role: str = "good") -> None:
        self.message.setText(f"{'✓' if role == 'good' else '✗'} {text}")
        set_role(self.message, role)
        self.message.show()

    def _open(self) -> None:
        from trainer.ui.files.importing import from_dialog

        self._await(from_dialog(self, self._context, self._kind))

    def _paste(self) -> None:
        from trainer.ui.files.importing import from_clipboard

        self._await(from_clipboard(self, self._context, self._kind))

    def _await(self, dialog: "ImportDialog | None") -> None:
        if dialog:
            dialog.saved.connect(self.say)

    def _export(self) -> None:
        from trainer.formats import files

        context, system = self._context, self._context.settings.setup.system
        title = context.settings.strategy().chart.title if self._kind is FileKind.CHART else system.title
        name = re.sub(r"[^\w +-]", "", f"{title} ramp" if self._kind is FileKind.RAMP else title)
        chosen, _ = QFileDialog.getSaveFileName(self, f"Export the {self._kind}", f"{name}.csv", "CSV (*.csv)")
        if not chosen:
            return
        try:
            if self._kind is FileKind.CHART:
                files.write_chart(context.settings.strategy().chart, Path(chosen))
            elif self._kind is FileKind.RAMP:
                files.write_plan(context.settings.betting, Path(chosen))
            else:
                files.write_system(system, Path(chosen))
        except InputError as error:
            self.say(str(error), "bad")
        else:
            self.say(f"The {self._kind} is saved as {Path(chosen).name}.")
