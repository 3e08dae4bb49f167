"""Keyboards other than the US one, as Qt reports their keys."""

import re
import sys
from pathlib import Path
from types import SimpleNamespace

import pytest
from PySide6.QtCore import QEvent, Qt
from PySide6.QtGui import QKeyEvent
from PySide6.QtWidgets import QApplication, QLabel, QLineEdit

import trainer.ui
from trainer.drills.registry import DRILLS
from trainer.practice.ambiguous_keys import SIX_OR_MINUS
from trainer.practice.entry import NumberEntry
from trainer.ui.keyboard import typed
from trainer.ui.keys import KeysPage
from trainer.ui.pages import Page
from trainer.ui.rail import Rail

PLAIN, SHIFT, CTRL = (getattr(Qt.KeyboardModifier, f"{name}Modifier") for name in ("No", "Shift", "Control"))
# By what a US keyboard has there: the key's scan code on Windows, and its code on a Mac.
PLACES = {"1": (2, 18), "2": (3, 19), "3": (4, 20), "6": (7, 22), "7": (8, 26), "0": (11, 29), "Q": (16, 12)}
PLACES |= {"W": (17, 13), "P": (25, 35), "S": (31, 1), "H": (35, 4), "J": (36, 38), "M": (50, 46), ",": (51, 43)}
PLACES |= {"D": (32, 2), "/": (53, 44), "pad": (83, 65)}


def key(text, place=None, modifier=PLAIN):
    scan_code, mac_code = PLACES.get(place, (0, 0))
    scan_code += 8 if place and sys.platform == "linux" else 0
    code = ord(text.upper())
    return QKeyEvent(QEvent.Type.KeyPress, code, modifier, scan_code, mac_code, 0, "" if modifier == CTRL else text)


def press(player, *event):
    player.clock.now += 0.4
    QApplication.sendEvent(player.view, key(*event))


MEANINGS = {
    "Russian": [("р", "H", PLAIN, "H"), ("Ы", "S", SHIFT, "S"), ("б", ",", PLAIN, ","), (".", "/", PLAIN, ".")],
    "Greek": [("η", "H", PLAIN, "H"), ("ς", "W", PLAIN, "W"), ("σ", "S", PLAIN, "S")],
    "Hebrew": [("י", "H", PLAIN, "H"), ("'", "W", PLAIN, "W")],
    "Arabic": [("ا", "H", PLAIN, "H"), ("٣", "3", PLAIN, "3"), ("؟", "/", SHIFT, "?")],
    "French": [("é", "2", PLAIN, "2"), ("à", "0", PLAIN, "0"), ("6", "6", SHIFT, "6"), ("-", "6", PLAIN, SIX_OR_MINUS)],
    "AZERTY letters": [("a", "Q", PLAIN, "A"), ("z", "W", PLAIN, "Z"), (",", "M", PLAIN, ","), ("?", "M", SHIFT, "?")],
    "Czech": [("+", "1", PLAIN, "1"), ("š", "3", PLAIN, "3"), ("é", "0", PLAIN, "0"), ("-", "/", PLAIN, "-")],
    "Dvorak": [("d", "H", PLAIN, "D"), ("h", "J", PLAIN, "H"), (",", "W", PLAIN, ",")],
    "German": [("/", "7", SHIFT, "/"), (",", "pad", PLAIN, ",")],
    "on the screen": [("р", None, PLAIN, "H"), ("ς", None, PLAIN, "W"), ("σ", None, PLAIN, "S")],
}


@pytest.mark.parametrize("platform", ["linux", "win32", "darwin"])
@pytest.mark.parametrize("layout", MEANINGS)
def test_a_key_means_the_same_on_every_system(monkeypatch, platform, layout):
    with monkeypatch.context() as patch:
        patch.setattr(sys, "platform", platform)
        found = [typed(key(*each[:3])) for each in MEANINGS[layout]]
    assert found == [each[3] for each in MEANINGS[layout]]


@pytest.mark.parametrize(
    ("keys", "count", "money"), [("~3", -3, 63), ("~", 6, 6), ("1~", 16, 16), ("~~", -6, 66), ("~,5", 6.5, 6.5)]
)
def test_the_french_key_is_a_six_or_a_minus(keys, count, money):
    entries = NumberEntry(), NumberEntry(is_money=True)
    for entry in entries:
        for each in keys:
            entry.press(each.replace("~", SIX_OR_MINUS))
    assert [entry.number for entry in entries] == [count, money]


def test_the_window_works_on_russian_and_french_keyboards(player):
    player.window.open_drill(DRILLS["basic"])
    player.space()
    player.watch()
    player.window.notices.news.say("News")
    press(player, "в", "D", Qt.KeyboardModifier.AltModifier)
    assert (player.window.notices.news.isHidden(), player.view.run.last_play) == (True, None)
    press(player, "ы", "S")
    assert player.view.run.last_play.reply.value == "stand"

    player.window.open_drill(DRILLS["true-count"])
    player.space()
    player.watch()
    for event in [("-", "6"), ("é", "2"), (",", "M"), ('"', "3")]:
        press(player, *event)
    assert player.view.run.entry.text == "-2.3"

    press(player, "؟", "/", SHIFT)
    assert isinstance(player.window.stack.currentWidget(), KeysPage)
    press(player, "&", "1", CTRL)
    assert player.window.stack.currentWidget() is player.window.page(Page.TODAY)

    field = QLineEdit(player.window)
    field.show()
    field.setFocus()
    for event in [("з", "P"), ("é", "2")]:
        press(player, *event)
    assert field.text() == "зé"

    player.window.go(Page.TODAY)
    player.qtbot.waitUntil(lambda: player.window.page(Page.TODAY).board is not None, timeout=20000)
    press(player, "з", "P")
    assert player.window.page(Page.TODAY).plan_player


def test_a_mac_is_shown_its_own_keys(qtbot, monkeypatch):
    monkeypatch.setattr("trainer.ui.keyboard.sys", SimpleNamespace(platform="darwin"))
    keys, rail = KeysPage(), Rail()
    assert "⌘O  ⌘V" in [each.text() for each in keys.findChildren(QLabel)]
    assert rail.buttons[Page.TODAY].toolTip() == "Today (⌘1)"


def test_no_screen_names_ctrl_by_itself():
    allowed = re.compile(r'key_names\(|QKeySequence\(|\.offer\(|"""|# ')
    paths = [path for path in Path(trainer.ui.__file__).parent.rglob("*.py") if path.stem not in ("keys", "keyboard")]
    lines = [line for path in paths for line in path.read_text("utf-8").splitlines()]
    assert [line for line in lines if re.search(r"(Ctrl|Alt)\+", line) and not allowed.search(line)] == []


def test_the_czech_plus_is_told_from_a_one_by_the_next_digit(player):
    player.window.open_drill(DRILLS["true-count"])
    player.space()
    player.watch()
    plus, three = ("+", "1"), ("3", "3", SHIFT)
    for events, number in [
        ([plus, three], 3),
        ([plus, ("3", "pad")], 3),
        ([plus, ("1", "1", SHIFT), three], 13),
        ([plus, ("š", "3")], 13),
        ([("1", "1", SHIFT), three], 13),
        ([("-", "/"), plus, three], -13),
        ([plus], 1),
    ]:
        player.press(Qt.Key.Key_Delete)
        for event in events:
            player.press(Qt.Key.Key_Shift)
            press(player, *event)
        assert player.view.run.entry.number == number
