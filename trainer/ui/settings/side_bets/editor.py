"""The list of a table's side bets, which has their advice worked out."""

from collections.abc import Mapping
from functools import partial

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QApplication,
    QMenu,
    QVBoxLayout,
    QWidget,
)

from trainer.counting.derived import Progress
from trainer.counting.sides import INSURANCE_BET, bet_title
from trainer.library.setup import Setup
from trainer.library.side_advice import Purse, SideAdvice, advise
from trainer.library.table import Table
from trainer.profile import side_choices
from trainer.profile.own_items import OwnItems
from trainer.ui.announcing import announce
from trainer.ui.jobs import Jobs, not_worked_out
from trainer.ui.settings.side_bets.box import SideBetBox
from trainer.ui.settings.side_bets.part import say_or_hide
from trainer.ui.widgets import button, in_a_row, reveal, set_role, tab_after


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
            say_or_hide(box.win, wins.get(name, ""))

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
