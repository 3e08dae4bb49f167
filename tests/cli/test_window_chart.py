"""The chart that the window starts from."""

import pytest

from trainer.cli import main
from trainer.history.store import Store


@pytest.mark.parametrize(
    ("stored", "options", "chart"),
    [
        (None, "--set decks=1", "short-list"),
        (None, "--system ko", "short-list"),
        (None, "--system ko --chart ko-rookie", "ko-rookie"),
        ("generated", "--set decks=1", "generated"),
        ("apprenticeship", "--system hi-lo", "apprenticeship"),
    ],
)
def test_a_new_user_gets_a_short_list_and_a_stored_choice_stays(tmp_path, monkeypatch, stored, options, chart):
    if stored is not None:
        with Store(tmp_path) as store:
            store.set_setting("setup", {"values": {}, "system": "hi-lo", "chart": stored})
    opened = []

    def open_window(context, drill):
        opened.append(context.settings.setup.chart)
        return 0

    monkeypatch.setattr("trainer.ui.app.open_window", open_window)
    assert main(["drill", "basic", "--data-dir", str(tmp_path), *options.split()]) == 0
    assert opened == [chart]
