import pytest
from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QApplication, QLineEdit

from tests.history.answers import answer
from tests.history.harm import fill, from_the_future, stored
from tests.ui.test_rail import choose_in_menu
from trainer.cli import main
from trainer.history.buffered import BufferedStore
from trainer.history.store import Store
from trainer.profile.people import Profiles
from trainer.profile.settings import Settings
from trainer.ui.context import Context
from trainer.ui.files.dialog import Dialog
from trainer.ui.pages import Page
from trainer.ui.window import Window


def profiles_tab(window):
    choose_in_menu(window, "profiles")
    return window.page(Page.SETTINGS).profiles


def name_it(tab, button, name):
    button.click()
    dialog = next(each for each in tab.findChildren(Dialog) if each.isVisible())
    dialog.findChild(QLineEdit).setText(name)
    dialog.ok.click()
    return dialog


@pytest.mark.parametrize(("button", "decks"), [("afresh", 8), ("add", 6)])
def test_a_new_profile_starts_empty_and_leaves_the_old_history(player, button, decks):
    context = player.context
    context.store.add(answer())
    context.settings.set_setup(context.settings.setup.with_values({"decks": 8}))
    tab = profiles_tab(player.window)
    name_it(tab, getattr(tab, button), "Again")
    new = context.profiles.wanted
    assert (new.name, stored(new.folder), stored(context.store.folder)) == ("Again", 0, 1)
    with Store(new.folder) as store:
        assert Settings(store).setup.rules.decks == decks


def test_the_name_in_use_is_in_sight_and_an_error_does_not_clip_its_field(player):
    player.context.profiles.create("W" * 40)
    tab = profiles_tab(player.window)
    dialog = name_it(tab, tab.rename, "w" * 40)
    player.qtbot.wait(10)
    field = dialog.findChild(QLineEdit)
    assert dialog.problem.isVisible()
    assert field.visibleRegion().boundingRect().height() >= field.sizeHint().height()
    assert dialog.problem.height() >= dialog.problem.heightForWidth(dialog.problem.width())
    field.setText("Ann & <b>")
    player.qtbot.keyClick(field, Qt.Key.Key_Return)
    assert player.window.rail.menu_button.title == "Ann & <b>"


def test_switching_waits_for_unsaved_answers(qtbot, tmp_path):
    fill(tmp_path, [1])
    from_the_future(tmp_path)
    with BufferedStore(tmp_path) as store:
        context = Context.of(store)
        ann = context.profiles.create("Ann")
        window = Window(context)
        window.show()
        store.add(answer(2))
        window.switch_profile(ann)
        assert (window.isVisible(), context.profiles.wanted, context.profiles.last_used()) == (True, None, tmp_path)
        window.notices.save_elsewhere(tmp_path / "rescue.countroom")
        window.switch_profile(ann)
        assert (window.isVisible(), context.profiles.wanted) == (False, ann)


def test_a_switch_opens_the_other_history_and_the_next_launch_returns_to_it(qapp, tmp_path):
    ann, seen = Profiles(tmp_path).create("Ann"), []

    def look():
        windows = [each for each in QApplication.topLevelWidgets() if isinstance(each, Window) and each.isVisible()]
        for window in windows:
            seen.append(window.context.store.folder)
            if len(seen) == 1:
                window.switch_profile(ann)
            else:
                window.close()

    timer = QTimer(interval=10, timeout=look)
    timer.start()
    for command in ([], [], ["drill", "tags"]):
        assert main([*command, "--data-dir", str(tmp_path)]) == 0
    timer.stop()
    assert seen == [tmp_path, ann.folder, ann.folder, tmp_path]
