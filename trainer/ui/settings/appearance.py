"""Settings: the theme, the text size, motion and full screen."""

from PySide6.QtWidgets import QCheckBox, QWidget

from trainer.ui.columns import Columns, stacked
from trainer.ui.context import Context
from trainer.ui.form import OptionsForm
from trainer.ui.help_mark import helped
from trainer.ui.settings.sheet import lay_out, panel_of

_FULL_SCREEN = "Countroom fills the whole screen, and the cards grow with it. F11 turns this on and off from any page."


class AppearanceSettings(QWidget):
    def __init__(self, context: Context) -> None:
        super().__init__()
        self._context = context
        self.form = OptionsForm(context.settings.appearance)
        self.full_screen = QCheckBox("Full screen")
        self.form.changed.connect(context.settings.set_appearance)
        self.full_screen.clicked.connect(self._ask_for_full_screen)
        context.navigator.full_screen_changed.connect(self.full_screen.setChecked)
        look = panel_of("Colours and text", self.form)
        window = panel_of("Window", helped(self.full_screen, "Full screen", _FULL_SCREEN))
        lay_out(self, Columns([stacked(look), stacked(window)]))

    def refresh(self) -> None:
        self.form.set_value(self._context.settings.appearance)
        self.full_screen.setChecked(self.window().isFullScreen())

    def _ask_for_full_screen(self) -> None:
        self._context.navigator.full_screen_wanted.emit(self.full_screen.isChecked())
