"""Asks for the trip of some sessions, for a casino's new name, or for a back-off or a bar."""

from collections.abc import Callable, Sequence

from PySide6.QtWidgets import QFormLayout, QRadioButton, QWidget

from trainer.base.errors import InputError
from trainer.base.words import counted
from trainer.history.journal.entry import LONGEST_NOTES, JournalEntry, same_name
from trainer.history.journal.incident import Incident
from trainer.history.settings.names import quoted
from trainer.ui.files.dialog import Dialog
from trainer.ui.journal.fields import CompletedField, DateField, EntryField
from trainer.ui.widgets import in_a_row, label


class TripDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        sessions: Sequence[JournalEntry],
        trips: Sequence[str],
        has_followers: bool,
        put: Callable[[str], object],
    ) -> None:
        super().__init__(parent, f"The trip of {counted(len(sessions), 'session')}", "Put in this trip", self._put)
        self._put_in, own = put, {entry.trip for entry in sessions}
        self.name = CompletedField("Trip", "e.g. Reno in March", trips)
        self.name.setText(sessions[0].trip if len(own) == 1 else "")
        self.name.selectAll()
        self.body.addWidget(self.name)
        if has_followers:
            self.body.addWidget(label("The trip's other entries, such as a flight, will move too.", "muted"))
        self.take_out = self.offer("Take out of the trip")
        self.take_out.setVisible(any(own))
        self.take_out.clicked.connect(self._take_out)
        self.name.setFocus()

    def _put(self) -> None:
        if not self.name.tidy:
            raise InputError("type the name of the trip")
        self._put_in(self.name.tidy)

    def _take_out(self) -> None:
        self._put_in("")
        self.accept()


class CasinoNameDialog(Dialog):
    def __init__(self, parent: QWidget, casino: str, casinos: Sequence[str], rename: Callable[[str], object]) -> None:
        super().__init__(parent, "Rename this casino", "Rename", self._rename)
        self._rename_to = rename
        self._others = {same_name(each): each for each in casinos if each and same_name(each) != same_name(casino)}
        self.name, self.effect = CompletedField("Name", "", list(self._others.values())), label("", "muted")
        self.name.textChanged.connect(self._describe)
        self.name.setText(casino)
        self.name.selectAll()
        self.body.addWidget(self.name)
        self.body.addWidget(self.effect)
        self._describe()
        self.name.setFocus()

    def _describe(self) -> None:
        other = self._others.get(same_name(self.name.text()))
        self.ok.setText("Merge" if other else "Rename")
        self.effect.setText(
            f"It becomes one with {quoted(other)}."
            if other
            else "To merge it with another casino, type that one's name."
        )

    def _rename(self) -> None:
        if not self.name.tidy:
            raise InputError("type the name of the casino")
        self._rename_to(self._others.get(same_name(self.name.text()), self.name.tidy))


class IncidentDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        casino: str,
        casinos: Sequence[str],
        before: Incident | None,
        keep: Callable[[Incident | None], object],
    ) -> None:
        """`keep` is given None if the user removes the incident."""
        super().__init__(parent, "Backed off or barred", "Save", self._save)
        self._keep = keep
        self.casino = CompletedField("Casino", "Where it happened", casinos)
        self.backed_off, self.barred = QRadioButton("Backed off"), QRadioButton("Barred")
        self.date, self.note = DateField(), EntryField("Note", "Who said what")
        self.note.setMaxLength(LONGEST_NOTES)
        rows = QFormLayout()
        rows.addRow("Casino", self.casino)
        rows.addRow("I was", in_a_row(self.backed_off, self.barred))
        rows.addRow("Date", self.date)
        rows.addRow("Note", self.note)
        self.body.addLayout(rows)
        self.casino.setText(casino)
        (self.barred if before and before.is_bar else self.backed_off).setChecked(True)
        if before:
            self.date.setText(before.date.isoformat())
            self.note.setText(before.note)
            self.note.home(False)
        self.remove = self.offer("Remove")
        self.remove.setVisible(bool(before))
        self.remove.clicked.connect(self._remove)
        self.casino.selectAll()
        self.casino.setFocus()

    def _save(self) -> None:
        self._keep(Incident(self.casino.tidy, self.date.day(), self.barred.isChecked(), self.note.text().strip()))

    def _remove(self) -> None:
        self._keep(None)
        self.accept()
