"""What each column of a log was taken for, and whatever else the user may say about the file."""

from collections.abc import Callable, Mapping
from contextlib import suppress
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QGridLayout, QLabel, QLineEdit, QSizePolicy, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.money import parse_rate
from trainer.formats.sheets.spreadsheet import cell_text
from trainer.history.journal.entry import check_rate
from trainer.journal.files.choices import LogChoices
from trainer.journal.files.currencies import DOLLAR
from trainer.journal.files.dates import DateOrder
from trainer.journal.files.reading import JournalReading
from trainer.journal.files.roles import Role
from trainer.ui.picker import Picker
from trainer.ui.widgets import one_line, set_role, tooltip

_ROLES = {role.value: role.label for role in Role}
_ORDERS = {DateOrder.DAY_FIRST.value: "Day first", DateOrder.MONTH_FIRST.value: "Month first"}
_CODE_PAGES = {
    "cp1252": "Western European", "cp1250": "Central European", "cp1251": "Cyrillic", "cp1253": "Greek",
    "cp1254": "Turkish", "cp1257": "Baltic", "cp1255": "Hebrew", "cp1256": "Arabic", "cp874": "Thai",
    "cp1258": "Vietnamese", "cp932": "Japanese", "cp949": "Korean", "gb18030": "Chinese (GB)",
    "cp950": "Chinese (Big5)", "mac_roman": "Older Mac", "cp850": "MS-DOS",
}  # fmt: skip
_MOST_COLUMNS = 200
_EXAMPLES, _LONGEST = 3, 60
WIDTH, _CONTROL = 43, 19  # in digits of the text


class ColumnMapper(QWidget):
    """Each control is made once, so that it keeps the focus while the file is read again."""

    chosen = Signal(object)  # LogChoices
    rate_typed = Signal(str, object)  # a currency, and its rate or None

    def __init__(self) -> None:
        super().__init__()
        self.columns: dict[str, Picker] = {}  # by heading
        self.options: dict[str, Picker] = {}  # by title
        self.rates: dict[str, QLineEdit] = {}  # by currency
        self._labels: dict[QWidget, list[QLabel]] = {}
        self._for_file, self._for_columns, column = QGridLayout(), QGridLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 8, 0)
        for grid in (self._for_file, self._for_columns):
            grid.setColumnStretch(0, 1)
            grid.setVerticalSpacing(0)
            column.addLayout(grid)
        column.insertWidget(1, one_line("What each column holds", "heading"))
        column.addStretch()

    def display(self, reading: JournalReading, has_code_page: bool) -> None:
        choices, used = reading.choices, set[QWidget]()
        if has_code_page:
            page = self._option("Code page", _CODE_PAGES, choices.code_page, lambda each: LogChoices(code_page=each))
            self._labels[page][1].setText("If names look wrong")
            used.add(page)
        if choices.dates:
            used.add(self._option("Dates", _ORDERS, choices.dates, lambda each: LogChoices(dates=DateOrder(each))))
        if first := choices.first_year:
            years = {str(year): str(year) for year in range(first - 10, first + 3)}
            used.add(self._option("First year", years, str(first), lambda each: LogChoices(first_year=int(each))))
        if len(reading.players) > 1:
            players = {name: name for name in reading.players[:_MOST_COLUMNS]}
            used.add(self._option("Player", players, choices.player, lambda each: LogChoices(player=each)))
        for code in reading.currencies if reading.currencies != [DOLLAR] else ():
            used.add(self._rate(code))
        for name, (role, cells) in list(_columns_of(reading).items())[:_MOST_COLUMNS]:
            used.add(self._column(name, role, cells))
        for control, labels in self._labels.items():
            is_kept = control in self.rates.values() and not reading.currencies  # the reading stopped before them
            for widget in (control, *labels):
                widget.setVisible(control in used or (is_kept and not control.isHidden()))

    @property
    def controls(self) -> list[QWidget]:
        """From the top down."""
        return sorted(self._labels, key=lambda control: control in self.columns.values())

    def first_control(self) -> QWidget | None:
        empty = (field for field in self.rates.values() if not field.text() and not field.isHidden())
        return next(empty, None) or next((each for each in self.columns.values() if not each.isHidden()), None)

    def _column(self, name: str, role: Role, cells: list[object]) -> QWidget:
        if (picker := self.columns.get(name)) is None:
            picker = self.columns[name] = Picker(f"What {name} holds")
            picker.offer(_ROLES, role)
            picker.picked.connect(lambda value: self.chosen.emit(LogChoices({name: Role(value)})))
            self._add_row(self._for_columns, name, picker)
        picker.setCurrentIndex(picker.findData(role.value))
        heading, examples = self._labels[picker]
        set_role(heading, "muted" if role is Role.IGNORE else "")
        first = " · ".join(list(dict.fromkeys(cell_text(cell)[:_LONGEST] for cell in cells))[:_EXAMPLES])
        self._say(examples, first)
        return picker

    def _option(
        self, title: str, titles: Mapping[str, str], value: str, meaning: Callable[[str], LogChoices]
    ) -> QWidget:
        if (picker := self.options.get(title)) is None:
            picker = self.options[title] = Picker(title)
            picker.picked.connect(lambda each: self.chosen.emit(meaning(each)))
            self._add_row(self._for_file, title, picker)
        picker.offer(titles if value in titles else {value: value or "Choose…", **titles}, value)
        return picker

    def _rate(self, code: str) -> QWidget:
        if (field := self.rates.get(code)) is None:
            field = self.rates[code] = QLineEdit()
            field.setAccessibleName(f"What one {code} is worth")
            field.setPlaceholderText("e.g. 1.08")
            field.textEdited.connect(partial(self._read_rate, code))
            self._add_row(self._for_file, f"One {code} is worth", field, "Type 1 for your own money.")
        return field

    def _read_rate(self, code: str, text: str) -> None:
        rate = None
        with suppress(InputError):
            check_rate(code, typed := parse_rate(text))
            rate = typed
        self.rate_typed.emit(code, rate)

    def _add_row(self, grid: QGridLayout, title: str, control: QWidget, about: str = "") -> None:
        row, labels = grid.rowCount(), [one_line(""), one_line(about, "help")]
        for place, each in enumerate(labels):
            each.setSizePolicy(QSizePolicy.Policy.Ignored, QSizePolicy.Policy.Preferred)
            grid.addWidget(each, row + place, 0)
        self._say(labels[0], title)
        labels[1].setContentsMargins(0, 0, 0, 6)
        control.setFixedWidth(_CONTROL * self.fontMetrics().horizontalAdvance("0"))
        grid.addWidget(control, row, 1, 2, 1, Qt.AlignmentFlag.AlignTop)
        self._labels[control] = labels

    def _say(self, line: QLabel, text: str) -> None:
        room = (WIDTH - _CONTROL - 4) * self.fontMetrics().horizontalAdvance("0")
        line.ensurePolished()
        line.setText(line.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, room))
        line.setToolTip(tooltip(text) if line.text() != text else "")


def _columns_of(reading: JournalReading) -> dict[str, tuple[Role, list[object]]]:
    """By heading, for those that hold anything. Tables with the same heading share its control."""
    columns: dict[str, tuple[Role, list[object]]] = {}
    for table in reading.tables:
        for place, name in enumerate(table.names):
            if table.filled[place]:
                columns.setdefault(name, (table.shown_role(place), table.sample(place)))
    return columns
