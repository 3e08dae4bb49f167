"""Settings: who is practising, and starting afresh."""

from collections.abc import Callable
from contextlib import suppress
from datetime import date

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QLineEdit, QListWidget, QListWidgetItem, QWidget

from trainer.history.store import StorageError
from trainer.profile.people import GAME_AND_CHARTS, LONGEST_NAME, LOOK, Profile, carry_over
from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog
from trainer.ui.settings.sheet import explained_panel, from_the_left, lay_out
from trainer.ui.widgets import button, label

_PROFILES = "Each profile has its own answers, progress and settings. Anyone at this computer can open any of them."
_SOMEONE_ELSE = "Give each person a profile, so that nobody's answers count toward another's progress."
_AFRESH = (
    "Begin again in a new profile with no answers. Nothing is deleted: your old history stays in the list of "
    "profiles, and you can switch back to it at any time."
)


class ProfileSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self._listed: list[Profile] = []
        self.list = QListWidget()
        self.list.setAccessibleName("Profiles")
        self.list.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.switch, self.rename = button("Switch to it", primary=True), button("Rename…")
        self.add, self.afresh = button("Add a profile…"), button("Start afresh…")
        self.list.currentRowChanged.connect(self._offer_switch)
        self.list.itemActivated.connect(self.switch.click)
        self.switch.clicked.connect(self._switch)
        self.rename.clicked.connect(self._ask_to_rename)
        self.add.clicked.connect(self._ask_to_add)
        self.afresh.clicked.connect(self._ask_to_start_afresh)
        actions = from_the_left(self.switch, self.rename)
        known = explained_panel("Who is practising?", _PROFILES, self.list, actions)
        another = explained_panel("Share this computer", _SOMEONE_ELSE, from_the_left(self.add))
        afresh = explained_panel("Start afresh", _AFRESH, from_the_left(self.afresh))
        lay_out(self, Columns([stacked(known), stacked(another, afresh)]))

    def showEvent(self, event: QShowEvent) -> None:
        self._list_profiles()

    def _list_profiles(self) -> None:
        self.list.clear()
        self._listed = self._context.profiles.all()
        for profile in self._listed:
            in_use = profile.folder == self._context.store.folder
            item = QListWidgetItem(f"{profile.name}  ✓ in use" if in_use else profile.name, self.list)
            if in_use:
                self.list.setCurrentItem(item)

    @property
    def _chosen(self) -> Profile:
        return self._listed[self.list.currentRow()]

    def _offer_switch(self, row: int) -> None:
        self.switch.setEnabled(row >= 0 and self._chosen.folder != self._context.store.folder)

    def _switch(self) -> None:
        self._context.navigator.profile_wanted.emit(self._chosen)

    def _ask_to_rename(self) -> None:
        profile = self._chosen

        def rename(name: str) -> None:
            self._context.profiles.rename(profile, name)
            self._tell_of_change()

        self._ask_for_name("Rename this profile", "Rename", profile.name, rename)

    def _ask_to_add(self) -> None:
        self._ask_for_name("Add a profile", "Add and switch", "", lambda name: self._create(name, LOOK))

    def _ask_to_start_afresh(self) -> None:
        keep = QCheckBox("Keep my rules, charts and bets")
        keep.setChecked(True)

        def start(name: str) -> None:
            self._create(name, LOOK + GAME_AND_CHARTS if keep.isChecked() else LOOK)

        today = date.today()
        suggested = self._context.profiles.free_name(f"From {today.day} {today:%b}")
        old = self._context.profiles.at(self._context.store.folder).name
        promise = label(f"Your history so far stays in the profile “{old}”.", "muted")
        self._ask_for_name("Start afresh", "Start afresh", suggested, start, keep, promise)

    def _ask_for_name(self, title: str, verb: str, name: str, act: Callable[[str], None], *more: QWidget) -> None:
        field = QLineEdit(name)
        field.setAccessibleName("Name of the profile")
        field.setMaxLength(LONGEST_NAME)
        dialog = Dialog(self, title, verb, lambda: act(field.text()))
        dialog.hold(stacked(label(field.accessibleName(), "muted"), field, *more))
        field.setFocus()
        field.selectAll()
        dialog.open()

    def _create(self, name: str, carried: tuple[str, ...]) -> None:
        profile = self._context.profiles.create(name)
        # If its history cannot be written, the profile's own window says so. The old settings stay where they were.
        with suppress(StorageError):
            carry_over(self._context.store, profile.folder, carried)
        self._tell_of_change()
        self.list.setCurrentRow(self._listed.index(profile))
        self._context.navigator.profile_wanted.emit(profile)

    def _tell_of_change(self) -> None:
        self._list_profiles()
        self._context.navigator.profiles_changed.emit()
