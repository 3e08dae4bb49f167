"""The Drills page: choose one, set it up, run it."""

from itertools import pairwise
from typing import Any

from PySide6.QtCore import Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QHBoxLayout, QListWidget, QStackedWidget, QVBoxLayout, QWidget

from trainer.drills.registry import DRILLS
from trainer.drills.script import Drill
from trainer.session.profile import Profile
from trainer.ui.form import OptionsForm
from trainer.ui.practice.view import RunView
from trainer.ui.widgets import Panel, button, label, scrolling


class _DrillList(QListWidget):
    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() != Qt.Key.Key_Space:
            super().keyPressEvent(event)
        elif not event.isAutoRepeat():
            self.itemActivated.emit(self.currentItem())


class DrillsPage(QStackedWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile, self._drills = profile, list(DRILLS.values())
        self.list = _DrillList()
        self.list.setAccessibleName("Drills")
        self.list.addItems([drill.title for drill in self._drills])
        self.list.setFixedWidth(230)
        self._name, self._about = label("", "heading"), label("", "muted")
        self._start = button("Start", primary=True)
        self._options = scrolling(QWidget())
        panel = Panel()
        for each in (self._name, self._about, self._options):
            panel.body.addWidget(each)
        panel.body.addWidget(self._start, alignment=Qt.AlignmentFlag.AlignRight)
        columns = QHBoxLayout()
        columns.setSpacing(16)
        columns.addWidget(self.list)
        columns.addWidget(panel, 1)
        self._menu = QWidget()
        rows = QVBoxLayout(self._menu)
        rows.setContentsMargins(24, 20, 24, 20)
        rows.addWidget(label("Drills", "title"))
        rows.addWidget(label("Choose with the arrow keys, and start with Space or Enter.", "muted"))
        rows.addSpacing(8)
        rows.addLayout(columns, 1)
        self.view = RunView(profile, self._drills[0])
        self.addWidget(self._menu)
        self.addWidget(self.view)
        self.list.currentRowChanged.connect(self._show_options)
        self.list.itemActivated.connect(self._open_chosen)
        self._start.clicked.connect(self._open_chosen)
        self.view.left.connect(self._show_menu)
        self.list.setCurrentRow(0)
        self._show_menu()

    def enter(self) -> None:
        if self.currentWidget() is self.view:
            self.view.refresh()

    def open(self, drill: Drill[Any]) -> None:
        self.list.setCurrentRow(list(DRILLS).index(drill.name))
        self.view.open(drill)
        self.setCurrentWidget(self.view)
        self.setFocusProxy(self.view)
        self.view.setFocus()

    def _open_chosen(self) -> None:
        self._start.setFocus()  # so that a field still being edited is applied
        self.open(self._drills[self.list.currentRow()])

    def _show_menu(self) -> None:
        self.setCurrentWidget(self._menu)
        self.setFocusProxy(self.list)
        self.list.setFocus()

    def _show_options(self, row: int) -> None:
        drill = self._drills[row]
        self._name.setText(drill.title)
        self._about.setText(drill.about)
        self.form = OptionsForm(self._profile.options(drill))
        self.form.setMaximumWidth(560)
        self.form.changed.connect(lambda options: self._profile.set_options(drill, options))
        self._options.setWidget(self.form)
        self.form.setAutoFillBackground(False)
        order = [self.list, *self.form.controls.values(), self._start]
        for before, after in pairwise(order):
            self.setTabOrder(before, after)
