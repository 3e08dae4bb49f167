import pytest
from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFileDialog

from trainer.history.settings import made
from trainer.history.store import Store
from trainer.library.setup import Setup
from trainer.ui.pages import Page


@pytest.fixture
def game(player):
    player.window.go(Page.SETTINGS)
    return player.window.page(Page.SETTINGS).game


def pick(chooser, name):
    chooser.picker.activated.emit(chooser.picker.findData(name))


def save(player, chooser, name):
    chooser.name.setText(name)
    player.qtbot.keyClick(chooser.name, Qt.Key.Key_Return)


def choose_file(monkeypatch, path):
    for dialog in ("getOpenFileName", "getSaveFileName"):
        monkeypatch.setattr(QFileDialog, dialog, lambda *_: (str(path), ""))


@pytest.mark.parametrize("name", ["shoe-h17", 'own:<b>Zoë\'s</b> & "co"'])
def test_a_set_is_saved_chosen_again_and_renamed(player, game, name):
    chooser = game.chooser
    game.forms["Dealing"].controls["burn_cards"].setValue(5)
    save(player, chooser, name)
    assert chooser.picker.currentText() == f"Yours: {name}"
    pick(chooser, "shoe-h17")
    assert (player.context.settings.setup.rules.burn_cards, chooser.delete.isEnabled()) == (1, False)
    game.forms["Seating and limits"].controls["seat"].setValue(2)
    pick(chooser, f"own:{name}")
    rules = player.context.settings.setup.rules
    assert (rules.burn_cards, rules.hit_soft_17, rules.seat) == (5, False, 4)
    chooser.delete.click()
    save(player, chooser, "Friday")
    reopened = Store(player.context.store.folder)
    assert sorted(made.TABLES.all(reopened), key=str.casefold) == ["Friday", f"{name} (unsaved changes)"]
    reopened.close()


def test_a_blank_name_is_refused_and_a_taken_one_says_that_it_replaces(player, game):
    save(player, game.chooser, "  ")
    assert "type a name" in game.chooser.note.text()
    assert made.TABLES.all(player.context.store) == {}
    save(player, game.chooser, "Friday")
    game.chooser.name.setText("Friday")
    assert game.chooser.save.text() == "Replace"


def test_an_exported_file_reads_back(player, game, monkeypatch, tmp_path):
    rules = player.context.settings.setup.with_game("shoe-s17", {"penetration": "2/3", "burn_cards": 3})
    player.context.settings.set_setup(rules)
    choose_file(monkeypatch, path := tmp_path / "mine.toml")
    game.chooser.export.click()
    assert Setup.default().with_game(str(path)).rules.penetration == rules.rules.penetration
    pick(game.chooser, "shoe-h17")
    game.chooser.open.click()
    assert (player.context.settings.setup, game.chooser.name.text()) == (rules, "mine")


@pytest.mark.parametrize(
    ("text", "reason"),
    [('variant = "switch"\nsurrender = "early"', "“Surrender”"), ('decks = "infinite"', "dealt"), ("= =", "TOML")],
)
def test_a_bad_file_changes_nothing_and_says_why(player, game, monkeypatch, tmp_path, text, reason):
    before, path = player.context.settings.setup, tmp_path / "bad.toml"
    path.write_text(text)
    choose_file(monkeypatch, path)
    game.chooser.open.click()
    assert reason in game.chooser.note.text()
    assert player.context.settings.setup == before


@pytest.mark.parametrize("name", ["history.csv", "missing/rules.toml"])
def test_an_export_that_cannot_be_made_says_so(game, monkeypatch, tmp_path, name):
    choose_file(monkeypatch, tmp_path / name)
    game.chooser.export.click()
    assert game.chooser.note.text().startswith("✗")
    assert not (tmp_path / name).exists()


def test_switch_states_its_edge_per_hand(player, game):
    pick(game.chooser, "switch")
    player.qtbot.waitUntil(lambda: game.edge.text().endswith("% per hand"), timeout=20000)


def test_another_variant_is_never_saved_over_the_table_in_use_and_a_preset_says_that_it_would_be(player, game):
    chooser = game.chooser
    save(player, chooser, "Home")
    home = made.TABLES.all(player.context.store)
    pick(chooser, "double-deck")
    assert chooser.save.text() == "Replace Home"
    pick(chooser, "spanish-21")
    chooser.save.click()
    assert ("type a name" in chooser.note.text(), made.TABLES.all(player.context.store)) == (True, home)


@pytest.mark.parametrize(("title", "preset"), [("Spanish 21", "spanish-21"), ("Blackjack Switch", "switch")])
def test_a_variant_comes_with_its_usual_rules_and_takes_them_away_again(player, game, title, preset):
    settings, controls = player.context.settings, game.forms["Game"].controls
    controls["variant"].setCurrentText(title)
    assert settings.setup.preset == preset
    game.forms["Seating and limits"].controls["players"].setValue(2)
    controls["variant"].setCurrentText("Classic")
    assert settings.setup.preset == "shoe-s17"


def test_a_shortcut_that_is_not_on_offer_chooses_nothing(player, game):
    for box, key in ((game.chooser.picker, "d"), (game.forms["Game"].controls["variant"], "f")):
        player.qtbot.keyClick(box, key, Qt.KeyboardModifier.AltModifier)
    assert player.context.settings.setup.preset == "shoe-s17"
