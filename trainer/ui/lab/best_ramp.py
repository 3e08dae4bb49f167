"""A ramp for the user's bankroll and constraints, what each of those costs, and the button that adopts it."""

from collections.abc import Iterator
from dataclasses import replace
from functools import partial
from typing import Any

from PySide6.QtCore import Qt

from trainer.base.errors import InputError
from trainer.base.money import estimate_text, margin_text
from trainer.base.numbers import signed
from trainer.base.words import nothing_changed, sentences
from trainer.counting.ramp import Ramp
from trainer.lab import in_force, words
from trainer.lab.bench import Lab
from trainer.lab.best_plan import BestPlan, plan_and_costs
from trainer.lab.gains import PricedChange
from trainer.library import table_words
from trainer.library.table import Table
from trainer.pricing.price import Price, Priced
from trainer.simulation.proposal import Outlook, Terms
from trainer.ui.columns import Columns, stacked
from trainer.ui.fold import Fold
from trainer.ui.lab.figures import FigureRow, FigureRows, gain_row, gain_rows
from trainer.ui.lab.hands import HandsEditor
from trainer.ui.lab.side import side_panel
from trainer.ui.lab.tab import AskingTab
from trainer.ui.tile import Tile
from trainer.ui.widgets import button, label


def _question(
    mine: Table, constrained: Table, terms: Terms, price: Price
) -> Iterator[tuple[Priced, BestPlan] | PricedChange]:
    for part in plan_and_costs(constrained, terms, price):
        yield (price(mine), part) if isinstance(part, BestPlan) else part


class BestRampTab(AskingTab):
    needs_money = True

    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self.plan: BestPlan | None = None
        self.form = self.options_form("risk", "top_bet", "may_leave", "sit_out")
        self.hands = HandsEditor(lab.trial)
        self.hands.changed.connect(self.edited)
        self.fold = Fold("Your constraints", self.form, self.hands)
        self.controls = side_panel("Your constraints", self.fold)
        self.proposed, self.mine = Tile("The best ramp"), Tile("Your plan")
        self.bets, self.costs = FigureRows("The bets", ["Bet"], [12, 0]), gain_rows("Your constraints")
        self.adopt, self.news = button("", primary=True), label("", "note")
        self.adopt.clicked.connect(self._adopt)
        self.bets.body.addWidget(self.adopt, alignment=Qt.AlignmentFlag.AlignLeft)
        self.bets.body.addWidget(self.news)
        self.news.hide()
        self.body.addWidget(Columns([self.proposed, self.mine]))
        self.body.addWidget(label("Each is the win in an hour of perfect play.", "help"))
        self.body.addWidget(Columns([stacked(self.bets), stacked(self.costs)]))
        self.body.addStretch(1)

    def show_controls(self) -> None:
        super().show_controls()
        rules = self.lab.trial.setup.rules
        self.hands.follow(self.lab.trial)
        self.form.set_surroundings(rules=rules)

    def follow_trial(self) -> None:
        mine = self.lab.trial
        asked = mine, replace(mine, betting=self.hands.laid_over(mine.betting)), self.lab.terms
        self.fold.say(in_force.constraints(self.lab.options, mine, asked[1].betting.ramp))
        if not self.refuses(asked[1].with_ramp(Ramp())):
            self.ask(asked, partial(_question, *asked))
        self._show_adopt()

    def show_answer(self, parts: list[Any]) -> None:
        (mine, plan), *gains = parts
        self.plan, terms = plan, self.lab.terms
        verdict, role = words.outlook(plan, terms)
        self.judge(sentences(verdict, words.beside_own(plan, mine, terms)), role)
        for tile, priced in ((self.proposed, plan.priced), (self.mine, mine)):
            if priced.table.deals_to_nobody:
                tile.say("Nothing", "It sits out, and nobody else is at the table.")
                continue
            risk = words.chance(priced.walk(terms.bankroll).lifetime_ruin)
            detail = sentences(
                f"Its risk of ruin is {risk}, and its SCORE is {priced.figures.score:.1f}.",
                f"It changes tables {words.moves(priced.hour)} times an hour." if priced.hour.moves else "",
            )
            tile.say(estimate_text(priced.win.mean, signed=True), detail, margin_text(priced.win.error))
        table = plan.priced.table
        rows = table_words.steps(table)
        rows += [(title, signed(count)) for title, count in table.betting.tactics.counts.items()]
        if terms.may_leave and table.betting.tactics.leave_below is None:
            rows.append(("Leave", "Never"))
        wins = plan.outlook in (Outlook.GOOD, Outlook.SHORT)
        self.bets.title.setText(table.setup.system.count_name.capitalize())
        self.bets.show_rows([FigureRow(counts, "", [bet]) for counts, bet in rows if wins])
        self.costs.show_rows([gain_row(gain) for gain in gains])
        self._show_adopt()

    def _show_adopt(self) -> None:
        if self.plan:
            adopted = self.plan.priced.table.betting == self.lab.settings.betting and not self.lab.on_trial
            same_table = self.lab.trial.setup == self.lab.settings.setup
            offer = "Train this ramp" if same_table else "Train ramp and table"
            self.adopt.setText("✓ This is your ramp" if adopted else offer)
            self.adopt.setVisible(self.plan.outlook is Outlook.GOOD)
            self.adopt.setEnabled(not adopted)

    def _adopt(self) -> None:
        assert self.plan
        self.lab.trial = replace(self.lab.trial, betting=self.plan.priced.table.betting)
        try:
            news = self.lab.adopt()
        except InputError as error:
            news = nothing_changed(error)
        self.news.setText(news)
        self.news.setVisible(bool(news))
        self.edited.emit()
