from PySide6.QtCore import Qt, qVersion
from PySide6.QtWidgets import QApplication

from trainer import __version__
from trainer.ui.about import AboutDialog
from trainer.ui.pages import Page


def test_the_keyboard_opens_and_closes_it(player, qtbot):
    player.window.go(Page.SETTINGS)
    player.press(Qt.Key.Key_Backtab)
    player.press(Qt.Key.Key_Return)
    box = player.window.findChild(AboutDialog)
    assert box.isVisible()
    assert box.version.text() == f"Version {__version__}"
    with qtbot.waitSignal(box.finished):
        qtbot.keyClick(box.focusWidget(), Qt.Key.Key_Return)


def test_the_mouse_opens_it_and_copies_the_versions(player, qtbot):
    player.window.go(Page.SETTINGS)
    qtbot.mouseClick(player.window.page(Page.SETTINGS).about, Qt.MouseButton.LeftButton)
    box = player.window.findChild(AboutDialog)
    qtbot.mouseClick(box.copy_button, Qt.MouseButton.LeftButton)
    copied = QApplication.clipboard().text()
    assert copied.startswith(f"Countroom {__version__}\n")
    assert f"Qt {qVersion()}" in copied
    assert box.isVisible()
    box.close()
