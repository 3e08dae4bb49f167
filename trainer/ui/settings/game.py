"""Settings: the rules of the table."""

from dataclasses import replace
from functools import partial

from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.counting.derived import Basics
from trainer.game.rules import DEALING, GAME, SEATING, Rules
from trainer.session import analyses, charts
from trainer.session.profile import Profile
from trainer.storage import catalog
from trainer.ui.form import OptionsForm
from trainer.ui.jobs import Jobs
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel, label

CUSTOM = ""


class GameSettings(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self.preset = Picker("Preset")
        self.preset.picked.connect(self._choose_preset)
        self.forms = {group: OptionsForm(profile.setup.rules, group) for group in (GAME, DEALING, SEATING)}
        self.edge, self.jobs = label("", "heading"), Jobs(self)
        top, row = Panel(), QGridLayout()
        row.setHorizontalSpacing(24)
        row.addWidget(label("Preset", "heading"), 0, 0)
        row.addWidget(self.preset, 1, 0)
        row.addWidget(self.edge, 0, 1)
        row.addWidget(label("Off the top of a full shoe, with the best play and no count.", "muted"), 1, 1)
        row.setColumnStretch(0, 1)
        row.setColumnStretch(1, 1)
        top.body.addLayout(row)
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 12, 0, 0)
        grid.setSpacing(12)
        grid.addWidget(top, 0, 0, 1, 2)
        for group, place in {GAME: (1, 0, 2, 1), DEALING: (1, 1, 1, 1), SEATING: (2, 1, 1, 1)}.items():
            panel = Panel(group)
            panel.body.addWidget(self.forms[group])
            self.forms[group].changed.connect(self._edit)
            grid.addWidget(panel, *place)
        grid.setColumnStretch(0, 1)
        grid.setColumnStretch(1, 1)
        grid.setRowStretch(3, 1)

    def refresh(self) -> None:
        setup = self._profile.setup
        choices = {name: preset.title for name, preset in catalog.presets().items()}
        preset = setup.preset
        self.preset.offer(choices if preset else {**choices, CUSTOM: "Your own rules"}, preset or CUSTOM)
        for form in self.forms.values():
            form.set_value(setup.rules)
        if known := analyses.known_basics(setup.rules):
            self._show_edge(known)
        else:
            self.edge.setText("House edge: working it out…")
            self.jobs.replace(partial(analyses.basics, setup.rules), self._show_edge, self.edge.setText)

    def _show_edge(self, basics: Basics) -> None:
        edge = basics.house_edge
        self.edge.setText(f"{'House' if edge >= 0 else 'Player'} edge {abs(edge):.2f}%")
        # By the time the user sits down, the indices are ready too.
        self.jobs.replace(partial(charts.prepare, self._profile.setup), lambda _: None, self.edge.setText)

    def _choose_preset(self, name: str) -> None:
        if name != CUSTOM:
            self._profile.set_setup(self._profile.setup.with_game(name))

    def _edit(self, rules: Rules) -> None:
        self._profile.set_setup(replace(self._profile.setup, rules=rules))
