"""What each thing is worth to the user, in money an hour."""

from functools import partial

from PySide6.QtCore import Qt

from trainer.lab.bench import Lab
from trainer.lab.gains import HEADINGS, INDICES, PricedChange, gains
from trainer.profile.choices import IndexChoices
from trainer.ui.help_mark import HelpMark, with_help
from trainer.ui.lab.figures import gain_row, gain_rows
from trainer.ui.lab.tab import AskingTab
from trainer.ui.widgets import button, label

_METHOD = (
    "Each line deals your table twice from the same shuffles, once with the thing and once without it. "
    "All else stays as it is, so the lines do not simply add up.\n\n"
    "“Within its error” means that the figure is less than twice its ±, and could be luck."
)


class GainsTab(AskingTab):
    def __init__(self, lab: Lab) -> None:
        super().__init__(lab)
        self._next_index: PricedChange | None = None
        self.learn, self.learned = button("Add the next index to my list"), label("", "good")
        self.learn.clicked.connect(self._learn)
        self.body.addWidget(with_help(self.verdict, HelpMark("how these are found", _METHOD)))
        self.judge("This is what each thing adds to an hour of perfect play.")
        self.groups = {heading: gain_rows(heading) for heading in HEADINGS}
        for group in self.groups.values():
            self.body.addWidget(group)
        self.groups[INDICES].body.addWidget(self.learn, alignment=Qt.AlignmentFlag.AlignLeft)
        self.groups[INDICES].body.addWidget(self.learned)
        self.learned.hide()
        self.body.addStretch(1)

    def follow_trial(self) -> None:
        table = self.lab.trial
        if not self.refuses(table):
            self.ask(table, partial(gains, table))

    def rest(self) -> None:
        super().rest()
        self.learned.hide()

    def show_answer(self, parts: list[tuple[str, PricedChange]]) -> None:
        for heading, group in self.groups.items():
            group.show_rows([gain_row(gain) for under, gain in parts if under == heading])
        self._next_index = next((gain for _, gain in parts if gain.keys), None)
        self.learn.setVisible(bool(self._next_index) and self.lab.trial.setup == self.lab.settings.setup)

    def _learn(self) -> None:
        index = self._next_index
        assert index
        IndexChoices(self.lab.settings).tick(index.keys)
        self.learned.setText(f"✓ You now play the index for {index.hand}. You can untick it in Charts.")
        self.learned.show()
        self.lab.follow_settings()
        self.edited.emit()
