"""A ramp for the user's bankroll, and the button that adopts it."""

from functools import partial

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QAbstractItemView, QHeaderView, QTableWidget, QTableWidgetItem

from trainer.game.rules import Rules
from trainer.lab import words as words
from trainer.lab.bench import Lab
from trainer.simulation.proposal import Outlook, Proposal, Terms, propose, walk_of
from trainer.simulation.results import Results
from trainer.ui.columns import Columns
from trainer.ui.jobs import Jobs
from trainer.ui.lab.parts import LabTab, Tile, form_for
from trainer.ui.widgets import button, label, takes_spare_height

_INVITATION = (
    "How should you bet?\n\nPress Run to find the ramp that wins most for your bankroll and the risk you accept."
)
_KEEPS_PLAN = "The best ramp keeps the hands and the leaving count of the plan under Worth."
_WITHOUT_COVER = (
    "Both figures leave out your cover, which changes the win and the risk. "
    "To price this ramp with cover, train it and run again under Worth."
)


class BestRampTab(LabTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab, "Your money and limits", _INVITATION)
        self.jobs = Jobs(self)
        self.proposal: Proposal | None = None
        self._asked: tuple[Results, Terms] | None = None
        self.form = self.add_options("bankroll", "risk", "spread", "sit_out")
        self.limits = form_for(lab.settings.setup.rules, "table_min", "table_max")
        self.limits.changed.connect(self._set_limits)
        self.side.body.addWidget(self.limits)
        self.side.body.addWidget(label("Changing these limits also changes your table in Settings.", "help"))
        self.side.body.addWidget(label(_KEEPS_PLAN, "help"))
        self.side.body.addStretch(1)
        self.proposed = Tile("The best ramp", "The ramp below wins this much an hour.")
        self.mine = Tile("Your ramp", "The ramp that you train now wins this much an hour.")
        self.table, self.adopt = QTableWidget(0, 2), button("", primary=True)
        self.table.setAccessibleName("The proposed bets")
        self.table.setEditTriggers(QAbstractItemView.EditTrigger.NoEditTriggers)
        self.table.setSelectionBehavior(QAbstractItemView.SelectionBehavior.SelectRows)
        takes_spare_height(self.table, 160)
        self.table.setTabKeyNavigation(False)
        self.table.verticalHeader().hide()
        self.table.horizontalHeader().setSectionResizeMode(QHeaderView.ResizeMode.Stretch)
        self.adopt.clicked.connect(self._adopt)
        self.cover_note = label(_WITHOUT_COVER, "warn")
        self.body.addWidget(self.cover_note)
        self.body.addWidget(Columns([self.proposed, self.mine]))
        self.body.addWidget(self.table, 1)
        self.body.addWidget(self.adopt, alignment=Qt.AlignmentFlag.AlignLeft)
        self.body.addStretch()

    def show_controls(self) -> None:
        super().show_controls()
        if self.limits.value != self.lab.settings.setup.rules:
            self.limits.set_value(self.lab.settings.setup.rules)
        if not self.lab.results:
            self.jobs.cancel()
            self._asked = None
            self.adopt.setEnabled(False)

    def display(self) -> None:
        results, terms = self.lab.results, self.lab.terms
        if not results:
            self.jobs.cancel()
            self._asked = self.proposal = None
            self.show_findings(False)
        elif self._asked == (results, terms):
            self._show()
        elif not (self.jobs.busy and self._asked and self._asked[1] == terms):  # a run must not starve it
            self._asked = results, terms
            self.adopt.setEnabled(False)
            self.jobs.replace(partial(propose, results, terms), self._proposed)

    def _proposed(self, proposal: Proposal) -> None:
        self.proposal = proposal
        self._show()
        self.display()

    def _show(self) -> None:
        if self.jobs.busy or not self.lab.results or not self.proposal or not self._asked:
            return
        lab, proposal, (results, terms) = self.lab, self.proposal, self._asked
        pace, mine, good = lab.pace, lab.settings.betting, proposal.outlook is Outlook.GOOD
        self.show_findings(True)
        self.judge(*words.outlook(proposal, terms, pace))
        for widget in (self.proposed, self.mine, self.table):
            widget.setVisible(good or proposal.outlook is Outlook.SHORT)
        self.adopt.setVisible(good)
        self.cover_note.setVisible(results.covered_ramp is not None)
        own = results.without_cover().priced(lab.own_placed)
        for tile, figures, unit in (
            (self.proposed, proposal.figures, proposal.unit),
            (self.mine, own, mine.options.unit),
        ):
            walk = walk_of(figures, unit, terms.bankroll)
            detail = f"Its risk of ruin is {words.chance(walk.lifetime_ruin)}, and its SCORE is {figures.score:.1f}."
            error = words.amount(figures.standard_error * float(unit) * pace)
            tile.say(words.amount(walk.mean * pace, "+"), detail, error)
        if not lab.prices_own_plan:
            self.mine.say("Not priced", "This run dealt another plan. Go back to your own under Worth, and run again.")
        steps = words.steps(proposal.ramp, proposal.unit)
        self.table.setHorizontalHeaderLabels([words.count_name(lab.settings.setup).capitalize(), "Bet"])
        self.table.setRowCount(len(steps))
        for row, texts in enumerate(steps):
            for column, text in enumerate(texts):
                item = QTableWidgetItem(text)
                item.setTextAlignment(Qt.AlignmentFlag.AlignCenter)
                self.table.setItem(row, column, item)
        adopted = (mine.ramp, mine.options.unit, mine.tactics) == (proposal.ramp, proposal.unit, lab.betting.tactics)
        self.adopt.setText("✓ This is now your ramp" if adopted else "Train this ramp")
        self.adopt.setEnabled(good and not adopted)

    def _adopt(self) -> None:
        assert self.proposal
        self.lab.try_out(self.proposal.ramp, self.proposal.unit)
        self.lab.adopt()
        self.edited.emit()

    def _set_limits(self, rules: Rules) -> None:
        settings = self.lab.settings
        settings.set_setup(settings.setup.with_values({"table_min": rules.table_min, "table_max": rules.table_max}))
        self.edited.emit()
