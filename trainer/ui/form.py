"""A form for any dataclass whose fields are declared with `option`."""

from collections.abc import Callable, Collection, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from typing import Any, cast

from PySide6.QtCore import QEvent, QObject, QSignalBlocker, Qt, Signal, SignalInstance
from PySide6.QtWidgets import (
    QCheckBox,
    QGridLayout,
    QLineEdit,
    QSpinBox,
    QStyledItemDelegate,
    QWidget,
)

from trainer.base.errors import OptionError
from trainer.base.money import editable_text
from trainer.base.options import Amount, Choice, Flag, Kind, Option, Whole, options_of, with_values
from trainer.base.words import sentences
from trainer.ui.announcing import announce
from trainer.ui.glossary.terms import TermLabel, explained
from trainer.ui.help_mark import HelpMark
from trainer.ui.picker import DropDown
from trainer.ui.widgets import label, reveal


@dataclass(frozen=True)
class _Field:
    control: QWidget
    edited: SignalInstance
    read: Callable[[], object]  # in a form that `Option.parse` takes
    show: Callable[[Any], None]


def _check_box() -> _Field:
    box = QCheckBox()
    return _Field(box, box.toggled, box.isChecked, box.setChecked)


def _combo_box(kind: Choice) -> _Field:
    box, values = DropDown(), list(kind.labels)
    box.setItemDelegate(QStyledItemDelegate(box))  # the default one ignores the stylesheet
    box.addItems(list(kind.labels.values()))
    return _Field(
        box,
        box.currentIndexChanged,
        lambda: values[box.currentIndex()],
        lambda value: box.setCurrentIndex(values.index(value)),
    )


def _spin_box(kind: Whole) -> _Field:
    box = QSpinBox()
    box.setRange(kind.low, kind.high)
    box.setSingleStep(kind.step)
    box.setSuffix(f" {kind.unit}" if kind.unit else "")
    box.setSpecialValueText(kind.zero if kind.low == 0 else "")
    box.setKeyboardTracking(False)
    box.setCorrectionMode(QSpinBox.CorrectionMode.CorrectToNearestValue)
    return _Field(box, box.valueChanged, box.value, box.setValue)


def _line_edit(kind: Kind) -> _Field:
    """Exact numbers are typed, since a spin box would round them."""
    edit = QLineEdit()

    def show(value: Any) -> None:
        if isinstance(kind, Amount) and kind.share:
            edit.setText(f"{kind.dump(value * 100)}%")
        elif isinstance(kind, Amount):
            edit.setText(editable_text(value))
        else:
            edit.setText(str(kind.dump(value)))

    def read() -> str:
        text = edit.text().strip()
        if isinstance(kind, Amount) and kind.share:
            # The field shows a percentage, so a bare 80 means 80%.
            try:
                kind.parse(f"{text}%")
            except ValueError:
                return text
            return f"{text}%"
        return text

    return _Field(edit, edit.editingFinished, read, show)


def _field(kind: Kind) -> _Field:
    match kind:
        case Flag():
            return _check_box()
        case Choice():
            return _combo_box(kind)
        case Whole():
            return _spin_box(kind)
    return _line_edit(kind)


_ROWS_EACH = 3  # for a name that stands above, the control, and a problem with it
_COLUMNS = 3  # for the name, the control and its help


