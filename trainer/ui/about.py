"""The About box: which Countroom this is, and what it runs on."""

import platform

from PySide6.QtCore import QSysInfo, Qt, qVersion
from PySide6.QtGui import QIcon
from PySide6.QtWidgets import QApplication, QDialog, QHBoxLayout, QLabel, QVBoxLayout, QWidget

from trainer import __version__
from trainer.base.folders import resource
from trainer.ui.widgets import button, label

_PURPOSE = (
    "This trainer for blackjack card counters uses no network, so your history stays on this computer. "
    "It is free under the MIT licence, and uses Qt under the LGPL."
)
_ICON_LINES, _TEXT_LINES = 5, 25  # their widths, in lines of text


class AboutDialog(QDialog):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent)
        self.setWindowTitle("About Countroom")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        self.version = label(f"Version {__version__}", "heading")
        self.details = label(_what_it_runs_on(), "help")
        self.copy_button = button("Copy details")
        self.copy_button.setAutoDefault(False)
        self.copy_button.clicked.connect(self._copy)
        self.close_button = button("Close", primary=True)
        self.close_button.clicked.connect(self.accept)
        self._lay_out()
        self.close_button.setFocus()

    def _lay_out(self) -> None:
        line = self.fontMetrics().height()
        icon = QLabel()
        icon.setPixmap(QIcon(str(resource("icon.svg"))).pixmap(_ICON_LINES * line))
        purpose = label(_PURPOSE)
        purpose.setFixedWidth(_TEXT_LINES * line)
        purpose.setFixedHeight(purpose.heightForWidth(purpose.width()))
        buttons = QHBoxLayout()
        buttons.setSpacing(8)
        buttons.addStretch()
        buttons.addWidget(self.copy_button)
        buttons.addWidget(self.close_button)
        words = QVBoxLayout()
        words.setSpacing(0)
        words.addWidget(label("Countroom", "title"))
        for part, gap in ((self.version, 14), (purpose, 10), (self.details, 22)):
            words.addWidget(part)
            words.addSpacing(gap)
        words.addLayout(buttons)
        columns = QHBoxLayout(self)
        columns.setContentsMargins(24, 24, 24, 20)
        columns.setSpacing(20)
        columns.setSizeConstraint(QHBoxLayout.SizeConstraint.SetFixedSize)
        columns.addWidget(icon, 0, Qt.AlignmentFlag.AlignTop)
        columns.addLayout(words)

    def _copy(self) -> None:
        QApplication.clipboard().setText(f"Countroom {__version__}\n{self.details.text()}")
        self.copy_button.setMinimumWidth(self.copy_button.width())
        self.copy_button.setText("✓ Copied")


def _what_it_runs_on() -> str:
    system = f"{QSysInfo.prettyProductName()}, {QSysInfo.currentCpuArchitecture()}"
    return f"Python {platform.python_version()} and Qt {qVersion()}\n{system}"
