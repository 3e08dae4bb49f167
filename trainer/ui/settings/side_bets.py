"""Edits the side bets that a table offers and the user's plan for them, in Settings and in the Lab."""

from collections.abc import Callable, Mapping
from fractions import Fraction
from functools import partial

from PySide6.QtCore import QSignalBlocker, Qt, Signal
from PySide6.QtWidgets import (
    QApplication,
    QCheckBox,
    QGridLayout,
    QHBoxLayout,
    QLabel,
    QLineEdit,
    QMenu,
    QVBoxLayout,
    QWidget,
)

from trainer.base.errors import InputError
from trainer.base.money import editable_text, money_text
from trainer.base.words import listed, sentences
from trainer.counting.derived import Progress
from trainer.counting.sides import INSURANCE_BET, bet_title
from trainer.counting.system import System
from trainer.game.side_bets import SIDE_BETS, SideOffer, prize_text
from trainer.library.setup import Setup
from trainer.library.side_advice import Purse, SideAdvice, about_stake, advise, why_stake
from trainer.library.table import Table
from trainer.profile import side_choices
from trainer.profile.own_items import OwnItems
from trainer.ui.announcing import announce
from trainer.ui.fold import Fold
from trainer.ui.glossary.terms import explained
from trainer.ui.jobs import Jobs, not_worked_out
from trainer.ui.picker import Picker
from trainer.ui.widgets import button, in_a_row, label, reveal, set_role, tab_after

_MAIN = ""  # in the list of counts
_FIELD = 10  # digits of the text


def _say(shown: QLabel, text: str) -> None:
    shown.setText(text)
    shown.setVisible(bool(text))


def _field(name: str) -> QLineEdit:
    field = QLineEdit()
    field.setAccessibleName(name)
    field.setMaximumWidth(_FIELD * field.fontMetrics().horizontalAdvance("0"))
    return field


class _Editing(QWidget):
    """A part of the editor. It shows why a typed edit is refused, until that has been mended."""

    edited = Signal(object)  # the new setup

    def __init__(self, name: str, setup: Setup) -> None:
        super().__init__()
        self.name, self.setup, self.problem = name, setup, label("", "bad")
        self.problem.hide()
        self._refused: dict[QLineEdit, str] = {}

    def _take_from(self, field: QLineEdit, typed: Callable[[Setup, str], Setup]) -> None:
        def take() -> None:
            if not field.isModified():
                return
            try:
                setup = typed(self.setup, field.text())
            except InputError as error:
                self._refused = {field: error.in_form} | {
                    key: why for key, why in self._refused.items() if key != field
                }
                self._show_problem()
                reveal(self.problem)
                announce(self.problem, self.problem.text())
                return
            self._drop_edit(field)
            self.edited.emit(setup)

        field.editingFinished.connect(take)

    def _show(self, field: QLineEdit, text: str) -> None:
        """What is being typed stays, unless the value has changed."""
        if not field.isModified() or field.property("shown") != text:
            self._drop_edit(field)
            field.setProperty("shown", text)
            if field.text() != text:
                field.setText(text)

    def _drop_edit(self, field: QLineEdit) -> None:
        field.setModified(False)
        self._refused.pop(field, None)
        self._show_problem()

    def _show_problem(self) -> None:
        why = next(iter(self._refused.values()), "")
        _say(self.problem, why and f"✗ This is not used yet. {why}")