class OptionsForm(QWidget):
    changed = Signal(object)

    def __init__(
        self,
        options: Any,
        group: str | None = None,
        skip: Collection[str] = (),
        last: str | None = None,
        is_narrow: bool = False,
    ) -> None:
        """The options of the group `last` come after all others. A narrow form has each name above its control."""
        super().__init__()
        self.value, self._is_narrow = options, is_narrow
        self.controls: dict[str, QWidget] = {}
        self.problem = label("", "bad")
        self.helps: dict[str, HelpMark] = {}
        self._names: dict[str, TermLabel] = {}
        self._surroundings: Mapping[str, object] = {}
        self._declared = options_of(cast(type, type(options)))
        self._fields: dict[str, _Field] = {}
        self._pending: dict[str, object] = {}  # edits that have not yet made a valid whole
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setHorizontalSpacing(6)
        self._grid.setVerticalSpacing(6)
        self._grid.setColumnStretch(0, 1)
        self._grid.setColumnStretch(1, 1)
        for option in sorted(self.in_order(self._declared.values()), key=lambda each: each.group == last):
            if option.key not in skip and group in (None, option.group):
                self._add(option)
        self._grid.addWidget(self.problem, _ROWS_EACH * len(self.controls), 0, 1, _COLUMNS)
        self._grid.setRowStretch(_ROWS_EACH * len(self.controls) + 1, 1)
        self.set_value(options)

    def set_value(self, options: Any) -> None:
        """Shows `options` in place of any invalid edits, without emitting `changed`."""
        self.value = options
        self._pending.clear()
        self.problem.clear()
        self.problem.hide()
        for key, field in self._fields.items():
            with QSignalBlocker(field.control):
                field.show(getattr(options, key))
        self._show_what_applies()

    def set_surroundings(self, **surroundings: object) -> None:
        """Gives the things outside the form that its options' requirements are about, such as `system`."""
        self._surroundings = surroundings
        self._show_what_applies()

    def show_option(self, key: str, wanted: bool) -> None:
        for each in (self.controls[key], self.helps[key], self._names.get(key)):
            if each:
                each.setVisible(wanted)

    def in_order(self, options: Iterable[Option]) -> Iterable[Option]:
        return options

    def with_edits(self, edits: Mapping[str, object]) -> Any:
        return with_values(self.value, edits)

    def help_for(self, option: Option) -> str:
        return option.help

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Wheel and isinstance(watched, QWidget) and not watched.hasFocus():
            event.ignore()  # so that the page scrolls instead
            return True
        return False

    def _add(self, option: Option) -> None:
        row = _ROWS_EACH * len(self.controls) + 1
        field = self._fields[option.key] = _field(option.kind)
        control = self.controls[option.key] = field.control
        control.setObjectName(option.key)
        control.setAccessibleName(option.label)
        control.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        control.installEventFilter(self)
        field.edited.connect(partial(self._edit, option.key))
        mark = self.helps[option.key] = HelpMark(option.label)
        mark.serve(control)
        if isinstance(control, QCheckBox):
            control.setText(option.label.replace("&", "&&"))
            self._grid.addWidget(control, row, 0, 1, 2, Qt.AlignmentFlag.AlignLeft)
        else:
            name = self._names[option.key] = explained(option.label)
            name.setIndent(4)
            if self._is_narrow:
                self._grid.addWidget(name, row - 1, 0, 1, 2)
                self._grid.addWidget(control, row, 0, 1, 2)
            else:
                self._grid.addWidget(name, row, 0)
                self._grid.addWidget(control, row, 1)
        self._grid.addWidget(mark, row, 2)

    def _show_what_applies(self) -> None:
        for key, control in self.controls.items():
            why_not = self._why_not(self._declared[key])
            control.setEnabled(not why_not)
            if key in self._names:
                self._names[key].setEnabled(not why_not)
            self.helps[key].say(sentences(why_not, self.help_for(self._declared[key])))
            # Tab cannot stop at a greyed control, so it stops at the mark that says why.
            self.helps[key].setFocusPolicy(Qt.FocusPolicy.TabFocus if why_not else Qt.FocusPolicy.NoFocus)
            control.setToolTip(why_not)

    def _why_not(self, option: Option) -> str:
        """Empty if the option applies."""
        requirement = option.requires
        if requirement is None:
            return ""
        subject = self._surroundings.get(requirement.about) if requirement.about else self.value
        return "" if subject is None or requirement.holds(subject) else requirement.otherwise

    def _edit(self, key: str, *_: object) -> None:
        self._pending[key] = self._fields[key].read()
        try:
            edited = self.with_edits(self._pending)
        except OptionError as error:
            self._complain(key, error.in_form)
            return
        before = self.value
        self.set_value(edited)
        if edited != before:
            self.changed.emit(edited)

    def _complain(self, key: str, message: str) -> None:
        self.problem.setText(f"✗ This is not saved yet. {message}")
        self._grid.removeWidget(self.problem)
        self._grid.addWidget(self.problem, _ROWS_EACH * list(self.controls).index(key) + 2, 0, 1, _COLUMNS)
        self.problem.show()
        reveal(self.problem)
        announce(self.problem, self.problem.text())
