from dataclasses import replace

from PySide6.QtCore import Qt

from trainer.drills.skills import Skill
from trainer.drills.table.check_out import DRILL as CHECK_OUT
from trainer.drills.table.levels import CASINO, FIRST_STEPS, LEARNING, PRACTICE
from trainer.drills.table.play import TABLE
from trainer.ui.practice.table import TablePage
from trainer.ui.settings.page import SettingsPage


def page_of(kind, player):
    page = kind(player.context)
    player.qtbot.addWidget(page)
    page.show()
    page.enter()
    return page


def test_a_level_is_chosen_by_key_or_mouse_and_keeps_the_shoe(player):
    player.set(TABLE, only_taught=True)
    table = page_of(TablePage, player)
    run = table.run
    assert (table.levels.level, table.levels.name.text(), run.aided) == (FIRST_STEPS, "First steps ▾", False)
    assert Skill.BET in run.practice.untaught
    assert not player.context.runs.start(CHECK_OUT).practice.untaught
    assert not player.context.runs.start(replace(TABLE, overrides={"only_taught": False})).practice.untaught
    assert table.levels.about.isVisible()
    table.press("V")
    assert (table.levels.level, run.aided) == (LEARNING, True)
    table.levels.choices[1].trigger()
    assert not table.levels.about.isVisible()
    assert table.levels.level is PRACTICE
    assert not run.practice.untaught
    settings = page_of(SettingsPage, player)
    player.qtbot.mouseClick(settings.levels.buttons[2], Qt.MouseButton.LeftButton)
    table.enter()
    assert table.levels.level is CASINO
    assert table.run is run
    assert run.practice.options.casino_dealing


def test_the_check_out_started_from_the_table_is_dealt_at_its_level(player):
    table = page_of(TablePage, player)
    table.levels.choices[2].trigger()
    with player.qtbot.waitSignal(player.context.navigator.drill_wanted) as wanted:
        table.check_out.trigger()
    run = player.context.runs.start(wanted.args[0])
    options = run.practice.options
    assert (run.drill.name, options.casino_dealing, options.show_totals) == (CHECK_OUT.name, True, False)


def test_the_check_out_first_shows_the_plan_that_it_grades_by(player):
    player.window.open_drill(CHECK_OUT)
    picture = player.view.stage.picture
    assert [amount for *_, amount in picture.subject.steps] == [10, 20, 60, 80]
    assert ("One unit is", "$10") in picture.facts
