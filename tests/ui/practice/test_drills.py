"""The drill page by keyboard. The drills themselves are tested in tests/drills."""

import threading
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from tests.drills.conftest import short_check_outs  # noqa: F401
from tests.support import HI_LO
from trainer.base.numbers import parse_number
from trainer.counting.ramp import Ramp
from trainer.drills.registry import DRILLS
from trainer.drills.script import Kept
from trainer.ui.pages import Page

ARROWS = {-1: Qt.Key.Key_Left, 0: Qt.Key.Key_Down, 1: Qt.Key.Key_Right}
HALVES = dict(zip("A23456789TJQK", [-1, 0.5, 1, 1, 1.5, 1, 0.5, 0, -0.5, -1, -1, -1, -1], strict=True))


def begin(player, name, **overrides):
    player.window.open_drill(replace(DRILLS[name], overrides=overrides))
    player.space()
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=30_000)


def use(player, system):
    player.context.settings.set_setup(player.context.settings.setup.with_system(system))


def subject(player):
    return player.view.stage.picture.subject


def facts(player):
    return dict(player.view.stage.picture.facts)


def hi_lo(cards):
    return sum(HI_LO[card.rank] for card in cards)


def marks(player):
    return [answer.correct for answer in player.context.store.answers()]


def test_tags_by_arrows(player):
    begin(player, "tags", length=15)
    player.press(ARROWS[(hi_lo(subject(player).cards) + 2) % 3 - 1])
    assert "Not" in player.view.bar.headline.text()
    while player.watch() and player.view.run.step:
        player.press(ARROWS[hi_lo(subject(player).cards)])
    assert marks(player) == [False] + [True] * 14


def test_pairs_of_a_fractional_system_by_the_keys_on_show(player):
    use(player, "halves")
    begin(player, "tags", length=20, show="mixed")
    for _ in range(20):
        labels = [parse_number(each.text()) for each in player.buttons() if each.isEnabled()]
        player.press("asdfghjkl"[labels.index(sum(HALVES[card.rank] for card in subject(player).cards))])
    assert marks(player) == [True] * 20


def test_bets_by_the_users_ramp(player):
    player.context.settings.set_ramp(Ramp.parse("-2:0,0:1,3:5"))
    begin(player, "bets", length=15)
    while player.watch() and player.view.run.step:
        true = parse_number(facts(player)["True count"])
        player.type(50 if true >= 3 else 10 if true >= 0 else 0)
    assert marks(player) == [True] * 15
    assert {each.given for each in player.context.store.answers()} == {0, 10, 50}


def test_a_check_out_saves_its_report(player, monkeypatch, tmp_path):
    player.context.settings.set_setup(player.context.settings.setup.with_game("single-deck"))
    begin(player, "check-out", length=1)
    asked_on = []

    def kept(_):
        asked_on.append(threading.current_thread())
        return Kept(0.5, "")

    player.view.run.practice.kept = kept
    while player.watch() and (step := player.view.run.step):
        if step.keys:
            player.press(step.keys[1].key)
        else:
            player.type(step.default or 10)
    view = player.view
    player.space()  # while the report is being written, a key does nothing
    player.window.rail.buttons[Page.DRILLS].click()
    assert view.isVisible()
    player.qtbot.waitUntil(lambda: view.result is not None)
    assert "50%" in view.run.report.lines[0]
    assert asked_on != [threading.main_thread()]
    assert not view.result.buttons["C"].isVisible()
    monkeypatch.setattr(QFileDialog, "getSaveFileName", lambda *_: (str(tmp_path / "report.pdf"), ""))
    player.press("p")
    player.qtbot.waitUntil((tmp_path / "report.pdf").exists)
    assert (tmp_path / "report.pdf").read_bytes().startswith(b"%PDF")


def test_a_paused_drill_does_not_outlive_its_strategy(player):
    begin(player, "deviations")
    player.window.go(Page.SETTINGS)
    player.window.go(Page.DRILLS)
    assert player.view.run.paused
    player.window.go(Page.SETTINGS)
    use(player, "ko")
    player.window.go(Page.DRILLS)
    player.space()
    assert player.view.run.practice.strategy.system.name == "ko"


def test_the_table_grades_by_a_ramp_that_was_changed_in_mid_shoe(player):
    player.window.go(Page.TABLE)
    player.window.go(Page.SETTINGS)
    player.context.settings.set_ramp(Ramp.parse("0:3"))
    player.window.go(Page.TABLE)
    player.type(30)
    assert [answer.correct for answer in player.context.store.answers()] == [True]
