"""The frame of every dialog here: a heading, a body, a line for problems, and two buttons."""

from collections.abc import Callable

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QDialog, QHBoxLayout, QLineEdit, QPushButton, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.words import nothing_changed, sentences, some_of
from trainer.counting.chart import Chart
from trainer.counting.system import System
from trainer.history.settings.names import LONGEST_TITLE, quoted
from trainer.profile.own_items import SavedItems
from trainer.ui.widgets import button, label


class Dialog(QDialog):
    """It stays open, and says why, if `act` raises an InputError."""

    def __init__(self, parent: QWidget, title: str, verb: str, act: Callable[[], object]) -> None:
        super().__init__(parent)
        self._act = act
        self._largest = parent.window().size() - QSize(40, 40)
        self.setWindowTitle(title)
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.setMinimumWidth(460)
        self.heading, self.problem = label(title, "heading"), label("", "bad")
        self.problem.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.ok, self.cancel = button(verb, primary=True), button("Cancel")
        self.head, self.body, self._foot = QHBoxLayout(), QVBoxLayout(), QHBoxLayout()
        self.head.addWidget(self.heading, 1)
        self._foot.addStretch()
        self._foot.addWidget(self.ok)
        self._foot.addWidget(self.cancel)
        column = self._column = QVBoxLayout(self)
        column.setContentsMargins(18, 16, 18, 14)
        column.setSpacing(10)
        column.addLayout(self.head)
        column.addWidget(self.problem)
        column.addLayout(self.body, 1)
        column.addLayout(self._foot)
        self.problem.hide()
        self.ok.setDefault(True)
        self.ok.clicked.connect(self._confirm)
        self.cancel.clicked.connect(self.reject)

    def hold(self, widget: QWidget) -> None:
        """Adds it to the body. Tab comes round to it after the buttons."""
        self.body.insertWidget(0, widget, 1)
        widget.show()
        self.focus_name()

    def offer(self, text: str) -> QPushButton:
        """A third button, apart from the other two."""
        made = button(text)
        made.setAutoDefault(False)
        self._foot.insertWidget(0, made)
        return made

    def focus_name(self) -> None:
        if name := self.findChild(NameField):
            name.text.setFocus()
            name.text.selectAll()

    def complain(self, text: str) -> None:
        self.problem.setText(f"✗ {text}" if text else "")
        self.problem.setVisible(bool(text))
        self._make_room()

    def showEvent(self, event: QShowEvent) -> None:
        self._make_room()
        super().showEvent(event)

    def fit(self, width: int, height: int) -> None:
        """Takes this size, or as much of it as the main window has."""
        before = self.size()
        self.resize(QSize(width, height).boundedTo(self._largest))
        # It would otherwise grow downward, off a small screen.
        if self.isVisible() and self.height() > before.height() and (parent := self.parentWidget()):
            frame = self.frameGeometry()
            frame.moveCenter(parent.window().frameGeometry().center())
            self.move(frame.topLeft())

    def _make_room(self) -> None:
        """Qt does not grow a window for text that wraps, and would squeeze the fields instead."""
        self._column.activate()
        width = max(self.width(), self._column.minimumSize().width())
        self.fit(width, max(self.height(), self._column.totalHeightForWidth(width)))

    def _confirm(self) -> None:
        try:
            self._act()
        except InputError as error:
            self.complain(nothing_changed(error))
        else:
            self.accept()


class NameField(QWidget):
    """For something new, it offers to replace the user's other one of that name."""

    def __init__(self, saved_items: SavedItems[Chart] | SavedItems[System], title: str, new: bool = True) -> None:
        super().__init__()
        self._saved_items, self._new = saved_items, new
        self.text = QLineEdit(saved_items.free_title(title) if new else title)
        self.text.setAccessibleName("Name")
        self.text.setMaxLength(LONGEST_TITLE)
        self.replacing = QCheckBox("Replace the one that has this name")
        column = QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(4)
        for widget in (label("Name", "muted"), self.text, self.replacing):
            column.addWidget(widget)
        self.replacing.hide()
        self.text.textChanged.connect(self._check)

    def _check(self, title: str) -> None:
        self.replacing.setChecked(False)
        self.replacing.setVisible(self._new and self._saved_items.named(title) is not None)


def ask_to_delete(parent: QWidget, title: str, delete: Callable[[], None], loss: str) -> None:
    """`loss` says what else goes with it."""
    dialog = Dialog(parent, f"Delete {title}?", "Delete", delete)
    dialog.hold(label(sentences(loss, "Your past answers stay as they were graded. To keep a copy, export it first.")))
    dialog.cancel.setFocus()
    dialog.open()


def about_tables(names: list[str], fate: str) -> str:
    """Such as `The table “Home” uses it, and will` and then `fate`."""
    these = some_of(list(map(quoted, names)))
    return these and f"The {f'tables {these} use' if names[1:] else f'table {these} uses'} it, and will {fate}."


def ask_to_rename(parent: QWidget, saved_items: SavedItems[Chart], title: str, rename: Callable[[str], object]) -> None:
    name = NameField(saved_items, title, new=False)
    dialog = Dialog(parent, f"Rename {title}", "Rename", lambda: rename(name.text.text()))
    dialog.hold(name)
    dialog.open()
