"""Settings: the rules of the table."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.game.rules import DEALING, GAME, SEATING, Rules
from trainer.session.profile import Profile
from trainer.storage import catalog
from trainer.ui.form import OptionsForm
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel

CUSTOM = ""


class GameSettings(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self.preset = Picker("Preset")
        self.preset.picked.connect(self._choose_preset)
        self.forms = {group: OptionsForm(profile.setup.rules, group) for group in (GAME, DEALING, SEATING)}
        top = Panel("Preset")
        top.body.addWidget(self.preset)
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

    def _choose_preset(self, name: str) -> None:
        if name != CUSTOM:
            self._profile.set_setup(self._profile.setup.with_game(name))

    def _edit(self, rules: Rules) -> None:
        self._profile.set_setup(replace(self._profile.setup, rules=rules))
