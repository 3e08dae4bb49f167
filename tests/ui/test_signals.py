import pytest

from trainer.drills.table.play import TABLE
from trainer.ui.pages import Page
from trainer.ui.practice.bar import SignalButton


def signals_at_first_play(player, preset):
    player.context.settings.set_setup(player.context.settings.setup.with_game(preset))
    player.window.resize(1024, 700)
    player.window.go(Page.TABLE)
    player.qtbot.waitUntil(lambda: player.view.run is not None, timeout=30000)
    assert player.view.drill is TABLE
    for _ in range(20):
        player.watch()
        if any(key.key == "H" for key in player.view.run.step.keys):
            break
        player.press("N") if player.view.run.step.keys else player.space()
    return {each.text(): each.signal for each in player.view.findChildren(SignalButton) if each.isVisible()}


@pytest.mark.parametrize(("preset", "hit", "stand"), [("shoe-s17", "tap", "wave"), ("double-deck", "scratch", "tuck")])
def test_the_keys_name_the_signals_of_the_game(player, preset, hit, stand):
    signals = signals_at_first_play(player, preset)
    assert (signals["Hit"], signals["Stand"]) == (hit, stand)


def test_the_widest_row_of_keys_fits_the_smallest_window(player):
    signals_at_first_play(player, "shoe-s17")
    labels = ("Hit", "Stand", "Free double", "Free split", "Surrender", "Double for less")
    offers = [(key, key, text) for key, text in zip("HSDPRL", labels, strict=True)]
    signals = dict(zip("HSDPR", ("scratch", "wave", "one finger", "two fingers", "draw a line"), strict=True))
    bar = player.view.bar
    width = bar.width()
    bar.show_question("Your play?", None, offers, signals)
    bar.layout().activate()
    assert bar.minimumSizeHint().width() <= width < player.window.width() == 1024