class PayTable(_Editing):
    def __init__(self, name: str, setup: Setup) -> None:
        super().__init__(name, setup)
        bet, grid = SIDE_BETS[name], QGridLayout(self)
        self.prizes, self.limit = [_field(f"{prize} pays") for prize in bet.prizes], _field(f"Limit of {bet.title}")
        grid.setContentsMargins(4, 0, 0, 0)
        grid.setColumnStretch(0, 1)
        grid.addWidget(explained(bet.about, "help"), 0, 0, 1, 3)
        for place, (prize, field) in enumerate(zip(bet.prizes, self.prizes, strict=True)):
            for column, each in enumerate((label(prize), field, QLabel("to 1"))):
                grid.addWidget(each, place + 1, column)
            self._take_from(field, partial(self._with_prize, place))
        row = grid.rowCount()
        grid.addWidget(label("Limit on each box"), row, 0)
        grid.addWidget(self.limit, row, 1)
        grid.addWidget(self.problem, row + 1, 0, 1, 3)
        self._take_from(self.limit, lambda setup, text: side_choices.with_typed_limit(setup, name, text))

    def show_setup(self, setup: Setup) -> None:
        self.setup, offer = setup, setup.rules.side_offers[self.name]
        for field, prize in zip(self.prizes, offer.prizes, strict=True):
            self._show(field, prize_text(prize))
        self._show(self.limit, editable_text(offer.limit))

    def _with_prize(self, place: int, setup: Setup, text: str) -> Setup:
        return side_choices.with_typed_prize(setup, self.name, place, text)


def _terms(offer: SideOffer) -> str:
    prizes = list(map(prize_text, offer.prizes))
    return (
        f"It pays {listed(prizes[:1] if len(set(prizes)) == 1 else prizes)} to 1, on up to {money_text(offer.limit)}."
    )


