"""Asks which saved table some sessions were played at."""

from collections.abc import Callable, Sequence

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QComboBox, QFormLayout, QWidget

from trainer.base.words import counted
from trainer.history.journal.entry import JournalEntry
from trainer.journal.summary import grouped
from trainer.journal.tables import JournalTables
from trainer.ui.files.dialog import Dialog
from trainer.ui.picker import DropDown
from trainer.ui.widgets import label

_EFFECT = (
    "They take this table's name, and its expected win and standard deviation as they are today. An expected win from "
    "your spreadsheet stays. If you bet differently then, first save a table with those bets in Settings."
)


class AssignDialog(Dialog):
    def __init__(
        self,
        parent: QWidget,
        entries: Sequence[JournalEntry],
        tables: JournalTables,
        assign: Callable[[Sequence[JournalEntry], str], object],
    ) -> None:
        super().__init__(parent, "Which table were they played at?", "Use this table", self._assign)
        self._tables, self._assign_to = tables, assign
        groups = grouped(entries, lambda entry: ", ".join(filter(None, (entry.casino, entry.game))) or "Not noted")
        choices = [*groups.items(), *([("All of them", list(entries))] if len(groups) > 1 else [])]
        self._groups = [group for _, group in choices]
        self.sessions, self.table, self.about, rows = DropDown(), DropDown(), label("", "help"), QFormLayout()
        self.sessions.addItems([f"{name} ({counted(len(group), 'session')})" for name, group in choices])
        self.table.addItems(tables.names)
        for title, box in (("Sessions", self.sessions), ("Table", self.table)):
            box.setAccessibleName(title)
            box.setSizeAdjustPolicy(QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
            rows.addRow(title, box)
        rows.addRow("", self.about)
        self.body.addLayout(rows)
        self.body.addWidget(label(_EFFECT, "muted"))
        self.table.currentIndexChanged.connect(self._describe)
        self.sessions.currentIndexChanged.connect(self._suggest)
        self._suggest()
        self._describe()
        self.sessions.setFocus()

    def _suggest(self) -> None:
        """A saved table with the name that the spreadsheet gave, if there is one."""
        game = self._groups[self.sessions.currentIndex()][-1].game
        self.table.setCurrentIndex(max(0, self.table.findText(game, Qt.MatchFlag.MatchFixedString)))

    def _describe(self) -> None:
        self.about.setText(self._tables.in_brief(self.table.currentText()))

    def _assign(self) -> None:
        self._assign_to(self._groups[self.sessions.currentIndex()], self.table.currentText())
