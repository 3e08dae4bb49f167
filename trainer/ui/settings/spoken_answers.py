"""Settings: the microphone, and the folder of the speech model."""

from pathlib import Path

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QCheckBox, QFileDialog

from trainer.audio.hearing.model import has_library
from trainer.ui.microphone import MicrophoneSwitch
from trainer.ui.settings.sheet import from_the_left
from trainer.ui.widgets import Panel, button, label, set_role

_ABOUT = "It listens only during a run, and keeps no sound. F9 turns it on and off there."


class SpokenAnswers(Panel):
    def __init__(self, switch: MicrophoneSwitch) -> None:
        super().__init__("Spoken answers")
        self._switch = switch
        self.listens, self.about, self.folder = QCheckBox("Use the microphone"), label("", "muted"), label("", "muted")
        self.choose, self.forget = button("Choose the model's folder…"), button("Use the usual model")
        self.listens.clicked.connect(switch.turn)
        self.choose.clicked.connect(self._choose)
        self.forget.clicked.connect(lambda: switch.choose_model(None))
        switch.changed.connect(self.refresh)
        for each in (self.listens, self.about, self.folder, from_the_left(self.choose, self.forget)):
            self.body.addWidget(each)
        self.refresh()

    def refresh(self) -> None:
        switch = self._switch
        obstacle, folder = switch.obstacle, switch.model_folder
        self.listens.setChecked(switch.is_on)
        self.listens.setVisible(not obstacle)
        self.about.setText(obstacle or _ABOUT)
        set_role(self.about, "warn" if folder and obstacle else "muted")
        self.folder.setText(f"The model is read from {folder}." if folder and not obstacle else "")
        self.folder.setVisible(bool(self.folder.text()))
        self.choose.setVisible(folder is None and has_library())
        self.forget.setVisible(folder is not None)

    def showEvent(self, event: QShowEvent) -> None:
        self.refresh()  # it may have been installed meanwhile

    def _choose(self) -> None:
        if name := QFileDialog.getExistingDirectory(self, "The folder of the speech model"):
            self._switch.choose_model(Path(name))
