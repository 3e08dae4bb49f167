"""One side bet: what it is worth, the stake on it, and the count that it goes by."""

from collections.abc import Mapping
from fractions import Fraction

from PySide6.QtCore import QSignalBlocker, Qt
from PySide6.QtWidgets import (
    QCheckBox,
    QHBoxLayout,
    QLabel,
    QVBoxLayout,
)

from trainer.base.money import editable_text, money_text
from trainer.base.words import listed, sentences
from trainer.counting.sides import INSURANCE_BET, bet_title
from trainer.counting.system import System
from trainer.game.side_bets import SideOffer, prize_text
from trainer.library.setup import Setup
from trainer.library.side_advice import Purse, SideAdvice, about_stake, why_stake
from trainer.profile import side_choices
from trainer.ui.fold import Fold
from trainer.ui.glossary.terms import explained
from trainer.ui.picker import Picker
from trainer.ui.settings.side_bets.part import EditorPart, number_field, say_or_hide
from trainer.ui.settings.side_bets.pay_table import PayTable
from trainer.ui.widgets import button, in_a_row, label, set_role

_MAIN = ""  # in the list of counts


def _terms(offer: SideOffer) -> str:
    prizes = list(map(prize_text, offer.prizes))
    return (
        f"It pays {listed(prizes[:1] if len(set(prizes)) == 1 else prizes)} to 1, on up to {money_text(offer.limit)}."
    )


class SideBetBox(EditorPart):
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
        self.wanted, self.stake = QCheckBox("I bet it then, for"), number_field(f"Stake on {title}")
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
        say_or_hide(self.edge, advice.edge)
        self.verdict.setText(advice.verdict)
        set_role(self.verdict, "")
        for each in (self.wanted, self.stake):
            each.setVisible(advice.pays and bool(self.pay_table))
        risky = about_stake(advice, self.staked or Fraction(0), purse) if self.pay_table else ""
        offer = self.setup.rules.side_offers.get(self.name)
        say_or_hide(
            self.about_stake, why_stake(advice, self.staked, offer.limit, purse) if offer and self.staked else ""
        )
        others = listed(self._others_by_second)
        shared = moved = ""
        if others and self.name in plan.by_second:
            shared = f"You keep one second count, which serves {others} too."
            if self._replaced and plan.second == self._replaced[1]:
                shared, moved = (
                    "",
                    f"You keep one second count, so this has replaced {self._replaced[0].title} for {others}.",
                )
        say_or_hide(self.warning, sentences(advice.doubt, risky, moved))
        say_or_hide(self.about_count, sentences(advice.about_count, shared))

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