class SideBetBox(_Editing):
    """One side bet, or insurance by a second count."""

    def __init__(self, name: str, setup: Setup) -> None:
        super().__init__(name, setup)
        title = bet_title(name)
        self.advice: SideAdvice | None = None
        self._counts: Mapping[str, System] = {}
        self._replaced: tuple[System, System] | None = None  # the second count of other bets, and this one's choice
        self.about_stake = label("", "help")
        self.remove, self.edge, self.verdict = button("Remove"), label("", "muted"), explained("Working it out…")
        self.win, self.warning, self.about_count = label(""), label("", "warn"), label("", "help")
        self.wanted, self.stake = QCheckBox("I bet it then, for"), _field(f"Stake on {title}")
        self.count = Picker(f"Count for {title}")
        self.pay_table = None if name == INSURANCE_BET else PayTable(name, setup)
        self.fold = Fold("Prizes and limit", *filter(None, [self.pay_table]))
        set_role(self.fold.head.title, "")  # so that the bet's name stands out
        self.remove.setAccessibleName(f"Remove {title}")
        self.wanted.setAccessibleName(f"Bet {title}")
        self.count.setMinimumContentsLength(8)
        self.setAccessibleName(title)
        self._lay_out(title)
        self.remove.clicked.connect(lambda: self.edited.emit(side_choices.without_bet(self.setup, name)))
        self.wanted.clicked.connect(self._want)
        self.count.picked.connect(self._go_by)
        self._take_from(self.stake, lambda setup, text: side_choices.with_typed_stake(setup, name, text))
        if self.pay_table:
            self.pay_table.edited.connect(self.edited)

    def _lay_out(self, title: str) -> None:
        column, head, counting = QVBoxLayout(self), QHBoxLayout(), QHBoxLayout()
        column.setContentsMargins(0, 0, 0, 14)
        column.setSpacing(4)
        names = QVBoxLayout()
        names.setSpacing(0)
        names.addWidget(label(title, "name"))
        names.addWidget(self.edge)
        head.addLayout(names, 1)
        head.addWidget(self.remove, alignment=Qt.AlignmentFlag.AlignTop)
        counting.addWidget(QLabel("Count"))
        counting.addWidget(self.count, 1)
        column.addLayout(head)
        column.addWidget(self.verdict)
        column.addLayout(in_a_row(self.wanted, self.stake))
        for each in (self.about_stake, self.problem, self.warning, self.win):
            column.addWidget(each)
        column.addLayout(counting)
        column.addWidget(self.about_count)
        column.addWidget(self.fold)
        for unknown in (self.edge, self.wanted, self.stake, self.about_stake, self.warning, self.win, self.about_count):
            unknown.hide()
        self.fold.setVisible(bool(self.pay_table))

    @property
    def staked(self) -> Fraction | None:
        return self.setup.sides.stake_on(self.name)

    def show_setup(self, setup: Setup, counts: Mapping[str, System]) -> None:
        self.setup, self._counts, plan = setup, counts, setup.sides
        main = {_MAIN: f"{setup.system.title} (my main count)"} if self.pay_table else {}
        titles = main | {name: each.title for name, each in counts.items()}
        self.count.offer(titles, plan.second.name if plan.second and self.name in plan.by_second else _MAIN)
        if self.pay_table:
            offer, stake = setup.rules.side_offers[self.name], self.staked
            self.pay_table.show_setup(setup)
            self.fold.say(_terms(offer))
            with QSignalBlocker(self.wanted):
                self.wanted.setChecked(bool(stake))
            self.stake.setEnabled(bool(stake))
            self._show(self.stake, editable_text(min(stake, offer.limit)) if stake else "")

    def show_advice(self, advice: SideAdvice, purse: Purse) -> None:
        self.advice, plan = advice, self.setup.sides
        _say(self.edge, advice.edge)
        self.verdict.setText(advice.verdict)
        set_role(self.verdict, "")
        for each in (self.wanted, self.stake):
            each.setVisible(advice.pays and bool(self.pay_table))
        risky = about_stake(advice, self.staked or Fraction(0), purse) if self.pay_table else ""
        offer = self.setup.rules.side_offers.get(self.name)
        _say(self.about_stake, why_stake(advice, self.staked, offer.limit, purse) if offer and self.staked else "")
        others = listed(self._others_by_second)
        shared = moved = ""
        if others and self.name in plan.by_second:
            shared = f"You keep one second count, which serves {others} too."
            if self._replaced and plan.second == self._replaced[1]:
                shared, moved = (
                    "",
                    f"You keep one second count, so this has replaced {self._replaced[0].title} for {others}.",
                )
        _say(self.warning, sentences(advice.doubt, risky, moved))
        _say(self.about_count, sentences(advice.about_count, shared))

    @property
    def _others_by_second(self) -> list[str]:
        by_second = self.setup.sides.by_second - {self.name}
        return [bet_title(each) for each in side_choices.listed_bets(self.setup) if each in by_second]

    def _want(self, is_wanted: bool) -> None:
        assert self.advice
        least = min(Fraction(1), self.setup.rules.side_offers[self.name].limit)
        stake = (self.advice.safe or least) if is_wanted else Fraction(0)
        self.edited.emit(side_choices.with_stake(self.setup, self.name, stake))

    def _go_by(self, name: str) -> None:
        old, new = self.setup.sides.second, self._counts.get(name)
        self._replaced = (old, new) if old and new and old != new and self._others_by_second else None
        self.edited.emit(side_choices.going_by(self.setup, self.name, new))


