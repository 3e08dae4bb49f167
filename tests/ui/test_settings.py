from PySide6.QtCore import Qt

from trainer.base.options import options_of
from trainer.counting.ramp import Ramp
from trainer.drills.table.play import TABLE
from trainer.ui.pages import Page


def tab(player, name):
    player.window.go(Page.SETTINGS)
    page = player.window.page(Page.SETTINGS)
    page.show_tab(getattr(page, name))
    return page


def enter(player, text):
    player.view.selectAll()
    player.qtbot.keyClicks(player.view, text)
    player.press(Qt.Key.Key_Tab)


def test_the_ramp_is_edited_by_keyboard_and_a_bad_one_is_not_saved(player):
    player.context.settings.set_ramp(Ramp.parse("0:1,2:4"))
    betting = tab(player, "betting").betting
    editor = betting.ramp
    editor.add.setFocus()
    player.space()
    enter(player, "5")
    enter(player, "12")
    assert str(player.context.settings.betting.ramp) == "0:1,2:4,5:12"
    player.press(Qt.Key.Key_Tab)
    assert player.view is editor.add
    for text, problem in (("x", "not a number"), ("2", "two bets")):
        editor.rows[0].level.setFocus()
        enter(player, text)
        assert problem in editor.problem.text()
        assert str(player.context.settings.betting.ramp) == "0:1,2:4,5:12"
    editor.rows[1].remove.setFocus()
    player.space()
    assert (str(player.context.settings.betting.ramp), editor.problem.isVisible()) == ("2:1,5:12", False)
    betting.usual.click()
    assert [row.units.text() for row in editor.rows] == ["1", "2", "4", "6", "8"]


def test_the_tables_panels_hold_every_option_and_keep_each_others_edits(player):
    forms = tab(player, "appearance").table.values()
    controls = {key: control for form in forms for key, control in form.controls.items()}
    assert controls.keys() == options_of(type(TABLE.options)).keys()
    controls["length"].setValue(7)
    controls["pace_ms"].setValue(300)
    options = player.context.settings.options(TABLE)
    assert (options.length, options.pace_ms) == (7, 300)
