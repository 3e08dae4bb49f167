"""A form for a few of the Lab's options, which saves them as they change."""

from dataclasses import replace

from PySide6.QtWidgets import QSpinBox

from trainer.base.options import options_of
from trainer.profile.options import LabOptions
from trainer.profile.settings import Settings
from trainer.ui.form import OptionsForm


class LabOptionsForm(OptionsForm):
    def __init__(self, settings: Settings, *keys: str) -> None:
        super().__init__(settings.lab_options, skip=options_of(LabOptions).keys() - set(keys))
        self._settings = settings
        for control in self.controls.values():
            if isinstance(control, QSpinBox):
                control.setMinimumWidth(100)  # a spin box would ask for room for its longest value
        self.changed.connect(self._save)

    def follow_settings(self) -> None:
        if self.value != self._settings.lab_options:
            self.set_value(self._settings.lab_options)

    def _save(self, edited: LabOptions) -> None:
        own = {key: getattr(edited, key) for key in self.controls}
        self._settings.set_lab_options(replace(self._settings.lab_options, **own))
