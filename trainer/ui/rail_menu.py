"""The menu at the foot of the rail. It is built each time that it opens, and so shows how things stand."""

from PySide6.QtCore import QPoint
from PySide6.QtWidgets import QMenu, QWidget

from trainer.ui.context import Context


class RailMenu(QMenu):
    def __init__(self, entry: QWidget, context: Context) -> None:
        super().__init__(entry.window())
        self._entry = entry
        self.setAccessibleName("Menu")
        self.aboutToHide.connect(self.deleteLater)
        is_full = entry.window().isFullScreen()
        self.keys = self.addAction("List the keys\t?")
        self.full_screen = self.addAction("Leave full screen\tF11" if is_full else "Full screen\tF11")
        self.full_screen.triggered.connect(lambda: context.navigator.full_screen_wanted.emit(not is_full))
        self.addSeparator()
        self.mute = self.addAction("Mute the sound\tF8" if context.settings.sound.gain else "Turn the sound on\tF8")
        self.mute.triggered.connect(context.sound.toggle_mute)
        self.sound_settings = self.addAction("Volume and voice…")
        self.addSeparator()
        self.profiles = self.addAction("Profiles…")

    def open(self) -> None:
        """Beside its entry, and upward, since that lies at the foot of the window."""
        corner = QPoint(self._entry.width(), self._entry.height() - self.sizeHint().height())
        self.popup(self._entry.mapToGlobal(corner))
        if self._entry.hasFocus():
            self.setActiveAction(self.keys)
