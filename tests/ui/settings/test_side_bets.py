from dataclasses import replace
from fractions import Fraction

import pytest
from PySide6.QtCore import Qt

from trainer.counting.sides import SidePlan
from trainer.game.rules import GAME
from trainer.profile.settings import Settings
from trainer.ui.pages import Page


@pytest.fixture
def game(player, monkeypatch):
    monkeypatch.setattr("trainer.library.charts.prepare", lambda *_: None)
    player.window.go(Page.SETTINGS)
    return player.window.page(Page.SETTINGS).game


def settle(player, editor):
    player.qtbot.waitUntil(lambda: not editor.jobs.busy, timeout=60_000)


def add(player, editor, title):
    editor.add.click()
    next(each for each in editor.menu.actions() if each.text().startswith(title)).trigger()
    editor.menu.close()
    settle(player, editor)
    return next(box for box in editor.boxes.values() if box.accessibleName() == title)


def type_into(player, editor, field, text):
    field.selectAll()
    player.qtbot.keyClicks(field, text)
    player.qtbot.keyClick(field, Qt.Key.Key_Return)
    settle(player, editor)


def go_by(player, editor, box, system):
    box.count.activated.emit(box.count.findData(system))
    settle(player, editor)


def stakes(player):
    return dict(Settings(player.context.store).setup.sides.stakes)


def test_a_bet_that_pays_joins_the_plan_with_a_safe_stake_which_the_user_can_change_or_leave_out(player, game):
    editor, settings = game.side_bets, player.context.settings
    box = add(player, editor, "Lucky Ladies")
    assert box.edge.text() == "House edge 24.71%"
    assert "With Hi-Lo, it pays at a true count of +7 or higher" in box.verdict.text()
    assert (stakes(player), box.stake.text(), box.warning.text()) == ({"lucky-ladies": 10}, "$10", "")
    assert box.about_stake.text() == "That is a safe stake for a bankroll of $20,000."
    settings.bankroll.set_today(Fraction(5000))
    type_into(player, editor, box.stake, "26")
    assert box.problem.text().endswith("Your stake cannot be 26. Type an amount up to this bet's limit of $25.")
    type_into(player, editor, box.stake, "25")
    assert box.warning.text() == "At $25, it swings too hard for a bankroll of $5,000. A safe stake is $3."
    assert (stakes(player), box.problem.isVisible()) == ({"lucky-ladies": 25}, False)
    box.wanted.click()
    settle(player, editor)
    assert (stakes(player), box.stake.isEnabled()) == ({"lucky-ladies": 0}, False)
    box.remove.click()
    assert (settings.setup.rules.side_bets, settings.setup.sides, editor.boxes) == ((), SidePlan(), {})


def test_a_bet_that_never_pays_stays_out_until_its_prizes_make_it_pay(player, game):
    editor, settings = game.side_bets, player.context.settings
    box = add(player, editor, "Perfect Pairs")
    assert (box.edge.text(), box.stake.isVisible(), stakes(player)) == ("House edge 6.11%", False, {})
    assert "With Hi-Lo, it never pays" in box.verdict.text()
    box.fold.open()
    mixed = box.pay_table.prizes[2]
    for bad in ("six", "-1", "1e9", "3:0"):
        type_into(player, editor, mixed, bad)
        assert f"“A mixed pair” cannot be {bad}. Type what it pays to 1" in box.pay_table.problem.text()
    type_into(player, editor, mixed, "10 to 1")
    type_into(player, editor, box.pay_table.limit, "$2.50")
    assert str(*settings.setup.rules.side_bets) == "perfect-pairs pays 25/12/10 limit 2.5"
    assert (box.edge.text(), stakes(player)) == ("Player edge 9.32%", {"perfect-pairs": 2.5})
    assert "Check the prizes" in box.warning.text()
    type_into(player, editor, mixed, "6")
    assert (str(*settings.setup.rules.side_bets), stakes(player)) == ("perfect-pairs limit 2.5", {})


def test_there_is_one_second_count_and_it_is_said_what_it_gains(player, game):
    editor, settings = game.side_bets, player.context.settings
    over = add(player, editor, "Over 13")
    assert over.about_count.text().startswith("With Wong's Crush as a second count, it would win about 5.")
    go_by(player, editor, over, "snyder-over-under")
    assert "Over/Under, it pays at a true count of +3 or higher" in over.verdict.text()
    assert over.about_count.text().endswith("times as much as with Hi-Lo.")
    insurance = add(player, editor, "Insurance")
    go_by(player, editor, insurance, "crush")
    assert insurance.about_count.text().startswith("Hi-Lo does better")
    assert insurance.warning.text().endswith("this has replaced Snyder's Over/Under for Over 13.")
    assert over.count.currentText() == settings.setup.sides.second.title == "Wong's Crush"
    insurance.remove.click()
    go_by(player, editor, over, "")
    assert settings.setup.sides == SidePlan((("over-13", 25),))


def test_looking_at_a_table_from_the_command_line_saves_nothing(player, monkeypatch):
    settings = player.context.settings
    settings.override_setup(replace(settings.setup, rules=settings.setup.rules.offering("over-13")))
    player.window.go(Page.SETTINGS)
    editor = player.window.page(Page.SETTINGS).game.side_bets
    settle(player, editor)
    assert editor.boxes["over-13"].advice.pays
    assert Settings(player.context.store).setup.rules.side_bets == ()


def test_a_variant_brings_the_rules_that_it_needs_and_hides_those_that_it_fixes(player, game, monkeypatch):
    monkeypatch.setattr(game.jobs, "replace", lambda *_: None)
    settings, controls = player.context.settings, game.forms[GAME].controls
    settings.set_setup(settings.setup.with_game("austrian").with_values({"surrender": "early"}))
    before = settings.setup.rules

    def hidden():
        return {key for key, control in controls.items() if not control.isVisible()}

    assert hidden() == {"max_doubles", "bonus_after_split"}
    assert not any("side_bets" in form.controls for form in game.forms.values())
    controls["variant"].setCurrentText("Spanish 21")
    rules = settings.setup.rules
    assert (rules.variant, rules.peeks, rules.surrender, rules.triple_seven_pays) == ("spanish", True, "late", None)
    assert {"hole_card", "charlie", "triple_seven_pays"} <= hidden()
    assert [controls["surrender"].model().item(row).isEnabled() for row in range(4)] == [True, True, False, False]
    controls["variant"].setCurrentText("Classic")
    assert settings.setup.rules == before
    controls["variant"].setCurrentText("Spanish 21")
    controls["max_doubles"].setValue(3)
    controls["variant"].setCurrentText("Free Bet")
    assert (settings.setup.rules.variant, settings.setup.rules.max_doubles) == ("free-bet", 1)
