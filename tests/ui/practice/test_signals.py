import pytest

from trainer.drills.table.play import TABLE
from trainer.ui.pages import Page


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
    return {each.text(): each.offer.signal for each in player.buttons()}


@pytest.mark.parametrize(("preset", "hit", "stand"), [("shoe-s17", "tap", "wave"), ("double-deck", "scratch", "tuck")])
def test_the_keys_name_the_signals_of_the_game(player, preset, hit, stand):
    signals = signals_at_first_play(player, preset)
    assert (signals["Hit"], signals["Stand"]) == (hit, stand)
