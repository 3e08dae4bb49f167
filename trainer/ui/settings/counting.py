"""Settings: the system, the chart, the true count and how strictly to grade."""

from dataclasses import replace

from PySide6.QtWidgets import QGridLayout, QWidget

from trainer.counting.correlation import INSURANCE_EFFECTS, tag_correlation
from trainer.counting.system import System
from trainer.game.numbers import shown, signed
from trainer.session import charts
from trainer.session.profile import Profile
from trainer.storage import catalog
from trainer.storage.derived import effects_of_removal
from trainer.ui.form import OptionsForm
from trainer.ui.picker import Picker
from trainer.ui.widgets import Panel, label


class CountingSettings(QWidget):
    def __init__(self, profile: Profile) -> None:
        super().__init__()
        self._profile = profile
        self.system, self.chart = Picker("Count system"), Picker("Chart")
        self.tags, self.about, self.warning = label(""), label("", "muted"), label("", "warn")
        self.convention, self.leniency = OptionsForm(profile.setup.convention), OptionsForm(profile.leniency)
        self.system.picked.connect(lambda name: profile.set_setup(replace(profile.setup.with_system(name), chart="")))
        self.chart.picked.connect(profile.choose_chart)
        self.convention.changed.connect(lambda value: profile.set_setup(replace(profile.setup, convention=value)))
        self.leniency.changed.connect(profile.set_leniency)
        panels: dict[str, list[QWidget]] = {
            "Count system": [self.system, self.tags, self.about],
            "Chart": [self.chart, self.warning],
            "True count": [self.convention],
            "Grading": [self.leniency],
        }
        grid = QGridLayout(self)
        grid.setContentsMargins(0, 12, 0, 0)
        grid.setSpacing(12)
        for place, (title, widgets) in enumerate(panels.items()):
            panel = Panel(title)
            for widget in widgets:
                panel.body.addWidget(widget)
            panel.body.addStretch(1)
            grid.addWidget(panel, *divmod(place, 2))
            grid.setColumnStretch(place % 2, 1)
        grid.setRowStretch(2, 1)

    def refresh(self) -> None:
        setup = self._profile.setup
        self.system.offer({name: system.title for name, system in catalog.systems().items()}, setup.system.name)
        self.tags.setText(setup.system.legend())
        self.about.setText(f"{_about(setup.system, setup.rules.decks)} {_correlations(setup.system)}")
        self.chart.offer(*self._profile.chart_choices())
        self.warning.setText(self._profile.strategy().rounding_mismatch() if charts.is_ready(setup) else "")
        self.convention.set_value(setup.convention)


def _correlations(system: System) -> str:
    betting, insurance = (tag_correlation(system, each) for each in (effects_of_removal(), INSURANCE_EFFECTS))
    return f"Betting correlation {betting:.2f}, insurance correlation {insurance:.2f}."


def _about(system: System, decks: int) -> str:
    start = f"The count starts at {signed(system.initial_count(decks))}"
    if system.divisor is None:
        return f"{start}, and is used as it is: there is no true count."
    per = "deck" if system.divisor == 1 else f"{shown(system.divisor)} decks"
    aces = f" For bets, each surplus ace adds {shown(system.ace_adjustment)}." if system.ace_adjustment else ""
    return f"{start}; the true count is per {per}.{aces}"