class SideBetsEditor(QWidget):
    """Whoever takes `changed` calls `show_table` again."""

    changed = Signal(object)  # the setup, with other side bets in its rules or another side plan

    def __init__(self, own: OwnItems) -> None:
        super().__init__()
        self.boxes: dict[str, SideBetBox] = {}
        self.add, self.menu, self.jobs = button("Add a side bet"), QMenu(self), Jobs(self)
        self._own = own
        self._shown: tuple[Table, Purse | None] | None = None
        self._is_edited = False  # merely looking at a table must not change its plan
        self._following: set[str] = set()  # the bets that had their safe stakes when they were last edited here
        self._column = QVBoxLayout(self)
        self._column.setContentsMargins(0, 0, 0, 0)
        self._column.addLayout(in_a_row(self.add))
        self.add.clicked.connect(self._offer_bets)

    @property
    def _setup(self) -> Setup:
        assert self._shown
        return self._shown[0].setup

    def show_table(self, table: Table, purse: Purse | None) -> None:
        """The advice waits for the purse."""
        before, self._shown = self._shown, (table, purse)
        names = side_choices.listed_bets(table.setup)
        self._keep_boxes(names)
        counts = side_choices.second_counts(table.setup, self._own.systems.all() if names else {})
        for box in self.boxes.values():
            box.show_setup(table.setup, counts)
        self.add.setVisible(bool(side_choices.unlisted_bets(table.setup)))
        if before == self._shown:
            return
        self._is_edited |= before is not None and before[0].setup != table.setup
        self.jobs.cancel()
        if names and purse:
            self.jobs.add(partial(_advice, table, names, purse), partial(self._take_advice, purse), self._fail)

    def show_wins(self, wins: Mapping[str, str]) -> None:
        for name, box in self.boxes.items():
            _say(box.win, wins.get(name, ""))

    def _keep_boxes(self, names: list[str]) -> None:
        if names == list(self.boxes):
            return
        for name in self.boxes.keys() - set(names):
            box = self.boxes.pop(name)
            if box.isAncestorOf(QApplication.focusWidget() or self):
                self.add.show()
                self.add.setFocus()
            box.hide()
            box.deleteLater()
        self.boxes = {name: self.boxes.get(name) or self._new_box(name) for name in names}
        # Qt can only put a control after another, so the button first marks the place and then goes to the end.
        last: QWidget = self.add
        for place, box in enumerate(self.boxes.values()):
            self._column.insertWidget(place, box)
            tab_after(last, box)
            last = box.pay_table.limit if box.pay_table else box.count
        if self.boxes:
            self.setTabOrder(last, self.add)

    def _new_box(self, name: str) -> SideBetBox:
        box = SideBetBox(name, self._setup)
        box.edited.connect(self._edit)
        return box

    def _edit(self, setup: Setup) -> None:
        self._following = {
            name
            for name, box in self.boxes.items()
            if box.staked == setup.sides.stake_on(name)
            and (name in self._following or (box.staked and box.advice and box.staked == box.advice.safe))
        }
        self.changed.emit(setup)

    def _offer_bets(self) -> None:
        self.menu.clear()
        for name in side_choices.unlisted_bets(self._setup):
            if name == INSURANCE_BET:
                self.menu.addSeparator()
            title = "Insurance, by a second count" if name == INSURANCE_BET else bet_title(name)
            self.menu.addAction(title, partial(self._add, name))
        self.menu.popup(self.add.mapToGlobal(self.add.rect().bottomLeft()))

    def _add(self, name: str) -> None:
        self.changed.emit(side_choices.with_bet(self._setup, name))
        if box := self.boxes.get(name):
            box.count.setFocus() if box.pay_table is None else box.fold.head.setFocus()
            reveal(box)

    def _take_advice(self, purse: Purse, found: Mapping[str, SideAdvice]) -> None:
        """A bet that pays joins the plan. A stake that was the safe one follows an edit of the prizes or the count."""
        setup = self._setup
        for name, advice in found.items():
            box = self.boxes[name]
            is_new = box.advice is None or box.advice.verdict != advice.verdict
            box.show_advice(advice, purse)
            if is_new and self._is_edited and box.isAncestorOf(QApplication.focusWidget() or self):
                reveal(box, QApplication.focusWidget() or box)
                announce(box.verdict, advice.verdict)
            if self._is_edited and (box.staked is None or name in self._following):
                setup = side_choices.with_stake(setup, name, advice.safe if advice.joins else None)
        self._following = set()
        if setup != self._setup:
            self.changed.emit(setup)

    def _fail(self, why: str) -> None:
        for box in self.boxes.values():
            box.verdict.setText(f"✗ {not_worked_out(why)}")
            set_role(box.verdict, "bad")


def _advice(table: Table, names: list[str], purse: Purse, progress: Progress) -> dict[str, SideAdvice]:
    found = {}
    for place, name in enumerate(names):
        progress(place / len(names))
        found[name] = advise(table, name, purse)
    return found
