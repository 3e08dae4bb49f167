"""A count system to check and change: the preview of a file, and the editor."""

from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QCheckBox, QGridLayout, QLineEdit, QVBoxLayout, QWidget

from trainer.base.errors import InputError
from trainer.base.numbers import exact, parse_number, shown, signed
from trainer.base.words import counted, sentences
from trainer.counting.system import INSURANCE_EFFECTS, System, effects_of_removal, tag_correlation
from trainer.game.cards import RANKS, STANDARD_DECK
from trainer.game.rules import Rules
from trainer.library.catalog import checked
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog, NameField
from trainer.ui.glossary.terms import explained
from trainer.ui.widgets import label, scrolling, set_role

_SHOWN_ORDER = (*range(1, len(RANKS)), 0)  # the ace last


def described(system: System, rules: Rules) -> str:
    whole, system = system.for_deck(STANDARD_DECK), system.for_deck(rules.deck)
    start = f"The count starts at {signed(whole.initial_count(rules.decks))}"
    if rules.deck.missing:
        start += f" in blackjack, and at {signed(system.initial_count(rules.decks))} in {rules.differences.title}"
    balance = "This count is balanced: a whole deck adds up to 0."
    if not system.is_balanced:
        balance = f"This count is unbalanced: a whole deck adds up to {signed(whole.imbalance)}."
    if system.divisor is None:
        use = "You use the running count as it is, with no true count."
    elif system.divisor == 1:
        use = "The true count is the running count divided by the decks left."
    else:
        use = f"The true count is the running count for every {shown(system.divisor)} decks left."
    aces = ""
    if system.ace_adjustment:
        aces = f"When you bet, add {shown(system.ace_adjustment)} for each ace left beyond the usual number."
    effects = effects_of_removal(system.deck), INSURANCE_EFFECTS
    betting, insurance = (tag_correlation(system, each) for each in effects)
    quality = f"Its betting correlation is {betting:.2f} and its insurance correlation {insurance:.2f}; 1 is perfect."
    return sentences(balance, f"{start}.", use, aces, quality)


def _field(name: str, number: Fraction | None, empty: str = "") -> QLineEdit:
    field = QLineEdit("" if number is None else str(exact(number)))
    field.setAccessibleName(name)
    field.setPlaceholderText(empty)
    field.setAlignment(Qt.AlignmentFlag.AlignCenter)
    return field


def _number(field: QLineEdit) -> Fraction:
    try:
        return parse_number(field.text())
    except InputError as error:
        raise InputError(f"{field.accessibleName()}: {error}") from None


def _optional(field: QLineEdit) -> Fraction | None:
    return _number(field) if field.text().strip() else None


class SystemForm(QWidget):
    def __init__(self, context: Context, system: System, new: bool = True) -> None:
        super().__init__()
        self._context, self._system = context, replace(system, name="") if new else system
        self._rules = context.settings.setup.rules
        self._decks = decks = self._rules.decks
        ranks = [rank.replace("T", "10") for rank in RANKS]
        self.name = NameField(context.systems.own, system.title, new)
        self.black = [_field(f"Tag of {rank}", tag) for rank, tag in zip(ranks, system.black, strict=True)]
        self.red = [_field(f"Tag of a red {rank}", tag) for rank, tag in zip(ranks, system.red, strict=True)]
        self.by_colour, self.about = QCheckBox("Red and black cards count differently"), explained("")
        self.divisor = _field("True count per (decks)", system.divisor, "no true count")
        self.aces = _field("Add for each extra ace", system.ace_adjustment)
        shoe = counted(decks, "whole deck" if self._rules.deck.missing else "deck")
        self.start = _field(f"Starting count with {shoe}", system.initial_counts.get(decks), "usual")
        self._rows = label("", "muted"), label("Red", "muted")
        self._lay_out(ranks)
        self.by_colour.setChecked(system.red != system.black)
        self.by_colour.toggled.connect(self._split_colours)
        for field in (*self.black, *self.red, self.divisor, self.aces, self.start):
            field.textChanged.connect(self._describe)
        self._describe()

    def read(self) -> System:
        black = tuple(map(_number, self.black))
        red = tuple(map(_number, self.red)) if self.by_colour.isChecked() else black
        starts = {decks: count for decks, count in self._system.initial_counts.items() if decks != self._decks}
        if (start := _optional(self.start)) is not None:
            starts[self._decks] = start
        divisor = None if sum(black + red) else _optional(self.divisor)
        aces = _optional(self.aces) or Fraction(0)
        return checked(System(self._system.name, self.name.text.text(), black, red, divisor, aces, starts))

    def save(self) -> str:
        return f"You now count with {self._context.systems.save(self.read(), self.name.replacing.isChecked()).title}."

    def _lay_out(self, ranks: list[str]) -> None:
        tags, rest, column = QGridLayout(), QGridLayout(), QVBoxLayout(self)
        column.setContentsMargins(0, 0, 0, 0)
        column.setSpacing(12)
        column.addWidget(self.name)
        column.addLayout(tags)
        tags.setSpacing(4)
        for place, rank in enumerate(_SHOWN_ORDER, 1):
            tags.addWidget(label(ranks[rank], "muted"), 0, place, Qt.AlignmentFlag.AlignHCenter)
        for row, fields in enumerate((self.black, self.red), 1):
            tags.addWidget(self._rows[row - 1], row, 0)
            for place, rank in enumerate(_SHOWN_ORDER, 1):
                fields[rank].setMinimumWidth(52)
                tags.addWidget(fields[rank], row, place)
        column.addWidget(self.by_colour)
        column.addLayout(rest)
        rest.setVerticalSpacing(4)
        for place, field in enumerate((self.divisor, self.aces, self.start)):
            rest.addWidget(label(field.accessibleName(), "muted"), 0, place)
            rest.addWidget(field, 1, place)
        column.addWidget(self.about)
        column.addStretch()

    def _split_colours(self) -> None:
        for black, red in zip(self.black, self.red, strict=True):
            red.setText(black.text())
        self._describe()

    def _describe(self) -> None:
        self._rows[0].setText("Black" if self.by_colour.isChecked() else "Tag")
        for widget in (self._rows[1], *self.red):
            widget.setVisible(self.by_colour.isChecked())
        try:
            system = self.read()
        except InputError as error:
            self.about.setText(f"✗ {error}")
            set_role(self.about, "bad")
        else:
            self.divisor.setEnabled(system.is_balanced)
            self.about.setText(described(system, self._rules))
            set_role(self.about, "")


def edit_system(parent: QWidget, context: Context) -> None:
    """A built-in system stays as it is: the user gets a copy."""
    system = context.settings.setup.system.for_deck(STANDARD_DECK)
    own = context.systems.own.get(system.name) == system
    form = SystemForm(context, system if own else replace(system, title=f"My {system.title}"), new=not own)
    dialog = Dialog(parent, f"Edit {system.title}" if own else f"Your own copy of {system.title}", "Save", form.save)
    dialog.hold(scrolling(form))
    dialog.fit(900, 25 * dialog.fontMetrics().height())
    dialog.open()
