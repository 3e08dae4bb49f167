from trainer.library.compiler import COMPILER
from trainer.ui import warm_up
from trainer.ui.pages import Page


def test_nothing_is_compiled_while_the_table_is_on_show(player, qtbot, monkeypatch):
    told = []
    monkeypatch.setattr(warm_up, "QUIET_MS", 0)
    monkeypatch.setattr(COMPILER, "start_if_needed", lambda: told.append("start"))
    monkeypatch.setattr(COMPILER, "stop", lambda: told.append("stop"))
    warming = warm_up.WarmUp(player.context.navigator, player.window)
    qtbot.waitUntil(lambda: told == ["start"])
    player.window.go(Page.TABLE)
    qtbot.wait(20)
    assert told == ["start", "stop"]
    player.window.toggle_keys()
    qtbot.waitUntil(lambda: told == ["start", "stop", "start"])
    player.window.close()
    warming.stop()
