"""Chooses among the presets and the user's saved tables, and keeps those."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog, QHBoxLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import nothing_changed, sentences
from trainer.library import catalog
from trainer.profile.tables import SavedTables
from trainer.ui.context import Context
from trainer.ui.picker import Picker
from trainer.ui.widgets import button, label, set_role

UNSAVED, OWN = "", "own:"
_FILES = "Rules (*.toml)"


class GameChooser(QWidget):
    def __init__(self, context: Context, with_files: bool = True) -> None:
        super().__init__()
        self._context, self._tables = context, SavedTables(context.settings, context.store)
        self.picker, self.name, self.note = Picker("Preset"), QLineEdit(), label("")
        self.delete, self.save = button("Delete"), button("Save")
        self.open, self.export = button("Open file…"), button("Export…")
        self.name.setAccessibleName("Name for this table")
        self.picker.picked.connect(lambda name: self._attempt(lambda: self._choose(name)))
        self.name.textChanged.connect(self._word_save)
        self.name.returnPressed.connect(self.save.click)
        self.save.clicked.connect(lambda: self._attempt(self._save))
        self.delete.clicked.connect(lambda: self._attempt(self._delete))
        self.open.clicked.connect(lambda: self._attempt(self._open))
        self.export.clicked.connect(lambda: self._attempt(self._export))
        rows = QVBoxLayout(self)
        rows.setContentsMargins(0, 0, 0, 0)
        rows.addWidget(self.picker)  # on a line of its own, since presets have long titles
        naming, files = QHBoxLayout(), QHBoxLayout()
        rows.addLayout(naming)
        rows.addLayout(files)
        for each in (self.name, self.save, self.delete):
            naming.addWidget(each)
        files.addWidget(self.open)
        files.addWidget(self.export)
        files.addStretch()
        rows.addWidget(self.note)
        rows.addStretch(1)
        self.note.hide()
        if not with_files:
            self.open.hide()
            self.export.hide()

    def refresh(self) -> None:
        setup = self._context.settings.setup
        choices = {name: preset.title for name, preset in catalog.presets().items()}
        choices |= {OWN + name: f"Yours: {name}" for name in self._tables.names}
        in_use, changed = self._tables.in_use, self._tables.changed
        preset = None if self._tables.has_its_rules else setup.preset
        current = OWN + in_use if in_use and not changed else preset or UNSAVED
        if current == UNSAVED:
            choices[UNSAVED] = f"{in_use}, with changes" if in_use else "Your own rules, not saved"
        self.picker.offer(choices, current)
        self.name.setPlaceholderText(in_use or "Name this table")
        self.delete.setEnabled(current.startswith(OWN) or self._tables.has_lost_its_system)
        self.note.hide()
        self._word_save()

    def _word_save(self) -> None:
        typed = self.name.text().strip()
        if not typed and self._tables.changed:
            is_named = self.picker.currentData() == UNSAVED  # otherwise the list shows a preset
            name = self.fontMetrics().elidedText(
                self._tables.in_use, Qt.TextElideMode.ElideRight, self.picker.width() // 4
            )
            self.save.setText("Save changes" if is_named else f"Replace {name.replace('&', '&&')}")
        else:
            self.save.setText("Replace" if typed in self._tables.names else "Save")

    def _attempt(self, change: Callable[[], str]) -> None:
        try:
            done = change()
            role, text = "good", done and f"✓ {done}"
        except InputError as error:
            role, text = "bad", f"✗ {nothing_changed(error)}"
        self.refresh()
        set_role(self.note, role)
        self.note.setText(text)
        self.note.setVisible(bool(text))

    def _choose(self, name: str) -> str:
        if name.startswith(OWN):
            return self._tables.choose(name.removeprefix(OWN))
        return "" if name == UNSAVED else self._tables.change_game(self._context.settings.setup.with_game(name))

    def _save(self) -> str:
        self._tables.save(self.name.text().strip() or self._tables.in_use)
        self.name.clear()
        return "This table is saved, with its limits, your count system, your chart, your betting plan and its timing."

    def _delete(self) -> str:
        name = self._tables.in_use
        self._tables.delete(name)
        self.name.setText(name)
        self.name.setFocus()
        return "The name is gone from the list, but its settings are still in use. Press Save to bring it back."

    def _open(self) -> str:
        path, _ = QFileDialog.getOpenFileName(self, "Open rules", "", _FILES)
        if not path:
            return ""
        setup = self._context.settings.setup.with_game(path)
        setup.rules.require_dealable()
        kept = self._tables.change_game(setup)
        self.name.setText(Path(path).stem)
        return sentences("These rules are now in use. Press Save to keep them in the list.", kept)

    def _export(self) -> str:
        path, _ = QFileDialog.getSaveFileName(self, "Export these rules", "rules.toml", _FILES)
        if not path:
            return ""
        catalog.export_rules(self._context.settings.setup.rules, Path(path))
        return "Your rules are exported. To use them again, press “Open file…”."
