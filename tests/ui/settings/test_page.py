from dataclasses import replace
from fractions import Fraction

from PySide6.QtCore import QEvent, Qt
from PySide6.QtWidgets import QApplication

from tests.ui.looks import clipped, words
from trainer.counting.ramp import Ramp
from trainer.ui.pages import Page
from trainer.ui.window import SMALLEST


def tab(player, name):
    player.window.go(Page.SETTINGS)
    page = player.window.page(Page.SETTINGS)
    page.show_tab(getattr(page, name))
    return page


def enter(player, text):
    player.view.selectAll()
    player.qtbot.keyClicks(player.view, text)
    player.press(Qt.Key.Key_Tab)


def test_no_tab_lectures_or_cuts_its_words_off(player):
    player.window.resize(SMALLEST)
    page = tab(player, "game")
    for place in range(page.tabs.count()):
        page.tabs.setCurrentIndex(place)
        player.qtbot.wait(20)
        assert (len(words(page)) <= 180, clipped(page)) == (True, []), page.tabs.tabText(place)


def test_the_ramp_is_edited_by_keyboard_and_a_bad_one_is_not_saved(player):
    player.context.settings.set_ramp(Ramp.parse("0:1,2:4"))
    betting = tab(player, "betting").betting
    editor = betting.ramp
    editor.add.setFocus()
    player.space()
    enter(player, "5")
    enter(player, "$120")
    assert str(player.context.settings.betting.ramp) == "0:1,2:4,5:12"
    for _ in ("units", "hands", "remove"):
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
    assert [row.units.text() for row in editor.rows] == ["1", "2", "6", "8"]


def test_each_step_of_the_ramp_is_explained_in_todays_money_after_one_is_removed(player):
    settings, editor = player.context.settings, tab(player, "betting").betting.ramp
    editor.rows[-1].remove.click()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)
    settings.set_bet_options(replace(settings.betting.options, unit=Fraction(25)))
    assert all("2x$200" in row.bet.accessibleDescription() for row in editor.rows)


def test_hands_and_money_are_typed_as_counters_say_them(player):
    settings = player.context.settings
    settings.set_ramp(Ramp.parse("0:1,2:4"))
    betting = tab(player, "betting").betting
    top = betting.ramp.rows[1]
    for field, text, ramp, money in (
        (top.bet, "2x200", "0:1,2:2x20", "$200"),
        (top.units, "3 x $1,000", "0:1,2:3x100", "$1,000"),
        (top.units, "2x1,25", "0:1,2:2x1.25", "$12.50"),
        (top.hands, "4", "0:1,2:2x1.25", "$12.50"),
        (top.hands, " ", "0:1,2:1.25", "$12.50"),
    ):
        field.setFocus()
        enter(player, text)
        assert (str(settings.betting.ramp), top.bet.text()) == (ramp, money)


def test_a_trip_is_entered_and_chosen_again_from_a_heading(player):
    settings, trip = player.context.settings, tab(player, "betting").betting
    trip.to_rules.click()
    penetration = player.window.page(Page.SETTINGS).game.forms["Dealing"].controls["penetration"]
    penetration.setFocus()
    enter(player, "1.25 cut off")
    tab(player, "betting")
    trip.to_lab.click()
    lab = player.window.page(Page.LAB)
    lab.side.tactics.counts["leave_below"].setFocus()
    enter(player, "-1")
    lab.trial.adopt.click()
    tab(player, "betting")
    assert trip.tactics.text() == "You leave below −1. You use no cover."
    for field, text in (
        (trip.bankroll.controls["bankroll"], "$30,000"),
        (trip.options.controls["unit"], "$25"),
        (trip.ramp.rows[-1].bet, "2x200"),
        (trip.chooser.name, "Reno & back"),
    ):
        field.setFocus()
        enter(player, text)
    trip.chooser.save.click()
    plan = settings.betting
    assert (penetration.text(), settings.bankroll.amount) == ("4.75/6", 30000)
    assert (str(plan.ramp), plan.options.unit, plan.tactics.leave_below) == ("0:1,1:2,2:6,3:2x8", 25, -1)
    assert trip.bankroll.controls["bankroll"].text() == "$30,000"
    assert trip.stakes.text() == "Your ramp goes from $25 on one hand to $200 on each of 2 hands."
    player.window.go(Page.TABLE)
    picker = player.window.page(Page.TABLE).table_picker
    assert (picker.name.text(), picker.save.isVisible()) == ("Reno && back ▾", False)
    settings.set_ramp(None)
    assert picker.save.isVisible()
    picker.name.click()
    picker.menu.actions()[0].trigger()
    picker.menu.close()
    assert (settings.betting, picker.save.isVisible(), player.window.notices.news.isVisible()) == (plan, False, True)
    player.window.resize(1280, 800)
    player.qtbot.waitUntil(picker.others.buttons[0].isVisible)
    picker.others.buttons[0].click()
    assert (settings.betting.ramp.hands, picker.others.buttons[0].text()) == ((), "⇄ Reno && back")
    picker.others.buttons[0].click()
    assert settings.betting == plan
